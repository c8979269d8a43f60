"""Frictionless contacts, and the motions that they leave free."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, explains_options, tuple_text
from ..analysis.closure import form_closure
from ..analysis.escape import EscapeRegion, escape_region
from ..plots.regions import describe_region, escape_scene
from ..plots.scene import Picture
from ..shapes import Polygon, Shape
from .fingers import FingerDemo, finger_number

# A vertex that turns by fewer radians than this belongs to a curve, and is no corner to stop at.
_SLIGHT_TURN = 0.1


class EscapeDemo(FingerDemo):
    """Drag frictionless pins round a part, and watch the region of free turning centres shrink."""

    _contact_word = "pin"
    _usual_fingers = ((-0.025, -0.03), (0.025, -0.03), (-0.04, 0.01))

    @explains_options
    def __init__(
        self,
        shape: str | Shape = "block",
        fingers: ArrayLike | None = None,
    ) -> None:
        self._place_fingers(shape, fingers)
        super().__init__([self.shape_menu, *self._finger_buttons()])

    def picture(self) -> Picture:
        g = self.grasp
        verdict, region = form_closure(g), escape_region(g)
        scene = escape_scene(g, self.shape, title="Drag a pin: there is no friction", size=(860, 380))
        if verdict:
            caption = f"Every motion drives the part into some pin. The margin is {verdict.margin:.3f}."
            return Picture(
                [scene], "Form closure: the pins block every rotation and translation.", caption, "closed"
            )
        if (center := _only_center(region)) is not None:
            place = tuple_text((1000 * center).round(1))
            headline = f"Marginal. The only free motion is a rotation, either way, about {place} mm."
            caption = "Every contact normal passes through that point, so no pin has a lever arm about it."
            return Picture([scene], headline, caption, verdict.status)
        caption = (
            "The part can start to rotate about any shaded point, in the direction of that region's curved "
            "arrow. A region may lie beyond the picture. "
            "The free translations lie between the straight arrows."
        )
        return Picture(
            [scene], f"{verdict.status.title()}. {describe_region(region)}", caption, verdict.status
        )

    def step(self, target: str, direction: Floats) -> None:
        """Stop at each corner, which a pin would otherwise stride over."""
        before = list(self.positions)
        super().step(target, direction)
        if not isinstance(self.shape, Polygon):
            return
        pin = finger_number(target)
        self.positions[pin] = _stop_at_corner(self.shape, before[pin], self.positions[pin])


def _stop_at_corner(shape: Polygon, start: float, end: float) -> float:
    """The position of the first corner on the way from ``start`` to ``end``, or ``end`` if there is none."""
    loop = shape._loop_at(start)
    lap = float(np.diff(shape._seams)[loop])
    stride = _distance_round(start, end, lap)
    if not stride:
        return end
    sides = shape._corners(_SLIGHT_TURN)
    corners = shape._position(sides, np.zeros(len(sides)))
    corners = corners[shape._loop_at(corners) == loop]
    fractions = _distance_round(start, corners, lap) / stride
    passed = (fractions > 1e-6) & (fractions < 1)
    if not passed.any():
        return end
    return float(corners[passed][fractions[passed].argmin()])


def _distance_round(start: float, end: Any, lap: float) -> Any:
    """The shorter distance round a loop of length ``lap``. It is positive if the positions grow."""
    return (end - start + lap / 2) % lap - lap / 2


def _only_center(region: EscapeRegion) -> Floats | None:
    """The centre of rotation, if one point is all that is free, in both senses."""
    corners = [region.centers(sense, 1000 * region.grasp.length) for sense in (1, -1)]
    if len(region.slides) or any(len(found) != 1 for found in corners):
        return None
    return np.mean(corners, axis=0)[0]
