"""Question 5: three fingers that hold a block, though no two of them do."""

import itertools
from typing import Any

from ...analysis.closure import force_closure
from ...plots.objects import grasp_scene
from ...shapes import rectangle
from ..answers import Mistake, read_fingers, refuse_corners
from ..cases import BLOCK_SIZES
from ..question import Question


def _judge(answer: Any, width: float, height: float) -> None:
    block = rectangle(width, height)
    g = read_fingers(answer, block, 0.2, range(3, 4))
    refuse_corners(g, block)
    size = f"On the {1000 * width:g} × {1000 * height:g} mm block"
    if not (verdict := force_closure(g)):
        advice = f"{size}, your grasp is {verdict.status}. Can two fingers together press against the third?"
        raise Mistake("the three fingers are not closed", advice, grasp_scene(g, block, verdict=verdict))
    for pair in itertools.combinations(range(3), 2):
        if force_closure(block.grasp_near(g.points[list(pair)], 0.2)):
            scene = grasp_scene(g, block, cones=1.0)
            scene.line(g.points[list(pair)], dashed=True)
            advice = (
                f"{size}, fingers {pair[0]} and {pair[1]} are in force closure without the third. "
                "Move them so that the line between them is outside their friction cones."
            )
            raise Mistake("a pair is antipodal", advice, scene)


q5 = Question(
    judge=_judge,
    cases=BLOCK_SIZES,
    lesson='lesson 05, "Where the test misleads"',
    kinds=["the three fingers are not closed", "a pair is antipodal"],
)
