"""Moments, and the pushes that are the columns of G."""

import numpy as np

from ...analysis.grasp import Grasp
from ...plots.objects import add_fingers, shape_scene
from ...plots.scene import Scene
from ...shapes import Shape, rectangle
from ..matrix import add_column_arrows


def lever_arm() -> Scene:
    """An upward force to the right of the centre, which turns a block counter-clockwise."""
    scene = shape_scene(rectangle(0.08, 0.06), size=(520, 320))
    scene.alt = "An upward push 30 mm to the right of a block's centre turns it counter-clockwise"
    point = np.array([0.03, -0.03])
    scene.line([point, point * [1, -0.7]], "muted", 1, dashed=True)
    scene.line([(0, 0), (0.03, 0)], "ink", 2)
    scene.label((0.019, 0), "30 mm", shift=(0, 12))
    scene.arrow(point, (0, 0.022), "contact0", 4)
    scene.label((0.03, -0.018), "5 N", "contact0", shift=(-10, 0), anchor="end", bold=True)
    scene.turn((0, 0), 22, 1, "motion")
    scene.label((0, 0), "positive", "motion", shift=(0, 38), bold=True)
    scene.dot((0, 0))
    add_fingers(scene, Grasp([point], [(0, 1)]))
    return scene


def contact_frames(g: Grasp, shape: Shape) -> Scene:
    """Each finger's normal and tangent."""
    scene = shape_scene(shape)
    scene.alt = "Each finger has an arrow n into the object and an arrow t along its face"
    add_column_arrows(scene, g, shape.radius)
    scene.dot(g.center)
    return scene
