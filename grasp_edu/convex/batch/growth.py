"""Margins from inside, without building whole hulls.

A small polytope starts within each hull. The point farthest beyond its nearest facet is added, again
and again, until no point is beyond that facet. It is then the nearest facet of the whole hull.
All the polytopes of a block grow in step, in shared arrays.
"""

import numpy as np
from numpy.typing import NDArray

from ..._validation import Bools, Floats, Indices

# A point this close to a facet's plane is on it.
_ON_PLANE = 1e-11
# A facet's corners are the bits of one 64-bit number.
_MOST_CORNERS = 64


def inside_margins(sets: Floats) -> Floats:
    """Take ``(n, m, d)`` points no longer than 1, whose hulls hold the origin, if only on the boundary."""
    corners, thickness = _first_simplices(sets)
    margins = np.where(thickness < 1e-13, 0.0, np.nan)
    solid = np.flatnonzero(thickness > 1e-5)
    if len(solid):
        margins[solid] = _grow(sets[solid], corners[solid])
    doubtful = (np.abs(margins) > _ON_PLANE) & (margins < 1e-7)
    return np.where(doubtful, np.nan, margins)


def _first_simplices(sets: Floats) -> tuple[Floats, Floats]:
    """Pick d + 1 points, each the farthest from the span of those before. Also give the least distance."""
    each = np.arange(len(sets))
    corners = [sets[each, np.einsum("nmd,nmd->nm", sets, sets).argmax(axis=1)]]
    rest = sets - corners[0][:, None]
    thickness = np.full(len(sets), np.inf)
    for _ in range(sets.shape[2]):
        distances = np.sqrt(np.einsum("nmd,nmd->nm", rest, rest))
        farthest = distances.argmax(axis=1)
        thickness = np.minimum(thickness, distances[each, farthest])
        corners.append(sets[each, farthest])
        along = rest[each, farthest] / np.maximum(distances[each, farthest], 1e-100)[:, None]
        rest = rest - (rest @ along[:, :, None]) * along[:, None]
    return np.stack(corners, axis=1), thickness


def _grow(sets: Floats, corners: Floats) -> Floats:
    """Grow each simplex until its nearest facet is one of the hull's. Return the margins, or NaN."""
    count, size, _ = corners.shape
    # A plane is (outward unit normal, offset). Column i of this inverse is the plane across from corner i.
    inverses = np.linalg.inv(np.concatenate([corners, -np.ones((count, size, 1))], axis=2))
    planes = _unit_normals(-inverses.transpose(0, 2, 1).reshape(-1, size))
    all_corners, each_corner = (1 << size) - 1, 1 << np.arange(size)
    members = np.tile((all_corners - each_corner).astype(np.uint64), count)  # each facet's corners, as bits
    owners = np.repeat(np.arange(count), size)  # the polytope that each facet belongs to

    margins, active = np.full(count, np.nan), np.arange(count)
    for corner in range(size, _MOST_CORNERS):
        table = _table(owners, len(active))
        offsets = np.append(planes[:, -1], np.inf)[table]  # the table's padding picks the inf
        nearest = planes[table[np.arange(len(active)), offsets.argmin(axis=1)]]
        reaches = (sets[active] @ nearest[:, :-1, None])[..., 0]
        gaps = reaches.max(axis=1) - nearest[:, -1]
        margins[active] = np.where(np.abs(gaps) <= 2 * _ON_PLANE, nearest[:, -1], np.nan)
        growing = gaps > 2 * _ON_PLANE
        if not growing.any():
            break

        points = np.column_stack([sets[active, reaches.argmax(axis=1)], -np.ones(len(active))])
        heights = np.einsum("fd,fd->f", planes, points[owners])
        seen = growing[owners] & (heights > _ON_PLANE)  # the facets that the new point lies beyond
        kept = growing[owners] & ~seen
        lost, stays = _horizon(members, owners, table, seen, ridge_corners=size - 2)
        # Any combination of a ridge's two planes contains the ridge. This one contains the new point too.
        new_planes = heights[lost, None] * planes[stays] - heights[stays, None] * planes[lost]
        new_members = (members[lost] & members[stays]) | np.uint64(1 << corner)

        renumbered = np.cumsum(growing) - 1  # the finished polytopes leave
        owners = renumbered[np.concatenate([owners[kept], owners[lost]])]
        order = np.argsort(owners, kind="stable")
        planes = np.concatenate([planes[kept], _unit_normals(new_planes)])[order]
        members = np.concatenate([members[kept], new_members])[order]
        owners, active = owners[order], active[growing]
    return margins


def _unit_normals(planes: Floats) -> Floats:
    return planes / np.sqrt(np.einsum("fd,fd->f", planes[:, :-1], planes[:, :-1]))[:, None]


def _table(owners: Indices, count: int) -> Indices:
    """One row of facet numbers for each polytope, padded with -1."""
    sizes = np.bincount(owners, minlength=count)
    places = np.arange(sizes.max())
    first_facets = np.cumsum(sizes) - sizes
    return np.where(places < sizes[:, None], first_facets[:, None] + places, -1)


def _horizon(
    members: NDArray[np.uint64], owners: Indices, table: Indices, seen: Bools, ridge_corners: int
) -> tuple[Indices, Indices]:
    """The pairs of a seen facet and an unseen one that share a ridge."""
    unseen = np.append(members * ~seen, np.uint64(0))[table]
    facing = np.flatnonzero(seen)
    lost, stays = [], []
    for part in np.array_split(facing, 1 + len(facing) * table.shape[1] // 100_000):
        shared = np.bitwise_count(unseen[owners[part]] & members[part, None])
        row, place = np.divmod(np.flatnonzero(shared == ridge_corners), table.shape[1])
        lost.append(part[row])
        stays.append(table[owners[part[row]], place])
    return np.concatenate(lost), np.concatenate(stays)
