"""The facets of a convex hull, found in a way that survives thin and degenerate sets."""

import contextlib
import functools
import itertools
import math
from typing import Any

import numpy as np

from .._validation import Floats, Indices
from ..errors import SolverError

# Up to this many candidates for a facet, trying them all takes about as long as Qhull, and needs only NumPy.
_FEW_CANDIDATES = 1200
# Corners that are this close to degenerate, such as three on one line, do not define a plane.
_NARROWEST = 1e-11


def is_small(count: int, dimension: int, most_candidates: int = _FEW_CANDIDATES) -> bool:
    """Say whether every choice of ``dimension`` points, among ``count``, can be tried as a facet."""
    return math.comb(count, dimension) <= most_candidates


def facet_planes(points: Floats, exhaustive: bool | None = None) -> tuple[Floats, Floats]:
    """Return the outward unit normals of a solid hull, and how far the points reach along each.

    An ``exhaustive`` search takes the place of Qhull. It is the default for a small set.
    A facet with more than d corners may be listed several times.
    """
    if points.shape[1] == 1:
        normals = np.array([[1.0], [-1.0]])
    else:
        stretched, stretch = _whiten(points)
        if exhaustive is None:
            exhaustive = is_small(*points.shape)
        if exhaustive:
            normals = _supporting_normals(stretched) @ stretch.T
        else:
            normals = _qhull(stretched).equations[:, :-1] @ stretch.T
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    blocks = np.array_split(normals, 1 + len(normals) * len(points) // 1_000_000)  # to bound the memory
    return normals, np.concatenate([(block @ points.T).max(axis=1) for block in blocks])


def solid_volume(points: Floats) -> float:
    count, dimension = points.shape
    if count == dimension + 1:  # a simplex
        return float(abs(np.linalg.det(points[1:] - points[0])) / math.factorial(dimension))
    stretched, stretch = _whiten(points)
    return float(_qhull(stretched).volume / abs(np.linalg.det(stretch)))


def _whiten(points: Floats) -> tuple[Floats, Floats]:
    """Stretch the points until they spread equally in all directions. Return them, and the matrix used.

    The same points still make each facet, and a thin hull no longer suffers from rounding errors.
    """
    centred = points - points.mean(axis=0)
    _, spreads, axes = np.linalg.svd(centred, full_matrices=False)
    stretch = axes.T / spreads
    return centred @ stretch, stretch


def _supporting_normals(points: Floats) -> Floats:
    """The outward normal of every plane through d of the points that has all the others on one side."""
    corners = points[_choices(*points.shape)]
    sides = corners[:, 1:] - corners[:, :1]
    # In a complete QR factorisation, the last axis is perpendicular to all the sides.
    axes, triangle = np.linalg.qr(sides.swapaxes(1, 2), mode="complete")
    widths = np.abs(triangle.diagonal(axis1=1, axis2=2)).min(axis=1)
    is_plane = widths > _NARROWEST
    normals, on_plane = axes[is_plane, :, -1], corners[is_plane, 0]
    heights = normals @ points.T - (normals * on_plane).sum(axis=1, keepdims=True)
    slack = 1e-14 / widths[is_plane]  # a narrow facet's normal is less exact
    return np.vstack([normals[heights.max(axis=1) <= slack], -normals[heights.min(axis=1) >= -slack]])


@functools.lru_cache(maxsize=16)
def _choices(count: int, size: int) -> Indices:
    return np.array(list(itertools.combinations(range(count), size)))


def _qhull(points: Floats) -> Any:
    import scipy

    _, first_copies = np.unique(points.round(11), axis=0, return_index=True)
    # Joggling ("QJ") moves the facets a little, so their offsets are always taken from the true points.
    for options in (None, "QJ"):
        with contextlib.suppress(scipy.spatial.QhullError):
            return scipy.spatial.ConvexHull(points[first_copies], qhull_options=options)
    raise SolverError("Qhull could not build this hull. Remove points that almost repeat each other.")
