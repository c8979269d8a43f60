"""Hands: their links and joints round an object, their torques, and the one-motor gripper."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, as_number, as_vector, brief, explains_options
from ..errors import GraspError
from ..hands import PlanarHand, SliderCrank
from ..hands.spatial import Hand
from ..shapes import Shape, Solid
from .hulls import DEFAULT_VIEW, view_matrix
from .palette import contact_role
from .scene import PANEL, Scene, arc
from .solids import add_axes, add_solid
from .tables import pixel_scene
from .tracing import traced


@explains_options
def hand_scene(
    hand: PlanarHand | Hand,
    q: ArrayLike,
    body: Shape | Solid | None = None,
    at: ArrayLike | None = None,
    *,
    forces: ArrayLike | None = None,
    yaw: float = DEFAULT_VIEW[0],
    pitch: float = DEFAULT_VIEW[1],
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a picture of a hand, with a line for each link and a ring for each joint.

    Parameters
    ----------
    hand : PlanarHand, or a hand from `hands.load`
    q : (joints,) array
    body : Shape or Solid
        An object to draw with it.
    at : (2,) or (3,) array
        Where the object's origin is, in the hand's axes.
    forces : (k, 2) or (k, 3) array
        What each fingertip applies.
    yaw, pitch : float
        In space, the viewer stands this many radians round the z axis, and above the horizontal.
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
    >>> from grasp_edu.hands import Finger
    >>> hand_scene(PlanarHand([Finger([0.06, 0.04])]), [0.5, 1])
    <Scene: A hand with 2 joints>
    """
    if not isinstance(hand, PlanarHand | Hand):
        raise GraspError(f"hand_scene takes a PlanarHand or a loaded hand, not {brief(hand)}.")
    skeleton, tips = hand.skeleton(q), hand.tips(q)
    d = tips.shape[1]
    if body is not None and not isinstance(body, Shape if d == 2 else Solid):
        raise GraspError(f"This hand needs {'a planar shape' if d == 2 else 'a solid'}, not {brief(body)}.")
    at = np.zeros(d) if at is None else as_vector(at, "at", d, "the object's place")
    alt = f"A hand with {len(hand.joints)} joints" + ("" if body is None else " touches an object")

    behind = np.zeros(len(tips), dtype=bool)
    if d == 2:
        screen = np.eye(2)
        if isinstance(body, Shape):
            outline, *holes = [loop + at for loop in traced(body)]
        else:
            outline, holes = tips, []
        scene = framing(np.vstack([*skeleton, outline]), title, alt, size)
        scene.rulers()
        if body is not None:
            scene.patch(outline, "body", stroke="ink", holes=holes)
        add_palm(scene, [points[0] for points in skeleton])
    else:
        camera = view_matrix(as_number(yaw, "yaw"), as_number(pitch, "pitch"))
        screen = camera[:2].T
        skeleton = [(points - at) @ screen for points in skeleton]
        corners = np.zeros((2, 2))
        if body is not None:
            behind = (tips - at - body.centroid) @ camera[2] < 0
            corners = body.radius * np.array([[-1, -1], [1, 1]]) + body.centroid @ screen
        scene = framing(np.vstack([*skeleton, corners]), title, alt, size)
        scene.patch([points[0] for points in skeleton], "grid", stroke="muted")
        for index in np.flatnonzero(behind).tolist():
            add_links(scene, index, skeleton[index])
        if isinstance(body, Solid):
            add_solid(scene, body, camera)
        add_axes(scene, camera, (52, 52))

    for index, points in enumerate(skeleton):
        if behind[index]:
            scene.line(points, contact_role(index), 2, dashed=True)
            scene.dot(points[-1], contact_role(index), 5.5)
        else:
            add_links(scene, index, points)
    if forces is not None:
        pushes = as_floats(forces, "forces")
        if pushes.shape != tips.shape:
            raise GraspError(f"forces must have shape {tips.shape}, one row a fingertip, not {pushes.shape}.")
        scale = 55 * scene.pixel / (np.linalg.norm(pushes, axis=1).max() or 1.0)
        for index, (points, push) in enumerate(zip(skeleton, pushes, strict=True)):
            scene.arrow(points[-1], scale * push @ screen, contact_role(index), 3)
    return scene


def framing(points: Floats, title: str, alt: str, size: tuple[int, int] = PANEL) -> Scene:
    """An empty scene round some points, with room for rulers."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(np.array(size) - (100, 90), 1)
    pixel = float(((high - low) / room).max()) or 1e-3
    return Scene((low + high) / 2 - pixel * np.array([21, 18]), pixel * min(size) / 2, title, alt, size)


def add_palm(scene: Scene, bases: Sequence[ArrayLike]) -> None:
    """A fixed mounting under each finger's first joint."""
    for base in np.asarray(bases):
        scene.patch(base + scene.pixel * np.array([(0, 0), (-12, -17), (12, -17)]), "grid", stroke="muted")


