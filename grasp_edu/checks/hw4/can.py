"""Question 6: three fingers on a can, to a specification."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.closure import force_closure
from ...analysis.quality import epsilon
from ...plots.solids import solid_scene
from ...shapes import Cylinder
from ...shapes.robustness import closure_probability
from ..answers import Mistake, read_numbers
from ..question import Question

CAN = Cylinder(0.06, 0.12)

_OFF = "a finger off the surface"
_UNITS = "the points are not in metres"
_BARRED = "a finger is on the label or an end"
_OPEN = "no force closure"
_WEAK = "ε is too small"
_FRAGILE = "the grasp is not robust"


def _gaps(points: Floats) -> Floats:
    """How far each point is from the can, as a percentage of `CAN.radius`."""
    return np.linalg.norm(points - CAN.grasp_near(points).points, axis=1) / (0.01 * CAN.radius)


def _read_points(answer: Any) -> Floats:
    points = read_numbers(answer, (3, 3), "three points (x, y, z), in metres")
    if _gaps(points).max() <= 1:
        return points
    for factor, change in [
        (0.001, "Divided by 1,000"),
        (0.01, "Divided by 100"),
        (1000, "Multiplied by 1,000"),
    ]:
        if _gaps(factor * points).max() <= 1:
            raise Mistake(_UNITS, f"{change}, your points would lie on the can. Give them in metres.")
    finger = _gaps(points).argmax()
    x, y, z = points[finger]
    advice = (
        f"Finger {finger}, at {tuple_text(points[finger])}, "
        f"is {np.hypot(x, y):.4g} m from the axis, at z = {z:.4g} m. "
        "The can's side has a radius of 0.03 m, and runs from z = −0.06 m to 0.06 m."
    )
    raise Mistake(_OFF, advice)


def _are_degrees_as_radians(bearings: Floats) -> bool:
    """Say whether every finger is where a multiple of 5 degrees would put it, if it were read as radians."""
    misread = np.degrees(np.arange(-360, 361, 5)) % 360
    is_misread = np.isclose(bearings[:, None], misread, rtol=0, atol=1e-6).any(axis=1)
    return bool(bearings.any() and is_misread.all())


def _judge(answer: Any, least_epsilon: float, least_chance: float) -> None:
    g = CAN.grasp_near(_read_points(answer), 0.4)
    verdict = force_closure(g, edges=8)
    picture = solid_scene(g, CAN, verdict=verdict)
    on_an_end = np.abs(g.normals[:, 2]) > 0.5
    on_the_label = np.abs(g.points[:, 2]) < 0.02 - 1e-6
    barred = on_an_end | on_the_label
    if barred.any():
        advice = (
            f"Finger {barred.argmax()} is on the label or an end. Use the side, at least 20 mm from z = 0."
        )
        raise Mistake(_BARRED, advice, picture)
    bearings = np.degrees(np.arctan2(g.points[:, 1], g.points[:, 0])) % 360
    seen = (
        f"Your fingers are at {tuple_text(bearings.round() % 360)} degrees round the can, "
        f"and z = {tuple_text(g.points[:, 2])}."
    )
    if _are_degrees_as_radians(bearings):
        seen += " It seems that you gave np.cos and np.sin angles in degrees. They take radians."
    if not verdict:
        raise Mistake(
            _OPEN,
            f"{seen} With 8-edge pyramids, the grasp is {verdict.status}. The dashed motion escapes.",
            picture,
        )
    if epsilon(g) < least_epsilon:
        advice = (
            f"{seen} ε is {epsilon(g):.3f}, which is less than {least_epsilon:g}. "
            "ε is larger when the fingers surround the centre of the can."
        )
        raise Mistake(_WEAK, advice, picture)
    chance = closure_probability(g, CAN, placement=0.003, friction=0.05, edges=8)
    # An answer may search with the library's default, round cones. What that search accepts must pass too.
    if chance.interval[0] < least_chance and (
        closure_probability(g, CAN, placement=0.003, friction=0.05).interval[0] < least_chance
    ):
        advice = (
            f"{seen} The grasp stays closed in {chance}. "
            "In a robust grasp, the fingers are away from the rims of the can, "
            "and the squeezing forces are well inside the friction cones."
        )
        raise Mistake(_FRAGILE, advice, picture)


q6 = Question(
    judge=_judge,
    cases=[(0.08, 0.98)],
    lesson='lesson 09, "Where the best grasp loses"',
    kinds=[_OFF, _UNITS, _BARRED, _OPEN, _WEAK, _FRAGILE],
)
