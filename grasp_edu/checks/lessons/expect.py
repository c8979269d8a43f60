"""Comparing a practice answer with the right one, and with the results of the common mistakes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...feedback import CommonMistake, Mistake, close, diagnose, read_numbers

#: Question number to judge. A judge returns a remark on a right answer, and raises Mistake on a wrong one.
Judges = dict[str, Callable[[Any], str]]
#: Wrong values, each with advice on the mistake that leads to it.
WrongValues = Sequence[tuple[Any, str]]
#: The share by which a number that was worked by hand may be off.
BY_HAND = 0.01


def expect(answer: Any, right: Any, mistakes: WrongValues, otherwise: str) -> None:
    """Return if the answer is right. If not, name the mistake, or give the hint ``otherwise``."""
    shape = np.shape(right)
    yours = read_numbers(answer, shape, f"{shape[0]} numbers" if shape else "one number")
    if not close(yours, right, BY_HAND, each=True):
        raise diagnose(Mistake("a wrong value", ""), leading_to(yours, mistakes), otherwise)


def leading_to(yours: Any, mistakes: WrongValues) -> list[CommonMistake]:
    """Return the mistakes that lead to a student's value."""
    return [
        CommonMistake("a common mistake", advice, value)
        for value, advice in mistakes
        if close(yours, value, BY_HAND, each=True)
    ]
