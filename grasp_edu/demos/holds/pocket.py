"""An ellipse turned in the pocket that just fits it."""

import numpy as np

from ..._validation import explains_options
from ...analysis.grasp import Grasp
from ...analysis.matrix import rotation
from ...holds import arrangement, contact_rows, curvature_test, penetration
from ...plots.graphs import Graph
from ...plots.objects import add_cones, add_fingers
from ...plots.scene import Picture, Scene
from ...shapes import Ellipse, Shape
from ..controls import Slider
from ..demo import Demo

_HALF_HEIGHT = 0.027


class PocketDemo(Demo):
    """Turn an ellipse as if its pocket had no walls, and change its shape until it is a circle."""

    @explains_options
    def __init__(self) -> None:
        self.turn = Slider("Turn θ (°)", 20, 0, 45, 1)
        self.half_width = Slider("Half-width a (mm)", 42, 27, 45, 1)
        super().__init__([self.turn, self.half_width])

    def picture(self) -> Picture:
        shape = Ellipse(self.half_width.value / 1000, _HALF_HEIGHT)
        g = shape.grasp(np.arange(4) / 4)
        angle = np.radians(self.turn.value)
        depth = penetration(g, shape, angle)
        test = curvature_test(g, shape, "flat")
        rank = np.linalg.matrix_rank(contact_rows(g), tol=1e-9)
        caption = (
            f"The rank is {rank}, and the spin is in the null space. "
            f"The second-order test says “{test.status}”."
        )
        scenes = [_pocket_scene(g, shape, angle), _depth_scene(g, shape, angle)]
        if depth:
            headline = f"This turn is impossible: the part would be {1000 * depth:.3g} mm inside the wall."
            return Picture(scenes, headline, caption, "open")
        return Picture(scenes, "The part fits, and touches all four walls.", caption, "closed")


def pocket_figure() -> Picture:
    """Return the gallery's ellipse and circle, each in the pocket that just fits it."""
    scenes = []
    for name in ("ellipse", "circle"):
        scene = Scene((0, 0), 0.044, f"The {name}", f"The {name}, with a wall on each side", (300, 210))
        _add_pocket(scene, *arrangement(name), angle=0.0)
        scenes.append(scene)
    return Picture(scenes)


def _pocket_scene(g: Grasp, shape: Shape, angle: float) -> Scene:
    scene = Scene((-0.007, -0.005), 0.058, "The part in its pocket", "The part, with a wall on each side")
    scene.rulers()
    _add_pocket(scene, g, shape, angle)
    return scene


def _add_pocket(scene: Scene, g: Grasp, shape: Shape, angle: float) -> None:
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    half = np.abs(g.points).max(axis=0)
    turn = rotation(angle).T
    outline = shape.outline() @ turn
    scene.patch(corners * (half + 0.011), "hull", 0.4)
    scene.patch(corners * half, "paper")
    # The next patch covers this one inside the pocket, so only the penetration stays red.
    scene.patch(outline, "open")
    scene.patch(outline.clip(-half, half), "body")
    scene.patch(outline, None, stroke="ink")
    scene.patch(corners * half, None, stroke="muted")
    scene.dot((0, 0))
    if angle == 0:
        add_cones(scene, g, 0.015)
        add_fingers(scene, g, movable=False)
    else:
        scene.line([(0, 0), half[0] * turn[0]], "ink", 1.2, dashed=True)


def _depth_scene(g: Grasp, shape: Ellipse, angle: float) -> Scene:
    graph = Graph(
        "Penetration, on logarithmic axes",
        "Penetration against the angle of turn",
        ("turn θ", "penetration (mm)"),
        {np.log10(degrees): f"{degrees}°" for degrees in (0.5, 1, 2, 5, 10, 20, 50)},
        {power: f"{10.0**power:g}" for power in range(-4, 3)},
    )
    degrees = np.geomspace(0.6, 50, 30)
    depths = 1000 * penetration(g, shape, np.radians(degrees))
    if not np.all(depths):
        graph.scene.label(graph.at(0.7, -1.5), "0 at every angle", "closed", size=16, bold=True)
        return graph.scene
    graph.scene.line(graph.at(np.log10(degrees), np.log10(depths)), "contact0", 3)
    if angle:
        depth = 1000 * penetration(g, shape, angle)
        graph.scene.dot(graph.at(np.log10(np.degrees(angle)), np.log10(depth)), "open", 6)
    return graph.scene
