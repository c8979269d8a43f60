"""When a body that starts at the centre first leaves the zone."""

import math
from collections.abc import Callable

import numpy as np

from .._validation import Floats

_SAMPLES = 2049


def time_to_reach(distance: float, speed: float, accel: float) -> float:
    """The first time at which speed·t + accel·t²/2 reaches a positive distance, or infinity."""
    gain = math.sqrt(2 * distance) * math.sqrt(abs(accel))
    if accel < 0 and speed < gain:
        return math.inf
    final = math.hypot(speed, gain) if accel >= 0 else math.sqrt(speed - gain) * math.sqrt(speed + gain)
    return 2 * distance / (speed + final) if speed + final > 0 else math.inf


def first_zero(margin: Callable[[Floats], Floats], latest: float) -> float:
    """The first time at which a margin turns negative, given that it cannot be after ``latest``."""
    import scipy

    if math.isinf(latest):
        return math.inf
    # A body can leave and come back, so a root finder alone might find a later crossing.
    shares = np.linspace(0, 1, _SAMPLES)
    outside = np.flatnonzero(margin(shares * latest) < 0)
    if not len(outside):
        return latest
    if outside[0] == 0:
        return 0.0
    before, after = shares[outside[0] - 1], shares[outside[0]]
    return latest * scipy.optimize.brentq(
        lambda share: margin(np.asarray(share * latest)), before, after, xtol=1e-15
    )
