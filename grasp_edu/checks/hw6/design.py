"""Question 6: a gripper that meets the mission's requirements."""

from collections.abc import Callable, Collection
from typing import Any

from ..._validation import brief
from ...errors import GraspError, SolverError
from ..answers import Mistake
from ..question import Question
from .mission import Review, review

_CHOICES = ("style", "tip", "closing_time", "damping")
_NOT_A_DESIGN = "not a design"
_IMPOSSIBLE = "the design cannot be built"
_FAILURES = {
    "fingertip": "the fingertip is too long",
    "closing time": "the closing time is too long",
    "finger speed": "the fingers are too fast",
    "capture": "too few catches succeed",
    "peak force": "the peak force is too high",
    "stroke": "the stroke is too long",
    "hold": "the grasp is too weak",
}


def _review(answer: Any) -> Review:
    if not isinstance(answer, dict) or set(answer) != set(_CHOICES):
        advice = f"You return {brief(answer)}. Return a dict with the keys {', '.join(_CHOICES)}."
        raise Mistake(_NOT_A_DESIGN, advice)
    try:
        return review(**answer)
    except SolverError:
        raise  # no fault of the design
    except GraspError as error:
        raise Mistake(_IMPOSSIBLE, str(error)) from None


def _judge(answer: Any, counted: Collection[str] | None = None) -> None:
    report = _review(answer)
    failed = [row for row in report.failed if counted is None or row.name in counted]
    if failed:
        advice = "\n".join(f"{row.name.capitalize()}: {row.advice}" for row in failed)
        raise Mistake(_FAILURES[failed[0].name], f"\n\n{report}\n\n{advice}\n")


class _DesignQuestion(Question):
    def check(self, function: Callable[..., Any]) -> None:
        """Show the margins of a design that passes, too."""
        super().check(function)
        print(_review(function()))


q6 = _DesignQuestion(
    judge=_judge,
    cases=[()],
    lesson='lesson 13, "Will it work?"',
    kinds=[_NOT_A_DESIGN, _IMPOSSIBLE, *_FAILURES.values()],
)
