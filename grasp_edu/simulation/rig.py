"""The test rig: a floating object, and a small ball on a rail for each finger."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._validation import Floats, as_floats
from ..analysis.grasp import Grasp, check_grasp
from ..analysis.matrix import moment
from ..errors import GraspError
from ..shapes import Box, Cylinder, Shape, Sphere
from ..shapes.body import Body, check_body
from .mjcf import LONGEST_STEP, contact_dimension, in_space, settings, tag
from .pieces import Piece, Pieces, pieces
from .stepping import in_range, whole_step

MOST_FINGERS = 32
#: A fingertip's radius, and the length of its rail ahead, in radii of the object.
TIP_RADIUS, RAIL = 0.004, 2.5
#: A finger that meets nothing moves this many radii a second. A quicker one would fling the object.
FREE_SPEED = 0.3
#: A drag stops a coasting object in about this many seconds. It is 0 at rest, so it holds nothing up.
COASTING = 0.1
#: The engine's surface may be off the true one by this many radii.
TOLERANCE = 1e-4
# Along each axis, the mean square distance from the centroid is the squared extent divided by these.
_MEAN_SQUARE_DIVISORS = {Box: (12, 12, 12), Sphere: (20, 20, 20), Cylinder: (16, 16, 12)}


@dataclass(frozen=True, eq=False)
class Rig:
    """Everything that decides the model. ``forces`` has one push for each finger."""

    g: Grasp
    shape: Body
    forces: Floats
    mass: float
    backstop: bool
    tuned: bool

    @classmethod
    def checked(
        cls, caller: str, g: Grasp, shape: Body, force: Any, mass: float, backstop: bool, tuned: bool = True
    ) -> Rig:
        check_grasp(g, caller, single=True)
        check_body(shape, caller)
        count = len(g.points)
        if count > MOST_FINGERS:
            raise GraspError(f"{caller} takes at most {MOST_FINGERS} fingers, not {count}. Use fewer.")
        shape.check(g)
        check_ranges(caller, g, shape)
        forces = as_floats(force, "force")
        if forces.shape not in ((), (count,)):
            raise GraspError(
                f"force must be one number, or one for each of the {count} fingers, not shape {forces.shape}."
            )
        in_range(forces.max(), "force", 0.001, 10_000, "N")
        if forces.min() < 0:
            raise GraspError(f"force is {forces.min():g} N, but a finger can only push. Give its size.")
        mass = in_range(mass, "mass", 0.0001, 1000, "kg")
        return cls(g, shape, np.broadcast_to(forces, count), mass, bool(backstop), bool(tuned))

    @property
    def tips(self) -> Floats:
        """The centre of each fingertip at the start."""
        return self.g.points - TIP_RADIUS * self.shape.radius * self.g.normals

    @cached_property
    def pieces(self) -> Pieces:
        return pieces(self.shape, TOLERANCE * self.shape.radius)

    def balls(self, travels: Floats) -> tuple[Floats, float]:
        """The centres and the radius of balls that cover the hand, once its fingers have gone this far."""
        return self.tips + travels[:, None] * self.g.normals, TIP_RADIUS * self.shape.radius

    def size_of(self, load: Floats) -> float:
        """A wrench's size in newtons, with its moment divided by the object's radius."""
        d = self.g.dimension
        return float(np.hypot(np.linalg.norm(load[:d]), np.linalg.norm(load[d:]) / self.shape.radius))

    def step(self, load: float, seconds: float) -> float:
        """A time step in which one finger, or a tenth of the load, moves the object by 0.1% of its radius."""
        acceleration = max(self.forces.max(), load / 10) / self.mass
        longest = min(LONGEST_STEP, np.sqrt(0.002 * self.shape.radius / acceleration))
        return whole_step(longest, seconds, "Use smaller forces, a larger mass or fewer seconds.")

    def mjcf(self, step: float, pieces: Iterable[Piece], *keyframes: str, memory: int | None = None) -> str:
        """The model. ``memory`` is the engine's working memory in bytes, if not MuJoCo's default."""
        meshes, body = self._object(pieces)
        sizes = [] if memory is None else [tag("size", memory=memory)]
        # Controls start at 0, so each finger's constant push is a bias. The controls set only the load.
        pushes = [
            tag("general", joint=f"rail {index}", gainprm=0, biastype="affine", biasprm=force, group=3)
            for index, force in enumerate(self.forces)
        ]
        axes = {"fx": 0, "fy": 1, "fz": 2, "tx": 3, "ty": 4, "tz": 5}
        names = ["fx", "fy", "tz"] if self.g.dimension == 2 else list(axes)
        loads = [
            tag("motor", name=name, site="center", refsite="fixed axes", gear=np.eye(6)[axes[name]])
            for name in names
        ]
        return tag(
            "mujoco",
            *settings(step, self.tuned),
            *sizes,
            tag("asset", *meshes),
            tag("worldbody", tag("site", name="fixed axes", group=3), body),
            *self._hand(step),
            tag("actuator", *pushes, *loads),
            tag("keyframe", *keyframes),
            model="squeeze",
        )

    @cached_property
    def _inertia(self) -> Floats:
        return self.mass * spread(self.shape)

    def _object(self, pieces: Iterable[Piece]) -> tuple[list[str], str]:
        shape = self.shape
        meshes, geoms = [], []
        for index, piece in enumerate(pieces):
            if not isinstance(piece, dict):
                meshes.append(tag("mesh", name=f"piece {index}", vertex=piece, inertia="shell"))
                piece = {"type": "mesh", "mesh": f"piece {index}"}
            geoms.append(tag("geom", **piece, contype=0, conaffinity=1, rgba=(0.9, 0.9, 0.85, 1)))
        inertia = self._inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]  # xx, yy, zz, xy, xz, yz
        slides = [
            tag("joint", type="slide", axis=axis, damping=self.mass / COASTING)
            for axis in np.eye(3)[: shape.dimension]
        ]
        turning = "hinge" if shape.dimension == 2 else "ball"
        return meshes, tag(
            "body",
            tag("inertial", pos=(0, 0, 0), mass=self.mass, fullinertia=inertia),
            *slides,
            tag("joint", type=turning, damping=inertia[:3].mean() / COASTING),
            tag("site", name="center", pos=in_space(self.g.center - shape.centroid), group=3),
            *geoms,
            name="object",
            pos=in_space(shape.centroid),
        )

    def _hand(self, step: float) -> list[str]:
        return [tag("worldbody", *(self._finger(index, step) for index in range(len(self.forces))))]

    def _finger(self, index: int, step: float) -> str:
        radius, mu, torsion = self.shape.radius, self.g.mu[index], self.g.torsion[index]
        damping = self.forces.max() / (FREE_SPEED * radius)
        rail = tag(
            "joint",
            name=f"rail {index}",
            type="slide",
            axis=in_space(self.g.normals[index]),
            range=(0 if self.backstop else -2 * RAIL * radius, RAIL * radius),
            damping=damping,
        )
        tip = tag(
            "geom",
            size=TIP_RADIUS * radius,
            mass=5 * step * damping,  # so that the damper acts over several steps
            condim=contact_dimension(mu, torsion),
            friction=(mu, torsion, 0),
            priority=1,  # the finger's friction counts, not the object's
            contype=1,  # it meets the object, and no other finger
            conaffinity=0,
        )
        # The tip is too small to see in the viewer, so a ball that touches nothing is drawn behind it.
        behind = in_space(-0.1 * radius * self.g.normals[index])
        marker = tag("site", size=0.1 * radius, pos=behind, rgba=(0, 0.45, 0.7, 1))
        return tag("body", rail, tip, marker, name=f"finger {index}", pos=in_space(self.tips[index]))


def check_ranges(caller: str, g: Grasp, shape: Body) -> None:
    in_range(shape.radius, "The object's radius", 0.002, 10, "m")
    if g.mu.max() > 10 or g.torsion.max() > 10 * shape.radius:
        raise GraspError(f"{caller} takes mu up to 10, and torsion up to 10 radii. Check their units.")


def spread(shape: Body) -> Floats:
    """The ``(3, 3)`` inertia of each kilogram. A planar shape turns only about z."""
    if isinstance(shape, Shape):
        return _about_z(shape) * np.eye(3)
    squares = _mean_squares(shape)
    return np.trace(squares) * np.eye(3) - squares


def _about_z(shape: Shape) -> float:
    """Add up the triangles between the sides and the centroid. A hole runs clockwise, and so subtracts."""
    loops = [loop - shape.centroid for loop in (shape.outline(), *shape.holes)]
    here = np.vstack(loops)
    ahead = np.vstack([np.roll(loop, -1, axis=0) for loop in loops])
    double_areas = moment(here, ahead)[:, 0]
    return float(double_areas @ (here**2 + here * ahead + ahead**2).sum(axis=1) / (6 * double_areas.sum()))


def _mean_squares(solid: Any) -> Floats:
    """The mean of r rᵀ over a solid, with r measured from its centroid."""
    for kind, divisors in _MEAN_SQUARE_DIVISORS.items():
        if isinstance(solid, kind):
            return np.diag(solid.extents**2 / divisors)
    # Add up the tetrahedra between the faces and the centroid.
    a, b, c = (np.asarray(solid.vertices) - solid.centroid)[np.transpose(solid.faces)]
    volumes = np.einsum("ij,ij->i", a, np.cross(b, c))
    squares = sum((volumes * r.T) @ r for r in (a, b, c, a + b + c)) / (20 * volumes.sum())
    # Large holes in a surface can make a mean square negative, which the engine would refuse.
    values, axes = np.linalg.eigh(squares)
    return axes * np.maximum(values, 1e-8 * solid.radius**2) @ axes.T
