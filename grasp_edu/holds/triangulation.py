"""The Delaunay triangulation of points in the plane."""

import itertools
from typing import NamedTuple

import numpy as np

from .._validation import Floats, Indices

#: The index that stands for the region outside all the triangles, here and in SciPy.
OUTSIDE = -1

# Up to this many points, testing every triple is quick, and needs no SciPy, which the website lacks.
_FEW_POINTS = 6
# The points are rounded to whole multiples of one part in this, so that the tests are exact.
_GRID = 2**44

_Point = tuple[int, int]


class Triangulation(NamedTuple):
    corners: Indices  # (m, 3): the points of each triangle
    beyond: Indices  # (m, 3): the triangle across the side that is opposite each corner
    at_origin: int  # the triangle that holds the origin


def triangulate(points: Floats) -> Triangulation:
    """Triangulate ``(n, 2)`` points that do not all lie on one line."""
    if len(points) <= _FEW_POINTS:
        return _from_every_triple(points)
    import scipy

    mesh = scipy.spatial.Delaunay(points)
    return Triangulation(mesh.simplices, mesh.neighbors, int(mesh.find_simplex(np.zeros(2))))


def _from_every_triple(points: Floats) -> Triangulation:
    """Lift the points onto the bowl z = x² + y². The triangles are the lower faces of their hull."""
    places = [(round(x), round(y)) for x, y in (points * _GRID / np.abs(points).max()).tolist()]
    # Points on one circle tie. Each gets an extra height, which is too small to change any other comparison.
    step = 64 * _GRID**2
    heights = [(x * x + y * y) * step ** len(places) + step**index for index, (x, y) in enumerate(places)]

    def weights(triangle: tuple[int, ...], point: _Point) -> list[int]:
        """The point's barycentric coordinates, times twice the triangle's area."""
        a, b, c = (places[corner] for corner in triangle)
        return [_double_area(point, b, c), _double_area(a, point, c), _double_area(a, b, point)]

    def is_lower_face(triangle: tuple[int, ...]) -> bool:
        for place, height in zip(places, heights, strict=True):
            shares = zip(weights(triangle, place), triangle, strict=True)
            if sum(share * (heights[corner] - height) for share, corner in shares) > 0:
                return False
        return True

    triangles = []
    for a, b, c in itertools.combinations(range(len(places)), 3):
        double_area = _double_area(places[a], places[b], places[c])
        counter_clockwise = (a, b, c) if double_area > 0 else (a, c, b)
        if double_area != 0 and is_lower_face(counter_clockwise):
            triangles.append(counter_clockwise)
    # All triangles run counter-clockwise, so a neighbour has the same side the other way round.
    sides = [[(b, c), (c, a), (a, b)] for a, b, c in triangles]
    owners = {side: number for number, three in enumerate(sides) for side in three}
    beyond = [[owners.get((end, start), OUTSIDE) for start, end in three] for three in sides]
    holders = (number for number, triangle in enumerate(triangles) if min(weights(triangle, (0, 0))) >= 0)
    return Triangulation(np.array(triangles), np.array(beyond), next(holders, OUTSIDE))


def _double_area(a: _Point, b: _Point, c: _Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
