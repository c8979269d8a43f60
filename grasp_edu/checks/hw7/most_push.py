"""Question 1: the greatest push that fingers with force limits can withstand, on top of a steady load."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.grasp import Grasp
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, close, read_number
from ..cases import BLOCK, FAILING, JUDGING_MODULES, arrays, describe, on_block
from ..question import Question


def _judge(answer: Any, g: Grasp, steady: Floats, push: Floats, caps: Floats, *, expected: float) -> None:
    yours = read_number(answer)
    if not close(yours, expected, 1e-3):
        raise Mistake(
            WRONG,
            f"For {describe(g)}, caps {tuple_text(caps)}, the steady load {tuple_text(steady)} and the push "
            f"{tuple_text(push)}, you return {yours:z.4g}. "
            "The largest factor s that the fingers can balance is "
            f"{'more' if yours < expected else 'less'} than that.",
        )


def _draw(g: Grasp, steady: Floats, push: Floats, caps: Floats) -> Scene:
    scene = grasp_scene(g, BLOCK, cones=0.3, title=FAILING)
    # The steady load ends at the centre and the push starts there, so that neither hides the other.
    scene.arrow((0, 0.016), (0, -0.016), "muted", 2.5)
    scene.label((0, 0.021), "steady", "muted", bold=True)
    if push[:2].any():
        scene.arrow(g.center, 0.012 * push[:2] / np.linalg.norm(push[:2]), "ink", 2.5, "push")
    else:
        scene.turn(g.center, 22, push[2], "ink")
        scene.label((0, -0.012), "push", bold=True)
    return scene


_PINCH = on_block([(-40, 0), (40, 0)], 0.5)
_CRADLE = on_block([(-40, 0), (40, 0), (0, -30)], 0.5)
_UNEVEN = on_block([(-40, 10), (40, -5), (15, -30)], 0.4)
q1 = Question(
    judge=_judge,
    cases=[
        (_PINCH, *arrays([0, -2, 0], [0, -1, 0], [10, 10])),
        (_PINCH, *arrays([0, -2, 0], [1, 0, 0], [6, 10])),
        (_CRADLE, *arrays([0, -2, 0], [0, -1, 0], [4, 4, 7])),
        (_PINCH, *arrays([0, -2, 0], [0, 0, 0.1], [10, 10])),
        (_UNEVEN, *arrays([0, -3, 0.04], [1, -2, -0.05], [9, 6, 5])),
    ],
    lesson='lesson 14, "Minimum total force, or minimax"',
    draw=_draw,
    off_limits=JUDGING_MODULES,
    kinds=[WRONG],
    answers="hw7/most_push",
)
