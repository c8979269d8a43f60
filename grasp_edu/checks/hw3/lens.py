"""Question 5: three fingers on a lens, with a large enough ε."""

from typing import Any

import numpy as np

from ...analysis.closure import force_closure
from ...plots.objects import add_load, grasp_scene
from ...shapes import Ellipse
from ..answers import Mistake, read_fingers
from ..question import Question

LENS = Ellipse(0.05, 0.03)


def _judge(answer: Any, target: float) -> None:
    g = read_fingers(answer, LENS, 0.4, range(3, 4))
    too_central = np.abs(g.points[:, 0]) < 0.025 - 1e-6
    if too_central.any():
        advice = f"Finger {too_central.argmax()} is less than 25 mm from the centre along x."
        raise Mistake("a finger is on the polished band", advice, grasp_scene(g, LENS))
    if not (verdict := force_closure(g)):
        advice = f"Your grasp is {verdict.status}. Move a finger to block the dashed motion."
        raise Mistake("no force closure", advice, grasp_scene(g, LENS, verdict=verdict))
    if verdict.margin < target:
        scene = grasp_scene(g, LENS, title="The hardest load")
        add_load(scene, g, -verdict.weakest, LENS.radius)
        advice = (
            f"ε is {verdict.margin:.3f}, which is less than {target:g}. "
            "Move a finger to oppose the load that is drawn."
        )
        raise Mistake("ε is too small", advice, scene)


q5 = Question(
    judge=_judge,
    cases=[(0.3,)],
    lesson='lesson 07, "A challenge"',
    kinds=["a finger is on the polished band", "no force closure", "ε is too small"],
)
