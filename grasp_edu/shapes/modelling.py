"""Building meshes: turning a profile about an axis, raising an outline, and covering a built-in solid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, brief
from ..errors import GraspError
from .cloud import Cloud
from .mesh import Mesh
from .solids import Box, Cylinder, Sphere
from .triangles import filling

SECTORS = 48


def rings(profile: ArrayLike, angles: Floats) -> Floats:
    """Turn each ``(radius, z)`` of a profile about the z axis, through the angles: ``(p, a, 3)``."""
    radii, heights = np.asarray(profile, dtype=float).T[:, :, None]
    return np.stack(np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights), axis=-1)


def skin(loops: Floats) -> Floats:
    """Join each of ``(p, a, 3)`` closed loops to the next: ``(p − 1, a)`` patches of two triangles."""
    ahead = np.roll(loops, -1, axis=1)
    corners = np.stack([loops[:-1], ahead[:-1], ahead[1:], loops[1:]], axis=2)
    return corners[:, :, [[0, 1, 2], [0, 2, 3]]]


def from_triangles(*patches: Floats) -> Mesh:
    # Rounding makes the copies of a corner equal, however each was computed.
    corners = np.concatenate([patch.reshape(-1, 3) for patch in patches]).round(12)
    return Mesh(corners, np.arange(len(corners)).reshape(-1, 3))


def revolved(profile: ArrayLike, sectors: int = SECTORS) -> Mesh:
    """The solid that a lathe would make. The profile starts and ends on the axis, or at one point."""
    return from_triangles(skin(rings(profile, np.linspace(0, 2 * np.pi, sectors, endpoint=False))))


def extruded(outline: ArrayLike, height: float, holes: Sequence[ArrayLike] = ()) -> Mesh:
    """The solid that stands on an outline in the plane z = 0."""
    import shapely

    def raised(points: ArrayLike, z: float) -> Floats:
        return np.insert(np.asarray(points, dtype=float), 2, z, axis=-1)

    flat = filling(shapely.Polygon(outline, holes))
    walls = [skin(np.stack([raised(loop, 0), raised(loop, height)])) for loop in (outline, *holes)]
    return from_triangles(raised(flat[:, ::-1], 0), raised(flat, height), *walls)


def as_mesh(solid: Any, caller: str) -> Mesh:
    """Return a mesh as it is, and for a built-in solid, a mesh that just encloses it.

    A gripper that misses the enclosing mesh therefore misses the solid too.
    """
    if isinstance(solid, Mesh):
        return solid
    if isinstance(solid, Box):
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * solid.half_sizes[:2]
        return extruded(square, solid.height).moved(shift=(0, 0, -solid.height / 2))
    sectors = 128
    swell = 1 / np.cos(np.pi / sectors)  # a polygon with this radius has sides that touch the unit circle
    if isinstance(solid, Cylinder):
        rim, top = swell * solid.diameter / 2, solid.height / 2
        return revolved([(0, -top), (rim, -top), (rim, top), (0, top)], sectors)
    if isinstance(solid, Sphere):
        slopes = np.linspace(0, np.pi, sectors // 2 + 1)
        half_circle = np.column_stack([np.sin(slopes), -np.cos(slopes)])
        return revolved(swell**2 * solid.radius * half_circle, sectors)
    if hasattr(solid, "extruded"):
        advice = "A drawing is flat. Give it a thickness in metres first, as in part.extruded(0.01)."
    elif isinstance(solid, Cloud):
        advice = "A cloud has only points, and no surface between them. Load a mesh of the same part."
    else:
        advice = "Try shapes.parts.mug(), or read a file with shapes.load."
    raise GraspError(f"{caller} takes a Mesh, a Box, a Cylinder or a Sphere, not {brief(solid)}. {advice}")
