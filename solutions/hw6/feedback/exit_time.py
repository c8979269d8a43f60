"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np

from grasp_edu.checks.teacher import mistake_maker


def answer(
    a: float,
    tip: float,
    speed: float,
    spin: float,
    *,
    width: float = 8**-0.5,
    arm: float = 2**-0.5,
    rate: Callable[[float, float], float] = lambda drift, swing: abs(drift) + abs(swing),
) -> float:
    return width * tip / rate(speed, arm * a * spin)


_WIDTH = (
    "the zone has the wrong width",
    "Each leg of the V has the length tip/2 and a slope of 45°. How far does it extend along y?",
)
_ARM = "the corner is at the wrong distance from the centre", "How far is a square's corner from its centre?"
_SIGN = (
    "the result depends on the sign of the speed or the spin",
    "The spin moves opposite corners in opposite directions. "
    "So it always adds to the speed of one corner, whatever the signs are.",
)
_ADD = "the two speeds are not added", "Drift and spin both move the corner along y, at the same time."

mistake = mistake_maker(answer)

MISTAKES = [
    *[mistake(*_WIDTH, width=width) for width in (1 / 2, 1 / 4, 2**-0.5, 1, 2**0.5)],
    *[mistake(*_ARM, arm=arm) for arm in (1 / 2, 1, 2**0.5, 8**-0.5)],
    mistake(*_SIGN, rate=lambda drift, swing: drift + swing),
    mistake(*_SIGN, rate=lambda drift, swing: abs(drift + swing)),
    mistake(*_SIGN, rate=lambda drift, swing: abs(drift) + swing),
    mistake(*_SIGN, rate=lambda drift, swing: drift + abs(swing)),
    mistake(*_ADD, rate=np.hypot),
    mistake(*_ADD, rate=lambda drift, swing: abs(abs(drift) - abs(swing))),
    mistake(*_ADD, rate=lambda drift, swing: max(abs(drift), abs(swing))),
    *[
        mistake(
            "an angle in degrees is treated as radians", "np.cos and np.sin take radians.", width=trig(45) / 2
        )
        for trig in (np.cos, np.sin)
    ],
    mistake(
        "the spin is treated as degrees per second",
        "The spin is already in radians per second.",
        arm=np.radians(2**-0.5),
    ),
    mistake(
        "the spin is converted to degrees per second",
        "A point at the radius r has the speed r·ω, with ω in radians per second.",
        arm=np.degrees(2**-0.5),
    ),
    mistake("the time is 1,000 times too long", "Use metres and seconds throughout.", width=1000 * 8**-0.5),
    mistake("the time is 1,000 times too short", "The lengths are in metres already.", width=0.001 * 8**-0.5),
]
TOGETHER = 3
