"""From a file to a hand."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._mujoco import engine
from .._validation import brief, explains_options
from ..analysis.limits import MAX_JOINTS
from ..errors import GraspError
from .descriptions import read_description
from .drives import find_drive
from .fingertips import find_tips
from .spatial import Hand

#: The file of the course's own hand.
THREE_FINGERS = Path(__file__).with_name("three_fingers.urdf")


@explains_options
def load(
    path: str | os.PathLike[str],
    tips: Sequence[str] | Mapping[str, ArrayLike] | None = None,
    *,
    torque_limits: float | Mapping[str, float] | None = None,
) -> Hand:
    """Read a hand from a URDF or an MJCF file. Its meshes need not be there.

    Lesson 15 finds the heaviest ball that such a hand can hold.

    Parameters
    ----------
    path : str or Path
        The file. `THREE_FINGERS` is the course's own.
    tips : list of str, or dict
        The links whose origins are the fingertips, or sites in an MJCF. A dict maps each name to the
        fingertip's (x, y, z) in that link's own axes, in metres. The default is the frame that the file puts
        beyond the last joint of each finger. If a finger has none, the error says what to pass.
    torque_limits : float or dict
        Limits to use in place of the file's, in N·m: one for all the joints, or some by the joint's name.

    Returns
    -------
    Hand
        With ``joints``, ``ranges``, ``torque_limits``, ``tips(q)``, ``jacobian(q)`` and ``reach(points)``.

    Examples
    --------
    >>> hand = load(THREE_FINGERS, tips=["tip_0"])
    >>> hand.joints[:3], hand.torque_limits[:3].tolist()
    (('sway_0', 'knuckle_0', 'middle_0'), [0.4, 0.6, 0.3])
    >>> hand.tips(np.zeros(9)).round(6).tolist()
    [[0.05, 0.0, 0.1]]
    """
    if not isinstance(path, str | os.PathLike):
        raise GraspError(f"path must name a file, as in 'hand.urdf', but it is {brief(path)}.")
    file = Path(path).expanduser()
    description = read_description(file)
    with engine() as mujoco:
        try:
            spec = mujoco.MjSpec.from_string(description.xml, include=description.attached)
            _keep_only_kinematics(mujoco, spec)
            model = spec.compile()
        except GraspError:
            raise
        except (ValueError, mujoco.FatalError) as error:
            raise GraspError(f"{file.name} does not describe a hand. MuJoCo says: {_reason(error)}") from None
        positions = (model.body_pos, model.body_quat, model.jnt_pos, model.jnt_axis, model.site_pos)
        if not all(np.isfinite(values).all() for values in positions):
            raise GraspError(f"A position or an axis in {file.name} is not finite. Look for nan or inf.")
        if not 1 <= model.njnt <= MAX_JOINTS:
            raise GraspError(
                f"A hand needs 1 to {MAX_JOINTS} joints that turn or slide, and {file.name} has {model.njnt}."
            )
        drive = find_drive(mujoco, model, description, torque_limits)
        return Hand(model, drive, find_tips(mujoco, model, tips))


def _keep_only_kinematics(mujoco: Any, spec: Any) -> None:
    for joint in spec.joints:
        if joint.type == mujoco.mjtJoint.mjJNT_BALL:
            raise GraspError(f"Joint {joint.name!r} is a ball joint. Write it as three hinges.")
    floating = [joint for joint in spec.joints if joint.type == mujoco.mjtJoint.mjJNT_FREE]
    floating_names = [joint.name for joint in floating]
    on_joints = (mujoco.mjtTrn.mjTRN_JOINT, mujoco.mjtTrn.mjTRN_JOINTINPARENT)
    unwanted = [
        *(each for each in spec.actuators if each.trntype in on_joints and each.target in floating_names),
        *(each for each in spec.actuators if each.trntype == mujoco.mjtTrn.mjTRN_BODY),  # adhesion
        *(each for each in spec.equalities if not each.active),
        *floating,
    ]
    for element in unwanted:
        spec.delete(element)
    spec.compiler.fusestatic = False  # or a fingertip on a fixed joint would vanish into its parent
    spec.compiler.LRopt.mode = mujoco.mjtLRMode.mjLRMODE_NONE  # or each muscle would be simulated
    for body in spec.bodies[1:]:  # MuJoCo refuses a moving link with no mass, though none is needed here
        body.mass = 1
        body.inertia = np.ones(3)
        body.ipos = np.zeros(3)
        body.explicitinertial = True
    spec.memory = 2**20  # in bytes: kinematics needs little working memory


def _reason(error: Exception) -> str:
    """MuJoCo's message without its line numbers, which refer to the reduced XML and not to the file."""
    lines = (line.split(", line ")[0].strip() for line in str(error).splitlines())
    return ". ".join(line.rstrip(".") for line in lines if line) + "."
