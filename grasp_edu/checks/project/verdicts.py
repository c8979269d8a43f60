"""Turning a function that raises Mistake into a notebook's check, which also reports to the grader."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterator
from typing import Any

from ...errors import SolverError
from ...feedback import UNANSWERED, Mistake, announce_doubt, report
from .job import Job

#: What a check says when it has tested only the form of an answer.
FORM_IS_RIGHT = "The form is right. The values are judged when your project is marked."


class Doubt(Mistake):
    """A mistake that is flagged for the teacher, with the ``reason``."""

    def __init__(self, kind: str, advice: str, reason: str) -> None:
        super().__init__(kind, advice)
        self.reason = reason


def is_being_marked() -> bool:
    """Say whether `grasp-edu grade` or `nbgrader autograde` is running the notebook.

    Only then does a check load the teacher's files, in solutions/project/feedback/. If they are missing,
    the check fails with an error, so a test of form alone never earns the points.
    """
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


@contextlib.contextmanager
def reporting_mistakes(reread: str) -> Iterator[None]:
    """Report a Mistake that is raised inside, as a failed check."""
    try:
        yield
    except SolverError as error:
        announce_doubt("A solver failed to reach an answer, so this step's 0 may be unfair.")
        report(Mistake("the solver failed", str(error)), reread, graded=True)
    except Mistake as mistake:
        if isinstance(mistake, Doubt):
            announce_doubt(mistake.reason)
        report(mistake, reread, graded=True)


def check(reread: str) -> Callable[[Callable[..., str]], Callable[..., None]]:
    """Decorate a judge that takes the job and the student's claims, and returns the message for a pass."""

    def decorate(judge: Callable[..., str]) -> Callable[..., None]:
        @functools.wraps(judge)
        def checking(job: Any, *claims: Any, **optional_claims: Any) -> None:
            with reporting_mistakes(reread):
                if not isinstance(job, Job):
                    advice = "This check needs your job. Pass the check of step 1 first."
                    raise Mistake("there is no job yet", advice)
                if any(claim is None for claim in claims):
                    raise Mistake(UNANSWERED, "Put your answer in place of `None`, and run its cell.")
                report(judge(job, *claims, **optional_claims), reread, graded=True)

        return checking

    return decorate
