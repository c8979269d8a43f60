"""Polygons, convex or not."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, reduce
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, Indices, as_positive, explains_options, read_only
from ..analysis.matrix import moment
from .loops import SAME, as_loops, refuse_crossings, refuse_stray_holes
from .shape import Shape
from .sides import Sides

if TYPE_CHECKING:
    from scipy.spatial import KDTree

    from .mesh import Mesh

# Up to this many corners, measuring the distance to each is as quick as searching a tree.
_FEW_CORNERS = 32


class Polygon(Shape):
    """A polygon whose outline does not cross or touch itself, with any holes in it.

    Position 0 is the first vertex. A corner has no normal of its own, so a contact exactly on
    one pushes along the bisector of its two faces' normals.

    Lesson 05 finds pinches on such outlines.

    Parameters
    ----------
    vertices : (m, 2) array
        The corners in metres, in order, either way round.
        Repeats, such as the first again at the end, are dropped.
    holes : list of (m, 2) arrays
        The corners of each hole, likewise. The polygon may have 500,000 vertices in all.

    Examples
    --------
    >>> point, normal = Polygon([[0, 0], [4, 0], [0, 3]]).contact(1 / 6)
    >>> point.tolist(), normal.tolist()
    ([2.0, 0.0], [0.0, 1.0])
    >>> Polygon(rectangle(4, 4).vertices, holes=[rectangle(2, 1).vertices]).area
    14.0
    """

    @explains_options
    def __init__(self, vertices: ArrayLike, holes: Iterable[ArrayLike] = ()) -> None:
        outline, *rims = as_loops(vertices, holes)
        # The material is on the left of every side, so the holes run clockwise.
        loops = [_turning(outline, 1), *(_turning(rim, -1) for rim in rims)]
        self.vertices, self.holes = read_only(loops[0]), tuple(read_only(rim) for rim in loops[1:])
        size = np.linalg.norm(np.roll(outline, -1, axis=0) - outline, axis=1).sum()
        self._sides = sides = Sides(loops, SAME * size)
        refuse_crossings(sides)
        refuse_stray_holes(sides)

        # The polygon is a fan of triangles from its first corner. Those that run clockwise count against it.
        local = sides.starts - outline[0]
        following = local[sides.following]
        double_areas = moment(local, following)[:, 0]
        self.centroid = read_only(outline[0] + double_areas @ (local + following) / (3 * double_areas.sum()))
        self.area = float(double_areas.sum() / 2)
        self.extents = read_only(np.ptp(outline, axis=0))
        self.perimeter = float(sides.lengths.sum())
        self.radius = float(np.linalg.norm(outline - self.centroid, axis=1).max())
        self._normals = sides.vectors[:, ::-1] * [-1, 1] / sides.lengths[:, None]
        self._starts = np.cumsum(sides.lengths) - sides.lengths
        self._seams = np.append(self._starts[sides.first] / self.perimeter, 1)

    def outline(self) -> Floats:
        return self.vertices

    @explains_options
    def scaled(self, factor: float) -> Polygon:
        """Return a copy whose every coordinate is multiplied by the factor."""
        factor = as_positive(factor, "factor")
        return Polygon(factor * self.vertices, [factor * hole for hole in self.holes])

    @explains_options
    def extruded(self, thickness: float) -> Mesh:
        """Return the solid that is cut from a plate with this outline and these holes.

        Lesson 17 plans grasps on a drawing in this way.

        Parameters
        ----------
        thickness : float
            The plate's thickness, in metres.

        Returns
        -------
        Mesh
            It keeps the polygon's x and y, and reaches from z = 0 up to the thickness.

        Examples
        --------
        >>> rectangle(0.05, 0.02).extruded(0.003)
        <Mesh: 12 faces, 50 × 20 × 3 mm>
        """
        from .modelling import extruded

        return extruded(self.vertices, as_positive(thickness, "thickness"), self.holes)

    def _contact(self, positions: Floats) -> tuple[Floats, Floats]:
        sides = self._sides
        distances = positions * self.perimeter
        loop = self._loop_at(positions)
        side = np.searchsorted(self._starts, distances, side="right") - 1
        side = np.clip(side, sides.first[loop], sides.last[loop])  # rounding must not reach another loop
        along = distances - self._starts[side]
        points = sides.starts[side] + (along / sides.lengths[side])[..., None] * sides.vectors[side]
        at_start, at_end = along < sides.slack, sides.lengths[side] - along < sides.slack
        # The other side that meets at this corner or, away from a corner, the same side again.
        neighbour = np.where(at_start, sides.previous[side], np.where(at_end, sides.following[side], side))
        normals = self._normals[side] + self._normals[neighbour]
        return points, normals / np.linalg.norm(normals, axis=-1, keepdims=True) + 0.0

    def _locate(self, points: Floats) -> Floats:
        return self._position(*self._sides.nearest(points))

    def _position(self, sides: Indices, shares: Floats) -> Floats:
        """The position at a share of the way along each side. The end of a loop is its own start."""
        positions = (self._starts[sides] + shares * self._sides.lengths[sides]) / self.perimeter
        loop = self._sides.loop[sides]
        return np.where(positions < self._seams[loop + 1], positions, self._seams[loop])

    def _corners(self, least_turn: float) -> Indices:
        """The sides that start with a turn of more than about this many radians."""
        bends = np.linalg.norm(self._normals - self._normals[self._sides.previous], axis=1)
        return np.flatnonzero(bends > least_turn)

    def _distance_to_corner(self, points: Floats) -> Floats:
        if len(self._corner_points) > _FEW_CORNERS:
            return self._corner_finder.query(points)[0]
        return reduce(np.minimum, (np.hypot(*(points - corner).T) for corner in self._corner_points))

    @cached_property
    def _corner_points(self) -> Floats:
        # A vertex in the middle of a straight side is no corner.
        return self._sides.starts[self._corners(1e-12)]

    @cached_property
    def _corner_finder(self) -> KDTree:
        import scipy

        return scipy.spatial.KDTree(self._corner_points)

    def _hits(self, starts: Floats, directions: Floats) -> Floats:
        rays, sides, shares = self._sides.hits(starts, directions)
        # The hits are sorted by ray, so this numbers the hits of each ray from 0.
        columns = np.arange(len(rays)) - np.searchsorted(rays, rays)
        positions = np.full((len(starts), columns.max(initial=0) + 1), np.nan)
        positions[rays, columns] = self._position(sides, shares)
        return positions

    def __repr__(self) -> str:
        noun = "hole" if len(self.holes) == 1 else "holes"
        holes = f"{len(self.holes)} {noun}, " if self.holes else ""
        return f"<Polygon: {len(self._sides.starts)} vertices, {holes}radius {self.radius:.4g}>"


@explains_options
def rectangle(width: float, height: float) -> Polygon:
    """Return a rectangle centred on the origin. Position 0 is its bottom left corner.

    The course's block, from lesson 00 on, is ``rectangle(0.08, 0.06)``.

    Parameters
    ----------
    width, height : float
        The sizes along x and y, in metres.

    Returns
    -------
    Polygon

    Examples
    --------
    >>> rectangle(4, 2).vertices.tolist()
    [[-2.0, -1.0], [2.0, -1.0], [2.0, 1.0], [-2.0, 1.0]]
    """
    half = np.array([as_positive(width, "width"), as_positive(height, "height")]) / 2
    return Polygon(half * [[-1, -1], [1, -1], [1, 1], [-1, 1]])


def _turning(corners: Floats, sense: int) -> Floats:
    """The loop from the same first corner: counter-clockwise if ``sense`` is 1, or else clockwise."""
    local = corners - corners[0]
    double_area = moment(local, np.roll(local, -1, axis=0)).sum()
    return np.roll(corners[::-1], 1, axis=0) if sense * double_area < 0 else corners
