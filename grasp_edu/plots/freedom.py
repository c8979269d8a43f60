"""Pictures of how far a part can move: in a cage, or within its clearances."""

from itertools import pairwise

import numpy as np

from .._validation import Floats
from ..convex.faces import hull_faces
from ..holds.cage import cage_rooms
from ..holds.poses import PoseSet, polyhedron_corners
from .hulls import view_matrix
from .palette import contact_role
from .scene import Scene, arc

_FINE_CIRCLE = np.linspace(0, 2 * np.pi, 121)


def cage_scene(pins: Floats, radius: float, center: Floats, title: str, reach: float) -> Scene:
    """The disc itself, with its centre at ``center``, and the pins."""
    scene = Scene(np.array([-0.12, -0.08]) * reach, reach, title, f"A disc among {len(pins)} pins")
    scene.rulers()
    scene.patch(arc(center, radius), "body", stroke="ink")
    for index, pin in enumerate(pins):
        scene.dot(pin, contact_role(index), 5)
    return scene


def centre_scene(pins: Floats, radius: float, center: Floats, reach: float) -> Scene:
    """The circles that the centre must keep out of. What it can reach is shaded, if that is bounded."""
    rooms = cage_rooms(pins - center, radius)
    outcome = "leave a path out for the centre" if rooms is None else "enclose the centre"
    scene = Scene((0, 0), reach, "Close-up of the C-space", f"The circles around the pins {outcome}")
    if rooms is not None:
        for room in rooms:
            scene.patch(room + center, "closed", stroke="closed", width=0.6)
    for pin in pins:
        scene.patch(arc(pin, radius, _FINE_CIRCLE), "grid")
    for index, pin in enumerate(pins):
        scene.line(arc(pin, radius, _FINE_CIRCLE), contact_role(index), 1.5)
        scene.dot(pin, contact_role(index), 5)
    scene.dot(center, "motion", 5)
    # The scale bar is a quarter of the disc's radius long.
    start = scene.bounds[0] + 16 * scene.pixel
    scene.line([start, start + np.array([radius / 4, 0])], "ink", 2.5)
    scene.label(start, f"{250 * radius:g} mm", shift=(0, 12), size=13, anchor="start")
    return scene


def pose_scene(poses: PoseSet, window: float, view: tuple[float, float], title: str) -> Scene:
    """Draw the poses within ``window`` of the origin. Each face has the colour of the contact that it meets.

    Where the window cuts the set off, the edges are dashed. The angle's axis is upright.
    """
    camera = view_matrix(*view)
    ending = "a bounded polyhedron" if poses.bounded else "an unbounded set"
    scene = Scene((0, 0), 1.55 * window, title, f"The possible poses form {ending}")
    for axis, name in zip(camera.T, ("x", "y", "Lθ"), strict=True):
        scene.line([-1.3 * window * axis[:2], (0, 0)], "grid", 1.2)
        scene.arrow((0, 0), 1.4 * window * axis[:2], "muted", 1.2, name)
    # In units of the window, the window is the cube from -1 to 1. Its six faces are further constraints.
    rows = np.vstack([poses.rows, np.eye(3), -np.eye(3)])
    clearances = np.append(poses.clearances / window, np.ones(6))
    corners = polyhedron_corners(rows, clearances)
    on_screen = window * corners @ camera[:2].T
    if len(corners) < 3:
        scene.line(on_screen[[0, -1]], "ink", 3, dashed=not poses.bounded)
        scene.dot((0, 0), "ink", 5)
        return scene
    directions = poses.rows / np.linalg.norm(poses.rows, axis=1, keepdims=True)
    far_to_near = sorted(hull_faces(corners), key=lambda face: face[0] @ camera[2])
    for normal, ring in far_to_near:
        near = normal @ camera[2] >= 0
        # A contact's face has an outward normal opposite to that contact's row. The window's faces do not.
        contact = int(np.argmin(directions @ normal))
        if directions[contact] @ normal < -1 + 1e-9:
            scene.patch(on_screen[ring], contact_role(contact), 0.55 if near else 0.2)
        for start, end in pairwise([*ring, ring[0]]):
            # The edge lies in a face of the window if one coordinate is 1, or is -1, at both of its ends.
            cut = bool(np.abs(corners[start] + corners[end]).max() > 2 - 1e-9)
            scene.line(on_screen[[start, end]], "ink" if near else "muted", 1.5 if near else 0.7, dashed=cut)
    return scene
