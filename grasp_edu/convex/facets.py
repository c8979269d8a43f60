"""The facets of a convex hull, found in a way that survives thin and degenerate sets."""

import contextlib
from typing import Any

import numpy as np

from .._validation import Floats
from ..errors import SolverError


def facet_planes(points: Floats) -> tuple[Floats, Floats]:
    """Return the outward unit normals of a solid hull, and how far the points reach along each."""
    if points.shape[1] == 1:
        normals = np.array([[1.0], [-1.0]])
    else:
        hull, stretch = _rounded_hull(points)
        normals = hull.equations[:, :-1] @ stretch.T
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    blocks = np.array_split(normals, 1 + len(normals) * len(points) // 1_000_000)
    return normals, np.concatenate([(block @ points.T).max(axis=1) for block in blocks])


def solid_volume(points: Floats) -> float:
    hull, stretch = _rounded_hull(points)
    return float(hull.volume / abs(np.linalg.det(stretch)))


def _rounded_hull(points: Floats) -> tuple[Any, Floats]:
    """Stretching a thin hull until it is round keeps its facets, and spares Qhull the rounding trouble."""
    import scipy

    centred = points - points.mean(axis=0)
    _, spreads, axes = np.linalg.svd(centred, full_matrices=False)
    stretch = axes.T / spreads
    rounded = centred @ stretch
    _, first_copies = np.unique(rounded.round(11), axis=0, return_index=True)
    # Joggling ("QJ") moves the facets a little, so their offsets are always taken from the true points.
    for options in (None, "QJ"):
        with contextlib.suppress(scipy.spatial.QhullError):
            return scipy.spatial.ConvexHull(rounded[first_copies], qhull_options=options), stretch
    raise SolverError("Qhull could not build this hull. Remove points that almost repeat each other.")
