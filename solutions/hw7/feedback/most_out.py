"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker


def answer(
    points: Floats,
    normals: Floats,
    mu: float,
    caps: Floats,
    twist: Floats,
    *,
    turn: int = 1,
    normal_part_removed: int = 1,
    parting: int = -1,
    add_up: Callable[[Floats], float] = lambda powers: powers.clip(min=0).sum(),
) -> float:
    u = twist[:3] + turn * np.cross(twist[3:], points)
    un = (u * normals).sum(axis=1)
    sliding = np.linalg.norm(u - normal_part_removed * un[:, None] * normals, axis=1)
    return add_up(caps * (mu * sliding + parting * un))


_SLIDING = "Friction acts only against the tangential component of u, which lies along the surface."
_LETTING_GO = (
    "If a finger's force would add power to the motion, that finger removes the most by applying no force. "
    "Make this choice separately for each finger."
)

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the whole speed is counted as sliding", _SLIDING, normal_part_removed=0),
    mistake("the normal component is added to the sliding velocity", _SLIDING, normal_part_removed=-1),
    mistake("a finger removes a negative power", _LETTING_GO, add_up=np.sum),
    mistake(
        "only the total is kept from being negative", _LETTING_GO, add_up=lambda powers: max(powers.sum(), 0)
    ),
    mistake("a negative power is made positive", _LETTING_GO, add_up=lambda powers: np.abs(powers).sum()),
    mistake(
        "the rotation is reversed",
        "A point's velocity is v + ω × p, and the order of a cross product matters.",
        turn=-1,
    ),
    mistake(
        "the normal component has the wrong sign",
        "A normal force removes power when the object moves against that force.",
        parting=1,
    ),
]
TOGETHER = 3
