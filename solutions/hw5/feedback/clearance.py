"""The right answer and the common mistakes of question 6."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import linprog

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.checks.teacher import mistake_maker


def answer(
    points: Floats,
    normals: Floats,
    play: float,
    *,
    sign: int = -1,
    length: Callable[[Floats, Floats], float] = lambda *_: 1,
    bounds: Any = (None, None),
    needs_rank: int = 0,
    unlimited: float | None = 0.0,
    span: Callable[[float, float], float] = lambda least, most: most - least,
    clearance: Callable[[float, float], float] = np.divide,
    factor: float = 1,
) -> float:
    rows = np.column_stack([normals, points[:, 0] * normals[:, 1] + sign * points[:, 1] * normals[:, 0]])
    rows[:, 2] /= length(points, normals)
    low, high = (linprog([0, 0, way], -rows, np.ones(len(rows)), bounds=bounds) for way in (1, -1))
    if np.linalg.matrix_rank(rows) < needs_rank:
        return 0.0
    if unlimited is not None and not (low.success and high.success):
        return unlimited
    return factor * clearance(play, span(low.fun, -high.fun))


_FREE = "Give bounds=(None, None), so that x, y and the angle may all be negative."
_DEFAULT = (
    "linprog's default bounds are left on",
    f"By default, it keeps every unknown at 0 or above. {_FREE}",
)
_ONE_WAY = (
    "only one sense of turn counts",
    "The play runs from the clockwise stop to the counter-clockwise one.",
)
_DOUBLED = "one stop is doubled", "The two stops need not be equally far away. Find them separately."
_UNLIMITED = "an unlimited angle is not handled", "If either linear program has no least value, return 0."
_SCALED = (
    "the moments are scaled",
    "Rows that are divided by a length give that length times the angle. Use plain moments.",
)
_NEGATED = (
    "the two stops cancel",
    "To find the greatest angle you minimise its negative, so that angle is −result.fun.",
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(*_DEFAULT, bounds=(0, None)),
    mistake(*_DEFAULT, bounds=(None, 0)),  # the same, with the pose's sign reversed
    mistake(
        "the part may not shift as it turns",
        f"It can turn farther if it shifts too. {_FREE}",
        bounds=[(0, 0), (0, 0), (None, None)],
    ),
    mistake(*_ONE_WAY, span=lambda _least, most: most),
    mistake(*_ONE_WAY, span=lambda least, _most: -least),
    mistake(*_DOUBLED, span=lambda _least, most: 2 * most),
    mistake(*_DOUBLED, span=lambda least, _most: -2 * least),
    mistake(*_DOUBLED, span=lambda least, most: 2 * max(most, -least)),
    mistake(*_ONE_WAY, span=lambda least, most: max(most, -least)),
    mistake(
        "the range has the opposite sign",
        "The range is the greatest angle minus the least.",
        span=lambda least, most: least - most,
    ),
    mistake("a moment's terms are added", "The moment is x·ny − y·nx.", sign=1),
    mistake(
        "a part that can slide gets 0",
        "Its way out is a slide, and its angle is still limited.",
        needs_rank=3,
    ),
    mistake(*_UNLIMITED, unlimited=None),
    mistake(*_UNLIMITED, unlimited=np.inf),
    mistake(
        "the ratio is upside down",
        "The play is the clearance times the range for a clearance of 1.",
        clearance=lambda play, span: span / play,
    ),
    mistake(
        "the range multiplies the play",
        "The play is the clearance times the range for a clearance of 1.",
        clearance=np.multiply,
    ),
    mistake("the clearance is in millimetres", "Return metres.", factor=1000),
    mistake("the clearance is 1,000 times too small", "The points are in metres already.", factor=0.001),
    mistake(
        "the play is taken for degrees", "It is in radians, as are the model's angles.", factor=np.pi / 180
    ),
    mistake("the play is turned into degrees", "The model's angles are in radians.", factor=180 / np.pi),
    mistake(*_SCALED, length=lambda points, normals: Grasp(points, normals).length),
    mistake(*_SCALED, length=lambda points, _: np.linalg.norm(points, axis=1).max()),
    mistake(*_NEGATED, span=lambda least, most: -most - least),
    mistake(*_NEGATED, span=lambda least, most: most + least),
    mistake(*_NEGATED, span=lambda least, most: abs(most + least)),
    mistake("the range is halved", _ONE_WAY[1], span=lambda least, most: (most - least) / 2),
]
TOGETHER = 2
