"""A solid of any shape, whose surface is made of triangles."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._files import write_new
from .._validation import Floats, Indices, as_floats, as_positive, as_vector, explains_options, read_only
from ..errors import GraspError
from .body import sides_text
from .mending import mended
from .self_intersection import refuse_self_intersection
from .shells import wound_outward
from .solids import Solid
from .surface import Surface
from .triangles import area_vectors, compacted, edges, lids, seams, sides, volume_and_centroid
from .uniting import united

MAX_FACES = 2_000_000

#: Faces that meet at more than this make a sharp edge. Gentler ones stand for a curved surface.
SHARP_ANGLE = np.radians(30)


class Mesh(Solid):
    """A solid whose surface is made of triangles. They may wind either way, and may leave small holes.

    Bodies that touch or overlap are replaced by their union. A surface that passes through itself is
    refused. Lesson 17 grasps meshes.

    Parameters
    ----------
    vertices : (n, 3) array
        The corners, in metres. Copies of a corner are merged, and hairline cracks are closed.
    faces : (m, 3) array of int
        Each triangle's three rows of ``vertices``. They are stored counter-clockwise, as seen from outside.

    Attributes
    ----------
    watertight : bool
        Whether the surface is closed. If not, ``volume`` and ``centroid`` are only estimates,
        made by covering each hole with a flat lid.

    Examples
    --------
    >>> corners = [(0, 0, 0), (0.03, 0, 0), (0, 0.03, 0), (0, 0, 0.06)]
    >>> Mesh(corners, [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)])
    <Mesh: 4 faces, 30 × 30 × 60 mm>
    """

    @explains_options
    def __init__(self, vertices: ArrayLike, faces: ArrayLike) -> None:
        corners, triples = mended(*_checked(vertices, faces))
        if not area_vectors(corners[triples]).any():
            raise GraspError("None of these faces has any area. Give triangles that enclose a solid.")
        skin = wound_outward(corners, triples)
        # Only bodies can be united, so any flat sheet stays as it is.
        is_body = skin.has_volume[skin.bodies]
        if skin.has_volume.sum() < 2:
            self._measure(skin.vertices, skin.faces, bodies=1)
        else:
            corners, triples, count = united(skin.vertices, skin.faces[is_body], skin.bodies[is_body])
            sheets = skin.faces[~is_body] + len(corners)
            corners, triples = compacted(np.vstack([corners, skin.vertices]), np.vstack([triples, sheets]))
            self._measure(corners, triples, count)
        refuse_self_intersection(self.vertices, self.faces)

    @classmethod
    def _as_is(cls, vertices: Floats, faces: Indices, bodies: int) -> Mesh:
        """Make a mesh without repairing it. The faces must already be joined, and wound outward."""
        mesh = cls.__new__(cls)
        mesh._measure(as_floats(vertices, "vertices"), faces, bodies)
        return mesh

    def _measure(self, vertices: Floats, faces: Indices, bodies: int) -> None:
        self.vertices = read_only(vertices)
        self.faces = faces
        self._bodies = bodies
        self.faces.flags.writeable = False
        users = edges(faces)[1]
        self.watertight = not (users % 2).any()
        covers, _ = lids(vertices, sides(faces)[users != 2])
        self.volume, centroid = volume_and_centroid(np.concatenate([vertices[faces], covers]))
        self.area = float(self._areas.sum())
        self.extents, self.centroid = read_only(np.ptp(vertices, axis=0)), read_only(centroid)
        if self.volume <= 1e-9 * self.area * self.extents.max():
            raise GraspError("These faces enclose no volume. Give the whole surface of a solid, not a sheet.")
        self.radius = float(np.linalg.norm(vertices - centroid, axis=1).max())

    @explains_options
    def moved(self, turn: ArrayLike = (0, 0, 0), shift: ArrayLike = (0, 0, 0)) -> Mesh:
        """Return a copy, turned about the origin by a rotation vector in radians, and then shifted."""
        import scipy

        turn = as_vector(turn, "turn", 3, "an axis times an angle in radians")
        rotation = scipy.spatial.transform.Rotation.from_rotvec(turn).as_matrix()
        vertices = self.vertices @ rotation.T + as_vector(shift, "shift", 3, "x, y and z")
        return Mesh._as_is(vertices, self.faces, self._bodies)

    @explains_options
    def scaled(self, factor: float) -> Mesh:
        """Return a copy whose every coordinate is multiplied by the factor."""
        return Mesh._as_is(self.vertices * as_positive(factor, "factor"), self.faces, self._bodies)

    @explains_options
    def to_stl(self, path: str | Path) -> Path:
        """Write an STL file in millimetres, as CAD programs expect. A different file is never overwritten."""
        import trimesh

        if isinstance(path, str | Path) and Path(path).suffix.lower() != ".stl":
            raise GraspError(f"The name of an STL file must end in .stl, but it is {str(path)!r}.")
        in_millimetres = trimesh.Trimesh(1000 * self.vertices, self.faces, process=False)
        return write_new(path, trimesh.exchange.stl.export_stl(in_millimetres))

    def wires(self) -> list[Floats]:
        return list(self._sharp_edges)

    @cached_property
    def _surface(self) -> Surface:
        return Surface(self.vertices, self.faces, self.centroid, self.radius)

    @cached_property
    def _area_vectors(self) -> Floats:
        return area_vectors(self.vertices[self.faces])

    @cached_property
    def _areas(self) -> Floats:
        return np.linalg.norm(self._area_vectors, axis=1)

    @cached_property
    def _sharp_edges(self) -> Floats:
        """The two ends of each, ``(e, 2, 3)``. The rim of a hole counts."""
        pairs, sharp = seams(self.faces)
        one, other = pairs.T // 3
        alignment = (self._area_vectors[one] * self._area_vectors[other]).sum(axis=1)
        sharp[pairs[:, 0]] = alignment < np.cos(SHARP_ANGLE) * self._areas[one] * self._areas[other]
        return self.vertices[sides(self.faces)[sharp]]

    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        nearest, normals = self._surface.nearest(points.reshape(-1, 3))
        return nearest.reshape(points.shape), normals.reshape(points.shape)

    def _sample_contacts(self, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        chosen = rng.choice(len(self.faces), count, p=self._areas / self._areas.sum())
        weights = rng.dirichlet([1, 1, 1], count)
        points = (weights[:, :, None] * self.vertices[self.faces[chosen]]).sum(axis=1)
        return points, -self._area_vectors[chosen] / self._areas[chosen, None]

    def _distance_to_corner(self, points: Floats) -> Floats:
        starts, spans = self._sharp_edges[:, 0], self._sharp_edges[:, 1] - self._sharp_edges[:, 0]
        distances = np.empty(len(points))
        for index, point in enumerate(points):
            shares = (((point - starts) * spans).sum(axis=1) / (spans**2).sum(axis=1)).clip(0, 1)
            gaps = starts + shares[:, None] * spans - point
            distances[index] = np.linalg.norm(gaps, axis=1).min(initial=np.inf)
        return distances

    def _cast(self, starts: Floats, directions: Floats) -> tuple[Indices, Floats, Floats]:
        return self._surface.all_hits(starts, directions)

    def __reduce__(self) -> tuple[type, tuple[Floats, Indices]]:
        return type(self), (self.vertices, self.faces)  # the ray engine cannot be copied

    def __repr__(self) -> str:
        caution = "" if self.watertight else "; not watertight, so its volume and centroid are estimates"
        if self._bodies > 1:
            caution += f"; {self._bodies:,} bodies"
        return f"<Mesh: {len(self.faces):,} faces, {sides_text(1000 * self.extents)} mm{caution}>"


def _checked(vertices: Any, faces: Any) -> tuple[Floats, Indices]:
    corners, triples = as_floats(vertices, "vertices"), as_floats(faces, "faces")
    for name, array, row in (("vertices", corners, "x, y and z"), ("faces", triples, "three corners")):
        if array.ndim != 2 or array.shape[1] != 3 or not len(array):
            raise GraspError(f"Each row of {name} must hold {row}, but its shape is {array.shape}.")
    if len(triples) > MAX_FACES:
        raise GraspError(
            f"A mesh may have {MAX_FACES:,} faces, and this one has {len(triples):,}. Simplify it first."
        )
    if (triples % 1).any() or triples.min() < 0 or triples.max() >= len(corners):
        raise GraspError(f"faces must hold rows of vertices: whole numbers from 0 to {len(corners) - 1}.")
    return corners, triples.astype(np.intp)
