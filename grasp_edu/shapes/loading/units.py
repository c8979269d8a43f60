"""The units of a file's numbers. They are stated by the file or by the user, and never guessed."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ...errors import GraspError
from ..body import sides_text

#: The units that a user can name, in metres.
METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254, "pt": 0.0254 / 72, "px": 0.0254 / 96}
#: Points and pixels are offered only for an SVG.
USUAL_UNITS = {units: METRES[units] for units in ("m", "cm", "mm", "in")}


class UnitsNeededError(GraspError):
    """The file does not say what its numbers measure, and neither did the call.

    Attributes
    ----------
    name : str
        The file's name.
    sizes : dict
        For each choice of ``units``, the size in metres that the object would have along each axis.
    otherwise : str
        What to do if none of them is right. It may be empty.
    """

    def __init__(self, name: str, sizes: dict[str, tuple[float, ...]], otherwise: str = "") -> None:
        choices = "".join(f"\n    units={units!r:4} gives {size_text(size)}" for units, size in sizes.items())
        question = f"{name} states no units. Choose the ones that give the object's real size:"
        super().__init__(f"{question}{choices}\n{otherwise}".rstrip())
        self.name, self.sizes, self.otherwise = name, sizes, otherwise

    def __reduce__(self) -> tuple[type, tuple[str, dict[str, tuple[float, ...]], str]]:
        return type(self), (self.name, self.sizes, self.otherwise)


def metres_per_unit(
    path: Path,
    extents: ArrayLike,
    units: str | None,
    stated: float | None = None,
    offered: Mapping[str, float] = USUAL_UNITS,
    otherwise: str = "",
) -> float:
    """The factor that turns a file's numbers into metres.

    ``extents`` is the object's size in those numbers, and ``stated`` is the file's own factor, if it has one.
    ``offered`` has the factor for each choice to list, and ``otherwise`` is as in `UnitsNeededError`.
    """
    size = np.asarray(extents, dtype=float)
    factors = {**METRES, **offered}
    if stated is None:
        if units is None:
            sizes = {choice: tuple((size * factor).tolist()) for choice, factor in offered.items()}
            raise UnitsNeededError(path.name, sizes, otherwise)
        return factors[units]
    if units is not None and not np.isclose(factors[units], stated, rtol=1e-6, atol=0):
        raise GraspError(
            f"{path.name} states its own units, which make it {size_text(size * stated)}, "
            f"but units={units!r} would make it {size_text(size * factors[units])}. "
            "Leave units out. If the file is wrong, export it again, "
            f"or resize the part with .scaled({factors[units] / stated:.6g})."
        )
    return stated


def size_text(extents: ArrayLike, metres: float | None = 1.0) -> str:
    """Write a size as ``30 × 20 mm``, or a large one as ``3 × 2 m``. ``metres`` is its unit, if known."""
    if metres is None:
        return f"{sides_text(extents)} in the file's units"
    size = metres * np.asarray(extents, dtype=float)
    return f"{sides_text(size)} m" if size.max() >= 1 else f"{sides_text(1000 * size)} mm"
