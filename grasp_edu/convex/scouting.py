"""A quick search for the corners that `inner_radius` will need.

It takes the same steps, but updates the hull around each new corner instead of building it again.
Rounding may mislead it, so it only proposes corners, and `inner_radius` confirms the result.
"""

import itertools
from collections.abc import Callable

import numpy as np

from .._validation import Floats, Indices
from ..errors import SolverError

# A corner this close to a facet's plane is on it.
_ON_PLANE = 1e-10

# Past these, the search takes many seconds, and confirming it takes longer still.
MAX_CORNERS = 10_000
MAX_FACETS = 150_000


def scout_corners(farthest_corner: Callable[[Floats], Floats], dimension: int) -> Floats:
    """Return corners of a solid polytope whose hull should share its nearest facet to the origin."""
    corners = _first_simplex(farthest_corner, dimension)
    middle = corners.mean(axis=0)
    # Facet i has the corners facets[i], and the plane poles[i] @ (x - middle) == 1.
    facets = np.empty((MAX_FACETS, dimension), dtype=np.intp)
    poles = np.empty((MAX_FACETS, dimension))
    offsets = np.empty(MAX_FACETS)  # each plane's distance from the origin
    used = 0  # how many rows of those arrays have been filled
    new_facets = np.array(list(itertools.combinations(range(dimension + 1), dimension)))
    seen = np.empty(0, dtype=np.intp)  # the rows of the facets that the newest corner lies beyond
    at_most = np.inf

    while used + len(new_facets) <= MAX_FACETS and len(corners) <= MAX_CORNERS:
        try:
            new_poles = np.linalg.solve(corners[new_facets] - middle, np.ones(dimension))
        except np.linalg.LinAlgError:
            return corners
        # Remove the seen facets. The new ones take their rows first, and then extra rows at the end.
        poles[seen] = 0
        offsets[seen] = np.inf
        extra = max(len(new_facets) - len(seen), 0)
        rows = np.append(seen, used + np.arange(extra))[: len(new_facets)]
        used += extra
        facets[rows] = new_facets
        poles[rows] = new_poles
        offsets[rows] = (1 + new_poles @ middle) / np.linalg.norm(new_poles, axis=1)

        nearest = offsets[:used].argmin()
        corner = farthest_corner(poles[nearest])
        at_most = min(at_most, corner @ poles[nearest] / np.linalg.norm(poles[nearest]))
        seen = np.flatnonzero(poles[:used] @ (corner - middle) > 1 + _ON_PLANE)
        rim = _rim(facets[seen], len(corners))
        if nearest not in seen or not len(rim):
            return corners
        # Each new facet joins the new corner to one ridge on the rim of the seen facets.
        new_facets = np.column_stack([rim, np.full(len(rim), len(corners))])
        corners = np.vstack([corners, corner])

    raise SolverError(
        f"The search for the exact value stopped at its limit, having narrowed it to between "
        f"{offsets[nearest]:.6g} and {at_most:.6g}. Too many directions are almost equally weak, as when "
        'many fingers are spread evenly. Use fewer contacts or fewer edges, or limit="total".'
    )


def _first_simplex(farthest_corner: Callable[[Floats], Floats], dimension: int) -> Floats:
    """Take d + 1 corners, each far from the affine span of those before."""
    corners = farthest_corner(np.eye(dimension)[0])[None]
    for _ in range(dimension):
        across = np.linalg.svd(corners - corners[0])[2][-1]
        ahead, behind = farthest_corner(across), farthest_corner(-across)
        farther = ahead if (ahead - corners[0]) @ across > (corners[0] - behind) @ across else behind
        corners = np.vstack([corners, farther])
    return corners


def _rim(facets: Indices, corner_count: int) -> Indices:
    """The ridges that belong to just one of these facets. Each facet lists its corners in rising order."""
    dimension = facets.shape[1]
    ridges = np.vstack([np.delete(facets, left_out, axis=1) for left_out in range(dimension)])
    # One number for each ridge sorts far more quickly than rows do.
    keys = ridges @ corner_count ** np.arange(dimension - 1, dtype=np.int64)
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    return ridges[first[counts == 1]]
