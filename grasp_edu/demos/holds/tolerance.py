"""The poses that a clearance leaves, for an arrangement that holds and one that does not."""

import numpy as np

from ..._validation import Floats, explains_options
from ...holds import arrangement, pose_set
from ...plots.freedom import pose_scene
from ...plots.scene import Picture
from ..controls import Menu, Slider
from ..demo import Demo

# Poses are drawn up to this many metres from the origin.
_WINDOW = 0.45e-3


class ToleranceDemo(Demo):
    """Shrink the clearance, and compare the twin's polyhedron of poses with a loose arrangement's."""

    @explains_options
    def __init__(self) -> None:
        self.clearance = Slider("Clearance c (µm)", 80, 0, 100, 5)
        self.loose_menu = Menu("Compare with", ["pinwheel", "vee", "channel"], "pinwheel")
        self.view = np.array([0.6, 0.35])
        self._pointer = np.zeros(2)
        super().__init__([self.clearance, self.loose_menu])

    def picture(self) -> Picture:
        scenes, ranges, verdicts = [], [], []
        for name in ("twin", self.loose_menu.value):
            g = arrangement(name).grasp
            poses = pose_set(g, 1e-6 * self.clearance.value)
            scene = pose_scene(poses, _WINDOW, tuple(self.view), f"The {name}'s poses")
            scene.surface = "poses"
            scenes.append(scene)
            sizes = [f"{1e6 * size:.0f}" if np.isfinite(size) else "∞" for size in poses.extents]
            ranges.append(f"{name} {', '.join(sizes)}")
            verdicts.append(f"{'bounded' if poses.bounded else 'unbounded'} for the {name}")
        caption = f"The ranges of x, y and Lθ, in µm: {'; '.join(ranges)}."
        headline = f"At c = {self.clearance.value:.0f} µm, the set of poses is {', and '.join(verdicts)}."
        return Picture(scenes, headline, caption)

    def press(self, target: str, at: Floats) -> None:
        self._pointer = at

    def drag(self, target: str, at: Floats) -> None:
        self.step(target, 10 * (at - self._pointer) / _WINDOW)
        self._pointer = at

    def step(self, target: str, direction: Floats) -> None:
        self.view = (self.view - 0.1 * direction).clip([-np.inf, -np.pi / 2], [np.inf, np.pi / 2])
