"""Primitive wrenches: what each edge of each friction cone does to the object."""

from __future__ import annotations

import math

import numpy as np

from .._validation import Floats, as_count, check_choice, explains_options
from .grasp import Grasp, check_grasp
from .matrix import planar_wrench, scale_moments, stack_contacts, tangents, twisting_wrenches, wrenches_of

MAX_EDGES = 128


@explains_options
def primitive_wrenches(g: Grasp, edges: int = 8, normalize: str = "normal") -> Floats:
    """Return one row for each cone edge: its force, then its moment divided by ``g.length``.

    Rows go contact by contact. In the plane a contact gives ``n + mu t`` and ``n - mu t``. In space it
    gives the edges of a pyramid inside its cone, then two torsion rows if any contact has torsion.

    Lesson 04: the row for an edge f at the point p is (f, (p − center) × f / length).

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    edges : int
        The number of edges of each pyramid. It has no effect in the plane.
    normalize : "normal" or "edge"
        Whether each edge has a normal force of 1, or a length of 1.

    Returns
    -------
    (..., m, 3) array in the plane, or (..., m, 6) in space

    Examples
    --------
    >>> primitive_wrenches(Grasp([[-2, 0]], [[1, 0]], mu=0.5)).tolist()
    [[1.0, 0.5, -0.5], [1.0, -0.5, 0.5]]
    """
    check_grasp(g, "primitive_wrenches")
    check_choice(normalize, "normalize", ("normal", "edge"))
    edges = as_count(edges, "edges", g.dimension, MAX_EDGES)
    if g.dimension == 2 and not g.batch_shape:
        return _planar_wrenches(g, normalize)

    forces = cone_edges(g, edges)  # (..., k, edges, d)
    if normalize == "edge":
        forces = forces / np.linalg.norm(forces, axis=-1, keepdims=True)
    rows = wrenches_of(g, forces)
    if g.is_soft:
        rows = np.concatenate([rows, _torsion_wrenches(g, normalize)], axis=-2)
    return scale_moments(stack_contacts(rows), g)


def as_edges(edges: int | str, g: Grasp) -> int | str:
    """Check an ``edges`` argument that may also be "round"."""
    if not isinstance(edges, str):
        return as_count(edges, "edges", g.dimension, MAX_EDGES)
    check_choice(edges, "edges, if it is not a whole number,", ("round",))
    return edges if g.dimension == 3 else 2  # in the plane, two edges are the whole cone


def normal_wrenches(g: Grasp) -> Floats:
    """One row for each contact: the scaled wrench of a unit push along its normal."""
    return scale_moments(stack_contacts(wrenches_of(g, g.normals[..., None, :])), g)


def cone_edges(g: Grasp, edges: int = 8) -> Floats:
    """The edge forces at unit normal force, ``(..., k, 2, 2)`` or ``(..., k, edges, 3)``."""
    edges = as_count(edges, "edges", g.dimension, MAX_EDGES)
    if g.dimension == 2:
        around = np.array([[1.0], [-1.0]])
    else:
        angles = 2 * np.pi * np.arange(edges) / edges
        around = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return g.normals[..., None, :] + g.mu[..., None, None] * (around @ tangents(g))


def _planar_wrenches(g: Grasp, normalize: str) -> Floats:
    """One planar grasp, an edge at a time. With so few numbers, a loop is also quicker than arrays."""
    rows = []
    cx, cy = g.center.tolist()
    for (x, y), (nx, ny), mu in zip(g.points.tolist(), g.normals.tolist(), g.mu.tolist(), strict=True):
        tx, ty = -ny, nx
        size = math.hypot(1, mu) if normalize == "edge" else 1.0
        for tangential in (mu, -mu):
            fx = (nx + tangential * tx) / size
            fy = (ny + tangential * ty) / size
            fx, fy, moment = planar_wrench(x - cx, y - cy, fx, fy)
            rows.append((fx, fy, moment / g.length))
    return np.array(rows) + 0.0  # adding 0 turns -0.0 into 0.0


def _torsion_wrenches(g: Grasp, normalize: str) -> Floats:
    """A push along each normal with its largest twisting moment, in each sense: ``(..., k, 2, 6)``."""
    push = wrenches_of(g, g.normals[..., None, :])
    if normalize == "edge":
        # A hard finger's two rows are only padding, so they must stay inside its shortened pyramid.
        shortening = np.where(g.torsion > 0, 1, np.hypot(1, g.mu))
        push = push / shortening[..., None, None]
    twist = g.torsion[..., None, None] * twisting_wrenches(g)
    return np.concatenate([push + twist, push - twist], axis=-2)
