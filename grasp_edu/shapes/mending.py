"""Joining triangles into a surface: at copies of a corner, across hairline cracks, and at T-junctions."""

import numpy as np

from .._validation import Floats, Indices
from .probing import within
from .triangles import areas_of, compacted, edges, firsts, groups, sides
from .uniting import fused

# Corners that fall in one cell of a grid this fine, across the whole object, are one corner.
_CELLS = 1_000_000
# A crack is closed if it is this narrow, against the square root of the area: 0.01 mm for a mug.
_HAIRLINE = 5e-5
# Past either of these the triangles are loose, and searching among them would take minutes.
_MOST_OPEN_SIDES = 200_000
_MOST_TRIES = 5_000_000


def mended(vertices: Floats, faces: Indices) -> tuple[Floats, Indices]:
    """Join the triangles wherever they meet. A sound surface comes back as it is, in the same order."""
    vertices, faces = compacted(vertices, faces)
    merged = _proper(_first_copies(vertices)[faces])
    faces = _distinct(merged)
    users = edges(faces)[1]
    # Repeated faces, or an edge with more than two faces, are a sign of solids that touch.
    solids_may_touch = len(faces) < len(merged) or (users > 2).any()
    if solids_may_touch and (union := fused(vertices, merged)):
        vertices, faces = union
        users = edges(faces)[1]
    width = _HAIRLINE * np.sqrt(areas_of(vertices[faces]).sum())
    if 0 < (users == 1).sum() <= _MOST_OPEN_SIDES:
        faces = _welded(vertices, faces, np.flatnonzero(users == 1), width)
        open_sides = np.flatnonzero(edges(faces)[1] == 1)
        if len(open_sides):
            faces = _split_at_junctions(vertices, faces, open_sides, width)
    return compacted(vertices, faces)


def _proper(faces: Indices) -> Indices:
    """Drop the faces that use a corner twice."""
    return faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _first_copies(vertices: Floats) -> Indices:
    """For each corner, the first that is in the same place. STL files and texture seams make copies."""
    offsets = vertices - vertices.min(axis=0)
    cells = np.rint(offsets / (offsets.max() or 1) * _CELLS).astype(np.intp)
    return firsts(np.ravel_multi_index(tuple(cells.T), (_CELLS + 1,) * 3))


def _distinct(faces: Indices) -> Indices:
    """Drop the faces that use a corner twice, and the copies of a face."""
    faces = _proper(faces)
    ordered = np.sort(faces, axis=1)
    order = np.lexsort(ordered.T)
    same = (ordered[order[1:]] == ordered[order[:-1]]).all(axis=1)
    if not same.any():
        return faces
    is_repeated = np.r_[same, False] | np.r_[False, same]
    one_copy = np.delete(faces, order[1:][same], axis=0)
    no_copies = np.delete(faces, order[is_repeated], axis=0)
    # Two solids that share some faces each have a copy. Those are a wall inside the whole, so both go.
    # The sign of such a wall is that some edges have an odd number of faces with it, and none do without it.
    users = edges(one_copy)[1]
    may_be_wall = len(no_copies) > 0 and users.min() > 1 and (users % 2).any()
    if may_be_wall and not (edges(no_copies)[1] % 2).any():
        return no_copies
    return one_copy


def _welded(vertices: Floats, faces: Indices, open_sides: Indices, width: float) -> Indices:
    """Merge the corners that face each other across a crack."""
    import scipy

    rim = np.unique(sides(faces)[open_sides])
    close = scipy.spatial.KDTree(vertices[rim]).query_pairs(width, output_type="ndarray")
    if not len(close):
        return faces
    merged = np.arange(len(vertices))
    merged[rim] = rim[firsts(groups(len(rim), *close.T))]
    return _distinct(merged[faces])


def _split_at_junctions(vertices: Floats, faces: Indices, open_sides: Indices, width: float) -> Indices:
    """Where a corner of one face lies part of the way along a side of another, cut that other face there."""
    import scipy

    ends = sides(faces)[open_sides]
    rim = np.unique(ends)
    starts, spans = vertices[ends[:, 0]], vertices[ends[:, 1]] - vertices[ends[:, 0]]
    middles, reaches = starts + spans / 2, np.linalg.norm(spans, axis=1) / 2
    tree = scipy.spatial.KDTree(vertices[rim])
    # Estimate the work from a sample of about 200 sides.
    step = 1 + len(ends) // 200
    sampled_tries = tree.query_ball_point(middles[::step], reaches[::step], return_length=True).sum()
    if step * sampled_tries > _MOST_TRIES:
        return faces
    cuts: dict[int, list[tuple[float, int]]] = {}
    for near, side in within(tree, middles, reaches):
        offsets = vertices[rim[near]] - starts[side]
        shares = (offsets * spans[side]).sum(axis=1) / (spans[side] ** 2).sum(axis=1)
        on_side = np.linalg.norm(offsets - shares[:, None] * spans[side], axis=1) < width
        on_side &= (faces[open_sides[side] // 3] != rim[near, None]).all(axis=1)
        for cut, share, corner in zip(
            open_sides[side[on_side]], shares[on_side], rim[near[on_side]], strict=True
        ):
            cuts.setdefault(cut, []).append((share, corner))

    cut_faces = sorted({side // 3 for side in cuts})
    pieces = []
    for face in cut_faces:
        stops = [[corner for _, corner in sorted(cuts.get(3 * face + side, []))] for side in range(3)]
        pieces += _cut(faces[face].tolist(), stops)
    return _distinct(np.vstack([np.delete(faces, cut_faces, axis=0), pieces])) if pieces else faces


def _cut(corners: list[int], stops: list[list[int]]) -> list[list[int]]:
    """Split a triangle into smaller ones. ``stops`` lists the new corners along each of its three sides."""
    if not any(stops):
        return [corners]
    if not stops[0]:
        return _cut(corners[1:] + corners[:1], stops[1:] + stops[:1])
    a, b, c = corners
    half = len(stops[0]) // 2
    before, middle, after = stops[0][:half], stops[0][half], stops[0][half + 1 :]
    return _cut([a, middle, c], [before, [], stops[2]]) + _cut([middle, b, c], [after, stops[1], []])