def add_links(scene: Scene, finger: int, points: Floats) -> None:
    role = contact_role(finger)
    scene.line(points, role, 6)
    for joint in points[:-1]:
        scene.dot(joint, role, 8)
        scene.dot(joint, role, 5, hollow=True)
    scene.dot(points[-1], role, 5.5)


def torque_scene(hand: PlanarHand, torques: Floats) -> Scene:
    """A bar for each joint's torque, as a fraction of its limit."""
    texts = [
        f"{torque:z.3f} of ±{limit:g}" for torque, limit in zip(torques, hand.torque_limits, strict=True)
    ]
    alt = "; ".join(f"{name} needs {text} N·m" for name, text in zip(hand.joints, texts, strict=True))
    scene = pixel_scene("Each joint's torque, and its limit (N·m)", alt.capitalize().replace("n·m", "N·m"))
    owners = [index for index, finger in enumerate(hand.fingers) for _ in finger.lengths]
    zero, half = 215, 120  # in pixels: where the torque is zero, and the distance from there to each limit
    rows = zip(hand.joints, texts, torques / hand.torque_limits, owners, strict=True)
    for y, (name, text, share, owner) in zip(np.linspace(290, 55, len(owners)), rows, strict=True):
        end = zero + half * np.clip(share, -1.6, 1.6)
        is_over = abs(share) > 1.0005  # a torque that is exactly on its limit may be rounded past it
        scene.patch(_bar(zero - half, zero + half, y), "grid", 0.5)
        scene.patch(_bar(zero, end, y), contact_role(owner))
        for x in (zero - half, zero, zero + half):
            scene.line([(x, y - 15), (x, y + 15)], "ink", 1 if x == zero else 2.5)
        scene.label((23, y + 29), name, contact_role(owner), size=15, anchor="start")
        text, role = (f"over the limit: {text}", "open") if is_over else (text, "ink")
        scene.label((407, y + 29), text, role, size=15, anchor="end", bold=True)
    scene.label((zero - half, 22), "clockwise", "muted", size=13)
    scene.label((zero + half, 22), "counter-clockwise", "muted", size=13)
    return scene


def _bar(left: float, right: float, y: float) -> list[tuple[float, float]]:
    return [(left, y - 10), (right, y - 10), (right, y + 10), (left, y + 10)]


def crank_scene(gripper: SliderCrank, angle: float) -> Scene:
    """The gripper at one angle of its motor, with its symbols."""
    span = gripper.crank + gripper.rod
    x = float(gripper.opening(angle)) / 2
    alt = "A motor turns a bar, and a rod from each end of the bar draws a jaw along a rail"
    scene = Scene((0, 0.04 * span), 0.5 * span, alt=alt, size=(640, 270))
    scene.line([(-1.1 * span, 0), (1.1 * span, 0)], "muted", 1.5)
    pin = arc((0, 0), gripper.crank, angle)
    scene.line([-pin, pin], "ink", 7)
    for side, role in [(-1, "contact0"), (1, "contact1")]:
        jaw = np.array([(0, -0.06), (0.09, -0.06), (0.09, 0.46), (0, 0.46)]) * span + (x, 0)
        scene.patch(jaw * (side, 1), role, 0.35, stroke=role)
        scene.line(side * np.array([pin, (x, 0)]), role, 4)
        scene.arrow((side * x, 0.38 * span), (-side * 0.2 * span, 0), role, 3, "F")
        for joint in (side * pin, (side * x, 0)):
            scene.dot(joint, role, 5, hollow=True)
    scene.dot((0, 0), "ink", 8, hollow=True)
    scene.line(arc((0, 0), 0.11 * span, np.linspace(0, angle, 12)), "ink")
    scene.label(arc((0, 0), 0.16 * span, angle / 2), "θ", size=17, bold=True)
    scene.label(0.6 * pin, "r", shift=(-16, 8), size=17, bold=True)
    scene.label((pin + np.array([x, 0])) / 2, "l", shift=(6, 16), size=17, bold=True)
    for start, end in [(x / 2, 0), (x / 2, x)]:
        scene.arrow((start, -0.3 * span), (end - start, 0), "muted", 1.2)
    scene.label((x / 2, -0.3 * span), "x", shift=(0, -13), size=17, bold=True)
    return scene
