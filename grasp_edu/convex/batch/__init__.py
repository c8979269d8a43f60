"""Margins and verdicts for many point sets at once, tuned for speed.

Each method here works on a whole ``(n, m, d)`` block with array operations, and gives NaN for a set
that it cannot settle beyond doubt. Those few go to the plain method, so the answers are the same.
"""

from collections.abc import Callable

import numpy as np

from ..._progress import blocks
from ..._validation import Floats
from ..facets import is_small
from ..margin import TOLERANCE, check_size, locate_origin
from .growth import inside_margins
from .outside import outside_margins
from .simplex import closed_or_not, open_or_not
from .triples import MOST_POINTS, triple_margins

# Below this many sets, array operations cost more than they save.
_FEWEST_SETS = 4
# Very few verdicts are left in doubt, so each can afford a search through this many candidates for a facet.
# That is enough for 20 points in six dimensions.
_CANDIDATES_IN_DOUBT = 40_000
# A block of about this many points stays in the processor's cache.
_POINTS_IN_CACHE = 16_384


def block_size(count: int, dimension: int, exact: bool) -> int:
    """How many sets to take at a time: enough to keep NumPy busy, and few enough to stay in the cache."""
    check_size(count, dimension)
    if suits_triples(count, dimension):
        return _POINTS_IN_CACHE // count**2
    # An exact margin in many dimensions also stores many facets for each set.
    most_sets = 64 if exact and dimension > 3 else 2048
    return max(_FEWEST_SETS, min(most_sets, _POINTS_IN_CACHE // count))


def in_blocks(measure: Callable[[Floats], Floats], sets: Floats, exact: bool = True) -> Floats:
    """Apply `margins`, or `signs` (which is not ``exact``), to any number of ``(..., m, d)`` sets."""
    count, dimension = sets.shape[-2:]
    flat = sets.reshape(-1, count, dimension)
    results = np.empty(len(flat))
    for block in blocks(len(flat), block_size(count, dimension, exact), "hulls"):
        results[block] = measure(flat[block])
    return results.reshape(sets.shape[:-2])


def margins(sets: Floats) -> Floats:
    """The exact signed margin of each set."""
    points, scales = _unit_scaled(sets)
    if suits_triples(*sets.shape[1:]):
        found = triple_margins(points)
    elif len(sets) >= _FEWEST_SETS and sets.shape[2] > 1:
        found = outside_margins(points)
        not_outside = found == 0
        if not_outside.any():
            found[not_outside] = inside_margins(points[not_outside])
    else:
        found = np.full(len(sets), np.nan)
    found[np.abs(found) <= TOLERANCE] = 0.0
    found *= scales
    for index in np.isnan(found).nonzero()[0]:
        found[index] = locate_origin(sets[index]).margin
    return found


def signs(sets: Floats) -> Floats:
    """The sign of each set's margin, which is far cheaper than its size."""
    if suits_triples(*sets.shape[1:]):
        return np.sign(margins(sets))
    points, scales = _unit_scaled(sets)
    found = np.where(np.isnan(scales), np.nan, closed_or_not(points))
    not_inside = found == 0
    if not_inside.any():
        found[not_inside] = -open_or_not(points[not_inside])
    doubtful = np.isnan(found)
    if is_small(sets.shape[1], sets.shape[2], _CANDIDATES_IN_DOUBT) and doubtful.sum() < _FEWEST_SETS:
        found[doubtful] = np.sign([locate_origin(one, exhaustive=True).margin for one in sets[doubtful]])
    elif doubtful.any():
        found[doubtful] = np.sign(margins(sets[doubtful]))
    return found


def suits_triples(count: int, dimension: int) -> bool:
    return dimension == 3 and 3 <= count <= MOST_POINTS


def _unit_scaled(sets: Floats) -> tuple[Floats, Floats]:
    """Scale each set so that its longest point has length 1. In memory, the set's index runs fastest."""
    columns = np.ascontiguousarray(sets.T)
    scales = np.sqrt(np.einsum("dmn,dmn->mn", columns, columns).max(axis=0))
    points = columns / np.maximum(scales, 1e-140)
    # A square this small has lost its digits. NaN sends the set to the plain method.
    scales[scales < 1e-140] = np.nan
    return points.T, scales
