"""The faces of a hull in three dimensions, as polygons."""

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats
from .facets import facet_planes

Face = tuple[Floats, NDArray[np.intp]]


def hull_faces(points: Floats) -> list[Face]:
    """Return each face's outward normal, and the indices of its corners in order.

    A flat hull has two faces, back to back. So has a line, with two corners each.
    """
    slack = 1e-7 * (np.abs(points).max() or 1.0)
    centred = points - points.mean(axis=0)
    thinnest = np.linalg.svd(centred)[2][-1]
    if np.ptp(centred @ thinnest) <= slack:
        ring = _ring(points, slack)
        return [(thinnest, ring), (-thinnest, ring)]
    if len(points) == 4:  # a pinch, the commonest case: each face leaves out one corner
        inward = np.linalg.inv(np.column_stack([centred, np.ones(4)]))[:3].T
        normals = -inward / np.linalg.norm(inward, axis=1, keepdims=True)
        return [(normal, np.flatnonzero(np.arange(4) != corner)) for corner, normal in enumerate(normals)]
    faces = {}
    for normal, offset in zip(*facet_planes(points), strict=True):
        members = np.flatnonzero(points @ normal >= offset - slack)
        if tuple(members) not in faces:
            faces[tuple(members)] = (normal, members[_ring(points[members], slack)])
    return list(faces.values())


def _ring(flat_points: Floats, slack: float) -> NDArray[np.intp]:
    import scipy

    if len(flat_points) <= 3:
        return np.arange(len(flat_points))
    centred = flat_points - flat_points.mean(axis=0)
    in_plane = centred @ np.linalg.svd(centred)[2][:2].T
    if np.ptp(in_plane[:, 1]) <= slack:
        return np.array([in_plane[:, 0].argmin(), in_plane[:, 0].argmax()])
    return scipy.spatial.ConvexHull(in_plane).vertices
