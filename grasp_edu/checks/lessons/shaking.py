"""Practice in lesson 16."""

from typing import Any

import numpy as np

from ...feedback.units import DEGREES, KILOGRAMS, MILLIMETRES
from .expect import Judges, expect
from .units import in_wrong_units, work_out


def _turn(answer: Any) -> str:
    alpha = np.arctan(0.2)
    slope = np.arcsin(0.6 * np.cos(alpha))  # of the line between the fingers, when the block stops
    turn = np.degrees(slope - alpha)
    unit_mistakes = in_wrong_units(lambda: turn, unit=DEGREES)
    mistakes = [
        (np.degrees(np.arcsin(0.6)), "That is the turn with no friction. Friction stops it sooner."),
        (turn + np.degrees(alpha), "That is φ + α, the slope of the line between the fingers. Subtract α."),
        (
            np.degrees(np.arctan(0.6) - alpha),
            "That assumes that the line between the fingers keeps its slope. The line becomes steeper as "
            "the jaws close.",
        ),
        (np.degrees(np.arcsin(0.6) - alpha), "The line crosses the block at a slant: its length is w/cos α."),
        *unit_mistakes,
    ]
    expect(answer, turn, mistakes, "Solve (w / cos α) sin(φ + α) = d for φ, with tan α = μ.")
    return "Less friction and a larger offset both make it turn farther."


def _least_squeeze(answer: Any) -> str:
    def needed(mass: float = 0.2, amplitude: float = 10, rate: float = 2 * np.pi * 4) -> float:
        return mass * (9.81 + amplitude / 1000 * rate**2) / (2 * 0.4)

    least, unit_mistakes = work_out(needed, ("the mass", 0.2, KILOGRAMS), ("the amplitude", 10, MILLIMETRES))
    mistakes = [
        (2 * least, "Two fingers share the load, so the object slips when the load reaches 2μS."),
        (
            needed(amplitude=0),
            "That is for an object at rest. At the bottom of the motion, the load is m(g + a).",
        ),
        (needed(rate=4), "That uses the frequency f in place of 2πf. The peak acceleration is A(2πf)²."),
        (least - needed(amplitude=0), "That is for the shake alone. The friction must carry the weight too."),
        (
            needed(amplitude=-10),
            "That is for the top of the motion, where the load is smallest. Find the squeeze for the "
            "bottom, where the load is largest.",
        ),
        *unit_mistakes,
    ]
    expect(answer, least, mistakes, "Find the peak acceleration a = A(2πf)², and set 2μS = m(g + a).")
    return f"The shake needs {least / needed(amplitude=0) - 1:.0%} more squeeze than the weight alone."


def _twist_left(answer: Any) -> str:
    twist, unit_mistakes = work_out(
        lambda torsion: 2 * torsion * 10 * np.sqrt(1 - 0.8**2) / 1000, ("γ", 5, MILLIMETRES)
    )
    mistakes = [
        (
            0.02,
            "That is the linear approximation of the limit surface, from lesson 08. The simulation uses "
            "the ellipsoidal approximation, which adds the squares of the two fractions.",
        ),
        (0.1, "That is the limit with no tangential force. That force uses up some of the friction."),
        (0.036, "That is 1 − 0.8² of the limit. Take the square root."),
        (0.03, "That is one finger's moment, but there are two fingers."),
        *unit_mistakes,
    ]
    expect(
        answer,
        twist,
        mistakes,
        "Write the tangential force as a fraction of 2μS, and the moment as a fraction of 2γS. The squares "
        "of these fractions add up to 1.",
    )
    return (
        "That is three times what the linear approximation allows. Near either limit, that approximation "
        "is very conservative."
    )


JUDGES: Judges = {"16.1": _turn, "16.2": _least_squeeze, "16.3": _twist_left}
