"""Diagrams that define the letters in the formulas."""

import numpy as np
from numpy.typing import ArrayLike

from ....cubesat import Capture
from ....plots.berthing import add_jaws
from ....plots.palette import contact_role
from ....plots.scene import Picture, Scene, arc
from ....shapes import rectangle


def side_symbols_figure() -> Scene:
    """The letters of the side grasp, on a turned body."""
    c, alpha = Capture(0.1, 0.09, 0.022), 0.26
    scene = Scene((0, -0.004), 0.088, size=(440, 360))
    scene.alt = "A body a wide and b tall, turned by θ, between fingertips of length h that are D apart"
    add_jaws(scene, c, (0, 0, alpha), None)
    along, up = arc((0, 0), 1, [alpha, alpha + np.pi / 2])
    top_left = (c.b * up - c.a * along) / 2
    _measure(scene, top_left, top_left + c.a * along, 16, "a")
    _measure(scene, top_left + c.a * along, -top_left, 16, "b", share=0.25)
    _measure(scene, (-c.opening / 2, -c.tip / 2), (-c.opening / 2, c.tip / 2), 30, "h")
    _measure(scene, (c.opening / 2, -c.tip / 2), (-c.opening / 2, -c.tip / 2), 124, "D")
    _measure(scene, (top_left[0], c.tip / 2), top_left, 0, "Δy", "closed")
    scene.line(np.array([(0.04, 0), (0, 0), 0.04 * along]), "ink", 1.2)
    scene.line(arc((0, 0), 0.028, np.linspace(0, alpha, 7)), "ink", 1.2)
    scene.label(arc((0, 0), 0.034, alpha / 2), "θ", size=16, bold=True)
    scene.dot((0, 0))
    return scene


def corner_symbols_figure() -> Scene:
    """The letters of the corner grasp, with V tips that are drawn large."""
    c, alpha = Capture(0.1, 0.1, 0.08, "corner", opening=0.21), 0.17
    scene = Scene((0, 0), 0.078, size=(530, 330))
    scene.alt = "A corner at the radius r rises by r sin θ, in a strip that reaches w above the axis"
    add_jaws(scene, c, (0, 0, alpha), None)
    corner, w = arc((0, 0), c.a / np.sqrt(2), alpha), c.tip / np.sqrt(8)
    scene.line([(-c.opening / 2, 0), (c.opening / 2, 0)], "muted", 1, dashed=True)
    scene.line(np.outer([0, 1], corner), "ink", 2)
    scene.label(0.4 * corner, "r", shift=(0, 14), size=16, bold=True)
    scene.line(arc((0, 0), 0.042, np.linspace(0, alpha, 7)), "ink", 1.2)
    scene.label(arc((0, 0), 0.049, alpha / 2), "θ", size=16, bold=True)
    _measure(scene, corner, (corner[0], w), 0, "Δy", "closed", side=-1)
    _measure(scene, (-0.03, 0), (-0.03, w), 0, "w")
    _measure(scene, (c.opening / 2 - w, w), (c.opening / 2, 0), 20, "h/2")
    scene.dot((0, 0))
    return scene


def knock_figure() -> Scene:
    """A fingertip that meets a free body off its centre, and the impulse and the motion that result."""
    alt = "A finger at speed u gives an impulse P, a distance e below the centre. The body moves and turns"
    scene = Scene((0.018, 0), 0.058, alt=alt, size=(380, 250))
    scene.patch(rectangle(0.1, 0.1).outline(), "body", stroke="ink")
    touch = np.array([0.05, -0.028])
    scene.patch(touch + np.array([(0, 0), (0.004, 0), (0.004, -0.014), (0, -0.014)]), "contact1")
    scene.arrow((0.09, -0.035), (-0.033, 0), "contact1", 3.5)
    scene.label((0.076, -0.035), "u", "contact1", shift=(0, 15), size=16, bold=True)
    scene.line([(0, 0), (0.05, 0)], "muted", 1, dashed=True)
    _measure(scene, (0.034, 0), (0.034, touch[1]), 0, "e")
    scene.arrow(touch, (-0.036, 0), "ink", 3.5, "P")
    scene.arrow((0, 0), (-0.03, 0), "motion", 3.5, "v")
    scene.label((0, 0), "ω", "motion", shift=(0, 46), size=16, bold=True)
    scene.turn((0, 0), 30, -1, "motion")
    scene.dot((0, 0))
    return scene


