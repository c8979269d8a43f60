"""Question 4: two grasps whose ranking depends on the length scale."""

from typing import Any

from ...analysis.closure import force_closure
from ...analysis.quality import epsilon
from ...plots.objects import grasp_scene
from ...plots.scene import Picture
from ..answers import Mistake, read_fingers, read_numbers, refuse_corners
from ..cases import BLOCK
from ..question import Question


def _judge(answer: Any, mu: float) -> None:
    pair = read_numbers(answer, (2, 3, 2), "two grasps, each three points (x, y)")
    grasps = [read_fingers(points, BLOCK, mu, range(3, 4)) for points in pair]
    picture = Picture([grasp_scene(g, BLOCK, title=name) for name, g in zip("AB", grasps, strict=True)])
    for name, g in zip("AB", grasps, strict=True):
        refuse_corners(g, BLOCK)
        if not force_closure(g):
            raise Mistake("a grasp is not closed", f"With mu {mu:g}, grasp {name} is not closed.", picture)
    a_small, b_small = (epsilon(g.replace(length=0.01)) for g in grasps)
    a_large, b_large = (epsilon(g.replace(length=0.2)) for g in grasps)
    scores = (
        f"With mu {mu:g}, A and B score {a_small:.3f} and {b_small:.3f} for the small length, "
        f"and {a_large:.3f} and {b_large:.3f} for the large one."
    )
    if a_small <= 1.05 * b_small:
        advice = (
            "A small length scale makes the scaled moments large, so the forces limit ε. "
            "A should be the grasp that is better at resisting forces."
        )
        raise Mistake("A does not win for the small length", f"{scores} {advice}", picture)
    if b_large <= 1.05 * a_large:
        advice = (
            "A large length scale makes the scaled moments small, so the moments limit ε. "
            "B should be the grasp with the longer lever arms."
        )
        raise Mistake("B does not win for the large length", f"{scores} {advice}", picture)


q4 = Question(
    judge=_judge,
    cases=[(0.4,), (0.35,), (0.45,)],
    lesson='lesson 07, "Choices hidden in the number"',
    kinds=[
        "a grasp is not closed",
        "A does not win for the small length",
        "B does not win for the large length",
    ],
)
