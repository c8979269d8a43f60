"""Which points are inside a surface, by counting the faces that a line through each one crosses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from .._validation import Bools, Floats, Indices

if TYPE_CHECKING:
    from scipy.spatial import KDTree

#: Every line runs along the last of these axes, which no designer would line an edge up with.
AXES = np.linalg.qr([[0.83, 0.31, 0.47], [0.29, -0.91, 0.19], [0.53, 0.23, -0.79]])[0]
_PAIRS_A_BLOCK = 500_000


def within(tree: KDTree, centers: Floats, radii: Floats) -> Iterator[tuple[Indices, Indices]]:
    """Yield, in blocks, the indices of each point of the tree and each ball that holds it."""
    counts = tree.query_ball_point(centers, radii, return_length=True)
    balls = np.flatnonzero(counts)
    block_of = np.cumsum(counts[balls]) // _PAIRS_A_BLOCK
    for block in np.unique(block_of):
        chosen = balls[block_of == block]
        points = np.concatenate(tree.query_ball_point(centers[chosen], radii[chosen]))
        yield points, chosen.repeat(counts[chosen])


def corner_weights(x: Floats, y: Floats) -> tuple[Floats, Bools]:
    """The barycentric coordinates of the origin in planar triangles, up to scale, and whether it is inside.

    ``x`` and ``y`` are ``(3, m)``, with a row for each corner. A corner's weight is twice the signed area
    that the opposite side spans with the origin.
    """
    weights = x[[1, 2, 0]] * y[[2, 0, 1]] - y[[1, 2, 0]] * x[[2, 0, 1]]
    is_inside = (weights > 0).all(axis=0) | (weights < 0).all(axis=0)
    return weights, np.asarray(is_inside)


def crossings(points: Floats, triangles: Floats) -> tuple[Indices, Indices, Floats]:
    """Wherever a point's line meets a triangle: the index of each, and how far along the line that is."""
    import scipy

    points, triangles = points @ AXES, triangles @ AXES
    centers = triangles[:, :, :2].mean(axis=1)
    radii = np.linalg.norm(triangles[:, :, :2] - centers[:, None], axis=2).max(axis=1)
    found = [(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0))]
    for point, face in within(scipy.spatial.KDTree(points[:, :2]), centers, radii):
        x, y, z = (triangles[face] - points[point, None]).T
        weights, met = corner_weights(x, y)
        distance = (weights * z).sum(axis=0)[met] / weights.sum(axis=0)[met]
        found.append((point[met], face[met], distance))
    point, face, distance = (np.concatenate(column) for column in zip(*found, strict=True))
    return point, face, distance
