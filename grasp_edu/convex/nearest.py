"""The point of a convex hull that is nearest to the origin."""

import numpy as np

from .._validation import Floats
from ..errors import SolverError

_ROUNDING = 1e-13


def nearest_point(points: Floats, head_start: bool) -> Floats:
    """Return the hull's nearest point to the origin, for ``(m, d)`` points no longer than 1.

    Among many points, a ``head_start`` from SciPy's ``nnls`` saves most of the steps.
    """
    if not head_start:
        shortest = points[np.argmin((points * points).sum(axis=1))]
        return _confirm_or_improve(points, shortest)
    import scipy

    # Solve weights @ points = 0 and sum(weights) = 1 as nearly as weights >= 0 allow.
    system = np.vstack([points.T, np.ones(len(points))])
    try:
        weights = scipy.optimize.nnls(system, np.eye(len(system))[-1])[0]
    except (RuntimeError, np.linalg.LinAlgError):
        weights = np.zeros(len(points))
    guess = _on_face(points, weights / weights.sum()) if weights.sum() > 0 else points[0]
    # nnls is quick, but on degenerate sets it can be wrong without saying so.
    return _confirm_or_improve(points, guess)


def _on_face(points: Floats, weights: Floats) -> Floats:
    """Combine the points, and remove the rounding error that lies along their face.

    Close to the origin that error would otherwise dominate the result's direction.
    """
    nearest = weights @ points
    if nearest @ nearest > 0.01:
        return nearest
    face = points[weights > 0]
    _, spreads, axes = np.linalg.svd(face - face[0], full_matrices=False)
    along_face = axes[spreads > 1e-10]
    error = along_face.T @ (along_face @ nearest)
    return nearest - error if np.linalg.norm(error) < 1e-11 else nearest


def _confirm_or_improve(points: Floats, start: Floats) -> Floats:
    """Improve a point of the hull by Wolfe's method, until it is the nearest to the origin.

    It is the nearest if no point lies on the origin's side of the perpendicular plane through it. Each step
    adds the point that is farthest on that side to the face, and drops the points whose weights reach 0.
    """
    face, weights, nearest = start[None], np.ones(1), start
    for _ in range(20 * len(points)):
        distance = np.linalg.norm(nearest)
        worst = points[np.argmin(points @ nearest)]
        if distance <= _ROUNDING or distance - worst @ nearest / distance <= _ROUNDING:
            return nearest
        face, weights = np.vstack([face, worst]), np.append(weights, 0.0)
        while (target := _affine_weights(face)).min() < 0:
            # Move toward the target until the first weight reaches 0, and drop that point.
            steps = np.where(target < 0, weights / np.maximum(weights - target, 1e-300), np.inf)
            dropped = steps.argmin()
            weights = weights + steps[dropped] * (target - weights)
            weights, face = np.delete(weights, dropped).clip(min=0), np.delete(face, dropped, axis=0)
        weights = target
        if len(face) > points.shape[1] and np.linalg.norm(weights @ face) <= _ROUNDING:
            return np.zeros(points.shape[1])  # the face has grown into a solid around the origin
        nearest = _on_face(face, weights)
    # Rounding can make the method cycle very near the answer, which is harmless. Farther away, it has failed.
    distance = np.linalg.norm(nearest)
    if distance > 1e-6 and distance - (points @ nearest).min() / distance > 1e-6:
        raise SolverError(
            "The search for a hull's nearest point did not converge. Remove points that almost repeat each "
            "other."
        )
    return nearest


def _affine_weights(face: Floats) -> Floats:
    """Weights of any sign, summing to 1, that bring the face's points nearest to the origin."""
    rest = np.linalg.lstsq((face[1:] - face[0]).T, -face[0])[0]
    return np.concatenate([[1 - rest.sum()], rest])
