"""The nearest face to each of many points. trimesh's own search builds a tree anew for every call."""

import numpy as np

from .._validation import Floats, Indices
from .probing import within

# Distances that differ by less than this, against the largest coordinate, are the same.
_TIE = 1e-11


class NearestFaces:
    """A face can be near a point only if its middle is: within the face's own reach, and no more."""

    def __init__(self, triangles: Floats, inward: Floats) -> None:
        import scipy

        self._triangles, self._inward, self._tie = triangles, inward, _TIE * np.abs(triangles).max()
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
        best = face[order[np.unique(point[order], return_index=True)[1]]]
        return self._closest(points, best), best

    def _depths(self, points: Floats, faces: Indices) -> Floats:
        """How far each point is behind the plane of its own face."""
        return ((points - self._triangles[faces, 0]) * self._inward[faces]).sum(axis=1)

    def _closest(self, points: Floats, faces: Indices) -> Floats:
        from trimesh.triangles import closest_point

        return closest_point(self._triangles[faces], points)
