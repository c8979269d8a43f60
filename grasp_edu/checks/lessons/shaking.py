"""Practice in lesson 16."""

from typing import Any

import numpy as np

from ...feedback.units import DEGREES, KILOGRAMS, MILLIMETRES
from .expect import Judges, expect
from .units import work_out


def _turn(answer: Any) -> str:
    alpha = np.arctan(0.2)
    turn, unit_mistakes = work_out(lambda: np.degrees(np.arcsin(0.6 * np.cos(alpha)) - alpha), unit=DEGREES)
    mistakes = [
        (np.degrees(np.arcsin(0.6)), "That is the turn with no friction. Friction stops it sooner."),
        (turn + np.degrees(alpha), "That is φ + α, the slope of the line between the fingers. Subtract α."),
        (np.degrees(np.arctan(0.6) - alpha), "That keeps the line still. It steepens as the jaws close."),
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
        (2 * least, "Two fingers share the load, so it mistakes at 2μS."),
        (needed(amplitude=0), "That holds it still. At the bottom of a swing, the load is m(g + a)."),
        (needed(rate=4), "That takes the frequency f for 2πf. The peak acceleration is A(2πf)²."),
        (least - needed(amplitude=0), "That is for the shake alone. The weight is there too."),
        (needed(amplitude=-10), "That is the top of a swing, the easiest moment. Size it for the bottom."),
        *unit_mistakes,
    ]
    expect(answer, least, mistakes, "Find the peak acceleration a = A(2πf)², and set 2μS = m(g + a).")
    return f"The shake asks for {least / needed(amplitude=0) - 1:.0%} more squeeze than the weight alone."


def _twist_left(answer: Any) -> str:
    twist, unit_mistakes = work_out(
        lambda torsion: 2 * torsion * 10 * np.sqrt(1 - 0.8**2) / 1000, ("γ", 5, MILLIMETRES)
    )
    mistakes = [
        (
            0.02,
            "That is the linear approximation of lesson 08 (the shared budget). The simulation adds the "
            "squares of the two shares.",
        ),
        (0.1, "That is the limit with no pull. The pull uses up some of the friction."),
        (0.036, "That is 1 − 0.8² of the limit. Take the square root."),
        (0.03, "That is one finger's moment. There are two."),
        *unit_mistakes,
    ]
    expect(
        answer,
        twist,
        mistakes,
        "The pull's share of 2μS and the moment's share of 2γS have squares that sum to 1.",
    )
    return (
        "That is three times what the linear approximation allows. Near either limit, that approximation "
        "is very cautious."
    )


JUDGES: Judges = {"16.1": _turn, "16.2": _least_squeeze, "16.3": _twist_left}
