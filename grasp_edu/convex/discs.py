"""Where the origin lies relative to the convex hull of some elliptical discs, by the plain method.

A disc is three rows: its centre c, and two radii a and b. Its rim is c + a cos θ + b sin θ. A radius may be
zero, so a segment and a point are discs too. The hull has no list of corners, so cone programs decide.
"""

from typing import NamedTuple

import numpy as np

from .._validation import Floats
from ..errors import SolverError
from . import conic
from .margin import TOLERANCE, simplest_direction

#: The cone solver is less exact than a list of facets. A plane may cut this far into a hull that it touches.
TOUCHING = 10 * TOLERANCE


class Placement(NamedTuple):
    """Where the origin is, and the evidence.

    ``sign`` is 1 inside the hull, 0 on its boundary and -1 outside. Unless it is 1, no disc has a point
    behind the plane through the origin whose unit normal is ``direction``. Unless it is -1, the origin is a
    weighted average of the centres and of one point on each rim, and ``angles`` holds the θ of those points.
    """

    sign: int
    direction: Floats
    angles: Floats


def place_origin(discs: Floats) -> Placement:
    """Locate the origin relative to the hull of ``(m, 3, d)`` discs."""
    discs = discs / np.linalg.norm(discs, axis=2).max()
    centred = discs.copy()
    centred[:, 0] -= discs[:, 0].mean(axis=0)
    generators = centred.reshape(-1, discs.shape[2])
    _, spreads, axes = np.linalg.svd(generators, full_matrices=len(generators) < discs.shape[2])
    thin_axes = axes[np.abs(generators @ axes.T).max(axis=0) <= TOLERANCE / 2]

    if len(thin_axes):  # a flat hull has no inside
        touching = simplest_direction(thin_axes)
    else:
        is_inside, touching, angles = _cast_ray(discs, centred, stretch=axes.T / spreads)
        if is_inside and lowest(discs, touching) < -TOLERANCE:
            return Placement(1, touching, angles)

    separating, angles = _separate(discs)
    if lowest(discs, separating) > TOLERANCE:
        return Placement(-1, separating, angles)
    if lowest(discs, touching) >= -TOUCHING:
        return Placement(0, touching, angles)
    raise SolverError(
        "The cone solver could prove neither verdict, so the origin is probably very near the boundary of "
        "the hull. For a grasp, change mu slightly, or pass edges=8 to test the friction pyramids."
    )


def lowest(discs: Floats, direction: Floats) -> float:
    """The least value of ``point @ direction`` over all points of the discs."""
    centres, first_radii, second_radii = (discs @ direction).T
    return float((centres - np.hypot(first_radii, second_radii)).min())


def _cast_ray(discs: Floats, centred: Floats, stretch: Floats) -> tuple[bool, Floats, Floats]:
    """Follow the ray from the mean of the centres through the origin, until it leaves a solid hull.

    Return whether the ray is proved to pass the origin before it leaves, the hull's inward normal where it
    leaves, and the rim angles of that point. ``stretch`` makes the hull round, so that a thin hull costs
    no accuracy.
    """
    count = len(discs)
    middle = discs[:, 0].mean(axis=0) @ stretch
    distance = np.linalg.norm(middle)
    backwards = middle / distance if distance else np.eye(len(middle))[0]
    generators = centred.reshape(3 * count, -1) @ stretch
    # Of the planes ``x @ normal == -1`` that do not cut the hull, find the one that the ray meets first.
    found = conic.minimise_over_cones(-backwards, generators, np.tile([1.0, 0, 0], count), [3] * count)

    coefficients = distance * found.multipliers
    # The columns of ``generators`` are orthonormal, so this step removes what the solver left unbalanced.
    coefficients -= generators @ (coefficients @ generators + middle)
    coefficients = coefficients.reshape(count, 3)
    # The centres sum to zero here. So all of their weights may rise together, until each covers its radii.
    shortfall = np.hypot(coefficients[:, 1], coefficients[:, 2]) - coefficients[:, 0]
    is_inside = coefficients[:, 0].sum() + count * shortfall.max() < 1
    return bool(is_inside), _unit(stretch @ found.x), _angles(coefficients)


def _separate(discs: Floats) -> tuple[Floats, Floats]:
    """The direction in which `lowest` is greatest, and the angles that make the hull's nearest point."""
    count, _, dimension = discs.shape
    # The unknowns are a direction no longer than 1, and then a height that every disc must reach.
    above_height = np.column_stack([discs.reshape(-1, dimension), np.tile([-1.0, 0, 0], count)])
    # The last cone is (1, direction), which limits the direction's length.
    rows = np.vstack([above_height, np.eye(dimension + 1, k=-1)])
    offsets = np.zeros(len(rows))
    offsets[3 * count] = 1.0
    cost = -np.eye(dimension + 1)[-1]  # maximise the height
    found = conic.minimise_over_cones(cost, rows, offsets, sizes=[3] * count + [dimension + 1])
    return _unit(found.x[:-1]), _angles(found.multipliers[: 3 * count].reshape(count, 3))


def _angles(coefficients: Floats) -> Floats:
    return np.arctan2(coefficients[:, 2], coefficients[:, 1])


def _unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1.0)
