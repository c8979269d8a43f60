"""Question 1: how far a grasp's wrenches reach along a direction, under either force limit."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...analysis.grasp import Grasp
from ..answers import WRONG, Mistake, close, read_number
from ..cases import arrays, describe, draw_with_hull, on_block
from ..question import Question


def _judge(answer: Any, g: Grasp, direction: Floats, limit: str, *, expected: tuple[float, Floats]) -> None:
    yours = read_number(answer)
    reach, edge_reaches = expected
    if not close(yours, reach, scale=1):
        raise Mistake(
            WRONG,
            f"For {describe(g)}, along {tuple_text(direction)} with limit {limit!r}, you return {yours:.4g}. "
            f"Along this direction, the primitive wrenches have the components {tuple_text(edge_reaches)}.",
        )


_ONE, _PINCH = on_block([(-40, 10)], 0.5), on_block([(-40, 0), (40, 0)], 0.5)
_THREE = on_block([(-40, -10), (40, 0), (10, 30)], 0.4)
q1 = Question(
    judge=_judge,
    cases=[
        (g, *arrays(direction), limit)
        for g, direction, limit in [
            (_ONE, (0, 1, 0), "total"),
            (_ONE, (-1, 0, 0), "total"),
            (_ONE, (-1, 0, 0), "each"),
            (_PINCH, (0, 1, 0), "total"),
            (_PINCH, (0, 3, 4), "total"),
            (_PINCH, (0, 1, 0), "each"),
            (_PINCH, (1, 0, 0), "each"),
            (_THREE, (0.2, -0.1, 0.2), "total"),
            (_THREE, (0.2, -0.1, 0.2), "each"),
            (_THREE, (0.1, -0.4, -0.2), "each"),
        ]
    ],
    lesson='lesson 07, "Choices hidden in the number"',
    draw=lambda g, *_: draw_with_hull(g),
    answers="hw3/reach",
)
