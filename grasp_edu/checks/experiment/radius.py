"""Question 3: the mean radius of a rectangle under even pressure."""

from functools import partial
from typing import Any

from ...feedback import WRONG, Mistake, close, read_number
from ..question import Question

#: The library's modules that add up a patch's friction, or push one.
FRICTION_MODULES = [f"grasp_edu.friction.{name}" for name in ("patch", "ellipsoid", "pushing")]


def _judge(answer: Any, width: float, depth: float, *, expected: float) -> None:
    yours = read_number(answer, "one length, in millimetres")
    if not close(yours, expected, 0.005):
        raise Mistake(
            WRONG,
            f"For a rectangle of {width:g} by {depth:g} mm you return {yours:.4g}, "
            f"but its mean radius is {expected:.4g} mm.",
        )


q3 = Question(
    judge=_judge,
    cases=[(100.0, 100.0), (240.0, 160.0), (90.0, 300.0), (500.0, 60.0)],
    lesson='lesson 19, "Adding up the friction"',
    off_limits=FRICTION_MODULES,
    kinds=[WRONG],
    answers="experiment/radius",
    same=partial(close, share=0.005),
)