def pad_figure() -> Scene:
    """A mass about to meet a pad, which is a spring beside a damper."""
    alt = "A body of mass m moves at v toward a pad: a spring k beside a damper c, fixed to the finger"
    scene = Scene((0, 0), 50, alt=alt, size=(460, 200))
    scene.patch(rectangle(60, 60).outline() - (72, 0), "body", stroke="ink")
    scene.label((-72, 12), "m", size=16, bold=True)
    scene.arrow((-88, -10), (28, 0), "motion", 3.5, "v")
    scene.line([(-30, -30), (-30, 30)], "ink", 4)
    zigzag = np.column_stack([np.linspace(-10, 40, 8), 17 + 7 * (-1) ** np.arange(8)])
    scene.line(np.vstack([(-30, 17), (-14, 17), zigzag, (44, 17), (60, 17)]), "ink", 2)
    scene.label((15, 35), "spring k", size=15, bold=True)
    for part in (
        [(-30, -17), (14, -17)],
        [(14, -22), (14, -12)],
        [(0, -9), (32, -9), (32, -25), (0, -25)],
        [(32, -17), (60, -17)],
    ):
        scene.line(part, "ink", 2)
    scene.label((15, -35), "damper c", size=15, bold=True)
    scene.patch(rectangle(10, 76).outline() + np.array([65, 0]), "contact1")
    scene.label((90, 0), "finger", "contact1", size=15, bold=True)
    return scene


def jam_figure() -> Picture:
    """Free-body diagrams of a tilted body between short flat tips, and between long ones."""
    side, tilt, mu = 0.1, np.radians(6), 0.3
    titles = {
        0.01: "Short tips: the line is inside the cones",
        0.045: "Long tips: the line is outside the cones",
    }
    scenes = []
    for tip, title in titles.items():
        c = Capture(side, side, tip)
        opening = side / np.cos(tilt) + tip * np.tan(tilt)
        scene = Scene((0, 0), 0.064, title, f"A tilted body touches one end of each tip. {title}", (430, 310))
        scene.patch(c.outline(0, 0, tilt), "body", stroke="ink")
        contacts = np.array([(-opening, tip), (opening, -tip)]) / 2
        # If friction cannot supply a force along the line, the contact slides, with its force on an edge.
        force_angle = min(tilt + np.arctan(tip / opening), np.arctan(mu))
        for finger, (point, ends) in enumerate(zip(contacts, c.fingertips(opening), strict=True)):
            role, normal = contact_role(finger), tilt + np.pi * finger
            cone_edges = arc(point, 0.042, normal + np.arctan(mu) * np.array([-1, 1]))
            scene.patch([point, *cone_edges], role, 0.25)
            scene.line([point, arc(point, 0.042, normal)], role, 1)
            back = ends + np.array([0.003 * np.sign(point[0]), 0])
            scene.patch([*ends, *back[::-1]], role)
            scene.arrow(point, arc((0, 0), 0.03, normal - force_angle), role, 3)
        scene.line(contacts, "ink", 1.2, dashed=True)
        top, bottom = c.fingertips(opening)[0]
        _measure(scene, bottom, top, 22, "h")
        scenes.append(scene)
    scenes[1].turn((0, 0), 22, -1, "motion")
    caption = "The body is tilted by θ = 6°, and μ = 0.3. The straight arrows are the contact forces."
    return Picture(scenes, caption=caption)


def _measure(
    scene: Scene,
    start: ArrayLike,
    end: ArrayLike,
    offset: float,
    text: str,
    color: str = "ink",
    side: int = 1,
    share: float = 0.5,
) -> None:
    """Draw a dimension line, ``offset`` pixels to the left of the segment from ``start`` to ``end``.

    The text is a fraction ``share`` of the way along it: on its left if ``side`` is 1, or its right if -1.
    """
    ends = np.array([start, end], dtype=float)
    along = ends[1] - ends[0]
    left = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    moved = ends + offset * scene.pixel * left
    for origin, tip in zip(ends, moved, strict=True):
        scene.line([origin, tip], "muted", 0.8)
        scene.arrow(moved.mean(axis=0), tip - moved.mean(axis=0), color, 1.4)
    shift = side * left * (8 + 4 * len(text))
    scene.label(moved[0] + share * along, text, color, shift=shift, size=16, bold=True)
