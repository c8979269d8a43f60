"""Question 3: how far an open gripper can advance before it touches one of some points."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...planning import Gripper, collision, jaw, sieve
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, read_number_or_infinity
from ..cases import FAILING, arrays, drawn
from ..question import Question

_GRIPPER = Gripper()
_SIDE = _GRIPPER.width / 2


def _judge(answer: Any, points: Floats, pose: Floats, opening: float, *, expected: tuple) -> None:
    yours = read_number_or_infinity(answer, "one distance in metres, or np.inf")
    gaps, local = expected
    first = gaps.argmin()
    if np.isclose(yours, gaps[first], rtol=0, atol=1e-5):
        return
    seen = (
        f"With the opening {opening:g} and the origin at {tuple_text(pose[:3, 3])}, you return {yours:z.4g}."
    )
    if gaps[first] == np.inf:
        raise Mistake(WRONG, f"{seen} But the gripper never touches any of these points.")
    raise Mistake(
        WRONG,
        f"{seen} But point {first} is at {tuple_text(local[first])} in the gripper's frame. "
        f"{'The palm' if abs(local[first, 0]) < opening / 2 else 'A fingertip'} touches "
        f"it after {gaps[first]:.4g} m, and nothing is touched sooner.",
    )


def _draw(points: Floats, pose: Floats, opening: float, *, expected: tuple) -> Scene:
    _, local = expected
    scene = Scene((-0.01, 0.005), 0.105, "In the gripper's frame", f"{FAILING}: the gripper and the points")
    scene.rulers(names=("x", "z"))
    for (left, _, back), (right, _, front) in _GRIPPER.boxes(opening):
        scene.patch([(left, back), (right, back), (right, front), (left, front)], "hull", 0.5, "ink")
    scene.arrow((0.075, -0.04), (0, 0.03), "motion")
    for index, (x, y, z) in enumerate(local):
        scene.dot((x, z), "contact1", 5, hollow=bool(abs(y) > _SIDE))
        text = f"{index} (y = {1000 * y:.0f})" if abs(y) > _SIDE else str(index)
        scene.label((x, z), text, "contact1", shift=(9, 0), anchor="start", size=13)
    return scene


def _case(millimetres: Any, axes: Any, origin: Any, opening: float) -> tuple[Any, ...]:
    """The points are listed in the gripper's frame."""
    local, rows, origin = arrays(millimetres, axes, origin)
    pose = np.vstack([np.column_stack([*rows, origin]), (0, 0, 0, 1)])
    return origin + local / 1000 @ rows, pose, opening


_UNMOVED = np.eye(3), (0, 0, 0)
q3 = Question(
    judge=_judge,
    cases=[
        _case([(35, 0, 50)], *_UNMOVED, 0.06),
        _case([(10, 0, 20)], *_UNMOVED, 0.06),
        _case([(55, 0, 30), (-50, 0, 20), (0, 15, 30), (-35, -25, 50)], *_UNMOVED, 0.06),
        _case([(0, 0, -65), (-25, 5, 60), (10, 0, 35)], *_UNMOVED, 0.04),
        _case([(35, 0, 70), (-10, 0, -15)], np.eye(3), (0.01, 0, 0.03), 0.06),
        _case([(-30, 4, 45), (5, 0, 20)], [(0, 1, 0), (0, 0, 1), (1, 0, 0)], (-0.05, 0, 0.02), 0.05),
        _case(
            [(42, -6, 30), (-12, 8, -5), (20, 30, -20)],
            [(0.6, 0.8, 0), (0.48, -0.36, 0.8), (0.64, -0.48, -0.6)],
            (-0.02, 0.03, 0.08),
            0.07,
        ),
    ],
    lesson='lesson 17, "The gripper"',
    draw=_draw,
    off_limits=[collision, jaw, sieve, "grasp_edu.planning.clearance"],
    kinds=[WRONG],
    answers="hw8/room_ahead",
    confirming_cases=[_case([point], *_UNMOVED, 0.06) for point in drawn(16, (-60, 60), (-14, 14), (11, 60))],
)
