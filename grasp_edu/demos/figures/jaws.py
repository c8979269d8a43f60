"""The symbols of a mesh's face, of a parallel-jaw gripper, and of its score. All sizes are in millimetres."""

import numpy as np
from numpy.typing import ArrayLike

from ...planning import Gripper
from ...planning.clearance import Envelope
from ...plots.hulls import view_matrix
from ...plots.scene import Picture, Scene, arc

_GRIPPER = Gripper(opening=85, depth=40, width=20, thickness=10)
_MUG = [(-45, 90), (-45, 0), (45, 0), (45, 90), (40.5, 90), (40.5, 6.3), (-40.5, 6.3), (-40.5, 90)]
_HOOK = [(-45, 90), (-45, 0), (70, 0), (70, 52), (28, 52), (28, 40), (60, 40), (60, 8), (-37, 8), (-37, 90)]
_DOWN, _RIGHT = (0, -1), (1, 0)


def face_symbols() -> Scene:
    """One face of a mesh, with its outward vector and its tetrahedron."""
    screen = view_matrix(2.85, 0.4)[:2].T
    corners = np.diag([30.0, 30.0, 60.0])
    alt = "A triangle with corners a, b and c, joined to the origin to make a tetrahedron"
    scene = Scene((-10, 22), 41, "A face, and its tetrahedron", alt, (330, 300))
    scene.patch(corners @ screen, "contact0", 0.2, "contact0", 2)
    for corner, name, shift in zip(corners @ screen, "abc", [(-13, 0), (13, -4), (0, 13)], strict=True):
        scene.line([(0, 0), corner], "muted", 1.2, dashed=True)
        scene.dot(corner)
        scene.label(corner, name, shift=shift, size=17, bold=True)
    scene.dot((0, 0), hollow=True)
    scene.label((0, 0), "origin", "muted", shift=(30, 4), anchor="start")
    scene.arrow(corners.mean(axis=0) @ screen, np.array([24, 24, 12]) @ screen, "motion", 3, "N")
    return scene


def gripper_symbols() -> Scene:
    """The three boxes, their sizes, and the gripper's frame."""
    alt = (
        "Two fingers and a palm. The origin is between the contacts, x is along their line, and z is forward"
    )
    scene = Scene((4, 14), 44, "The gripper, seen along its y axis", alt, (480, 290))
    _add_gripper(scene, (0, 0), _DOWN, 56, "contact0")
    scene.label((0, 45), "palm")
    for index, x in enumerate((-24, 24)):
        scene.dot((x, 0), radius=5)
        scene.label((x, 0), f"p{'₀₁'[index]}", shift=(0, 16), size=16, bold=True)
    scene.arrow((0, 0), (14, 0), "motion", 3)
    scene.label((11, 0), "x", "motion", shift=(0, -14), size=17, bold=True)
    scene.arrow((0, 0), (0, -18), "motion", 3, "z")
    _add_size(scene, (-28, 26), (28, 26), "opening w", (0, 11))
    _add_size(scene, (44, 0), (44, 40), "depth 40", (38, 0))
    _add_size(scene, (44, -10), (44, 0), "10", (16, 0))
    _add_size(scene, (-38, -15), (-28, -15), "thickness 10", (0, -14))
    return scene


def reach_cases() -> Picture:
    """Three antipodal pinches, of which the gripper can make only the first."""
    scenes = []
    for title, outline, origin, forward, opening in [
        ("Collision-free", _MUG, (42.75, 70), _DOWN, 13),
        ("The palm is in the wall", _MUG, (42.75, 25), _DOWN, 13),
        ("The approach is blocked", _HOOK, (36, 46), _RIGHT, 20.5),
    ]:
        scene = Scene((6, 66), 76, title, title, (270, 270))
        scene.patch(np.array(outline), "body", stroke="ink")
        role = "closed" if title == "Collision-free" else "open"
        _add_gripper(scene, origin, forward, opening, role, travel=90)
        scene.arrow(np.subtract(origin, np.multiply(forward, 70)), np.multiply(forward, 16), "motion", 3)
        scenes.append(scene)
    return Picture(
        scenes, caption="Cut through the middle. The dashed strip is what the palm passes through."
    )


