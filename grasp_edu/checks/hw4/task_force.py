"""Question 3: the total normal force that a task's hardest load needs."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.grasp import Grasp
from ...analysis.quality import task_quality
from ...plots.objects import grasp_scene
from ..answers import WRONG, Mistake, read_number
from ..cases import BLOCK, FAILING, JUDGING_MODULES, arrays, describe, on_block
from ..question import Question


def _judge(answer: Any, g: Grasp, loads: Floats) -> None:
    is_infinite = isinstance(answer, float) and answer == np.inf
    yours = np.inf if is_infinite else read_number(answer, "a force, or np.inf")
    score = task_quality(g, loads)
    if np.isclose(yours, 1 / score if score else np.inf, rtol=1e-5):
        return
    seen = f"For {describe(g)} and the loads {', '.join(map(tuple_text, loads))}, you return {yours:.4g}."
    if not score:
        seen += " But one of these loads cannot be balanced by any forces."
    raise Mistake(WRONG, seen)


_CRADLE = on_block([(-40, 0), (40, 0), (0, -30)], 0.5)
_SHELF = on_block([(-25, -30), (25, -30)], 0.5)
q3 = Question(
    judge=_judge,
    cases=[
        (_CRADLE, *arrays([[0, -2, 0]])),
        (_CRADLE, *arrays([[0, -2, 0], [0, 3, 0]])),
        (_CRADLE, *arrays([[0, 0, 0.1]])),
        (_SHELF, *arrays([[0, -2, 0]])),
        (_SHELF, *arrays([[0, -2, 0], [0, 1, 0]])),
        (on_block([(-40, 10), (40, -5), (15, -30)], 0.4), *arrays([[0, -3, 0], [1, 2, 0.05], [-1, 0, 0]])),
    ],
    lesson='lesson 09, "Four scores"',
    draw=lambda g, loads: grasp_scene(g, BLOCK, load=loads[-1], title=FAILING),
    off_limits=JUDGING_MODULES,
    kinds=[WRONG],
    answers="hw4/task_force",
)
