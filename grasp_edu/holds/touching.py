"""The contacts between two polygons that share segments of their outlines."""

from __future__ import annotations

import numpy as np

from .._validation import Floats, brief, explains_options
from ..analysis.grasp import Grasp
from ..analysis.matrix import moment
from ..convex import TOLERANCE
from ..errors import GraspError
from ..shapes import Polygon


@explains_options
def contacts_between(part: Polygon, other: Polygon) -> Grasp:
    """Return the contacts that ``other`` makes on ``part``: one at each end of each shared segment.

    A corner that touches at only one point is ignored. The grasp has the ``center`` and ``length``
    of ``part``.

    Lesson 11 uses it on a dovetail joint.

    Parameters
    ----------
    part, other : Polygon
        They must touch, and not overlap.

    Returns
    -------
    Grasp

    Examples
    --------
    >>> block, floor = Polygon([[0, 0], [2, 0], [1, 1]]), Polygon([[1, 0], [5, 0], [3, -1]])
    >>> contacts_between(block, floor).points.tolist()
    [[1.0, 0.0], [2.0, 0.0]]
    """
    for polygon in (part, other):
        if not isinstance(polygon, Polygon):
            raise GraspError(
                f"contacts_between takes two polygons, not {brief(polygon)}. Use shapes.Polygon."
            )
    slack = TOLERANCE * max(part.radius, other.radius)
    points, normals = [], []
    ours, corners, following = part._sides, other._sides.starts, other._sides.following
    for start, side, length in zip(ours.starts, ours.vectors, ours.lengths, strict=True):
        along = side / length
        # The other's corners, measured along this side and into the part.
        x, y = (corners - start) @ along, moment(along, corners - start)[:, 0]
        y[np.abs(y) <= slack] = 0.0
        next_x, next_y = x[following], y[following]
        low, high = np.minimum(x, next_x).clip(min=0), np.maximum(x, next_x).clip(max=length)
        shared = (y == 0) & (next_y == 0) & (high - low > slack)
        if _enters(x, y, next_x, next_y, length, slack):
            raise GraspError("The two polygons overlap. Move them apart until they only touch.")
        for distance in np.column_stack([low, high])[shared].ravel():
            points.append(start + distance * along)
            normals.append([-along[1], along[0]])
    if not points:
        raise GraspError(
            "The two polygons share no segment of their outlines. Make two of their sides touch."
        )
    return Grasp(points, normals, center=part.centroid, length=part.radius)


def _enters(x: Floats, y: Floats, next_x: Floats, next_y: Floats, length: float, slack: float) -> bool:
    """Whether the polygon with these sides covers any of the strip just above y = 0, for 0 < x < length."""
    cuts = (y > 0) != (next_y > 0)
    runs, rises = (next_x - x)[cuts], (next_y - y)[cuts]
    crossings = np.sort(x[cuts] - y[cuts] * runs / rises).clip(0, length)
    # Along the line, the polygon is entered and left by turns.
    entries, exits = crossings.reshape(-1, 2).T
    return bool((exits - entries > slack).any())
