"""Friction between a flat slider and a table: limit surfaces, and pushing with one finger.

`grasp_edu.friction.measured` compares these models with the logs of a real robot.

A twist of zero raises `GraspError`, because a slider at rest can feel any wrench inside its limit surface.
If several twists share one load, as they do on two feet, one of them is returned. A single support resists
no moment, so it has no ellipsoid. A patch with no friction has a wrench of zero, and no limit surface.

>>> from grasp_edu import friction, shapes
>>> book = friction.Patch.uniform(shapes.rectangle(0.24, 0.16), normal_force=5, mu=0.4)
>>> result = friction.push(book, point=(0.06, -0.08), normal=(0, 1), velocity=(0, 0.01), mu=0.8)
>>> result.mode, friction.rotation_center(result.twist).round(3).tolist()
('sticking', [-0.165, -0.08])
"""

from .ellipsoid import Ellipsoid
from .patch import Patch
from .pushing import Push, push
from .surface import LimitSurface, rotation_center, rotation_twist

__all__ = ["Ellipsoid", "LimitSurface", "Patch", "Push", "push", "rotation_center", "rotation_twist"]
