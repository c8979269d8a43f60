"""A surface of triangles as convex pieces, which are made only where a finger goes.

The surface is cut in two, again and again, until each patch is nearly convex or has only a few faces.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
import scipy

from .._validation import Bools, Floats, Indices
from ..shapes.triangles import area_vectors, areas_of

# A patch that is less than this many tolerances across counts as convex, and is never cut.
_SMALLEST = 20
# Any larger patch is cut if it has more triangles than this.
_MANY_TRIANGLES = 600
# Otherwise, a concave patch is cut only if it has more faces than this. If not, each face is a piece.
_FEW_FACES = 8
# A piece of more corners than this loses those that add next to nothing, since each slows the engine.
_MANY_CORNERS = 60
# Cuts are a little off the middle, where a symmetrical part has its corners and its contacts.
_CUT_AT = 0.4629


class Patches:
    """The pieces of a solid that has ``vertices`` and ``faces``. They fill in hollows up to ``tolerance``."""

    def __init__(self, solid: Any, tolerance: float) -> None:
        self.solid, self.tolerance = solid, tolerance
        triangles = np.asarray(solid.vertices, dtype=float)[solid.faces]
        vectors = area_vectors(triangles)
        areas = np.linalg.norm(vectors, axis=1)
        real = np.flatnonzero(areas > 1e-11 * solid.radius**2)
        self.outward = vectors / np.maximum(areas, 1e-300)[:, None]
        self._whole = _Patch(self, triangles[real], real)
        self._made: dict[Any, Floats] = {}

    def near(self, points: Floats, reach: float) -> dict[Any, Floats]:
        """The corners of each piece within reach of any of the points, about the centroid, by name."""
        found: dict[Any, tuple[Floats, Indices] | None] = {}
        waiting = [(self._whole, points)]
        while waiting:
            patch, close = waiting.pop()
            gaps = close - close.clip(patch.low, patch.high)
            close = close[(gaps**2).sum(axis=1) <= reach**2]
            if not len(close):
                continue
            if patch.halves:
                waiting += [(half, close) for half in patch.halves]
            elif patch.is_convex:
                found[patch] = patch.triangles, patch.faces
            else:  # each face is a piece of its own, and None marks that it has not been looked up
                found |= dict.fromkeys(np.unique(patch.faces).tolist())
        new = {name: found[name] or self._one_face(name) for name in found if name not in self._made}
        if new:
            corners = self._thickened(list(new.values()))
            self._made.update(zip(new, corners, strict=True))
        return {name: self._made[name] for name in found}

    def _one_face(self, face: int) -> tuple[Floats, Indices]:
        triangle = np.asarray(self.solid.vertices, dtype=float)[self.solid.faces[face]]
        return triangle[None], np.array([face])

    def _thickened(self, patches: list[tuple[Floats, Indices]]) -> list[Floats]:
        """Give each patch one more corner, in the material under its largest triangle."""
        rows = []
        for triangles, faces in patches:
            areas = areas_of(triangles)
            largest = areas.argmax()
            rows.append((triangles[largest].mean(axis=0), -self.outward[faces[largest]], areas.sum() ** 0.5))
        middles, inward, depths = (np.array(column) for column in zip(*rows, strict=True))
        # The new corner may go at most halfway to the far side of the material.
        rays, far_side, _ = self.solid._cast(middles, inward)
        np.minimum.at(depths, rays, np.linalg.norm(far_side - middles[rays], axis=1) / 2)
        tips = middles + depths[:, None] * inward
        return [
            _thinned(np.vstack([_corners(triangles), tip]) - self.solid.centroid, self.tolerance / 10)
            for (triangles, _), tip in zip(patches, tips, strict=True)
        ]


class _Patch:
    """All the surface that lies in one box. Each of its triangles is a part of one of the solid's faces."""

    def __init__(self, owner: Patches, triangles: Floats, faces: Indices) -> None:
        self._owner, self.triangles, self.faces = owner, triangles, faces
        self.low = np.array([triangles[:, :, axis].min() for axis in range(3)])
        self.high = np.array([triangles[:, :, axis].max() for axis in range(3)])

    @cached_property
    def is_convex(self) -> bool:
        """Whether each triangle, going outward, leaves the patch's hull within the tolerance."""
        tolerance = self._owner.tolerance
        if (self.high - self.low).max() < _SMALLEST * tolerance:
            return True
        if len(self.triangles) > _MANY_TRIANGLES:
            return False
        middles, outward = self.triangles.mean(axis=1), self._owner.outward[self.faces]
        behind = middles[0] - tolerance * outward[0]  # a flat patch would have no hull
        normals, offsets = _planes(np.vstack([_corners(self.triangles), behind]))
        depths = -(middles @ normals.T + offsets)  # (triangles, planes of the hull)
        slopes = outward @ normals.T
        leaves_in_time = (slopes > 0.1) & (depths <= tolerance * slopes)
        return bool(leaves_in_time.any(axis=1).all())

    @cached_property
    def halves(self) -> list[_Patch]:
        """The two halves, or an empty list if the patch is not to be cut."""
        if self.is_convex or (
            len(self.faces) <= _MANY_TRIANGLES and len(np.unique(self.faces)) <= _FEW_FACES
        ):
            return []
        axis = (self.high - self.low).argmax()
        level = self.low[axis] + _CUT_AT * (self.high - self.low)[axis]
        sides = cut(self.triangles, int(axis), level)
        halves = [_Patch(self._owner, triangles, self.faces[rows]) for triangles, rows in sides]
        del self.triangles, self.faces  # or a large mesh would be kept once for each level
        return halves


