"""The grasp matrix G, which turns contact forces into the wrench on the object."""

from __future__ import annotations

import numpy as np

from .._validation import Floats, explains_options
from .grasp import Grasp, check_grasp

_QUARTER_TURN = np.array([-1.0, 1.0])
_UP = np.array([0.0, 0.0, 1.0])
_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])


@explains_options
def grasp_matrix(g: Grasp) -> Floats:
    """Return G: one column for each direction in which a contact can act, holding that push's wrench.

    Each contact gives its normal, then its tangents, then its torsion if any contact has some.
    In the plane the tangent is the normal turned by +90°. Moments are about ``g.center`` and
    are not scaled. Friction limits the forces, not the columns, so G does not depend on ``mu``.

    Lesson 02: the column for a direction d at the point p is (d, (p − center) × d).

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.

    Returns
    -------
    (..., 3, n) array in the plane, or (..., 6, n) in space

    Examples
    --------
    >>> grasp_matrix(Grasp([[2, 0]], [[-1, 0]])).tolist()
    [[-1.0, 0.0], [0.0, -1.0], [0.0, -2.0]]
    """
    check_grasp(g, "grasp_matrix")
    directions = np.concatenate([g.normals[..., None, :], tangents(g)], axis=-2)
    columns = wrenches_of(g, directions)
    if g.is_soft:
        columns = np.concatenate([columns, twisting_wrenches(g)], axis=-2)
    return np.swapaxes(stack_contacts(columns), -1, -2)


def rotation(angle: float) -> Floats:
    """The matrix that turns a planar vector counter-clockwise."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def rotations_by(vectors: Floats) -> Floats:
    """The ``(..., 3, 3)`` matrices that turn about each vector by its length, from Rodrigues' formula."""
    angles = np.linalg.norm(vectors, axis=-1)[..., None, None]
    skew = np.cross(np.eye(3), vectors[..., None, :])
    # Written with sinc, sin θ / θ and (1 − cos θ) / θ² are exact at θ = 0 too.
    return np.eye(3) + np.sinc(angles / np.pi) * skew + np.sinc(angles / (2 * np.pi)) ** 2 / 2 * skew @ skew


def tangents(g: Grasp) -> Floats:
    """Unit tangents, ``(..., k, 1, 2)`` or ``(..., k, 2, 3)``. In space the first is horizontal."""
    n = g.normals
    if g.dimension == 2:
        return n[..., None, ::-1] * _QUARTER_TURN
    first = _cross(_UP, n)
    size = _lengths(first)
    vertical = size < 1e-9
    if vertical.any():
        along_x = [1.0, 0.0, 0.0] - n[..., :1] * n  # the x axis, less its part along the normal
        first = np.where(vertical, along_x, first)
        size = _lengths(first)
    first /= size
    return np.concatenate([first[..., None, :], _cross(n, first)[..., None, :]], axis=-2)


def moment(arm: Floats, force: Floats) -> Floats:
    """``arm × force``, with a last axis of 1 in the plane and 3 in space."""
    if arm.shape[-1] == 3:
        return _cross(arm, force)
    return arm[..., :1] * force[..., 1:] - arm[..., 1:] * force[..., :1]


def swing(turning: Floats, arm: Floats) -> Floats:
    """``turning × arm``: the velocity that an angular velocity gives to the tip of an arm."""
    return _cross(turning, arm) if arm.shape[-1] == 3 else turning * arm[..., ::-1] * _QUARTER_TURN


def _cross(a: Floats, b: Floats) -> Floats:
    """The same as ``np.cross``, without its input checks, which take most of the time for one grasp."""
    return a.take(_NEXT, -1) * b.take(_PREVIOUS, -1) - a.take(_PREVIOUS, -1) * b.take(_NEXT, -1)


def _lengths(vectors: Floats) -> Floats:
    return np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))


def planar_wrench(x: float, y: float, fx: float, fy: float) -> tuple[float, float, float]:
    """The wrench of one force that acts at (x, y), measured from the centre."""
    return fx, fy, x * fy - y * fx


def wrenches_of(g: Grasp, forces: Floats) -> Floats:
    """The wrenches of ``(..., k, j, d)`` forces, j of them at each contact."""
    arms = g.points - g.center[..., None, :]
    return np.concatenate([forces, moment(arms[..., None, :], forces)], axis=-1)


def twisting_wrenches(g: Grasp) -> Floats:
    """A unit moment about each normal, ``(..., k, 1, 6)``."""
    return np.concatenate([np.zeros_like(g.normals), g.normals], axis=-1)[..., None, :]


def stack_contacts(wrenches: Floats) -> Floats:
    """``(..., k, j, w)`` to ``(..., k * j, w)``. Adding 0 turns -0.0, which puzzles readers, into 0.0."""
    *batch, contacts, each, size = wrenches.shape
    return wrenches.reshape(*batch, contacts * each, size) + 0.0


def scale_moments(wrenches: Floats, g: Grasp) -> Floats:
    """Divide the moments of ``(..., m, w)`` rows by ``g.length``."""
    length = np.asarray(g.length)[..., None, None]
    return np.concatenate([wrenches[..., : g.dimension], wrenches[..., g.dimension :] / length], axis=-1)
