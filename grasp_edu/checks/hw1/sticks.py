"""Question 2: find the bugs in a test of whether a force is inside a friction cone."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ...shapes import Polygon
from ..answers import WRONG, Mistake, read_truth
from ..cases import FAILING, arrays, drawn, heading, unit
from ..question import Question


def _judge(answer: Any, force: Floats, normal: Floats, mu: float, *, expected: tuple[float, float]) -> None:
    yours = read_truth(answer)
    angle, half_angle = np.degrees(expected)
    if yours != (angle <= half_angle):
        raise Mistake(
            WRONG,
            f"For the force {tuple_text(force)}, normal {tuple_text(normal)} and mu {mu:g}, "
            f"you return {yours}. The force is {angle:.1f}° from the normal, "
            f"and the cone's half-angle is {half_angle:.1f}°.",
        )


def _draw(force: Floats, normal: Floats, mu: float) -> Scene:
    inward = unit(normal)
    along = np.array([-inward[1], inward[0]])
    block = Polygon(np.array([(-0.04, -0.03), (-0.04, 0.03), (0.04, 0.03), (0.04, -0.03)]) @ [along, inward])
    return grasp_scene(block.grasp_near([-0.03 * inward], mu), block, forces=[force], title=FAILING)


q2 = Question(
    judge=_judge,
    cases=[
        (*arrays(force, normal), mu)
        for force, normal, mu in [
            ((0, 2), (0, 1), 0.5),
            ((1, 4), (0, 1), 0.5),
            ((-4, 1), (0, 1), 0.5),
            ((3, 4), (0, 1), 0.5),
            ((1, -4), (0, 1), 0.5),
            ((-4, 5), (0, 1), 1.0),
            ((-6, 5), (0, 1), 1.0),
            ((8, 5), (0, 1), 1.0),
            ((3, 2), (0, 1), 0.8),
            ((0.03, 0.4), (0, 1), 0.5),
            ((-4, -1), (0, 1), 0.02),
            ((4, 1), (1, 0), 0.5),
            ((-4, -1), (-1, 0), 0.5),
            ((-4, -3), (-0.6, -0.8), 0.5),
            ((-4, 1), (0.6, -0.8), 0.5),
            ((1, 4), (0, 0.5), 0.5),
            ((1, 4), (0, 3), 0.5),
            ((4, 4), (0, 1.4), 0.5),
            ((-4, 3), (0, 3), 0.5),
        ]
    ],
    lesson='lesson 01, "The friction cone"',
    draw=_draw,
    answers="hw1/sticks",
    confirming_cases=[
        (size * heading(slope + lean), length * heading(slope), mu)
        for slope, lean, size, length, mu in drawn(30, (0, 6), (-1.2, 1.2), (0.3, 4), (0.4, 2), (0.2, 1.2))
    ],
)
