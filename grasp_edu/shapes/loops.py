"""Checks that a polygon's outline and the rims of its holes enclose one piece of material."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Bools, Floats, as_floats, brief, tuple_text
from ..analysis.matrix import moment
from ..errors import GraspError
from .sides import Sides

MAX_VERTICES = 500_000

#: Points closer than this share of the polygon's size are one point.
SAME = 1e-10


def as_loops(vertices: ArrayLike, holes: Iterable[ArrayLike]) -> list[Floats]:
    """The outline and then each hole, without repeated corners."""
    if not np.iterable(holes):
        raise GraspError(f"holes must be a list with the corners of each hole, but it is {brief(holes)}.")
    given = {"vertices": vertices} | {f"holes[{index}]": hole for index, hole in enumerate(holes)}
    loops = {name: _as_corners(corners, name) for name, corners in given.items()}
    count = sum(len(corners) for corners in loops.values())
    if count > MAX_VERTICES:
        raise GraspError(
            f"A polygon may have {MAX_VERTICES:,} vertices, and this one has {count:,}. Simplify the outline."
        )
    return [_without_repeats(corners, name) for name, corners in loops.items()]


def _as_corners(given: ArrayLike, name: str) -> Floats:
    corners = as_floats(given, name)
    if corners.ndim != 2 or corners.shape[1] != 2 or len(corners) == 0:
        advice = "" if name == "vertices" else " Even a single hole goes in a list: holes=[corners]."
        raise GraspError(
            f"{name} must have one row (x, y) for each corner, not shape {corners.shape}.{advice}"
        )
    return corners


def _without_repeats(corners: Floats, name: str) -> Floats:
    steps = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    corners = corners[steps > SAME * steps.sum()]
    if len(corners) < 3:
        subject = "A polygon" if name == "vertices" else name
        raise GraspError(f"{subject} needs at least 3 different vertices. Add more corners.")
    return corners


def refuse_crossings(sides: Sides) -> None:
    starts, vectors = sides.starts, sides.vectors
    for ours, theirs in sides.near_boxes(starts + vectors.clip(max=0), starts + vectors.clip(min=0)):
        apart = (theirs != ours) & (theirs != sides.previous[ours])
        ours, theirs = ours[apart], theirs[apart]
        touches = sides.project(starts[ours], theirs)[1] <= sides.slack
        # Two sides cross if the ends of each lie on opposite sides of the other.
        offsets = starts[theirs] - starts[ours]
        crosses = _straddles(vectors[ours], offsets, vectors[theirs], sides.slack * sides.lengths[ours])
        crosses &= _straddles(vectors[theirs], -offsets, vectors[ours], 0.0)
        if (touches | crosses).any():
            pair = np.argmax(touches | crosses)
            raise GraspError(_describe_meeting(sides, ours[pair], theirs[pair], touches[pair]))


def _straddles(lines: Floats, offsets: Floats, vectors: Floats, slack: Floats | float) -> Bools:
    """Whether each side, which starts at an offset from a line, has one end on either side of that line."""
    first, second = moment(lines, offsets)[:, 0], moment(lines, offsets + vectors)[:, 0]
    return (np.minimum(first, second) < -slack) & (np.maximum(first, second) > slack)


def _describe_meeting(sides: Sides, ours: int, theirs: int, touches: bool) -> str:
    here, there = tuple_text(sides.starts[ours]), tuple_text(sides.starts[theirs])
    one, other = (f"holes[{loop - 1}]" if loop else "the outline" for loop in sides.loop[[ours, theirs]])
    subject = one.replace("the", "The")
    if one != other:
        return (
            f"{subject} meets {other} on the side from {here}. "
            "Keep each hole inside the outline, and clear of the other holes."
        )
    if touches:
        return (
            f"{subject} touches itself at the vertex {here}. "
            "List each corner once, in order round the outline, and not all on one line."
        )
    return (
        f"{subject} crosses itself: the side from {here} cuts the side from {there}. "
        "List the corners in order round the outline."
    )


def refuse_stray_holes(sides: Sides) -> None:
    """Raise an error unless every hole lies in the material.

    Follow a ray along +x from a corner of each hole. Its crossings with the other loops must leave the
    material exactly once more often than they enter it.
    """
    points = sides.starts[sides.first[1:]]
    exits = np.zeros(len(points))
    for holes, crossed in sides.near_boxes(points, points + np.array([np.inf, 0])):
        start, end = (sides.starts[at] - points[holes] for at in (crossed, sides.following[crossed]))
        rises = (end[:, 1] > 0).astype(int) - (start[:, 1] > 0)
        counts = (rises * moment(start, end)[:, 0] > 0) & (sides.loop[crossed] != holes + 1)
        np.add.at(exits, holes[counts], rises[counts])
    strays = np.flatnonzero(exits != 1)
    if len(strays):
        hole = strays[0]
        raise GraspError(
            f"holes[{hole}], at {tuple_text(points[hole])}, is outside the outline or within another hole. "
            "A polygon is one piece, so move that hole into the material or leave it out."
        )
