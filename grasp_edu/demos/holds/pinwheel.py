"""A square touched on every side: its singular values beside its escape region."""

from dataclasses import replace

import numpy as np

from ..._validation import Floats, explains_options
from ...holds import arrangement, contact_rows
from ...plots.scene import Picture
from ...shapes import Shape
from ..controls import Button, Menu
from ..escape import EscapeDemo
from ..fingers import finger_number


class PinwheelDemo(EscapeDemo):
    """Drag the pinwheel's contacts until its escape region vanishes."""

    @explains_options
    def __init__(self) -> None:
        self.start_menu = Menu("Start from", ["pinwheel", "twin", "vee"], "pinwheel")
        self.start_menu.listeners.append(self.restart)
        self.restart()
        again = Button("Start again", self.restart)
        # EscapeDemo's constructor would place its own pins on a shape from the gallery.
        super(EscapeDemo, self).__init__([self.start_menu, again, *self._finger_buttons()])

    @property
    def shape(self) -> Shape:
        return self._part

    def restart(self) -> None:
        g, self._part = arrangement(self.start_menu.value)
        self.positions = [self._part.locate(point) for point in g.points]

    def drag(self, target: str, at: Floats) -> None:
        # A grid of 2 mm, so that a contact can be mirrored exactly.
        self.positions[finger_number(target)] = self.shape.locate(2 * (at / 2).round(3))

    def step(self, target: str, direction: Floats) -> None:
        self.drag(target, self.grasp.points[finger_number(target)] + 0.002 * direction)

    def picture(self) -> Picture:
        picture = super().picture()
        rows = contact_rows(self.grasp)
        values = ", ".join(f"{value:.2f}" for value in np.linalg.svd(rows, compute_uv=False))
        moments = ", ".join(f"{value:+z.2f}" for value in rows[:, 2])
        places = ", ".join(f"({x:z.0f}, {y:z.0f})" for x, y in 1000 * self.grasp.points)
        rank = np.linalg.matrix_rank(rows, tol=1e-9)
        numbers = (
            f"The rank is {rank}. The singular values are {values}. The moments divided by L are {moments}."
        )
        return replace(picture, caption=f"{picture.caption} The contacts are at {places} mm. {numbers}")
