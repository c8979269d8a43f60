"""Checks on input that several of this package's functions share."""

from typing import Any

import numpy as np

from .._validation import Floats, as_floats
from ..errors import GraspError


def broadcast(**values: Any) -> tuple[Floats, ...]:
    arrays = {name: as_floats(value, name) for name, value in values.items()}
    try:
        return tuple(np.broadcast_arrays(*arrays.values()))
    except ValueError:
        shapes = ", ".join(f"{name} has shape {array.shape}" for name, array in arrays.items())
        raise GraspError(f"{shapes}. Give arrays of the same shape, or that broadcast.") from None


def check_tip(tip: float, face: float, style: str) -> None:
    """Refuse a flat tip, or one leg of a V, that does not fit on a face."""
    part, length = ("the fingertip", tip) if style == "side" else ("each leg of the V", tip / 2)
    if length >= face:
        raise GraspError(
            f"tip is {tip:g} m, so {part} is at least as long as the {face:g} m face that it rests on. "
            "Use a shorter tip, and give every length in metres."
        )
