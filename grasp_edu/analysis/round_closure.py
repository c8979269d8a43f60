"""Force closure with Coulomb's round cones, for grasps in space.

At a unit normal force, the wrenches of one contact fill an elliptical disc. The grasp is closed if the origin
is strictly inside the hull of those discs. The proof can still be written with pyramids: each is turned
about its normal until one edge leans the way that the contact's force does, and it then holds that force.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .._validation import Floats
from ..convex import batch, cancelling_weights
from ..convex.batch.discs import disc_signs
from ..convex.discs import TOUCHING, Placement, lowest, place_origin
from ..convex.margin import locate_origin
from .batches import WrenchRows, over_blocks
from .grasp import Grasp
from .matrix import moment, tangents

_EDGES = 8
#: The place of one grasp in a batch. It is () for a single grasp.
Index = tuple[int, ...]


class RoundCones(WrenchRows):
    """What a `Verdict` needs to know about the round cones of one grasp, or of a batch.

    The verdict is reached about the middle of the contacts, so ``center`` and ``length`` cannot change it.
    """

    def __init__(self, g: Grasp) -> None:
        super().__init__(g, _EDGES)
        self._placements: dict[Index, Placement] = {}
        self._turned: set[Index] = set()

    @cached_property
    def signs(self) -> Floats:
        """1 for closed, 0 for marginal and -1 for open."""
        g = self.grasp
        if not g.batch_shape:
            return np.array(float(self._placement(()).sign))
        contacts = g.points.shape[-2]
        discs_per_grasp = 2 * contacts if g.is_soft else contacts
        block_size = max(4, 8192 // discs_per_grasp)
        return over_blocks(g, lambda part: disc_signs(_local_discs(part)), block_size)

    def whole(self) -> Floats:
        """The primitive wrenches, with the pyramids turned wherever they would give another verdict."""
        rows = super().whole()
        pyramid_signs = batch.in_blocks(batch.signs, rows, exact=False)
        self._turned = set(self._where_wrong(pyramid_signs))
        for index in self._turned:
            rows[index] = self._turned_rows(index, self._discs(index))
        return rows

    def margins(self) -> Floats:
        """The margin of each grasp's rows in `whole`."""
        margins = np.array(self.measure(batch.margins))
        for index in self._where_wrong(margins):
            margins[index] = self._turned_margin(index)
        return margins

    def weights(self, index: Index, rows: Floats) -> Floats:
        """Positive weights with which a closed grasp's rows in `whole` cancel."""
        return self._turned_weights(index) if index in self._turned else cancelling_weights(rows)

    def escape(self, index: Index, from_pyramids: Floats) -> Floats:
        """A unit twist that no force in the cones resists, for a grasp that is not closed."""
        # The escape from the pyramids is exact to the last digit, so it is preferred where it is valid.
        needed = 1e-13 if self.signs[index] < 0 else -1e-13
        is_valid = self._least_power(index, from_pyramids) >= needed
        return from_pyramids if is_valid else self._solver_escape(index)

    def allows(self, index: Index, twist: Floats) -> bool:
        """Say whether a unit twist is an escape from the whole of every cone, and not only from its edges."""
        return self._least_power(index, twist) >= -2 * TOUCHING

    def _one(self, index: Index) -> Grasp:
        return self.grasp[index] if index else self.grasp

    def _discs(self, index: Index) -> Floats:
        g = self._one(index)
        return wrench_discs(g, g.center, g.length)

    def _placement(self, index: Index) -> Placement:
        if index not in self._placements:
            self._placements[index] = place_origin(_local_discs(self._one(index)))
        return self._placements[index]

    def _where_wrong(self, pyramid_margins: Floats) -> list[Index]:
        """The grasps for which the pyramids and the round cones give different verdicts."""
        return [tuple(index) for index in np.argwhere(np.sign(pyramid_margins) != self.signs)]

    def _least_power(self, index: Index, twist: Floats) -> float:
        """The minimum of ``wrench @ twist`` over the cones, relative to the size of the wrenches."""
        discs = self._discs(index)
        return lowest(discs, twist) / np.linalg.norm(discs, axis=2).max()

    def _solver_escape(self, index: Index) -> Floats:
        """The solver's twist, restated about the grasp's own ``center`` and ``length``."""
        g, twist = self._one(index), self._placement(index).direction
        origin, length = _own_frame(g)
        spin = twist[3:] / length
        twist = np.concatenate([twist[:3] + np.cross(spin, g.center - origin), spin * g.length])
        twist /= np.abs(twist).max()
        return twist / np.linalg.norm(twist)

    def _turned_rows(self, index: Index, discs: Floats) -> Floats:
        """The rows of `primitive_wrenches`, with each pyramid's first edge at the angle of the proof."""
        contacts = self.grasp.points.shape[-2]
        angles = self._placement(index).angles[:contacts, None] + 2 * np.pi * np.arange(_EDGES) / _EDGES
        on_rim = np.stack([np.ones_like(angles), np.cos(angles), np.sin(angles)], axis=-1)
        rows = on_rim @ discs[:contacts]
        if self.grasp.is_soft:
            # A batch with soft fingers may also hold a grasp with none, which has no segments of its own.
            twists = discs[contacts:, 1:2] if len(discs) > contacts else 0.0
            pushes = discs[:contacts, :1]
            rows = np.concatenate([rows, pushes + twists, pushes - twists], axis=1)
        return rows.reshape(-1, 6)

    def _turned_weights(self, index: Index) -> Floats:
        # The weights are the same in every frame, and this frame loses no digits.
        return cancelling_weights(self._turned_rows(index, _local_discs(self._one(index))))

    def _turned_margin(self, index: Index) -> float:
        if self.signs[index] == 0:
            return 0.0
        rows = self._turned_rows(index, self._discs(index))
        margin = locate_origin(rows).margin
        if margin != 0:
            return margin
        # A distant centre or an extreme length can shrink a true margin until it would be rounded to 0.
        if self.signs[index] > 0:
            # Along any direction, the weighted rows reach as far forward as back, which gives this bound.
            weighted = self._turned_weights(index)[:, None] * rows
            return float(np.linalg.svd(weighted, compute_uv=False)[-1] / 2)
        return -float((rows @ self._solver_escape(index)).min())


