"""Two fingers, and the line between them."""

import numpy as np

from ...analysis.closure import force_closure
from ...analysis.grasp import Grasp
from ...analysis.matrix import rotation
from ...plots.hulls import hull_scene
from ...plots.objects import add_cones, add_fingers, grasp_scene, shape_scene
from ...plots.palette import contact_role
from ...plots.scene import Picture, Scene, arc
from ...shapes import Polygon, Shape, rectangle


def failing_and_holding_pinch() -> Picture:
    """The proof of each verdict, drawn on the block as the playground draws it."""
    block = rectangle(0.08, 0.06)
    scenes = [
        grasp_scene(g, block, verdict=force_closure(g), title=title, size=(430, 280))
        for title, g in _failing_and_holding(block).items()
    ]
    caption = "Left: the dashed outline is a motion that no finger resists. Right: the two forces balance."
    return Picture(scenes, caption=caption)


def failing_and_holding_hull() -> Picture:
    """The wrench hulls of the two grasps in `failing_and_holding_pinch`."""
    scenes = [
        hull_scene(g, force_closure(g), title=title, size=(430, 280))
        for title, g in _failing_and_holding(rectangle(0.08, 0.06)).items()
    ]
    caption = "The green ball fits inside the solid. Its radius is the margin by which the grasp holds."
    return Picture(scenes, caption=caption)


def _failing_and_holding(block: Shape) -> dict[str, Grasp]:
    return {
        "Open: it fails": block.grasp_near([(-0.04, -0.02), (0.04, 0.02)], mu=0.3),
        "Closed: it holds": block.grasp_near([(-0.04, -0.004), (0.04, 0.004)], mu=0.3),
    }


def pinch_free_body(pinch: Grasp, shape: Shape) -> Scene:
    """The weight, and each finger's normal and tangential force in its positive direction."""
    scene = shape_scene(shape)
    scene.alt = "The weight acts downward, and each finger applies a normal force and a tangential force"
    length = 0.42 * shape.radius
    for index, (point, normal) in enumerate(zip(pinch.points, pinch.normals, strict=True)):
        role, tangent = contact_role(index), rotation(np.pi / 2) @ normal
        for symbol, direction, shift in (("fₙ", normal, 16 * tangent), ("fₜ", tangent, -20 * normal)):
            scene.arrow(point, length * direction, role, 3)
            scene.label(point + length * direction, symbol + "₀₁"[index], role, shift=shift, size=18)
    scene.arrow(pinch.center, (0, -length), "ink", 3, "weight")
    scene.dot(pinch.center)
    add_fingers(scene, pinch, movable=False)
    return scene


def turned_pinch(turn: float, mu: float = 0.3) -> Picture:
    """The offset pinch before and after its block turns by ``turn`` radians, between fingers on rails."""
    block = rectangle(0.08, 0.06)
    heights = np.array([-0.02, 0.02])
    scenes = []
    for title, angle in (("At first", 0.0), (f"After a turn of {np.degrees(turn):.1f}°", turn)):
        turned = Polygon(block.vertices @ rotation(angle).T)
        # Where each rail meets its face, which stays 40 mm from the centre.
        across = (np.array([-0.04, 0.04]) - heights * np.sin(angle)) / np.cos(angle)
        g = turned.grasp_near(np.column_stack([across, heights]), mu)
        scene = grasp_scene(g, turned, cones=1, title=title)
        scene.line(g.points, "ink", 2, dashed=True)
        scenes.append(scene)
    return Picture(scenes, caption="The cones turn with the block, toward the line between the fingers.")


def pinch_angles() -> Scene:
    """The two angles of the antipodal test, on a part where one passes and one fails."""
    part = Polygon([(-0.05, -0.03), (0.032, -0.03), (0.06, 0.03), (-0.05, 0.03)])
    g = part.grasp_near([(-0.05, -0.021), (0.0465, 0.001)], mu=0.42)
    scene = shape_scene(part, size=(620, 340), reach=0.6)
    scene.alt = "The line between two fingers is inside finger 0's cone, and outside finger 1's"
    add_cones(scene, g, 0.038)
    start, end = g.points
    scene.line(g.points, "ink", 2, dashed=True)
    scene.label((start + end) / 2, "d", shift=(-4, 15), size=17, bold=True)
    lines = [end - start, start - end]
    for index, (point, normal, line) in enumerate(zip(g.points, g.normals, lines, strict=True)):
        role = contact_role(index)
        bearings = np.unwrap([np.arctan2(y, x) for x, y in (normal, line)])
        scene.arrow(point, 0.038 * normal, role, 2.5, "n" + "₀₁"[index])
        scene.line(arc(point, 0.024, np.linspace(bearings[0], bearings[1], 9)), "ink", 1.5)
        scene.label(arc(point, 0.033, bearings.mean()), "θ" + "₀₁"[index], size=15, bold=True)
    add_fingers(scene, g)
    return scene
