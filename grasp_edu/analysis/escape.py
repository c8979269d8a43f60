"""Every motion that frictionless contacts leave free in the plane, by Reuleaux's method."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, as_positive, brief, explains_options
from ..convex import TOLERANCE
from ..convex.clipping import clip_square
from ..errors import GraspError
from .closure import form_closure
from .grasp import Grasp, check_grasp
from .matrix import moment, tangents


@dataclass(frozen=True, eq=False, repr=False)
class EscapeRegion:
    """The points about which an object can start to turn, and the directions in which it can slide.

    ``sense`` is +1 for counter-clockwise and -1 for clockwise. Each contact allows a counter-clockwise
    turn about any point on or to the left of its normal's line, and a clockwise one on or to the right.
    """

    grasp: Grasp

    def allows(self, point: ArrayLike, sense: int) -> Any:
        """Say whether the object can turn about a point, or about each of ``(..., 2)`` points."""
        points = as_floats(point, "point")
        if points.shape[-1:] != (2,):
            raise GraspError(f"point must be two numbers, x and y, but it has shape {points.shape}.")
        normals, offsets = self._half_planes(sense)
        slack = TOLERANCE * self.grasp.length
        heights = (points - self.grasp.center) @ normals.T + offsets  # one for each contact's half-plane
        free = (heights >= -slack).all(axis=-1)
        return free if free.ndim else bool(free)

    def centers(self, sense: int, reach: float) -> Floats:
        """Return the corners of the convex set of centres, within ``reach`` of ``center`` on each axis.

        Two corners mean a segment, one a single point, and none that there is no centre that near.
        """
        return self.grasp.center + clip_square(as_positive(reach, "reach"), *self._half_planes(sense))

    @property
    def slides(self) -> Floats:
        """``(j, 2)`` unit directions. The object can slide along any non-negative combination of them."""
        normals, sideways = self.grasp.normals, tangents(self.grasp)[:, 0]
        free: list[Floats] = []
        # The free directions are bounded by tangents. Only a whole half-plane needs a normal as well.
        for direction in (*sideways, *-sideways, *normals[:1]):
            is_new = all(np.linalg.norm(direction - other) > 1e-7 for other in free)
            if is_new and (normals @ direction >= -TOLERANCE).all():
                free.append(direction + 0.0)
        if len(free) > 1 and free[0] @ free[1] > -1 + 1e-14:  # not opposite, so these two span the rest
            free = free[:2]
        return np.reshape(free, (-1, 2))

    @property
    def is_empty(self) -> bool:
        """True if no turn or slide is free, which is form closure."""
        return form_closure(self.grasp).closed

    def _half_planes(self, sense: int) -> tuple[Floats, Floats]:
        if not isinstance(sense, int | float | np.number) or sense not in (1, -1):
            raise GraspError(f"sense must be +1 (counter-clockwise) or -1 (clockwise), not {brief(sense)}.")
        g = self.grasp
        return sense * tangents(g)[:, 0], sense * moment(g.points - g.center, g.normals)[:, 0]

    def __repr__(self) -> str:
        return f"<EscapeRegion: {'empty' if self.is_empty else 'some motion is free'}>"


@explains_options
def escape_region(g: Grasp) -> EscapeRegion:
    """Return all the motions that a planar grasp leaves free, to first order and with friction ignored.

    Lesson 06 draws it by Reuleaux's method.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.

    Returns
    -------
    EscapeRegion
        With the turns (``centers``, ``allows``) and the ``slides``.

    Examples
    --------
    >>> region = escape_region(Grasp([[0, -1]], [[0, 1]]))
    >>> region.allows((-2, 0), +1), region.allows((2, 0), +1)
    (True, False)
    """
    check_grasp(g, "escape_region", single=True, planar=True)
    return EscapeRegion(g)
