"""Practice in lesson 11."""

from typing import Any

import numpy as np

from ...feedback.units import DEGREES, MICROMETRES, MILLIMETRES, RADIANS
from ...holds import arrangement, curvature_test, pose_set
from .expect import Judges, expect
from .units import work_out


def _rattle_of_the_ellipse(answer: Any) -> str:
    growth = 1000 * curvature_test(*arrangement("ellipse"), pads="flat").growth
    givens = ("the gap", 0.01, MILLIMETRES), (f"the factor {growth:.2f}", growth, MILLIMETRES)
    degrees, unit_mistakes = work_out(lambda gap, k: np.degrees(np.sqrt(gap / k)), *givens, unit=DEGREES)
    mistakes = [
        (np.degrees(0.01 / growth), "That is θ². Take the square root before you convert."),
        (2 * degrees, "That is the range from one stop to the other. Give the turn in one direction."),
        *unit_mistakes,
    ]
    expect(answer, degrees, mistakes, "Set 19.17 θ² equal to 0.01 mm, with θ in radians.")
    return (
        "A square root magnifies a small gap, so a part in second-order form closure has far more play "
        "than the twin."
    )


def _widest_ring(answer: Any) -> str:
    given = ("the angle π/n", np.pi / 6, RADIANS)
    radius, unit_mistakes = work_out(lambda angle: 10 / np.sin(angle), given, unit=MILLIMETRES)
    mistakes = [
        (10 / np.sin(np.pi / 3), "Neighbours are 60° apart, and the gap's formula takes half of that."),
        (40, "The gap must equal the diameter, 20 mm. You may have used 20 mm as the radius."),
        (10, "At that radius, the pins touch the disc. They can be much farther away and still cage it."),
        *unit_mistakes,
    ]
    expect(answer, radius, mistakes, "Set the gap 2R sin(π/n) equal to the disc's diameter.")
    return "Six pins can be a whole radius away from the disc's edge, and still cage it."


def _clearance_for_a_turn(answer: Any) -> str:
    g = arrangement("twin").grasp
    per_radian = 1e6 * g.length / pose_set(g, 1.0).extents[2]
    given = ("the turn", np.radians(0.5), RADIANS)
    clearance, unit_mistakes = work_out(lambda turn: turn * per_radian, given, unit=MICROMETRES)
    mistakes = [
        (2 * clearance, "The 0.5° is the whole range, from one stop to the other."),
        (clearance / 1e6, "That would be right in metres, but the question asks for micrometres."),
        *unit_mistakes,
    ]
    expect(answer, clearance, mistakes, "Find the range of the angle at one clearance, and scale it.")
    return (
        "The question has an answer only because the twin holds. For the pinwheel, no clearance is small "
        "enough."
    )


JUDGES: Judges = {"11.1": _rattle_of_the_ellipse, "11.2": _widest_ring, "11.3": _clearance_for_a_turn}
