"""Running a rig, and reading the outcome from its motion alone."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from .._validation import Bools, Floats, read_only
from ..analysis.grasp import Grasp
from .mjcf import tag
from .pieces import Whole
from .rig import RAIL, Rig
from .stage import Stage
from .stepping import FRAME
from .trial import Trial

#: An object that has shifted or turned by this much has moved.
SHIFT, TURN = 0.001, np.radians(1)
#: It is at rest if it and the fingers move at under this many radii a second, for this many frames.
REST_SPEED, REST_FRAMES = 0.002, 10
#: The most seconds to wait for that.
PATIENCE = 10.0
# After this many frames with no touch and no load, the drag has stopped the object.
_LOOSE_FRAMES = 60


class Run:
    """A rig in the engine, with its record so far."""

    def __init__(self, mujoco: Any, rig: Rig, step: float) -> None:
        self.rig, self._step = rig, step
        self._d = rig.g.dimension
        self._finger_count = len(rig.forces)
        self._stage = Stage(mujoco, rig, step)
        self._positions: list[Floats] = [self._data.qpos.copy()]
        self._forces: list[Floats] = [np.zeros((self._finger_count, 3))]
        self._quiet_frames = self._loose_frames = 0
        self._gone = False
        # These turn each of the engine's velocities into radii a second.
        self._per_radius = np.full(len(self._data.qvel), 1 / rig.shape.radius)
        self._per_radius[self._d : -self._finger_count] = 1  # the angular velocities need no scaling

    @property
    def _data(self) -> Any:
        return self._stage.world.data

    @property
    def _travels(self) -> Floats:
        return self._positions[-1][-self._finger_count :]

    def settle(self) -> None:
        """Squeeze with no load, until all is still."""
        self.wait()
        self._settled = len(self._positions)
        self._state = self._stage.save()

    def rewind(self) -> None:
        """Go back to the end of `settle`."""
        self._stage.restore(self._state)
        del self._positions[self._settled :], self._forces[self._settled :]
        self._gone, self._loose_frames = False, 0

    def apply(self, loads: Iterable[Floats]) -> None:
        """Apply each load for one frame. The last load stays on."""
        self._quiet_frames = 0
        for load in loads:
            if self._gone:
                return
            self._data.ctrl[self._finger_count :] = load
            self._advance()

    def wait(self) -> None:
        for _ in range(round(PATIENCE / FRAME)):
            if self._quiet_frames >= REST_FRAMES or self._gone:
                return
            self._advance()

    def _advance(self) -> None:
        self._stage.advance()
        self._positions.append(self._data.qpos.copy())
        fingers = slice(2, 2 + self._finger_count)  # bodies 0 and 1 are the world and the object
        self._forces.append(self._stage.world.pushes(fingers))
        speeds = np.abs(self._data.qvel * self._per_radius)
        self._quiet_frames = self._quiet_frames + 1 if speeds.max() < REST_SPEED else 0
        self._gone = np.abs(self._data.qpos[: self._d]).max() > RAIL * self.rig.shape.radius
        self._loose_frames = 0 if self._forces[-1].any() else self._loose_frames + 1
        if self._loose_frames == _LOOSE_FRAMES and not self._data.ctrl.any():
            self._gone = self._gone or not self._is_on_a_rail()

    def _is_on_a_rail(self) -> bool:
        """Whether the object lies in the way of any finger."""
        shape = self.rig.shape
        travels = np.linspace(self._travels, RAIL * shape.radius, 100)  # along the rest of each rail
        ahead = self._tips_on_object(travels)
        reach = 0.03 * shape.radius
        if not isinstance(self.rig.pieces, Whole):
            return bool(self.rig.pieces.near(ahead.reshape(-1, self._d), reach))
        nearest, _ = shape.project(ahead)
        return bool(np.linalg.norm(nearest - ahead, axis=-1).min() < reach)

    def _tips_on_object(self, travels: Floats) -> Floats:
        """The fingertips after ``(..., k)`` travels, in the object's frame."""
        return self._stage.on_object(self.rig.tips + travels[..., None] * self.rig.g.normals)

    def _touching(self) -> Bools:
        return np.linalg.norm(self._forces[-1], axis=1) > 1e-3 * self.rig.forces.max()

    def is_held(self) -> bool:
        return self._quiet_frames >= REST_FRAMES and not self._gone and bool(self._touching().any())

    def has_moved(self, since_settling: bool = False) -> bool:
        d = self._d
        first_frame = self._settled - 1 if since_settling else 0
        positions = np.array(self._positions[first_frame:])
        shifts = np.linalg.norm(positions[:, :d] - positions[0, :d], axis=1)
        turns = positions[:, d : -self._finger_count]
        if d == 2:
            angles = np.abs(turns - turns[0])
        else:
            angles = 2 * np.arccos(np.minimum(np.abs(turns @ turns[0]), 1))  # between unit quaternions
        return bool(shifts.max() >= SHIFT or angles.max() >= TURN)

    def finish(self, shown_load: Floats) -> Trial:
        """Give a moving object the time to stop or to leave, and then judge it."""
        if self.has_moved():
            self.wait()
        if not self.has_moved() and self._touching().any():
            outcome = "holds"
        else:
            outcome = "reseats" if self.is_held() else "escapes"

        g, d = self.rig.g, self._d
        positions = np.array(self._positions)
        poses = self._stage.poses(positions)
        travels = positions[:, -self._finger_count :]
        fingers = g.points + travels[:, :, None] * g.normals
        controls = np.concatenate([np.zeros(self._finger_count), shown_load])
        loaded = tag("key", name="loaded", qpos=positions[self._settled - 1], ctrl=controls)
        return Trial(
            outcome,
            times=read_only(FRAME * np.arange(len(poses))),
            poses=read_only(poses),
            forces=read_only(np.array(self._forces)[:, :, :d]),
            fingers=read_only(fingers),
            settled=FRAME * (self._settled - 1),
            final=None if outcome == "escapes" else self._grasp(),
            mjcf=self.rig.mjcf(self._step, self._stage.used.values(), loaded, memory=self._stage.memory),
        )

    def _grasp(self) -> Grasp:
        g, touching = self.rig.g, self._touching()
        points, normals = self._contacts(touching)
        return Grasp(
            points, normals, g.mu[touching], torsion=g.torsion[touching], center=g.center, length=g.length
        )

    def _contacts(self, fingers: Bools) -> tuple[Floats, Floats]:
        """Where these fingers now touch, and the inward normals, in the object's frame."""
        return self.rig.shape.project(self._tips_on_object(self._travels)[fingers])
