"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    p0: Floats,
    p1: Floats,
    *,
    axis: Callable[[Floats, Floats], Floats] = np.subtract,
    velocity: Callable[[Floats, Floats, Floats], Floats] = lambda spin, p0, _p1: np.cross(p0, spin),
    shift: int = 0,
) -> Floats:
    spin = axis(p1, p0)
    return np.roll(np.concatenate([velocity(spin, p0, p1), spin]), shift)


_SOLVE = "Solve v + ω × p = 0 for v, with p at either finger."
_AXIS = "the axis does not join the fingers", "The angular velocity must point along p1 − p0."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the axis passes through the origin",
        f"If v = 0, the point that stays still is the origin. {_SOLVE}",
        velocity=lambda *_: np.zeros(3),
    ),
    mistake("the velocity has the opposite sign", _SOLVE, velocity=lambda spin, p0, _: np.cross(spin, p0)),
    mistake(
        "v and ω are scaled differently",
        "If you make ω a unit vector, compute v from that same ω.",
        velocity=lambda spin, p0, _: np.cross(p0, spin) * np.linalg.norm(spin),
    ),
    mistake(
        "v and ω are scaled differently",
        "If you make ω a unit vector, compute v from that same ω.",
        velocity=lambda spin, p0, _: np.cross(p0, spin) / np.linalg.norm(spin),
    ),
    mistake(
        "the velocity is 1,000 times too large",
        "Keep the points in metres.",
        velocity=lambda spin, p0, _: np.cross(1000 * p0, spin),
    ),
    mistake(
        "the velocity is 1,000 times too small",
        "The points are in metres already.",
        velocity=lambda spin, p0, _: np.cross(p0 / 1000, spin),
    ),
    mistake("the angular velocity comes first", "This course puts the linear velocity first.", shift=3),
    mistake(
        "* is used instead of the cross product",
        "* multiplies entry by entry. Use np.cross.",
        velocity=lambda spin, p0, _: -spin * p0,
    ),
    CommonMistake(
        "the twist is a slide",
        "The fingers can resist a translation along the line between them. The motion that they cannot "
        "resist is a rotation about that line.",
        lambda p0, p1: np.concatenate([p1 - p0, np.zeros(3)]),
    ),
    mistake(*_AXIS, axis=np.add),
    mistake(*_AXIS, axis=np.cross),
    mistake(*_AXIS, axis=lambda _p1, p0: p0),
    CommonMistake(
        "a point is given as the velocity",
        f"v is not a point on the axis. {_SOLVE}",
        lambda p0, p1: np.concatenate([(p0 + p1) / 2, p1 - p0]),
    ),
    CommonMistake(
        "a point is given as the velocity",
        f"v is not a point on the axis. {_SOLVE}",
        lambda p0, p1: np.concatenate([p0, p1 - p0]),
    ),
]
TOGETHER = 2
NO_CREDIT = ["the twist is a slide"]
