"""Question 2: the exact signed ε of any planar grasp."""

from typing import Any

from ...analysis.closure import force_closure
from ...analysis.grasp import Grasp
from ..answers import WRONG, Mistake, close, read_number
from ..cases import JUDGING_MODULES, describe, draw_with_hull, on_block
from ..question import Question


def _judge(answer: Any, g: Grasp, *, expected: tuple[float, bool]) -> None:
    yours = read_number(answer)
    right, is_flat = expected
    if close(yours, right, scale=1):
        return
    flatness = ", with a flat hull" if is_flat else ""
    seen = f"The grasp with {describe(g)} is {force_closure(g).status}{flatness}. You return {yours:.6g}"
    raise Mistake(
        WRONG, f"{seen}, which is {abs(yours - right):.2g} too {'high' if yours > right else 'low'}."
    )


q2 = Question(
    judge=_judge,
    cases=[
        (on_block([(-40, 0), (40, 0)], 0.5),),
        (on_block([(-40, -20), (40, 20)], 0.2),),
        (on_block([(-40, -20), (40, 20)], 0.5),),
        (on_block([(-40, -20), (40, 20)], 0.501),),
        (on_block([(-40, -20), (40, 20)], 0.499),),
        (on_block([(-40, 0), (40, 0)], 0.002),),
        (on_block([(-40, 10)], 0),),
        (on_block([(-40, 10)], 0.5),),
        (on_block([(-40, -20), (40, 20)], 0),),
        (on_block([(-40, 0), (40, 0)], 0),),
        (on_block([(-40, -10), (40, 0), (10, 30)], 0.4),),
        (on_block([(-40, 20), (20, 30), (30, 30)], 0.2),),
        (on_block([(-40, 0), (40, 0), (0, 30), (0, -30)], 0),),
    ],
    lesson='lesson 07, "The ball in the hull"',
    draw=draw_with_hull,
    off_limits=JUDGING_MODULES,
    answers="hw3/signed_epsilon",
)
