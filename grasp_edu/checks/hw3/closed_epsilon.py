"""Question 3: find the bugs in a function for the ε of a closed grasp."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...analysis import wrenches as wrenches_module
from ...analysis.grasp import Grasp
from ...analysis.quality import epsilon
from ..answers import WRONG, Mistake, close, read_number
from ..cases import JUDGING_MODULES, arrays, describe, draw_with_hull, on_block
from ..question import Question


def _judge(answer: Any, points: Floats, normals: Floats, mu: float, center: Floats, length: float) -> None:
    g, yours = Grasp(points, normals, mu, center=center, length=length), read_number(answer)
    if not close(yours, right := epsilon(g), scale=1):
        raise Mistake(
            WRONG,
            f"For {describe(g)}, center {tuple_text(center)} and length {length:g}, you return {yours:.6g}, "
            f"and ge.epsilon gives {right:.6g}.",
        )


def _spelt_out(millimetres: Any, mu: float, center: Any = (0, 0), length: float = 0.04) -> tuple[Any, ...]:
    g = on_block(millimetres)
    return *arrays(g.points, g.normals), mu, *arrays(center), length


q3 = Question(
    judge=_judge,
    cases=[
        _spelt_out([(-40, 0), (40, 0)], 0.5),
        _spelt_out([(-40, -5), (40, 10)], 0.5),
        _spelt_out([(-40, 0), (40, 0), (10, 30)], 0.5, (0.02, 0.01)),
        _spelt_out([(-40, -10), (40, 5), (-15, -30)], 0.8, (-0.01, 0.015), 0.1),
    ],
    lesson='lesson 07, "Choices hidden in the number"',
    draw=lambda p, n, mu, center, length: draw_with_hull(Grasp(p, n, mu, center=center, length=length)),
    off_limits=[*JUDGING_MODULES, wrenches_module],
    answers="hw3/closed_epsilon",
)
