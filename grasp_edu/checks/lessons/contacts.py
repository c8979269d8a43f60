"""Practice in lesson 01."""

from typing import Any

import numpy as np

from ...feedback import Mistake, diagnose, read_numbers
from ...feedback.units import METRES, RADIANS
from .expect import Judges, expect, leading_to
from .units import TANGENT_OF_DEGREES, in_wrong_units, work_out


def _least_friction(answer: Any) -> str:
    force, normal, tangent = np.array([1, 7]), np.array([0.6, 0.8]), np.array([-0.8, 0.6])
    ratio = (force @ tangent) / (force @ normal)
    mistakes = [
        (force[0] / force[1], "That is fx / fy. The face is tilted, so split the force along n and t."),
        (
            1 / ratio,
            "That ratio is upside down: mu must be at least the tangential force divided by the normal "
            "force.",
        ),
        (
            -ratio,
            "Friction can act in either direction along the face, so use the absolute value of the "
            "tangential force.",
        ),
        (np.degrees(np.arctan(ratio)), "That is the angle from the normal. mu is its tangent."),
        (np.arctan(ratio), "That is the angle from the normal, in radians. mu is its tangent."),
        (np.tan(np.degrees(np.arctan(ratio))), TANGENT_OF_DEGREES),
    ]
    expect(
        answer, ratio, mistakes, "Find fn = f · n and ft = f · t, with t = (-0.8, 0.6). Then compare them."
    )
    return f"The force leans {np.degrees(np.arctan(ratio)):.1f}° from the normal."


def _wrench(answer: Any) -> str:
    wrench, unit_mistakes = work_out(
        lambda r: (2, -6, r[0] * -6 - r[1] * 2), ("the point", (-0.02, 0.03), METRES)
    )
    moment = wrench[2]
    mistakes = [
        ((2, -6, -moment), "The moment's sign is reversed. It is rx·fy − ry·fx, counter-clockwise positive."),
        ((2, -6, -0.02 * -6), "The sideways 2 N has a lever arm too: it acts 30 mm above the centre."),
        (
            (2, -6, -0.02 * -6 + 0.03 * 2),
            "The two components turn the block in opposite directions. The moment is rx·fy minus ry·fx.",
        ),
        ((moment, 2, -6), "This course puts the force first and the moment last."),
        *unit_mistakes,
    ]
    expect(answer, wrench, mistakes, "Copy the force, then add rx·fy − ry·fx with r = (-0.02, 0.03).")
    return (
        "The downward component turns the block counter-clockwise, and the sideways component cancels half "
        "of that moment."
    )


def _free_twist(answer: Any) -> str:
    twist = read_numbers(answer, (3,), "three numbers, (vx, vy, omega)")
    if twist[2] == 0:
        raise Mistake(
            "the twist does not turn", "Choose omega = 1, and then find a velocity that makes the power zero."
        )
    power = np.array([0, 5, 0.15]) @ twist
    if abs(power) > 0.01 * 0.15 * abs(twist[2]):
        givens = ("the lever arm", 0.03, METRES), ("the turn", 1, RADIANS)
        # The power is zero when vy / omega is minus the lever arm.
        mistakes = in_wrong_units(lambda arm, turn: -arm / turn, *givens)
        way = "away from" if power > 0 else "into"
        advice = f"The power is {power:.3g} W, so the block moves {way} the finger. It must be 0."
        raise diagnose(Mistake("the power is not zero", advice), leading_to(twist[1] / twist[2], mistakes))
    return "Your twist turns the block about a point on the force's line, so the force does no work."


JUDGES: Judges = {"01.1": _least_friction, "01.2": _wrench, "01.3": _free_twist}
