"""Second-order cone programs, by Clarabel. Nothing it returns is trusted: callers check it."""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from .._validation import Floats


class LastIterate(NamedTuple):
    """Where the solver stopped: the unknowns, and a multiplier for each row."""

    x: Floats
    multipliers: Floats


def minimise(
    cost: Floats, rows: Floats, sides: Floats, equalities: int, round_cones: int, precise: bool = False
) -> LastIterate:
    """Look for the x that minimises ``cost @ x``.

    The first ``equalities`` rows have ``rows @ x == sides``, and the others have ``rows @ x <= sides``.
    x starts with ``round_cones`` triples (a, b, c), each with a >= hypot(b, c). The rest of x is >= 0.
    If there is no such x, the multipliers are the solver's evidence for that.
    """
    import clarabel

    unknowns = len(cost)
    cones = [
        clarabel.ZeroConeT(equalities),
        clarabel.NonnegativeConeT(len(rows) - equalities),
        *[clarabel.SecondOrderConeT(3)] * round_cones,
        clarabel.NonnegativeConeT(unknowns - 3 * round_cones),
    ]
    # Clarabel puts its cones on sides − rows @ x. So extra rows −I, with sides 0, put cones on x itself.
    all_rows = _over_minus_identity(rows)
    all_sides = sides.tolist() + [0.0] * unknowns
    found = clarabel.DefaultSolver(
        _zero_quadratic(unknowns), cost.tolist(), all_rows, all_sides, cones, _settings(precise)
    ).solve()
    return LastIterate(_into_cones(found.x, round_cones), np.array(found.z[: len(rows)]))


def minimise_over_cones(cost: Floats, rows: Floats, offsets: Floats, sizes: list[int]) -> LastIterate:
    """Look for the x, with entries of any sign, that minimises ``cost @ x``.

    ``rows @ x + offsets`` is cut into parts of the given sizes. In each part, the first number must be at
    least the length of the rest.
    """
    import clarabel
    import scipy

    cones = [clarabel.SecondOrderConeT(size) for size in sizes]
    found = clarabel.DefaultSolver(
        _zero_quadratic(len(cost)),
        cost,
        scipy.sparse.csc_matrix(-rows),
        offsets,
        cones,
        _settings(precise=True),
    ).solve()
    return LastIterate(np.array(found.x), np.array(found.z))


@functools.cache
def _settings(precise: bool) -> Any:
    import clarabel

    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.iterative_refinement_enable = precise  # it takes time, and only the last digits need it
    settings.direct_solve_method = "qdldl"  # these problems are small, so the solver need not compare methods
    if precise:  # long steps end too near a cone's surface, where rounding spoils the remaining steps
        settings.max_step_fraction = 0.7
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-12 if precise else 1e-10
    return settings


class _Sparse(NamedTuple):
    """What Clarabel reads of a SciPy ``csc_matrix``. Making a real one takes as long as a small solve."""

    shape: tuple[int, int]
    data: list[float]
    indices: list[int]
    indptr: list[int]
    has_canonical_format: bool = True

    @property
    def nnz(self) -> int:
        return len(self.data)


def _zero_quadratic(unknowns: int) -> _Sparse:
    """The cost's quadratic part, which is 0."""
    return _Sparse((unknowns, unknowns), [], [], [0] * (unknowns + 1))


def _over_minus_identity(rows: Floats) -> _Sparse:
    """``rows`` stacked on −I. A sparse matrix lists each column's non-zero values, and their rows."""
    height, width = rows.shape
    matrix = _Sparse((height + width, width), [], [], [0])
    for place, column in enumerate(map(np.ndarray.tolist, rows.T)):
        matrix.data.extend([*filter(None, column), -1.0])
        matrix.indices.extend([*itertools.compress(range(height), column), height + place])
        matrix.indptr.append(len(matrix.data))
    return matrix


def _into_cones(x: list[float], round_cones: int) -> Floats:
    """Move x onto its cones, since the solver may stop a rounding error outside them."""
    for start in range(0, 3 * round_cones, 3):
        x[start] = max(x[start], math.hypot(x[start + 1], x[start + 2]))
    triples, rest = x[: 3 * round_cones], x[3 * round_cones :]
    return np.array(triples + [max(value, 0.0) for value in rest])
