"""Verdicts from the first phase of the simplex method, run on many small problems in step.

The solver only proposes a proof. Each is then checked against the points themselves.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..._validation import Bools, Floats
from ..margin import TOLERANCE

# A pivot below this size is taken for rounding error.
_PIVOT = 1e-10
_MOST_STEPS_PER_ROW = 12


class Basis(NamedTuple):
    """Where the search for coefficients >= 0 that reach a target stopped. The last axis is the problem."""

    values: Floats  # the coefficient of each chosen column
    reached: Floats  # the sum of those columns, each times its coefficient
    is_complete: Bools  # whether every artificial column was traded for a real one
    dual: Floats  # y with ``y @ column <= 0`` for every column, if the search finished
    inverse: Floats  # of the matrix of the chosen columns

    @property
    def spread(self) -> Floats:
        """In any direction, some column of a complete basis reaches at least this far, forward or back."""
        return 1 / np.sqrt(len(self.inverse) * (self.inverse**2).sum(axis=(0, 1)))


def closed_or_not(sets: Floats) -> Floats:
    """1 where ``(n, m, d)`` points no longer than 1 surround the origin, else 0. NaN if in doubt."""
    points = np.ascontiguousarray(sets.T)
    dimension, point_count, _ = points.shape
    # The points can cancel with weights of 1 or more if they can reach minus their sum.
    total = points.sum(axis=1)
    found = first_phase(_farthest, points, nudge(dimension) - total, _MOST_STEPS_PER_ROW * dimension)

    length = lengths(found.dual)
    escapes = (length > 0.5) & (_reach(points, found.dual) <= TOLERANCE / 2 * length)
    residual = lengths(found.reached + total)
    total_weight = point_count + found.values.sum(axis=0)
    least_margin = (found.spread - residual) / total_weight
    return np.select([escapes, found.is_complete & (least_margin > 2 * TOLERANCE)], [0.0, 1.0], np.nan)


def open_or_not(sets: Floats) -> Floats:
    """1 where the origin is outside the hull, and 0 where it is on or in it. NaN if in doubt."""
    points = sets.T
    system = np.ascontiguousarray(np.concatenate([points, np.ones_like(points[:1])]))
    target = np.zeros((len(system), len(sets)))
    target[-1] = 1
    found = first_phase(_farthest, system, target, _MOST_STEPS_PER_ROW * len(system))

    direction = found.dual[:-1]
    separated = _reach(points, direction) < -2 * TOLERANCE * lengths(direction)
    cancelled = lengths(found.reached[:-1]) < TOLERANCE / 2 * found.reached[-1]
    return np.select([separated, cancelled], [1.0, 0.0], np.nan)


def nudge(dimension: int) -> Floats:
    """A small shift that takes a target off any flat hull, so that one search tests the rank as well."""
    return 1e-7 * np.cos(np.arange(1, dimension + 1) ** 2)[:, None]


def lengths(vectors: Floats) -> Floats:
    """The lengths of vectors whose coordinates are on the first axis."""
    return np.sqrt(np.einsum("d...,d...->...", vectors, vectors))


def first_phase(
    best_column: Callable[[Floats, Floats], Floats], sets: Floats, target: Floats, steps: int
) -> Basis:
    """Look for columns, with coefficients >= 0, that add up to each ``(rows, n)`` target.

    ``best_column(sets, y)`` gives the column of each set with the greatest ``y @ column``.
    """
    rows, count = target.shape
    # The search starts from artificial columns, ±1 on the diagonal, and trades them for real ones.
    flips = np.where(target < 0, -1.0, 1.0)
    # The revised method's whole state: [inverse, values] above [y, unused].
    state = np.zeros((rows + 1, rows + 1, count))
    state[np.arange(rows), np.arange(rows)] = flips
    state[-1, :-1] = flips
    state[:-1, -1] = target * flips
    # The column at each place of each basis, in the order (place, problem), and whether it is a real one.
    columns = np.zeros((rows * count, rows))
    is_real = np.zeros(rows * count, dtype=bool)

    working, active = state, np.arange(count)
    for _ in range(steps):
        each = np.arange(len(active))
        chosen = best_column(sets, working[-1, :-1])
        column = np.einsum("irn,rn->in", working[:, :-1], chosen)
        ratios = np.where(column[:-1] > _PIVOT, working[:-1, -1] / np.maximum(column[:-1], _PIVOT), np.inf)
        leaving = ratios.argmin(axis=0)
        pivot = column[leaving, each]
        moving = (column[-1] > _PIVOT) & (pivot > _PIVOT)
        if not moving.any():
            break
        # Pivot. Dividing by infinity gives a row of zeros, which leaves a finished problem unchanged.
        row = np.ascontiguousarray(working[leaving, :, each].T) / np.where(moving, pivot, np.inf)
        column[leaving, each] -= 1
        for index in range(rows + 1):
            working[index] -= column[index] * row
        places = (leaving * count + active)[moving]
        columns[places] = chosen.compress(moving, axis=1).T
        is_real[places] = True
        if moving.mean() < 0.5:  # most problems have finished, so go on with only the others
            state[..., active] = working
            working, sets, active = (part.compress(moving, axis=-1) for part in (working, sets, active))
    state[..., active] = working

    is_real = is_real.reshape(rows, count)
    values = np.maximum(state[:-1, -1], 0) * is_real
    reached = np.einsum("cnr,cn->rn", columns.reshape(rows, count, rows), values)
    return Basis(
        values, reached, is_complete=is_real.min(axis=0), dual=state[-1, :-1], inverse=state[:-1, :-1]
    )


def _farthest(points: Floats, direction: Floats) -> Floats:
    dimension, _, count = points.shape
    chosen = np.einsum("dn,dmn->nm", direction, points).argmax(axis=1)
    return points.reshape(dimension, -1).take(chosen * count + np.arange(count), axis=1)


def _reach(points: Floats, direction: Floats) -> Floats:
    return np.einsum("dmn,dn->mn", points, direction).max(axis=0)
