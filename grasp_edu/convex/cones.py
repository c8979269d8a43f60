"""The cone of a set of points: all their non-negative combinations.

By Farkas's lemma, either a target is in the cone, or a plane through the origin separates the two.
"""

import contextlib
from collections.abc import Iterator

import numpy as np

from .._validation import Floats
from . import linear
from .margin import TOLERANCE

_TIGHT = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


def least_amounts(points: Floats, target: Floats) -> Floats | None:
    """Look for the coefficients >= 0 with the smallest sum such that ``coefficients @ points == target``.

    None means only that none were found. It takes a `parting_direction` to show that none exist.
    """
    size = np.abs(target).max()
    if size == 0:
        return np.zeros(len(points))
    for coefficients in _proposed_coefficients(points, target / size):
        if np.abs(coefficients @ points - target / size).max() <= 1e-7:
            return coefficients * size
    return None


def parting_direction(points: Floats, target: Floats) -> Floats | None:
    """Look for the normal of a separating plane: a unit vector u with ``points @ u >= 0 > target @ u``.

    None means only that none was found.
    """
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
        coefficients, distance = scipy.optimize.nnls(points.T, target)
    except (RuntimeError, np.linalg.LinAlgError):
        return None
    return coefficients @ points - target if distance > 1e-4 else None


def parts(direction: Floats, points: Floats, target: Floats) -> bool:
    """Say whether the plane with this normal separates the target, behind it, from all of the points."""
    if not direction.any() or not target.any():
        return False
    direction = direction / np.linalg.norm(direction)
    clearance = -(target @ direction) / np.abs(target).max()
    # Rounding may put a point slightly behind the plane, but the target must be much farther behind it.
    violation = max(0.0, -(points @ direction).min()) / np.linalg.norm(points, axis=1).max()
    return bool(violation <= 2 * TOLERANCE and clearance > 100 * violation)


def null_space(matrix: Floats, tolerance: float) -> Floats:
    """An orthonormal basis, as columns. A singular value below ``tolerance`` × the largest counts as 0."""
    _, sizes, axes = np.linalg.svd(matrix)
    rank = np.count_nonzero(sizes > tolerance * sizes.max(initial=0.0))
    return axes[rank:].T


def _is_small(points: Floats) -> bool:
    """Whether these are a few planar wrenches, for which NumPy alone is enough."""
    return points.shape[1] == 3 and len(points) <= linear.MOST_UNKNOWNS


def _proposed_coefficients(points: Floats, target: Floats) -> Iterator[Floats]:
    cost = np.ones(len(points))
    if _is_small(points):
        coefficients, multipliers = linear.minimise(cost, points.T, target, equalities=len(target))
        if not parts(multipliers, points, target):
            yield coefficients
        return
    import scipy

    for method in ("highs-ds", "highs-ipm"):
        result = scipy.optimize.linprog(cost, A_eq=points.T, b_eq=target, method=method, options=_TIGHT)
        if result.status == 0:
            yield result.x.clip(min=0)


def _every_direction(points: Floats, target: Floats) -> Iterator[Floats]:
    """Candidates in three dimensions, where the cone's nearest point is its apex, or on an edge or a face."""
    edges = points / np.linalg.norm(points, axis=1, keepdims=True)
    first_indices, second_indices = np.triu_indices(len(edges))  # every pair
    first, second = edges[first_indices], edges[second_indices]
    # Removing the second edge's part along the first keeps their normal accurate if they are almost parallel.
    to_faces = np.cross(first, second - (first * second).sum(axis=1, keepdims=True) * first)
    to_edges = np.cross(edges, np.cross(edges, target))
    directions = np.vstack([-target, to_edges, to_faces, -to_faces])
    lengths = np.linalg.norm(directions, axis=1)
    directions = directions[lengths > 1e-14] / lengths[lengths > 1e-14, None]
    violations = -(directions @ edges.T).min(axis=1)
    for slack in (1e-14, TOLERANCE):
        valid = directions[violations <= slack]
        if len(valid):
            yield valid[np.argmin(valid @ target)]


def _solver_directions(points: Floats, target: Floats) -> Iterator[Floats]:
    import scipy

    # The step from the target to the cone's nearest point is perpendicular to the face that it meets.
    with contextlib.suppress(RuntimeError, np.linalg.LinAlgError):
        coefficients = scipy.optimize.nnls(points.T, target)[0]
        face = points[coefficients > 0]
        across = null_space(face, 1e-13) if len(face) else np.eye(len(target))
        yield across @ (across.T @ (coefficients @ points - target))
    # nnls can be wrong on degenerate sets, where a linear program does better.
    result = scipy.optimize.linprog(
        target, A_ub=-points, b_ub=np.zeros(len(points)), bounds=(-1, 1), options=_TIGHT
    )
    if result.status == 0:
        yield result.x
