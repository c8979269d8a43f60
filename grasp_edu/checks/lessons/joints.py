"""Practice in lesson 15."""

from typing import Any

import numpy as np

from ...feedback.units import METRES
from ...hands import SliderCrank
from .expect import Judges, expect
from .units import work_out


def _torques(answer: Any) -> str:
    def torques(links: Any, fx: float = 3, fy: float = -4) -> Any:
        up, across = links
        return np.array([across * fy - up * fx, across * fy])

    right, unit_mistakes = work_out(torques, ("the links", (0.06, 0.04), METRES))
    mistakes = [
        (
            -right,
            "Both signs are reversed. Clockwise is negative, and f is the finger's force on the object.",
        ),
        (right[::-1], "Those are swapped. Joint 0, at the base, comes first."),
        ((-0.18, -0.16), "Joint 0's lever arm runs all the way to the tip, and not just along its own link."),
        ((-0.18, -0.04), "That is J f, which has no meaning. The torques are the transpose of J, times f."),
        *unit_mistakes,
    ]
    expect(
        answer,
        right,
        mistakes,
        "Take the moment of the force about each joint, with the lever arms in metres.",
    )
    return "Joint 0 is over its limit of 0.3 N·m, so this finger cannot give that force."


def _heaviest(answer: Any) -> str:
    mu = 0.8
    base, middle = 0.3 / (0.03 / mu - 0.02), 0.2 / 0.02
    mistakes = [
        (
            base,
            "That is what joint 0 allows. Check joint 1 too: the joint that reaches its limit first decides.",
        ),
        (middle / 2, "Two fingers share the weight, so each lifts half of it."),
        (7.5, "That is the answer for μ = 0.5. With more friction, less squeeze is needed."),
        (
            0.3 / (0.03 / mu),
            "At joint 0, the moment of the lifting force opposes the moment of the squeeze. You have left "
            "it out.",
        ),
        (
            0.3 / (0.03 / mu + 0.02),
            "At joint 0, the moment of the lifting force opposes the moment of the squeeze. You have added "
            "them.",
        ),
        (middle / 9.81, "That is the mass in kilograms. Give the weight, in newtons."),
    ]
    expect(
        answer,
        min(base, middle),
        mistakes,
        "Write each joint's torque for a weight W, and set it to its limit.",
    )
    return (
        "Joint 1 now reaches its limit first. Only the lifting force loads it, so pads with even more "
        "friction would not help."
    )


def _crank(answer: Any) -> str:
    def force(crank: float) -> float:
        return float(SliderCrank(crank, 3 * crank).force(np.pi / 2, 0.6))

    right, unit_mistakes = work_out(force, ("the crank", 0.025, METRES))
    mistakes = [
        (2 * right, "That gives all of the motor's power to one jaw, but two jaws share it."),
        (right / 2, "J is one jaw's travel for each radian, and the 2 in τ = 2JF already counts both."),
        (right / 3, "That uses the rod's length as the lever arm. At 90°, J is the crank's length."),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Put θ = 90° into J, and then use τ = 2JF.")
    return "That is more than the lesson's satellite can take, so this motor would have to be limited."


JUDGES: Judges = {"15.1": _torques, "15.2": _heaviest, "15.3": _crank}
