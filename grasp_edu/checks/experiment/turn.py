"""Question 4: how far a book turns in a push of some length."""

from functools import partial
from typing import Any

from ...feedback import WRONG, Mistake, close, read_number
from ...plots.scene import Scene
from ..question import Question
from .pictures import push_scene
from .radius import FRICTION_MODULES


def _judge(
    answer: Any, offset: float, depth: float, radius: float, distance: float, *, expected: float
) -> None:
    yours = read_number(answer, "one angle, in degrees")
    if not close(yours, expected, 0.01, scale=max(abs(expected), 1)):
        raise Mistake(
            WRONG,
            f"A book is {depth:g} mm deep, and its mean radius is {radius:g} mm. The pencil starts at the "
            f"offset {offset:g} mm, and moves {distance:g} mm. You return {yours:z.4g}, but the book turns "
            f"by {expected:z.4g}°.",
        )


def _draw(offset: float, depth: float, radius: float, distance: float, *, expected: float) -> Scene:
    return push_scene(max(2 * abs(offset) + 40, depth), depth, offset, distance, expected)


q4 = Question(
    judge=_judge,
    cases=[
        (0.0, 160.0, 77.0, 80.0),
        (60.0, 160.0, 77.0, 10.0),
        (30.0, 160.0, 77.0, 80.0),
        (-100.0, 160.0, 77.0, 80.0),
        (20.0, 60.0, 35.0, 120.0),
    ],
    lesson='lesson 19, "Pushing with one finger"',
    draw=_draw,
    off_limits=FRICTION_MODULES,
    kinds=[WRONG],
    answers="experiment/turn",
    same=partial(close, share=0.01),
)
