"""Question 4: the times between which the jaws may start."""

from typing import Any

from ..._validation import Floats, tuple_text
from ..answers import WRONG, Mistake, close, read_numbers
from ..question import Question
from .common import GEOMETRY


def _judge(
    answer: Any, distance: float, speed: float, dy: float, closing_time: float, *, expected: Floats
) -> None:
    yours = read_numbers(answer, (2,), "two times, (earliest, latest)")
    if not close(yours, expected, 1e-4):
        seen = f"For distance {distance:g}, speed {speed:g}, dy {dy:g} and closing_time {closing_time:g}"
        raise Mistake(WRONG, f"{seen}, you return {tuple_text(yours)}.")


q4 = Question(
    judge=_judge,
    cases=[
        (0.05, 0.01, 0.004, 1.0),
        (0.3, 0.04, 0.045, 0.5),
        (0.012, 0.01, 0.004, 1.0),
        (2.0, 0.2, 0.1, 0.2),
        (0.02, 0.02, 0.04, 0.5),
    ],
    lesson='lesson 13, "Two solutions"',
    off_limits=GEOMETRY,
    kinds=[WRONG],
    answers="hw6/window",
)
