"""Telling the two faces of a thin wall apart, in a scan from all round.

A patch of neighbouring points on a thin wall holds points of both faces. They lie on two parallel layers,
and the solid is between the layers.
"""

import numpy as np
import scipy

from .._progress import blocks
from .._validation import Bools, Floats

# A patch must be wider than the wall is thick, but small enough to have a simple shape. So several are tried.
_PATCH_SIZES = 30, 60, 120
# Each point lies in about this many patches of each size. It is on a wall if at least three of them agree.
_PATCHES_A_POINT = 10
_LEAST_VOTES = 2.5
# Noise alone, if it is split into an upper and a lower half, gives about 3.
_LEAST_THICKNESS_OVER_NOISE = 5
# As a share of the patch's size. Without it, the facets of a smooth surface could pass for layers.
_LEAST_THICKNESS = 0.1
# Two layers that are well mixed give nearly 1, and a step gives about 0.3.
_LEAST_OVERLAP = 0.6
_REFITS = 4


def inward_on_thin_walls(points: Floats) -> Floats:
    """Roughly the inward normal at each point of a thin wall, and zero at the other points."""
    tree, votes = scipy.spatial.KDTree(points), np.zeros_like(points)
    rng = np.random.default_rng(0)
    for size in _PATCH_SIZES:
        if size > len(points):
            break
        middles = rng.permutation(points)[:: size // _PATCHES_A_POINT]
        for block in blocks(len(middles), 100_000 // size, "patches"):
            _, members = tree.query(middles[block], size)
            is_a_wall, inward = _two_layers(points[members])
            np.add.at(votes, members[is_a_wall], inward[is_a_wall])
    lengths = np.linalg.norm(votes, axis=1, keepdims=True)
    return np.where(lengths > _LEAST_VOTES, votes / lengths.clip(1), 0)


def _two_layers(patches: Floats) -> tuple[Bools, Floats]:
    """Whether each of ``(n, k, 3)`` patches is a wall, and the direction from each point into that wall."""
    offsets = patches - patches.mean(axis=1, keepdims=True)
    offsets /= offsets.std(axis=(1, 2), keepdims=True)
    axes = np.linalg.eigh(offsets.mT @ offsets).eigenvectors
    height, x, y = np.moveaxis(offsets @ axes, -1, 0)

    # The wall may be curved, so the height of its middle surface is a quadratic in x and y.
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=-1)
    middle = _fitted(terms, height)
    for _ in range(_REFITS):
        sides = np.where(height > middle, 1.0, -1.0)
        half_thickness = _coefficients(np.dstack([terms, sides]), height)[:, -1:]
        middle = _fitted(terms, height - sides * half_thickness)

    noise = (height - middle - sides * half_thickness).std(axis=1)
    is_thick_enough = 2 * half_thickness[:, 0] > _LEAST_THICKNESS_OVER_NOISE * noise + _LEAST_THICKNESS
    # A step in a surface has two layers too, but there a point's place in the patch tells its layer.
    overlap = (sides - _fitted(terms, sides)).var(axis=1)
    return is_thick_enough & (overlap > _LEAST_OVERLAP), -sides[..., None] * axes[:, None, :, 0]


def _coefficients(terms: Floats, values: Floats) -> Floats:
    """Least squares for each patch. The small extra term gives an answer even if the points are in a row."""
    matrices = terms.mT @ terms + 1e-9 * np.eye(terms.shape[-1])
    return np.asarray(np.linalg.solve(matrices, terms.mT @ values[..., None])[..., 0], dtype=float)


def _fitted(terms: Floats, values: Floats) -> Floats:
    return (terms @ _coefficients(terms, values)[..., None])[..., 0]
