"""The contacts between two polygons that touch."""

from __future__ import annotations

import numpy as np

from .._validation import Bools, Floats, brief, explains_options
from ..analysis.grasp import Grasp
from ..analysis.matrix import moment
from ..convex import TOLERANCE
from ..errors import GraspError
from ..shapes import Polygon

#: A point and the normal there.
Contact = tuple[Floats, Floats]
# Unit vectors that differ by less than this are the same.
_SAME = 1e-7


@explains_options
def contacts_between(part: Polygon, other: Polygon) -> Grasp:
    """Return the contacts that ``other`` makes on ``part``: with the ``center`` and ``length`` of ``part``.

    There is one at each end of each shared segment, and one wherever a corner of either polygon rests on
    a side of the other. Two corners that only meet tip to tip have no common normal, and are refused.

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
    contacts = _on_shared_segments(part, other, slack)
    at_corners = _corners_on_sides(other, part, slack)
    at_corners += [(point, -normal) for point, normal in _corners_on_sides(part, other, slack)]
    for point, normal in at_corners:
        if not any(_is_near(point, known, slack) and _is_near(normal, its, _SAME) for known, its in contacts):
            contacts.append((point, normal))

    points = np.reshape([point for point, _ in contacts], (-1, 2))
    for corner in part._sides.starts:
        if _is_near(corner, other._sides.starts, slack) and not _is_near(corner, points, slack):
            raise GraspError(
                f"The two polygons meet tip to tip at ({corner[0]:zg}, {corner[1]:zg}), where a contact has "
                "no normal. Move one corner onto a side of the other polygon, or leave a gap there."
            )
    if not contacts:
        raise GraspError("The two polygons do not touch. Move them together until they do.")
    return Grasp(points, [normal for _, normal in contacts], center=part.centroid, length=part.radius)


def _on_shared_segments(part: Polygon, other: Polygon, slack: float) -> list[Contact]:
    contacts = []
    ours = part._sides
    corners, following = other._sides.starts, other._sides.following
    for start, side, length in zip(ours.starts, ours.vectors, ours.lengths, strict=True):
        along = side / length
        # The other's corners, measured along this side and into the part.
        x, y = (corners - start) @ along, moment(along, corners - start)[:, 0]
        y[np.abs(y) <= slack] = 0.0
        next_x, next_y = x[following], y[following]
        low = np.minimum(x, next_x).clip(min=0)
        high = np.maximum(x, next_x).clip(max=length)
        shared = (y == 0) & (next_y == 0) & (high - low > slack)
        if _enters(x, y, next_x, next_y, length, slack):
            raise GraspError("The two polygons overlap. Move them apart until they only touch.")
        for distance in np.column_stack([low, high])[shared].ravel():
            contacts.append((start + distance * along, np.array([-along[1], along[0]])))
    return contacts


def _corners_on_sides(pointed: Polygon, flat: Polygon, slack: float) -> list[Contact]:
    """Where a convex corner of ``pointed`` rests on a side of ``flat``, with the normal into ``flat``."""
    tips = pointed._sides.starts[_is_convex(pointed)]
    sides = flat._sides
    contacts = []
    # A tip can slide off the end of a side at a convex corner, but it is caught in any other corner.
    margins = np.where(_is_convex(flat), -slack, slack)
    for side, (start, length) in enumerate(zip(sides.starts, sides.lengths, strict=True)):
        along = sides.vectors[side] / length
        x, y = (tips - start) @ along, moment(along, tips - start)[:, 0]
        is_beside = (x >= -margins[side]) & (x <= length + margins[sides.following[side]])
        is_on_side = is_beside & (np.abs(y) <= slack)
        contacts += [(tip, np.array([-along[1], along[0]])) for tip in tips[is_on_side]]
    return contacts


def _is_convex(polygon: Polygon) -> Bools:
    """Whether the outline turns left at the start of each side."""
    sides = polygon._sides
    directions = sides.vectors / sides.lengths[:, None]
    is_convex = np.empty(len(directions), dtype=bool)
    is_convex[sides.following] = moment(directions, directions[sides.following])[:, 0] > _SAME
    return is_convex


def _is_near(point: Floats, others: Floats, slack: float) -> bool:
    return bool((np.linalg.norm(others - point, axis=-1) <= slack).any())


def _enters(x: Floats, y: Floats, next_x: Floats, next_y: Floats, length: float, slack: float) -> bool:
    """Whether the polygon with these sides covers any of the strip just above y = 0, for 0 < x < length."""
    cuts = (y > 0) != (next_y > 0)
    runs, rises = (next_x - x)[cuts], (next_y - y)[cuts]
    crossings = np.sort(x[cuts] - y[cuts] * runs / rises).clip(0, length)
    # The line enters the polygon at one crossing, and leaves it at the next.
    entries, exits = crossings.reshape(-1, 2).T
    return bool((exits - entries > slack).any())
