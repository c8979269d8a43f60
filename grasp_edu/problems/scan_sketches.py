"""The pictures of problems about meshes, grippers and cameras. Like all sketches, they show what is given."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from .plane import Pair, minus
from .sketches import add_finger, blank, framing, slab

if TYPE_CHECKING:
    from ..plots import Scene


def tetrahedron(*corners: Sequence[float]) -> "Scene":
    """A triangle in space, joined to the origin, with z upright."""
    from ..plots.hulls import view_matrix

    # Choose the view that keeps the four points farthest apart, so that none hides another.
    cameras = [view_matrix(math.radians(turn), 0.45)[:2] for turn in range(15, 90, 15)]
    camera = max(cameras, key=lambda each: _least_distance([(0, 0, 0), *corners] @ each.T))
    seen = corners @ camera.T
    axes = 7 * camera.T
    low, high = np.min([*seen, *axes], axis=0), np.max([*seen, *axes], axis=0)
    scene = blank(tuple((low + high) / 2), 0.6 * (high - low).max(), "A triangle, joined to the origin")
    for axis, name in zip(axes, "xyz", strict=True):
        scene.arrow((0, 0), axis, "muted", 1.2, name)
    scene.patch(seen, "contact0", 0.25, "contact0")
    for corner, name in zip(seen, "abc", strict=True):
        outward = corner - seen.mean(axis=0)
        scene.line([(0, 0), corner], "ink", 1, dashed=True)
        scene.dot(corner)
        scene.label(corner, name, shift=14 * outward / np.linalg.norm(outward), bold=True)
    return scene


def _least_distance(points: np.ndarray) -> float:
    return min(math.dist(*pair) for pair in itertools.combinations(points, 2))


def from_above(first: Pair, second: Pair, corner: Pair) -> "Scene":
    """Two fingers, the line between them, and a point."""
    scene = framing([first, second, corner], "Two fingers and a corner of the part, seen from above", 1)
    scene.line([first, second], "muted", 1.2, dashed=True)
    add_finger(scene, 0, first, minus(second, first))
    add_finger(scene, 1, second, minus(first, second))
    scene.dot(corner)
    scene.label(corner, "corner", shift=(0, 14), size=13)
    return scene


def image(center: Pair, pixels: Mapping[str, Pair]) -> "Scene":
    """A camera's image, whose rows are counted downward, with some named pixels."""
    right, bottom = 2 * center[0], -2 * center[1]
    scene = blank((right / 2, bottom / 2 + 15), 0.62 * -bottom, "An image, with its centre and two pixels")
    scene.patch([(0, 0), (right, 0), (right, bottom), (0, bottom)], "body", stroke="ink")
    scene.arrow((0, 24), (130, 0), "ink", 2, "u")
    scene.arrow((-24, 0), (0, -130), "ink", 2, "v")
    scene.dot((center[0], -center[1]), "muted", hollow=True)
    for index, (name, (u, v)) in enumerate(pixels.items()):
        scene.dot((u, -v), f"contact{index}", 5)
        scene.label((u, -v), name, f"contact{index}", shift=(0, 14), bold=True)
    return scene


def neighbours(points: Sequence[Pair]) -> "Scene":
    """Points of one row of a depth image, seen from above."""
    scene = framing(points, "Four points that lie nearly on a line", 1, ("x", "z"))
    for point in points:
        scene.dot(point, "contact0", 6)
    return scene


def error_bars(apart: float, error: float) -> "Scene":
    """Two points of a face, each with the range of depths that the camera may report."""
    scene = blank((0, -0.08 * apart), 0.62 * apart, "Two points on a face, each with its range of depths")
    scene.patch(slab((0, 0), (0, 1), 0.4 * apart, 1.5 * apart), "body", stroke="ink")
    for x in (-apart / 2, apart / 2):
        scene.line([(x, -error), (x, error)], "contact0", 4)
        scene.dot((x, 0))
    scene.arrow((0, -0.5 * apart), (0, 0.3 * apart), "muted", 2)
    scene.label((0, -0.5 * apart), "from the camera", "muted", shift=(0, -12))
    return scene
