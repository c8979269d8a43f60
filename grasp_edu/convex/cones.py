"""The cone of a set of points: all their mixes with amounts that are not negative.

By Farkas's lemma, either a target is in the cone, or a plane through the origin parts the two.
"""

import contextlib
from collections.abc import Iterator

import numpy as np

from .._validation import Floats
from .margin import TOLERANCE

_TIGHT = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}


def least_amounts(points: Floats, target: Floats) -> Floats | None:
    """Look for the amounts >= 0 with the least sum such that ``amounts @ points == target``.

    None means only that none were found. It takes a `parting_direction` to show that none exist.
    """
    import scipy

    size = np.abs(target).max()
    if size == 0:
        return np.zeros(len(points))
    for method in ("highs-ds", "highs-ipm"):
        result = scipy.optimize.linprog(
            np.ones(len(points)), A_eq=points.T, b_eq=target / size, method=method, options=_TIGHT
        )
        if result.status == 0:
            amounts = result.x.clip(min=0)
            if np.abs(amounts @ points - target / size).max() <= 1e-7:
                return amounts * size
    return None


def parting_direction(points: Floats, target: Floats) -> Floats | None:
    """Look for a unit vector u with ``points @ u >= 0`` and ``target @ u < 0``. None if none was found."""
    for direction in _proposals(points, target / np.abs(target).max()):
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


def _proposals(points: Floats, target: Floats) -> Iterator[Floats]:
    import scipy

    # The way from the target to the cone's nearest point is perpendicular to the face that it meets.
    with contextlib.suppress(RuntimeError, np.linalg.LinAlgError):
        amounts = scipy.optimize.nnls(points.T, target)[0]
        face = points[amounts > 0]
        across = scipy.linalg.null_space(face, rcond=1e-13) if len(face) else np.eye(len(target))
        yield across @ (across.T @ (amounts @ points - target))
    # nnls can be wrong on degenerate sets, where a linear program does better.
    result = scipy.optimize.linprog(
        target, A_ub=-points, b_ub=np.zeros(len(points)), bounds=(-1, 1), options=_TIGHT
    )
    if result.status == 0:
        yield result.x
