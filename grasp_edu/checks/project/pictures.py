"""The part, with its centroid, the point P and the contacts."""

import numpy as np

from ..._validation import Floats
from ...analysis.grasp import Grasp
from ...plots.hulls import view_matrix
from ...plots.objects import grasp_scene, shape_scene
from ...plots.palette import contact_role
from ...plots.raster import Raster
from ...plots.scene import PANEL, Picture, Scene
from ...plots.solids import add_axes
from ...shapes import Mesh, Polygon

#: The yaw and the pitch of each view. The two are opposite, so every contact faces one of them.
VIEWS = {"From above": (0.5, 0.5), "From behind and below": (0.5 + np.pi, -0.5)}
# In pixels: the length of a contact's arrow, and the room round the part for it and its number.
_ARROW, _MARGIN = 44, 58


def job_picture(part: Polygon | Mesh, point: Floats, g: Grasp | None) -> Scene | Picture:
    if isinstance(part, Mesh):
        caption = "A hollow dot is hidden inside or behind the part."
        if g is not None:
            caption += " Each contact is shown in the view that it faces."
        return Picture([_view(part, point, g, title) for title in VIEWS], caption=caption)
    if g is None:
        scene = shape_scene(part, "Your part")
    else:
        scene = grasp_scene(g, part, cones=0.3, title="Your contacts")
    _mark(scene, part.centroid, point)
    return scene


def _view(part: Mesh, point: Floats, g: Grasp | None, title: str) -> Scene:
    camera = view_matrix(*VIEWS[title])
    screen = camera[:2].T
    low, high = (part.vertices @ screen).min(axis=0), (part.vertices @ screen).max(axis=0)
    pixel = ((high - low) / (np.array(PANEL) - 2 * _MARGIN)).max()
    sizes = " × ".join(f"{1000 * extent:.0f}" for extent in part.extents)
    scene = Scene((low + high) / 2, pixel * min(PANEL) / 2, title, f"{title}: A part of {sizes} mm")

    raster = Raster(scene, camera)
    raster.add_triangles(part.vertices[part.faces], "body")
    raster.draw()
    add_axes(scene, camera, (38, 34), 22)
    _mark(scene, part.centroid @ screen, point @ screen, is_hidden=raster.hides(point))
    if g is None:
        return scene
    for index, (contact, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        is_facing_camera = normal @ camera[2] <= 0
        if is_facing_camera:
            role = contact_role(index)
            tail = (contact - _ARROW * pixel * normal) @ screen
            scene.arrow(tail, contact @ screen - tail, role, 3)
            scene.dot(contact @ screen, role, 4, hollow=raster.hides(contact))
            scene.handle(tail, None, role, str(index), 9)
    return scene


def _mark(scene: Scene, centroid: Floats, point: Floats, is_hidden: bool = False) -> None:
    scene.dot(centroid, hollow=True)
    scene.label(centroid, "centroid", shift=(0, -14), size=12)
    scene.dot(point, radius=6, hollow=is_hidden)
    outward = (point - centroid) / np.linalg.norm(point - centroid)
    scene.label(point, "P", shift=16 * outward, bold=True)
    scene.alt = f"{scene.alt or 'The part'}, with its centroid and the point P"
