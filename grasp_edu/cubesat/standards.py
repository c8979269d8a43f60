"""The satellites, and what a gripper that berths them must be able to handle."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True)
class Satellite:
    """An a × b profile, ``height`` long, in metres. ``mass`` is in kilograms, or None if unknown."""

    a: float
    b: float
    height: float
    mass: float | None


@dataclass(frozen=True)
class Requirements:
    """The paper's assumptions, in SI units and radians. ``box`` is the opening ÷ the body's size.

    ``rib_force`` is the paper's limit for compressing the whole frame. This course assumes that one
    rib can withstand the same force from the side.
    """

    speed: float = 0.010
    spin: float = math.radians(5)
    accel: float = 0.005
    spin_accel: float = math.radians(0.5)
    closing_time: float = 1.0
    panel_force: float = 10.0
    rib_force: float = 1320.0
    box: float = 1.5


#: After the CubeSat Design Specification, revision 14.1. Each mass is a typical maximum, not a strict limit.
SIZES: Mapping[str, Satellite] = MappingProxyType(
    {
        "1U": Satellite(0.1, 0.1, 0.1135, 2.0),
        "1.5U": Satellite(0.1, 0.1, 0.1702, 3.0),
        "2U": Satellite(0.1, 0.1, 0.227, 4.0),
        "3U": Satellite(0.1, 0.1, 0.3405, 6.0),
        "6U": Satellite(0.1, 0.2263, 0.366, 12.0),
        "12U": Satellite(0.2263, 0.2263, 0.366, 24.0),
    }
)

#: The paper's cardboard model, whose mass it does not give.
PROTOTYPE = Satellite(0.21, 0.21, 0.05, None)

REQUIREMENTS = Requirements()
