"""Friction between a flat slider and a table: limit surfaces, and pushing with one finger.

`grasp_edu.friction.measured` compares these models with the logs of a real robot.
"""

from .ellipsoid import Ellipsoid
from .patch import Patch
from .pushing import Push, push
from .surface import LimitSurface, rotation_center, rotation_twist

__all__ = ["Ellipsoid", "LimitSurface", "Patch", "Push", "push", "rotation_center", "rotation_twist"]
