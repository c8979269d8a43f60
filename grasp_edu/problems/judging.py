"""Saying what is wrong with the numbers that a student gives for a problem."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..feedback import CANNOT_TELL, Mistake, close, joined
from ..feedback.units import WRONG_UNIT
from .asks import CHECK_THE_UNITS, Ask, Numbers, check_units
from .flaws import Flaw

_CHECK_THE_ANGLES = "Check whether each angle should be in degrees or in radians."
#: The factors by which a number is off when a unit was not converted somewhere in the working.
_UNCONVERTED = [
    (1e3, "1,000 times too large", CHECK_THE_UNITS),
    (1e-3, "1,000 times too small", CHECK_THE_UNITS),
    (1e6, "a million times too large", CHECK_THE_UNITS),
    (1e-6, "a million times too small", CHECK_THE_UNITS),
    (180 / np.pi, "180/π times too large", _CHECK_THE_ANGLES),
    (np.pi / 180, "180/π times too small", _CHECK_THE_ANGLES),
]


class _Conversion(NamedTuple):
    """A factor that a wrong unit can cause, with what to tell the student and what they should check."""

    factor: float
    finding: str = ""
    hint: str = ""


_UNCHANGED = _Conversion(1.0)


def agreeing(yours: Sequence[float], right: Sequence[float], tolerance: float) -> list[bool]:
    """Say for each number whether it is right."""
    return [close(*pair, tolerance, each=True) for pair in zip(yours, right, strict=True)]


def value_mistake(yours: Numbers, right: Numbers, asks: Sequence[Ask], tolerance: float) -> Mistake | None:
    """Return what is wrong with the answer to a problem that has one right answer, or None."""
    are_right = agreeing(yours, right, tolerance)
    if all(are_right):
        return None
    if mistake := _unit_mistake(yours, right, asks, tolerance):
        return mistake
    if all(agreeing(yours, right, 3 * tolerance)):
        advice = f"Each number must be within {tolerance:.0%}. Keep four significant figures as you work."
        return Mistake("close, but not close enough", advice)
    wrong = [ask.name for ask, is_right in zip(asks, are_right, strict=True) if not is_right]
    rest = "The rest is right." if any(are_right) else ""
    only_signs = close(np.abs(yours), np.abs(right), tolerance, each=True)
    why = "Every size is right, so check the signs." if only_signs else CANNOT_TELL
    return Mistake("a wrong value", joined(f"Look again at: {', '.join(wrong)}.", rest, why))


def _unit_mistake(yours: Numbers, right: Numbers, asks: Sequence[Ask], tolerance: float) -> Mistake | None:
    findings, hints, still_wrong = [], [], []
    for ask, given, value in zip(asks, yours, right, strict=True):
        fitting = [
            conversion
            for conversion in _conversions(ask, given)
            if close(given / conversion.factor, value, tolerance, each=True)
        ]
        if fitting:
            findings.append(fitting[0].finding)
            hints.append(fitting[0].hint)
        elif not close(given, value, tolerance, each=True):
            still_wrong.append(ask.name)
    if findings:
        rest = f"Also look again at: {', '.join(still_wrong)}." if still_wrong else ""
        return Mistake(WRONG_UNIT, joined(*findings, *dict.fromkeys(hints), rest))
    try:
        check_units(yours, asks)
    except Mistake as suspected:
        return Mistake(
            suspected.kind, f"{suspected.advice} Converting the unit alone does not make it right."
        )
    return None


def design_mistake(
    yours: Numbers, asks: Sequence[Ask], find_flaw: Callable[..., Flaw | None]
) -> Mistake | None:
    """Return the way in which a design misses its specification, or None."""
    flaw = find_flaw(*yours)
    if flaw is None:
        return None
    # Try every way of converting some of the numbers, and see whether one gives a design that works.
    options = []
    for ask, given in zip(asks, yours, strict=True):
        plausible = [each for each in _conversions(ask, given) if ask.is_plausible(given / each.factor)]
        options.append([*plausible, _UNCHANGED])
    for choice in itertools.product(*options):
        factors, findings, hints = zip(*choice, strict=True)
        if any(findings) and find_flaw(*np.divide(yours, factors).tolist()) is None:
            return Mistake(WRONG_UNIT, joined(flaw.advice, *findings, *dict.fromkeys(hints)))
    return Mistake(*flaw)


def _conversions(ask: Ask, given: float) -> list[_Conversion]:
    """Return the conversions to try on a student's number.

    A plausible number gets none, because a small factor such as 180/π could make it right by chance.
    """
    if ask.is_plausible(given):
        return []
    value = f"Your value for {ask.name}"
    conversions = []
    for unit in ask.mistaken_units:
        finding = f"{value} would be right in {unit.mistaken}, but the question asks for {unit.name}."
        conversions.append(_Conversion(unit.factor, finding))
    for factor, size, hint in _UNCONVERTED:
        conversions.append(_Conversion(factor, f"{value} is {size}.", hint))
    return conversions
