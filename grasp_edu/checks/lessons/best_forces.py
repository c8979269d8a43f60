"""Practice in lesson 14."""

from typing import Any

import numpy as np

from ...analysis.forces import contact_forces
from ...feedback.units import KILOGRAMS, METRES
from ..cases import on_block
from .expect import Judges, expect
from .units import work_out


def _weakest_finger(answer: Any) -> str:
    cradle = on_block([(-40, 0), (40, 0), (0, -30)], 0.3)

    def largest(mass: float) -> float:
        return contact_forces(cradle, [0, -9.81 * mass, 0], objective="largest").normal_forces.max()

    least, unit_mistakes = work_out(largest, ("the mass", 0.8, KILOGRAMS))
    weight = 0.8 * 9.81
    mistakes = [
        (
            weight,
            "That gives the whole weight to the lower finger, which minimises the total. Let the side "
            "fingers help.",
        ),
        (weight / 3, "A side finger lifts only by friction, so with μ times its normal force."),
        (weight / 1.3, "There are two side fingers, and each lifts with μ times its normal force."),
        (weight / 0.6, "That counts only the two side fingers. The lower finger lifts too."),
        (3 * least, "That is the total of the three normal forces. Give the largest."),
        (least / 9.81, "The weight is the mass times 9.81 m/s²."),
        *unit_mistakes,
    ]
    expect(answer, least, mistakes, "Let all three push with the same force, and add up what they lift.")
    return f"The total is then {3 * least:.1f} N, where the least total is {weight:.2f} N."


def _cone_and_pyramid(answer: Any) -> str:
    friction = np.array([3, 4])
    mu = 0.5
    right = np.array([np.linalg.norm(friction), friction.sum()]) / mu
    mistakes = [
        (
            right[::-1],
            "Give the squeeze for the round cone first. A pyramid inside the cone never needs less.",
        ),
        (2 * right, "Two fingers share the load, and the squeeze is the normal force of one."),
        (right / 2, "That is the friction at each finger. Divide by μ to get the normal force."),
        (
            (10, 8),
            "That pyramid is outside the cone. Ours is inside the cone, with its edges toward the y and z "
            "axes.",
        ),
    ]
    expect(
        answer,
        right,
        mistakes,
        "Each finger's friction is (−3, 4) N. Find the normal force that this needs with the round cone, "
        "and then with the pyramid.",
    )
    return "The pyramid needs 40% more squeeze, since this friction points nearly midway between two edges."


def _heaviest_tilt(answer: Any) -> str:
    def heaviest(arm: float, span: float) -> float:
        return 0.4 * 10 * span / arm

    right, unit_mistakes = work_out(heaviest, ("the 60 mm", 0.06, METRES), ("the 80 mm", 0.08, METRES))
    mistakes = [
        (8, "That bound comes from sliding straight down. The rotation gives a lower bound than that."),
        (
            right / 0.4,
            "Finger 1 slides along its face, so only friction resists the motion, with μ times the limit on "
            "the normal force.",
        ),
        (2 * right, "The block does not move at finger 0, so that finger removes no power."),
        (heaviest(0.08, 0.06), "The weight moves at 0.06 m/s, and the block at finger 1 at 0.08 m/s."),
        (0.32, "That is the power that finger 1 removes. Which weight supplies the same power?"),
        *unit_mistakes,
    ]
    expect(answer, right, mistakes, "At 1 rad/s, find the speed of the centre of mass, and of each contact.")
    return (
        "Sliding straight down proves only that the weight cannot exceed 8 N. Every motion gives a bound, "
        "and the lowest bound is the true limit."
    )


JUDGES: Judges = {"14.1": _weakest_finger, "14.2": _cone_and_pyramid, "14.3": _heaviest_tilt}
