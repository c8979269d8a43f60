"""Where two flat pads meet a part. A grid of rays leaves each pad in the direction in which it closes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .._validation import Bools, Floats
from ..shapes import Mesh
from .gripper import Gripper

#: The grid's columns and rows. Rows are closest near the fingertip, where a shallow grip touches.
_COLUMNS = np.linspace(-1, 1, 5)
_ROWS_AHEAD, _ROWS_BEHIND = np.linspace(1, 0, 5), np.array([0.125, 0.25, 0.45, 0.7, 1])
_SIDES = np.array([-1.0, 1.0])
# A face that a ray only grazes counts as no steeper than this.
_STEEPEST_COSINE = 0.3
# For each step of Newton's method, the gap that still counts as contact, in widths of the pad.
_SOFTNESSES = np.geomspace(0.2, 0.0015, 12)
# A contact counts as spread over at least this many widths, so that a single point gives a finite step.
_LEAST_SPREAD = 0.2
# Past this many radians, a turn is no longer small.
_MOST_TILT = 0.6


@dataclass(frozen=True, eq=False)
class Pads:
    """What k rays from each pad meet, for n poses. Everything but ``poses`` is in the gripper's frame."""

    gripper: Gripper
    poses: Floats
    #: ``(k, 2)``: the y and z of each ray.
    grid: Floats
    #: ``(n, 2, k)``: how far the part stands out from the plane x = 0 toward each pad. It is −inf for a miss.
    heights: Floats
    #: ``(n, 2, k, 2)``: how steeply those heights rise along y and along z.
    rises: Floats

    @cached_property
    def both_touch(self) -> Bools:
        return np.isfinite(self.heights.max(axis=2).min(axis=1))

    @cached_property
    def peaks(self) -> Floats:
        """``(n, 2)``: the height at which each pad stops."""
        return np.where(self.both_touch[:, None], self.heights.max(axis=2), 0)

    @property
    def separations(self) -> Floats:
        """How far apart the pads stop."""
        return self.peaks.sum(axis=1).clip(0)

    @cached_property
    def gaps(self) -> Floats:
        """``(n, 2, k)``: the distance from the closed pad to the part. It is inf for a miss."""
        return np.maximum(self.peaks[..., None] - self.heights, 0)

    @property
    def depths(self) -> Floats:
        """How far behind the fingertips the part lies between the pads. A gap counts against that."""
        return (self.gripper.width / 2 - self.grid[:, 1] - self.gaps).max(axis=2).min(axis=1).clip(0)

    @property
    def contacts(self) -> Floats:
        """``(n, 2, 3)``: where each pad touches first, in the part's axes."""
        local = np.dstack([self.peaks * _SIDES, self.grid[self.heights.argmax(axis=2)]])
        return local @ self.poses[:, :3, :3].mT + self.poses[:, None, :3, 3]

    def weights(self, reach: float) -> Floats:
        """``(n, 2, k)``: each ray's share of its pad's contact. It falls by e for every ``reach`` of gap."""
        closeness = np.exp(self.gaps / -reach)
        return closeness / closeness.sum(axis=2, keepdims=True).clip(1e-12)

    def middles(self, reach: float) -> Floats:
        """``(n, 2, 2)``: the y and z of the middle of each pad's contact."""
        return self.weights(reach) @ self.grid

    def tilted(self, tilts: Floats) -> Pads:
        """What the rays would meet after the part has turned by ``(n, 2)`` small angles.

        A turn raises the part toward one pad wherever it lowers it toward the other.
        """
        changes = _SIDES[:, None] * tilts[:, None]
        heights = self.heights + changes @ self.grid.T
        rises = self.rises + changes[:, :, None]
        return replace(self, heights=heights, rises=rises)

    def squaring_tilts(self) -> Floats:
        """``(n, 2)``: the turn after which the part lies square, so that the pads are closest together.

        The squeeze has no moment on a square part, because the two contacts are opposite each other. Newton's
        method finds that turn, first for wide and soft contacts, and then for harder and harder ones.
        """
        width = self.gripper.width
        tilts = np.zeros((len(self.poses), 2))
        products = (self.grid[:, :, None] * self.grid[:, None]).reshape(-1, 4)
        least_spread = (_LEAST_SPREAD * width) ** 2 * np.eye(2)
        for softness in _SOFTNESSES:
            heights = self.heights + _SIDES[:, None] * (tilts @ self.grid.T)[:, None]
            weights = replace(self, heights=heights).weights(softness * width)
            middles = weights @ self.grid
            spread = (weights.sum(axis=1) @ products).reshape(-1, 2, 2) - middles.mT @ middles
            steps = np.linalg.solve(spread + least_spread, width * np.diff(middles, axis=1).mT)[..., 0]
            tilts = (tilts - softness * steps.clip(-2, 2)).clip(-_MOST_TILT, _MOST_TILT)
        return tilts

    def slopes(self, reach: float) -> Floats:
        """``(n, 2, 2)``: for each pad, the tangent of the contact normal's tilt, toward y and toward z.

        Where the pad's face touches the part, the contact normal is the pad's own, so it has no tilt. Only
        where the part rises past an edge of the pad does that edge press on it, along the part's normal.
        """
        rises = (self.weights(reach)[:, :, None] @ self.rises)[:, :, 0]
        y, z = self.grid.T
        tip = self.gripper.width / 2
        edges = y == -tip, y == tip, z == tip
        # Each of these is 1 if that edge of the pad touches the part, and falls to 0 as its gap grows.
        left, right, front = (np.exp(self.gaps[..., edge].min(axis=2) / -reach) for edge in edges)
        share_along_y = np.where(rises[..., 0] > 0, right, left)
        share_along_z = np.where(rises[..., 1] > 0, front, 0)
        return rises * np.dstack([share_along_y, share_along_z])

    def runs(self, directions: Floats) -> Floats:
        """``(n, 1, k)``: how far each grid point can move on the pad, along ``(n, 2)`` unit vectors."""
        tip, directions = self.gripper.width / 2, directions[:, None, None]
        to_an_edge = np.where(directions > 0, tip - self.grid, np.add(self.grid, (tip, self.gripper.depth)))
        runs = np.where(np.abs(directions) > 1e-6, to_an_edge / np.abs(directions).clip(1e-6), np.inf)
        return np.minimum(runs[..., 0], runs[..., 1]).clip(0, tip + self.gripper.depth)


