"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable

import numpy as np

from grasp_edu._constants import GRAVITY
from grasp_edu.checks.teacher import mistake_maker


def answer(
    mass: float,
    mu: float,
    squeeze: float,
    velocity: float,
    braking: float,
    *,
    fingers: int = 2,
    gravity: Callable[[float], float] = lambda way: way * GRAVITY,
    extra: Callable[[float, float], float] = lambda block, hand: 1 / block - 1 / hand,
    least: float = 0,
    sign: Callable[[float], float] = lambda way: way,
) -> float:
    way = np.sign(velocity)
    slowing = fingers * mu * squeeze / mass + gravity(way)
    return sign(way) * velocity**2 / 2 * max(extra(slowing, braking), least)


_WEIGHT = (
    "Gravity helps friction to stop a rising block, "
    "but it acts against friction when the block is moving down."
)
_SIGN = "The block slides in the direction in which it was moving, and up is positive."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the friction of only one finger is counted", "Each of the two fingers supplies up to μS.", fingers=1
    ),
    mistake("the weight is left out", _WEIGHT, gravity=lambda way: 0),
    mistake("the weight acts upward", _WEIGHT, gravity=lambda way: -way * GRAVITY),
    mistake("the weight always acts against friction", _WEIGHT, gravity=lambda way: -GRAVITY),
    mistake("the weight always helps friction", _WEIGHT, gravity=lambda way: GRAVITY),
    mistake(
        "the slide ends when the hand stops",
        "At that moment the block is still moving. It continues to slide until friction has stopped it too.",
        extra=lambda block, hand: (hand - block) / hand**2,
    ),
    mistake(
        "the hand's own travel is counted",
        "The hand also moves while it brakes. "
        "The slide is the block's displacement minus the hand's displacement.",
        extra=lambda block, hand: (hand > block) / block,
    ),
    mistake(
        "the block never sticks",
        "Friction supplies only the force that is needed. "
        "If that force is within its limit, the block stops with the hand.",
        least=-np.inf,
    ),
    mistake("down is taken as positive", _SIGN, sign=np.negative),
    mistake("the displacement has no sign", _SIGN, sign=np.abs),
    mistake("every slide is downward", _SIGN, sign=lambda way: -1),
]
TOGETHER = 2
