"""How triangles fit together, and what they enclose."""

from typing import Any

import numpy as np

from .._validation import Bools, Floats, Indices


def sides(faces: Indices) -> Indices:
    """The first and last corner of each side, ``(3m, 2)``. Side s belongs to face ``s // 3``."""
    return np.stack([faces, np.roll(faces, -1, axis=1)], axis=-1).reshape(-1, 2)


def edges(faces: Indices) -> tuple[Indices, Indices]:
    """For each side, a number for the edge that it lies along, and how many sides lie along that edge."""
    first, last = sides(faces).T
    keys = np.minimum(first, last) * (faces.max(initial=0) + 1) + np.maximum(first, last)
    _, edge, users = np.unique(keys, return_inverse=True, return_counts=True)
    return edge, users[edge]


def paired(edge: Indices, users: Indices) -> Indices:
    """The pairs of sides that meet with no third."""
    order = np.argsort(edge, kind="stable")
    return order[users[order] == 2].reshape(-1, 2)


def seams(faces: Indices) -> tuple[Indices, Bools]:
    """The pairs of sides that meet with no third, and whether each side is in no such pair."""
    edge, users = edges(faces)
    return paired(edge, users), users != 2


def groups(count: int, one: Indices, other: Indices) -> Indices:
    """A label for each of ``count`` things, which is shared by those that a chain of links joins."""
    import scipy

    graph = scipy.sparse.coo_array((np.ones(len(one), dtype=bool), (one, other)), shape=(count, count))
    return scipy.sparse.csgraph.connected_components(graph, directed=False)[1].astype(np.intp)


def firsts(labels: Indices) -> Indices:
    """For each label, the index of the first that is the same."""
    _, first, copy_of = np.unique(labels, return_index=True, return_inverse=True)
    return first[copy_of]


def members_of(labels: Indices) -> list[Indices]:
    """For each label from 0 up, the indices of the things that have it."""
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])


def compacted(vertices: Floats, faces: Indices) -> tuple[Floats, Indices]:
    """Leave out the corners that no face uses."""
    used = np.zeros(len(vertices), dtype=bool)
    used[faces] = True
    return vertices[used], (np.cumsum(used) - 1)[faces]


def area_vectors(triangles: Floats) -> Floats:
    """For each of ``(m, 3, 3)`` triangles, its area times the normal that its winding gives."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def areas_of(triangles: Floats) -> Floats:
    return np.linalg.norm(area_vectors(triangles), axis=1)


def filling(region: Any) -> Floats:
    """The ``(m, 3, 2)`` triangles that fill one of Shapely's polygons."""
    import shapely

    corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(region))
    return corners.reshape(-1, 4, 2)[:, :3]  # Shapely repeats each triangle's first corner


def lids(vertices: Floats, rims: Indices) -> tuple[Floats, Indices]:
    """A triangle from each of ``(r, 2)`` sides to its hole's middle, and that hole's label."""
    _, hole = np.unique(groups(len(vertices), *rims.T)[rims[:, 0]], return_inverse=True)
    ends = vertices[rims]
    middles = totals(hole, ends.mean(axis=1)) / np.bincount(hole)[:, None]
    return np.stack([ends[:, 1], ends[:, 0], middles[hole]], axis=1), hole


def totals(labels: Indices, vectors: Floats) -> Floats:
    """Add up the ``(n, 3)`` vectors that have each label."""
    return np.column_stack([np.bincount(labels, column) for column in vectors.T])


def volume_and_centroid(triangles: Floats) -> tuple[float, Floats]:
    """Add up the tetrahedra between the faces and one apex. The volume is negative if the normals point in.

    For a closed surface any apex gives the same. One near the middle loses the fewest digits.
    """
    middles = triangles.mean(axis=1)
    apex = middles.mean(axis=0)
    volumes = ((middles - apex) * area_vectors(triangles)).sum(axis=1) / 3
    total = float(volumes.sum())
    return total, apex + 0.75 * volumes @ (middles - apex) / (total or 1)
