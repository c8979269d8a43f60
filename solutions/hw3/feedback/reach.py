"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.wrenches import primitive_wrenches
from grasp_edu.checks.cases import unit
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker


def _each(heights: Floats) -> float:
    return heights.max(axis=1).clip(min=0).sum()


def answer(
    g: Grasp,
    direction: Floats,
    limit: str,
    *,
    along: Callable = unit,
    rows: Callable = primitive_wrenches,
    by_finger: Callable = lambda heights: heights.reshape(-1, 2),
    total: Callable = np.max,
    each: Callable = _each,
) -> float:
    heights = by_finger(rows(g) @ along(direction))
    return float(total(heights) if limit == "total" else each(heights))


def expected(g: Grasp, direction: Floats, limit: str) -> tuple[float, Floats]:
    """The grasp's reach, and that of each cone edge."""
    return answer(g, direction, limit), primitive_wrenches(g) @ unit(direction)


_LONG = "the direction's length changes the answer", "Divide the direction by its length, exactly once."
_BACKWARD = "a negative component is counted as positive", "Keep the signs: a finger cannot pull."
_AT_ONCE = (
    "When each finger has its own limit, every finger that can increase the result applies its full "
    "normal force, along the better of its two cone edges."
)
_ONE_UNIT = (
    "When the normal forces add up to 1, the best choice is to apply all of the force along the single "
    "best cone edge."
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(*_LONG, along=unchanged),
    mistake(*_LONG, along=lambda u: u / (u @ u)),
    mistake(
        "the direction is reversed",
        "Measure the wrench that the grasp applies, not the load that it resists.",
        along=lambda u: -unit(u),
    ),
    mistake(
        "the wrenches are made unit vectors",
        "Use the rows as they are. Each has a unit normal force.",
        rows=lambda g: unit(primitive_wrenches(g)),
    ),
    mistake(
        "edges of different fingers are paired",
        "Rows 2i and 2i + 1 belong to finger i.",
        by_finger=lambda heights: heights.reshape(2, -1).T,
    ),
    mistake(*_BACKWARD, by_finger=lambda heights: np.abs(heights).reshape(-1, 2)),
    mistake(*_BACKWARD, total=lambda heights: np.abs(heights).max()),
    mistake(*_BACKWARD, each=lambda heights: np.abs(heights.max(axis=1)).sum()),
    mistake(
        "a negative reach is lost",
        "The forces must add up to exactly 1, so the reach can be negative.",
        total=lambda heights: max(heights.max(), 0),
    ),
    mistake("the worst edge is chosen", _ONE_UNIT, total=np.min),
    mistake("the total is shared equally", _ONE_UNIT, total=lambda heights: heights.max(axis=1).mean()),
    mistake("the total is shared equally", _ONE_UNIT, total=np.mean),
    mistake("only one finger pushes", _AT_ONCE, each=np.max),
    mistake(
        "every finger is given the best finger's reach",
        _AT_ONCE,
        each=lambda heights: len(heights) * heights.max(),
    ),
    mistake(
        "an unhelpful finger still pushes",
        "If both edges of a finger have a negative component along the direction, that finger can apply no "
        "force.",
        each=lambda heights: heights.max(axis=1).sum(),
    ),
    mistake(
        "an unhelpful finger still pushes",
        "Decide for each finger separately whether it should apply any force, and then add the results.",
        each=lambda heights: max(heights.max(axis=1).sum(), 0),
    ),
    *(
        mistake(
            "a finger uses both edges in full",
            "The normal forces along a finger's two edges must add up to at most 1.",
            each=each,
        )
        for each in (lambda h: h.clip(min=0).sum(), lambda h: h.sum(axis=1).clip(min=0).sum(), np.sum)
    ),
    mistake(
        "the two limits are swapped",
        '"total" shares one unit among the fingers, and "each" gives every finger its own.',
        total=_each,
        each=np.max,
    ),
    mistake(
        "a finger pushes only along its normal",
        _AT_ONCE,
        each=lambda heights: heights.mean(axis=1).clip(min=0).sum(),
    ),
]
TOGETHER = 2
