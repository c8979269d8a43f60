"""Axes with unequal scales inside a scene, for a graph that a demo redraws live."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats
from .scene import PANEL, Scene
from .tables import pixel_scene

#: Each tick's value, and its label.
Ticks = Mapping[float, str]


class Frame:
    """Where values fall on a panel. ``left`` is the room, in pixels, for the y axis's labels."""

    def __init__(self, least: ArrayLike, most: ArrayLike, size: tuple[int, int], left: float) -> None:
        self.size = size
        # The values at the two corners of the axes, and the pixels at which those corners are drawn.
        self._least, self._most = np.asarray(least, dtype=float), np.asarray(most, dtype=float)
        self._low, self._high = np.array([left, 46.0]), np.array(size) - [18.0, 12.0]

    def at(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The places on the panel, in pixels, of some values."""
        values = np.stack(np.broadcast_arrays(x, y), axis=-1)
        return self._low + (self._high - self._low) * (values - self._least) / (self._most - self._least)

    def values(self, at: Floats) -> Floats:
        """The inverse of `at`."""
        return self._least + (self._most - self._least) * (at - self._low) / (self._high - self._low)

    def grid(self, title: str, alt: str, names: tuple[str, str], x: Ticks, y: Ticks) -> Scene:
        scene = pixel_scene(title, alt, self.size)
        across, upward = np.transpose([self._least, self._most])
        for value, text in x.items():
            scene.line(self.at(value, upward), "grid", 0.8)
            scene.label(self.at(value, upward[0]), text, "muted", shift=(0, -13), size=13)
        for value, text in y.items():
            scene.line(self.at(across, value), "grid", 0.8)
            scene.label(self.at(across[0], value), text, "muted", shift=(-7, 0), size=13, anchor="end")
        middle = (self._low + self._high) / 2
        scene.label((middle[0], 12), names[0], "muted", size=13)
        scene.label((13, middle[1]), names[1], "muted", size=13, upright=True)
        return scene


class Graph(Frame):
    """Labelled axes that run from the first tick to the last. Draw on ``scene``, at places from `at`."""

    def __init__(self, title: str, alt: str, names: tuple[str, str], x: Ticks, y: Ticks) -> None:
        super().__init__((min(x), min(y)), (max(x), max(y)), PANEL, left=72)
        self.scene = self.grid(title, alt, names, x, y)
