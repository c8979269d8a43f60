"""The right answer and the common mistakes of question 6."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    mass: float,
    accel: float,
    width: float,
    offset: float,
    mu: Floats,
    *,
    gravity: float = 9.81,
    felt: Callable = np.add,
    shift: Callable = np.divide,
    size: Callable = np.abs,
    grip: Callable = unchanged,
    choose: Callable = np.max,
    scale: float = 1,
) -> float:
    friction = mass * felt(gravity, accel) * (0.5 + shift(offset, width) * np.array([-1, 1]))
    return float(scale * choose(size(friction) / grip(mu)))


_LOAD = "The fingers must carry m(g + a)."
_MOMENTS = "Take moments about one finger to find the load on the other finger."
_OWN_CONE = "Each finger's friction is limited by its own mu."
_BOTH = "Find the normal force that each finger needs. Both fingers must stick."
_UNITS = "The mass is in kilograms and the answer is in newtons, so you do not need to convert any units."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    *(mistake("g is rounded", "Take g = 9.81 m/s².", gravity=g) for g in (9.8, 10)),
    mistake("gravity is left out", _LOAD, gravity=0),
    mistake("the acceleration is ignored", _LOAD, felt=lambda g, _: g),
    mistake(
        "the acceleration has the wrong sign",
        f"An upward acceleration adds to the load. {_LOAD}",
        felt=np.subtract,
    ),
    mistake("the acceleration's sign is dropped", _LOAD, felt=lambda g, a: g + abs(a)),
    mistake("the offset is ignored", f"The nearer finger carries more. {_MOMENTS}", shift=lambda *_: 0),
    mistake(
        "the fingers' shares are swapped",
        "The nearer finger carries more, and mu[0] is the left finger's.",
        shift=lambda x, w: -x / w,
    ),
    mistake(
        "the offset's sign is dropped",
        "A negative offset loads the left finger.",
        shift=lambda x, w: abs(x) / w,
    ),
    mistake(
        "the offset's effect is doubled",
        f"The distance between the fingers is the whole width. {_MOMENTS}",
        shift=lambda x, w: 2 * x / w,
    ),
    mistake(
        "the offset's effect is halved",
        f"Each finger is half the width from the middle. {_MOMENTS}",
        shift=lambda x, w: x / w / 2,
    ),
    mistake("the offset is not divided by the width", _MOMENTS, shift=lambda x, _: x),
    *(
        mistake(
            "offset and width are in different units",
            "Both are in metres.",
            shift=lambda x, w, k=k: k * x / w,
        )
        for k in (1000, 0.001)
    ),
    *(
        mistake(
            "friction that points down is missed",
            "The friction force may point up or down, and the cone limits its magnitude in both directions.",
            size=size,
        )
        for size in (unchanged, lambda f: f.clip(min=0), lambda f: f * np.sign(f.sum()))
    ),
    mistake("mu is left out", _OWN_CONE, grip=np.ones_like),
    mistake("the two coefficients are averaged", _OWN_CONE, grip=np.mean),
    mistake("the smaller mu is used for both fingers", _OWN_CONE, grip=np.min),
    mistake("the larger mu is used for both fingers", _OWN_CONE, grip=np.max),
    mistake("the left finger's mu is used for both", _OWN_CONE, grip=lambda mu: mu[0]),
    mistake(
        "the friction is multiplied by mu",
        "Friction is at most mu·N, so N is at least friction / mu.",
        grip=np.reciprocal,
    ),
    mistake("only the finger that needs less force sticks", _BOTH, choose=np.min),
    mistake("only the left finger is tested", _BOTH, choose=lambda needs: needs[0]),
    mistake("only the right finger is tested", _BOTH, choose=lambda needs: needs[1]),
    mistake(
        "the forces that the two fingers need are added",
        f"The squeeze is the normal force of one finger. {_BOTH}",
        choose=np.sum,
    ),
    mistake("the forces that the two fingers need are averaged", _BOTH, choose=np.mean),
    mistake(
        "twice the squeeze",
        "Two fingers share the load, and the squeeze is the normal force of one finger.",
        scale=2,
    ),
    mistake("half the squeeze", "The fingers' shares of the load must add up to all of it.", scale=0.5),
    mistake("the force is a thousand times too large", _UNITS, scale=1000),
    mistake("the force is a thousand times too small", _UNITS, scale=0.001),
    CommonMistake(
        "the acceleration is not multiplied by the mass",
        _LOAD,
        lambda mass, accel, *rest: answer(mass, accel / mass, *rest),
    ),
    CommonMistake("the mass is left out", _LOAD, lambda _, *rest: answer(1, *rest)),
]
TOGETHER = 2
