"""Normals from bare points: the plane through each point's neighbours, and which side of it is inside."""

import numpy as np
import scipy

from .._progress import blocks
from .._validation import Floats
from ..errors import GraspError
from .thin_walls import inward_on_thin_walls

# A scan is viewed from this many random directions, to find which side of each point is the outside.
_LOOKS = 100
# On a whole scan the views agree, since each point is visible from one side only. A cloud from a single
# camera is an open sheet, which is visible from both sides.
_LEAST_AGREEMENT = 0.8


def spacing_of(points: Floats) -> float:
    """The usual distance from a point to its fourth neighbour. On a grid, that is the grid's step."""
    gaps, _ = scipy.spatial.KDTree(points).query(points[:: 1 + len(points) // 2000], [5])
    return float(np.median(gaps))


def plane_normals(points: Floats, neighbours: int, inward: Floats) -> Floats:
    """At each point, the normal of the plane that best fits its nearest points, on the side of ``inward``.

    A neighbour whose inside is the opposite way lies on the far face of a thin wall, so it is left out.
    Where ``inward`` is zero, every neighbour counts, and the normal may point in or out.
    """
    tree, normals = scipy.spatial.KDTree(points), np.empty_like(points)
    for block in blocks(len(points), 1 + 100_000 // neighbours, "normals"):
        _, nearest = tree.query(points[block], neighbours)
        same_face = inward[nearest] @ inward[block, :, None] >= 0
        same_face[same_face.sum(axis=(1, 2)) < 3] = True  # a plane needs three points
        patches = points[nearest]
        offsets = same_face * (patches - patches.mean(axis=1, keepdims=True, where=same_face))
        normals[block] = np.linalg.eigh(offsets.mT @ offsets).eigenvectors[:, :, 0]
    return _turned_along(normals, inward)


def _turned_along(normals: Floats, inward: Floats) -> Floats:
    return np.where((normals * inward).sum(axis=1, keepdims=True) < 0, -normals, normals)


def inward_of_a_scan(points: Floats, neighbours: int) -> Floats:
    """Roughly the inward normal at each point of a scan from all round."""
    on_walls = inward_on_thin_walls(points)
    is_on_a_wall = on_walls.any(axis=1)
    normals = plane_normals(points, neighbours, on_walls)
    votes, voters = _votes_from_all_round(points, normals)
    # Both faces of a thin wall seem to be in front, so the views cannot tell them apart.
    votes[is_on_a_wall] = voters[is_on_a_wall] = voters.mean()
    if np.abs(votes).sum() <= _LEAST_AGREEMENT * voters.sum():
        raise GraspError(
            "These points do not enclose an object, so it is not possible to tell which side of them is "
            "inside. If they are one view, say where the camera was: cloud.with_normals(viewpoint=(x, y, "
            "z)). Do that for each view before you merge them."
        )
    return _spread(points, np.sign(votes)[:, None] * normals)


def _votes_from_all_round(points: Floats, normals: Floats) -> tuple[Floats, Floats]:
    """The votes that each normal points in, less those that it points out, and the number of votes.

    Each view votes on the points that are in front: their inside is the side that faces away from the viewer.
    """
    votes, voters = np.zeros(len(points)), np.zeros(len(points))
    spacing = spacing_of(points)
    turns = scipy.spatial.transform.Rotation.from_quat(np.random.default_rng(0).normal(size=(_LOOKS, 4)))
    for look in blocks(_LOOKS, 1, "views"):
        (axes,) = turns[look].as_matrix()
        seen = points @ axes
        column, row = np.floor(seen[:, :2] / (3 * spacing)).T  # wide, so that nothing shows between points
        _, pixel = np.unique(column * (np.ptp(row) + 1) + row, return_inverse=True)
        front = np.full(pixel.max() + 1, np.inf)
        np.minimum.at(front, pixel, seen[:, 2])
        facing = normals @ axes[:, 2]
        is_in_front = seen[:, 2] < front[pixel] + spacing
        faces_the_viewer = np.abs(facing) > 0.5
        vote = np.where(is_in_front & faces_the_viewer, np.sign(facing), 0)
        votes += vote
        voters += np.abs(vote)
    return votes, voters


def _spread(points: Floats, inward: Floats) -> Floats:
    """Give each point that no view saw, as in a crevice, the mean inward direction of its neighbours.

    Only the nearest few count, so that a direction does not cross to the other face of a thin wall.
    """
    waiting = np.flatnonzero(~inward.any(axis=1))
    _, neighbours = scipy.spatial.KDTree(points).query(points[waiting], min(8, len(points)))
    while True:
        sums = inward[neighbours].sum(axis=1)
        reached = sums.any(axis=1)
        if not reached.any():
            return inward
        inward[waiting[reached]] = sums[reached] / np.linalg.norm(sums[reached], axis=1, keepdims=True)
        waiting, neighbours = waiting[~reached], neighbours[~reached]
