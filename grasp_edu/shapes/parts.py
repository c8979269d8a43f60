"""The course's own objects, as meshes. Each stands on the plane z = 0, and its sizes are in metres.

Lesson 17 plans grasps on them. Walls and other details grow with the sizes, so any sizes give a sound part.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .._validation import as_positive, explains_options
from .mesh import Mesh
from .modelling import SECTORS, extruded, from_triangles, revolved, rings, skin


@explains_options
def mug(diameter: float = 0.09, height: float = 0.09) -> Mesh:
    """Return a mug whose handle points along x."""
    outer, height = as_positive(diameter, "diameter") / 2, as_positive(height, "height")
    inner, floor = 0.9 * outer, 0.07 * height
    joints = np.array([0.15, 0.24, 0.76, 0.85]) * height  # the handle meets the wall between each pair
    outside = [(outer, z) for z in (0, *joints, height)]
    profile = [(0, 0), *outside, (inner, height), (inner, floor), (0, floor)]
    half_angle = 0.13  # the last sector is as wide as the handle
    cup = skin(rings(profile, np.linspace(half_angle, 2 * np.pi - half_angle, SECTORS)))
    is_wall = np.ones(cup.shape[:2], dtype=bool)
    is_wall[[2, 4], -1] = False  # the two patches where the handle joins

    x, y = outer * np.cos(half_angle), outer * np.sin(half_angle)
    bends = np.linspace(0, np.pi, 17)

    def arch(reach: float, lowest: float, side: float) -> np.ndarray:
        heights = height / 2 - (height / 2 - lowest) * np.cos(bends)
        return np.column_stack([x + reach * np.sin(bends), np.full(len(bends), side), heights])

    near, far = (0.6 * outer, joints[1]), (0.78 * outer, joints[0])
    handle = skin(np.stack([arch(*near, -y), arch(*near, y), arch(*far, y), arch(*far, -y)], axis=1))
    return from_triangles(cup[is_wall], handle)


@explains_options
def bottle(diameter: float = 0.066, height: float = 0.18) -> Mesh:
    """Return a full bottle, with a sloping shoulder and a cap."""
    radii = [0, 0.92, 1, 1, 0.94, 0.78, 0.52, 0.38, 0.38, 0.45, 0.45, 0]
    heights = [0, 0, 0.02, 0.58, 0.65, 0.72, 0.79, 0.84, 0.9, 0.9, 1, 1]
    return _turned(radii, heights, diameter, height)


@explains_options
def bowl(diameter: float = 0.14, height: float = 0.055) -> Mesh:
    """Return a bowl with a flat foot."""
    slopes = np.linspace(0.45, np.pi / 2, 9)
    radii, heights = np.sin(slopes), 1 - np.cos(slopes) / np.cos(slopes[0])
    inside_radii, inside_heights = 0.93 * radii[::-1], 0.1 + 0.9 * heights[::-1]
    return _turned([0, *radii, *inside_radii, 0], [0, *heights, *inside_heights, 0.1], diameter, height)


@explains_options
def spool(diameter: float = 0.1, height: float = 0.06) -> Mesh:
    """Return a reel: a core between two wide flanges."""
    return _turned([0, 1, 1, 0.4, 0.4, 1, 1, 0], [0, 0, 0.1, 0.1, 0.9, 0.9, 1, 1], diameter, height)


@explains_options
def cone(diameter: float = 0.08, height: float = 0.1) -> Mesh:
    """Return a cone whose tip is cut off."""
    return _turned([0, 1, 0.25, 0], [0, 0, 1, 1], diameter, height)


@explains_options
def bracket(length: float = 0.1, height: float = 0.04) -> Mesh:
    """Return an angle bracket that stands on its edge. Its long leg lies along x."""
    outline = np.array([(0, 0), (1, 0), (1, 0.12), (0.12, 0.12), (0.12, 0.7), (0, 0.7)])
    return extruded(outline * as_positive(length, "length"), as_positive(height, "height"))


@explains_options
def hammer(length: float = 0.22, height: float = 0.024) -> Mesh:
    """Return a hammer that lies flat, with its head at the far end of x."""
    one_side = np.array([(0, 0.05), (0.82, 0.05), (0.82, 0.22), (1, 0.22)])
    outline = np.vstack([one_side * (1, -1), one_side[::-1]])
    return extruded(outline * as_positive(length, "length"), as_positive(height, "height"))


@explains_options
def nut(diameter: float = 0.07, height: float = 0.03) -> Mesh:
    """Return a six-sided nut with a plain hole. The diameter is across its corners."""
    radius = as_positive(diameter, "diameter") / 2
    outline = _regular_polygon(radius, corners=6)
    hole = _regular_polygon(0.55 * radius, corners=SECTORS)
    return extruded(outline, as_positive(height, "height"), [hole])


def _regular_polygon(radius: float, corners: int) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _turned(radii: list[float], heights: list[float], diameter: float, height: float) -> Mesh:
    sizes = as_positive(diameter, "diameter") / 2, as_positive(height, "height")
    return revolved(np.column_stack([radii, heights]) * sizes)


#: Each takes a size across and a height.
PARTS: dict[str, Callable[..., Mesh]] = {
    "mug": mug,
    "bottle": bottle,
    "bowl": bowl,
    "spool": spool,
    "cone": cone,
    "bracket": bracket,
    "hammer": hammer,
    "nut": nut,
}
