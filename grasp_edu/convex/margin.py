"""The signed distance from the origin to the boundary of one convex hull, by the plain method."""

from typing import NamedTuple

import numpy as np

from .._validation import Floats
from ..errors import GraspError
from .facets import facet_planes, is_small
from .nearest import nearest_point

#: A margin within this share of the longest point counts as exactly 0.
TOLERANCE = 1e-9

#: The most points in one hull, by dimension. The number of facets explodes with both.
MAX_POINTS = {1: 10_000, 2: 10_000, 3: 10_000, 4: 2_000, 5: 1_000, 6: 512}


class Location(NamedTuple):
    """A margin, and the unit direction along which the points reach just that far."""

    margin: float
    direction: Floats


def locate_origin(points: Floats, exhaustive: bool | None = None) -> Location:
    """Find the margin of one ``(m, d)`` set, and the direction that proves it.

    The ``exhaustive`` method needs only NumPy, and is the default for a small set. The other uses SciPy's
    ``nnls`` and ``ConvexHull``.
    """
    check_size(*points.shape)
    if exhaustive is None:
        exhaustive = is_small(*points.shape)
    largest = np.abs(points).max() or 1.0
    scale = largest * (np.linalg.norm(points / largest, axis=1).max() or 1.0)
    points = points / scale

    # Outside the hull, the margin is minus the distance to its nearest point.
    nearest = nearest_point(points, head_start=not exhaustive)
    distance = float(np.linalg.norm(nearest))
    if distance > TOLERANCE and (points @ nearest).min() > 0:
        return Location(float(-distance * scale), -nearest / distance)

    # A flat hull has no inside.
    thin_axes = _thin_axes(points)
    if len(thin_axes):
        return Location(0.0, -simplest_direction(thin_axes))

    # Inside, the margin is the distance to the nearest facet.
    normals, offsets = facet_planes(points, exhaustive)
    margin = float(offsets.min())
    ties = normals[offsets <= margin + 1e-13]
    # Symmetric sets tie. Sorting makes the choice the same on every machine.
    order = np.lexsort(ties.round(8).T)
    direction = ties[order[0]]
    return Location(float(margin * scale) if abs(margin) > TOLERANCE else 0.0, direction)


def _thin_axes(points: Floats) -> Floats:
    """The directions along which the hull is too thin to hold a ball larger than the tolerance."""
    centred = points - points.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=len(points) < points.shape[1])[2]
    return axes[np.ptp(points @ axes.T, axis=0) <= TOLERANCE]


def simplest_direction(axes: Floats) -> Floats:
    """The unit vector in the span of ``axes`` that is closest to a coordinate axis."""
    projections = axes.T @ axes  # row i is coordinate axis i, projected onto the span
    lengths = np.linalg.norm(projections, axis=1)
    longest = np.argmax(lengths.round(8))
    return projections[longest] / lengths[longest]


def check_size(count: int, dimension: int) -> None:
    if dimension not in MAX_POINTS:
        raise GraspError(
            f"These points have {dimension} coordinates each, and the limit is {max(MAX_POINTS)}. "
            "If your points are the columns, transpose the array."
        )
    if count > MAX_POINTS[dimension]:
        raise GraspError(
            f"A hull in {dimension} dimensions may have {MAX_POINTS[dimension]:,} points, and this one has "
            f"{count:,}. Use fewer points: for a grasp, fewer contacts or fewer edges."
        )
