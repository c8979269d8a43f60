"""Rays and nearest points on a surface of triangles."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .._progress import blocks
from .._validation import Floats, Indices
from .probing import within
from .triangles import area_vectors

# trimesh's tolerances are absolute, so it is given every object at this radius, about the origin.
_RADIUS = 100.0
# The fast ray engine has seven digits. A ray skips this share of the radius, to leave the face it is on.
_SKIP = 1e-5
_MOST_CROSSINGS = 64
# Distances that differ by less than this, against the largest coordinate, are the same.
_TIE = 1e-11


class Surface:
    """A mesh's triangles, prepared for casting rays and for finding nearest points."""

    def __init__(self, vertices: Floats, faces: Indices, center: Floats, radius: float) -> None:
        import trimesh

        self._center = center
        self._scale = _RADIUS / radius
        self._skip = _SKIP * radius
        vectors = area_vectors(vertices[faces])
        areas = np.linalg.norm(vectors, axis=1)
        real = areas > 1e-14 * radius**2  # three corners in a line have no normal
        self._inward = -vectors[real] / areas[real, None]
        self._corners = vertices[faces[real, 0]]
        self._mesh = trimesh.Trimesh(self._scaled(vertices), faces[real], process=False)

    def nearest(self, points: Floats) -> tuple[Floats, Floats]:
        """The nearest point to each of ``(n, 3)`` points, and the inward normal there."""
        nearest, normals = np.empty_like(points), np.empty_like(points)
        for block in blocks(len(points), 1000, "points"):
            found, faces = self._nearest_faces.find(self._scaled(points[block]))
            nearest[block], normals[block] = found / self._scale + self._center, self._inward[faces]
        return nearest, normals

    def first_hits(self, starts: Floats, directions: Floats) -> tuple[Indices, Floats, Floats]:
        """For the rays that meet the surface: their indices, where they first do, and the inward normals."""
        faces = np.empty(len(starts), dtype=np.intp)
        for block in blocks(len(starts), 2000, "rays"):
            faces[block] = self._mesh.ray.intersects_first(self._scaled(starts[block]), directions[block])
        slopes = (directions * self._inward[faces]).sum(axis=1)
        rays = np.flatnonzero((faces >= 0) & (np.abs(slopes) > 1e-9))
        # Only the face is taken from the engine, so that the point has every digit.
        normals = self._inward[faces[rays]]
        lengths = ((self._corners[faces[rays]] - starts[rays]) * normals).sum(axis=1) / slopes[rays]
        return rays, starts[rays] + lengths[:, None] * directions[rays], normals

    def all_hits(self, starts: Floats, directions: Floats) -> tuple[Indices, Floats, Floats]:
        """Like `first_hits`, but for every crossing by rays that start on the surface, sorted by ray."""
        directions = directions / np.linalg.norm(directions, axis=1, keepdims=True)
        rays, points, crossings = np.arange(len(starts)), starts, []
        for _ in range(_MOST_CROSSINGS):
            going = directions[rays]
            hit, ends, normals = self.first_hits(points + self._skip * going, going)
            # A ray that grazes a face may be told that it meets that face again.
            ahead = ((ends - points[hit]) * going[hit]).sum(axis=1) > self._skip / 2
            rays, points = rays[hit[ahead]], ends[ahead]
            crossings.append((rays, points, normals[ahead]))
            if not len(rays):
                break
        rays, points, normals = (np.concatenate(column) for column in zip(*crossings, strict=True))
        order = np.argsort(rays, kind="stable")
        return rays[order], points[order], normals[order]

    @cached_property
    def _nearest_faces(self) -> NearestFaces:
        return NearestFaces(np.asarray(self._mesh.vertices)[self._mesh.faces], self._inward)

    def _scaled(self, points: Floats) -> Floats:
        return (points - self._center) * self._scale


class NearestFaces:
    """Finds the nearest face to a point, by searching k-d trees of the faces' middles.

    A face's *reach* is the distance from its middle to its farthest corner. A face can be within d of a point
    only if its middle is within d plus its reach.
    """

    def __init__(self, triangles: Floats, inward: Floats) -> None:
        import scipy

        self._triangles, self._inward = triangles, inward
        self._tie = _TIE * np.abs(triangles).max()
        middles = triangles.mean(axis=1)
        reaches = np.linalg.norm(triangles - middles[:, None], axis=2).max(axis=1)
        # Faces of a like size share a tree, so that one large face does not widen every search.
        sizes = np.ceil(np.log2(reaches / np.median(reaches)).clip(min=0.5))
        alike = [np.flatnonzero(sizes == size) for size in np.unique(sizes)]
        self._trees = [(scipy.spatial.KDTree(middles[faces]), faces, reaches[faces].max()) for faces in alike]

    def find(self, points: Floats) -> tuple[Floats, Indices]:
        """The nearest point to each of ``(n, 3)`` points, and its face."""
        least, found = np.full(len(points), np.inf), []

        def consider(point: Indices, face: Indices) -> None:
            distances = np.linalg.norm(self._closest(points[point], face) - points[point], axis=1)
            np.minimum.at(least, point, distances)
            kept = distances <= least[point] + self._tie
            found.append((point[kept], face[kept], distances[kept]))

        for tree, faces, _ in self._trees:  # a first guess narrows the search
            consider(np.arange(len(points)), faces[tree.query(points)[1]])
        for tree, faces, reach in self._trees:
            for near, point in within(tree, points, least + reach + self._tie):
                possible = np.abs(self._depths(points[point], faces[near])) <= least[point] + self._tie
                consider(point[possible], faces[near[possible]])

        point, face, distances = (np.concatenate(column) for column in zip(*found, strict=True))
        depths = np.rint(self._depths(points[point], face) / self._tie)
        # On an edge, a point takes the face that it is farthest outside, and failing that the first.
        order = np.lexsort((face, depths, distances > least[point] + self._tie, point))
        _, first_of_each_point = np.unique(point[order], return_index=True)
        best = face[order[first_of_each_point]]
        return self._closest(points, best), best

    def _depths(self, points: Floats, faces: Indices) -> Floats:
        """How far each point is behind the plane of its own face."""
        return ((points - self._triangles[faces, 0]) * self._inward[faces]).sum(axis=1)

    def _closest(self, points: Floats, faces: Indices) -> Floats:
        from trimesh.triangles import closest_point

        return closest_point(self._triangles[faces], points)
