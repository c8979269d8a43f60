"""The largest ball in a polytope that has too many corners to list."""

from collections.abc import Callable

import numpy as np

from .._validation import Floats
from . import batch
from .facets import facet_planes
from .margin import check_size
from .scouting import scout_corners


def minkowski_radius(sets: Floats) -> float:
    """Return the radius of the largest ball about the origin in the Minkowski sum of some hulls.

    Each of the ``(k, j, d)`` sets has a hull of its j points and the origin. A point of the sum adds up one
    point from each hull, so there may be (j + 1)ᵏ corners, of which only a few hundred are ever needed.
    """
    points = sets.reshape(-1, sets.shape[-1])
    check_size(*points.shape)
    if batch.signs(points[None])[0] <= 0:
        return 0.0

    def farthest_corner(direction: Floats) -> Floats:
        # Each set gives its farthest point along the direction, or the origin if that is farther.
        choices = np.argmax(sets @ direction, axis=1)
        best = sets[np.arange(len(sets)), choices]
        return best[best @ direction > 0].sum(axis=0)

    head_start = scout_corners(farthest_corner, dimension=points.shape[1])
    return inner_radius(farthest_corner, inside=np.vstack([points, head_start]))


def inner_radius(farthest_corner: Callable[[Floats], Floats], inside: Floats) -> float:
    """Return the radius of the largest ball about the origin that fits in a polytope.

    ``farthest_corner(u)`` gives the polytope's corner farthest along ``u``, and ``inside`` holds points of
    the polytope that surround the origin. The hull of those points grows outward, through its
    nearest facet, until that facet cannot move: it is then a facet of the whole polytope.
    """
    while True:
        normals, offsets = facet_planes(inside)
        nearest = np.argmin(offsets)
        corner = farthest_corner(normals[nearest])
        if corner @ normals[nearest] <= offsets[nearest] + 1e-13 * np.abs(inside).max():
            return float(offsets[nearest])
        inside = np.vstack([inside, corner])
