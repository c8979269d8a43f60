"""The numbers that a problem asks for, and the check of an answer's form and units.

Nothing here knows a problem's answer, so a student may run this check as often as they like.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..feedback import UNANSWERED, Mistake, read_numbers, units
from ..feedback.units import UnitPair, check_size

Numbers = tuple[float, ...]

_RADIANS_A_SECOND = UnitPair("radians a second", "degrees a second", 180 / np.pi)
_WATTS = UnitPair("watts", "milliwatts", 1000)
#: For each unit that a problem asks for, the units that students give instead.
MISTAKEN_UNITS: dict[str, list[UnitPair]] = {
    "": [],
    "N": [],
    "m": [units.METRES],
    "mm": [units.MILLIMETRES],
    "µm": [units.MICROMETRES, UnitPair("micrometres", "metres", 1e-6)],
    "mm/rad²": [units.MILLIMETRES],
    "cm²": [
        UnitPair("square centimetres", "square millimetres", 100),
        UnitPair("square centimetres", "square metres", 1e-4),
    ],
    "cm³": [
        UnitPair("cubic centimetres", "cubic millimetres", 1000),
        UnitPair("cubic centimetres", "cubic metres", 1e-6),
    ],
    "kg": [units.KILOGRAMS],
    "g": [units.KILOGRAMS.reversed],
    "s": [UnitPair("seconds", "milliseconds", 1000)],
    "m/s": [units.METRES_A_SECOND],
    "mm/s": [units.MILLIMETRES_A_SECOND],
    "m/s²": [UnitPair("metres a second squared", "millimetres a second squared", 1000)],
    "rad": [units.RADIANS],
    "degrees": [units.DEGREES],
    "°": [units.DEGREES],
    "rad/s": [_RADIANS_A_SECOND],
    "degrees/s": [_RADIANS_A_SECOND.reversed],
    "N·m": [units.NEWTON_METRES],
    "N·mm": [units.NEWTON_METRES.reversed],
    "N/m": [UnitPair("newtons a metre", "newtons a millimetre", 1 / 1000)],
    "W": [_WATTS],
    "mW": [_WATTS.reversed],
    "percentage points": [UnitPair("percentage points", "fractions of one", 1 / 100)],
}
IMPLAUSIBLE = "a number of implausible size"
#: What to say of a number that is 1,000 times too large or too small, whatever its own unit.
CHECK_THE_UNITS = "Check that you converted grams to kilograms, and millimetres to metres, wherever needed."

# An answer that was rounded may lie just outside its range.
_ROUNDING = 1.02
# A number that is nearer than this to its range is more likely to be simply wrong than in a wrong unit.
_FAR = 5
_COUNT_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


class Ask(NamedTuple):
    """One number of an answer.

    ``least`` and ``most`` bound its size for every seed, so they tell nothing about this one.
    """

    name: str
    unit: str
    least: float
    most: float

    def __str__(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    @property
    def mistaken_units(self) -> list[UnitPair]:
        return MISTAKEN_UNITS.get(self.unit, [])

    def is_plausible(self, number: float, margin: float = _ROUNDING) -> bool:
        return self.least / margin <= abs(number) <= self.most * margin


def wanted(asks: Sequence[Ask]) -> str:
    """Describe the form of the answer in plain words."""
    if len(asks) == 1:
        return f"one number: {asks[0]}"
    return f"{_COUNT_WORDS[len(asks)]} numbers, in this order: {', '.join(map(str, asks))}"


def check_form(answer: Any, asks: Sequence[Ask], *, is_design: bool) -> None:
    """Raise Mistake for an answer of the wrong shape, or one whose size shows a wrong unit."""
    yours = read_answer(answer, asks)
    if is_design:
        check_design_units(yours, asks)
    else:
        check_units(yours, asks)


def read_answer(answer: Any, asks: Sequence[Ask]) -> Numbers:
    parts = answer if isinstance(answer, list | tuple) else [answer]
    if any(part is ... or part is None for part in parts):
        raise Mistake(UNANSWERED, f"Give {wanted(asks)}.")
    shape = (len(asks),) if len(asks) > 1 else ()
    numbers = read_numbers(answer, shape, wanted(asks))
    return tuple(numbers.ravel().tolist())


def check_units(yours: Numbers, asks: Sequence[Ask]) -> None:
    """Where there is one right answer, each of its numbers is within its range, so test each one."""
    for ask, number in zip(asks, yours, strict=True):
        for unit in ask.mistaken_units:
            least, most = ask.least / _ROUNDING, ask.most * _ROUNDING
            check_size(number, unit, least, most, f"Your value for {ask.name}")
    for ask, number in zip(asks, yours, strict=True):
        for factor, size in [(1000, "large"), (1 / 1000, "small")]:
            if ask.is_plausible(number / factor) and not ask.is_plausible(number, _FAR):
                advice = f"Your value for {ask.name} is {number:g}, which is far too {size} for this problem."
                raise Mistake(IMPLAUSIBLE, f"{advice} {CHECK_THE_UNITS}")


def check_design_units(yours: Numbers, asks: Sequence[Ask]) -> None:
    """Of the numbers that share a unit and a range, test only the largest.

    A design may place a point with one coordinate near zero, and that says nothing about its unit.
    """
    alike = defaultdict(list)
    for ask, number in zip(asks, yours, strict=True):
        alike[ask._replace(name="")].append(number)
    for ask, numbers in alike.items():
        for unit in ask.mistaken_units:
            check_size(np.array(numbers), unit, ask.least, ask.most)
