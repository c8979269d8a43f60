"""The impact of a mass on a fingertip with a spring and a damper."""

from __future__ import annotations

import math
from typing import NamedTuple

from .._validation import as_non_negative, as_positive, explains_options


class Impact(NamedTuple):
    """The peak ``force``, in newtons, and the ``stroke``: the pad's greatest compression, in metres."""

    force: float
    stroke: float


@explains_options
def impact(mass: float, speed: float, stiffness: float, damping: float = 0.0) -> Impact:
    """Return the peak force and the stroke when a mass meets a spring and a damper in parallel.

    Lesson 13: with no damping, the force is v √(km) and the stroke is v √(m/k).

    Parameters
    ----------
    mass : float
        In kilograms.
    speed : float
        The speed of approach, in m/s.
    stiffness : float
        The spring's stiffness k, in N/m.
    damping : float
        The ratio ζ = c / (2√(km)).

    Returns
    -------
    Impact
        The ``force`` in newtons, to compare with `Capture.force_limit`, and the ``stroke`` in metres.

    Examples
    --------
    >>> round(impact(2, 0.035, 10_000, damping=0.3).force, 3)
    4.026
    """
    mass, stiffness = as_positive(mass, "mass"), as_positive(stiffness, "stiffness")
    speed, zeta = as_non_negative(speed, "speed"), as_non_negative(damping, "damping")
    undamped_force = speed * math.sqrt(stiffness * mass)
    undamped_stroke = speed * math.sqrt(mass / stiffness)
    # Damping multiplies each of those by a factor that depends only on ζ.
    if zeta <= 0.5:
        force_factor = math.exp(-zeta * (math.pi / 2 - 3 * math.asin(zeta)) / math.sqrt(1 - zeta**2))
    else:
        force_factor = 2 * zeta  # the damper's push at the first instant is never exceeded
    stroke_factor = math.exp(-zeta * _time_of_deepest(zeta))
    return Impact(undamped_force * force_factor, undamped_stroke * stroke_factor)


def _time_of_deepest(zeta: float) -> float:
    """When the mass stops, in units of √(m/k)."""
    if zeta == 1:
        return 1.0
    angle = math.acos(zeta) if zeta < 1 else math.acosh(zeta)
    return angle / math.sqrt(abs((1 - zeta) * (1 + zeta)))
