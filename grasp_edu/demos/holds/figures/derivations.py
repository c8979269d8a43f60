"""The diagrams that go with the derivations of lesson 11."""

import numpy as np

from ....holds import arrangement, fit_conditions, seat
from ....plots.palette import contact_role
from ....plots.scene import Picture, Scene, arc

_FULL_TURN = np.linspace(0, 2 * np.pi, 121)


def curvature_figure() -> Scene:
    """Return a rotated ellipse under a wall, with the circle of curvature of the point that touched it."""
    a, b, angle = 42, 27, 0.45
    radius = a**2 / b
    alt = "An ellipse rotates by θ about O. Its centre of curvature C rises, and its top enters the wall"
    scene = Scene((0, -2), 41, alt=alt, size=(400, 290))
    axes = arc((0, 0), 1, [angle, angle + np.pi / 2])
    center = -(radius - b) * axes[1]
    scene.patch([(-55, b), (55, b), (55, b + 9), (-55, b + 9)], "hull", 0.4)
    scene.label((47, b + 4.5), "wall", "muted")
    scene.patch(arc((0, 0), 1, _FULL_TURN) * [a, b] @ axes, "body", 0.85, "ink")
    scene.line(arc(center, radius, np.pi / 2 + angle + np.linspace(-0.65, 0.65, 41)), "motion", 2.5)
    scene.line([center, b * axes[1]], "ink", 1.2)
    scene.label(b / 2 * axes[1], "b", shift=(12, 3), size=16, bold=True)
    scene.label(0.35 * center, "ρ − b", shift=(10, 4), size=16, anchor="start", bold=True)
    scene.line([(0, 0), (0, b - radius)], "muted", 1.2, dashed=True)
    scene.dot((0, b - radius), "motion", 5, hollow=True)
    scene.line(arc((0, 0), 15, np.linspace(0, angle, 7) - np.pi / 2), "ink", 1.2)
    scene.label(arc((0, 0), 20, (angle - np.pi) / 2), "θ", size=16, bold=True)
    scene.dot((0, 0), "ink", 5)
    scene.label((0, 0), "O", shift=(-15, 0), size=16, bold=True)
    scene.dot(center, "motion", 5)
    scene.label(center, "C", "motion", shift=(15, 0), size=16, bold=True)
    return scene


def ring_figure() -> Scene:
    """Return the right-angled triangle that gives the distance between two pins on a ring."""
    alt = "Two neighbouring pins and the ring's centre form a triangle, which is cut into two equal halves"
    scene = Scene((0, -0.3), 0.44, alt=alt, size=(300, 120))
    pins = arc((0, 0), 1, np.radians([210, 330]))
    middle = pins.mean(axis=0)
    scene.patch([(0, 0), middle, pins[1]], "hull", 0.25)
    scene.patch([(0, 0), *pins], None, stroke="ink")
    scene.line(np.outer([0, 1], middle), "ink", 1.2)
    scene.line(arc((0, 0), 0.17, np.radians(np.linspace(270, 330, 9))), "ink", 1.2)
    scene.label(arc((0, 0), 0.33, np.radians(300)), "π/n", size=15, bold=True)
    scene.label(pins[1] / 2, "R", shift=(8, 13), size=16, bold=True)
    scene.label((middle + pins[1]) / 2, "R sin(π/n)", shift=(-14, -14), size=15, bold=True)
    for index, pin in enumerate(pins, start=1):
        scene.dot(pin, contact_role(index), 6)
    return scene


def conditions_figure() -> Scene:
    """Return the directions of error that satisfy both of the crowded hexagon's conditions."""
    first, second = fit_conditions(arrangement("crowded hexagon").grasp)
    between = np.arccos(first @ second / np.linalg.norm(first) / np.linalg.norm(second))
    alt = "Each of two conditions accepts half of a plane. The two halves overlap in 180° minus φ"
    scene = Scene((0.1, 0), 1.1, alt=alt, size=(300, 230))
    scene.patch([(0, 0), *arc((0, 0), 1, np.linspace(between - np.pi / 2, np.pi / 2, 61))], "closed", 0.3)
    for angle, name in [(0.0, "λ"), (between, "λ′")]:
        scene.line(arc((0, 0), 1.05, [angle - np.pi / 2, angle + np.pi / 2]), "ink", 1.2, dashed=True)
        scene.arrow((0, 0), arc((0, 0), 0.68, angle), "ink", 2.5, name)
    scene.label((-0.6, -0.2), "does not fit", "muted")
    scene.label((0.25, 0.78), "fits", "closed", bold=True)
    scene.line(arc((0, 0), 0.3, np.linspace(0, between, 9)), "ink", 1.2)
    scene.label(arc((0, 0), 0.43, between / 2), "φ", size=16, bold=True)
    return scene


def springs_figure() -> Picture:
    """Return free-body diagrams of the crowded hexagon, for three interferences at its contact 4."""
    g, hexagon = arrangement("crowded hexagon")
    scenes = []
    for microns in (0, 6, 18):
        rest = seat(g, -1e-6 * np.array([6, 6, 6, 6, microns]), stiffness=10e6)
        alt = f"With {microns} µm of interference at contact 4, contacts {rest.touching} push"
        scene = Scene((0, -0.003), 0.044, f"δ₄ = {microns} µm", alt, (240, 200))
        scene.patch(hexagon.outline(), "body", stroke="ink")
        for index, (point, normal, force) in enumerate(zip(g.points, g.normals, rest.forces, strict=True)):
            role = contact_role(index)
            scene.arrow(point, 0.00025 * force * normal, role, 2.5)
            scene.dot(point, role, 5, hollow=index not in rest.touching)
            scene.label(point, f"{force:.0f}", role, shift=-np.array([24, 18]) * normal, bold=True)
        scenes.append(scene)
    return Picture(scenes)
