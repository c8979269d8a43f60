"""Pictures of friction patches: the forces under a slider, and its limit surface. They need only NumPy."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Bools, Floats, as_number, as_positive, as_vector, brief, explains_options
from ..errors import GraspError
from ..friction import LimitSurface, Patch, rotation_center, rotation_twist
from .hulls import DEFAULT_VIEW, view_matrix
from .marks import Mark
from .scene import PANEL, Scene, arc

#: The colours of the table's friction, and of the load that a finger applies.
FRICTION, LOAD = "contact1", "contact0"
#: With more supports than this, the flat faces of a limit surface are too small to draw.
_MOST_FACES = 6
_CIRCLE = arc((0, 0), 1)


@explains_options
def limit_surface_scene(
    surface: LimitSurface,
    twist: ArrayLike | None = None,
    *,
    load: ArrayLike | None = None,
    length: float | None = None,
    yaw: float = DEFAULT_VIEW[0],
    pitch: float = DEFAULT_VIEW[1],
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a picture of a limit surface, with moments about the centre of friction. See lesson 19.

    Parameters
    ----------
    surface : Patch or Ellipsoid
    twist : (3,) array
        If given, it is drawn as an arrow that stands on its load.
    load : (3,) array
        The load that goes with ``twist``. Give it if the slider pivots on a support, when many loads do.
    length : float
        Moments are divided by this many metres. The default is the patch's mean radius.
    yaw, pitch : float
        The viewer stands this many radians round the moment axis, and above the plane of the forces.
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
    >>> limit_surface_scene(Patch([(-0.1, 0), (0.1, 0)], normal_forces=2.5, mu=0.4))
    <Scene: A limit surface that reaches a force of 2 N and a moment of 0.2 N·m>
    """
    if not isinstance(surface, LimitSurface):
        raise GraspError(f"limit_surface_scene takes a Patch or an Ellipsoid, not {brief(surface)}.")
    radius = surface.mean_radius
    length = (radius or 1.0) if length is None else as_positive(length, "length")
    view = _view(surface, length, as_number(yaw, "yaw"), as_number(pitch, "pitch"))
    alt = (
        f"A limit surface that reaches a force of {surface.max_force:.3g} N "
        f"and a moment of {surface.max_moment:.3g} N·m"
    )
    reach = 1.2 * max(1.15, radius / length)
    scene = Scene((0, 0.05), 1.1 * reach, title, alt, size)
    scene.marks += view.surface_marks
    for axis, name in zip(view.camera.T * [[1.15], [1.15], [0.97]], ("fx", "fy", "τ/L"), strict=True):
        scene.arrow((0, 0), reach * axis[:2], "muted", 1.2, name)
    if twist is not None:
        twist = as_vector(twist, "twist", 3, "(vx, vy, omega)")
        load = -surface.wrench(twist) if load is None else as_vector(load, "load", 3, "(fx, fy, moment)")
        view.add_load(scene, load, twist)
    return scene


