"""Catching a drifting CubeSat with two fingers, in the plane. docs/explanation/cubesat.md gives the model.

The problem and its requirements are from Titov, Russo and Ceccarelli, "Performance Analysis of a
Gripper for Microsatellite Berthing", Journal of Mechanisms and Robotics 16(9), 091011.

``SIZES`` maps the names from "1U" to "12U" to a `Satellite`, and ``PROTOTYPE`` is the paper's own model.
``REQUIREMENTS`` holds the paper's `Requirements`, and ``PAIRINGS`` the names that `pairing` takes.
"""

from .capture import Capture
from .chance import capture_probability
from .closing import attempt
from .collision import impact
from .pairings import PAIRINGS, pairing
from .standards import PROTOTYPE, REQUIREMENTS, SIZES

__all__ = [
    "PAIRINGS",
    "PROTOTYPE",
    "REQUIREMENTS",
    "SIZES",
    "Capture",
    "attempt",
    "capture_probability",
    "impact",
    "pairing",
]
