"""The right answer and the common mistakes of question 3."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.planning import Gripper

_GRIPPER = Gripper()
_SIDE = _GRIPPER.width / 2


def _in_frame(points: Floats, pose: Floats) -> Floats:
    return (points - pose[:3, 3]) @ pose[:3, :3]


def _gaps(
    points: Floats,
    pose: Floats,
    opening: float,
    *,
    place: Callable[[Floats, Floats], Floats] = _in_frame,
    size: Callable[[Floats], Floats] = np.abs,
    signed: str = "",
    share: float = 0.5,
    side: float = _SIDE,
    thickness: float = _GRIPPER.thickness,
    tips: float = _SIDE,
    palm: float = -_GRIPPER.depth,
    least: float = 0,
) -> Floats:
    """How far the gripper travels to touch each point, or infinity."""
    x, y, z = place(points, pose).T
    gaps = z - np.where(size(x) < share * opening, palm, tips)
    across, beside = (x if signed == "x" else size(x)), (y if signed == "y" else size(y))
    in_the_way = (across < share * opening + thickness) & (beside < side) & (gaps > least)
    return np.where(in_the_way, gaps, np.inf)


def answer(points: Floats, pose: Floats, opening: float, **fault: Any) -> float:
    return _gaps(points, pose, opening, **fault).min()


def expected(points: Floats, pose: Floats, opening: float) -> tuple[Floats, Floats]:
    """How far the gripper travels to touch each point, and the points in the gripper's frame."""
    return _gaps(points, pose, opening), _in_frame(points, pose)


_FRAME = "Subtract the gripper's origin, and then take a dot product with each column of the rotation."
_PALM = "A point between the fingers passes their tips, and meets the palm 40 mm behind the origin."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the pose is ignored", _FRAME, place=lambda points, pose: points),
    mistake("the points are not rotated", _FRAME, place=lambda points, pose: points - pose[:3, 3]),
    mistake("the origin is not subtracted", _FRAME, place=lambda points, pose: points @ pose[:3, :3]),
    mistake(
        "the rotation is applied in the wrong direction",
        _FRAME,
        place=lambda points, pose: (points - pose[:3, 3]) @ pose[:3, :3].T,
    ),
    mistake(
        "the origin is subtracted after the rotation",
        _FRAME,
        place=lambda points, pose: points @ pose[:3, :3] - pose[:3, 3],
    ),
    mistake(
        "the pose is used instead of its inverse",
        "The pose transforms points out of the gripper's frame, but you must transform them into it. "
        f"{_FRAME}",
        place=lambda points, pose: points @ pose[:3, :3].T + pose[:3, 3],
    ),
    mistake(
        "only one side is tested",
        "The gripper is symmetric, so test the absolute values of x and y.",
        size=np.positive,
    ),
    *(
        mistake(
            "only one side is tested",
            f"The gripper is symmetric, so test the absolute value of {axis}.",
            signed=axis,
        )
        for axis in "xy"
    ),
    mistake(
        "the opening is not halved",
        "The inner face of each finger is half of the opening away from the origin.",
        share=1,
    ),
    mistake(
        "y is ignored",
        "The gripper is only 20 mm wide, so it does not touch the points beside it.",
        side=np.inf,
    ),
    mistake("the width is not halved", "The gripper extends 10 mm to each side, along y.", side=2 * _SIDE),
    mistake(
        "the fingers have no outer face",
        "Each finger is 10 mm thick, so it does not touch points that are farther out.",
        thickness=np.inf,
    ),
    mistake("the fingers end at the origin", "The fingertips are 10 mm beyond the origin.", tips=0),
    mistake("the palm is left out", _PALM, palm=-np.inf),
    mistake("the gap between the fingers is treated as solid", _PALM, palm=_SIDE),
    mistake("the back of the palm is used", _PALM, palm=-_GRIPPER.depth - _GRIPPER.thickness),
    mistake(
        "points behind the gripper are counted",
        "The gripper never meets a point that it has passed.",
        least=-np.inf,
    ),
]
TOGETHER = 2
