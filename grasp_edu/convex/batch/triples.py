"""Margins of small sets in three dimensions, by trying every direction that could be the weakest.

The margin is the minimum, over unit directions, of how far the points reach. The minimum is attained
perpendicular to a plane through three of the points, or straight away from the nearest segment between two.
In the subscripts, d is a coordinate, m a point, s a segment, t a triangle and n a set.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from ..._validation import Floats

#: The work grows with the fourth power of the number of points.
MOST_POINTS = 12

# Between these sizes, rounding could put a margin on the wrong side of the tolerance.
_NOISE, _SAFE = 1e-11, 1e-6


def triple_margins(sets: Floats) -> Floats:
    """Take ``(n, m, 3)`` points no longer than 1."""
    points = sets.T
    (start, end), (first, second) = _pairs_and_triples(points.shape[1])
    starts = points.take(start, axis=1)
    sides = points.take(end, axis=1) - starts
    by_planes, breadth = _across_planes(points, sides.take(first, axis=1), sides.take(second, axis=1))
    by_segment, distance = _past_nearest_segment(points, starts, sides)

    margins = np.minimum(by_planes, by_segment)
    size = np.abs(margins)
    doubtful = ((size > _NOISE) & (size < _SAFE)) | ((distance > _NOISE) & (distance < _SAFE))
    if breadth.min() < 1e-4:
        # Points on one line have no planes, and no inside either. Nearly on one, their planes are noise.
        margins = np.where(breadth < 1e-14, np.minimum(margins, 0), margins)
        doubtful |= (breadth >= 1e-14) & (breadth < 1e-4)
    margins[doubtful] = np.nan
    return margins


def _across_planes(points: Floats, a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The least reach normal to the plane of each pair of sides, and the largest triangle's doubled area."""
    normals = np.empty_like(a)
    for axis in range(3):  # the cross product a × b
        np.subtract(a[axis - 2] * b[axis - 1], a[axis - 1] * b[axis - 2], out=normals[axis])
    sizes = np.sqrt(np.einsum("dtn,dtn->tn", normals, normals))
    if sizes.size < 1000:
        heights = np.einsum("dmn,dtn->mtn", points, normals)
        highest, lowest = heights.max(axis=0), heights.min(axis=0)
    else:  # a point at a time stays in the cache
        highest, lowest = np.full_like(sizes, -np.inf), np.full_like(sizes, np.inf)
        for index in range(points.shape[1]):
            heights = np.einsum("dn,dtn->tn", points[:, index], normals)
            np.maximum(highest, heights, out=highest)
            np.minimum(lowest, heights, out=lowest)
    # The tiny terms give a triangle with no area a reach that is too large to matter.
    reaches = (np.minimum(highest, -lowest) + 1e-100) / (sizes + 1e-101)
    return reaches.min(axis=0), sizes.max(axis=0)


def _past_nearest_segment(points: Floats, starts: Floats, sides: Floats) -> tuple[Floats, Floats]:
    """The reach straight away from the nearest segment, and that segment's distance."""
    lengths = np.einsum("dsn,dsn->sn", sides, sides) + 1e-300
    shares = -np.einsum("dsn,dsn->sn", starts, sides) / lengths  # of the way along each segment
    nearest = starts + np.minimum(np.maximum(shares, 0), 1) * sides
    squares = np.einsum("dsn,dsn->sn", nearest, nearest)
    distance = np.sqrt(squares.min(axis=0))
    toward = nearest[:, squares.argmin(axis=0), np.arange(len(distance))]
    clearance = np.einsum("dmn,dn->mn", points, toward).min(axis=0)
    return np.where(distance > _NOISE, -clearance / (distance + 1e-300), np.inf), distance


@functools.cache
def _pairs_and_triples(count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The ends of every segment, and for every triangle the two segments that leave its first corner."""
    pairs = list(itertools.combinations(range(count), 2))
    triples = [
        (pairs.index((a, b)), pairs.index((a, c))) for a, b, c in itertools.combinations(range(count), 3)
    ]
    return np.transpose(pairs), np.transpose(triples)
