"""Practice in lesson 00."""

from typing import Any

from ...analysis.closure import force_closure
from ...analysis.grasp import Grasp
from ...feedback import Mistake, read_number
from ...plots.objects import describe_motion, grasp_scene
from ..cases import BLOCK
from .expect import Judges
from .units import read_height


def _require_a_hold(g: Grasp, advice: str) -> None:
    verdict = force_closure(g)
    if not verdict:
        story = f"That grasp is {verdict.status}, because the block can {describe_motion(g, verdict.escape)}."
        raise Mistake(
            "not in force closure", f"{story} {advice}", grasp_scene(g, BLOCK, verdict=verdict, cones=1.7)
        )


def _height(answer: Any) -> str:
    g = BLOCK.grasp_near([(-0.04, 0.02), (0.04, read_height(answer))], mu=0.1)
    _require_a_hold(g, "Is the line between the fingers inside both friction cones?")
    return "With cones this narrow, the fingers must be level to within 8 mm."


def _friction(answer: Any) -> str:
    mu = read_number(answer)
    if not 0 <= mu <= 0.6:
        raise Mistake(
            "out of range",
            "Choose a friction coefficient from 0 to 0.6. The block is held before it reaches 0.6.",
        )
    _require_a_hold(BLOCK.grasp_near([(-0.04, -0.02), (0.04, 0.02)], mu), "Widen the cones a little more.")
    return (
        "Anything above 0.5 holds. That is the slope of the line between the fingers, which rises 40 mm "
        "over 80 mm."
    )


JUDGES: Judges = {"00.1": _height, "00.2": _friction}
