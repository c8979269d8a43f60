"""Many pinches at once: on the object, and as a map of position against position."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .._validation import explains_options
from ..analysis.grasp import Grasp, check_grasp
from ..errors import GraspError
from ..shapes import Shape
from ..shapes.shape import check_shape
from .objects import shape_scene
from .scene import PANEL, Scene


@explains_options
def pinches_scene(pinches: Grasp, shape: Shape, *, title: str = "", size: tuple[int, int] = PANEL) -> Scene:
    """Return a picture of a batch of two-finger grasps, each as the line between its fingers.

    Parameters
    ----------
    pinches : Grasp
        A batch in the plane, with two contacts each.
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
    >>> import grasp_edu as ge
    >>> block = ge.shapes.rectangle(0.08, 0.06)
    >>> pinches_scene(ge.shapes.sample_antipodal(block, 0.3, 20), block)
    <Scene: 20 pinches, each drawn as a line across the object>
    """
    check_grasp(pinches, "pinches_scene", planar=True)
    check_shape(shape, "pinches_scene")
    if pinches.points.shape[-2] != 2:
        raise GraspError(f"pinches_scene draws grasps with 2 contacts, not {pinches.points.shape[-2]}.")
    pairs = pinches.points.reshape(-1, 2, 2)
    scene = shape_scene(shape, title, size)
    scene.alt = f"{len(pairs)} pinches, each drawn as a line across the object"
    for pair in pairs:
        scene.line(pair, "closed", 1)
    for first, second in pairs:
        scene.dot(first, "contact0", 3.5)
        scene.dot(second, "contact1", 3.5)
    return scene


def pinch_map_scene(closed: NDArray[np.bool_], title: str, holes_from: float = 1.0) -> Scene:
    """``closed[i, j]`` is for finger 0 in the i-th stretch of the outline and finger 1 in the j-th."""
    scene = Scene(
        (0.43, 0.46), 0.59, title, "A map of all pinches, in which those in force closure are shaded"
    )
    steps = len(closed)
    # Each run of closed pinches in a column starts with one change and ends with the next.
    changes = np.diff(closed, axis=1, prepend=False, append=False)
    for (column, low), (_, high) in np.argwhere(changes).reshape(-1, 2, 2):
        strip = np.array([(column, low), (column + 1, low), (column + 1, high), (column, high)])
        scene.patch(strip / steps, "closed", stroke="closed", width=0.8)
    scene.patch([(0, 0), (1, 0), (1, 1), (0, 1)], None, stroke="muted", width=1)
    if holes_from < 1:
        scene.line([(holes_from, 0), (holes_from, 1)], "muted", 1, dashed=True)
        scene.line([(0, holes_from), (1, holes_from)], "muted", 1, dashed=True)
    for tick in np.linspace(0, 1, 5):
        scene.label((tick, 0), f"{tick:g}", "muted", shift=(0, -10), size=12)
        scene.label((0, tick), f"{tick:g}", "muted", shift=(-5, 0), size=12, anchor="end")
    scene.label((0.5, 0), "position of finger 0 on the outline", "contact0", shift=(0, -27))
    scene.label((0, 0.5), "position of finger 1 on the outline", "contact1", shift=(-46, 0), upright=True)
    return scene
