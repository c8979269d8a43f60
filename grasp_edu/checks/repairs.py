"""Faults that any question's answer can have: its results are right but for one last step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._validation import Floats


@dataclass(frozen=True)
class Repair:
    """A change that is named only if it makes the student's result right on every visible case."""

    change: Callable[[Floats], Floats]
    words: str
    hint: str

    @property
    def advice(self) -> str:
        return f"{self.words}, your results would be right on every visible case. {self.hint}"

    def applied(self, value: Any) -> Floats | None:
        """Return the changed result, or None if it is not real numbers."""
        try:
            with np.errstate(all="ignore"):
                return self.change(np.asarray(value).astype(float, casting="same_kind"))
        except (TypeError, ValueError, OverflowError):
            return None


_TWO = "Look for a factor of 2."
_UNITS = "Keep to metres, kilograms and seconds."
_ANGLES = "Every angle is in radians."
REPAIRS = [
    Repair(np.negative, "With the opposite sign", "Look for a minus sign."),
    Repair(lambda value: 1 - value, "Turned into their complements", "Is a test the wrong way round?"),
    Repair(lambda value: 2 * value, "Doubled", _TWO),
    Repair(lambda value: value / 2, "Halved", _TWO),
    Repair(lambda value: 1000 * value, "Multiplied by 1,000", _UNITS),
    Repair(lambda value: value / 1000, "Divided by 1,000", _UNITS),
    Repair(np.degrees, "Multiplied by 180/π", _ANGLES),
    Repair(np.radians, "Divided by 180/π", _ANGLES),
    Repair(np.reciprocal, "Inverted", "Is a fraction upside down?"),
    Repair(np.abs, "Without their signs", "The question asks for a size."),
    Repair(np.flip, "In the opposite order", "Compare your order with the question's."),
    Repair(lambda value: value.sum(axis=0), "Added up", "The question asks for the total."),
    Repair(lambda value: value.max(axis=0), "Reduced to the largest", "The question asks for one number."),
]
