"""Verdicts on the hulls of many sets of discs, by the simplex method.

A rim has infinitely many points, but each step of the method needs only the one that is farthest in some
direction, and that point has a formula. In the subscripts, d is a coordinate, r one of a disc's three rows,
m a disc and n a set.
"""

import numpy as np

from ..._validation import Bools, Floats
from ..discs import TOUCHING, place_origin
from ..margin import TOLERANCE
from .simplex import first_phase, lengths, nudge

# The few sets that need more steps than this go to the plain method.
_MOST_STEPS_PER_COORDINATE = 16


def disc_signs(sets: Floats) -> Floats:
    """For ``(n, m, 3, d)`` discs: 1 if the hull has the origin inside, 0 on its boundary, and -1 outside."""
    discs = np.ascontiguousarray(sets.T)
    discs = discs / np.sqrt(np.einsum("drmn,drmn->rmn", discs, discs).max(axis=(0, 1)))
    signs = _enclose_or_separate(discs)
    touching = signs == 0
    if touching.any():
        signs[touching] = _inside_or_on_boundary(discs.compress(touching, axis=-1))
    for index in np.flatnonzero(np.isnan(signs)):
        signs[index] = place_origin(sets[index]).sign
    return signs


def _enclose_or_separate(discs: Floats) -> Floats:
    """Look for a weighted average of rim points that is the origin.

    The result is -1 if a plane separates the two, 1 if the points surround the origin, 0 if they only
    reach it, and NaN if in doubt.
    """
    dimension, count = len(discs), discs.shape[-1]
    target = np.zeros((dimension + 1, count))
    target[-1] = 1

    def best_column(discs: Floats, dual: Floats) -> Floats:
        point = _farthest(discs, dual[:-1])
        column = np.concatenate([point, np.ones_like(point[:1])])
        # Once a plane separates, a zero column ends the search. Improving the plane would take many steps.
        return column * ~_is_behind(point, dual[:-1], TOUCHING)

    found = first_phase(best_column, discs, target, _MOST_STEPS_PER_COORDINATE * dimension)
    separated = _is_behind(_farthest(discs, found.dual[:-1]), found.dual[:-1], TOUCHING)
    total = found.reached[-1]
    error = lengths(found.reached[:-1])
    cancelled = error < TOLERANCE / 2 * total
    # Row i of the inverse is the plane of the simplex's facet across from its corner i.
    normal_lengths = lengths(found.inverse[:, :-1].swapaxes(0, 1))
    depth = (found.values / np.maximum(normal_lengths, 1e-100)).min(axis=0)
    surrounded = cancelled & found.is_complete & (depth > 100 * TOUCHING)
    return np.select([separated, surrounded, cancelled], [-1.0, 1.0, 0.0], np.nan)


def _inside_or_on_boundary(discs: Floats) -> Floats:
    """1 or 0 for hulls that hold the origin, and NaN if in doubt. This is `closed_or_not` for discs."""
    dimension, _, disc_count, _ = discs.shape
    centres = discs[:, 0].sum(axis=1)
    found = first_phase(_farthest, discs, nudge(dimension) - centres, _MOST_STEPS_PER_COORDINATE * dimension)
    farthest = _farthest(discs, found.dual)
    escapes = (lengths(found.dual) > 0.5) & _is_behind(farthest, found.dual, -TOLERANCE / 2)
    residual = lengths(found.reached + centres)
    total_weight = disc_count + found.values.sum(axis=0)
    # A centre is midway between two opposite points of its rim, so each point gets only half of its weight.
    least_margin = (found.spread / 2 - residual) / total_weight
    return np.select([escapes, found.is_complete & (least_margin > TOUCHING)], [0.0, 1.0], np.nan)


def _farthest(discs: Floats, direction: Floats) -> Floats:
    """The point of each set that is farthest along its direction."""
    dimension, _, _, count = discs.shape
    heights = np.einsum("drmn,dn->rmn", discs, direction)
    rises = np.sqrt(heights[1] ** 2 + heights[2] ** 2)
    # The farthest disc of each set, as an index into the flattened (m, n) axes.
    chosen = (heights[0] + rises).argmax(axis=0) * count + np.arange(count)
    disc = discs.reshape(dimension, 3, -1).take(chosen, axis=2)
    cosine, sine = heights[1:].reshape(2, -1).take(chosen, axis=1) / np.maximum(rises.take(chosen), 1e-100)
    return disc[:, 0] + cosine * disc[:, 1] + sine * disc[:, 2]


def _is_behind(point: Floats, direction: Floats, distance: float) -> Bools:
    return np.einsum("dn,dn->n", point, direction) < -distance * lengths(direction)
