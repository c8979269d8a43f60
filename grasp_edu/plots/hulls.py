"""The wrench view: a planar grasp's hull in three dimensions, with the origin and the ε ball."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from .._validation import Floats, as_number, brief, explains_options
from ..analysis.closure import Verdict
from ..analysis.grasp import Grasp, check_grasp
from ..convex.faces import Face, hull_faces
from ..errors import GraspError
from .palette import contact_role
from .scene import PANEL, Scene, arc

DEFAULT_VIEW = (0.4, 0.4)

_LIGHT = np.array([-0.45, 0.7, 0.55])


@explains_options
def hull_scene(
    g: Grasp,
    verdict: Verdict,
    *,
    yaw: float = DEFAULT_VIEW[0],
    pitch: float = DEFAULT_VIEW[1],
    ball: bool = True,
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a picture of the hull of ``verdict.wrenches``, each corner in its contact's colour.

    The moment axis is upright. Hidden edges are dashed, and nearer corners are larger. See lesson 04.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    verdict : Verdict
        Its force closure or form closure.
    yaw, pitch : float
        The viewer stands this many radians round the moment axis, and above the plane of the forces.
    ball : bool
        Whether to draw the ball of radius ε.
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
    >>> pinch = block.grasp_near([(-0.04, 0), (0.04, 0)], mu=0.5)
    >>> hull_scene(pinch, ge.force_closure(pinch))
    <Scene: The origin is inside the hull of 4 wrenches>
    """
    check_grasp(g, "hull_scene", single=True, planar=True)
    if not isinstance(verdict, Verdict) or verdict.wrenches.shape[1:] != (3,):
        raise GraspError(f"hull_scene takes g's verdict, such as force_closure(g), not {brief(verdict)}.")
    camera = view_matrix(as_number(yaw, "yaw"), as_number(pitch, "pitch"))
    corners = verdict.wrenches @ camera.T
    reach = max(1.3, float(np.linalg.norm(corners, axis=1).max()))
    where = {"closed": "inside", "marginal": "on the boundary of", "open": "outside"}[verdict.status]
    alt = f"The origin is {where} the hull of {len(corners)} wrenches"
    scene = Scene((0, 0), 1.1 * reach, title, alt, size)

    faces = hull_faces(corners)
    on_screen = corners[:, :2].tolist()
    near_edges = _edges([face for face in faces if face[0][2] >= 0])
    for axis, name in zip(camera.T, ("fx", "fy", "τ/L"), strict=True):
        scene.line([-0.9 * reach * axis[:2], (0, 0)], "grid", 1.2)
        scene.arrow((0, 0), 0.96 * reach * axis[:2], "muted", 1.2, name)
    for edge in sorted(_edges(faces) - near_edges):
        scene.line([on_screen[end] for end in edge], "hull", 1.3, dashed=True)
    if ball and verdict.closed:
        _add_ball(scene, verdict.margin, camera)
    for normal, ring in faces:
        if normal[2] >= 0:
            scene.patch(corners[ring, :2], "hull", 0.3 - 0.2 * normal @ _LIGHT)
    for edge in sorted(near_edges):
        scene.line([on_screen[end] for end in edge], "ink", 1.6)
    for row in np.argsort(corners[:, 2]):  # from far to near
        role = contact_role(row * len(g.points) // len(corners))
        scene.dot(corners[row, :2], role, 7 + 2.5 * corners[row, 2] / reach)

    if verdict.margin and (ball or not verdict.closed):
        touch = (camera @ (verdict.margin * verdict.weakest))[:2]
        scene.line([(0, 0), touch], verdict.status, 3)
        scene.dot(touch, verdict.status, 4, hollow=True)
    scene.dot((0, 0), "ink", 5)
    _label_origin(scene, ball_radius=verdict.margin if ball and verdict.closed else 0)
    return scene


def view_matrix(yaw: float, pitch: float) -> Floats:
    """Rows: the screen's right, its up, and the direction toward the viewer."""
    cos_yaw, sin_yaw = math.cos(yaw), math.sin(yaw)
    cos_pitch, sin_pitch = math.cos(pitch), math.sin(pitch)
    right = [cos_yaw, sin_yaw, 0.0]
    up = [-sin_yaw * sin_pitch, cos_yaw * sin_pitch, cos_pitch]
    toward_viewer = [sin_yaw * cos_pitch, -cos_yaw * cos_pitch, sin_pitch]
    return np.array([right, up, toward_viewer])


def _label_origin(scene: Scene, ball_radius: float) -> None:
    """The label stays outside the ball. If that takes it far from the origin, a line leads to it."""
    past_ball = 0.7 * ball_radius / scene.pixel
    shift = np.array([-8.0, -14.0])
    if past_ball > 4:
        shift = np.array([-4, 10]) + past_ball * np.array([-1, 1])
        scene.line([(0, 0), (shift - [-2, 4]) * scene.pixel], "muted", 1)
    scene.label((0, 0), "origin", shift=shift, size=13, anchor="end")


def _edges(faces: list[Face]) -> set[tuple[int, int]]:
    rings = (ring.tolist() for _, ring in faces)
    return {(min(pair), max(pair)) for ring in rings for pair in pairwise([*ring, ring[0]])}


def _add_ball(scene: Scene, radius: float, camera: Floats) -> None:
    circle = arc((0, 0), radius)
    scene.patch(circle, "closed", 0.22, stroke="closed")
    scene.line(circle @ camera[:2, :2].T, "closed", 0.8)
