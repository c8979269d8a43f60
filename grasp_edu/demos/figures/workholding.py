"""Fixtures and shaped jaws, which hold by their form."""

from collections.abc import Mapping

import numpy as np

from ...analysis.closure import form_closure
from ...analysis.grasp import Grasp
from ...plots.hulls import view_matrix
from ...plots.palette import contact_role
from ...plots.scene import Picture, Scene
from ...plots.solids import add_solid
from ...shapes import Box, rectangle

_SMALL = (286, 250)


def fixtures(box: Box, choices: Mapping[str, Grasp]) -> Picture:
    """Fixtures on one box, each with its verdict. The last contact of each is its clamp."""
    camera = view_matrix(-0.25, 0.55)
    scenes = []
    for name, g in choices.items():
        status = form_closure(g).status
        scene = Scene((0, -0.1 * box.radius), 1.25 * box.radius, name, f"A clamp {name}: {status}", _SMALL)
        add_solid(scene, box, camera)
        for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
            is_clamp = index == len(g.points) - 1
            tip, push = camera[:2] @ point, camera[:2] @ normal
            push *= (40 if is_clamp else 26) * scene.pixel / np.linalg.norm(push)
            role = "contact1" if is_clamp else "contact0"
            scene.arrow(tip - push, push, role, 4 if is_clamp else 2)
            scene.dot(tip, role, 4, hollow=not is_clamp)
        scene.label((0, -1.22 * box.radius), status, status, size=16, bold=True)
        scenes.append(scene)
    return Picture(
        scenes, caption="Thin arrows are the six locators, seen through the box. The thick one is the clamp."
    )


def grippers(choices: Mapping[str, Grasp]) -> Picture:
    """Grasps on the course's block. Those named "flat", "with a lip" and "form-fit" get their jaws drawn."""
    block = rectangle(0.08, 0.06)
    scenes = []
    flat, vee = np.array([(-40, 14), (-40, -14)]), np.array([(-40, -10), (-40, -30), (-20, -30)])
    lip = np.array([(-40, 14), (-40, -30), (8, -30)])
    jaws = {"flat": (flat, -flat), "with a lip": (lip, -flat), "form-fit": (vee, -vee)}
    for name, g in choices.items():
        scene = Scene((0, 0), 0.048, name, f"A block between two jaws: {name}", (286, 200))
        for index, face in enumerate(jaws.get(name, ())):
            # A jaw is 7 mm thick, outward from each side of the block that it touches.
            is_on_a_side = np.abs(face) == [40, 30]
            back = face + np.where(is_on_a_side, 7 * np.sign(face), 0)
            scene.patch(np.vstack([face, back[::-1]]) / 1000, contact_role(index), 0.85)
        scene.patch(block.outline(), "body", stroke="ink")
        for point, normal in zip(g.points, g.normals, strict=True):
            scene.arrow(point, 0.017 * normal, "ink", 2)
            scene.dot(point)
        scenes.append(scene)
    return Picture(scenes, caption="Each arrow is one contact's normal.")
