"""A friction patch: Coulomb's law, added up over the points that support a slider."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Floats,
    as_floats,
    as_non_negative,
    as_positive,
    explains_options,
    first_index,
    read_only,
    subscript,
)
from ..errors import GraspError
from ..shapes.shape import Shape, check_shape
from .ellipsoid import Ellipsoid
from .least_power import least_power
from .surface import LimitSurface

#: `Patch.uniform` cuts a shape in half this many times, which gives 2,048 supports.
_HALVINGS = 11
#: Twists are taken in blocks of about this many twists × supports, which fit in the processor's cache.
_BLOCK = 32_768
_ROUNDING = 1e-13


class Patch(LimitSurface):
    """The supports on which a slider rests. Each feels a friction force of μN against its own velocity.

    A support exactly at the centre of rotation does not slide, so Coulomb's law allows it any force up to
    μN. `wrench` gives it none, which is the middle of that range. `twist` and `push` find the force that
    it really carries. `LimitSurface` lists the other methods, and lesson 19 derives them.

    Parameters
    ----------
    points : (k, 2) array
        The supports, in metres.
    normal_forces : float or (k,) array
        The normal force at each support, in newtons.
    mu : float or (k,) array
        The friction coefficient between each support and the table.

    Examples
    --------
    >>> two_feet = Patch([(-0.1, 0), (0.1, 0)], normal_forces=[4, 4], mu=0.5)
    >>> two_feet.wrench([(1, 0, 0), (0, 0, 1)]).tolist()
    [[-4.0, 0.0, 0.0], [0.0, 0.0, -0.4]]
    """

    @explains_options
    def __init__(self, points: ArrayLike, normal_forces: ArrayLike, mu: ArrayLike) -> None:
        self.points = read_only(as_floats(points, "points"))
        if not self.points.size:
            raise GraspError("points is empty, but a patch needs at least one support. Give rows of (x, y).")
        if self.points.ndim != 2 or self.points.shape[1] != 2:
            raise GraspError(f"points must be rows of (x, y), but it has shape {self.points.shape}.")
        count = len(self.points)
        self.normal_forces = _for_each(normal_forces, "normal_forces", count, "A table cannot pull.")
        self.mu = _for_each(mu, "mu", count, "Use 0 for no friction.")
        self._limits = self.mu * self.normal_forces
        self.max_force = float(self._limits.sum())

    @classmethod
    def uniform(cls, shape: Shape, normal_force: float, mu: float) -> Patch:
        """Return the patch of a planar shape, with any holes, under even pressure.

        ``normal_force`` is the total, in newtons. The patch is in the shape's own axes. It has one support
        at the centroid of each of about 2,000 pieces of the shape, so its wrenches are right to about 0.1%.

        Examples
        --------
        >>> from grasp_edu.shapes import Circle
        >>> round(Patch.uniform(Circle(0.03), normal_force=10, mu=0.5).max_moment, 3)
        0.1
        """
        check_shape(shape, "Patch.uniform")
        normal_force, mu = as_positive(normal_force, "normal_force"), as_non_negative(mu, "mu")
        centroids, areas = _pieces(shape)
        return cls(centroids, normal_force * areas / areas.sum(), mu)

    @cached_property
    def center(self) -> Floats:
        if self.max_force == 0:
            raise GraspError(
                "This patch has no friction, so it has no limit surface. "
                "Give at least one support a normal force and a mu that are greater than 0."
            )
        # Measuring from a loaded support keeps the centre of a single support exactly on it.
        start = self.points[self._limits.argmax()]
        return read_only(start + self._limits @ (self.points - start) / self.max_force)

    @cached_property
    def max_moment(self) -> float:
        return float(self._limits @ np.linalg.norm(self.points - self.center, axis=1))

    def ellipsoid(self) -> Ellipsoid:
        """Return the ellipsoid with this patch's centre of friction, largest force and largest moment."""
        if self.max_moment == 0:
            raise GraspError(
                "This patch is a single point, which resists no moment. Its limit surface is a flat disc, "
                "and not an ellipsoid. Add a support, or use the patch itself."
            )
        return Ellipsoid(self.max_force, self.max_moment, self.center)

    def _friction(self, twists: Floats) -> Floats:
        x, y = self.points.T.copy()
        reach = np.abs(self.points).max()
        wrenches = np.empty_like(twists)
        for block in self._blocks(len(twists)):
            vx, vy, omega = twists[block].T[..., None]
            ux, uy = vx - omega * y, vy + omega * x
            speeds = np.sqrt(ux * ux + uy * uy)
            speeds[speeds <= _ROUNDING * reach * np.abs(omega)] = np.inf  # at the centre of rotation
            scales = -self._limits / speeds
            fx, fy = scales * ux, scales * uy
            wrenches[block] = np.column_stack([fx.sum(axis=1), fy.sum(axis=1), fy @ x - fx @ y])
        return wrenches

    def _least_power(self, rows: Floats, values: Floats) -> tuple[Floats, Floats]:
        from_scaled = self._from_scaled_twist()
        points = (self.points - self.center) * from_scaled[2, 2]  # in units of the mean radius
        shares = self._limits / self.max_force
        twists, multipliers = np.empty((len(rows), 3)), np.empty_like(values)
        for block in self._blocks(len(rows)):
            twists[block], multipliers[block] = least_power(
                points, shares, rows[block] @ from_scaled, values[block]
            )
        return twists @ from_scaled.T, self.max_force * multipliers

    def _blocks(self, count: int) -> list[slice]:
        size = max(1, _BLOCK // len(self.points))
        return [slice(start, start + size) for start in range(0, count, size)]

    def __repr__(self) -> str:
        count = len(self.points)
        supports = "supports" if count > 1 else "support"
        return f"<Patch: {count:,} {supports}, slides at {self.max_force:.4g} N>"


def _for_each(value: ArrayLike, name: str, count: int, advice: str) -> Floats:
    numbers = as_floats(value, name)
    if numbers.shape not in ((), (count,)):
        raise GraspError(
            f"{name} must be one number, or one for each of the {count} supports, "
            f"but it has shape {numbers.shape}."
        )
    if (numbers < 0).any():
        index = first_index(numbers < 0)
        raise GraspError(
            f"{subscript(name, index)} is {numbers[index]:g}, but it cannot be negative. {advice}"
        )
    return read_only(np.broadcast_to(numbers, count))


def _pieces(shape: Shape) -> tuple[Floats, Floats]:
    """Cut a shape into small pieces, each time across a piece's longer side. Return centroids and areas."""
    import shapely

    pieces = np.array([shapely.Polygon(shape.outline(), shape.holes)])
    for _ in range(_HALVINGS):
        bounds = shapely.bounds(pieces)
        low, high = bounds[:, :2], bounds[:, 2:]
        # The bias cuts all square pieces the same way, so that rounding cannot spoil a shape's symmetry.
        longer_axis = np.argmax((high - low) * [1 + 1e-6, 1], axis=1)
        is_cut = np.arange(2) == longer_axis[:, None]  # (pieces, axes)
        middle = (low + high) / 2
        first = shapely.box(*low.T, *np.where(is_cut, middle, high).T)
        second = shapely.box(*np.where(is_cut, middle, low).T, *high.T)
        pieces = shapely.intersection(pieces, [first, second]).ravel()
        pieces = pieces[shapely.area(pieces) > 0]
    return shapely.get_coordinates(shapely.centroid(pieces)), shapely.area(pieces)
