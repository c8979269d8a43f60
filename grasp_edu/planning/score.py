"""The lift score: the heaviest weight that two flat pads can lift, for each newton of squeeze.

Friction can carry the weight 2 tan(α − θ) on a taper of half-angle θ, where α = arctan μ. Each further demand
on the pads takes a share of that, and the shares add as squares, as on an ellipsoidal limit surface.
docs/explanation/planner.md derives the terms.
Their factors were fitted to simulated lifts of the tuning parts.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._validation import Floats, as_non_negative, as_vector
from ..shapes import Mesh, Solid
from .gripper import Gripper, check_gripper
from .pads import Pads, touch

# The next four lengths are in widths of the pad.
#: Surface this near a closed pad sets the slope that the pad feels.
_TOUCHING = 0.15
#: Surface this near it comes into contact as the part starts to move, so it belongs to the patch.
_NEARLY_TOUCHING = 0.5
#: The arm of the pad's friction against a part that turns on it.
_FRICTION_ARM = 1 / 3
#: The overlap goes on past the last ray that meets the part, by half a row on average.
_HALF_A_ROW = 1 / 16

#: The arms against twisting and against tipping, in radii of the contact patch.
_TWIST_ARM, _TIP_ARM = 2.0, 1.75
#: A wide part with little overlap rocks out of the pads. This is the demand for each unit of width / overlap.
_ROCKING = 1 / 6
#: If the fingers close vertically, the lower pad supports the part, which removes this share of the demands.
_SUPPORT = 0.8
#: A part slides along gravity at first, and toward its centre of mass as it swings. This weights the latter.
_LATER_SLIDE = 0.4


def pad_radius(gripper: Gripper) -> float:
    """The arm with which a soft finger of a returned `Grasp` resists a twist about the pinch's line."""
    return gripper.width / 4


@dataclass(frozen=True, eq=False)
class Scoring:
    """All that a score depends on, besides the pose and the surface that the pads meet."""

    gripper: Gripper
    mu: float
    center: Floats
    position: float
    angle: float

    @classmethod
    def checked(cls, part: Solid, gripper: Any, mu: Any, center: Any, position: Any, angle: Any) -> Scoring:
        check_gripper(gripper)
        center = part.centroid if center is None else as_vector(center, "center", 3, "x, y and z")
        errors = as_non_negative(position, "position"), as_non_negative(angle, "angle")
        return cls(gripper, as_non_negative(mu, "mu"), center, *errors)

    def scores(self, mesh: Mesh, poses: Floats, openings: Floats) -> Floats:
        return self.of_pads(touch(mesh, self.gripper, poses, openings))

    def of_pads(self, pads: Pads) -> Floats:
        """The score of each pose. It is 0 if either pad misses the part."""
        width, axes = self.gripper.width, pads.poses[:, :3, :3]
        reach = _NEARLY_TOUCHING * width
        pads = pads.straightened(reach)
        distance = pads.peaks.sum(axis=1).clip(0)
        middles = pads.mean(pads.grid, reach)
        squares = pads.mean(pads.grid**2, reach) - middles**2
        patch_radius = np.sqrt(squares.sum(axis=2).clip(0)).mean(axis=1) + _HALF_A_ROW * width / 3

        # Gravity, and the arm from the patches' middle to the centre of mass, in the gripper's axes.
        down = -axes[:, 2]
        middle = np.column_stack([np.diff(pads.peaks)[:, 0] / 2, middles.mean(axis=1)])
        arm = ((self.center - pads.poses[:, :3, 3])[:, None] @ axes)[:, 0] - middle
        moment = np.cross(arm, down)
        falling = _unit(down[:, 1:])
        hanging = _unit(arm[:, 1:] + width / 10 * falling)  # a centre at the pinch need not swing
        swing = np.arccos((hanging * falling).sum(axis=1).clip(-1, 1))
        overlap = self._overlaps(pads, _unit(falling + _LATER_SLIDE * hanging), distance)

        # A taper along gravity lowers what friction can carry. A slope across it uses up some of the cone.
        slope = pads.slopes(_TOUCHING * width).mean(axis=1)
        taper = np.arctan((slope * falling).sum(axis=1).clip(0))
        sideways = slope[:, 0] * falling[:, 1] - slope[:, 1] * falling[:, 0]

        # Either friction stops the part turning, or the part swings and slides less than its overlap.
        sticking = np.abs(moment[:, 0]) / (_FRICTION_ARM * width + _TWIST_ARM * patch_radius)
        swinging = _FRICTION_ARM * width * swing / overlap
        tipping = self.mu * np.linalg.norm(moment[:, 1:], axis=1) / (_TIP_ARM * patch_radius)
        demands = np.array([np.minimum(sticking, swinging), tipping, _ROCKING * distance / overlap])
        demands *= 1 - _SUPPORT * down[:, 0] ** 2
        friction_left = np.sqrt(np.maximum(self.mu**2 - sideways**2, 0) / (1 + sideways**2))
        capacity = 2 * np.tan(np.maximum(np.arctan(friction_left) - taper, 0))
        return np.where(pads.both_touch, capacity / np.sqrt(1 + np.square(demands).sum(axis=0)), 0)

    def _overlaps(self, pads: Pads, sliding: Floats, distance: Floats) -> Floats:
        """How far the part can slide before it leaves a pad, less what a typical error of pose takes away."""
        width = self.gripper.width
        runs = pads.runs(sliding)[:, None] * pads.closeness(_NEARLY_TOUCHING * width)
        typical_error = (self.position + self.angle * distance / 2) / 2
        return np.maximum(runs.max(axis=2).min(axis=1) + _HALF_A_ROW * width - typical_error, width / 100)


def _unit(vectors: Floats) -> Floats:
    """Vectors that are zero but for rounding stay near zero."""
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
