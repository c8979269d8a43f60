"""Question 1: the whole test of a side grasp's capture zone."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...cubesat import Capture
from ..answers import WRONG, Mistake, read_truth
from ..question import Question
from .common import GEOMETRY, draw_pose
from .side_cases import CASES, CONFIRMING_CASES


def _judge(answer: Any, a: float, b: float, tip: float, opening: float, pose: Floats) -> None:
    yours = read_truth(answer)
    c = Capture(a, b, tip, "side", opening)
    if yours != c.contains(*pose):
        advice = (
            f"For a = {a:g}, b = {b:g}, tip = {tip:g}, "
            f"opening = {opening:g} and the pose {tuple_text(pose)}, "
            f"you return {yours}. The verdict is: {c.verdict(*pose)}."
        )
        raise Mistake(WRONG, advice, draw_pose(c, pose))


q1 = Question(
    judge=_judge,
    cases=CASES,
    lesson='lesson 12, "The side grasp"',
    off_limits=GEOMETRY,
    kinds=[WRONG],
    answers="hw6/side",
    confirming_cases=CONFIRMING_CASES,
)
