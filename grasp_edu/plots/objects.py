"""The object view: an outline, its fingers and cones, and forces or a motion on it."""

from __future__ import annotations

import functools

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Bools, Floats, as_floats, as_vector, explains_options, tuple_text
from ..analysis.closure import Verdict
from ..analysis.grasp import Grasp, check_grasp
from ..analysis.proofs import balancing_squeeze, moved, turning_center, velocities
from ..errors import GraspError
from ..shapes import Shape
from ..shapes.shape import check_shape
from .palette import contact_role
from .scene import PANEL, Scene, arc, titled
from .tracing import traced

FINGER_RADIUS = 12
_ACROSS_A_CONE = np.linspace(-1, 1, 13)
# Counter-clockwise from the x axis, 45° apart.
_DIRECTIONS = (
    "right",
    "up and right",
    "up",
    "up and left",
    "left",
    "down and left",
    "down",
    "down and right",
)


@explains_options
def grasp_scene(
    g: Grasp,
    shape: Shape | None = None,
    *,
    forces: ArrayLike | None = None,
    load: ArrayLike | None = None,
    verdict: Verdict | None = None,
    cones: float = 0.6,
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a picture of a planar grasp.

    Parameters
    ----------
    g : Grasp
        One grasp in the plane.
    shape : Shape
        The object. If it is given, contacts that are off its outline or push outward are an error.
    forces : (k, 2) array
        Contact forces, drawn to one scale with the load.
    load : (3,) array
        A wrench on the object, drawn at ``g.center``.
    verdict : Verdict
        Its proof is drawn: the squeeze that balances, or the motion that escapes.
    cones : float
        The length of the friction cones, as a fraction of the object's radius. 0 hides them.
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
    >>> grasp_scene(pinch, block)
    <Scene: Fingers at (-40, 0), (40, 0) mm>
    """
    check_grasp(g, "grasp_scene", single=True, planar=True)
    if shape is None:
        center = (g.points.min(axis=0) + g.points.max(axis=0)) / 2
        radius = 1.15 * float(np.linalg.norm(g.points - center, axis=1).max()) or g.length
        scene = Scene(center - 0.14 * radius, 1.5 * radius, title, size=size)
        scene.rulers()
    else:
        check_shape(shape, "grasp_scene")
        shape.check(g)
        scene, radius = shape_scene(shape, title, size), shape.radius
    add_grasp(scene, g, shape, radius, verdict, forces=forces, load=load, cones=cones)
    return scene


def add_grasp(
    scene: Scene,
    g: Grasp,
    shape: Shape | None,
    radius: float,
    verdict: Verdict | None,
    *,
    forces: ArrayLike | None = None,
    load: ArrayLike | None = None,
    cones: float = 0.6,
) -> None:
    """Draw what `grasp_scene` puts on the object. A demo calls this, since its own grasp needs no checks."""
    places = ", ".join(tuple_text((1000 * point).round(1)) for point in g.points)
    alt = titled(scene.title, f"fingers at {places} mm")
    scene.alt = alt[0].upper() + alt[1:]

    if cones:
        add_cones(scene, g, cones * radius)
    if verdict is not None and not verdict.closed:
        outline = g.points if shape is None else traced(shape)[0]
        add_motion(scene, g, verdict.escape, outline, radius)
        scene.alt += f". The object can {describe_motion(g, verdict.escape)}"
    elif verdict is not None and forces is None:
        forces = balancing_squeeze(g, verdict)
    if forces is not None or load is not None:
        _add_forces(scene, g, forces, load, 0.58 * radius)
        scene.alt += ". Arrows show the forces on the object"
    add_fingers(scene, g)


def shape_scene(shape: Shape, title: str = "", size: tuple[int, int] = PANEL, reach: float = 1.2) -> Scene:
    """Return a picture of the object alone, with rulers in millimetres."""
    backdrop = _backdrop(shape, tuple(size), reach)
    scene = Scene(backdrop.center, backdrop.pixel * min(size) / 2, title, size=size)
    scene.marks += backdrop.marks
    return scene


@functools.lru_cache(maxsize=16)
def _backdrop(shape: Shape, size: tuple[int, int], reach: float) -> Scene:
    """The part of the picture that a demo would otherwise rebuild on every drag."""
    outline, *holes = traced(shape)
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    # Leave room for the rulers, and for a finger on any side.
    room = (np.array(size) - [130, 110]) / min(size)
    reach = max(reach * shape.radius, float((np.ptp(outline, axis=0) / 2 / room).max()))
    scene = Scene(middle - np.array([44, 30]) * reach / min(size), reach, size=size)
    scene.rulers()
    scene.patch(outline, "body", stroke="ink", holes=holes)
    return scene


def add_fingers(scene: Scene, g: Grasp, movable: bool = True) -> None:
    for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        center = point - FINGER_RADIUS * scene.pixel * normal
        name = f"finger {index}" if movable else None
        scene.handle(center, name, contact_role(index), str(index), FINGER_RADIUS)


def add_cones(scene: Scene, g: Grasp, length: float, only: Bools | None = None) -> None:
    for index, (point, normal, mu) in enumerate(zip(g.points, g.normals, g.mu, strict=True)):
        if only is not None and not only[index]:
            continue
        role = contact_role(index)
        normal_angle, half_angle = np.arctan2(normal[1], normal[0]), np.arctan(mu)
        rim = arc(point, length, normal_angle + half_angle * _ACROSS_A_CONE)
        scene.patch([point, *rim], role, 0.2)
        scene.line([rim[0], point, rim[-1]], role, 1.2)


def add_lever_arm(scene: Scene, center: Floats, point: Floats, force: Floats) -> None:
    """Draw the shortest way from ``center`` to the line of a force that acts at ``point``."""
    if force.any():
        foot = point + force * (force @ (center - point)) / (force @ force)
        scene.line([point, foot], "muted", 1, dashed=True)
        scene.line([center, foot], "ink", 2)


def add_motion(scene: Scene, g: Grasp, twist: Floats, outline: Floats, radius: float) -> None:
    """Draw the outline a moment later, with an arrow for the slide or the turn."""
    fastest = np.linalg.norm(velocities(g, twist, outline), axis=1).max() or 1.0
    if len(outline) > 2:
        later = moved(g, twist, outline, 0.2 * radius / fastest)
        scene.patch(later, fill=None, stroke="motion", width=2, dashed=True)
    pivot = turning_center(g, twist)
    if pivot is not None and scene.shows(pivot, margin=56):
        under_a_finger = np.linalg.norm(g.points - pivot, axis=1).min() < FINGER_RADIUS * scene.pixel
        scene.turn(pivot, 40 if under_a_finger else 24, twist[2], "motion", 3)
        scene.dot(pivot, "motion", 5)
    else:
        velocity = velocities(g, twist, scene.center)
        step = 0.45 * radius * velocity / np.linalg.norm(velocity)
        scene.arrow(outline.mean(axis=0) - step / 2, step, "motion", 4)


def add_load(scene: Scene, g: Grasp, load: Floats, radius: float) -> None:
    """Draw a wrench ``(fx, fy, tz / length)`` as the one force that has it, or else as a force and a turn."""
    size = np.linalg.norm(load[:2])
    moment = load[2] * g.length
    if abs(moment) < 0.55 * radius * size:
        along = load[:2] / size
        foot = g.center + moment / size * np.array([along[1], -along[0]])
        scene.arrow(foot - 0.3 * radius * along, 0.6 * radius * along, "ink", 4, "load")
    else:
        scene.turn(g.center, 26, moment, "ink", 3.5)
        scene.arrow(g.center, 0.9 * radius * load[:2] / np.linalg.norm(load), "ink", 3.5)
        scene.label(g.center, "load", shift=(0, -42 if load[1] > 0 else 42), bold=True)


def describe_motion(g: Grasp, twist: Floats) -> str:
    """Put a planar twist into words, to follow "the object can"."""
    pivot = turning_center(g, twist)
    if pivot is None:
        eighths_of_a_turn = round(np.arctan2(twist[1], twist[0]) / (np.pi / 4))
        return f"slide {_DIRECTIONS[eighths_of_a_turn % 8]}"
    sense = "counter-clockwise" if twist[2] > 0 else "clockwise"
    decimals = 0 if g.length > 0.01 else 3
    return f"turn {sense} about {tuple_text((1000 * pivot).round(decimals))} mm"


def _add_forces(
    scene: Scene, g: Grasp, forces: ArrayLike | None, load: ArrayLike | None, longest: float
) -> None:
    pushes = np.zeros_like(g.points) if forces is None else as_floats(forces, "forces")
    if pushes.shape != g.points.shape:
        raise GraspError(f"forces must have shape {g.points.shape}, one row a contact, not {pushes.shape}.")
    wrench = np.zeros(3) if load is None else as_vector(load, "load", 3, "(fx, fy, tz)")
    scale = longest / (np.linalg.norm([*pushes, wrench[:2]], axis=1).max() or 1.0)
    for index, (point, push) in enumerate(zip(g.points, pushes, strict=True)):
        scene.arrow(point, scale * push, contact_role(index), 3.5)
    if wrench.any():
        scene.arrow(g.center, scale * wrench[:2], "ink", 3, "load")
        scene.dot(g.center)
    if wrench[2]:
        scene.turn(g.center, 18, wrench[2], "ink")
