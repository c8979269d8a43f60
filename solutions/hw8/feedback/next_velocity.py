"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np

from grasp_edu._constants import GRAVITY
from grasp_edu._validation import Floats
from grasp_edu.checks.cases import unit
from grasp_edu.checks.teacher import mistake_maker

_GRAVITY = np.array([0, -GRAVITY])


def _within_disc(force: Floats, limit: float) -> Floats:
    return force * limit / max(float(np.linalg.norm(force)), limit)


def answer(
    v: Floats,
    acceleration: Floats,
    mass: float,
    limit: float,
    dt: float,
    *,
    hand: int = -1,
    weight: int = 1,
    momentum: int = 1,
    limited: Callable[[Floats, float], Floats] = _within_disc,
) -> Floats:
    load = mass * (weight * _GRAVITY + hand * acceleration)
    return v + dt * (load + limited(-load - momentum * mass * v / dt, limit)) / mass


def expected(v: Floats, acceleration: Floats, mass: float, limit: float, dt: float) -> tuple[Floats, Floats]:
    """The new velocity, and the load on the block as the hand sees it."""
    return answer(v, acceleration, mass, limit, dt), mass * (_GRAVITY - acceleration)


_RIDING = "In a hand that accelerates upward, the block feels heavier."
_STOPPING = "To leave the block at rest, friction must cancel the load, and also the velocity that it has."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the hand's acceleration has the wrong sign", _RIDING, hand=1),
    mistake("the hand's acceleration is left out", _RIDING, hand=0),
    mistake("the weight acts upward", "The second axis points up, so gravity is negative.", weight=-1),
    mistake("friction ignores the sliding", _STOPPING, momentum=0),
    mistake("friction drives the sliding", _STOPPING, momentum=-1),
    mistake(
        "each direction has its own limit",
        "That allows a square of forces. The limit is on the length of the friction, which is a disc.",
        limited=lambda force, limit: force.clip(-limit, limit),
    ),
    mistake(
        "friction is always at its limit",
        "Shorten the friction only if it is too long. A contact that sticks supplies just what is needed.",
        limited=lambda force, limit: force * limit / np.linalg.norm(force),
    ),
    mistake(
        "a friction of zero is divided by its length",
        "A block that needs no friction gives 0 / 0. Scale the friction only if it exceeds the limit.",
        limited=lambda force, limit: unit(force) * min(np.linalg.norm(force), limit),
    ),
]
TOGETHER = 3
