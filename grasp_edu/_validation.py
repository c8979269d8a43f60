"""Checks on input, with messages that a student can act on, and the library's array types."""

import difflib
import functools
import inspect
import re
from collections.abc import Callable, Collection
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from .errors import GraspError, UnknownOptionError

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Indices = NDArray[np.intp]
#: What `numpy.random.default_rng` accepts as a seed.
Seed = int | np.random.Generator | None

# The square of anything larger is close to overflowing.
LARGEST_NUMBER = 1e100
_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def read_only(array: Any) -> Floats:
    frozen = np.array(array, dtype=np.float64)
    frozen.flags.writeable = False
    return frozen


def first_index(mask: Bools) -> tuple[int, ...]:
    """The index of the first True entry."""
    index = np.unravel_index(np.argmax(mask), mask.shape)
    return tuple(int(i) for i in index)


def subscript(name: str, index: tuple[int, ...]) -> str:
    """Name one entry of an array, as in ``points[2, 0]``."""
    return f"{name}[{', '.join(map(str, index))}]" if index else name


def brief(value: Any) -> str:
    """A value's repr on one short line, for a message."""
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else text[:57] + "..."


def tuple_text(vector: Any) -> str:
    """Write a vector as ``(0.04, 0)``, hiding rounding noise."""
    values = np.ravel(vector).astype(float)
    noise = 1e-12 * np.abs(values[np.isfinite(values)]).max(initial=0.0)
    return "(" + ", ".join("0" if abs(value) <= noise else f"{value:.4g}" for value in values) + ")"


def with_minus_signs(text: str) -> str:
    """Turn the hyphen before a number into a minus sign, which is easier to see."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def as_floats(value: Any, name: str, copy: bool = True) -> Floats:
    """Return an array of finite real numbers."""
    try:
        raw = np.asarray(value)
    except ValueError:
        raise GraspError(f"The rows of {name} differ in length. Give every row the same length.") from None
    if raw.dtype.kind not in "biufO" or value is None:  # bool, int, unsigned, float or Python object
        raise GraspError(f"{name} must hold real numbers, but it is {brief(value)}.")
    try:
        array = raw.astype(np.float64, copy=copy)
    except (TypeError, ValueError, OverflowError):
        raise GraspError(f"{name} must hold real numbers, but it is {brief(value)}.") from None
    if array.size and not -LARGEST_NUMBER <= array.min() <= array.max() <= LARGEST_NUMBER:
        index = first_index(~(np.abs(array) <= LARGEST_NUMBER))
        raise GraspError(
            f"{subscript(name, index)} is {array[index]}, but it must be a finite number of size at most "
            f"{LARGEST_NUMBER:g}. Look for a missing value or a division by zero where it was computed."
        )
    return array


def as_vector(value: Any, name: str, size: int, meaning: str) -> Floats:
    vector = as_floats(value, name)
    if vector.shape != (size,):
        raise GraspError(f"{name} must be {size} numbers, {meaning}, but it has shape {vector.shape}.")
    return vector


def as_number(value: Any, name: str) -> float:
    number = as_floats(value, name)
    if number.ndim:
        raise GraspError(f"{name} must be one number, but it has shape {number.shape}.")
    return float(number)


def as_positive(value: Any, name: str) -> float:
    number = as_number(value, name)
    if number <= 0:
        raise GraspError(f"{name} is {number:g}, but it must be greater than 0.")
    return number


def as_non_negative(value: Any, name: str) -> float:
    number = as_number(value, name)
    if number < 0:
        raise GraspError(f"{name} is {number:g}, but it cannot be negative. Give its size, or 0 for none.")
    return number


def as_count(value: Any, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise GraspError(f"{name} must be a whole number from {least} to {most:,}, but it is {brief(value)}.")
    return int(value)


def random_source(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise GraspError(f"seed must be a whole number, 0 or more, but it is {brief(seed)}.") from None


def check_choice(value: Any, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = " or ".join(repr(choice) for choice in choices)
        raise GraspError(f"{name} must be {listed}, but it is {brief(value)}.{_suggest(value, choices)}")


def explains_options(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Answer a misspelt keyword, such as ``centre=``, with the right spelling."""
    known = [name for name in inspect.signature(function).parameters if name != "self"]
    title = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
        for name in kwargs:
            if name not in known:
                raise UnknownOptionError(
                    f"{title} has no option {name!r}.{_suggest(name, known)} It takes: {', '.join(known)}."
                )
        return function(*args, **kwargs)

    return checked


def _suggest(word: Any, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(str(word).lower(), choices, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
