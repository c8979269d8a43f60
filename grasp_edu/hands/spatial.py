"""A hand in space. MuJoCo works out where its links are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._mujoco import engine
from .._validation import Floats, as_floats, as_vector, tuple_text
from ..errors import GraspError

#: `reach` puts each tip within this many metres of its point.
ACCURACY = 1e-6
_STARTS = 20


class Tip(NamedTuple):
    """A point that is fixed in one of the model's bodies."""

    name: str
    body: int
    offset: Floats


class Drive(NamedTuple):
    """The joints that can be set. All of the model's joints follow them, at ``gears @ q + offsets``.

    Tendons over several joints also keep ``tendon_rows @ q`` within ``tendon_ranges``.
    """

    names: tuple[str, ...]
    ranges: Floats
    torque_limits: Floats
    gears: Floats
    offsets: Floats
    tendon_rows: Floats
    tendon_ranges: Floats


class Hand:
    """A hand that `load` has read. Its palm is fixed, and everything is in the axes of its file.

    Attributes
    ----------
    joints : tuple of str
        The names, in the order of ``q``. A joint that mimics another is left out, and follows that one.
    ranges : (joints, 2) array
        Each joint's least and greatest value: radians, or metres for a slide. Infinite if it has none.
        The ranges of the joints that follow it are taken into account.
    torque_limits : (joints,) array
        In N·m, or N for a slide. Infinite where the file states none.
    tip_names : tuple of str
    """

    def __init__(self, model: Any, drive: Drive, tips: Sequence[Tip]) -> None:
        self._model, self._drive, self._tips = model, drive, tips
        self.joints, self.ranges, self.torque_limits = drive.names, drive.ranges, drive.torque_limits
        self.tip_names = tuple(tip.name for tip in tips)

    def tips(self, q: ArrayLike) -> Floats:
        """Where the fingertips are: (k, 3)."""
        data = self._posed(q)
        return np.array([place_of(data, tip) for tip in self._tips])

    def jacobian(self, q: ArrayLike) -> Floats:
        """Each tip's velocity, then its rate of turning, for a unit rate of each joint: (k, 6, joints)."""
        data = self._posed(q)
        rows = np.zeros((len(self._tips), 6, self._model.nv))
        with engine() as mujoco:
            for tip, matrix in zip(self._tips, rows, strict=True):
                mujoco.mj_jac(self._model, data, matrix[:3], matrix[3:], place_of(data, tip), tip.body)
        return rows @ self._drive.gears

    def skeleton(self, q: ArrayLike) -> list[Floats]:
        """For each finger, its joints' places from the palm outward, and then its tip's."""
        data = self._posed(q)
        return [
            np.array([*data.xanchor[joints_moving(self._model, tip.body)], place_of(data, tip)])
            for tip in self._tips
        ]

    def reach(self, points: ArrayLike, start: ArrayLike | None = None) -> Floats:
        """Search for a ``q`` within the joints' ranges that puts the tips at (k, 3) points.

        The search starts from ``start``, or from the middle of each range, and then from up to 19 other fixed
        poses, until every tip is within 1 µm. So a failure does not prove that no such ``q`` exists.
        The search does not check for links that collide.
        """
        targets = as_floats(points, "points")
        shape = (len(self._tips), 3)
        if targets.shape != shape:
            raise GraspError(f"points must have shape {shape}, one row a fingertip, not {targets.shape}.")
        low, high = np.where(np.isfinite(self.ranges), self.ranges, [-np.pi, np.pi]).T
        first = (low + high) / 2 if start is None else np.clip(self._as_q(start, "start"), *self.ranges.T)
        others = np.random.default_rng(0).uniform(low, high, (_STARTS - 1, len(self.joints)))
        least_misses = np.full(len(targets), np.inf)
        q = first
        for fresh in [first, *others]:
            guess = np.where(self._joints_to_restart(q, targets), fresh, q)
            q = self._descend(guess, targets)
            misses = np.linalg.norm(self.tips(q) - targets, axis=1)
            if misses.max() <= ACCURACY and np.abs(self._overstretch(q)).max(initial=0) <= ACCURACY:
                return q
            least_misses = min(least_misses, misses, key=np.max)
        if least_misses.max() <= ACCURACY:
            raise GraspError("No pose was found that reaches these points within the tendons' ranges.")
        worst = int(least_misses.argmax())
        raise GraspError(
            f"No pose was found that puts {self.tip_names[worst]!r} at {tuple_text(targets[worst])}: the "
            f"best of {_STARTS} searches missed by {1000 * least_misses[worst]:.3g} mm. Give the points in "
            "metres, in the axes of the hand's file. To see where the fingers go, print hand.tips(q)."
        )

    def _joints_to_restart(self, q: Floats, targets: Floats) -> Any:
        """The joints that move a tip which has not arrived. Only these need a fresh start."""
        missing = np.linalg.norm(self.tips(q) - targets, axis=1) > ACCURACY
        return self.jacobian(q)[missing].any(axis=(0, 1))

    def _descend(self, start: Floats, targets: Floats) -> Floats:
        import scipy

        def residuals(q: Floats) -> Floats:
            return np.append(self.tips(q) - targets, self._overstretch(q))

        def slopes(q: Floats) -> Floats:
            of_tendons = self._drive.tendon_rows * (self._overstretch(q) != 0)[:, None]
            return np.vstack([self.jacobian(q)[:, :3].reshape(targets.size, -1), of_tendons])

        return scipy.optimize.least_squares(
            residuals,
            start,
            jac=slopes,
            bounds=tuple(self.ranges.T),
            method="dogbox",
            gtol=1e-14,
            max_nfev=60,
        ).x

    def _overstretch(self, q: Floats) -> Floats:
        """How far the length of each tendon is outside its range."""
        lengths = self._drive.tendon_rows @ q
        return lengths - np.clip(lengths, *self._drive.tendon_ranges.T)

    def _as_q(self, q: ArrayLike, name: str) -> Floats:
        return as_vector(q, name, len(self.joints), "one for each name in hand.joints")

    def _posed(self, q: ArrayLike) -> Any:
        with engine() as mujoco:
            data = mujoco.MjData(self._model)
            data.qpos[:] = self._drive.gears @ self._as_q(q, "q") + self._drive.offsets
            mujoco.mj_kinematics(self._model, data)
            mujoco.mj_comPos(self._model, data)  # mj_jac needs it
        return data

    def __repr__(self) -> str:
        return f"<Hand: {len(self.joints)} joints, with tips {', '.join(self.tip_names)}>"


def joint_names(model: Any) -> list[str]:
    return [model.joint(index).name or f"joint {index}" for index in range(model.njnt)]


def tendon_coefficients(mujoco: Any, model: Any, tendon: int) -> Floats | None:
    """How much a fixed tendon lengthens for a unit of each of the model's joints. None for a spatial one."""
    path = slice(model.tendon_adr[tendon], model.tendon_adr[tendon] + model.tendon_num[tendon])
    if (model.wrap_type[path] != mujoco.mjtWrap.mjWRAP_JOINT).any():
        return None
    return np.bincount(model.wrap_objid[path], model.wrap_prm[path], model.njnt).astype(float)


def joints_moving(model: Any, body: int) -> list[int]:
    """The model's joints between the palm and a body, in that order."""
    joints: list[int] = []
    while body:
        joints = np.flatnonzero(model.jnt_bodyid == body).tolist() + joints
        body = model.body_parentid[body]
    return joints


def place_of(data: Any, tip: Tip) -> Floats:
    return data.xpos[tip.body] + data.xmat[tip.body].reshape(3, 3) @ tip.offset
