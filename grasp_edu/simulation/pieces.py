"""An object as convex pieces. MuJoCo would fill in the hollows of a concave one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from .._validation import Floats, brief
from ..errors import GraspError
from ..shapes import Body, Box, Cylinder, Ellipse, Mesh, Polygon, Shape, Sphere
from .patches import Patches
from .plates import TrianglePlates, convex_parts, prism

# An outline of more vertices than this is given to the engine only where the fingers are.
_MANY_VERTICES = 2000

#: One of MuJoCo's own solids, or the corners of a convex one, about the object's centroid.
Piece = dict[str, Any] | Floats


class Pieces(Protocol):
    def near(self, points: Floats, reach: float) -> dict[Any, Any]:
        """At least the pieces that are within reach of any of ``(n, d)`` points, each under a name."""


@dataclass(frozen=True)
class Whole:
    """So few pieces that the engine may as well have them all."""

    pieces: list[Piece]

    def near(self, points: Floats, reach: float) -> dict[Any, Piece]:
        return dict(enumerate(self.pieces))


def pieces(shape: Body, tolerance: float) -> Pieces:
    """An object's pieces. Those of an intricate one may be off by ``tolerance``, in metres."""
    if isinstance(shape, Box):
        return Whole([{"type": "box", "size": shape.half_sizes}])
    if isinstance(shape, Sphere):
        return Whole([{"type": "sphere", "size": shape.radius}])
    if isinstance(shape, Cylinder):
        return Whole([{"type": "cylinder", "size": (shape.diameter / 2, shape.height / 2)}])
    if isinstance(shape, Ellipse):
        # The fingers stay in the plane z = 0, so they meet only the equator.
        if shape.a == shape.b:
            return Whole([{"type": "sphere", "size": shape.a}])
        return Whole([{"type": "ellipsoid", "size": (shape.a, shape.b, min(shape.a, shape.b))}])
    if isinstance(shape, Polygon) and (shape.holes or len(shape.vertices) > _MANY_VERTICES):
        return _cached(TrianglePlates, shape, tolerance)
    if isinstance(shape, Shape):
        return Whole([prism(part, shape.radius) for part in convex_parts(shape.outline() - shape.centroid)])
    if not (hasattr(shape, "vertices") and hasattr(shape, "faces")):
        raise GraspError(
            f"The engine needs the surface of {brief(shape)} as triangles. Give it the attributes vertices, "
            "(n, 3), and faces, (m, 3), each of which runs counter-clockwise as seen from outside."
        )
    return _cached(Patches, shape, tolerance) if isinstance(shape, Mesh) else Patches(shape, tolerance)


@lru_cache(maxsize=1)
def _cached(kind: Callable[[Any, float], Pieces], shape: Body, tolerance: float) -> Pieces:
    """The next trial on this object can use the pieces that this one makes."""
    return kind(shape, tolerance)