def error_envelope() -> Scene:
    """The gripper under its four worst errors in the plane, inside the boxes that the planner tests."""
    alt = "Four shifted and turned copies of the gripper lie inside an outline that widens toward the palm"
    scene = Scene((14, 24), 48, "Errors of 2 mm and 0.05 rad", alt, (500, 300))
    for (left, _, back), (right, _, front) in Envelope(_GRIPPER, 30, 2, 0.05).boxes(np.array(56.0)):
        scene.patch([(left, -back), (right, -back), (right, -front), (left, -front)], "grid")
    for shift, turn in [((2, -2), -0.05), ((-2, -2), 0.05), ((2, 2), 0.05), ((-2, 2), -0.05)]:
        _add_gripper(scene, shift, (np.sin(turn), -np.cos(turn)), 56, "contact0", opacity=0.08)
    scene.dot((0, 0), hollow=True)
    scene.label((0, 0), "origin", "muted", shift=(0, -16))
    scene.label((48, 24), "grey: the space", "muted", anchor="start")
    scene.label((48, 24), "that must be empty", "muted", shift=(0, -18), anchor="start")
    return scene


def taper_forces() -> Scene:
    """The free-body diagram of a tapered part that is about to slide down out of a pinch."""
    alt = "Each finger's force lies on the upper edge of its friction cone, at α − θ above the horizontal"
    scene = Scene((0, -2), 46, "The forces on a part that is about to slide down", alt, (600, 320))
    taper, half_angle, half_width = np.radians(13), np.radians(34), 58
    outline = [(x * (half_width - y * np.tan(taper)), y) for x, y in [(-1, -42), (1, -42), (1, 38), (-1, 38)]]
    scene.patch(outline, "body", stroke="ink")
    left, right = np.array([-half_width, 0]), np.array([half_width, 0])
    scene.patch([left, *arc(left, 44, -taper + half_angle * np.linspace(-1, 1, 20))], "contact0", 0.2)
    scene.line([(-half_width, 0), (-10, 0)], "muted", 1.2, dashed=True)
    scene.arrow(left, arc((0, 0), 42, -taper), "muted", 1.5, "n")
    scene.arrow(left, arc((0, 0), 44, half_angle - taper), "contact0", 3, "f")
    for radius, ends, text in [(30, (-taper, 0), "θ"), (17, (-taper - half_angle, -taper), "α")]:
        scene.line(arc(left, radius, np.linspace(*ends, 12)), "ink", 1.2)
        scene.label(arc(left, radius + 4, np.mean(ends)), text, size=16, bold=True)
    scene.label(arc(left, 33, (half_angle - taper) / 2), "α − θ", size=15, bold=True)
    force = arc((0, 0), 44, np.pi - half_angle + taper)
    scene.arrow(right, force, "contact1", 3, "f")
    scene.line([right, right + force * (1, 0), right + force], "contact1", 1.5, dashed=True)
    scene.label(right + force * (0.5, 0), "S", "contact1", shift=(0, -14), size=16, bold=True)
    scene.label(right + force * (1, 0.4), "W/2", "contact1", shift=(-22, 0), size=16, bold=True)
    scene.dot((0, -12), radius=5)
    scene.arrow((0, -12), (0, -26), "motion", 3)
    scene.label((0, -28), "W", "motion", shift=(16, 0), size=16, bold=True)
    return scene


def swing() -> Picture:
    """A bar that is pinched off its centre, before and after it swings down, seen along the pinch's line."""
    bar = np.array([(-16, -10), (84, -10), (84, 10), (-16, 10)])
    scenes = []
    for title, angle, slide in [("As the weight comes on", 0, 0), ("After the swing", -np.pi / 2, 8)]:
        scene = Scene((26, -24), 72, title, title, (330, 300))
        axes = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        scene.patch(bar @ axes - (0, slide), "body", stroke="ink")
        scene.patch([(-10, -10), (10, -10), (10, 40), (-10, 40)], "contact0", 0.3, "contact0")
        scene.label((0, 30), "pad")
        center = np.array([34, 0]) @ axes - (0, slide)
        scene.dot(center, radius=5)
        scene.arrow(center, (0, -30), "motion", 3, "W")
        scenes.append(scene)
    _add_size(scenes[0], (-24, -10), (-24, 10), "ℓ", (-12, 0))
    _add_size(scenes[0], (0, -17), (34, -17), "e₁", (0, -12))
    scenes[1].line(arc((0, 0), 42, np.linspace(0, -1.2, 20)), "muted", 1.5, dashed=True)
    scenes[1].label((42, -26), "φ = 90°", anchor="start")
    return Picture(scenes, caption="The bar slides down a little as it turns. ℓ is the overlap.")


