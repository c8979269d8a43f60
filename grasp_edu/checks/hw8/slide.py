"""Question 1: how far a pinched block slides when the hand makes an emergency stop."""

from typing import Any

import numpy as np

from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, close, read_number
from ..cases import BLOCK, FAILING, on_block
from ..question import Question


def _judge(
    answer: Any, mass: float, mu: float, squeeze: float, velocity: float, braking: float, *, expected: float
) -> None:
    yours = read_number(answer, "one distance, in metres")
    if not close(yours, expected, 0.01, scale=max(abs(expected), 1e-4)):
        direction = "up" if expected > 0 else "down"
        truth = f"slides {abs(expected):.4g} m {direction}" if expected else "does not slide"
        raise Mistake(
            WRONG,
            f"A block of {mass:g} kg is squeezed with {squeeze:g} N, and mu is {mu:g}. The hand is going "
            f"{'up' if velocity > 0 else 'down'} at {abs(velocity):g} m/s, and brakes at {braking:g} m/s². "
            f"You return {yours:z.4g} m, but the block {truth}.",
        )


def _draw(mass: float, mu: float, squeeze: float, velocity: float, braking: float) -> Scene:
    scene = grasp_scene(on_block([(-40, 0), (40, 0)], mu), BLOCK, cones=0.25, title=FAILING)
    way = np.sign(velocity)
    scene.arrow((-0.014, -0.012 * way), (0, 0.028 * way), "motion", 3, f"{abs(velocity):g} m/s")
    scene.arrow((0.014, 0.012 * way), (0, -0.028 * way), "ink", 3, f"{braking:g} m/s²")
    return scene


q1 = Question(
    judge=_judge,
    cases=[
        (0.1, 0.5, 2.0, -0.5, 25.0),
        (0.1, 0.5, 2.0, -0.5, 5.0),
        (0.1, 0.5, 2.0, 0.5, 25.0),
        (0.1, 0.5, 2.0, 1.0, 50.0),
        (0.25, 0.4, 7.5, -0.8, 18.0),
    ],
    lesson='lesson 16, "The shake test"',
    draw=_draw,
    off_limits=["grasp_edu._mujoco"],
    kinds=[WRONG],
    answers="hw8/slide",
)
