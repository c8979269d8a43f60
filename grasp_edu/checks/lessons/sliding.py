"""Practice in lesson 19."""

from typing import Any

import numpy as np

from ...feedback.units import DEGREES, METRES, MILLIMETRES, MILLIMETRES_A_SECOND
from ...friction import Patch, rotation_twist
from .expect import Judges, expect
from .units import work_out


def _tray(answer: Any) -> str:
    def wrench(arm: float) -> np.ndarray:
        return Patch([(-arm, 0), (arm, 0)], 6, 0.5).wrench(rotation_twist((0, -arm * 4 / 3), -1))

    right, unit_mistakes = work_out(wrench, ("the lever arm", 0.06, METRES))
    mistakes = [
        (-right, "Every sign is reversed. The tray turns clockwise, and friction opposes each velocity."),
        (right * [1, 1, -1], "Check the moment's sign. The friction resists a clockwise turn."),
        (2 * right, "Each foot's friction is mu times its normal force."),
        ((-4.8, 0, 0.6), "That moment is about the centre of rotation. Take it about the origin."),
        ((-3.6, 0, 0.288), "Each foot moves at right angles to its line from the centre of rotation."),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Find each foot's direction of motion, and put 3 N against it.")
    return "That is 80% of the largest force, together with 60% of the largest moment."


def _pad(answer: Any) -> str:
    left = np.sqrt(1 - 0.75**2)
    right, unit_mistakes = work_out(lambda radius: 8 * 2 / 3 * radius * left, ("the radius", 0.006, METRES))
    mistakes = [
        (
            0.032 * 0.25,
            "That is the linear approximation. The ellipsoid adds the squares of the force's and the "
            "moment's fractions of their limits.",
        ),
        (0.032, "That is the largest moment with no tangential force. The 6 N leaves less."),
        (1.5 * right, "The mean radius of a disc is two thirds of its radius."),
        (
            0.032 * left**2,
            "The ellipsoid gives the square of the moment's fraction of its limit. Take the square root.",
        ),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Find the largest force and moment, and put them in the ellipsoid.")
    return "The linear approximation would allow only 0.008 N·m."


def _turning_box(answer: Any) -> str:
    def turn(speed: float = 20, radius: float = 50, depth: float = 30) -> float:
        return np.degrees(-40 * speed / (radius**2 + 40**2 + depth**2))

    right, unit_mistakes = work_out(turn, ("the speed", 20, MILLIMETRES_A_SECOND), unit=DEGREES)
    mistakes = [
        (-right, "Check the sign. The finger's path passes to the left of the centre."),
        (turn(radius=0), "That is for a box on a single point. Add the square of the mean radius."),
        (turn(depth=0), "The denominator needs both of the finger's coordinates."),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "Divide rx·uy − ry·ux by the sum of three squares.")
    return "You needed neither the weight of the box nor the table's friction."


def _fastest_offset(answer: Any) -> str:
    right, unit_mistakes = work_out(lambda: np.hypot(76, 15), unit=MILLIMETRES)
    mistakes = [
        (76, "That leaves out the 15 mm from the centre to the edge."),
        (76 + 15, "Add the squares of the two lengths, and take the square root."),
        *unit_mistakes,
    ]
    expect(
        answer,
        right,
        mistakes,
        "Write the angular velocity as a function of the offset, and find its maximum.",
    )
    return "On a 300 mm ruler, that is only about halfway from the centre to the end."


JUDGES: Judges = {"19.1": _tray, "19.2": _pad, "19.3": _turning_box, "19.4": _fastest_offset}
