"""Refusing a surface that passes through itself, since its volume and some of its contacts would be false.

A grid of parallel lines is passed through the surface. On a sound one, each line enters the material
and leaves it in turn. If it enters twice in a row, or leaves twice, the surface has passed through itself.
"""

import numpy as np

from .._validation import Floats, Indices
from ..errors import GraspError
from .probing import AXES, corner_weights

# The lines are spaced to cross about this many faces, unless that would need too many tests.
_CROSSINGS = 5_000
_MOST_TRIES = 200_000
# A scan often has a few tiny folds, which change nothing that a finger could feel.
_MOST_MISPLACED = 0.005
# Two faces that are this near along a line, against the object's size, only touch.
_TOUCHING = 1e-5


def refuse_self_intersection(vertices: Floats, faces: Indices) -> None:
    """Raise an error if a noticeable share of the surface does not lie between the material and the air.

    The faces must look outward.
    """
    lines, points, steps = _grid_crossings(vertices @ AXES, faces)
    # A line that passes through a hole in the surface proves nothing.
    is_whole = np.bincount(lines, steps)[lines] == 0
    order = np.flatnonzero(is_whole)[np.lexsort((points[is_whole, 2], lines[is_whole]))]
    # The winding number after each crossing: 0 in the air, and 1 in the material.
    winding = np.cumsum(steps[order])[:-1]
    points = points[order]
    is_deep = np.diff(points[:, 2]) > _TOUCHING * np.ptp(vertices, axis=0).max()
    misplaced = np.flatnonzero(is_deep & (winding != 0) & (winding != 1))
    # Each such stretch of a line has a misplaced face at both of its ends.
    if 2 * len(misplaced) > _MOST_MISPLACED * len(lines):
        x, y, z = points[misplaced[len(misplaced) // 2]] @ AXES.T
        raise GraspError(
            f"The surface passes through itself, for example near ({x:z.3g}, {y:z.3g}, {z:z.3g}), so its "
            "volume and some of its contacts would be wrong. Repair it first. In Blender, use Intersect "
            "(Boolean) with Union and Self Intersection, or the Remesh modifier."
        )


def _grid_crossings(vertices: Floats, faces: Indices) -> tuple[Indices, Floats, Floats]:
    """Wherever a line along z meets a face: the line, the point, and 1 for an entry or −1 for an exit."""
    x, y = vertices[:, 0][faces.T], vertices[:, 1][faces.T]
    low = np.column_stack([x.min(axis=0), y.min(axis=0)])
    high = np.column_stack([x.max(axis=0), y.max(axis=0)])
    shadows = np.abs((x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0])) / 2
    boxes = (high - low).prod(axis=1)
    spacing = np.sqrt(max(shadows.sum() / _CROSSINGS, boxes.sum() / _MOST_TRIES))

    # Try each face against the lines in its bounding box. Most faces of a fine mesh have none.
    origin = low.min(axis=0) - spacing / np.pi
    first = np.ceil((low - origin) / spacing).astype(np.intp)
    counts = np.ceil((high - origin) / spacing).astype(np.intp) - first
    tries = counts.prod(axis=1)
    face = np.repeat(np.arange(len(faces)), tries)
    place_in_box = np.arange(len(face)) - (np.cumsum(tries) - tries)[face]
    cells = first[face] + np.column_stack(np.divmod(place_in_box, counts[face, 1]))
    feet = origin + spacing * cells

    weights, met = corner_weights(x[:, face] - feet[:, 0], y[:, face] - feet[:, 1])
    weights = weights[:, met]
    depths = (weights * vertices[faces[face[met]].T, 2]).sum(axis=0) / weights.sum(axis=0)
    keys = cells[met, 0] * (cells[:, 1].max(initial=0) + 1) + cells[met, 1]
    entering = -np.sign(weights[0]) * np.sign(np.linalg.det(AXES))
    _, lines = np.unique(keys, return_inverse=True)
    return lines, np.column_stack([feet[met], depths]), entering
