"""The pictures of problems. They show what is given, and never a cone, a hull or a verdict.

The plots load Matplotlib, so they are imported only when a picture is wanted.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from .plane import Pair, plus, polar, scaled, turned

if TYPE_CHECKING:
    from ..plots import Scene

SIZE = (430, 320)
_FINGER = 11  # a finger's radius, in pixels


def blank(center: Pair, reach: float, alt: str, size: tuple[int, int] = SIZE) -> "Scene":
    from ..plots import Scene

    return Scene(center, reach, alt=alt, size=size)


def framing(
    points: Sequence[Pair], alt: str, millimetre: float, names: tuple[str, str] = ("x", "y")
) -> "Scene":
    """An empty scene with rulers, which fits some points and leaves room for a finger on any side."""
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    usable = np.array(SIZE) - (130, 110)  # in pixels, without the margins for the rulers and the fingers
    pixel = float(((high - low) / usable).max())
    center = (low + high) / 2 - pixel * np.array([21, 14])  # the rulers are on the left and below
    scene = blank(tuple(center), pixel * min(SIZE) / 2, alt)
    scene.rulers(per_unit=millimetre, names=names)
    return scene


def part(
    outline: Sequence[Pair],
    alt: str,
    fingers: Sequence[tuple[Pair, Pair]] = (),
    *,
    arrows: Sequence[tuple[Pair, Pair, str]] = (),
    dots: Sequence[tuple[Pair, str]] = (),
    beside: Sequence[Pair] = (),
) -> "Scene":
    """An object between rulers in millimetres.

    A finger is a point and its normal. An arrow is a start, a direction and a name, and all are equally long.
    The picture also leaves room for the points ``beside``.
    """
    scene = framing([*outline, *beside], alt, millimetre=1)
    scene.patch(outline, "body", stroke="ink")
    for index, (point, normal) in enumerate(fingers):
        add_finger(scene, index, point, normal)
    for start, direction, name in arrows:
        scene.arrow(start, scaled(direction, 52 * scene.pixel / math.hypot(*direction)), "ink", 2.5, name)
    for point, name in dots:
        scene.dot(point)
        scene.label(point, name, shift=_label_shift(scene, point, name, outline), size=13)
    return scene


def _label_shift(scene: "Scene", point: Pair, name: str, outline: Sequence[Pair]) -> Pair:
    """Where a dot's name goes, in pixels: above it, unless the outline would run through the name."""
    half_width, half_height = 4 * len(name) + 2, 9
    samples = np.linspace(outline, np.roll(outline, 1, axis=0), 60).reshape(-1, 2)
    edge = (samples - point) / scene.pixel
    above = (0, 14)
    for shift in [above, (-half_width - 6, 0), (half_width + 6, 0), (0, -14)]:
        is_under_name = (abs(edge - shift) < (half_width, half_height)).all(axis=1)
        if not is_under_name.any():
            return shift
    return above


def add_finger(scene: "Scene", index: int, point: Pair, normal: Pair) -> None:
    center = plus(point, normal, -_FINGER * scene.pixel / math.hypot(*normal))
    scene.handle(center, None, f"contact{index}", str(index), _FINGER)


def oval(a: float, b: float) -> list[Pair]:
    return [(a * x, b * y) for x, y in (polar(1, angle) for angle in range(0, 360, 4))]


def slab(point: Pair, normal: Pair, depth: float, width: float) -> list[Pair]:
    """A rectangle with the middle of one face at a contact."""
    corners = [(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)]
    tangent = turned(normal)
    return [plus(plus(point, normal, deep * depth), tangent, along * width) for deep, along in corners]


def bead(pushes: Sequence[Pair], alt: str, names: Sequence[str] = (), reach: float = 0) -> "Scene":
    """Pushes as arrows from the origin."""
    reach = max(reach, float(np.abs(pushes).max()))
    scene = blank((-0.2 * reach, -0.16 * reach), 1.45 * reach, alt)
    scene.rulers("", 1, ("fx", "fy"))
    for axis in [(1.15 * reach, 0), (0, 1.15 * reach)]:
        scene.line([scaled(axis, -1), axis], "grid", 1.2)
    for index, push in enumerate(pushes):
        scene.arrow((0, 0), push, f"contact{index}", 3, names[index] if names else f"p{index}")
    scene.dot((0, 0))
    return scene


def box(
    sides: Sequence[float], alt: str, fingers: Sequence[tuple[Sequence[float], Sequence[float]]]
) -> "Scene":
    """A see-through box that is centred on the origin, with z upright."""
    from ..plots.hulls import DEFAULT_VIEW, view_matrix
    from ..plots.solids import add_axes, add_solid
    from ..shapes import Box

    solid = Box(*sides)
    camera = view_matrix(*DEFAULT_VIEW)
    scene = blank((0, 0), 1.05 * solid.radius, alt)
    add_solid(scene, solid, camera)
    add_axes(scene, camera, (50, 50), 34)
    for index, (point, normal) in enumerate(fingers):
        at, along = camera[:2] @ point, camera[:2] @ normal
        scene.arrow(at, 60 * scene.pixel * along, f"contact{index}", 2.5, "n")
        add_finger(scene, index, tuple(at), tuple(along))
    return scene


def jaws(a: float, b: float, tip: float, style: str, pose: Sequence[float] = (0, 0, 0)) -> "Scene":
    """A satellite between open jaws, in millimetres and degrees."""
    from ..cubesat import Capture
    from ..plots.berthing import add_jaws

    capture = Capture(a / 1000, b / 1000, tip / 1000, style)
    placed = pose[0] / 1000, pose[1] / 1000, math.radians(pose[2])
    alt = f"A satellite between two {'flat' if style == 'side' else 'V-shaped'} fingertips"
    scene = framing([*capture.outline(*placed), *capture.fingertips().reshape(-1, 2)], alt, millimetre=1e-3)
    add_jaws(scene, capture, placed, None)
    return scene
