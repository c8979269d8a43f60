"""The second-order test: whether curvature stops a motion that the contact rows permit."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, check_choice, explains_options, read_only
from ..analysis.grasp import Grasp
from ..analysis.matrix import moment
from ..convex import TOLERANCE, linear
from ..errors import GraspError, SolverError
from ..shapes import Ellipse
from ..shapes.shape import Shape, check_shape
from .motions import check_arrangement, contact_rows, escape_edges, null_twists

# Curvature is measured from the outline by differences, so it is less exact than the rows.
_NEUTRAL = 1e-6

MEANINGS = {
    "held": "the contacts permit no motion even to first order",
    "blocked": "curvature stops every motion that first order permits",
    "undecided": "the gaps do not change at first or second order, so this test cannot decide",
    "free": "the part can really move",
}


@dataclass(frozen=True, eq=False, repr=False)
class CurvatureTest:
    """The result of `curvature_test`.

    Attributes
    ----------
    status : str
        "held" to first order; "blocked" at second order; "free"; or "undecided" at second order.
        "undecided" covers real motions, such as a circle's spin, and those that a higher order would block.
    twist : (3,) array or None
        The permitted unit twist that comes nearest to being a real motion. None if held.
    growth : float
        If the part is blocked, a small rotation θ along ``twist`` gives a penetration of at least
        ``growth * θ**2``. Otherwise it is 0.
    """

    status: str
    twist: Floats | None
    growth: float = 0.0

    def __repr__(self) -> str:
        growth = f", and the penetration is {self.growth:.4g} θ²" if self.growth else ""
        return f"<CurvatureTest: {self.status}: {MEANINGS[self.status]}{growth}>"


@explains_options
def curvature_test(g: Grasp, shape: Shape, pads: str = "points") -> CurvatureTest:
    """Decide, from the outline's curvature at each contact, whether a permitted twist is a real motion.

    If some contacts can apply internal forces, then a weighted sum of their gaps does not change to
    first order, whatever the motion. The part is blocked if every twist that the first-order test allows
    makes that sum negative at second order (Rimon and Burdick, 1998).

    Lesson 11 derives the test for an ellipse. A `Polygon` has flat sides, even if it was drawn with curves.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    shape : Shape
        The part that it touches.
    pads : "points" or "flat"
        Whether the part touches sharp pins or flat walls.

    Returns
    -------
    CurvatureTest
        With ``status``, ``twist`` and ``growth``.

    Examples
    --------
    >>> oval = Ellipse(1.4, 0.9)
    >>> test = curvature_test(oval.grasp([0, 0.25, 0.5, 0.75]), oval, pads="flat")
    >>> test.status, round(test.growth, 6)
    ('blocked', 0.638889)
    """
    check_arrangement(g, "curvature_test")
    check_shape(shape, "curvature_test")
    check_choice(pads, "pads", ("points", "flat"))
    shape.check(g)
    rows = contact_rows(g)
    bends = _gap_bends(g, shape, pads)
    edges = escape_edges(g)
    if not len(edges):
        return CurvatureTest("held", None)
    # A contact is squeezed if no permitted twist opens its gap. Only those can gain or lose by curvature.
    squeezed = (np.abs(rows @ edges.T) <= 10 * TOLERANCE).all(axis=1)
    if not squeezed.any():
        return CurvatureTest("free", _unit(edges.sum(axis=0)))

    tight_rows, tight_bends = rows[squeezed], bends[squeezed]
    span = null_twists(tight_rows) if len(edges) > 1 else edges
    twists = [*edges, *_principal_twists(tight_rows, tight_bends, span)]
    twists = [twist for twist in twists if (rows @ twist).min() >= -10 * TOLERANCE]
    openings = [_best_opening(tight_rows, tight_bends @ twist @ twist) for twist in twists]
    best = int(np.argmax(np.round(openings, 7)))
    opening, twist = openings[best], _unit(twists[best])
    if opening >= -_NEUTRAL:
        return CurvatureTest("free" if opening > _NEUTRAL else "undecided", twist)
    return CurvatureTest("blocked", twist, growth=float(-opening * g.length / 2 / twist[2] ** 2))


def _unit(twist: Floats) -> Floats:
    return read_only(twist / np.linalg.norm(twist) + 0.0)


def _curvature(shape: Shape, point: Floats) -> float:
    """How fast the normal turns along the outline: 0 on a flat, and ±inf at a corner."""
    step = 1e-7
    either_side = shape._slide(shape.locate(point), np.array([-step, step]))
    _, normals = shape.contact(either_side)
    before, after = normals
    turn = float(np.arctan2(moment(before, after)[0], before @ after))
    at_corner = abs(turn) > 1e-12 and not isinstance(shape, Ellipse)
    return np.copysign(np.inf, turn) if at_corner else turn / (2 * step * shape.perimeter)


def _gap_bends(g: Grasp, shape: Shape, pads: str) -> Floats:
    """For each contact, a symmetric matrix B such that ``twist @ B @ twist`` is its gap's second derivative.

    Lengths are in units of ``g.length``. With s the speed of slip, w the rate of turn and k the outline's
    curvature, that derivative is s(w + ks) at a point, and −w(s + w/k) at a flat wall.
    """
    bends = []
    turn = np.array([0.0, 0.0, 1.0])  # w is turn @ twist, and s is slip @ twist
    for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        curvature = _curvature(shape, point) * g.length
        tangent = np.array([-normal[1], normal[0]])
        slip = np.append(tangent, moment(point - g.center, tangent) / g.length)
        if pads == "points" and np.isfinite(curvature):
            bends.append(np.outer(slip, turn + curvature * slip))
        elif pads == "flat" and curvature > 1e-12:
            bends.append(-np.outer(turn, slip + turn / curvature))
        elif pads == "points":
            raise GraspError(
                f"Contact {index} is on a corner, where the curvature is not defined. Move it onto a face."
            )
        else:
            raise GraspError(
                f"A flat wall cannot touch at contact {index} alone: the outline is not convex there. "
                'Use pads="points", with a contact near each end of a wall.'
            )
    return (np.array(bends) + np.swapaxes(bends, 1, 2)) / 2


def _principal_twists(rows: Floats, bends: Floats, span: Floats) -> list[Floats]:
    """More twists to test, if only two opposite contacts are squeezed, which leaves a plane of twists.

    The twist that opens their gaps most may be an eigenvector of the sum of their two matrices.
    """
    if len(span) < 2:
        return []
    opposite = np.argmin(rows @ rows[0])
    pinch = bends[0] + bends[opposite]
    _, eigenvectors = np.linalg.eigh(span @ pinch @ span.T)
    axes = eigenvectors.T @ span
    return [*axes, *-axes]


def _best_opening(rows: Floats, bends: Floats) -> float:
    """The most that the tightest gap can be made to open, by adding any acceleration to the motion."""
    # Directions that barely change these gaps would let the solver gain from rounding.
    basis, sizes, _ = np.linalg.svd(rows, full_matrices=False)
    shifts = basis[:, sizes > 100 * TOLERANCE * sizes[0]]
    # By duality, the answer is the minimum weighted mean of the bends, over weights that cancel every shift.
    system = np.vstack([shifts.T, np.ones(len(rows))])
    sides = np.eye(shifts.shape[1] + 1)[-1]
    size = np.abs(bends).max() or 1.0
    weights, multipliers = linear.minimise(bends / size, system, sides, equalities=len(sides))
    if np.abs(system @ weights - sides).max() <= 100 * TOLERANCE:
        return float(weights @ bends)
    if (shifts @ multipliers[:-1]).min() > 0:  # this acceleration opens every gap, as far as we like
        return np.inf
    raise SolverError(
        "The curvature test's solver failed. If two contacts are almost identical, remove one of them."
    )


@explains_options
def penetration(g: Grasp, shape: Shape, angle: ArrayLike) -> float | Floats:
    """Return the exact depth by which the part, rotated about ``g.center``, would penetrate a flat wall.

    There is a wall at each contact. The result is the largest penetration, and 0 means that the part
    fits. Lesson 11 compares it with `curvature_test`.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    shape : Shape
        The part that it touches.
    angle : float or array
        The counter-clockwise turn, in radians.

    Returns
    -------
    float, or an array shaped like ``angle``
        In metres.

    Examples
    --------
    >>> oval = Ellipse(1.4, 0.9)
    >>> f"{penetration(oval.grasp([0, 0.25, 0.5, 0.75]), oval, 0.01):.5e}"
    '6.38845e-05'
    """
    check_arrangement(g, "penetration")
    check_shape(shape, "penetration")
    shape.check(g)
    # Turning the part one way is turning the walls the other.
    bearings = np.arctan2(-g.normals[:, 1], -g.normals[:, 0]) - as_floats(angle, "angle")[..., None]
    outward = np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)
    if isinstance(shape, Ellipse):
        reach = np.linalg.norm(outward * [shape.a, shape.b], axis=-1)
    else:
        reach = (outward @ shape.outline().T).max(axis=-1)
    walls = ((g.center - g.points) * g.normals).sum(axis=1)
    depth = (reach - outward @ g.center - walls).max(axis=-1)
    depth = np.where(depth > 1e-14 * shape.radius, depth, 0.0)
    return depth if depth.ndim else float(depth)
