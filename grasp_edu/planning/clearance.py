"""The space that a gripper may pass through on its approach, when its aim is a little off.

A shift t and a small rotation ω move a point q of the gripper by about t + ω × q. Let each component of t be
at most p, and each of ω at most a. Then q moves along x by at most p + a(|y| + |z|), and so on.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from .._validation import Bools, Floats
from .gripper import Gripper

#: The largest error of pose that the planner allows for by default: metres and radians on each axis.
POSITION_ERROR, ANGLE_ERROR = 0.002, 0.05


@dataclass(frozen=True)
class Envelope:
    """The space that the gripper sweeps on the last ``travel`` metres of its approach, under any error."""

    gripper: Gripper
    travel: float
    position: float = 0.0
    angle: float = 0.0

    @property
    def length(self) -> float:
        """How far behind the pose's origin the back of the palm starts."""
        return self.gripper.depth + self.gripper.thickness + self.travel

    def margins(self, points: Floats) -> Floats:
        """How far the errors can move each of ``(..., 3)`` points of the gripper, along each of its axes."""
        sizes = np.abs(points)
        total = sizes.sum(axis=-1, keepdims=True)
        # A point moves along an arc, not along its tangent. The last term bounds the difference.
        return self.position + self.angle * (total - sizes) + self.angle**2 * (total + sizes) / 2

    @cached_property
    def least_slack(self) -> float:
        """How much wider than the part the gripper must open, if only its fingertips pass the part."""
        tip = self.gripper.width / 2
        return 2 * float(self.margins(np.array([0, tip, tip]))[0])

    def boxes(self, openings: Floats) -> Floats:
        """Boxes that cover the envelope, ``(..., b, 2, 3)``, in the frame of the pose that was aimed at.

        The margin grows with the distance behind the origin. So the gripper is cut into slices across z,
        and each slice grows by the margin of its own farthest corner.
        """
        which, spans = self._slices
        boxes = self.gripper.boxes(openings)[..., which, :, :]
        boxes[..., 2] = spans
        margins = self.margins(np.abs(boxes).max(axis=-2))
        return boxes + np.stack([-margins, margins], axis=-2)

    @cached_property
    def _slices(self) -> tuple[list[int], list[tuple[float, float]]]:
        """For each slice, the gripper's box that it belongs to and its range of z."""
        tip, depth = self.gripper.width / 2, self.gripper.depth
        doublings = np.arange(np.log2(self.length / tip)) if self.angle else np.empty(0)
        cuts = np.unique([-self.length, -depth, tip, *(-tip * 2**doublings)]).tolist()
        fingers, palm = (0, 1), (2,)
        which, spans = [], []
        for back, front in pairwise(cuts):
            for box in palm if front <= -depth else fingers:
                which.append(box)
                spans.append((back, front))
        return which, spans

    def contains(self, x: Floats, y: Floats, z: Floats, openings: Floats) -> Bools:
        """Whether points, in the gripper's frame, are within the first-order margins. `boxes` cover these."""
        gripper = self.gripper
        tip, outer = gripper.width / 2, openings / 2 + gripper.thickness
        along = self.position + self.angle * (outer + tip)
        behind = self.position + self.angle * np.clip(along - z, tip, self.length)
        margins = behind + self.angle * tip, behind + self.angle * outer, along
        return self._within(x, y, z, openings, margins)

    def may_meet(self, centers: Floats, half_sizes: Floats, openings: Floats) -> Bools:
        """False only for upright boxes that surely miss the `boxes`. The arrays have rows x, y and z."""
        gripper = self.gripper
        x, y, z = centers
        half_x, half_y, half_z = half_sizes
        tip, outer = gripper.width / 2, openings / 2 + gripper.thickness
        always = self.position + self.angle**2 * (outer + tip)
        along = (
            half_z + always + self.angle * (outer + tip) + self.angle**2 * 2 * np.abs(z).clip(gripper.depth)
        )
        # Each slice ends at a power of two times the fingertip's length.
        slice_ends = tip * np.exp2(np.ceil(np.log2(((along - z) / tip).clip(1))))
        behind = always + (self.angle + self.angle**2) * slice_ends
        margins = half_x + behind + self.angle * tip, half_y + behind + self.angle * outer, along
        return self._within(x, y, z, openings, margins)

    def _within(
        self, x: Floats, y: Floats, z: Floats, openings: Floats, margins: tuple[Floats, Floats, Floats]
    ) -> Bools:
        """Whether points are in the space that the gripper sweeps, grown by a margin along each axis."""
        gripper = self.gripper
        margin_x, margin_y, margin_z = margins
        x = np.abs(x)  # the two fingers are mirror images
        tip = gripper.width / 2
        in_outline = (np.abs(y) <= tip + margin_y) & (x <= openings / 2 + gripper.thickness + margin_x)
        in_gap = (x < openings / 2 - margin_x) & (z > margin_z - gripper.depth)
        return in_outline & (z <= tip + margin_z) & (z >= -self.length - margin_z) & ~in_gap

    def lowest_points(self, poses: Floats, openings: Floats, farther: Floats | float = 0.0) -> Floats:
        """The least height that the gripper can have, at ``(..., 4, 4)`` poses or on its way there.

        ``farther`` lengthens each approach.
        """
        gripper = self.gripper
        up_x, up_y, up_z, height = np.moveaxis(poses[..., 2, :], -1, 0)
        outer, tip = openings / 2 + gripper.thickness, gripper.width / 2
        lowest = np.full_like(height, np.inf)
        for x, y, z in product((-outer, outer), (-tip, tip), (-self.length - farther, tip)):
            # A rotation ω raises the corner q by ω · (q × up).
            arms = np.abs(y * up_z - z * up_y) + np.abs(z * up_x - x * up_z) + np.abs(x * up_y - y * up_x)
            arc = 1.5 * self.angle**2 * np.sqrt(x**2 + y**2 + z**2)
            lowest = np.minimum(lowest, x * up_x + y * up_y + z * up_z - self.angle * arms - arc)
        return height + lowest - self.position * (np.abs(up_x) + np.abs(up_y) + np.abs(up_z))
