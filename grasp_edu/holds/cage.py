"""Where the centre of a disc can go among point obstacles.

The centre must stay outside a circle of the disc's radius around each obstacle. We call the Delaunay
triangles of the obstacles rooms, and their sides doors. The result is the area of the rooms that the centre
can reach, minus the part that the circles cover
(Edelsbrunner, "The union of balls and its dual shape", 1995).
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Bools, Floats, Indices, as_floats, as_positive, explains_options, tuple_text
from ..analysis.matrix import moment
from ..convex import TOLERANCE
from ..errors import GraspError
from .triangulation import OUTSIDE, triangulate

MAX_OBSTACLES = 2000

# In units of the radius. The disc may touch an obstacle, so it passes a gap of exactly its diameter.
_SNUG = 1 - TOLERANCE


@explains_options
def cage_area(obstacles: ArrayLike, radius: float) -> float:
    """Return the exact area that the centre of a disc, starting at the origin, can reach.

    The area is inf if the disc can leave. If the disc starts somewhere else, subtract the position of
    its centre from the obstacles.

    Lesson 11 shows that a caged part need not be held.

    Parameters
    ----------
    obstacles : (n, 2) array
        Up to 2,000 fixed points in metres, in any order. The disc may touch them, so it can pass through
        a gap of exactly its diameter. An obstacle inside the disc is an error.
    radius : float
        The disc's radius, in metres. For round pins, add their radius to it.

    Returns
    -------
    float
        In square metres.

    Examples
    --------
    >>> pins = [[1, 1], [-1, 1], [-1, -1], [1, -1]]
    >>> round(cage_area(pins, 1.2), 4), cage_area(pins, 0.9)
    (0.1964, inf)
    """
    radius = as_positive(radius, "radius")
    found = _explore(_in_radii(obstacles, radius))
    if found is None:
        return np.inf
    rooms, shut = found
    areas, sides = _measure(rooms)
    # A triangle's angles add up to π, so the unit circles at its corners cover an area of π / 2 inside it.
    # Along a shut door two circles overlap. That area has been subtracted twice, so we add it back once.
    half = sides[shut] / 2
    half_overlaps = np.arccos(half) - half * np.sqrt(1 - half**2)
    free_area = float(areas.sum() - len(rooms) * np.pi / 2 + half_overlaps.sum())
    return max(0.0, free_area) * radius**2


def cage_rooms(obstacles: ArrayLike, radius: float) -> Floats | None:
    """The ``(m, 3, 2)`` triangles that cover what the centre can reach, or None if it can leave."""
    found = _explore(_in_radii(obstacles, radius))
    return None if found is None else radius * found[0]


def _in_radii(obstacles: ArrayLike, radius: float) -> Floats:
    points = as_floats(obstacles, "obstacles")
    if points.size == 0:
        return np.empty((0, 2))
    if points.ndim != 2 or points.shape[1] != 2:
        raise GraspError(f"obstacles must have one row (x, y) for each obstacle, not shape {points.shape}.")
    if len(points) > MAX_OBSTACLES:
        raise GraspError(
            f"A cage may have at most {MAX_OBSTACLES:,} obstacles, not {len(points):,}. Remove some."
        )
    distances = np.hypot(*points.T)
    if distances.min() < _SNUG * radius:
        index = int(distances.argmin())
        raise GraspError(
            f"Obstacle {index}, at {tuple_text(points[index])}, overlaps the disc: it is "
            f"{distances[index]:.10g} from the origin, and the radius is {radius:.10g}. "
            "Move the obstacle outward, or use a smaller disc."
        )
    # No ring of n obstacles that stops the disc reaches this far, and far points cost precision.
    return points[distances <= (len(points) + 2) * radius] / radius


def _measure(triangles: Floats) -> tuple[Floats, Floats]:
    """Each triangle's area, and the length of the side opposite each of its corners."""
    sides = np.roll(triangles, 1, axis=1) - np.roll(triangles, -1, axis=1)
    return np.abs(moment(sides[:, 0], sides[:, 1])[:, 0]) / 2, np.linalg.norm(sides, axis=2)


def _explore(points: Floats) -> tuple[Floats, Bools] | None:
    """The rooms that can be reached and which of their doors are shut, or None if one leads outside."""
    if len(points) < 3 or np.linalg.matrix_rank(points - points[0], tol=1e-6) < 2:
        return None
    corners, beyond, start = triangulate(points)
    triangles = points[corners]
    shut = _shut_doors(triangles, beyond)

    reached, waiting = set(), [start]
    while waiting:
        room = waiting.pop()
        if room == OUTSIDE:
            return None
        if room not in reached:
            reached.add(room)
            waiting += beyond[room, ~shut[room]].tolist()
    rooms = sorted(reached)
    return triangles[rooms], shut[rooms]


def _shut_doors(triangles: Floats, beyond: Indices) -> Bools:
    """Which of the ``(rooms, 3)`` doors the disc cannot pass.

    Door i of a room is the side opposite its corner i, and leads to the room ``beyond[room, i]``.
    """
    areas, widths = _measure(triangles)
    # A room is full if its corners' circles cover it: its circumradius is abc / (4 × area).
    full = widths.prod(axis=1) < 4 * areas * _SNUG
    # A side that is opposite an obtuse corner is not the narrowest part of the passage, so it shuts nothing.
    obtuse = 2 * widths**2 > (widths**2).sum(axis=1, keepdims=True)
    shut = (widths < 2 * _SNUG) & ~obtuse

    # An inner door also depends on the room behind it.
    rooms, doors = np.nonzero(beyond != OUTSIDE)
    neighbours = beyond[rooms, doors]
    doors_back = np.argmax(beyond[neighbours] == rooms[:, None], axis=1)
    narrow_from_both_sides = shut[rooms, doors] & ~obtuse[neighbours, doors_back]
    shut[rooms, doors] = narrow_from_both_sides | full[neighbours]
    return shut
