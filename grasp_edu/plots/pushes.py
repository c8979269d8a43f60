"""Closure in two dimensions, where the whole argument can be seen at once."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import as_floats, explains_options
from ..convex import locate_origin
from ..convex.faces import hull_faces
from ..errors import GraspError
from .palette import contact_role
from .scene import PANEL, Scene, arc


@explains_options
def push_scene(
    pushes: ArrayLike, *, ball: bool = False, title: str = "", size: tuple[int, int] = PANEL
) -> Scene:
    """Return a picture of ``(m, 2)`` vectors and their hull, with an escape if the origin is not inside.

    Parameters
    ----------
    pushes : (m, 2) array
        One force a row.
    ball : bool
        Whether to draw the margin, and the largest circle that fits.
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
    >>> push_scene([(1, 0), (-1, 1), (-1, -1)])
    <Scene: 3 pushes and their hull: closed>
    """
    tips = as_floats(pushes, "pushes")
    if tips.ndim != 2 or tips.shape[1] != 2 or not len(tips):
        raise GraspError(f"pushes must have one row (fx, fy) for each push, not shape {tips.shape}.")
    margin, weakest = locate_origin(tips)
    if margin > 0:
        status = "closed"
    elif margin < 0:
        status = "open"
    else:
        status = "marginal"
    reach = max(1.0, float(np.abs(tips).max()))
    scene = Scene((0, 0), 1.25 * reach, title, f"{len(tips)} pushes and their hull: {status}", size)
    for axis, name in zip(np.eye(2), ("fx", "fy"), strict=True):
        scene.line([-1.1 * reach * axis, 1.1 * reach * axis], "grid", 1.2)
        scene.label(1.1 * reach * axis, name, "muted", shift=9 * axis, size=13)
    tips_in_space = np.column_stack([tips, np.zeros(len(tips))])
    _, ring = hull_faces(tips_in_space)[0]
    scene.patch(tips[ring], "hull", 0.2, stroke="ink")
    if ball and margin > 0:
        scene.patch(arc((0, 0), margin), "closed", 0.22, stroke="closed")
    for index, tip in enumerate(tips):
        scene.arrow((0, 0), tip, contact_role(index), 3)
    if ball and margin:
        scene.line(np.outer([0, margin], weakest), status, 3)
        scene.dot(margin * weakest, status, hollow=True)
    elif margin <= 0:
        across = np.array([-weakest[1], weakest[0]])
        scene.line(0.95 * reach * np.outer([-1, 1], across), "motion", 1.5, dashed=True)
        scene.arrow((0, 0), -0.45 * reach * weakest, "motion", 4)
        # The arrow points at the hull, so its name goes behind the dashed line, where nothing is drawn.
        room = np.abs(weakest) @ (32, 9) + 7
        scene.label((0, 0), "escape", "motion", shift=room * weakest, bold=True)
    scene.dot((0, 0), "ink", 5)
    return scene
