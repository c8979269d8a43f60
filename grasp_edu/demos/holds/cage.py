"""A disc among pins: free to move, and perhaps unable to leave."""

import numpy as np

from ..._validation import Floats, explains_options
from ...holds import cage_area
from ...plots.freedom import cage_scene, centre_scene
from ...plots.scene import Picture, Scene, arc
from ..controls import Button, Menu, Slider
from ..demo import Demo

_RADIUS = 0.02
_LIMITS = np.array([0.046, 0.04])


class CageDemo(Demo):
    """Drag a disc among a ring of pins, and widen the ring until it gets out.

    Attributes
    ----------
    center : (2,) array
        Where the disc is, in metres.
    """

    @explains_options
    def __init__(self) -> None:
        self.ring = Slider("Ring radius R (mm)", 22, 20, 36, 0.1)
        self.count_menu = Menu("Pins", ["3", "4", "5"], "3")
        self.center = np.zeros(2)
        super().__init__([self.ring, self.count_menu, Button("Back to the middle", self.recentre)])

    @property
    def pins(self) -> Floats:
        count = int(self.count_menu.value)
        return arc((0, 0), self.ring.value / 1000, np.pi / 2 + 2 * np.pi * np.arange(count) / count)

    def recentre(self) -> None:
        self.center = np.zeros(2)

    def picture(self) -> Picture:
        pins = self.pins
        if not _is_clear(self.center, pins):  # the ring has closed on the disc
            self.recentre()
        body = cage_scene(pins, _RADIUS, self.center, "Drag the disc", 0.066)
        body.handle(self.center, "disc", "motion", radius=10)
        scenes = [body, centre_scene(pins, _RADIUS, self.center, 1.25 * float(pins[0, 1]) - 0.012)]
        area = cage_area(pins - self.center, _RADIUS)
        gap = np.linalg.norm(pins[0] - pins[1])
        caption = (
            f"Neighbouring pins are {1000 * gap:.2f} mm apart, and the disc is {2000 * _RADIUS:g} mm wide."
        )
        if np.isfinite(area):
            headline = f"Caged: the disc's centre can reach an area of {1e6 * area:.1f} mm²."
            return Picture(scenes, headline, caption, "closed")
        # The centre is inside the polygon of the pins if it is on the inner side of every edge.
        inside = (pins + np.roll(pins, 1, axis=0)) @ self.center < (pins[0] + pins[1]) @ pins[0]
        headline = (
            "Not caged: the disc can leave between two pins."
            if inside.all()
            else "The disc has left the ring."
        )
        return Picture(scenes, headline, caption, "open")

    def drag(self, target: str, at: Floats) -> None:
        """Slide toward a point in short steps, so that a quick drag cannot jump over a pin."""
        goal, pins = at.clip(-_LIMITS, _LIMITS), self.pins
        for _ in range(250):
            ahead = goal - self.center
            stride = ahead / max(1.0, float(np.linalg.norm(ahead)) / (_RADIUS / 40))
            place = self._after_stride(stride, pins)
            if np.linalg.norm(place - self.center) < 1e-7:
                return
            self.center = place

    def _after_stride(self, stride: Floats, pins: Floats) -> Floats:
        """Where the centre goes, sliding round a pin if it meets one. A blocked stride is shortened."""
        for share in (1, 1 / 4, 1 / 16):
            place = _off_nearest(self.center + share * stride, pins)
            if _is_clear(place, pins, start=self.center):
                return place
        return self.center

    def step(self, target: str, direction: Floats) -> None:
        self.drag(target, self.center + 0.002 * direction)


def one_pin_figure() -> Scene:
    """Return a disc that touches one pin, and the circle that its centre cannot enter."""
    alt = "A disc touches a pin. Its centre is on a circle of radius r around the pin"
    scene = Scene((_RADIUS / 2, 0), 1.1 * _RADIUS, alt=alt, size=(300, 170))
    center = (_RADIUS, 0)
    scene.patch(arc(center, _RADIUS), "body", stroke="ink")
    scene.patch(arc((0, 0), _RADIUS), "contact0", 0.25, "contact0")
    scene.line([(0, 0), center], "ink", 1.2)
    scene.label((_RADIUS / 2, 0), "r", shift=(0, 12), size=16, bold=True)
    scene.dot((0, 0), "contact0", 6)
    scene.label((0, 0), "pin", "contact0", shift=(-24, 0), bold=True)
    scene.dot(center, "motion", 6)
    scene.label(center, "centre", "motion", shift=(38, 0), bold=True)
    return scene


def _off_nearest(point: Floats, pins: Floats) -> Floats:
    """Push a centre straight back out of the pin that it overlaps most."""
    distances = np.linalg.norm(point - pins, axis=1)
    pin = pins[distances.argmin()]
    return pin + (point - pin) * max(1.0, _RADIUS / distances.min())


def _is_clear(point: Floats, pins: Floats, start: Floats | None = None) -> bool:
    """Whether the disc fits at a point, and has not squeezed through too narrow a gap since ``start``."""
    if np.linalg.norm(point - pins, axis=1).min() < _RADIUS * (1 - 1e-12):
        return False
    if start is None or np.linalg.norm(pins[0] - pins[1]) >= 2 * _RADIUS:
        return True
    # No gap is wide enough, so the centre must stay on its side of the circle through the gaps' middles.
    gap_radius = np.linalg.norm(pins[0] + pins[1]) / 2
    return bool((np.linalg.norm(point) < gap_radius) == (np.linalg.norm(start) < gap_radius))
