"""The cone of a set of points: all their non-negative combinations.

By Farkas's lemma, either a target is in the cone, or a plane through the origin parts the two.
"""

import contextlib
import itertools
from collections.abc import Iterator

import numpy as np

from .._validation import Floats
from . import linear
from .margin import TOLERANCE

_TIGHT = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


def least_amounts(points: Floats, target: Floats) -> Floats | None:
    """Look for the amounts >= 0 with the least sum such that ``amounts @ points == target``.

    None means only that none were found. It takes a `parting_direction` to show that none exist.
    """
    size = np.abs(target).max()
    if size == 0:
        return np.zeros(len(points))
    for amounts in _proposed_amounts(points, target / size):
        if np.abs(amounts @ points - target / size).max() <= 1e-7:
            return amounts * size
    return None


def parting_direction(points: Floats, target: Floats) -> Floats | None:
    """Look for a unit vector u with ``points @ u >= 0`` and ``target @ u < 0``. None if none was found."""
    propose = _every_direction if _is_small(points) else _solver_directions
    for direction in propose(points, target / np.abs(target).max()):
        if parts(direction, points, target):
            return direction / np.linalg.norm(direction)
    return None


def gap_to_cone(points: Floats, target: Floats) -> Floats | None:
    """The step from a target of about unit size to the cone's nearest point, or None if it is very short.

    This is a quick guess at a `parting_direction`, and the caller must check it.
    """
    import scipy

    try:
        amounts, distance = scipy.optimize.nnls(points.T, target)
    except (RuntimeError, np.linalg.LinAlgError):
        return None
    return amounts @ points - target if distance > 1e-4 else None


def parts(direction: Floats, points: Floats, target: Floats) -> bool:
    """Say whether the target points against this direction, while none of the points does."""
    if not direction.any() or not target.any():
        return False
    direction = direction / np.linalg.norm(direction)
    clearance = -(target @ direction) / np.abs(target).max()
    # Rounding may put a point a little on the target's side, but the target must be much farther over.
    trespass = max(0.0, -(points @ direction).min()) / np.linalg.norm(points, axis=1).max()
    return bool(trespass <= 2 * TOLERANCE and clearance > 100 * trespass)


def null_space(matrix: Floats, tolerance: float) -> Floats:
    """An orthonormal basis, as columns. A singular value below this share of the largest counts as 0."""
    _, sizes, axes = np.linalg.svd(matrix)
    rank = np.count_nonzero(sizes > tolerance * sizes.max(initial=0.0))
    return axes[rank:].T


def _is_small(points: Floats) -> bool:
    """Whether these are a few planar wrenches, for which NumPy alone is enough."""
    return points.shape[1] == 3 and len(points) <= linear.MOST_UNKNOWNS


def _proposed_amounts(points: Floats, target: Floats) -> Iterator[Floats]:
    cost = np.ones(len(points))
    if _is_small(points):
        amounts, multipliers = linear.minimise(cost, points.T, target, equalities=len(target))
        if not parts(multipliers, points, target):
            yield amounts
        return
    import scipy

    for method in ("highs-ds", "highs-ipm"):
        result = scipy.optimize.linprog(cost, A_eq=points.T, b_eq=target, method=method, options=_TIGHT)
        if result.status == 0:
            yield result.x.clip(min=0)


def _every_direction(points: Floats, target: Floats) -> Iterator[Floats]:
    """In three dimensions, the way from the target to the cone is normal to its apex, an edge or a face."""
    edges = points / np.linalg.norm(points, axis=1, keepdims=True)
    first, second = edges[np.array(list(itertools.combinations_with_replacement(range(len(edges)), 2))).T]
    # Taking away what two edges share keeps their normal accurate when they are almost parallel.
    faces = np.cross(first, second - (first * second).sum(axis=1, keepdims=True) * first)
    directions = np.vstack([-target, np.cross(edges, np.cross(edges, target)), faces, -faces])
    lengths = np.linalg.norm(directions, axis=1)
    directions = directions[lengths > 1e-14] / lengths[lengths > 1e-14, None]
    trespasses = -(directions @ edges.T).min(axis=1)
    for slack in (1e-14, TOLERANCE):
        valid = directions[trespasses <= slack]
        if len(valid):
            yield valid[np.argmin(valid @ target)]


def _solver_directions(points: Floats, target: Floats) -> Iterator[Floats]:
    import scipy

    # The way from the target to the cone's nearest point is perpendicular to the face that it meets.
    with contextlib.suppress(RuntimeError, np.linalg.LinAlgError):
        amounts = scipy.optimize.nnls(points.T, target)[0]
        face = points[amounts > 0]
        across = null_space(face, 1e-13) if len(face) else np.eye(len(target))
        yield across @ (across.T @ (amounts @ points - target))
    # nnls can be wrong on degenerate sets, where a linear program does better.
    result = scipy.optimize.linprog(
        target, A_ub=-points, b_ub=np.zeros(len(points)), bounds=(-1, 1), options=_TIGHT
    )
    if result.status == 0:
        yield result.x
