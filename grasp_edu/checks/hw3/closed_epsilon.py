"""Question 3: find the bugs in a function for the ε of a closed grasp."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import wrenches as wrenches_module
from ...analysis.grasp import Grasp
from ...analysis.quality import epsilon
from ...plots.scene import Picture
from ...shapes import Circle
from ..answers import WRONG, Mistake, close, read_number
from ..cases import BLOCK, JUDGING_MODULES, arrays, describe, draw_with_hull, on_block
from ..question import Question

_DISC = Circle(0.03)


def _judge(answer: Any, points: Floats, normals: Floats, mu: float, center: Floats, length: float) -> None:
    g = Grasp(points, normals, mu, center=center, length=length)
    yours = read_number(answer)
    right = epsilon(g)
    if not close(yours, right, scale=1):
        raise Mistake(
            WRONG,
            f"For {describe(g)}, center {tuple_text(center)} and length {length:g}, you return {yours:.6g}, "
            f"and ge.epsilon gives {right:.6g}.",
        )


def _draw(points: Floats, normals: Floats, mu: float, center: Floats, length: float) -> Picture:
    is_on_disc = np.allclose(np.linalg.norm(points, axis=1), _DISC.radius)
    return draw_with_hull(
        Grasp(points, normals, mu, center=center, length=length), _DISC if is_on_disc else BLOCK
    )


def _case(millimetres: Any, mu: float, center: Any = (0, 0), length: float = 0.04) -> tuple[Any, ...]:
    g = on_block(millimetres)
    return *arrays(g.points, g.normals), mu, *arrays(center), length


q3 = Question(
    judge=_judge,
    cases=[
        _case([(-40, 0), (40, 0)], 0.5),
        _case([(-40, -5), (40, 10)], 0.5),
        _case([(-40, 0), (40, 0), (10, 30)], 0.5, (0.02, 0.01)),
        _case([(-40, -10), (40, 5), (-15, -30)], 0.8, (-0.01, 0.015), 0.1),
        (*_DISC.contact([0, 0.35, 0.62]), 0.5, np.zeros(2), 0.04),
    ],
    lesson='lesson 07, "Choices hidden in the number"',
    draw=_draw,
    off_limits=[*JUDGING_MODULES, wrenches_module],
    answers="hw3/closed_epsilon",
)
