"""The tuned collision test: many poses at once, with the same answers as `collision.hits_mesh`.

A few points of the surface rule out most poses. The rest go down a tree of boxes, to the few
triangles that are near enough to need the exact test.
"""

from typing import NamedTuple

import numpy as np

from .._validation import Bools, Floats, Indices
from ..shapes import Mesh
from .clearance import Envelope
from .collision import touches

_BRANCHES = 4
_MOST_AT_THE_TOP = 32
_POINTS_A_PASS = (48, 160, 640)
# This many pairs of a pose and a box, or of a pose and a point, fit in the processor's cache.
_PAIRS = 16_384


def holds_a_point(envelope: Envelope, poses: Floats, openings: Floats, passes: list[Floats]) -> Bools:
    """Whether the envelope contains any of the points, at each of ``(n, 4, 4)`` poses.

    The points come in several passes. A pose that contains a point of one pass skips the later passes.
    """
    hit = np.zeros(len(poses), dtype=bool)
    tip = envelope.gripper.width / 2
    corner = np.array([envelope.gripper.opening / 2 + envelope.gripper.thickness, tip, envelope.length])
    half_width = tip + envelope.margins(corner)[1]
    offsets = np.einsum("nij,ni->nj", poses[:, :3, :3], poses[:, :3, 3])
    for points in passes:
        for chosen in _batches(np.flatnonzero(~hit), 1 + _PAIRS // len(points)):
            x, y, z = (poses[chosen, :3, axis] @ points.T - offsets[chosen, axis, None] for axis in range(3))
            # The gripper is thin along y, so one comparison sets most of the points aside.
            near = np.flatnonzero(np.abs(y) <= half_width)
            which = chosen[near // len(points)]
            inside = envelope.contains(x.take(near), y.take(near), z.take(near), openings[which])
            hit[which[inside]] = True
    return hit


class PointSieve:
    """The test against an obstacle that is given as points, in random order."""

    def __init__(self, points: Floats, envelope: Envelope) -> None:
        self._envelope = envelope
        self._passes = [some for some in np.split(points, [50, 200, 800, 3200, 12_800]) if len(some)]

    def hits(self, poses: Floats, openings: Floats) -> Bools:
        return holds_a_point(self._envelope, poses, openings, self._passes)


class _Level(NamedTuple):
    """Upright boxes that hold all the triangles. Box b holds boxes 4b to 4b + 3 of the next level."""

    centers: Floats
    half_sizes: Floats


class Sieve:
    """The test against a mesh."""

    def __init__(self, mesh: Mesh, envelope: Envelope) -> None:
        self._envelope = envelope
        triangles = mesh.vertices[mesh.faces]
        self._triangles = triangles[_nested_order(triangles.mean(axis=1))]
        points = mesh.sample(sum(_POINTS_A_PASS), seed=0)[0]
        self._passes = np.split(points, np.cumsum(_POINTS_A_PASS[:-1]))
        low, high = _bounds(self._triangles)
        self._levels: list[_Level] = []
        while not self._levels or len(self._levels[0].centers) > _MOST_AT_THE_TOP:
            self._levels.insert(0, _Level((low + high) / 2, (high - low) / 2))
            firsts = np.arange(0, len(low), _BRANCHES)
            low, high = np.minimum.reduceat(low, firsts), np.maximum.reduceat(high, firsts)

    def hits(self, poses: Floats, openings: Floats) -> Bools:
        """Say whether the envelope meets the mesh, at each of ``(n, 4, 4)`` poses."""
        hit = holds_a_point(self._envelope, poses, openings, self._passes)
        top = np.arange(len(self._levels[0].centers))
        for chosen in _batches(np.flatnonzero(~hit), _PAIRS // len(top)):
            self._descend(poses, openings, hit, depth=0, which=chosen, nodes=np.tile(top, (len(chosen), 1)))
        return hit

    def _descend(
        self, poses: Floats, openings: Floats, hit: Bools, depth: int, which: Indices, nodes: Indices
    ) -> None:
        """Set ``hit`` for each pose in ``which`` that meets a triangle under its row of ``nodes``."""
        level = self._levels[depth]
        waiting = ~hit[which]
        which = which[waiting]
        nodes = np.minimum(nodes[waiting], len(level.centers) - 1)  # a level's last box may have fewer inside
        axes = poses[which, :3, :3]
        centers = (level.centers[nodes] - poses[which, None, :3, 3]) @ axes
        half_sizes = level.half_sizes[nodes] @ np.abs(axes)
        by_axis = np.moveaxis(centers, 2, 0), np.moveaxis(half_sizes, 2, 0)
        rows, columns = np.nonzero(self._envelope.may_meet(*by_axis, openings[which, None]))
        which, nodes = which[rows], nodes[rows, columns]

        if level is self._levels[-1]:
            self._test_triangles(poses, openings, hit, which, self._triangles[nodes])
            return
        for pairs in _batches(np.arange(len(which)), _PAIRS // _BRANCHES):
            inner = _BRANCHES * nodes[pairs, None] + np.arange(_BRANCHES)
            self._descend(poses, openings, hit, depth + 1, which[pairs], inner)

    def _test_triangles(
        self, poses: Floats, openings: Floats, hit: Bools, which: Indices, triangles: Floats
    ) -> None:
        """The exact test, of each triangle with the pose that ``which`` pairs it with."""
        triangles = (triangles - poses[which, None, :3, 3]) @ poses[which, :3, :3]
        low, high = _bounds(triangles)
        near = self._envelope.may_meet(((low + high) / 2).T, ((high - low) / 2).T, openings[which])
        which, triangles, low, high = which[near], triangles[near], low[near], high[near]
        some_poses, pose_of = np.unique(which, return_inverse=True)
        boxes = self._envelope.boxes(openings[some_poses])[pose_of]
        bounds_overlap = ((low[:, None] <= boxes[:, :, 1]) & (high[:, None] >= boxes[:, :, 0])).all(axis=2)
        pair, box = np.nonzero(bounds_overlap)
        touching = pair[touches(triangles[pair], boxes[pair, box])]
        hit[which[touching]] = True


def _nested_order(points: Floats) -> Indices:
    """The order of a k-d tree's leaves, in which points that are close in the list are close in space.

    The list is split in half along its longest axis, and then each half is split in the same way.
    """
    size = 2 ** int(np.ceil(np.log2(len(points))))
    # Rows of NaN fill the list up to a power of two. They sort last, so they stay at its end.
    padded = np.vstack([points, np.full((size - len(points), 3), np.nan)])
    order = np.arange(size)
    while size > _BRANCHES:
        runs = order.reshape(-1, size)
        coordinates = padded.T[:, runs]
        extents = np.fmax.reduce(coordinates, axis=2) - np.fmin.reduce(coordinates, axis=2)
        longest = np.nan_to_num(extents).argmax(axis=0)
        halves = np.argpartition(coordinates[longest, np.arange(len(runs))], size // 2, axis=1)
        order = np.take_along_axis(runs, halves, axis=1).ravel()
        size //= 2
    return order[order < len(points)]


def _bounds(triangles: Floats) -> tuple[Floats, Floats]:
    a, b, c = triangles.swapaxes(0, 1)
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


def _batches(indices: Indices, size: int) -> list[Indices]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]
