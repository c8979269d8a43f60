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


@dataclass(frozen=True, eq=False)
class Pads:
    """What k rays from each pad meet, for n poses. Everything but ``poses`` is in the gripper's frame."""

    gripper: Gripper
    poses: Floats
    #: ``(k, 2)``: the y and z of each ray.
    grid: Floats
    #: ``(n, 2, k)``: how far the part stands out from the plane x = 0 toward each pad. It is −inf for a miss.
    heights: Floats
    #: ``(n, 2, k, 3)``: the part's inward normals.
    normals: Floats

    @cached_property
    def both_touch(self) -> Bools:
        return np.isfinite(self.heights.max(axis=2).min(axis=1))

    @cached_property
    def peaks(self) -> Floats:
        """``(n, 2)``: the height at which each pad stops."""
        return np.where(self.both_touch[:, None], self.heights.max(axis=2), 0)

    @property
    def contacts(self) -> Floats:
        """``(n, 2, 3)``: where each pad touches first, in the part's axes."""
        local = np.dstack([self.peaks * _SIDES, self.grid[self.heights.argmax(axis=2)]])
        return local @ self.poses[:, :3, :3].mT + self.poses[:, None, :3, 3]

    def closeness(self, reach: float) -> Floats:
        """``(n, 2, k)``: 1 where the closed pad touches, falling by e for every ``reach`` of the gap."""
        return np.exp(np.minimum(self.heights - self.peaks[..., None], 0) / reach)

    def mean(self, values: Floats, reach: float) -> Floats:
        """For each pad, the mean of ``(..., k, m)`` values, weighted by their `closeness`: ``(n, 2, m)``."""
        weights = self.closeness(reach)[:, :, None]
        return (weights @ values)[:, :, 0] / weights.sum(axis=3).clip(1e-12)

    def straightened(self, reach: float) -> Pads:
        """The same, once the closing pads have turned the part so that it lies square between them.

        If the part leans, it rises toward one pad where it falls away from the other. Turning takes out that
        difference, and leaves only the slope that both sides share.
        """
        tilts = self._tilts(reach)
        corrections = _SIDES[:, None] * (tilts[:, :1] - tilts[:, 1:]) / 2
        normals = self.normals.copy()
        normals[..., 1:] += corrections[:, :, None] * np.abs(normals[..., :1])
        return replace(self, heights=self.heights + corrections @ self.grid.T, normals=normals)

    def _tilts(self, reach: float) -> Floats:
        """``(n, 2, 2)``: how steeply the part rises toward each pad, along y and along z."""
        normals = self.mean(self.normals, reach)
        return normals[..., 1:] / np.abs(normals[..., :1]).clip(_STEEPEST_COSINE)

    def slopes(self, reach: float) -> Floats:
        """``(n, 2, 2)``: for each pad, the tangent of the contact normal's tilt, toward y and toward z.

        Where the pad's face touches the part, the contact normal is the pad's own, so it has no tilt. Only
        where the part rises past an edge of the pad does that edge press on it, along the part's normal.
        """
        tilts = self._tilts(reach)
        (y, z), tip, closeness = self.grid.T, self.gripper.width / 2, self.closeness(reach)
        left, right, front = (closeness[..., edge].max(axis=2) for edge in (y == -tip, y == tip, z == tip))
        return tilts * np.dstack([np.where(tilts[..., 0] > 0, right, left), front * (tilts[..., 1] > 0)])

    def runs(self, directions: Floats) -> Floats:
        """``(n, k)``: how far each point of the grid can move along ``(n, 2)`` unit vectors, on the pad."""
        tip, directions = self.gripper.width / 2, directions[:, None]
        to_an_edge = np.where(directions > 0, tip - self.grid, np.add(self.grid, (tip, self.gripper.depth)))
        return (to_an_edge / np.abs(directions).clip(1e-9)).min(axis=2).clip(0, tip + self.gripper.depth)


def touch(mesh: Mesh, gripper: Gripper, poses: Floats, openings: Floats) -> Pads:
    tip, axes = gripper.width / 2, poses[:, None, :3, :3]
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
    heights[rays[met]], normals[rays[met]] = (opening / 2 - lengths)[met], inward[met]
    return Pads(gripper, poses, grid, heights.reshape(shape), normals.reshape(*shape, 3) @ axes)