def touch(mesh: Mesh, gripper: Gripper, poses: Floats, openings: Floats) -> Pads:
    """Cast the rays from both pads, at each of ``(n, 4, 4)`` poses."""
    tip = gripper.width / 2
    axes = poses[:, None, :3, :3]
    rows = np.concatenate([tip * _ROWS_AHEAD, -gripper.depth * _ROWS_BEHIND])
    grid = np.stack(np.meshgrid(tip * _COLUMNS, rows), axis=-1).reshape(-1, 2)
    shape = len(poses), 2, len(grid)
    closing = np.broadcast_to(-_SIDES[:, None, None] * axes[:, :, None, :, 0], (*shape, 3))
    middles = poses[:, None, None, :3, 3] + grid @ axes[..., 1:].mT
    starts = (middles - openings[:, None, None, None] / 2 * closing).reshape(-1, 3)
    closing = closing.reshape(-1, 3)

    rays, ends, inward = mesh._surface.first_hits(starts, closing)
    opening = openings[rays // (2 * len(grid))]
    lengths = ((ends - starts[rays]) * closing[rays]).sum(axis=1)
    # A ray must meet the part from outside, and before it reaches the other pad.
    met = ((inward * closing[rays]).sum(axis=1) > 0) & (lengths < opening)
    heights, normals = np.full(len(starts), -np.inf), np.zeros_like(starts)
    heights[rays[met]] = (opening / 2 - lengths)[met]
    normals[rays[met]] = inward[met]
    normals = normals.reshape(*shape, 3) @ axes
    rises = normals[..., 1:] / np.abs(normals[..., :1]).clip(_STEEPEST_COSINE)
    return Pads(gripper, poses, grid, heights.reshape(shape), rises)
