"""The matrix of contact rows, and the twists that it permits to first order."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Bools, Floats, as_floats, explains_options
from ..analysis.closure import form_closure
from ..analysis.grasp import Grasp, check_grasp
from ..analysis.wrenches import normal_wrenches
from ..convex import TOLERANCE
from ..convex.cones import null_space
from ..errors import GraspError
from ..shapes.shape import Shape, check_shape

# Corners are found among all triples of contacts.
MAX_CONTACTS = 100


@explains_options
def contact_rows(g: Grasp) -> Floats:
    """Return the constraint matrix A. Each row is a contact's normal, then its moment ÷ ``g.length``.

    ``A @ twist`` is the speed at which each gap opens. The twist's angular part is its angular velocity
    times ``g.length``.

    Lesson 11 asks four questions of this one matrix.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.

    Returns
    -------
    (..., k, 3) array in the plane, or (..., k, 6) in space

    Examples
    --------
    >>> contact_rows(Grasp([[1, -2]], [[0, 1]], length=2)).tolist()
    [[0.0, 1.0, 0.5]]
    """
    check_grasp(g, "contact_rows")
    return normal_wrenches(g)


def check_arrangement(g: Any, caller: str, most: int = MAX_CONTACTS, planar: bool = True) -> None:
    check_grasp(g, caller, single=True, planar=planar)
    if len(g.points) > most:
        raise GraspError(f"{caller} takes up to {most} contacts, not {len(g.points):,}. Remove some.")


def null_twists(rows: Floats) -> Floats:
    """An orthonormal basis of the null space, with one twist in each row."""
    return null_space(rows, TOLERANCE).T


def escape_edges(g: Grasp) -> Floats:
    """Rows of unit twists, whose non-negative combinations are the planar twists that close no gap."""
    verdict = form_closure(g)
    if verdict.closed:
        return np.empty((0, 3))
    null = null_twists(verdict.wrenches)
    # With the null space set aside, the cone is pointed, and each edge lies in two of its faces.
    faces = np.vstack([verdict.wrenches, null, -null])
    first, second = np.triu_indices(len(faces), 1)
    lines = np.cross(faces[first], faces[second])
    lengths = np.linalg.norm(lines, axis=1)
    lines = lines[lengths > TOLERANCE] / lengths[lengths > TOLERANCE, None]
    lines = np.vstack([lines, -lines])
    permitted = (lines @ faces.T).min(axis=1) >= -TOLERANCE
    edges = np.vstack([null, -null, lines[permitted]])
    # A hold whose margin is within the tolerance of 0 has no exact edge, but its verdict still has an escape.
    return distinct(edges) if len(edges) else verdict.escape[None]


def distinct(rows: Floats) -> Floats:
    """The rows in a fixed order, without those that repeat to within rounding."""
    scale = np.abs(rows).max(initial=0.0) or 1.0
    keys = (rows / scale).round(9) + 0.0
    _, index = np.unique(keys, axis=0, return_index=True)
    return np.where(keys[index] == 0, 0.0, rows[index])


@explains_options
def clamp_holds(g: Grasp, shape: Shape, positions: ArrayLike) -> bool | Bools:
    """Say, for each position on the outline, whether the part is held once one more contact is put there.

    The part is held if and only if the new contact blocks every twist that the others allow.

    Lesson 11 draws these places for two arrangements.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    shape : Shape
        The part that it touches.
    positions : float or array
        Where to try the contact, as fractions of the perimeter.

    Returns
    -------
    bool, or an array of them shaped like ``positions``

    Examples
    --------
    >>> from grasp_edu.holds import arrangement
    >>> g, square = arrangement("pinwheel", size=1)
    >>> clamp_holds(g, square, square.locate([(-0.5, -1), (0.5, -1)])).tolist()
    [True, False]
    """
    check_arrangement(g, "clamp_holds")
    check_shape(shape, "clamp_holds")
    shape.check(g)
    points, normals = shape.contact(as_floats(positions, "positions"))
    clamps = Grasp(points[..., None, :], normals[..., None, :], center=g.center, length=g.length)
    clamp_rows = normal_wrenches(clamps)[..., 0, :]
    gap_speeds = clamp_rows @ escape_edges(g).T  # (..., twists)
    opposed = np.asarray((gap_speeds < -TOLERANCE).all(axis=-1))
    return opposed if opposed.ndim else bool(opposed)
