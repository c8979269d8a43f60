"""Instant checks for the lessons' practice questions."""

import functools
import importlib
import pkgutil
import re
from collections.abc import Callable
from typing import Any

from ..._validation import check_choice
from ...feedback import UNANSWERED, Mistake, report
from .expect import Judges


@functools.cache
def _judges() -> Judges:
    """Gather the JUDGES of every module here, so that a new lesson needs only its own."""
    judges: list[tuple[str, Callable[[Any], str]]] = []
    for entry in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{entry.name}")
        judges += getattr(module, "JUDGES", {}).items()
    return dict(sorted(judges))


def practice(question: str, answer: Any) -> None:
    """Say whether an answer is right, and why. A wrong or missing one raises nothing, so Run All goes on."""
    if _is_gone(question):
        report(
            f"This version of the course has no practice question {question}, so your answer cannot be "
            f"checked. Your copy of lesson {question[:2]} is probably from another version. "
            "To bring your lessons up to date, quit JupyterLab and start the course again. "
            "Or skip this question."
        )
        return
    check_choice(question, "question", _judges())
    try:
        if _is_blank(answer):
            raise Mistake(UNANSWERED, "Put your answer in place of the three dots, and run this cell again.")
        report(judge_practice(question, answer))
    except Mistake as mistake:
        report(mistake)


def has_judge(question: str) -> bool:
    return question in _judges()


def judge_practice(question: str, answer: Any) -> str:
    """Return the words for a right answer, or raise Mistake."""
    return f"Correct. {_judges()[question](answer)}"


def _is_gone(question: object) -> bool:
    """Whether this is a well-formed number that has no judge. Anything else unknown is a typing error."""
    if not isinstance(question, str) or not re.fullmatch(r"\d\d\.\d+", question):
        return False
    return not has_judge(question)


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return any(_is_blank(part) for part in answer)
    return answer is ... or answer is None
