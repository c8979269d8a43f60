"""Pictures of a satellite between two jaws, and of its phase portrait."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats
from ..cubesat import Capture
from .graphs import Frame, Ticks
from .palette import contact_role
from .scene import RULER_MARGINS, Scene, round_ticks

_PAD_PIXELS, _GUTTER_PIXELS = 6, 8


def jaws_scene(
    c: Capture, pose: ArrayLike, opening: float | None, title: str, size: tuple[int, int], rulers: bool = True
) -> Scene:
    """The whole body, the zone and both fingers."""
    diagonal = np.hypot(c.a, c.b)
    border = np.array(RULER_MARGINS if rulers else (0, 0))
    # Leave 24 pixels behind each fingertip, for the finger.
    pixel = max(c.opening / (size[0] - border[0] - 48), 1.2 * diagonal / (size[1] - border[1]))
    scene = Scene(-border * pixel / 2, pixel * min(size) / 2, title, size=size)
    x, y, alpha = np.asarray(pose, dtype=float)
    scene.alt = (
        f"A satellite between the fingertips of a {c.style} grasp, "
        f"at ({1000 * x:z.1f}, {1000 * y:z.1f}) mm and turned by {np.degrees(alpha):z.1f}°"
    )
    add_jaws(scene, c, pose, opening)
    if rulers:
        scene.rulers()
    return scene


def close_up(c: Capture, pose: ArrayLike, opening: float | None, finger: int, size: tuple[int, int]) -> Scene:
    """One fingertip and the part of the body that it should meet, with a scale bar."""
    seat = c.outline()[:, 0].max()
    width = max(1.3 * c.tip, 2 * c.limits().dx)
    center = ((seat + c.limits().dx / 2 - 0.06 * width) * _side_of(finger), 0)
    reach = width / 2 * size[0] / (size[0] - 2 * _GUTTER_PIXELS)
    scene = Scene(center, reach, f"Finger {finger}", f"A close-up of finger {finger}", size)
    add_jaws(scene, c, pose, opening)
    low, high = scene.bounds + np.outer([1, -1], [_GUTTER_PIXELS, 2]) * scene.pixel
    # Blank strips keep the body clear of the next panel's labels.
    bottom, top = scene.bounds[:, 1]
    for inner, outer in zip((low[0], high[0]), scene.bounds[:, 0], strict=True):
        scene.patch([(inner, bottom), (outer, bottom), (outer, top), (inner, top)], "paper")
    scene.patch([low, (high[0], low[1]), high, (low[0], high[1])], None, stroke="grid")
    length = round_ticks(0, width, 3)[1]
    middle = np.array([center[0], low[1] + 12 * scene.pixel])
    scene.line(middle + np.array([[-length / 2, 0], [length / 2, 0]]), "ink", 2)
    scene.label(middle, f"{1000 * length:g} mm", shift=(0, 12), size=12)
    return scene


def add_jaws(scene: Scene, c: Capture, pose: ArrayLike, opening: float | None) -> None:
    outline = c.outline(*np.asarray(pose, dtype=float))
    scene.patch(outline, "body", stroke="ink")
    for strip in c.strips():
        scene.patch(strip, "closed", 0.2)
    for corner in outline:
        scene.dot(corner, "ink", 2.5)
    for finger, tip in enumerate(c.fingertips(opening)):
        # The pad is drawn behind the true surface, so that it seems to touch just when it does.
        back = np.array([_side_of(finger) * _PAD_PIXELS * scene.pixel, 0])
        is_v_tip = len(tip) == 3
        root = tip[1] if is_v_tip else tip.mean(axis=0)
        scene.line([root + back, root + 2.6 * back], contact_role(finger), 3)
        scene.patch([*tip, *(tip + back)[::-1]], contact_role(finger))


def _side_of(finger: int) -> int:
    """-1 for finger 0, which is on the left, and +1 for finger 1."""
    return 2 * finger - 1


class PortraitAxes(Frame):
    """A chart of a deviation in millimetres, across, against the angle in degrees, upward."""

    def __init__(self, reach: Sequence[float], size: tuple[int, int]) -> None:
        self.reach = np.array(reach)
        super().__init__(-self.reach, self.reach, size, left=58)

    def from_pixels(self, at: Floats) -> Floats:
        return np.clip(self.values(at), -self.reach, self.reach)

    def to_pixels(self, values: ArrayLike) -> Floats:
        return self.at(*np.clip(values, -self.reach, self.reach).T)

    def scene(self, name: str, title: str, alt: str) -> Scene:
        x, y = _ticks(self.reach[0], 1e-3), _ticks(self.reach[1], np.pi / 180)
        return self.grid(title, alt, (f"{name} (mm)", "θ (degrees)"), x, y)

    def regions(self, angles: Floats, low: Floats, high: Floats) -> list[Floats]:
        """One outline for each run of angles at which the portrait is not empty."""
        filled = np.flatnonzero(~np.isnan(low))
        breaks = np.flatnonzero(np.diff(filled) > 1) + 1
        outlines = []
        for run in np.split(filled, breaks):
            if len(run):
                # The outline goes up the high side, and comes back down the low side.
                high_side = np.column_stack([high[run], angles[run]])
                low_side = np.column_stack([low[run], angles[run]])
                outlines.append(self.to_pixels(np.vstack([high_side, low_side[::-1]])))
        return outlines


def _ticks(reach: float, per_unit: float) -> Ticks:
    ticks = round_ticks(-reach / per_unit, reach / per_unit, 6)
    return {tick * per_unit: f"{tick:zg}" for tick in ticks if abs(tick * per_unit) <= reach}
