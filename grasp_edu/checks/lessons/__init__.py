"""Instant checks for the lessons' practice questions."""

import functools
import importlib
import pkgutil
from typing import Any

from IPython.display import display

from ..._validation import check_choice, with_minus_signs
from ...feedback import wrap
from ..answers import Mistake
from .expect import Judges


@functools.cache
def _judges() -> Judges:
    """Gather the JUDGES of every module here, so that a new lesson needs only its own."""
    modules = [
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    return dict(sorted(item for module in modules for item in getattr(module, "JUDGES", {}).items()))


def practice(question: str, answer: Any) -> None:
    """Say whether an answer is right, and why. A wrong or missing one raises nothing, so Run All goes on."""
    check_choice(question, "question", _judges())
    if _is_blank(answer):
        print("Not answered yet. Put your answer in place of the three dots, and run this cell again.")
        return
    try:
        print(wrap(with_minus_signs(f"Correct. {_judges()[question](answer)}")))
    except Mistake as mistake:
        if mistake.picture:
            display(mistake.picture)
        print(wrap(f"Not yet. {mistake.advice}"))


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return any(_is_blank(part) for part in answer)
    return answer is ... or answer is None
