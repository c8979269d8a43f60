"""The faces of a hull in three dimensions as polygons, and the corners of a hull in two."""

import numpy as np
from numpy.typing import NDArray

from .._validation import Floats
from .facets import facet_planes

Face = tuple[Floats, NDArray[np.intp]]


def hull_faces(points: Floats) -> list[Face]:
    """Return each face's outward normal, and the indices of its corners in order.

    A flat hull has two faces, back to back. If the points lie on a line, those faces have two corners each.
    """
    slack = 1e-7 * (np.abs(points).max() or 1.0)
    centred = points - points.mean(axis=0)
    thinnest = np.linalg.svd(centred)[2][-1]
    if np.ptp(centred @ thinnest) <= slack:
        corners = _corners_in_order(points, slack)
        return [(thinnest, corners), (-thinnest, corners)]
    if len(points) == 4:  # a pinch, the commonest case: each face leaves out one corner
        inward = np.linalg.inv(np.column_stack([centred, np.ones(4)]))[:3].T
        normals = -inward / np.linalg.norm(inward, axis=1, keepdims=True)
        return [(normal, np.flatnonzero(np.arange(4) != corner)) for corner, normal in enumerate(normals)]
    faces = {}
    for normal, offset in zip(*facet_planes(points), strict=True):
        members = np.flatnonzero(points @ normal >= offset - slack)
        if tuple(members) not in faces:
            faces[tuple(members)] = (normal, members[_corners_in_order(points[members], slack)])
    return list(faces.values())


def _corners_in_order(flat_points: Floats, slack: float) -> NDArray[np.intp]:
    if len(flat_points) <= 3:
        return np.arange(len(flat_points))
    centred = flat_points - flat_points.mean(axis=0)
    in_plane = centred @ np.linalg.svd(centred)[2][:2].T
    if np.ptp(in_plane[:, 1]) <= slack:
        return np.array([in_plane[:, 0].argmin(), in_plane[:, 0].argmax()])
    return hull_corners(in_plane)


def hull_corners(points: Floats) -> NDArray[np.intp]:
    """Return the indices of the corners of a planar hull, counter-clockwise, by Andrew's monotone chain."""
    places = points.tolist()
    from_the_left = np.lexsort(points.T[::-1]).tolist()  # sorted by x, and then by y

    def turns_left(first: int, second: int, third: int) -> bool:
        (x0, y0), (x1, y1), (x2, y2) = places[first], places[second], places[third]
        return (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0) > 0

    corners: list[int] = []
    for sweep in (from_the_left, from_the_left[::-1]):  # the lower side, and then the upper
        chain: list[int] = []
        for index in sweep:
            while len(chain) >= 2 and not turns_left(chain[-2], chain[-1], index):
                chain.pop()
            chain.append(index)
        corners += chain[:-1]
    return np.array(corners)
