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


_FREE = "Pass bounds=(None, None), so that x, y and the angle may all be negative."
_DEFAULT = (
    "linprog's default bounds are used",
    f"By default, linprog keeps every unknown at 0 or above. {_FREE}",
)
_ONE_WAY = (
    "only one direction of rotation is counted",
    "The play is the angle between the most clockwise pose and the most counter-clockwise pose.",
)
_DOUBLED = (
    "the rotation in one direction is doubled",
    "The part may rotate farther in one direction than in the other. Find the two angles separately.",
)
_UNLIMITED = "an unlimited angle is not handled", "If either linear program is unbounded, return 0."
_SCALED = (
    "the moments are scaled",
    "If you divide the moments by a length, the third unknown becomes that length times the angle. "
    "Do not scale the moments.",
)
_NEGATED = (
    "the two extreme angles cancel",
    "To find the largest angle, you minimise its negative. So the largest angle is −result.fun.",
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(*_DEFAULT, bounds=(0, None)),
    mistake(*_DEFAULT, bounds=(None, 0)),  # the same, with the pose's sign reversed
    mistake(
        "the part is not allowed to translate while it rotates",
        f"The part can rotate farther if it also translates. {_FREE}",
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
        "The range is the largest angle minus the smallest angle.",
        span=lambda least, most: least - most,
    ),
    mistake("the moment's two terms are added", "The moment is x·ny − y·nx.", sign=1),
    mistake(
        "the result is zero for a part that can slide",
        "This part can leave by sliding, but its angle is still limited.",
        needs_rank=3,
    ),
    mistake(*_UNLIMITED, unlimited=None),
    mistake(*_UNLIMITED, unlimited=np.inf),
    mistake(
        "the ratio is inverted",
        "The play equals the clearance multiplied by the range of angles that a clearance of 1 allows.",
        clearance=lambda play, span: span / play,
    ),
    mistake(
        "the play is multiplied by the range",
        "The play equals the clearance multiplied by the range of angles that a clearance of 1 allows.",
        clearance=np.multiply,
    ),
    mistake("the clearance is in millimetres", "Return metres.", factor=1000),
    mistake("the clearance is 1,000 times too small", "The points are in metres already.", factor=0.001),
    mistake(
        "the play is treated as degrees",
        "The play is in radians, and so are the model's angles.",
        factor=np.pi / 180,
    ),
    mistake("the play is converted to degrees", "The model's angles are in radians.", factor=180 / np.pi),
    mistake(*_SCALED, length=lambda points, normals: Grasp(points, normals).length),
    mistake(*_SCALED, length=lambda points, _: np.linalg.norm(points, axis=1).max()),
    mistake(*_NEGATED, span=lambda least, most: -most - least),
    mistake(*_NEGATED, span=lambda least, most: most + least),
    mistake(*_NEGATED, span=lambda least, most: abs(most + least)),
    mistake("the range is halved", _ONE_WAY[1], span=lambda least, most: (most - least) / 2),
]
TOGETHER = 2
