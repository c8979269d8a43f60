"""The ellipsoidal approximation of a limit surface."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_positive, as_vector, explains_options, read_only, tuple_text
from .surface import LimitSurface


class Ellipsoid(LimitSurface):
    """The limit surface ``(|f| / max_force)² + (moment / max_moment)² = 1``, with moments about ``center``.

    `Patch.ellipsoid` gives the one that approximates a patch. Lesson 19 compares the two.

    Parameters
    ----------
    max_force : float
        In newtons.
    max_moment : float
        In newton metres.
    center : (2,) array
        The centre of friction, in metres.

    Examples
    --------
    >>> float(Ellipsoid(max_force=5, max_moment=0.5).load_factor((3, 0, 0.4)).round(9))
    1.0
    """

    @explains_options
    def __init__(self, max_force: float, max_moment: float, center: ArrayLike = (0, 0)) -> None:
        self.max_force = as_positive(max_force, "max_force")
        self._max_moment = as_positive(max_moment, "max_moment")
        self._center = read_only(as_vector(center, "center", 2, "(x, y)"))

    @property
    def center(self) -> Floats:
        return self._center

    @property
    def max_moment(self) -> float:
        return self._max_moment

    # For scaled twists and wrenches the ellipsoid is a sphere, on which each load is parallel to its twist.

    def _friction(self, twists: Floats) -> Floats:
        to_scaled = np.linalg.inv(self._from_scaled_twist())
        scaled = twists @ to_scaled.T
        scaled_wrenches = -self.max_force * scaled / np.linalg.norm(scaled, axis=1, keepdims=True)
        return scaled_wrenches @ to_scaled

    def _least_power(self, rows: Floats, values: Floats) -> tuple[Floats, Floats]:
        from_scaled = self._from_scaled_twist()
        scaled_rows = rows @ from_scaled
        multipliers = np.linalg.solve(scaled_rows @ scaled_rows.mT, values[..., None])
        scaled = (scaled_rows.mT @ multipliers)[..., 0]
        speeds = np.linalg.norm(scaled, axis=1, keepdims=True)
        return scaled @ from_scaled.T, self.max_force * multipliers[..., 0] / speeds

    def __repr__(self) -> str:
        return f"Ellipsoid({self.max_force:.4g}, {self.max_moment:.4g}, center={tuple_text(self.center)})"
