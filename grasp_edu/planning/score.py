"""The lift score: the heaviest weight that two flat pads can lift, for each newton of squeeze.

A part is dropped if it slides out of the pads, or if it pries them apart. It cannot slide out while it
sticks, and once it slips it may still swing to rest before it has left them. Lesson 17 derives these three
limits, and docs/explanation/planner.md lists the corrections. The constants were fitted to simulated lifts.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._validation import Floats, as_non_negative, as_vector
from ..shapes import Mesh, Solid
from .gripper import Gripper, check_gripper
from .pads import Pads, touch

# The next five lengths are in widths of the pad.
#: Surface this near a closed pad carries its force.
_TOUCHING = 0.004
#: Surface this near it belongs to the contact patch as soon as the part moves.
_NEARLY_TOUCHING = 0.025
#: Surface this near it sets the slope that a sliding part feels.
_NEARBY = 0.075
#: The arm of a pad's friction against a part that turns on one point of it.
_FRICTION_ARM = 0.2
#: The narrowing of a sliding part is measured over this distance.
_FIRST_SLIDE = 0.25

#: Surface that falls away more steeply than this does not add to the overlap.
_STEEPEST_OVERLAP = 0.4
#: How far a slipping part falls while the pads close up on it, for each unit of distance that they close.
_FALL_PER_SLACK = 3.5
#: A wide part rocks as it slips, and so slides farther, by this share of its width.
_ROCKING = 0.14
#: A slipping part bounces and is sometimes lost. So the score counts only this share of what a swing adds.
_TRUST_IN_A_SWING = 0.9
#: The lever against prying is measured as the part tips through this many radians.
_TIPPING_ANGLE = 0.3
#: If the fingers close vertically, a part that tips still lies on the lower pad. This adds to its limit.
_SUPPORT = 0.9
#: Two limits that are nearly equal weaken each other. A larger power would make that effect smaller.
_BLEND = 6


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
        tilts = pads.squaring_tilts()
        square = pads.tilted(tilts)
        closed = pads.tilted(tilts * self._share_straightened(pads)[:, None])
        load = self._load(square, tilts)

        sticking = self._sticking(closed, square, load)
        swinging = self._swinging(closed, square, load)
        sliding = sticking + _TRUST_IN_A_SWING * np.maximum(swinging - sticking, 0)
        # Friction carries only the share of the weight that acts along the pads.
        sliding = np.minimum(sliding / load.along_pads.clip(1e-6), 2 * self.mu)
        prying = self._prying(square, load)
        scores = sliding / (1 + (sliding / prying) ** _BLEND) ** (1 / _BLEND)
        # An error of pose can take away most of a shallow grip.
        depth = square.depths + _NEARLY_TOUCHING * self.gripper.width
        return np.where(pads.both_touch, scores / np.hypot(1, self._errors(square) / depth), 0)

    def _errors(self, pads: Pads) -> Floats:
        """How far the largest error of pose moves a closed pad along the part."""
        return self.position + self.angle * pads.separations / 2

    def _share_straightened(self, pads: Pads) -> Floats:
        """Near 1 if the closing pads turn the part square, and near 0 if friction locks it askew.

        It locks if the line between the first two contacts lies inside their friction cones.
        """
        middles = pads.middles(_TOUCHING * self.gripper.width)
        offsets = np.linalg.norm(middles[:, 1] - middles[:, 0], axis=1)
        locking_offsets = (1.2 * self.mu * pads.separations).clip(1e-9)
        locked = 1 / (1 + (offsets / locking_offsets) ** 4)
        return 1 - locked

    def _load(self, square: Pads, tilts: Floats) -> _Load:
        axes, origins = square.poses[:, :3, :3], square.poses[:, :3, 3]
        pivots = square.middles(_TOUCHING * self.gripper.width).mean(axis=1)
        arms = ((self.center - origins)[:, None] @ axes)[:, 0]
        arms -= np.column_stack([np.diff(square.peaks)[:, 0] / 2, pivots])
        # The centre of mass turns with the part as the part becomes square.
        arms += np.column_stack([(arms[:, 1:] * tilts).sum(axis=1), -arms[:, :1] * tilts])
        arms /= np.sqrt(1 + (tilts**2).sum(axis=1, keepdims=True))
        return _Load(down=-axes[:, 2], pivots=pivots, arms=arms)

    def _carried(self, slopes: Floats, falling: Floats) -> Floats:
        """What friction alone can carry, 2 tan(α − θ), on ``(..., 2)`` slopes of the contact normal."""
        taper = np.arctan((slopes * falling).sum(axis=-1).clip(0))
        # A slope across the fall uses up some of the friction cone.
        sideways = np.abs(_cross(slopes, falling)).clip(0, self.mu)
        cone_left = np.arctan(np.sqrt((self.mu**2 - sideways**2) / (1 + sideways**2)))
        return 2 * np.tan(np.maximum(cone_left - taper, 0))

    def _sticking(self, closed: Pads, square: Pads, load: _Load) -> Floats:
        """The load at first slip. On a part that is askew, the pad with the worse slope slips first."""
        width = self.gripper.width
        worse_pad = self._carried(closed.slopes(_TOUCHING * width), load.falling[:, None]).min(axis=1)
        both_pads = self._carried(square.slopes(_NEARBY * width).mean(axis=1), load.falling)
        distances = np.linalg.norm(square.grid - load.pivots[:, None], axis=2)
        weights = square.weights(_NEARLY_TOUCHING * width)
        patch_radius = (weights * distances[:, None]).sum(axis=2).mean(axis=1)
        twist = _cross(load.arms[:, 1:], load.falling) / (_FRICTION_ARM * width + patch_radius)
        return np.minimum(worse_pad, both_pads) / np.hypot(1, twist)

    def _swinging(self, closed: Pads, square: Pads, load: _Load) -> Floats:
        """The load at which a slipping part just comes to rest before it has slid out of the pads."""
        width, runs = self.gripper.width, square.runs(load.falling)
        overlap = (runs - square.gaps / _STEEPEST_OVERLAP).max(axis=2).min(axis=1)
        overlap = np.maximum(overlap + _NEARLY_TOUCHING * width - self._errors(square) / 2, width / 100)

        hanging = _unit(load.arms[:, 1:] + width / 10 * load.falling)  # a centre at the pivot need not swing
        swing = np.arccos((hanging * load.falling).sum(axis=1).clip(-1, 1))
        # The pads must close up on a part that turns square as it slips, or that slides to a narrower place.
        first_slide = _FIRST_SLIDE * width
        gaps_after = np.where(runs > 0.99 * first_slide, square.gaps, np.inf).min(axis=2)
        narrowing = gaps_after.clip(0, _STEEPEST_OVERLAP * first_slide).sum(axis=1)
        slack = np.maximum(closed.separations - square.separations, 0) + narrowing

        slide = _FRICTION_ARM * width * swing + _FALL_PER_SLACK * slack + _ROCKING * square.separations
        carried = self._carried(square.slopes(_NEARBY * width).mean(axis=1), load.falling)
        return carried / np.hypot(1, slide / overlap)

    def _prying(self, square: Pads, load: _Load) -> Floats:
        """The load that tips the part between the pads and forces them apart: (h + μd) / (e + d/2)."""
        moments = load.arms[:, :1] * load.down[:, 1:] - load.arms[:, 1:] * load.down[:, :1]
        tipped = square.tilted(-_TIPPING_ANGLE * _unit(moments + 1e-6 * load.falling))
        distance = square.separations
        # The contacts reach past the last rays that meet the part, so a little is added to the lever.
        lever = np.maximum(tipped.separations - distance, 0) / _TIPPING_ANGLE + _NEARBY * self.gripper.width
        arm = np.linalg.norm(moments, axis=1) + load.along_pads * distance / 2
        return (lever + self.mu * distance) / arm.clip(1e-9) + _SUPPORT * self.mu * load.down[:, 0] ** 2


class _Load(NamedTuple):
    """How the weight acts on each of n grips, in the gripper's axes."""

    #: ``(n, 3)``: the direction of gravity.
    down: Floats
    #: ``(n, 2)``: the y and z of the middle of the contacts.
    pivots: Floats
    #: ``(n, 3)``: from there to the centre of mass.
    arms: Floats

    @property
    def falling(self) -> Floats:
        """``(n, 2)``: the direction in which the part would slide down the pads."""
        return _unit(self.down[:, 1:])

    @property
    def along_pads(self) -> Floats:
        return np.linalg.norm(self.down[:, 1:], axis=1)


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _unit(vectors: Floats) -> Floats:
    """Vectors that are zero but for rounding stay near zero."""
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
