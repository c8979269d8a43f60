"""The distance from the origin to each hull that misses it."""

import contextlib

import numpy as np

from ..._validation import Floats


def outside_margins(sets: Floats) -> Floats:
    """Minus the distance for ``(n, m, d)`` points no longer than 1, or 0 if the hull holds the origin."""
    import scipy

    systems = np.concatenate([sets.transpose(0, 2, 1), np.ones((len(sets), 1, sets.shape[1]))], axis=1)
    target = np.eye(systems.shape[1])[-1]
    weights = np.full(sets.shape[:2], np.nan)
    for index, system in enumerate(systems):
        with contextlib.suppress(RuntimeError, np.linalg.LinAlgError):
            weights[index] = scipy.optimize.nnls(system, target)[0]
    totals = weights.sum(axis=1, keepdims=True)
    nearest = np.einsum("nm,nmd->nd", weights / np.where(totals > 0, totals, np.nan), sets)
    distances = np.linalg.norm(nearest, axis=1)
    # nnls can be wrong without saying so. If it is right, every point is at least as far along its answer.
    clearances = np.einsum("nmd,nd->nm", sets, nearest).min(axis=1) / np.maximum(distances, 1e-300)
    proven = (distances > 1e-6) & (distances - clearances < 1e-11)
    return np.select([distances < 1e-11, proven], [0.0, -distances], np.nan)
