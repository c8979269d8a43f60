"""Diagrams that define the symbols of a derivation about a held object."""

import numpy as np

from ...analysis.matrix import rotation
from ...plots.scene import Picture, Scene, arc

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def stopped_pinch() -> Scene:
    """The offset pinch at the end of its turn, when the line between the fingers is on the cones' edges."""
    width, gap, alpha = 80, 40, np.arctan(0.3)
    phi = np.arcsin(gap / width * np.cos(alpha)) - alpha
    right = arc((0, 0), width / np.cos(alpha) / 2, phi + alpha)
    left = -right
    alt = "The block has turned by φ. The line between the fingers is at the angle α to the faces' normal"
    scene = Scene((4, 0), 42, "Where the block stops", alt, (640, 400))
    scene.patch(_CORNERS * (width / 2, 30) @ rotation(phi).T, "body", stroke="ink")
    for index, (tip, sign) in enumerate([(left, 1), (right, -1)]):
        role = f"contact{index}"
        scene.line([(-58, tip[1]), (66, tip[1])], "muted", 1, dashed=True)
        edges = arc((0, 0), 24 * sign, phi + np.linspace(-alpha, alpha, 9))
        scene.patch([tip, *(tip + edges)], role, 0.2)
        scene.arrow(tip, -0.6 * tip, role, 3.5)
        scene.dot(tip, role, 7)
    scene.line([left, right], "ink", 1.5)
    scene.line([left, arc(left, width, phi)], "ink", 1.5)
    scene.label(arc(left, 66, phi), "w", shift=(0, 13), size=18, bold=True)
    scene.label((0, 0), "w / cos α", shift=(-8, 14), size=16, anchor="end", bold=True)
    for name, start, end, radius in [("φ", 0, phi, 42), ("α", phi, phi + alpha, 36)]:
        scene.line(arc(left, radius, np.linspace(start, end, 9)), "ink", 1.5)
        scene.label(arc(left, radius + 3, (start + end) / 2), name, size=18, bold=True)
    for end in (-gap / 2, gap / 2):
        scene.arrow((58, 0), (0, end), "ink", 1.5)
    scene.label((58, 0), "d", shift=(13, 0), size=18, bold=True)
    scene.label((-52, left[1]), "rail", "muted", shift=(0, 11))
    scene.label((-52, right[1]), "rail", "muted", shift=(0, 11))
    return scene


def shaken_pinch() -> Scene:
    """The free-body diagram of a block in a level pinch, while the hand accelerates upward."""
    alt = "Each finger pushes inward with S and upward with friction F / 2. The weight mg acts downward"
    scene = Scene((8, -2), 46, "The forces on the block", alt, (560, 320))
    scene.patch(_CORNERS * (40, 30), "body", stroke="ink")
    for index, side in enumerate([-1, 1]):
        role, tip = f"contact{index}", (40 * side, 0)
        scene.arrow(tip, (-24 * side, 0), role, 3.5, "S")
        scene.arrow(tip, (0, 20), role, 3.5)
        scene.label((40 * side, 14), "F / 2", role, shift=(30 * side, 0), bold=True)
        scene.dot(tip, role, 7)
    scene.arrow((0, 0), (0, -34), "ink", 3.5, "mg")
    scene.dot((0, 0))
    scene.arrow((74, -14), (0, 26), "motion", 2.5, "a")
    return scene


def pouring() -> Picture:
    """A bottle at three tilts, with its own axes and its weight, which acts 50 mm from its centre."""
    scenes = []
    for degrees in (0, 60, 120):
        turn = rotation(np.radians(degrees))
        alt = f"The bottle is tilted counter-clockwise by {degrees}°"
        scene = Scene((0, 0), 115, f"θ = {degrees}°", alt, (270, 290))
        scene.patch(_CORNERS * (30, 80) @ turn.T, "body", stroke="ink")
        for name, axis in [("x", (44, 0)), ("y", (0, 92))]:
            scene.arrow((0, 0), turn @ axis, "muted", 1.5, name)
        weight_at = turn @ (0, 50)
        scene.arrow(weight_at, (0, -66), "open", 3.5, "5 N")
        scene.dot(weight_at, "open", 5)
        scene.dot((0, 0))
        scenes.append(scene)
    return Picture(scenes, caption="The axes turn with the bottle. The weight always points straight down.")
