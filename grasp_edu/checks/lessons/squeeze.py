"""Practice in lesson 03."""

from typing import Any

from ...analysis.forces import internal_forces
from ...feedback.units import KILOGRAMS
from ..cases import BLOCK
from .expect import Judges, expect
from .units import in_wrong_units, work_out


def _count(answer: Any) -> str:
    count = internal_forces(BLOCK.grasp([0.1, 0.3, 0.5, 0.7, 0.9])).shape[1]
    mistakes = [
        (2, "Each finger has two force components, so G has 10 columns, not 5."),
        (10, "That is the number of columns. Each independent row of G takes one dimension away."),
        (3, "That is the rank. The null space has the dimensions that are left over."),
    ]
    expect(answer, count, mistakes, "Count the columns of G, and subtract its rank.")
    return "There are ten unknowns and three equations. Each finger that you add brings two more unknowns."


def _carton_squeeze(answer: Any) -> str:
    least, unit_mistakes = work_out(lambda mass: mass * (9.81 + 4) / (2 * 0.6), ("the mass", 0.5, KILOGRAMS))
    mistakes = [
        (2 * least, "Two fingers share the load, and the squeeze is the normal force of one."),
        (least * 9.81 / 13.81, "That holds the carton still. It is also accelerating upward: use m(g + a)."),
        (least * 5.81 / 13.81, "Accelerating upward adds to the load: m(g + a)."),
        (least * 0.6, "That is the friction at each finger. What normal force allows that much?"),
        (least * 0.36, "Divide by mu: slippery pads need more squeeze, not less."),
        *unit_mistakes,
    ]
    expect(
        answer,
        least,
        mistakes,
        "Each finger carries half of m(g + a), and can carry at most mu times its normal force.",
    )
    return f"That is {least / 9:.0%} of the force that dents the carton."


def _fastest_lift(answer: Any) -> str:
    def fastest(squeeze: float, mass: float = 0.5) -> float:
        return 2 * 0.6 * squeeze / mass - 9.81

    mistakes = [
        (fastest(9), "That leaves no safety factor. Rely on only 9 / 1.5 N of the squeeze."),
        (fastest(6) + 9.81, "That is g + a. Subtract g, because the friction must carry the weight too."),
        (fastest(13.5), "A safety factor reduces the force that you rely on, so divide by it."),
        (fastest(3), "Both fingers supply friction, so the most that they carry is 2·mu·S."),
        *in_wrong_units(lambda mass: fastest(6, mass), ("the mass", 0.5, KILOGRAMS)),
    ]
    expect(answer, fastest(6), mistakes, "Set 1.5 times the least squeeze equal to 9 N, and solve for a.")
    return "So the planned 4 m/s² is allowed, but it is close to the limit."


JUDGES: Judges = {"03.1": _count, "03.2": _carton_squeeze, "03.3": _fastest_lift}
