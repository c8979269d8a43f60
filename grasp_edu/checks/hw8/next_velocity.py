"""Question 2: three bugs in one step of an engine, for a block that can slide in two directions."""

from typing import Any

import numpy as np

from ..._constants import GRAVITY
from ..._validation import Floats, tuple_text
from ...plots.scene import Scene, arc
from ..answers import WRONG, Mistake, close, read_numbers
from ..cases import FAILING, arrays
from ..question import Question


def _draw(load: Floats, friction: Floats, limit: float) -> Scene:
    reach = 1.45 * max(limit, *np.abs(load), *np.abs(friction))
    scene = Scene((0, 0), reach, FAILING, "The load, the friction that your answer needs, and its limit")
    scene.patch(arc((0, 0), limit), "contact0", 0.15, "contact0")
    scene.label((-0.75 * limit, 0.75 * limit), f"limit: {limit:g} N", "contact0", anchor="end")
    scene.arrow((0, 0), load, "ink", 2.5, "load")
    scene.arrow((0, 0), friction, "contact1", 2.5, "friction")
    scene.dot((0, 0))
    return scene


def _judge(
    answer: Any, v: Floats, acceleration: Floats, mass: float, limit: float, dt: float, *, expected: tuple
) -> None:
    yours = read_numbers(answer, (2,), "a velocity: two numbers, sideways and upward")
    right, load = expected
    if not close(yours, right, 1e-4, scale=GRAVITY * dt):
        friction = mass * (yours - v) / dt - load
        is_sliding = np.abs(right).max() > 1e-12
        truth = f"continues to slide at {tuple_text(right)}" if is_sliding else "ends at rest in the hand"
        raise Mistake(
            WRONG,
            f"With v {tuple_text(v)}, the acceleration {tuple_text(acceleration)}, {mass:g} kg, a limit of "
            f"{limit:g} N and a step of {dt:g} s, you return {tuple_text(yours.round(12))}. That would need "
            f"the friction force {tuple_text(friction)} N. The block {truth}.",
            _draw(load, friction, limit),
        )


q2 = Question(
    judge=_judge,
    cases=[
        (*arrays([0, 0], [0, 0]), 0.1, 1.5, 0.01),
        (*arrays([0, 0], [0, 10]), 0.1, 1.5, 0.01),
        (*arrays([0, -0.2], [0, 0]), 0.1, 1.5, 0.01),
        (*arrays([0, -0.02], [0, 0]), 0.1, 1.5, 0.01),
        (*arrays([0, 0], [14, 0]), 0.1, 1.5, 0.01),
        (*arrays([0, 0], [-20, -6]), 0.1, 1.5, 0.01),
        (*arrays([0.03, -0.01], [-6, 4]), 0.25, 3.0, 0.002),
        (*arrays([0, 0], [0, -GRAVITY]), 0.1, 1.5, 0.01),  # in free fall, no friction is needed
    ],
    lesson='lesson 16, "The shake test"',
    off_limits=["grasp_edu._mujoco"],
    kinds=[WRONG],
    answers="hw8/next_velocity",
)
