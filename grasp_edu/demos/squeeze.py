"""Sizing a squeeze: too little slips, too much crushes."""

import numpy as np

from .._constants import GRAVITY
from .._validation import Floats, as_positive, explains_options
from ..analysis.forces import contact_forces
from ..analysis.grasp import Grasp
from ..plots.objects import add_cones, add_fingers, shape_scene
from ..plots.palette import contact_role
from ..plots.scene import Picture, Scene
from ..plots.tables import pixel_scene
from ..shapes.gallery import GALLERY
from .controls import Slider
from .demo import Demo


class SqueezeDemo(Demo):
    """Two level fingers lift a block. Find a squeeze that neither drops it nor crushes it.

    Parameters
    ----------
    mass : float
        In kilograms, from 0.05 to 0.5.
    mu : float
        From 0.1 to 1.
    crush : float
        The normal force that damages the block, in newtons.
    """

    @explains_options
    def __init__(self, mass: float = 0.2, mu: float = 0.4, crush: float = 8.0) -> None:
        self.crush = as_positive(crush, "crush")
        self._top = 1.5 * self.crush  # the largest squeeze on the slider and on the scale
        self.squeeze = Slider("Squeeze (N)", self.crush / 4, 0, self._top, 0.1)
        self.friction = Slider("Friction μ", mu, 0.1, 1, 0.01)
        self.mass = Slider("Mass (kg)", mass, 0.05, 0.5, 0.01)
        self.acceleration = Slider("Upward accel. (m/s²)", 0, 0, 20, 0.5)
        super().__init__([self.squeeze, self.friction], [self.mass, self.acceleration])

    @property
    def grasp(self) -> Grasp:
        """The grasp on show."""
        return GALLERY["block"].grasp_near([(-0.04, 0), (0.04, 0)], self.friction.value)

    def picture(self) -> Picture:
        g, squeeze = self.grasp, self.squeeze.value
        load = self.mass.value * (GRAVITY + self.acceleration.value)
        lightest = contact_forces(g, [0, -load, 0])
        least = float(lightest.normal_forces.max())
        forces = lightest.forces + (squeeze - least) * g.normals
        scenes = [self._body(g, forces, load), self._window(least)]
        need = f"Each finger needs {load / 2:.2f} N of friction, which takes a squeeze of {least:.2f} N."
        breaks = f"{need} The block breaks at {self.crush:g} N."
        if least > self.crush:
            return Picture(scenes, "No squeeze can hold the block without crushing it.", breaks, "open")
        if squeeze > self.crush:
            return Picture(scenes, "Crushed: the squeeze breaks the block.", breaks, "open")
        if squeeze < least - 1e-9:
            caption = f"{need} The required forces are outside the friction cones."
            return Picture(scenes, "It slips.", caption, "open")
        caption = f"{need} Your squeeze is {squeeze / least:.2f} times as large."
        return Picture(scenes, "It holds.", caption, "closed")

    def _body(self, g: Grasp, forces: Floats, load: float) -> Scene:
        scene = shape_scene(GALLERY["block"], "The forces that balance the load")
        scene.alt = "Two fingers squeeze a block, and each force leans upward to carry half of the load"
        scale = 0.036 / max(self.squeeze.value, 1.7 * load)
        add_cones(scene, g, 0.036)
        add_fingers(scene, g, movable=False)
        for index, (point, force) in enumerate(zip(g.points, forces, strict=True)):
            scene.line([point, point + 0.038 * force / np.linalg.norm(force)], "ink", 1, dashed=True)
            scene.arrow(point, scale * force, contact_role(index), 3.5)
        scene.arrow(g.center, (0, -scale * load), "ink", 3, f"{load:.2f} N")
        scene.dot(g.center)
        return scene

    def _window(self, least: float) -> Scene:
        scene = pixel_scene("The range between slipping and crushing", "A scale of squeeze, marked in zones")
        scene.surface = "squeeze"
        zones = [
            ("slips", 0, min(least, self.crush), "marginal"),
            ("holds", least, self.crush, "closed"),
            ("crushed", self.crush, self._top, "open"),
        ]
        for name, low, high, role in zones:
            left, right = self._x(low), self._x(high)
            if right > left:
                scene.patch([(left, 140), (right, 140), (right, 220), (left, 220)], role, 0.2, stroke=role)
            if right - left > 48:
                scene.label(((left + right) / 2, 180), name, role, size=16, bold=True)
        for tick in np.linspace(0, self._top, 7):
            scene.line([(self._x(tick), 140), (self._x(tick), 134)], "muted", 1)
            scene.label((self._x(tick), 122), f"{tick:.3g}", "muted", size=13)
        scene.label((215, 96), "squeeze: each finger's normal force (N)", "muted")
        x = self._x(self.squeeze.value)
        scene.arrow((x, 262), (0, -40), "ink", 3)
        scene.label((x, 275), f"{self.squeeze.value:.1f} N", size=16, bold=True)
        return scene

    def _x(self, squeeze: float) -> float:
        """Where a squeeze is on the scale, in pixels from the panel's left edge."""
        return 35 + 360 * squeeze / self._top

    def press(self, target: str, at: Floats) -> None:
        self.squeeze.value = round(float(at[0] - self._x(0)) / (self._x(1) - self._x(0)), 1)

    drag = press

    def step(self, target: str, direction: Floats) -> None:
        self.squeeze.value = round(self.squeeze.value + 0.1 * float(direction.sum()), 1)
