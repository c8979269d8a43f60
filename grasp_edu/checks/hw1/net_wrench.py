"""Question 1: the total wrench of several forces."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...analysis import matrix as matrix_module
from ..answers import WRONG, Mistake, close, read_numbers
from ..cases import arrays, draw_forces
from ..question import Question


def _judge(answer: Any, points: Floats, forces: Floats, center: Floats, *, expected: Floats) -> None:
    yours = read_numbers(answer, (3,), "three numbers, (fx, fy, tz)")
    if close(yours, expected):
        return
    pushes = " and ".join(f"{tuple_text(f)} at {tuple_text(p)}" for p, f in zip(points, forces, strict=True))
    seen = f"For the force {pushes}, about {tuple_text(center)}, you return {tuple_text(yours)}."
    if close(yours[:2], expected[:2]):
        seen += " The net force is right, and the moment is not."
    raise Mistake(WRONG, seen)


q1 = Question(
    judge=_judge,
    cases=[
        arrays([[0.04, 0]], [[0, 1]], [0, 0]),
        arrays([[0, 0.03]], [[2, 0]], [0, 0]),
        arrays([[0.04, 0]], [[0, 1]], [0.01, 0.02]),
        arrays([[-0.04, -0.02], [0.04, 0.01]], [[3, 1], [-2, 1]], [0, 0]),
        arrays([[0.03, -0.02], [0.01, 0.04]], [[2, 3], [1, -2]], [0, 0]),
        arrays([[-0.04, 0.01], [0.04, 0.02], [0.02, -0.03]], [[2, -1], [-3, -2], [-1, 4]], [-0.01, 0.015]),
    ],
    lesson='lesson 01, "Moments"',
    draw=draw_forces,
    off_limits=[matrix_module],
    answers="hw1/net_wrench",
)
