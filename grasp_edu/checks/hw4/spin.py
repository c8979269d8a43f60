"""Question 2: the twist that two hard fingers cannot resist."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ..answers import WRONG, Mistake, close, read_numbers
from ..cases import JUDGING_MODULES, arrays
from ..question import Question
from .solids import draw_fingers

_STILL = "no motion"


def _read_twist(answer: Any) -> Floats:
    wanted = "six numbers: a linear velocity, then an angular velocity"
    if isinstance(answer, tuple | list) and len(answer) == 2:
        answer = read_numbers(answer, (2, 3), wanted).ravel()  # the pair (v, ω), as the question writes it
    return read_numbers(answer, (6,), wanted)


def _judge(answer: Any, p0: Floats, p1: Floats) -> None:
    twist = _read_twist(answer)
    seen = f"For fingers at {tuple_text(p0)} and {tuple_text(p1)}, you return {tuple_text(twist)}."
    if not twist.any():
        raise Mistake(_STILL, f"{seen} The twist must turn the object.")
    velocity, spin = twist[:3], twist[3:]
    scale = float(np.linalg.norm(spin) * np.linalg.norm([p0, p1]) + np.linalg.norm(velocity))
    for finger, moving in enumerate(velocity + np.cross(spin, [p0, p1])):
        if not close(moving, np.zeros(3), scale=scale):
            advice = (
                f"The object then moves at {tuple_text(moving)} under finger {finger}, "
                "where it must be still."
            )
            raise Mistake(WRONG, f"{seen} {advice}")


def _parallel(yours: Any, wrong: Floats) -> bool:
    """Any size and either sense will do, so compare only the lines along which two twists lie."""
    try:
        twist = _read_twist(yours)
    except Mistake:
        return False
    if not (twist.any() and wrong.any()):
        return twist.any() == wrong.any()
    # Two lines are the same if the matrices that project onto them are the same.
    return close(np.outer(twist, twist) / (twist @ twist), np.outer(wrong, wrong) / (wrong @ wrong))


q2 = Question(
    judge=_judge,
    cases=[
        arrays([-0.05, 0, 0], [0.05, 0, 0]),
        arrays([-0.04, 0, 0.03], [0.04, 0, 0.03]),
        arrays([0, -0.03, 0.04], [0.05, 0, 0]),
        arrays([0.05, 0.02, -0.01], [-0.03, 0.04, 0.05]),
        # A formula that divides by one component of the line fails on one of these, or on the first case.
        arrays([0.02, -0.05, 0.01], [0.02, 0.05, 0.01]),
        arrays([0.02, 0.01, -0.05], [0.02, 0.01, 0.05]),
    ],
    lesson='lesson 08, "Two hard fingers"',
    draw=lambda p0, p1: draw_fingers([p0, p1]),
    off_limits=JUDGING_MODULES,
    kinds=[_STILL],
    answers="hw4/spin",
    same=_parallel,
)