class _View:
    """A limit surface in the viewer's axes: right, up, and toward the viewer."""

    def __init__(self, surface: LimitSurface, length: float, camera: Floats) -> None:
        self.surface, self.camera = surface, camera
        # Its columns are the twists that point along the picture's three axes.
        self._twist_axes = np.column_stack([np.eye(3)[:, :2], rotation_twist(surface.center, 1 / length)])

    def place(self, loads: Floats) -> Floats:
        return loads @ self._twist_axes @ self.camera.T / self.surface.max_force

    def normal(self, twists: Floats) -> Floats:
        return twists @ np.linalg.inv(self._twist_axes).T @ self.camera.T

    @cached_property
    def surface_marks(self) -> list[Mark]:
        scene = Scene((0, 0), 1)
        # A twist is normal to the surface, so the outline is where the twist lies in the picture's plane.
        sideways = arc((0, 0), 1, np.linspace(0, 2 * np.pi, 80)) @ self.camera[:2] @ self._twist_axes.T
        outline = self.place(-self.surface.wrench(sideways))[:, :2]
        scene.patch(outline, "hull", 0.2, stroke="ink", width=1.6)
        twists = self.surface.grid_twists(rings=25, spokes=37)
        places = self.place(-self.surface.wrench(twists))[..., :2]
        is_near = self.normal(twists)[..., 2] >= 0
        for ring in range(3, 24, 3):  # ring 12 is the equator
            _add_near_parts(scene, places[ring], is_near[ring], 1.8 if ring == 12 else 0.8)
        for spoke in range(0, 36, 3):
            _add_near_parts(scene, places[:, spoke], is_near[:, spoke], 0.8)
        if isinstance(self.surface, Patch) and len(self.surface.points) <= _MOST_FACES:
            self._add_flat_faces(scene, self.surface)
        return scene.marks

    def _add_flat_faces(self, scene: Scene, patch: Patch) -> None:
        """While the slider pivots on one support, that support's force can be anywhere in a disc."""
        for (x, y), limit in zip(patch.points, patch.mu * patch.normal_forces, strict=True):
            twist = rotation_twist((x, y))
            twist *= np.copysign(1, self.normal(twist)[2])
            forces = limit * np.column_stack([_CIRCLE, _CIRCLE @ (-y, x)])
            face = self.place(forces - patch.wrench(twist))[:, :2]
            scene.patch(face, "paper")
            scene.patch(face, FRICTION, 0.25, stroke=FRICTION, width=1.2)

    def add_load(self, scene: Scene, load: Floats, twist: Floats) -> None:
        place, normal = self.place(load)[:2], self.normal(twist)
        normal = 0.55 * normal / np.linalg.norm(normal)
        scene.line([np.zeros(2), place], LOAD, 2, dashed=True)
        scene.arrow(place, normal[:2], "motion", 3.5)
        scene.dot(place, LOAD, 7, hollow=bool(normal[2] < 0))
        corner = scene.bounds[0] + scene.pixel * np.array([22, 16])
        scene.dot(corner, LOAD, 7, hollow=bool(normal[2] < 0))
        words = "load, on the far side" if normal[2] < 0 else "load"
        scene.label(corner, words, LOAD, shift=(13, 0), anchor="start", bold=True)
        start = corner + scene.pixel * np.array([scene.size[0] - 120, 0])
        scene.arrow(start, (30 * scene.pixel, 0), "motion", 3.5)
        scene.label(start, "twist", "motion", shift=(37, 0), anchor="start", bold=True)


@lru_cache(maxsize=1)
def _view(surface: LimitSurface, length: float, yaw: float, pitch: float) -> _View:
    """While a demo's finger is dragged, only the load moves, so the surface need not be worked out again."""
    return _View(surface, length, view_matrix(yaw, pitch))


def _add_near_parts(scene: Scene, points: Floats, is_near: Bools, width: float) -> None:
    breaks = np.flatnonzero(np.diff(is_near)) + 1
    for part, near in zip(np.split(points, breaks), np.split(is_near, breaks), strict=True):
        if near[0] and len(part) > 1:
            scene.line(part, "hull", width)


def add_friction_arrows(scene: Scene, points: Floats, twist: Floats, pixels: ArrayLike) -> None:
    """Draw the friction at each point, opposite to its velocity and this many pixels long."""
    velocities = twist[:2] + twist[2] * points[:, ::-1] * [-1, 1]
    speeds = np.linalg.norm(velocities, axis=1)
    lengths = np.broadcast_to(pixels, len(points)) * scene.pixel
    for point, velocity, speed, length in zip(points, velocities, speeds, lengths, strict=True):
        if speed > 1e-6 * speeds.max():
            scene.arrow(point, -length * velocity / speed, FRICTION, 1.4 if len(points) > _MOST_FACES else 3)


def add_rotation_center(scene: Scene, twist: Floats, text: str = "") -> bool:
    """Mark the centre of rotation and the sense of the turn. Return whether that point is on the panel."""
    if abs(twist[2]) * 1e6 * scene.pixel <= np.linalg.norm(twist[:2]):
        return False
    center = rotation_center(twist)
    if not scene.shows(center, margin=18):
        return False
    scene.dot(center, "motion", 5)
    scene.turn(center, 15, twist[2], "motion", 2)
    if text:
        scene.label(center, text, "motion", shift=(0, 28), size=13, bold=True)
    return True
