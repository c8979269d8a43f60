"""Small linear programs, by the simplex method in NumPy. Nothing it returns is trusted: callers check it.

A planar grasp's programs have only a few rows. Solving them here lets them run on the website, which has
neither SciPy nor Clarabel.
"""

import numpy as np

from .._validation import Bools, Floats, Indices
from .conic import LastIterate

#: Programs with more unknowns than this are left to HiGHS and Clarabel, which are then quicker.
MOST_UNKNOWNS = 32

# A reduced cost or a pivot below this size is taken for rounding error.
_ROUNDING = 1e-11
# The rows count as met if they miss by no more than this in all.
_FEASIBLE = 1e-9
_MOST_STEPS_PER_COLUMN = 10


def minimise(
    cost: Floats, rows: Floats, sides: Floats, equalities: int, tie_break: Floats | None = None
) -> LastIterate:
    """Look for the x >= 0 that minimises ``cost @ x``. If several do, minimise ``tie_break @ x`` among them.

    The first ``equalities`` rows have ``rows @ x == sides``, and the others have ``rows @ x <= sides``,
    with ``sides >= 0``. The numbers should be of about unit size, and the cost must have a lower bound.
    The multipliers z have ``cost + z @ rows >= 0``. If no x meets the rows, the x that is returned misses
    them least, and the multipliers are the evidence: ``z @ rows >= 0`` and ``z @ sides < 0``.
    """
    height, unknowns = rows.shape
    # Each row gets a column of its own: a slack for an inequality, and an artificial one for an equality.
    columns = np.hstack([rows, np.diag(np.where(sides < 0, -1.0, 1.0))])
    search = _Search(columns, sides, unknowns + np.arange(height))
    is_artificial = np.zeros(unknowns + height, dtype=bool)
    is_artificial[unknowns : unknowns + equalities] = True

    # The first phase minimises the shortfall: the sum of the artificial unknowns.
    shortfall_prices, shortfall_costs = search.descend(
        cost=is_artificial.astype(float), usable=~is_artificial
    )

    # Each later phase uses only the columns that leave the earlier phases' results as they are.
    breaks_rows = ~is_artificial & (shortfall_costs > _ROUNDING)
    usable = ~is_artificial & ~breaks_rows
    prices, reduced_costs = search.descend(np.append(cost, np.zeros(height)), usable)
    if tie_break is not None:
        search.descend(np.append(tie_break, np.zeros(height)), usable & (reduced_costs <= _ROUNDING))
    x = search.solution()
    if x[is_artificial].sum() > _FEASIBLE:
        return LastIterate(x[:unknowns], -shortfall_prices)

    # The columns that were left out need reduced costs >= 0 too. Adding a large enough multiple of the
    # first phase's prices gives them that.
    multiple = (-reduced_costs[breaks_rows] / shortfall_costs[breaks_rows]).max(initial=0.0)
    return LastIterate(x[:unknowns], -(prices + multiple * shortfall_prices))


class _Search:
    """A vertex of ``columns @ x == sides`` and ``x >= 0``, given by its basis: one column for each row."""

    def __init__(self, columns: Floats, sides: Floats, basis: Indices) -> None:
        self._columns, self._sides, self._basis = columns, sides, basis

    def solution(self) -> Floats:
        x = np.zeros(self._columns.shape[1])
        x[self._basis] = np.linalg.solve(self._columns[:, self._basis], self._sides).clip(min=0)
        return x

    def descend(self, cost: Floats, usable: Bools) -> tuple[Floats, Floats]:
        """Bring in usable columns while they lower the cost. Return the row prices and the reduced costs."""
        for _ in range(_MOST_STEPS_PER_COLUMN * len(cost)):
            # Solving afresh at each step keeps rounding errors from adding up.
            chosen = self._columns[:, self._basis]
            prices = np.linalg.solve(chosen.T, cost[self._basis]).astype(np.float64)
            reduced_costs = cost - prices @ self._columns
            reduced_costs[self._basis] = 0.0
            noise = _ROUNDING + 1e-14 * np.abs(prices).max()
            helpful = np.flatnonzero(usable & (reduced_costs < -noise))
            if not len(helpful):
                break
            # Ties go to the first column, so that every machine takes the same steps.
            gains = reduced_costs[helpful] / reduced_costs[helpful].min()
            entering = helpful[np.argmax(gains.round(9))]
            # The basic unknowns' values, and how fast each falls as the entering unknown grows.
            right_sides = np.transpose([self._sides, self._columns[:, entering]])
            values, rates = np.linalg.solve(chosen, right_sides).T
            falling = np.flatnonzero(rates > _ROUNDING * max(1.0, np.abs(rates).max()))
            if not len(falling):
                break
            # Of the columns that reach 0 first, to within rounding, the largest pivot leaves (Harris's rule).
            values, rates = values[falling].clip(min=0), rates[falling]
            is_first = values / rates <= ((values + 1e-13) / rates).min()
            pivots = np.where(is_first, rates, 0.0)
            leaving = falling[np.argmax((pivots / pivots.max()).round(9))]
            self._basis[leaving] = entering
        return prices, reduced_costs
