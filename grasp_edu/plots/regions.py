"""The escape region, drawn over the object."""

from __future__ import annotations

import numpy as np

from .._validation import Floats, explains_options
from ..analysis.escape import EscapeRegion, escape_region
from ..analysis.grasp import Grasp
from ..convex.clipping import clip_square
from ..shapes import Shape
from ..shapes.shape import check_shape
from .objects import add_fingers, shape_scene
from .palette import contact_role
from .scene import PANEL, RULER_MARGINS, Scene, titled

SENSES = {1: ("counter-clockwise", "motion"), -1: ("clockwise", "marginal")}


@explains_options
def escape_scene(g: Grasp, shape: Shape, *, title: str = "", size: tuple[int, int] = PANEL) -> Scene:
    """Return a picture of the centres about which the shape can turn, and of the ways it can slide.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    shape : Shape
        The object.
    title : str
        A line above the panel.
    size : (int, int)
        The panel's width and height, in pixels.

    Returns
    -------
    Scene
        It shows itself as a cell's last line.

    Examples
    --------
    >>> from grasp_edu import holds
    >>> escape_scene(*holds.arrangement("twin"))
    <Scene: No turn or slide is free.>
    """
    region = escape_region(g)
    check_shape(shape, "escape_scene")
    shape.check(g)
    scene = shape_scene(shape, title, size, reach=1.6)
    scene.alt = titled(title, describe_region(region))
    low = scene.bounds[0] + np.array(RULER_MARGINS) * scene.pixel
    high = scene.bounds[1] - 10 * scene.pixel
    for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        # Two opposite half-planes have only the line of the contact's normal in common.
        across = np.array([[-normal[1], normal[0]], [normal[1], -normal[0]]])
        scene.line(_within(low, high, across, -across @ point), contact_role(index), 1.2, dashed=True)
    for sense, (_, role) in SENSES.items():
        normals, offsets = region._half_planes(sense)
        corners = _within(low, high, normals, offsets - normals @ g.center)
        # Both senses may share one line or one point, so each has its own width of line and size of arrow.
        if len(corners) > 2:
            scene.patch(corners, role, 0.28, stroke=role, width=2)
        elif len(corners) == 2:
            scene.line(corners, role, 3 if sense > 0 else 5, dashed=sense < 0)
        elif len(corners) == 1:
            scene.dot(corners[0], role, 5)
        if len(corners):
            scene.turn(corners.mean(axis=0), 16 if sense > 0 or len(corners) > 2 else 26, sense, role)
    for slide in region.slides:
        scene.arrow(shape.centroid, 0.45 * shape.radius * slide, "ink", 3)
    add_fingers(scene, g)
    return scene


def describe_region(region: EscapeRegion) -> str:
    far = 1e5 * region.grasp.length
    motions = [f"turn {name}" for sense, (name, _) in SENSES.items() if len(region.centers(sense, far))]
    if len(region.slides):
        motions.append("slide")
    if region.is_empty:
        return "No turn or slide is free."
    *others, last = motions or ["turn about a very distant point"]
    if others:
        return f"The part can {', '.join(others)} or {last}."
    return f"The part can {last}."


def _within(low: Floats, high: Floats, normals: Floats, offsets: Floats) -> Floats:
    """The corners of ``normals @ x + offsets >= 0`` inside a window."""
    middle, half = (low + high) / 2, (high - low) / 2
    walls = np.vstack([np.eye(2), -np.eye(2), normals])
    return middle + clip_square(half.max(), walls, np.concatenate([half, half, offsets + normals @ middle]))
