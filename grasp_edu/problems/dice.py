"""Round numbers drawn from a seed, the same on every platform and in every version of Python and NumPy."""

import hashlib
import json
import math
from collections.abc import Sequence
from typing import TypeVar

Option = TypeVar("Option")


class Dice:
    """Each throw is the SHA-256 of the seed's words and the count of throws so far.

    Examples
    --------
    >>> dice = Dice("any", "words")
    >>> dice.number(0.2, 0.8, 0.05), dice.choice("abc")
    (0.7, 'c')
    """

    def __init__(self, *words: str) -> None:
        # JSON keeps the words apart, so that ("ab", "c") and ("a", "bc") are different seeds.
        self._seed = hashlib.sha256(json.dumps(words).encode()).digest()
        self._throws = 0

    def _below(self, count: int) -> int:
        """Throw once, and return a whole number from 0 to ``count - 1``."""
        self._throws += 1
        digest = hashlib.sha256(self._seed + self._throws.to_bytes(8, "big")).digest()
        return int.from_bytes(digest, "big") % count

    def number(self, least: float, most: float, step: float = 1) -> float:
        """One of ``least``, ``least + step`` and so on, up to ``most``."""
        steps = math.floor(settled((most - least) / step))
        return settled(least + step * self._below(steps + 1))

    def signed(self, least: float, most: float, step: float = 1) -> float:
        """A number of that size, with either sign."""
        return self.choice((-1, 1)) * self.number(least, most, step)

    def choice(self, options: Sequence[Option]) -> Option:
        return options[self._below(len(options))]

    def shuffled(self, options: Sequence[Option]) -> list[Option]:
        left = list(options)
        return [left.pop(self._below(len(left))) for _ in options]


class PoorDraw(Exception):
    """These numbers make a poor problem, so the generator is run again with the next throws."""


def keep(value: float, least: float = -math.inf, most: float = math.inf) -> None:
    """Keep this draw only if a value is in range."""
    if not least <= settled(value) <= most:
        raise PoorDraw


def settled(value: float) -> float:
    """Drop the last digits, in which one platform's sine may differ from another's."""
    return round(value, 9) + 0.0  # adding zero turns −0.0 into 0.0


def rounded(value: float, places: int = 0) -> float:
    return round(settled(value), places) + 0.0


def rounded_up(value: float, step: float = 1) -> float:
    return settled(step * math.ceil(settled(value / step)))
