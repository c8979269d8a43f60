"""The rig for a parallel-jaw gripper: two flat pads that close together, and the palm."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._validation import Bools, Floats, Indices
from ..planning import Gripper
from .mjcf import contact_dimension, tag
from .pieces import Pieces, pieces
from .rig import FREE_SPEED, Rig
from .run import Run

#: The engine's surface may be off the true one by this share of a pad's width.
TOLERANCE = 0.005
# The balls that cover the gripper lie on a grid with about this many to its longest side.
_BALLS = 16


@dataclass(frozen=True, eq=False)
class PadRig(Rig):
    """In its ``g``, a point is where an open pad should meet the part, and a normal is how that pad moves."""

    gripper: Gripper
    pose: Floats
    opening: float

    @property
    def tips(self) -> Floats:
        return self.g.points

    @cached_property
    def pieces(self) -> Pieces:
        return pieces(self.shape, TOLERANCE * min(self.gripper.width, self.shape.radius))

    def balls(self, travels: Floats) -> tuple[Floats, float]:
        centers, owners, radius = self._cover
        shifts = np.vstack([travels[:, None] * self.g.normals, np.zeros(3)])  # of each pad, and of the palm
        return centers + shifts[owners], radius

    @cached_property
    def _cover(self) -> tuple[Floats, Indices, float]:
        """The balls' centres at the start, the box that each belongs to, and their radius."""
        boxes = self.gripper.boxes(self.opening)
        spacing = np.ptp(boxes, axis=1).max() / _BALLS
        grids = []
        for low, high in boxes:
            counts = np.ceil((high - low) / spacing).astype(int)
            cells = np.indices(counts).reshape(3, -1).T
            grids.append(low + (cells + 0.5) / counts * (high - low))
        owners = np.repeat(range(3), [len(grid) for grid in grids])
        return self._placed(np.vstack(grids)), owners, spacing * np.sqrt(3) / 2

    def _placed(self, points: Floats) -> Floats:
        return points @ self.pose[:3, :3].T + self.pose[:3, 3]

    def _hand(self, step: float) -> list[str]:
        damping = self.forces.max() / (FREE_SPEED * self.shape.radius)
        mu, torsion = self.g.mu.max(), self.g.torsion.max()
        surface = {"friction": (mu, torsion, 0), "priority": 1, "contype": 1, "conaffinity": 0}
        bodies = []
        for index, (low, high) in enumerate(self.gripper.boxes(self.opening)):
            box = {"type": "box", "size": (high - low) / 2, "rgba": (0, 0.45, 0.7, 1)}
            place = {"pos": self._placed((low + high) / 2), "xyaxes": self.pose[:3, :2].T}
            if index == 2:  # the boxes are the two pads, and then the palm
                bodies.append(tag("body", tag("geom", **box, **surface, condim=1), name="palm", **place))
                continue
            slide = {
                "type": "slide",
                "axis": (1, 0, 0) if index == 0 else (-1, 0, 0),
                "range": (-self.opening, self.opening / 2),
            }
            rail = tag("joint", name=f"rail {index}", **slide, damping=damping)
            condim = contact_dimension(mu, torsion) if mu else 1
            pad = tag("geom", **box, **surface, condim=condim, mass=5 * step * damping)
            bodies.append(tag("body", rail, pad, name=f"finger {index}", **place))
        gears = tag("joint", joint1="rail 0", joint2="rail 1", solref=(4 * step, 1), solimp=(0.999, 0.999, 1))
        return [tag("worldbody", *bodies), tag("equality", gears)]


class PadRun(Run):
    def has_moved(self, since_settling: bool = True) -> bool:
        """Closing pads nearly always straighten a part a little, so only the motion after that counts."""
        return super().has_moved(since_settling)

    def is_held(self) -> bool:
        """A long part can take longer to swing down than the run lasts, so it need not be at rest."""
        return not self._gone and bool(self._touching().any())

    def _is_on_a_rail(self) -> bool:
        """Whether the pads are still closing. They are wide, so until they stop they may meet the part."""
        return bool(self._data.qvel[-1] > FREE_SPEED * self.rig.shape.radius / 2)

    def _contacts(self, fingers: Bools) -> tuple[Floats, Floats]:
        """The middle of each pad's contacts, and the way that it closes."""
        contact = self._data.contact
        owners = self._stage.world.model.geom_bodyid
        # Each contact is between the object, which is body 1, and a later body. The pads are bodies 2 and 3.
        bodies = owners[contact.geom].max(axis=1)
        middles = np.array([contact.pos[bodies == 2 + pad].mean(axis=0) for pad in np.flatnonzero(fingers)])
        points = self._stage.on_object(middles)
        normals = self._stage.on_object(middles + self.rig.g.normals[fingers]) - points
        return points, normals
