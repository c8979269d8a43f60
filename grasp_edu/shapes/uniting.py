"""Unions and differences of solids, which manifold3d computes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._validation import Bools, Floats, Indices
from ..errors import GraspError
from .probing import crossings
from .triangles import area_vectors, compacted, edges, groups, lids, members_of, sides, volume_and_centroid

MOST_UNITED = 10_000
# Files round their coordinates, so faces touch if they are this close, against the largest coordinate.
_TOUCHING = 1e-6
_PROBES = 500

#: The vertices and the faces of one body. The faces' normals point outward.
Piece = tuple[Floats, Indices]


def united(vertices: Floats, faces: Indices, bodies: Indices) -> tuple[Floats, Indices, int]:
    """The surface of the bodies' union, and the number of separate bodies in it.

    ``bodies`` labels each face. If no bodies touch or overlap, the vertices and faces come back unchanged.
    """
    labels, bodies = np.unique(bodies, return_inverse=True)
    if len(labels) == 1:
        return vertices, faces, 1
    members = members_of(bodies)
    gap = _TOUCHING * np.abs(vertices).max()
    pieces, solids = [], {}
    for body in np.flatnonzero(_have_neighbours(vertices[faces], bodies, gap)):
        piece = _piece(vertices, faces[members[body]])
        solid = _manifold(*piece)
        if not solid.is_empty():
            pieces.append(piece)
            solids[body] = solid
        elif _overlap(vertices[faces[members[body]]], vertices[faces[bodies != body]]):
            raise _faulty()

    union = _seamless_union(pieces, gap)
    if union.surface_area() >= (1 - 1e-9) * sum(solid.surface_area() for solid in solids.values()):
        return vertices, faces, len(labels)
    count = len(labels) - len(solids) + sum(shell.volume() > 0 for shell in union.decompose())
    other_faces = faces[~np.isin(bodies, list(solids))]
    vertices, faces = _joined((vertices, other_faces), _surface(union))
    return vertices, faces, count


def fused(vertices: Floats, faces: Indices) -> Piece | None:
    """Unite the closed solids that share edges, as the cubes of a grid do.

    Copies of a corner must have been merged already.
    The solids are told apart by the order of the faces, since a file lists one solid after another.
    The result is None if they cannot be told apart in that way.
    """
    edge, users = edges(faces)
    first, last = sides(faces).T
    forward, backward = (
        np.flatnonzero(way)[np.argsort(edge[way], kind="stable")] for way in (first < last, first > last)
    )
    if len(forward) != len(backward) or (edge[forward] != edge[backward]).any():
        return None
    solids = groups(len(faces), forward // 3, backward // 3)
    crowded = np.unique(solids[np.flatnonzero(users > 2) // 3])
    if len(crowded) < 2:
        return None
    _check_count(len(crowded))

    members = members_of(solids)
    pieces = []
    for solid in crowded:
        corners, triples = _piece(vertices, faces[members[solid]])
        is_inverted = volume_and_centroid(corners[triples])[0] < 0
        pieces.append((corners, triples[:, ::-1] if is_inverted else triples))
        is_listed_together = np.ptp(members[solid]) < len(triples)
        if not is_listed_together or _manifold(*pieces[-1]).is_empty():
            return None
    union = _seamless_union(pieces, _TOUCHING * np.abs(vertices).max())
    return _joined((vertices, faces[~np.isin(solids, crowded)]), _surface(union))


def combined(added: Sequence[Piece], removed: Sequence[Piece]) -> Piece:
    """The union of some solids, less the union of others."""
    material = [_manifold(*piece) for piece in added]
    cutters = [_manifold(*piece) for piece in removed]
    if any(solid.is_empty() for solid in material + cutters):
        raise _faulty()
    return _surface(_union(material) - _union(cutters))


def _piece(vertices: Floats, faces: Indices) -> Piece:
    """These faces alone. Unlike `compacted`, it takes no longer if the other faces have many corners."""
    used, renumbered = np.unique(faces, return_inverse=True)
    return vertices[used], renumbered.reshape(-1, 3)


def _joined(one: Piece, other: Piece) -> Piece:
    return compacted(np.vstack([one[0], other[0]]), np.vstack([one[1], other[1] + len(one[0])]))


def _check_count(bodies: int) -> None:
    if bodies > MOST_UNITED:
        raise GraspError(
            f"More than {MOST_UNITED:,} bodies touch or overlap, which is too many to unite. "
            "Unite them in your CAD program first."
        )


def _faulty() -> GraspError:
    return GraspError(
        "The bodies cannot be combined, because one of them has an edge that more than two faces share. "
        "Repair it, for example with Blender's 3D Print Toolbox, or use one body alone."
    )


def _have_neighbours(triangles: Floats, bodies: Indices, gap: float) -> Bools:
    """Whether each body's bounding box meets that of another body."""
    import shapely

    count = bodies.max() + 1
    low, high = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
    np.minimum.at(low, bodies, triangles.min(axis=1) - gap)
    np.maximum.at(high, bodies, triangles.max(axis=1) + gap)
    # The tree is planar, so it gets the two axes along which the bodies are spread most widely.
    z, x, y = np.argsort(np.ptp(low, axis=0))
    boxes = shapely.box(low[:, x], low[:, y], high[:, x], high[:, y])
    tree, found = shapely.STRtree(boxes), np.zeros(count, dtype=bool)
    for start in range(0, count, 100):
        one, other = tree.query(boxes[start : start + 100])
        one = one + start
        meet_along_z = (low[one, z] <= high[other, z]) & (low[other, z] <= high[one, z])
        found[other[(one != other) & meet_along_z]] = True
        _check_count(int(found.sum()))
    return found


