"""A parallel-jaw gripper as three boxes, and the frame that it is placed by."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, as_non_negative, as_positive, brief
from ..errors import GraspError


@dataclass(frozen=True)
class Gripper:
    """Two flat fingers, and the palm that joins them. Lesson 17 draws it.

    Its origin is midway between the fingers, ``width / 2`` behind their tips. The fingers close along x,
    and z is the way that the gripper advances. Each finger's whole inner face is its pad.

    Parameters
    ----------
    opening : float
        The widest gap between the fingers, in metres.
    depth : float
        From the origin back to the palm.
    width : float
        The size of the fingers and the palm along y.
    thickness : float
        That of a finger, along x, and of the palm, along z.

    Examples
    --------
    >>> Gripper(opening=0.05).boxes(0.04)[1].tolist()
    [[0.02, -0.01, -0.04], [0.03, 0.01, 0.01]]
    """

    opening: float = 0.085
    depth: float = 0.04
    width: float = 0.02
    thickness: float = 0.01

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, as_positive(getattr(self, field.name), field.name))

    def boxes(self, opening: ArrayLike, travel: float = 0.0) -> Floats:
        """Return the lowest and highest corner of each finger and then the palm, ``(..., 3, 2, 3)``.

        With ``travel``, each box also covers what it passes through on the last metres of its approach.
        """
        inner, travel = as_floats(opening, "opening") / 2, as_non_negative(travel, "travel")
        outer, side = inner + self.thickness, self.width / 2
        corners = np.empty((*inner.shape, 3, 2, 3))
        corners[..., 0, 0] = np.stack([-outer, inner, -outer], axis=-1)
        corners[..., 1, 0] = np.stack([-inner, outer, outer], axis=-1)
        corners[..., 1] = -side, side
        corners[..., 0, 2] = np.array([0, 0, -self.thickness]) - self.depth - travel
        corners[..., 1, 2] = side, side, -self.depth
        return corners


def frames(contacts: Floats, rolls: Floats) -> Floats:
    """The ``(..., 4, 4)`` poses at ``(..., 2, 3)`` contacts, turned about their line by ``(...)`` angles."""
    x = contacts[..., 1, :] - contacts[..., 0, :]
    x = x / np.linalg.norm(x, axis=-1, keepdims=True)
    across = np.cross(x, np.eye(3)[np.abs(x).argmin(axis=-1)])
    across /= np.linalg.norm(across, axis=-1, keepdims=True)
    other = np.cross(x, across)
    cos, sin = np.cos(rolls)[..., None], np.sin(rolls)[..., None]
    poses = np.zeros((*np.shape(rolls), 4, 4))
    poses[..., :3, 0] = x
    poses[..., :3, 1] = cos * across + sin * other
    poses[..., :3, 2] = cos * other - sin * across
    poses[..., :3, 3] = contacts.mean(axis=-2)
    poses[..., 3, 3] = 1
    return poses


def downward_rolls(contacts: Floats) -> Floats:
    """For each of ``(n, 2, 3)`` pinches, the angle at which `frames` points the gripper most nearly down."""
    unrolled = frames(contacts, np.zeros(len(contacts)))
    return np.arctan2(unrolled[:, 2, 1], -unrolled[:, 2, 2])


def check_gripper(gripper: Any) -> None:
    if not isinstance(gripper, Gripper):
        raise GraspError(f"gripper must be a Gripper, not {brief(gripper)}. Make one: planning.Gripper().")


def as_poses(poses: Any, openings: Any, gripper: Gripper) -> tuple[Floats, Floats]:
    """Check ``(..., 4, 4)`` poses, and give each its opening."""
    if hasattr(poses, "poses"):
        raise GraspError(
            "Give the picks' arrays, picks.poses and picks.openings, and not the picks themselves."
        )
    poses, openings = as_floats(poses, "poses"), as_floats(openings, "openings")
    if poses.shape[-2:] != (4, 4):
        raise GraspError(f"A pose is a 4 × 4 matrix, but poses has shape {poses.shape}.")
    axes = poses[..., :3, :3]
    if not np.allclose(axes @ axes.mT, np.eye(3), atol=1e-3) or not np.allclose(poses[..., 3, :3], 0):
        raise GraspError("A pose's columns must be three unit axes at right angles, and then its origin.")
    if (np.linalg.det(axes) < 0).any():
        raise GraspError(
            "A pose's axes are left-handed, so they mirror the gripper. Make y the cross product z × x."
        )
    if openings.shape not in ((), poses.shape[:-2]) or (openings <= 0).any():
        raise GraspError("openings must be greater than 0: one number, or one for each pose.")
    if (openings > gripper.opening * (1 + 1e-6)).any():
        raise GraspError(
            f"An opening is {openings.max():g} m, but this gripper opens only to {gripper.opening:g} m. "
            "Give openings in metres, or make a wider Gripper(opening=...)."
        )
    return poses, np.broadcast_to(openings, poses.shape[:-2])
