"""Question 4: a pose that reaches a box under a shelf."""

import itertools
from typing import Any

import numpy as np
import scipy

from ..._validation import Floats, tuple_text
from ...planning import Gripper
from ...planning.collision import lowest_points, touches
from ...plots.scene import Scene
from ..answers import Mistake, read_numbers
from ..cases import FAILING
from ..question import Question

_GRIPPER = Gripper()
_OPENING = 0.07
_APPROACH_LENGTH = 1.0
_TOP = 0.05
_FRONT = -0.06
_BOX = np.array([(-0.03, _FRONT, 0), (0.03, -_FRONT, _TOP)])
_OFF_CENTRE = 0.001  # how far the pinch may be from the centre, in metres
_ASKEW = np.radians(1)  # how far the closing direction may be from the x axis
_ROUNDING = 1e-9

_NOT_A_POSE = "not a pose"
_MIRRORED = "a left-handed frame"
_UNITS = "the origin is not in metres"
_LINE = "the jaws close in the wrong direction"
_CENTRE = "the pinch is off centre"
_SHALLOW = "the pinch is too shallow"
_TABLE = "the gripper hits the table"
_PART = "the gripper hits the box"
_SHELF = "the gripper hits the shelf"
_ROWS = "the axes are in rows"


def _shelf(gap: float) -> Floats:
    return np.array([(-2, _FRONT, _TOP + gap), (2, 2, _TOP + gap + 0.015)])


def _corners(box: Floats) -> Floats:
    return np.array(list(itertools.product(*box.T)))


def _hits(pose: Floats, obstacle: Floats) -> bool:
    corners = _corners(obstacle)
    in_gripper_frame = (corners - pose[:3, 3]) @ pose[:3, :3]
    triangles = in_gripper_frame[scipy.spatial.ConvexHull(corners).simplices]
    return any(touches(triangles, box).any() for box in _GRIPPER.boxes(_OPENING, _APPROACH_LENGTH))


def shelf_scene(bite: float, gap: float) -> Scene:
    """The box under its shelf, from the side. The dashed line is `bite` below its top."""
    scene = Scene((-0.03, 0.06), 0.1, "From the side", "A box on a table, under a shelf")
    scene.rulers(names=("y", "z"))
    scene.line([(-0.12, 0), (0.085, 0)], "ink", 3)
    for (_, front, bottom), (_, back, top) in (_BOX, _shelf(gap).clip(max=[1, 0.085, 1])):
        scene.patch([(front, bottom), (back, bottom), (back, top), (front, top)], "body", stroke="ink")
    scene.line([(_FRONT, _TOP - bite), (-_FRONT, _TOP - bite)], "muted", 1, dashed=True)
    scene.label((0.03, 0.012), "box")
    scene.label((0.05, _TOP + gap + 0.022), "shelf")
    return scene


def _draw(pose: Floats, bite: float, gap: float) -> Scene:
    scene = shelf_scene(bite, gap)
    scene.title = FAILING
    scene.alt += ", with your gripper and its approach path"
    left, right, palm = _GRIPPER.boxes(_OPENING)
    _, _, path_of_palm = _GRIPPER.boxes(_OPENING, 0.06)
    for box, opacity in [(path_of_palm, 0.1), (left, 0.15), (right, 0.15), (palm, 0.7)]:
        shadow = (_corners(box) @ pose[:3, :3].T + pose[:3, 3])[:, 1:]
        scene.patch(shadow[scipy.spatial.ConvexHull(shadow).vertices], "contact0", opacity, "contact0", 1)
    scene.dot(pose[1:3, 3])
    return scene


def _read(answer: Any) -> Floats:
    pose = read_numbers(answer, (4, 4), "a 4 × 4 pose")
    if not np.allclose(pose[3], (0, 0, 0, 1)):
        advice = f"Its last row is {tuple_text(pose[3])}, not (0, 0, 0, 1). The origin is the last column."
        raise Mistake(_NOT_A_POSE, advice)
    if not np.allclose(pose[:3, :3].T @ pose[:3, :3], np.eye(3), atol=2e-3):
        raise Mistake(_NOT_A_POSE, "Its first three columns must have length 1, and be at right angles.")
    if np.linalg.det(pose[:3, :3]) < 0:
        raise Mistake(_MIRRORED, "No rotation of a real gripper gives these axes. Take y = z × x.")
    if np.abs(pose[:3, 3]).max() > 1:
        raise Mistake(_UNITS, f"The origin is {tuple_text(pose[:3, 3])}, which is over a metre from the box.")
    return pose


def _fault(pose: Floats, bite: float, gap: float) -> tuple[str, str] | None:
    closing, origin = pose[:3, 0], pose[:3, 3]
    if np.hypot(*closing[1:]) > np.sin(_ASKEW):
        return _LINE, f"your x axis is {tuple_text(closing)}. It must lie along the table's x axis."
    if np.hypot(*origin[:2]) > _OFF_CENTRE + _ROUNDING:
        return (
            _CENTRE,
            f"your origin, {tuple_text(origin)}, "
            "is over 1 mm from the vertical line through the box's centre.",
        )
    if origin[2] > _TOP - bite + _ROUNDING:
        return _SHALLOW, f"your origin is at z = {origin[2]:.4g}. It must be at {_TOP - bite:.4g} or lower."
    seen = f"your gripper approaches along {tuple_text(pose[:3, 2])}."
    if lowest_points(_GRIPPER, pose, np.array(_OPENING), _APPROACH_LENGTH) <= 0:
        return _TABLE, f"{seen} Part of it is below the table, at the pose or on the approach path."
    if _hits(pose, _BOX):
        return (
            _PART,
            f"{seen} How steep must the approach be for the palm's lowest edge to stay above the box?",
        )
    if _hits(pose, _shelf(gap)):
        return (
            _SHELF,
            f"{seen} Follow its upper side back along the approach path, as far as the shelf's front edge.",
        )
    return None


def _judge(answer: Any, bite: float, gap: float) -> None:
    pose = _read(answer)
    if fault := _fault(pose, bite, gap):
        kind, advice = fault
        transposed = pose.copy()
        transposed[:3, :3] = pose[:3, :3].T
        if not _fault(transposed, bite, gap):
            kind = _ROWS
            advice = "your pose would work with its rotation transposed. The axes are its columns."
        raise Mistake(kind, f"With the bite {bite:g} and the gap {gap:g}, {advice}", _draw(pose, bite, gap))


q4 = Question(
    judge=_judge,
    cases=[(0.01, 0.037), (0.005, 0.032), (0.02, 0.055)],
    lesson='lesson 17, "An antipodal pinch may still collide"',
    kinds=[_NOT_A_POSE, _MIRRORED, _UNITS, _LINE, _CENTRE, _SHALLOW, _TABLE, _PART, _SHELF, _ROWS],
)
