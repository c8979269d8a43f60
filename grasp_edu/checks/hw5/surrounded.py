"""Question 1: eight contacts that do not hold a block."""

from typing import Any

import numpy as np

from ...analysis.closure import form_closure
from ...plots.objects import grasp_scene
from ...plots.regions import escape_scene
from ...shapes import rectangle
from ..answers import Mistake
from ..question import Question
from .fixtures import TOO_CLOSE, read_on_block

_UNEVEN = "the layout does not have two on each side"
_HELD = "the block is held"
_MARGINAL = "the verdict is only marginal"


def _judge(answer: Any, width: float, height: float) -> None:
    block = rectangle(width, height)
    g = read_on_block(answer, block, width, height, 8)
    size = f"On the {1000 * width:g} × {1000 * height:g} mm block"
    verdict = form_closure(g)
    _, on_each_side = np.unique(g.normals.round(6), axis=0, return_counts=True)
    if on_each_side.tolist() != [2, 2, 2, 2]:
        advice = f"{size}, some side does not have exactly two contacts."
        raise Mistake(_UNEVEN, advice, grasp_scene(g, block, cones=0.3))
    if verdict.closed:
        advice = (
            f"{size}, the contact forces in the picture balance each other. "
            "In which direction does each contact rotate the block?"
        )
        raise Mistake(_HELD, advice, grasp_scene(g, block, verdict=verdict, cones=0))
    if verdict.status == "marginal":
        advice = (
            f"{size}, every free rotation keeps some contacts touching. "
            "Move the contacts so that one rotation opens all eight gaps."
        )
        raise Mistake(_MARGINAL, advice, escape_scene(g, block))


q1 = Question(
    judge=_judge,
    cases=[(0.08, 0.06), (0.06, 0.06), (0.04, 0.07), (0.015, 0.04), (0.32, 0.1)],
    lesson='lesson 10, "The signs of the moments"',
    kinds=[TOO_CLOSE, _UNEVEN, _HELD, _MARGINAL],
)