def prying_forces() -> Scene:
    """The free-body diagram of a part whose weight is about to tip it and force the pads apart."""
    alt = "A tipping part presses on the top of the near pad and on the bottom of the far pad"
    scene = Scene((20, 2), 38, "The forces on a part that is about to tip", alt, (520, 270))
    outline = [(-12, 16), (12, 16), (12, 6), (92, 6), (92, -26), (-12, -26)]
    scene.patch(outline, "body", stroke="ink")
    for side, role, friction in [(-1, "contact0", "W − μS"), (1, "contact1", "μS")]:
        contact = np.array([12, 16]) * side
        scene.arrow((34 * side, 16 * side), (-22 * side, 0), role, 3)
        scene.label((38 * side, 16 * side), "S", role, size=16, bold=True)
        scene.arrow(contact, (0, 15), role, 3)
        scene.label(
            (12 * side, 16 * side + 10),
            friction,
            role,
            shift=(8 * side, 0),
            anchor="start" if side > 0 else "end",
        )
        scene.dot(contact, radius=4)
    scene.dot((50, -6), radius=5)
    scene.arrow((50, -6), (0, -13), "motion", 3)
    scene.label((50, -12), "W", "motion", shift=(16, 0), size=16, bold=True)
    _add_size(scene, (0, -6), (50, -6), "e₂", (14, 12))
    _add_size(scene, (-12, 22), (11, 22), "d", (0, 12))
    _add_size(scene, (-46, -16), (-46, 16), "h", (-12, 0))
    return scene


def lift_arms() -> Scene:
    """A pinch from above, and the two arms of the weight."""
    alt = "From above, the centre of mass is offset by e₁ across the pinch's line, and by e₂ along it"
    scene = Scene((10, 0), 44, "A pinch, seen from above", alt, (480, 250))
    scene.patch([(-35, -24), (75, -24), (75, 24), (-35, 24)], "body", stroke="ink")
    scene.line([(0, -24), (0, 24)], "muted", 1.2, dashed=True)
    for side in (-1, 1):
        scene.patch(np.array([(-10, 24), (10, 24), (10, 34), (-10, 34)]) * side, "contact0", 0.35, "contact0")
    scene.dot((0, 0), hollow=True)
    scene.line([(0, 0), (0, 12), (38, 12)], "motion", 2.5)
    scene.dot((38, 12), radius=6)
    scene.label((38, 12), "centre of mass", shift=(22, -17))
    scene.label((19, 12), "e₁", "motion", shift=(0, 12), size=17, bold=True)
    scene.label((0, 6), "e₂", "motion", shift=(-14, 0), size=17, bold=True)
    _add_size(scene, (-43, -24), (-43, 24), "d", (-12, 0))
    return scene


def _add_gripper(
    scene: Scene,
    origin: ArrayLike,
    forward: tuple[float, float],
    opening: float,
    role: str,
    travel: float = 0,
    opacity: float = 0.35,
) -> None:
    axes = np.array([(-forward[1], forward[0]), forward])

    def outline(box: np.ndarray) -> np.ndarray:
        (left, _, back), (right, _, front) = box
        return origin + np.array([(left, back), (right, back), (right, front), (left, front)]) @ axes

    if travel:
        palm_path = _GRIPPER.boxes(opening, travel)[2]
        scene.patch(outline(palm_path), role, 0.07, stroke=role, width=1, dashed=True)
    for box in _GRIPPER.boxes(opening):
        scene.patch(outline(box), role, opacity, role)


def _add_size(scene: Scene, start: ArrayLike, end: ArrayLike, text: str, shift: ArrayLike) -> None:
    middle = np.add(start, end) / 2
    for tip in (start, end):
        scene.arrow(middle, np.subtract(tip, middle), "muted", 1.2)
    scene.label(middle, text, shift=shift)
