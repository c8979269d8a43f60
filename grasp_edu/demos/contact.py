"""One finger: its force, its cone and the wrench that results."""

import numpy as np

from .._validation import Floats, explains_options
from ..analysis.grasp import Grasp
from ..analysis.matrix import tangents, wrenches_of
from ..plots.objects import add_cones, add_fingers, add_lever_arm, shape_scene
from ..plots.scene import Picture
from ..plots.tables import bar_scene
from .controls import Slider
from .fingers import FingerDemo

_METRES_PER_NEWTON = 0.004
_LARGEST_FORCE = 10.0
_SWING = np.radians(3)  # for each tap of an arrow key


class ContactDemo(FingerDemo):
    """Drag a finger round the block, and the tip of its force in and out of the friction cone.

    Attributes
    ----------
    lean : float
        The angle from the normal to the force, counter-clockwise, in radians.
    """

    @explains_options
    def __init__(self, mu: float = 0.5) -> None:
        self._place_fingers("block", [(-0.04, 0.01)])
        self.friction = Slider("Friction μ", mu, 0, 1.5, 0.01)
        self.force_size = Slider("Force (N)", 8, 0.5, _LARGEST_FORCE, 0.1)
        self.lean = np.radians(15)
        super().__init__([self.friction, self.force_size])

    @property
    def local_force(self) -> Floats:
        """The force along the normal and along the tangent, in newtons."""
        return self.force_size.value * np.array([np.cos(self.lean), np.sin(self.lean)])

    @local_force.setter
    def local_force(self, force: Floats) -> None:
        self.lean = np.arctan2(force[1], force[0])
        self.force_size.value = float(np.linalg.norm(force))

    @property
    def grasp(self) -> Grasp:
        return self.shape.grasp(self.positions, self.friction.value)

    def picture(self) -> Picture:
        g = self.grasp
        point = g.points[0]
        force = self.local_force @ self._frame()
        body = shape_scene(self.shape, "Drag the finger, or the tip of its force", reach=1.6)
        body.alt = "One finger pushes on a block, and its friction cone opens into the block"
        add_cones(body, g, _LARGEST_FORCE * _METRES_PER_NEWTON)
        add_lever_arm(body, g.center, point, force)
        body.dot(g.center)
        body.label(g.center, "centre", shift=(8, -12), size=13, anchor="start")
        body.arrow(point, _METRES_PER_NEWTON * force, "contact0", 3.5)
        add_fingers(body, g)
        body.handle(point + _METRES_PER_NEWTON * force, "force", "ink", radius=6)

        fx, fy, moment = wrenches_of(g, force[None, None])[0, 0]
        rows = [("force fx", fx, 10, "N"), ("force fy", fy, 10, "N"), ("moment τ", moment, 0.5, "N·m")]
        return Picture([body, bar_scene(rows, "contact0", "Its wrench, about the centre")], *self._words())

    def _words(self) -> tuple[str, str, str]:
        normal, tangential = self.local_force[0], abs(self.local_force[1])
        limit = self.friction.value * normal
        if normal < 0:
            return "Impossible: a finger cannot pull.", "Its normal force would have to be negative.", "open"
        numbers = (
            f"A normal force of {normal:.2f} N allows up to {limit:.2f} N of friction. "
            f"This force needs {tangential:.2f} N. The solid line from the centre is its lever arm."
        )
        if np.isclose(tangential, limit):
            return "On the cone's edge: the finger is about to slip.", numbers, "marginal"
        if tangential < limit:
            return "Inside the cone: the finger sticks.", numbers, "closed"
        return "Outside the cone: the finger would slip.", numbers, "open"

    def drag(self, target: str, at: Floats) -> None:
        if target == "force":
            offset = at - self.grasp.points[0]
            self._swing_to(self._lean_of(offset))
            self.force_size.value = round(float(np.linalg.norm(offset)) / _METRES_PER_NEWTON, 1)
        else:
            super().drag(target, at)

    def step(self, target: str, direction: Floats) -> None:
        """A key that points along the force changes its size, and one that points across it swings it."""
        if target != "force":
            super().step(target, direction)
            return
        angle = self._lean_of(direction) - self.lean
        along, across = np.cos(angle), np.sin(angle)
        if abs(along) > abs(across):
            self.force_size.value = round(self.force_size.value + 0.5 * np.sign(along), 1)
        else:
            self._swing_to(self.lean + _SWING * np.sign(across))

    def _swing_to(self, lean: float) -> None:
        """Snap to a cone's edge or to the line to the centre, which nobody can hit exactly with a mouse."""
        g, edge = self.grasp, np.arctan(self.friction.value)
        stops = (edge, -edge, self._lean_of(g.center - g.points[0]))
        lean = np.arctan2(np.sin(lean), np.cos(lean))  # the same angle, between -π and π
        nearest = min(stops, key=lambda stop: abs(stop - lean))
        self.lean = nearest if abs(nearest - lean) <= _SWING / 2 else lean

    def _lean_of(self, vector: Floats) -> float:
        normal, tangential = self._frame() @ vector
        return float(np.arctan2(tangential, normal))

    def _frame(self) -> Floats:
        """The contact's normal and tangent, as rows."""
        g = self.grasp
        return np.array([g.normals[0], tangents(g)[0, 0]])