def _overlap(one: Floats, other: Floats) -> bool:
    """Whether a sample of either set of triangles has a point inside the other set."""
    for probed, around in ((one, other), (other, one)):
        probes = probed[:: 1 + len(probed) // _PROBES].mean(axis=1)
        point, _, distance = crossings(probes, around)
        ahead, behind = (np.bincount(point[way * distance > 0], minlength=len(probes)) % 2 for way in (1, -1))
        if (ahead & behind).any():
            return True
    return False


def _grown(vertices: Floats, faces: Indices, distance: float) -> Piece:
    """The body with each corner moved outward, so that it reaches across a gap that rounding has left."""
    from trimesh import geometry, triangles, util

    corners = vertices[faces]
    of_faces = util.unitize(area_vectors(corners) / distance**2)
    normals = geometry.weighted_vertex_normals(len(vertices), faces, of_faces, triangles.angles(corners))
    return vertices + distance * normals, faces


def _manifold(vertices: Floats, faces: Indices) -> Any:
    """The body with a lid on each of its holes. The result is empty if the surface is still not sound."""
    import manifold3d

    rims = sides(faces)[edges(faces)[1] == 1]
    covers, holes = lids(vertices, rims)
    middles = covers[np.unique(holes, return_index=True)[1], 2]
    closed = np.vstack([faces, np.column_stack([rims[:, ::-1], len(vertices) + holes])])
    # A face keeps its id through every operation. The lids get the odd ones, so that they can be removed.
    numbers = np.arange(len(closed))
    ids = np.where(numbers < len(faces), 2 * numbers, 2 * numbers + 1)
    mesh = manifold3d.Mesh64(
        np.vstack([vertices, middles]), closed.astype(np.uint64), face_id=ids.astype(np.uint64)
    )
    try:
        return manifold3d.Manifold(mesh)
    except manifold3d.ManifoldError:
        return manifold3d.Manifold()


def _seamless_union(pieces: Sequence[Piece], gap: float) -> Any:
    """The union, in which faces that are less than about ``gap`` apart count as touching."""
    exact = _union([_manifold(*piece) for piece in pieces])
    grown = _union([_manifold(*_grown(*piece, gap)) for piece in pieces])
    return grown if grown.surface_area() < 0.9999 * exact.surface_area() else exact


def _union(solids: list[Any]) -> Any:
    import manifold3d

    return manifold3d.Manifold.batch_boolean(solids, manifold3d.OpType.Add)


def _surface(solid: Any) -> Piece:
    """The solid's triangles, without what remains of the lids."""
    mesh = solid.to_mesh64()
    is_lid = np.asarray(mesh.face_id) % 2 == 1
    return compacted(np.array(mesh.vert_properties), np.asarray(mesh.tri_verts)[~is_lid].astype(np.intp))
