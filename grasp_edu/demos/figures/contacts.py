"""The kinds of contact, and their friction cones."""

import numpy as np

from ..._validation import Floats
from ...plots.hulls import view_matrix
from ...plots.scene import Picture, Scene, arc

_SMALL = (286, 250)
_CAMERA = view_matrix(0.45, 0.42)[:2]


def contact_types() -> Picture:
    """A frictionless, a hard and a soft contact, seen in space."""
    slick = _surface("Frictionless", "A frictionless contact pushes only along its normal")
    hard = _surface("Hard finger", "A hard finger pushes anywhere within a cone")
    soft = _surface("Soft finger", "A soft finger also applies a moment about its normal")
    for scene in (hard, soft):
        rim = _ring(0.5, 1.0, 48)
        leftmost, rightmost = rim[rim[:, 0].argmin()], rim[rim[:, 0].argmax()]
        scene.patch([(0, 0), leftmost, rightmost], "contact0", 0.18)
        scene.patch(rim, "paper")
        scene.patch(rim, "contact0", 0.1, stroke="contact0", width=1.2)
        scene.line([leftmost, (0, 0), rightmost], "contact0", 1.2)
        scene.arrow((0, 0), (0.27, 0.86), "contact0", 3.5)
    slick.arrow((0, 0), (0, 0.92), "contact0", 3.5)
    ring = _ring(0.3, 0.3, 40)
    twist = np.vstack([ring[13:], ring[:5]])  # most of the ring, with a gap at the back
    soft.line(twist[:-3], "contact1", 2.5)
    soft.arrow(twist[-4], 1.3 * (twist[-1] - twist[-4]), "contact1", 2.5)
    transmitted = ("normal force only", "also a tangential force", "also a twisting moment")
    for scene, words in zip((slick, hard, soft), transmitted, strict=True):
        scene.dot((0, 0), "contact0", 8)
        scene.label((0, -0.55), words, size=15, bold=True)
    return Picture(
        [slick, hard, soft], caption="The finger touches from below. The object is above the surface."
    )


def friction_cone(mu: float = 0.5) -> Scene:
    """A force split into its normal and tangential parts, inside its cone."""
    alt = "A force, its normal and tangential parts, and the cone of half-angle alpha round the normal"
    scene = Scene((0, 0.48), 0.78, alt=alt, size=(620, 320))
    scene.patch([(-1.3, 0), (1.3, 0), (1.3, 1.22), (-1.3, 1.22)], "body")
    scene.line([(-1.3, 0), (1.3, 0)])
    scene.label((-1.22, 0.1), "object", "muted", anchor="start")
    edges = np.array([(-mu, 1), (0, 0), (mu, 1)]) * 1.12
    scene.patch(edges, "contact0", 0.18)
    scene.line(edges, "contact0")
    force = np.array([-0.6 * mu, 0.9])
    scene.line([(0, 0), (0, 1.12)], "muted", 1, dashed=True)
    scene.arrow((0, 0), (0, force[1]), "ink", 2)
    scene.arrow((0, force[1]), (force[0], 0), "ink", 2)
    scene.arrow((0, 0), force, "contact0", 4)
    scene.label(force, "f", "contact0", shift=(-12, 4), size=17, bold=True)
    scene.label((0, 0.72), "fₙ", shift=(15, 0), size=17)
    scene.label((force[0] / 2, force[1]), "fₜ", shift=(0, 17), size=17)
    scene.line(arc((0, 0), 0.42, np.pi / 2 - np.linspace(0, np.arctan(mu), 9)), "ink", 1.2)
    scene.label(arc((0, 0), 0.5, np.pi / 2 - np.arctan(mu) / 2), "α", size=17)
    scene.label((0.55 + mu / 2, 0.55), "slips", "open", size=16, bold=True)
    scene.label((mu / 2, 1.02), "sticks", "closed", size=16, bold=True)
    scene.arrow((0.95, 0), (0, 0.3), "muted", 2, "n")
    scene.arrow((0.95, 0), (-0.3, 0), "muted", 2)
    scene.label((0.68, 0.08), "t", "muted", bold=True)
    scene.handle((0, -14 * scene.pixel), None, "contact0", radius=14)
    scene.label((0, -0.18), "finger", "contact0")
    return scene


def pyramids() -> Picture:
    """A pyramid inside a cone, from the side and from above."""
    side = _surface("A pyramid in the cone", "A pyramid with four edges stands inside a round cone")
    side.patch(_ring(0.55, 1.0, 48), "contact0", 0.1, stroke="contact0")
    corners = _ring(0.55, 1.0, 4)
    for corner, following in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        side.patch([(0, 0), corner, following], "contact1", 0.14, stroke="contact1")
    side.dot((0, 0), "contact0", 8)
    scenes = [side]
    for edges in (4, 8):
        alt = f"From above, {edges} edges make a polygon inside the cone's circle"
        scene = Scene((0, -0.15), 1.3, f"{edges} edges, from above", alt, _SMALL)
        scene.patch(arc((0, 0), 1), "contact0", 0.1, stroke="contact0")
        corners = arc((0, 0), 1, 2 * np.pi * np.arange(edges) / edges)
        scene.patch(corners, "contact1", 0.2, stroke="contact1")
        middle = corners[:2].mean(axis=0)
        scene.arrow((0, 0), middle, "ink", 2)
        scene.label((0, -1.25), f"at worst {np.linalg.norm(middle):.0%} of the friction")
        scenes.append(scene)
    return Picture(scenes)


def _surface(title: str, alt: str) -> Scene:
    scene = Scene((0, 0.28), 0.95, title, alt, _SMALL)
    plate = 0.62 * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
    scene.patch(plate @ _CAMERA.T, "body", stroke="muted")
    return scene


def _ring(radius: float, height: float, count: int) -> Floats:
    circle = arc((0, 0), radius, 2 * np.pi * np.arange(count) / count)
    return np.column_stack([circle, np.full(count, height)]) @ _CAMERA.T
