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


_RIDING = "If the hand accelerates upward, the fingers must supply more force, as if the block were heavier."
_STOPPING = (
    "For the block to be at rest after the step, friction must cancel the load, "
    "and must also remove the block's present velocity."
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the hand's acceleration has the wrong sign", _RIDING, hand=1),
    mistake("the hand's acceleration is left out", _RIDING, hand=0),
    mistake("the weight acts upward", "The second axis points up, so gravity is negative.", weight=-1),
    mistake("the friction force ignores the sliding velocity", _STOPPING, momentum=0),
    mistake("the friction force increases the sliding velocity", _STOPPING, momentum=-1),
    mistake(
        "each direction has its own limit",
        "Separate limits allow every force in a square. "
        "The limit applies to the magnitude of the friction force, so the allowed forces form a disc.",
        limited=lambda force, limit: force.clip(-limit, limit),
    ),
    mistake(
        "friction is always at its limit",
        "Scale the friction force down only if it exceeds the limit. "
        "A contact that sticks supplies only the force that is needed.",
        limited=lambda force, limit: force * limit / np.linalg.norm(force),
    ),
    mistake(
        "a friction force of zero is divided by its length",
        "If the block needs no friction, this gives 0 / 0. "
        "Scale the friction force only if it exceeds the limit.",
        limited=lambda force, limit: unit(force) * min(np.linalg.norm(force), limit),
    ),
]
TOGETHER = 3
