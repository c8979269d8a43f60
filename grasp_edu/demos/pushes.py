"""Closure for an object too small to turn."""

import numpy as np

from .._validation import Floats
from ..convex import cancelling_weights, locate_origin
from ..errors import GraspError
from ..plots.palette import contact_role
from ..plots.pushes import push_scene
from ..plots.scene import Picture, Scene
from .controls import Button
from .demo import Demo

_MOST_PUSHES = 6


class PushDemo(Demo):
    """Drag the tips of some pushes until their hull surrounds the origin.

    Attributes
    ----------
    pushes : (m, 2) array
    """

    def __init__(self) -> None:
        self.pushes = np.array([[1.0, 0.2], [-0.5, 0.9], [-0.9, 0.4]])
        super().__init__([Button("Add push", self.add_push), Button("Remove push", self.remove_push)])

    def add_push(self) -> None:
        if len(self.pushes) == _MOST_PUSHES:
            raise GraspError(f"This demo has room for {_MOST_PUSHES} pushes. Move one instead.")
        self.pushes = np.vstack([self.pushes, [0.2 * len(self.pushes) - 0.3, 0.8]])

    def remove_push(self) -> None:
        if len(self.pushes) == 1:
            raise GraspError("The demo needs at least one push. Add another before you remove this one.")
        self.pushes = self.pushes[:-1]

    def picture(self) -> Picture:
        scene = push_scene(self.pushes, title="Drag the tip of a push")
        for index, tip in enumerate(self.pushes):
            beyond = tip + 9 * scene.pixel * tip / (np.linalg.norm(tip) or 1)
            scene.handle(beyond, f"push {index}", contact_role(index), str(index), radius=10)
        margin, weakest = locate_origin(self.pushes)
        if margin > 0:
            caption = (
                "Multiplied by these positive coefficients and laid head to tail, the pushes add up to zero."
            )
            return Picture([scene, self._loop()], "Closed: the origin is inside the hull.", caption, "closed")
        status, where = ("open", "outside the hull") if margin else ("marginal", "on the hull's boundary")
        caption = "No push points behind the dashed line, so no push resists the escape motion."
        return Picture(
            [scene, self._powers(-weakest)], f"{status.title()}: the origin is {where}.", caption, status
        )

    def _loop(self) -> Scene:
        weights = cancelling_weights(self.pushes)
        steps = weights[:, None] * self.pushes
        ends = np.cumsum(steps, axis=0)
        middle = (ends.min(axis=0) + ends.max(axis=0)) / 2
        scene = Scene(middle, 0.8 * np.ptp(ends, axis=0).max(), "The proof: a combination that is zero")
        for index, (end, step, weight) in enumerate(zip(ends, steps, weights, strict=True)):
            scene.arrow(end - step, step, contact_role(index), 3)
            scene.label(
                scene.bounds[0], f"{weight:.2f}", contact_role(index), shift=(60 + 62 * index, 20), bold=True
            )
        return scene

    def _powers(self, escape: Floats) -> Scene:
        scene = Scene((0, 0), 1, "The proof: no power is negative")
        for index, power in enumerate(self.pushes @ escape):
            text = f"push {index} · escape = {power:z.2f}"
            scene.label((0, 0.6 - 0.24 * index), text, contact_role(index), size=17, bold=True)
        return scene

    def drag(self, target: str, at: Floats) -> None:
        self.pushes[_push_number(target)] = np.round(at.clip(-1, 1), 1)

    def step(self, target: str, direction: Floats) -> None:
        self.drag(target, self.pushes[_push_number(target)] + 0.1 * direction)


def _push_number(target: str) -> int:
    return int(target.removeprefix("push "))
