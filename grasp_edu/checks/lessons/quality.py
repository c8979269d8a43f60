"""Practice in lessons 07 to 09."""

from typing import Any

import numpy as np

from ...convex import hull_margin
from ...feedback import Mistake, diagnose, read_number
from ...feedback.units import METRES, RADIANS
from ...plots.objects import grasp_scene
from ...shapes.gallery import GALLERY
from ...shapes.robustness import closure_probability
from .expect import Judges, expect, leading_to
from .units import in_wrong_units, read_contacts, work_out


def _enough_force(answer: Any) -> str:
    size = np.hypot(3, 0.2 / 0.05)
    mistakes = [
        (3 / 0.2, "That allows only for the force. The moment adds to the load's size."),
        (size * 0.2, "Divide by ε. A weaker grasp needs more force, not less."),
        (np.hypot(3, 0.2) / 0.2, "Divide the moment by L before you combine it with the force."),
        (7 / 0.2, "The force and the scaled moment are perpendicular in wrench space. Use Pythagoras."),
        (size, "That is the load's size. Each newton of normal force resists only ε of it."),
        *in_wrong_units(lambda length: np.hypot(3, 0.2 / length) / 0.2, ("L", 0.05, METRES)),
    ]
    expect(
        answer,
        size / 0.2,
        mistakes,
        "The load's size is the length of (f, τ / L), and the normal force that it needs is that size "
        "divided by ε.",
    )
    return "Loads in most directions need less normal force. This force is enough for the worst direction."


def _inside(answer: Any) -> str:
    mistakes = [
        (3, "That is the nearest corner. The ball touches the side between two corners first."),
        (2.5, "That is the middle of the nearest side. The ball touches at the foot of the perpendicular."),
    ]
    margin = hull_margin([(4, 0), (0, 3), (-5, 0), (0, -6)])
    expect(
        answer, margin, mistakes, "Find the distance from the origin to the line through (4, 0) and (0, 3)."
    )
    return "The weakest direction is (0.6, 0.8), where no finger pushes directly."


def _outside(answer: Any) -> str:
    mistakes = [
        (5, "That is the distance. The origin is outside, so ε is negative."),
        (
            -4,
            "That is the distance to the line y = 4. The triangle does not reach the nearest point of that "
            "line.",
        ),
        (
            -3,
            "That is the distance to the line x = 3. The triangle does not reach the nearest point of that "
            "line.",
        ),
        (
            0,
            "Some programs report 0 for any grasp that is not in force closure. The signed ε says how far "
            "the grasp is from force closure.",
        ),
    ]
    expect(
        answer,
        hull_margin([(3, 4), (6, 4), (3, 9)]),
        mistakes,
        "Sketch the triangle, and find its nearest point.",
    )
    return "The nearest-facet rule would have said -4."


def _spatial_wrench(answer: Any) -> str:
    force = np.array([1, -4, 0])
    moment = np.cross([0, 0.03, 0.02], force)
    mistakes = [
        ([*force, *-moment], "That is f × r. The moment is r × f."),
        ([*moment, *force], "This course puts the force first and the moment last."),
        ([*force, *moment * [1, -1, 1]], "The middle entry of a cross product is rz·fx − rx·fz."),
        *in_wrong_units(lambda r: [*force, *np.cross(r, force)], ("the point", (0, 0.03, 0.02), METRES)),
    ]
    expect(answer, [*force, *moment], mistakes, "Copy the force, then append r × f.")
    return "The moment is perpendicular to both r and f."


def _soft_squeeze(answer: Any) -> str:
    givens = ("the 20 mm lever arm", 0.02, METRES), ("γ", 0.004, METRES)
    squeeze, unit_mistakes = work_out(lambda arm, torsion: 1.5 / 0.5 + 1.5 * arm / torsion, *givens)
    mistakes = [
        (3, "That stops the slide. The weight also has a moment about the pinch's line."),
        (7.5, "That stops the swing. Stopping the slide needs normal force too, so add that."),
        (2 * squeeze, "Two fingers share the load, and the squeeze is the normal force of one."),
        *unit_mistakes,
    ]
    expect(answer, squeeze, mistakes, "Add ft / mu and τ / γ for one finger, with γ in metres.")
    return "Most of the squeeze is needed to resist the weight's moment, so pinch near the centre of mass."


def _edges(answer: Any) -> str:
    edges = read_number(answer)
    angle = np.arccos(0.99)
    mistakes = in_wrong_units(lambda angle: np.pi / angle, ("arccos 0.99", angle, RADIANS))
    mistakes = [*mistakes, (180 / angle, "That divides 180 degrees by an angle in radians. Use π.")]
    if fitting := leading_to(edges, mistakes):
        raise diagnose(Mistake("a wrong value", ""), fitting)
    if edges != round(edges) or edges < 3:
        raise Mistake("not a count", "A pyramid has a whole number of edges, at least 3.")
    kept = np.cos(np.pi / edges)
    if kept < 0.99:
        raise Mistake("too few edges", f"{edges:g} edges keep only {kept:.2%} of the friction.")
    if np.cos(np.pi / (edges - 1)) >= 0.99:
        raise Mistake(
            "too many edges", f"{edges:g} edges keep {kept:.2%} of the friction, but fewer would do."
        )
    return "The error falls with the square of the number of edges."


def _task_factor(answer: Any) -> str:
    mistakes = [
        (30 / 40, "The loads act one at a time, so do not add them."),
        (30 / 8, "That is the easiest load. The hardest fails first."),
        (1 / 20, "That is the score for one unit of force. The gripper has 30."),
        (30 / (40 / 3), "An average hides the hardest load, and that one fails first."),
    ]
    expect(answer, 30 / 20, mistakes, "Compare the force that you have with the most that any load needs.")
    return "That factor is the safety factor of lesson 03."


def _trials(answer: Any) -> str:
    trials = read_number(answer)
    if trials < 1:
        raise Mistake("not a count", "Give a number of trials.")
    half = 2 * np.sqrt(0.9 * 0.1 / trials)
    if not 0.0098 <= half <= 0.0103:  # 1.96 in place of 2 is right too
        raise Mistake(
            "the interval has the wrong width",
            f"{trials:g} trials give ±{100 * half:.2g} percentage points. Aim for ±1.",
        )
    return "For ±0.1 points you would need a hundred times as many trials."


def _robust_pinch(answer: Any) -> str:
    bracket = GALLERY["bracket"]
    g = read_contacts(answer, bracket, 0.4, 2)
    chance = closure_probability(g, bracket, placement=0.003)
    if chance.probability < 0.99:
        advice = f"It stays in force closure in {chance}. Look for a long pinch, far from any corner."
        raise Mistake("not robust", advice, grasp_scene(g, bracket))
    return f"It stays in force closure in {chance}."


JUDGES: Judges = {
    "07.1": _enough_force,
    "07.2": _inside,
    "07.3": _outside,
    "08.1": _spatial_wrench,
    "08.2": _soft_squeeze,
    "08.3": _edges,
    "09.1": _task_factor,
    "09.2": _trials,
    "09.3": _robust_pinch,
}
