"""Question 2: the bugs in the time for which a square stays in a corner grasp's zone."""

from typing import Any

from ...cubesat import Capture
from ..answers import WRONG, Mistake, close, read_number
from ..question import Question
from .common import GEOMETRY, draw_pose, same_to_a_percent


def _judge(answer: Any, a: float, tip: float, speed: float, spin: float) -> None:
    yours = read_number(answer, "one time, in seconds")
    c = Capture(a, a, tip, "corner")
    right = c.exit_time(speed, spin)
    if not close(yours, right, 0.01):
        seen = (
            f"For a = {a:g}, tip = {tip:g}, speed = {speed:g} and spin = {spin:g}, you return {yours:.4g} s."
        )
        raise Mistake(
            WRONG, seen, draw_pose(c, (0, speed * right, spin * right), f"The exit time is {right:.3f} s")
        )


q2 = Question(
    judge=_judge,
    cases=[
        (0.1, 0.01, 0.01, 0.0),
        (0.1, 0.01, 0.0, 0.1),
        (0.1, 0.01, 0.01, 0.1),
        (0.1, 0.01, -0.01, 0.0),
        (0.2, 0.01, 0.01, -0.03),
        (0.2, 0.008, -0.02, 0.05),
        (0.2, 0.008, -0.01, -0.05),
    ],
    lesson='lesson 13, "Tumbling"',
    off_limits=GEOMETRY,
    kinds=[WRONG],
    answers="hw6/exit_time",
    same=same_to_a_percent,
)
