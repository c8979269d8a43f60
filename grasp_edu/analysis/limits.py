"""A hand's limits other than friction: on each normal force (a "cap"), and on each joint's torque."""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, brief, first_index, read_only, subscript
from ..errors import GraspError
from .grasp import Grasp

MAX_JOINTS = 200


class ForceLimits(NamedTuple):
    """Infinity stands for no limit. If no Jacobian was given, the number of joints is 0."""

    max_normal: Floats  # (k,)
    jacobian: Floats  # (k, d or 6, joints)
    torque_limits: Floats  # (joints,)

    @property
    def has_caps(self) -> bool:
        return min(self.max_normal.tolist()) < math.inf

    @property
    def has_torque_limits(self) -> bool:
        return min(self.torque_limits.tolist(), default=math.inf) < math.inf

    @property
    def any(self) -> bool:
        return self.has_caps or self.has_torque_limits

    def without_caps(self) -> ForceLimits:
        return self._replace(max_normal=np.full_like(self.max_normal, np.inf))

    def without_torque_limits(self) -> ForceLimits:
        return self._replace(torque_limits=np.full_like(self.torque_limits, np.inf))

    def for_friction_alone(self) -> ForceLimits:
        return self.without_caps().without_torque_limits() if self.any else self

    def joint_torques(self, g: Grasp, forces: Floats, torques: Floats) -> Floats:
        """τ = Σ Jᵢᵀ fᵢ. If each Jacobian has six rows, each fᵢ ends with its finger's twisting moment."""
        if self.jacobian.shape[1] == 6:
            forces = np.hstack([forces, torques[:, None] * g.normals])
        return np.einsum("kdj,kd->j", self.jacobian, forces)


def as_limits(
    g: Grasp,
    max_normal: ArrayLike | None = None,
    jacobian: ArrayLike | None = None,
    torque_limits: ArrayLike | None = None,
) -> ForceLimits:
    contacts, d = g.points.shape
    if max_normal is None and jacobian is None and torque_limits is None:
        return _no_limits(contacts, d)
    if jacobian is None and torque_limits is not None:
        raise GraspError(
            "torque_limits needs jacobian too, which gives the joint torques that each contact force needs."
        )
    matrices = np.zeros((contacts, d, 0)) if jacobian is None else _as_jacobian(jacobian, contacts, d)
    caps = as_bounds(max_normal, "max_normal", contacts, "contacts")
    return ForceLimits(caps, matrices, as_bounds(torque_limits, "torque_limits", matrices.shape[2], "joints"))


@functools.lru_cache(maxsize=32)
def _no_limits(contacts: int, d: int) -> ForceLimits:
    return ForceLimits(
        max_normal=read_only(np.full(contacts, np.inf)),
        jacobian=read_only(np.zeros((contacts, d, 0))),
        torque_limits=read_only([]),
    )


def _as_jacobian(value: ArrayLike, contacts: int, d: int) -> Floats:
    jacobian = as_floats(value, "jacobian")
    heights = (2,) if d == 2 else (3, 6)
    if jacobian.ndim != 3 or len(jacobian) != contacts or jacobian.shape[1] not in heights:
        wanted = " or ".join(f"({contacts}, {height}, joints)" for height in heights)
        stacked = jacobian.ndim == 2 and len(jacobian) == contacts * d
        raise GraspError(
            f"jacobian must have shape {wanted}, one matrix for each contact, but it has shape "
            f"{jacobian.shape}." + (f" Try jacobian.reshape({contacts}, {d}, -1)." if stacked else "")
        )
    if jacobian.shape[2] > MAX_JOINTS:
        raise GraspError(f"A hand may have {MAX_JOINTS} joints, and jacobian has {jacobian.shape[2]:,}.")
    return read_only(jacobian)


def as_bounds(value: Any, name: str, count: int, things: str) -> Floats:
    if value is None:
        return read_only(np.full(count, np.inf))
    try:
        bounds = np.asarray(value).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        raise GraspError(
            f"{name} must hold real numbers, with np.inf for no limit: {brief(value)}."
        ) from None
    if bounds.shape not in ((), (count,)):
        raise GraspError(
            f"{name} has shape {bounds.shape}. Give one number, or one for each of the {count} {things}."
        )
    if not (bounds >= 0).all():
        index = first_index(~(bounds >= 0))
        raise GraspError(
            f"{subscript(name, index)} is {bounds[index]:g}, but it must be 0 or more, or np.inf for none."
        )
    return read_only(np.broadcast_to(bounds, count))
