"""The right answer and the common mistakes of question 5."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker


def answer(
    tips: Floats,
    jacobian: Floats,
    limits: Floats,
    *,
    unit: bool = True,
    join: Callable[[Floats, Floats], Floats] = np.add,
    size: Callable[[Floats], Floats] = np.abs,
    decide: Callable[[Floats, Floats], float] = lambda limits, levers: (limits / levers).min(),
) -> float:
    line = (tips[1] - tips[0]) / (np.linalg.norm(tips[1] - tips[0]) if unit else 1)
    levers = size(join(line @ jacobian[0], -line @ jacobian[1]))
    with np.errstate(divide="ignore", invalid="ignore"):
        return decide(limits, levers)


_SHARED = (
    "If a joint moves both tips, its torque is the sum of the torques from the two tips, "
    "including their signs."
)
_SIZE = "a torque's sign is kept", "A limit applies to the magnitude of the torque, in either direction."
_FIRST = (
    "Find the force at which each joint reaches its own limit. The smallest of these forces limits the pinch."
)

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the direction is not a unit vector", "Divide the vector between the tips by its length.", unit=False
    ),
    mistake("both tips push the same way", "Each tip pushes toward the other.", join=np.subtract),
    mistake("the torques' magnitudes are added", _SHARED, join=lambda a, b: np.abs(a) + np.abs(b)),
    mistake("each tip is considered separately", _SHARED, join=lambda a, b: np.maximum(np.abs(a), np.abs(b))),
    mistake(
        "only the first tip is counted",
        "Tip 1 pushes back with an equal force, which also needs joint torques.",
        join=lambda a, b: a,
    ),
    mistake(*_SIZE, size=np.positive),
    mistake(*_SIZE, size=lambda levers: levers.clip(min=0)),
    mistake(
        "the strongest joint sets the result", _FIRST, decide=lambda limits, levers: (limits / levers).max()
    ),
    mistake(
        "the smallest limit is used for every joint",
        _FIRST,
        decide=lambda limits, levers: limits.min() / levers.max(),
    ),
]
TOGETHER = 2