def cut(triangles: Floats, axis: int, level: float) -> list[tuple[Floats, Indices]]:
    """The triangles below a plane and those above it, each with the rows that they came from."""
    above = triangles[:, :, axis] > level
    counts = above.sum(axis=1)
    crossed = np.flatnonzero((counts == 1) | (counts == 2))
    # One corner, a, is alone on its side. The plane meets the sides ab and ac at p and q.
    alone_above = counts[crossed] == 1
    alone = (above[crossed] == alone_above[:, None]).argmax(axis=1)
    a, b, c = (triangles[crossed, (alone + turn) % 3] for turn in range(3))
    p, q = (a + (end - a) * ((level - a[:, axis]) / (end - a)[:, axis])[:, None] for end in (b, c))
    # So the triangle becomes apq on the side of a, and pbc and pcq on the other side.
    parts = np.stack([a, p, q, p, b, c, p, c, q], axis=1).reshape(-1, 3, 3)
    part_above = np.column_stack([alone_above, ~alone_above, ~alone_above]).ravel()
    part_rows = np.repeat(crossed, 3)

    def gather(whole: Bools, chosen_parts: Bools) -> tuple[Floats, Indices]:
        rows = np.concatenate([np.flatnonzero(whole), part_rows[chosen_parts]])
        return np.concatenate([triangles[whole], parts[chosen_parts]]), rows

    return [gather(counts == 0, ~part_above), gather(counts == 3, part_above)]


def _corners(triangles: Floats) -> Floats:
    """The triangles' corners, without repeats."""
    points = triangles.reshape(-1, 3)
    points = points[np.lexsort(points.T)]
    return points[np.append(True, np.diff(points, axis=0).any(axis=1))]


def _planes(points: Floats) -> tuple[Floats, Floats]:
    """The outward normals of the points' hull, and its offsets. QJ lets many points lie in one plane."""
    equations = scipy.spatial.ConvexHull(points, qhull_options="QJ").equations
    return equations[:, :3], equations[:, 3]


def _thinned(corners: Floats, tolerance: float) -> Floats:
    """Some of the corners, whose hull is within the tolerance of them all. The last always stays."""
    if len(corners) <= _MANY_CORNERS:
        return corners
    kept = np.zeros(len(corners), dtype=bool)
    kept[:: len(corners) // 8] = True  # start from about eight, and add those that are left outside
    kept[-1] = True
    while True:
        normals, offsets = _planes(corners[kept])
        heights = np.where(kept, 0, normals @ corners.T + offsets[:, None])
        beyond = heights.max(axis=1) > tolerance
        if not beyond.any():
            return corners[kept]
        kept[heights[beyond].argmax(axis=1)] = True
