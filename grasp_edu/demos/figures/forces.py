"""Free-body diagrams for choosing contact forces, and for proving that there are none."""

import numpy as np

from ...plots.palette import contact_role
from ...plots.scene import Picture, Scene, arc

_MU = 0.5
_SIZE = (400, 300)


def power_at_a_contact() -> Picture:
    """The force with which a finger removes the most power, and a motion that proves a cradle too weak."""
    return Picture([_one_contact(), _sinking_block()])


def _one_contact() -> Scene:
    alt = (
        "The object moves into a finger and slides past it. The finger removes the most power with a force "
        "on the edge of its cone that leans against the sliding"
    )
    scene = Scene((0, 0.45), 0.95, "One contact", alt, _SIZE)
    scene.patch([(-1.15, 0), (1.15, 0), (1.15, 1.25), (-1.15, 1.25)], "body")
    scene.line([(-1.15, 0), (1.15, 0)])
    scene.label((0.85, 1.12), "object", "muted")
    scene.patch([(0, 0), (-_MU, 1), (_MU, 1)], "contact0", 0.18, stroke="contact0")
    scene.line([(0, 0), (0, 1)], "muted", 1, dashed=True)
    scene.label((0, 0.75), "N", shift=(11, 0), size=16, bold=True)
    scene.label((-_MU / 2, 1), "μN", shift=(0, 12), size=16, bold=True)
    scene.arrow((0, 0), (-_MU, 1), "contact0", 3.5)
    scene.label((-0.35, 0.6), "force", "contact0", shift=(-8, 0), size=15, anchor="end", bold=True)

    velocity = np.array([0.8, -0.35])
    scene.line([velocity * (1, 0), velocity], "motion", 1.2, dashed=True)
    scene.arrow((0, 0), velocity, "motion", 3)
    scene.label((0.55, 0), "uₜ", "motion", shift=(0, 12), size=17, bold=True)
    scene.label(
        (velocity[0], velocity[1] / 2), "uₙ < 0", "motion", shift=(8, 0), size=16, anchor="start", bold=True
    )
    scene.label(velocity / 2, "u", "motion", shift=(-6, -14), size=17, bold=True)
    scene.handle((0, -0.08), None, "contact0")
    return scene


def _sinking_block() -> Scene:
    alt = "As the block sinks at 1 m/s, its weight supplies 6 W, and the fingers can remove at most 5 W"
    scene = Scene((0, -0.004), 0.056, "The block sinks at 1 m/s", alt, _SIZE)
    scene.patch([(-0.04, -0.03), (0.04, -0.03), (0.04, 0.03), (-0.04, 0.03)], "body", stroke="ink")
    metres_per_newton = 0.005
    fingers = [
        ((-0.04, 0), (2.5, 1.25), (-1, 0)),
        ((0.04, 0), (-2.5, 1.25), (1, 0)),
        ((0, -0.03), (0, 2.5), (0, -1)),
    ]
    for index, (point, force, outward) in enumerate(fingers):
        role, center = contact_role(index), np.add(point, 12 * scene.pixel * np.array(outward))
        scene.arrow(point, metres_per_newton * np.array(force), role, 3.5)
        scene.handle(center, None, role, str(index))
        scene.label(center, f"−{force[1]:g} W", role, shift=(27 * outward[0], -26), size=15, bold=True)
    scene.arrow((0, 0.024), (0, -6 * metres_per_newton), "ink", 3)
    scene.label((0, 0.016), "+6 W", shift=(8, 0), size=15, anchor="start", bold=True)
    scene.arrow((0.062, 0.04), (0, -0.022), "motion", 3)
    scene.label((0.062, 0.034), "v", "motion", shift=(-14, 0), size=17, bold=True)
    return scene


def raised_finger() -> Scene:
    """The forces of one finger that touches a ball above its equator."""
    alt = "A finger above a ball's equator pushes towards the centre, and its friction points uphill"
    scene = Scene((0.2, 0.15), 1.3, "One of the three fingers, from the side", alt, (440, 330))
    latitude = np.radians(22)
    point, uphill = arc((0, 0), 1, latitude), arc((0, 0), 1, latitude + np.pi / 2)
    scene.patch(arc((0, 0), 1), "body", stroke="ink")
    scene.line([(-1, 0), (1, 0)], "muted", 1, dashed=True)
    scene.line([np.zeros(2), point], "muted", 1, dashed=True)
    scene.line(arc((0, 0), 0.62, np.linspace(0, latitude, 9)))
    scene.label(arc((0, 0), 0.74, latitude / 2.3), "λ", size=17, bold=True)
    scene.arrow(point, -0.8 * point, "contact0", 3.5)
    scene.label(0.5 * point, "N", "contact0", shift=(-4, 16), size=17, bold=True)
    scene.arrow(point, 0.8 * _MU * uphill, "contact0", 3.5)
    scene.label(point + 0.4 * uphill, "μN", "contact0", shift=(22, 6), size=17, bold=True)
    scene.arrow((0, 0), (0, -0.6), "ink", 3, "weight")
    scene.dot((0, 0))
    scene.handle(point * (1 + 12 * scene.pixel), None, "contact0")
    return scene
