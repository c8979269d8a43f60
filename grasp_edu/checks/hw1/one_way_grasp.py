"""Question 5: a grasp of full rank that carries a block, yet lets it be lifted out."""

from typing import Any

import numpy as np

from ...plots.objects import grasp_scene
from ...shapes import rectangle
from ..answers import Mistake, read_fingers, refuse_corners
from ..cases import BLOCK_SIZES, balance
from ..question import Question


def _judge(answer: Any, width: float, height: float) -> None:
    block = rectangle(width, height)
    g = read_fingers(answer, block, 0.2, range(3, 4))
    refuse_corners(g, block)
    size = f"On the {1000 * width:g} × {1000 * height:g} mm block"
    if len(np.unique(g.normals.round(6), axis=0)) < 3:
        advice = f"{size}, two of your fingers are on the same face. Use three different faces."
        raise Mistake("two fingers share a face", advice, grasp_scene(g, block))
    if balance(g, [0, -1, 0]) is None:
        raise Mistake(
            "the block falls",
            f"{size}, no forces inside your friction cones balance the weight. "
            "Where could a single finger carry the weight?",
            grasp_scene(g, block, load=[0, -1, 0]),
        )
    if (held := balance(g, [0, 1, 0])) is not None:
        raise Mistake(
            "the block cannot be lifted out",
            f"{size}, the forces drawn here resist the upward pull. Place the fingers so that none can "
            "push down, and so that squeezing for friction would turn the block.",
            grasp_scene(g, block, forces=held.forces, load=[0, 1, 0]),
        )


q5 = Question(
    judge=_judge,
    cases=BLOCK_SIZES,
    lesson='lesson 02, "Where rank misleads"',
    kinds=["two fingers share a face", "the block falls", "the block cannot be lifted out"],
)
