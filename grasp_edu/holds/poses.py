"""The polyhedron of poses that a clearance leaves to a part."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, explains_options, first_index, read_only, subscript, tuple_text
from ..analysis.grasp import Grasp
from ..convex import TOLERANCE, hull_margin
from ..convex.facets import solid_volume
from ..errors import GraspError
from .motions import check_arrangement, contact_rows, distinct, escape_edges, null_twists


@dataclass(frozen=True, eq=False, repr=False)
class PoseSet:
    """The poses ``p = (x, y, angle * length)`` with ``rows @ p + clearances >= 0``.

    Attributes
    ----------
    rows : (k, 3) array
    clearances : (k,) array
    extents : (3,) array
        The range of each coordinate, from its least value to its greatest. It is inf if it is unbounded.
    volume : float
        0 if the set is flat, and otherwise inf if it is unbounded.
    """

    rows: Floats
    clearances: Floats
    extents: Floats
    volume: float

    @property
    def bounded(self) -> bool:
        """True if and only if the contacts hold the part. The clearance does not affect this."""
        return bool(np.isfinite(self.extents).all())

    def __repr__(self) -> str:
        kind = "bounded" if self.bounded else "unbounded"
        return f"<PoseSet: {kind}, extents {tuple_text(self.extents)}, volume {self.volume:.4g}>"


@explains_options
def pose_set(g: Grasp, clearance: ArrayLike) -> PoseSet:
    """Return the small planar displacements that are possible when each contact has a clearance.

    Lesson 11: these are the poses p with A p + clearance ≥ 0. This linear model can give an unbounded set
    even if curvature or a cage would stop the part.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    clearance : float or (k,) array
        The gap at each contact, in metres. The model is linear, so it should be much smaller than the part.

    Returns
    -------
    PoseSet
        With ``bounded``, ``extents`` and ``volume``.

    Examples
    --------
    >>> pose_set(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]]), 0.01)
    <PoseSet: unbounded, extents (0.02, inf, inf), volume inf>
    """
    check_arrangement(g, "pose_set")
    rows, gaps = contact_rows(g), per_contact(clearance, "clearance", g)
    if (gaps < 0).any():
        index = first_index(gaps < 0)
        raise GraspError(
            f"{subscript('clearance', index if np.ndim(clearance) else ())} is {gaps[index]:g}, but a "
            "clearance cannot be negative: the contact would be inside the part. "
            "For a tight fit, use holds.seat."
        )
    null, edges = null_twists(rows), escape_edges(g)
    # A set that contains a whole line has no corners, so take its section perpendicular to the null space.
    planes = np.vstack([rows, null, -null])
    offsets = np.append(gaps, np.zeros(2 * len(null)))
    corners = polyhedron_corners(planes, offsets)
    is_unbounded = (np.abs(edges) > TOLERANCE).any(axis=0)
    extents = np.where(is_unbounded, np.inf, np.ptp(corners, axis=0))

    # Contacts with no gap flatten the set, unless one twist can open them all.
    flat = (gaps == 0).any() and hull_margin(rows[gaps == 0]) >= 0
    if flat:
        volume = 0.0
    elif len(edges):
        volume = np.inf
    else:
        volume = solid_volume(corners) if len(corners) > 3 else 0.0
    return PoseSet(read_only(rows), read_only(gaps), read_only(extents), volume)


def per_contact(value: ArrayLike, name: str, g: Grasp) -> Floats:
    values, count = as_floats(value, name), len(g.points)
    if values.shape not in ((), (count,)):
        raise GraspError(
            f"{name} has shape {values.shape}. Give one number, or one for each of the {count} contacts."
        )
    return np.broadcast_to(values, count)


def polyhedron_corners(rows: Floats, gaps: Floats) -> Floats:
    """The corners of ``rows @ p + gaps >= 0``, where ``gaps >= 0``: each lies on three of the planes."""
    triples = np.array(list(combinations(range(len(rows)), 3)))
    triples = triples[np.abs(np.linalg.det(rows[triples])) > 1e-13]
    points = np.linalg.solve(rows[triples], -gaps[triples, None])[..., 0]
    slack = TOLERANCE * np.abs(points).max(axis=1, initial=0.0)
    for row, gap in zip(rows, gaps, strict=True):
        inside = points @ row + gap >= -slack
        points, slack = points[inside], slack[inside]
    return distinct(points) if len(points) else np.zeros((1, 3))
