"""Question 5: an open grasp with twice the hull volume of a closed one."""

from typing import Any

from ...analysis.closure import force_closure
from ...analysis.quality import hull_volume
from ...plots.objects import grasp_scene
from ...plots.scene import Picture
from ..answers import Mistake, read_fingers, read_numbers, refuse_corners
from ..cases import BLOCK
from ..question import Question

_A_CLOSED = "A is closed"
_B_OPEN = "B is not closed"
_SMALL = "A's hull is not twice as large"


def _judge(answer: Any, mu: float) -> None:
    pair = read_numbers(answer, (2, 3, 2), "two grasps, each three points (x, y)")
    big, small = (read_fingers(points, BLOCK, mu, range(3, 4)) for points in pair)
    refuse_corners(big, BLOCK)
    refuse_corners(small, BLOCK)
    named = {"A": big, "B": small}
    picture = Picture(
        [grasp_scene(g, BLOCK, verdict=force_closure(g), title=name) for name, g in named.items()]
    )
    if force_closure(big) and not force_closure(small):
        advice = f"With mu {mu:g}, grasp A is closed and B is not. B must be closed, and A must not be."
        raise Mistake(_A_CLOSED, advice, picture)
    if force_closure(big):
        raise Mistake(_A_CLOSED, f"With mu {mu:g}, grasp A is closed. It must not be closed.", picture)
    if not force_closure(small):
        raise Mistake(_B_OPEN, f"With mu {mu:g}, grasp B is not closed. It must be closed.", picture)
    if hull_volume(big) < 2 * hull_volume(small):
        advice = (
            f"With mu {mu:g}, A's volume is {hull_volume(big):.3f} and B's is {hull_volume(small):.3f}. "
            "Fingers that are close together add little volume to the hull. "
            "Fingers with very different wrenches add much more."
        )
        raise Mistake(_SMALL, advice, picture)


q5 = Question(
    judge=_judge,
    cases=[(0.4,), (0.35,), (0.45,)],
    lesson='lesson 09, "Four scores"',
    kinds=[_A_CLOSED, _B_OPEN, _SMALL],
)
