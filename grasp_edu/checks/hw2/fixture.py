"""Question 6: four frictionless pins that hold a casting, with a margin."""

from typing import Any

import numpy as np

from ...analysis.closure import form_closure
from ...plots.objects import grasp_scene
from ...plots.regions import escape_scene
from ...shapes import Polygon
from ..answers import Mistake, read_fingers, refuse_corners
from ..question import Question

CASTING = Polygon(np.array([[-45, -25], [45, -25], [45, 0], [15, 30], [-45, 30]]) / 1000)


def _judge(answer: Any, least_margin: float) -> None:
    g = read_fingers(answer, CASTING, 0, range(4, 5))
    refuse_corners(g, CASTING)
    on_top = g.normals[:, 1] < -0.99
    if on_top.any():
        advice = f"Pin {on_top.argmax()} is on the top face, where the cutter passes."
        raise Mistake("a pin is in the cutter's way", advice, grasp_scene(g, CASTING))
    verdict = form_closure(g)
    if not verdict:
        advice = (
            f"Your fixture is {verdict.status}. Place a pin so that it blocks the motions that are drawn."
        )
        raise Mistake("no form closure", advice, escape_scene(g, CASTING))
    if verdict.margin < least_margin:
        advice = (
            f"The fixture has form closure, but its margin is {verdict.margin:.3f}, "
            f"which is less than {least_margin:g}. "
            "Give the pins longer lever arms, for both directions of rotation."
        )
        raise Mistake("the margin is too small", advice, escape_scene(g, CASTING))


q6 = Question(
    judge=_judge,
    cases=[(0.12,)],
    lesson='lesson 06, "The escape region"',
    kinds=["a pin is in the cutter's way", "no form closure", "the margin is too small"],
)