def wrench_discs(g: Grasp, center: Floats, length: Floats | float) -> Floats:
    """The scaled wrenches of each contact at a unit normal force, as ``(..., m, 3, 6)`` discs.

    The first k discs are the friction cones. With soft fingers, k segments follow for the twisting moments.
    """
    length = np.asarray(length)[..., None, None]
    arms = (g.points - center[..., None, :]) / length
    forces = np.concatenate([g.normals[..., None, :], g.mu[..., None, None] * tangents(g)], axis=-2)
    discs = np.concatenate([forces, moment(arms[..., None, :], forces)], axis=-1)
    if not g.is_soft:
        return discs
    segments = np.zeros_like(discs)
    segments[..., 0, :] = discs[..., 0, :]
    segments[..., 1, 3:] = g.torsion[..., None] * g.normals / length
    return np.concatenate([discs, segments], axis=-3)


def _local_discs(g: Grasp) -> Floats:
    return wrench_discs(g, *_own_frame(g))


def _own_frame(g: Grasp) -> tuple[Floats, Floats]:
    """The middle of each grasp's contacts, and a length that suits them."""
    center = g.points.mean(axis=-2)
    spread = np.abs(g.points - center[..., None, :]).max(axis=(-2, -1))
    # Contacts that only rounding error separates must still count as one.
    rounding = 1e-6 * np.abs(center).max(axis=-1)
    length = np.maximum(np.maximum(spread, g.torsion.max(axis=-1)), rounding)
    return center, np.where(length > 0, length, 1.0)
