"""Turning a function that raises Mistake into a check for a notebook, whose verdict the grader hears."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from IPython.display import display

from ...errors import SolverError
from ...feedback import announce, announce_doubt, wrap
from ..answers import Mistake
from ..question import NotYet
from .job import Job

UNANSWERED = "not answered"
Result = TypeVar("Result")


class Doubt(Mistake):
    """A mistake that is flagged for the teacher, with the ``reason``."""

    def __init__(self, kind: str, advice: str, reason: str) -> None:
        super().__init__(kind, advice)
        self.reason = reason


def judged(lesson: str, judge: Callable[[], Result]) -> Result:
    try:
        try:
            result = judge()
        except SolverError as error:
            raise Doubt(
                "the solver gave up", f"{error}", "A solver gave up, so its 0 may be unfair."
            ) from None
    except Mistake as mistake:
        announce("check", mistake.kind, lesson)
        if isinstance(mistake, Doubt):
            announce_doubt(mistake.reason)
        if mistake.kind == UNANSWERED:
            raise NotYet(f"Not answered yet. {mistake.advice}") from None
        if mistake.picture:
            display(mistake.picture)
        raise NotYet(f"Not yet: {mistake.kind}. {mistake.advice} See {lesson}.") from None
    announce("check", None, lesson)
    return result


def check(lesson: str) -> Callable[[Callable[..., str]], Callable[..., None]]:
    """For a judge that takes the job and then the student's claims, and returns the words of a pass."""

    def decorate(judge: Callable[..., str]) -> Callable[..., None]:
        @functools.wraps(judge)
        def checking(job: Any, *claims: Any) -> None:
            def judge_if_ready() -> str:
                if not isinstance(job, Job):
                    raise Mistake(
                        "there is no job yet", "This check needs yours. Pass the check of step 1 first."
                    )
                if any(claim is None for claim in claims):
                    raise Mistake(UNANSWERED, "Put your answer in place of `None`, and run its cell.")
                return judge(job, *claims)

            print(wrap(f"Correct. {judged(lesson, judge_if_ready)}"))

        return checking

    return decorate
