"""Positive weights that make a set of points cancel."""

import numpy as np

from .._validation import Floats
from ..errors import SolverError


def cancelling_weights(points: Floats) -> Floats:
    """Return weights > 0 that sum to 1, with ``weights @ points == 0``. The origin must be inside the hull.

    Many weights do that. These have the largest product, so they are unique and share
    any symmetry that the points have. Newton's method finds them.
    """
    count, dimension = points.shape
    if count == dimension + 1:  # the corners of a simplex, such as a pinch's wrenches, cancel in only one way
        return np.linalg.solve(np.vstack([points.T, np.ones(count)]), np.eye(count)[-1])
    # The answer depends only on the span of the columns, and an orthonormal basis suits thin hulls.
    basis = np.linalg.qr(points)[0]
    weights = np.ones(len(points))
    for _ in range(5000):
        weighted = basis * weights[:, None]
        change = weighted @ np.linalg.lstsq(weighted, np.ones(len(points)))[0]
        size = np.linalg.norm(change)
        if size < 1e-4:
            break
        # Far from the answer a full step could overshoot, so it is shortened.
        step = change / (1 + size) if size > 0.3 else change
        weights = weights / (1 + step)
    else:
        raise SolverError(
            "The search for positive coefficients that make the points add up to zero did not converge. "
            "The origin may be barely inside the hull."
        )
    # A least-squares residual is orthogonal to the columns, so this last step cancels exactly.
    weights = weights * (1 - change)
    return weights / weights.sum()
