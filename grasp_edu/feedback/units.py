"""Noticing a number in the wrong unit, such as millimetres for metres or degrees for radians."""

from dataclasses import dataclass

import numpy as np

from .._validation import Floats
from .mistakes import Mistake

WRONG_UNIT = "the wrong unit"


@dataclass(frozen=True)
class UnitPair:
    """A unit, and another that students use by mistake, in which a number is ``factor`` times as large."""

    name: str
    mistaken: str
    factor: float

    @property
    def reversed(self) -> "UnitPair":
        return UnitPair(self.mistaken, self.name, 1 / self.factor)


METRES = UnitPair("metres", "millimetres", 1000)
MILLIMETRES = METRES.reversed
MICROMETRES = UnitPair("micrometres", "millimetres", 1 / 1000)
KILOGRAMS = UnitPair("kilograms", "grams", 1000)
METRES_A_SECOND = UnitPair("metres a second", "millimetres a second", 1000)
MILLIMETRES_A_SECOND = METRES_A_SECOND.reversed
NEWTON_METRES = UnitPair("newton-metres", "newton-millimetres", 1000)
RADIANS = UnitPair("radians", "degrees", 180 / np.pi)
DEGREES = RADIANS.reversed


def check_size(
    numbers: Floats | float, unit: UnitPair, least: float, most: float, name: str = "Your answer"
) -> None:
    """Raise Mistake if the largest number is out of range, but is in range when read in the mistaken unit.

    ``least`` and ``most`` bound its absolute value. If a whole region of answers is right, an answer in the
    wrong unit may fall inside it by luck, so call this before judging.
    """
    largest = max(np.ravel(numbers), key=abs, default=0.0)
    size = abs(largest)
    is_in_range = least <= size <= most
    if not is_in_range and least <= size / unit.factor <= most:
        advice = (
            f"{name} looks like {unit.mistaken}, but the question asks for {unit.name}. "
            f"If you mean {largest:g} {unit.mistaken}, write {largest / unit.factor:g}."
        )
        raise Mistake(WRONG_UNIT, advice)
