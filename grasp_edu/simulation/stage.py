"""A rig in the engine, which is given only the pieces of the object that are near the fingers.

If a finger gets to a piece that the engine lacks, the model is built anew and the frame is run again.
So the fingers always meet the true surface, however far they go.
"""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from .._validation import Floats
from ..analysis.matrix import rotation
from .pieces import Piece, Whole
from .rig import Rig
from .stepping import OutOfWorkingMemory, World

# A finger's path is checked at points this many radii of the object apart.
_STRIDE = 0.01
# A new model also gets the pieces within this many radii of the path, so that it need not be rebuilt soon.
_SPARE = 0.05
_MOST_STRIDES = 100
# The engine's working memory grows with the square of the number of contacts. This is enough for about 1,400.
_MOST_MEMORY = 256 * 2**20


class Stage:
    """The engine's positions are the object's slides, its turn, and then the rails."""

    def __init__(self, mujoco: Any, rig: Rig, step: float) -> None:
        self._mujoco, self._rig, self._step = mujoco, rig, step
        self._d, self._finger_count = rig.g.dimension, len(rig.forces)
        #: Every piece that the engine has had.
        self.used: dict[Any, Piece] = {}
        #: The engine's working memory in bytes, or None while MuJoCo's default is enough.
        self.memory: int | None = None
        # The hand is covered by balls. The model is known to have every piece near the centres in `_checked`.
        self._checked, self._ball_radius = rig.balls(np.zeros(self._finger_count))
        self._build(self._checked)

    def save(self) -> Floats:
        kind = self._mujoco.mjtState.mjSTATE_INTEGRATION
        state = np.empty(self._mujoco.mj_stateSize(self.world.model, kind))
        self._mujoco.mj_getState(self.world.model, self.world.data, state, kind)
        return state

    def restore(self, state: Floats) -> None:
        kind = self._mujoco.mjtState.mjSTATE_INTEGRATION
        self._mujoco.mj_setState(self.world.model, self.world.data, state, kind)

    def advance(self) -> None:
        """Run one frame."""
        if isinstance(self._rig.pieces, Whole):
            return self.world.advance()
        state = self.save()
        start = self._ball_centers()
        stride = _STRIDE * self._rig.shape.radius
        paths = []
        while True:
            self._advance_with_enough_memory(state)
            end = self._ball_centers()
            if max(_farthest(start, self._checked), _farthest(end, self._checked)) < stride:
                return None
            strides = min(_farthest(start, end) // stride, _MOST_STRIDES)
            paths.append(np.linspace(start, end, int(strides) + 2).reshape(-1, self._d))
            needed = self._rig.pieces.near(paths[-1], self._ball_radius + stride)
            if needed.keys() <= self._present.keys():
                self._checked = end
                return None
            # A piece was missing, so add it and run the frame again.
            self._build(np.vstack(paths))
            self._checked = start
            self.restore(state)

    def poses(self, positions: Floats) -> Floats:
        """The object's poses, as in a `Trial`, from rows of the engine's positions."""
        turns = positions[:, self._d : -self._finger_count]
        if self._d == 3:
            turns = Rotation.from_quat(np.roll(turns, -1, axis=1)).as_rotvec()  # SciPy puts w last
        return np.hstack([positions[:, : self._d], turns])

    def on_object(self, points: Floats) -> Floats:
        """Points that are given in fixed axes, in the frame of the object as it now lies."""
        position = self.world.data.qpos
        centroid = self._rig.shape.centroid
        if self._d == 2:
            turn = rotation(position[2])
        else:
            turn = np.empty((3, 3))
            self._mujoco.mju_quat2Mat(turn.ravel(), position[3:7])  # at every frame, SciPy would be too slow
        return (points - (centroid + position[: self._d])) @ turn + centroid

    def _advance_with_enough_memory(self, state: Floats) -> None:
        """Run one frame from this state. A flat pad on a detailed face can make hundreds of contacts."""
        while True:
            try:
                return self.world.advance()
            except OutOfWorkingMemory:
                if self.world.model.narena >= _MOST_MEMORY:
                    raise
            self.memory = min(2 * self.world.model.narena, _MOST_MEMORY)
            self._load()
            self.restore(state)

    def _ball_centers(self) -> Floats:
        """The centres of the balls that cover the hand, in the object's frame."""
        travels = self.world.data.qpos[-self._finger_count :]
        centers, _ = self._rig.balls(travels)
        return self.on_object(centers)

    def _build(self, points: Floats) -> None:
        pieces = self._rig.pieces.near(points, self._ball_radius + _SPARE * self._rig.shape.radius)
        self.used |= pieces
        self._present = pieces
        self._load()

    def _load(self) -> None:
        mjcf = self._rig.mjcf(self._step, self._present.values(), memory=self.memory)
        self.world = World(self._mujoco, mjcf)


def _farthest(points: Floats, others: Floats) -> float:
    steps = points - others
    return float(np.einsum("ij,ij->i", steps, steps).max() ** 0.5)
