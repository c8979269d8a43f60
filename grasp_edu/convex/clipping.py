"""The intersection of a square with a set of half-planes."""

import numpy as np

from .._validation import Floats
from .margin import TOLERANCE


def clip_square(reach: float, normals: Floats, offsets: Floats) -> Floats:
    """Return the corners of ``{x : normals @ x + offsets >= 0}`` within ``reach`` of the origin on each axis.

    The normals have length 1. A region may shrink to a segment (two corners), a point (one) or nothing.
    """
    corners = reach * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    slack = TOLERANCE * reach
    for normal, offset in zip(normals, offsets, strict=True):
        heights = corners @ normal + offset
        kept = []
        for i in range(len(corners)):
            before, here = heights[i - 1], heights[i]
            if min(before, here) < -slack and max(before, here) > slack:
                # This side crosses the half-plane's boundary, so the crossing is a new corner.
                side = corners[i] - corners[i - 1]
                kept.append(corners[i - 1] + side * before / (before - here))
            if here >= -slack:
                kept.append(corners[i])
        corners = np.reshape(kept, (-1, 2))
        distinct = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1) > slack
        corners = corners[distinct] if distinct.any() else corners[:1]
    return corners
