"""Every pinch on a shape, as a map."""

import functools

import numpy as np

from .._validation import Floats, explains_options
from ..analysis.antipodal import least_friction
from ..analysis.closure import force_closure
from ..analysis.grasp import Grasp
from ..plots.objects import grasp_scene
from ..plots.pinches import pinch_map_scene
from ..plots.scene import Picture
from ..shapes import Shape
from .controls import Slider
from .fingers import FingerDemo
from .playground import HEADLINES

_STEPS = 140


class PinchMapDemo(FingerDemo):
    """Pick a point on the map of all finger pairs to see that pinch, or drag a finger to move the point."""

    @explains_options
    def __init__(self, shape: str | Shape = "ellipse", mu: float = 0.3) -> None:
        self._place_fingers(shape, [(0, 0)])
        self.positions = [0.22, 0.76]
        self.friction = Slider("Friction μ", mu, 0, 1.5, 0.01)
        super().__init__([self.shape_menu, self.friction])

    @property
    def grasp(self) -> Grasp:
        return self.shape.grasp(self.positions, self.friction.value)

    def picture(self) -> Picture:
        g = self.grasp
        verdict, least = force_closure(g), least_friction(g)
        body = grasp_scene(g, self.shape, verdict=verdict, title="The pinch")
        body.line(g.points, "ink", 1.5, dashed=True)
        closed = _friction_map(self.shape) < self.friction.value - 1e-9
        chart = pinch_map_scene(closed, "Every pinch: click to try one", holes_from=self.shape._seams[1])
        chart.surface = "map"
        chart.handle(self.positions, None, "ink", radius=7)
        needs = (
            "No amount of friction gives this pinch force closure."
            if np.isinf(least)
            else f"This pinch needs μ above {least:.2f}."
        )
        caption = (
            f"{needs} The green pinches, about {closed.mean():.1%} of all pinches, are in force closure."
        )
        if self.shape.holes:
            caption += " Past a dashed line, that finger is in a hole."
        return Picture([body, chart], HEADLINES[verdict.status], caption, verdict.status)

    def press(self, target: str, at: Floats) -> None:
        if target == "map":
            self.positions = at.clip(0, 1).tolist()

    def drag(self, target: str, at: Floats) -> None:
        if target == "map":
            self.press(target, at)
        else:
            super().drag(target, at)

    def step(self, target: str, direction: Floats) -> None:
        if target == "map":
            self.positions = ((self.positions + 0.01 * direction) % 1).tolist()
        else:
            super().step(target, direction)


@functools.lru_cache(maxsize=8)
def _friction_map(shape: Shape) -> Floats:
    """The friction that a pinch needs, for every pair of positions on the outline."""
    points, normals = shape.contact((np.arange(_STEPS) + 0.5) / _STEPS)
    pairs = np.indices((_STEPS, _STEPS)).transpose(1, 2, 0)
    return np.asarray(least_friction(Grasp(points[pairs], normals[pairs])))
