"""Saying what is wrong with the numbers that a student gives for a problem."""

import itertools
from collections.abc import Callable, Sequence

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
        # A small factor, such as 180/π, can separate two plausible numbers by chance.
        for factor, finding, hint in [] if ask.is_plausible(given) else _conversions(ask):
            if close(given / factor, value, tolerance, each=True):
                findings.append(finding)
                hints.append(hint)
                break
        else:
            if not close(given, value, tolerance, each=True):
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
    # A number may fall in a wide region of right answers by luck, so convert only an implausible one.
    options = [
        [(1.0, "", "")]
        if ask.is_plausible(given)
        else [*(each for each in _conversions(ask) if ask.is_plausible(given / each[0])), (1.0, "", "")]
        for ask, given in zip(asks, yours, strict=True)
    ]
    for choice in itertools.product(*options):
        factors, findings, hints = zip(*choice, strict=True)
        if any(findings) and find_flaw(*np.divide(yours, factors).tolist()) is None:
            return Mistake(WRONG_UNIT, joined(flaw.advice, *findings, *dict.fromkeys(hints)))
    return Mistake(*flaw)


def _conversions(ask: Ask) -> list[tuple[float, str, str]]:
    """Each factor that a wrong unit can cause, with what to tell the student and what they should check."""
    value = f"Your value for {ask.name}"
    in_other_units = [
        (
            unit.factor,
            f"{value} would be right in {unit.mistaken}, but the question asks for {unit.name}.",
            "",
        )
        for unit in ask.mistaken_units
    ]
    return in_other_units + [(factor, f"{value} is {size}.", hint) for factor, size, hint in _UNCONVERTED]
