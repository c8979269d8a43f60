"""Which of a model's joints can be set, how far, and how strongly."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._validation import Floats, read_only
from ..errors import GraspError
from .actuators import torque_limits
from .descriptions import Description, Mimic
from .spatial import Drive, joint_names, joints_moving, tendon_coefficients


def find_drive(mujoco: Any, model: Any, description: Description, given_limits: Any) -> Drive:
    names = joint_names(model)
    mimics = description.mimics | _equalities(mujoco, model, names)
    in_order = dict.fromkeys(name for name in [*description.order, *names] if name in names)
    free = [name for name in in_order if name not in mimics]

    gears, offsets = np.zeros((len(names), len(free))), np.zeros(len(names))
    for row, name in enumerate(names):
        leader, multiplier, offsets[row] = _leader_of(name, mimics, free)
        gears[row, free.index(leader)] = multiplier
    if not np.isfinite([*gears.flat, *offsets]).all():
        raise GraspError("A joint mimics another with a multiplier or an offset that is not a finite number.")

    ranges, shared_rows, shared_ranges = _ranges(mujoco, model, free, gears, offsets)
    limits = torque_limits(mujoco, model, free, gears, given_limits)
    return Drive(
        tuple(free), read_only(ranges), read_only(limits), gears, offsets, shared_rows, shared_ranges
    )


def _ranges(mujoco: Any, model: Any, free: list[str], gears: Floats, offsets: Floats) -> tuple[Floats, ...]:
    """The range of each free joint, narrowed by the ranges of its followers and of its own tendons.

    A tendon over several free joints limits only a sum of them. Its row and its range are returned too.
    """
    names, each_joint = joint_names(model), np.eye(model.njnt)
    limited = [
        (f"joint {names[joint]!r}", each_joint[joint], model.jnt_range[joint])
        for joint in np.flatnonzero(model.jnt_limited)
    ]
    for tendon in np.flatnonzero(model.tendon_limited).tolist():
        title = f"tendon {model.tendon(tendon).name!r}"
        coefficients = tendon_coefficients(mujoco, model, tendon)
        if coefficients is None:
            raise GraspError(
                f"The spatial {title} has a range, which limits the joints in a way that changes with the "
                "pose. Remove that range, and give each joint its own."
            )
        limited.append((title, coefficients, model.tendon_range[tendon]))

    ranges = np.tile([-np.inf, np.inf], (len(free), 1))
    shared_rows, shared_ranges = [], []
    for title, coefficients, span in limited:
        row, span = coefficients @ gears, span - coefficients @ offsets
        if np.count_nonzero(row) > 1:
            shared_rows.append(row)
            shared_ranges.append(span)
        elif row.any():
            column = np.flatnonzero(row)[0]
            low, high = np.sort(span / row[column])
            ranges[column] = max(ranges[column, 0], low), min(ranges[column, 1], high)
            if ranges[column, 0] >= ranges[column, 1]:
                raise GraspError(
                    f"The range of {title} leaves joint {free[column]!r} no room to move, given the other "
                    "ranges that apply to it. Correct that range in the file. If a joint follows another "
                    "with a negative multiplier, its range needs the opposite sign."
                )
    return ranges + 0.0, np.reshape(shared_rows, (-1, len(free))), np.reshape(shared_ranges, (-1, 2))


def _leader_of(name: str, mimics: Mapping[str, Mimic], free: list[str]) -> Mimic:
    """Follow a chain of mimics to the joint that can be set."""
    chain = Mimic(name, 1.0, 0.0)
    for _ in range(len(mimics)):
        if chain.leader in mimics:
            leader, multiplier, offset = mimics[chain.leader]
            chain = Mimic(leader, chain.multiplier * multiplier, chain.offset + chain.multiplier * offset)
    if chain.leader not in free:
        raise GraspError(
            f"Joint {name!r} mimics {chain.leader!r}, which is missing, is fixed, or mimics it in turn. "
            f"Name one of these instead: {', '.join(free)}."
        )
    return chain


def _equalities(mujoco: Any, model: Any, names: list[str]) -> dict[str, Mimic]:
    """An MJCF's way to make one joint follow another. It measures each from its reference value."""
    mimics = {}
    for index in np.flatnonzero(model.eq_active0):
        one, other = model.eq_obj1id[index], model.eq_obj2id[index]
        data = model.eq_data[index]  # for two joints, the coefficients of a quartic, the constant first
        if model.eq_type[index] == mujoco.mjtEq.mjEQ_TENDON:
            raise _cannot_follow("ties tendons together")
        if model.eq_type[index] != mujoco.mjtEq.mjEQ_JOINT:
            by_site = model.eq_objtype[index] == mujoco.mjtObj.mjOBJ_SITE
            bodies = model.site_bodyid[[one, other]] if by_site else (one, other)
            if any(joints_moving(model, body) for body in bodies):
                raise _cannot_follow("closes a loop of links")
        elif other < 0 or data[2:5].any():
            raise _cannot_follow(f"locks joint {names[one]!r}, or ties it to another by a curve")
        else:
            offset = model.qpos0[one] + data[0] - data[1] * model.qpos0[other]
            mimics[names[one]] = Mimic(names[other], data[1], offset)
    return mimics


def _cannot_follow(action: str) -> GraspError:
    return GraspError(
        f"An <equality> in this file {action}. A hand here is a tree of links, in which a joint may follow "
        "another in proportion. Remove that equality, or write it as such a <joint> equality."
    )
