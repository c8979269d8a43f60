"""A planar shape as convex prisms."""

from typing import Any

import numpy as np

from .._validation import Floats
from ..analysis.matrix import moment
from ..shapes import Shape
from ..shapes.triangles import filling


class TrianglePlates:
    """The pieces of a shape that has holes or many vertices. Its outline moves by up to ``tolerance``."""

    def __init__(self, shape: Shape, tolerance: float) -> None:
        import shapely

        self._shape = shape
        # GEOS loses digits far from the origin, where drawings often lie.
        loops = [loop - shape.centroid for loop in (shape.outline(), *shape.holes)]
        plate = shapely.Polygon(loops[0], loops[1:]).simplify(tolerance)
        corners = filling(plate)
        triangles = shapely.polygons(corners)
        real = shapely.area(triangles) > 1e-6 * shape.radius * shapely.length(triangles)
        self._corners, self._finder = corners[real], shapely.STRtree(triangles[real])

    def near(self, points: Floats, reach: float) -> dict[Any, Floats]:
        import shapely

        _, found = self._finder.query(shapely.points(points - self._shape.centroid), "dwithin", reach)
        return {row: prism(self._corners[row], self._shape.radius) for row in np.unique(found).tolist()}


def convex_parts(outline: Floats) -> list[Floats]:
    """Cut a counter-clockwise outline into convex ones, each time from a corner that points inward."""
    done, waiting = [], [outline]
    while waiting:
        corners = waiting.pop()
        sides = np.roll(corners, -1, axis=0) - corners
        sides /= np.linalg.norm(sides, axis=1, keepdims=True)
        bends = moment(np.roll(sides, 1, axis=0), sides)[:, 0]
        inward = np.flatnonzero(bends < -1e-7)
        if len(inward):
            corner = inward[len(inward) // 2]
            bisector = sides[corner - 1] - sides[corner]
            waiting += _cut(np.roll(corners, -corner, axis=0), bisector)
        else:
            done.append(corners)
    return done


def _cut(corners: Floats, direction: Floats) -> list[Floats]:
    """The two outlines on either side of a straight cut from the first corner."""
    offsets = corners[1:] - corners[0]
    direction = direction / np.linalg.norm(direction)
    along, beside = offsets @ direction, moment(direction, offsets)[:, 0]
    beside[np.abs(beside) < 1e-9 * np.abs(offsets).max()] = 0
    # The cut leaves through a side that runs from its right to its left. Take the nearest.
    crossing = np.flatnonzero((beside[:-1] <= 0) & (beside[1:] >= 0) & (beside[:-1] < beside[1:]))
    shares = beside[crossing] / (beside[crossing] - beside[crossing + 1])
    distances = along[crossing] + shares * (along[crossing + 1] - along[crossing])
    nearest = np.where(distances > 0, distances, np.inf).argmin()
    side, share = crossing[nearest] + 1, shares[nearest]
    end = corners[0] + distances[nearest] * direction
    before = corners[: side + 1] if share > 0 else corners[:side]
    after = corners[side + 1 :] if share < 1 else corners[side + 2 :]
    return [np.vstack([before, end]), np.vstack([corners[0], end, after])]


def prism(outline: Floats, height: float) -> Floats:
    return np.array([(x, y, z) for z in (-height / 2, height / 2) for x, y in outline])
