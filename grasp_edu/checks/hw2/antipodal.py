"""Question 3: find the bugs in the angle test for two fingers."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...analysis.grasp import Grasp
from ...analysis.matrix import rotation
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, read_truth
from ..cases import FAILING, JUDGING_MODULES, drawn, heading, listed, unit
from ..question import Question


def _judge(answer: Any, points: Floats, normals: Floats, mu: float, *, expected: tuple) -> None:
    yours = read_truth(answer)
    holds, angles, half_angle = expected
    if yours != holds:
        first, second = np.degrees(angles)
        raise Mistake(
            WRONG,
            f"For contacts at {listed(points)} with normals {listed(normals)} and mu {mu:g}, "
            f"you return {yours}. Measured from the direction to the other finger, the normals are at "
            f"{first:.1f}° and {second:.1f}°, and each cone's half-angle is {np.degrees(half_angle):.1f}°.",
        )


def _draw(points: Floats, normals: Floats, mu: float) -> Scene:
    scene = grasp_scene(Grasp(points, normals, mu), title=FAILING)
    scene.line(points, dashed=True)
    return scene


def _pinch(
    first: float, second: float, mu: float = 0.3, half: Any = (0.04, 0), middle: Any = (0, 0)
) -> tuple[Any, ...]:
    """Fingers at middle ∓ half, whose normals are turned by these degrees from facing each other."""
    along = unit(np.array(half, dtype=float))
    normals = [rotation(np.radians(first)) @ along, rotation(np.radians(second)) @ -along]
    return middle + np.outer([-1.0, 1.0], half), np.array(normals), mu


q3 = Question(
    judge=_judge,
    cases=[
        _pinch(0, 0),
        _pinch(10, -10),
        _pinch(25, 25),
        _pinch(0, 40),
        _pinch(-40, 0),
        _pinch(180, 180),
        _pinch(0, 180),
        _pinch(180, 0),
        _pinch(180, 140),
        _pinch(140, 180),
        _pinch(170, 190),
        _pinch(80, 80),
        _pinch(40, 40, mu=1),
        _pinch(50, -50, mu=1),
        _pinch(-30, 35, mu=1, half=(0, -0.03)),
        _pinch(5, -14, half=(-0.03, 0.02)),
        _pinch(5, 5, middle=(0.02, 0.05)),
        # On a crate, the fingers are more than a metre apart.
        _pinch(0, 0, half=(1, 0)),
        _pinch(40, 40, half=(1, 0)),
        _pinch(0, 80, half=(1, 0)),
        _pinch(80, 0, half=(1, 0)),
        _pinch(180, 180, half=(1, 0)),
        _pinch(0, 180, half=(1, 0)),
    ],
    lesson='lesson 05, "The angle test"',
    draw=_draw,
    off_limits=JUDGING_MODULES,
    answers="hw2/antipodal",
    confirming_cases=[
        _pinch(first + outward, second + outward, mu, 0.03 * heading(slope), (0.01, -0.02))
        for outward in (0, 180)
        for first, second, mu, slope in drawn(20, (-65, 65), (-50, 50), (0.2, 1.3), (0, 6))
    ],
)
