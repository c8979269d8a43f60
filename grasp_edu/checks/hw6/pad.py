"""Question 5: the peak force and the stroke of any pad."""

from typing import Any

from ...cubesat import collision, impact
from ..answers import WRONG, Mistake, close, read_numbers
from ..question import Question
from .common import same_to_a_percent


def _error(yours: float, right: float) -> str:
    if close(yours, right, 0.01):
        return "right"
    return f"{abs(yours / right - 1):,.1%} too {'high' if yours > right else 'low'}"


def _judge(answer: Any, mass: float, speed: float, stiffness: float, damping: float) -> None:
    seen = f"For {mass:g} kg at {speed:g} m/s, with stiffness {stiffness:g} and damping {damping:g},"
    try:
        force, stroke = read_numbers(answer, (2,), "two numbers, (peak force, stroke)")
    except Mistake as mistake:
        raise Mistake(mistake.kind, f"{seen} the result cannot be used. {mistake.advice}") from None
    right = impact(mass, speed, stiffness, damping)
    if not (close(force, right.force, 0.01) and close(stroke, right.stroke, 0.01)):
        which = f"The force is {_error(force, right.force)}. The stroke is {_error(stroke, right.stroke)}."
        raise Mistake(WRONG, f"{seen} you return {force:.4g} N and {stroke:.4g} m. {which}")


q5 = Question(
    judge=_judge,
    cases=[
        (2.0, 0.03, 5000.0, 0.0),
        (2.0, 0.03, 5000.0, 0.3),
        (2.0, 0.03, 5000.0, 0.8),
        (2.0, 0.03, 5000.0, 1.0),
        (24.0, 0.05, 100.0, 0.1),
        (6.0, 0.02, 1e6, 2.0),
        (2.0, 0.02, 1e7, 0.2),
    ],
    lesson='lesson 13, "Impact and damping"',
    off_limits=[collision],
    kinds=[WRONG],
    answers="hw6/pad",
    same=same_to_a_percent,
)
