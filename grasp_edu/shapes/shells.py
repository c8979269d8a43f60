"""Telling a surface's inside from its outside, however its faces wind.

A *patch* is a set of faces that join edge to edge. A *shell* is a closed patch, or some open ones that touch.
A *body* is a shell, with the shells of its cavities.
"""

from typing import NamedTuple

import numpy as np

from .._validation import Bools, Floats, Indices
from ..errors import GraspError
from .probing import AXES, crossings
from .triangles import (
    area_vectors,
    areas_of,
    compacted,
    edges,
    groups,
    lids,
    members_of,
    paired,
    sides,
    totals,
)

# A shell is only a sheet if covering its holes would add more than this share to its area.
_MOST_MISSING = 0.4
# Only so many patches are probed, the largest first.
_MOST_PROBED = 2000
#: Each closed shell must be tested against the others, to see whether it is a cavity.
MOST_SHELLS = 10_000
# A patch or a shell is tested with lines through this many of its faces.
_PROBES = 15
# A probe this near to a face, against the object's size, is on it.
_TOUCHING = 1e-5


class Skin(NamedTuple):
    vertices: Floats
    #: Counter-clockwise, as seen from the air.
    faces: Indices
    #: The body that each face belongs to.
    bodies: Indices
    #: Whether each body encloses something, and is not a sheet.
    solid: Bools
    #: Whether each body would enclose something if its holes were covered, as even a dome does.
    has_volume: Bools
    #: The area of each body's widest opening, as a share of its surface.
    opening: Floats
    #: The same, among the openings that have a flat rim, as a cup has.
    flat_opening: Floats
    #: Whether each face is on a shell that is taken for a cavity, although the file winds it like a solid.
    doubtful: Bools


def wound_outward(vertices: Floats, faces: Indices) -> Skin:
    """Turn faces over until every normal points out of the material, and sort the faces into bodies."""
    centered = (vertices - vertices.mean(axis=0)) / np.ptp(vertices, axis=0).max()
    edge, users = edges(faces)
    areas = areas_of(centered[faces])
    turn, patches = _patches(faces, paired(edge, users), areas)
    shells = _shells(faces, patches, edge, users)

    inward, buried = _probe_patches(centered[_turned(faces, turn)], areas, patches, shells)
    buried[patches[np.flatnonzero(users == 1) // 3]] = False  # a wall inside has no free edge
    if buried.any() and not buried.all():
        return wound_outward(*compacted(vertices, faces[~buried[patches]]))
    turn ^= inward[patches]

    volumes, missing, widest, flat = _enclosed(centered, faces, turn, shells, np.flatnonzero(users != 2))
    has_volume = np.abs(volumes) > 1e-7 * np.bincount(shells, areas) ** 1.5
    solid = has_volume & (missing <= _MOST_MISSING)
    hosts = _hosts(centered[faces], areas, shells, np.where(solid, np.abs(volumes), 0))
    is_cavity = hosts != np.arange(len(hosts))
    turn ^= ((volumes < 0) != is_cavity)[shells]
    outer, bodies = np.unique(hosts, return_inverse=True)
    return Skin(
        vertices,
        _turned(faces, turn),
        bodies=bodies[shells],
        solid=solid[outer],
        has_volume=has_volume[outer],
        opening=widest[outer],
        flat_opening=flat[outer],
        doubtful=(is_cavity & (volumes * volumes[hosts] > 0))[shells],
    )


def _turned(faces: Indices, turn: Bools) -> Indices:
    return np.where(turn[:, None], faces[:, ::-1], faces)


def _patches(faces: Indices, pairs: Indices, areas: Floats) -> tuple[Bools, Indices]:
    """Whether each face must be turned over to agree with most of its patch, and that patch's label."""
    count, starts = len(faces), faces.ravel()
    # Neighbours agree if they run along their seam in opposite directions.
    disagree = starts[pairs[:, 0]] == starts[pairs[:, 1]]
    # Node f is face f as it is, and node count + f is that face turned over. Link the nodes that agree.
    one, other = pairs.T // 3
    agrees_with_kept = np.where(disagree, other + count, other)
    agrees_with_turned = np.where(disagree, other, other + count)
    links = np.hstack([[one, agrees_with_kept], [one + count, agrees_with_turned]])
    kept, turned = groups(2 * count, *links).reshape(2, count)
    votes = np.bincount(kept, areas, 2 * count)
    outvoted = (votes[turned] > votes[kept]) | ((votes[turned] == votes[kept]) & (turned < kept))
    return outvoted, np.unique(np.minimum(kept, turned), return_inverse=True)[1]


def _shells(faces: Indices, patches: Indices, edge: Indices, users: Indices) -> Indices:
    """Each face's shell. A patch that is open joins every patch with which it shares a corner."""
    count = patches.max() + 1
    unpaired = np.flatnonzero(users != 2)
    # A patch is open if it uses some edge an odd number of times. Each key stands for an edge and a patch.
    keys, uses = np.unique(edge[unpaired] * count + patches[unpaired // 3], return_counts=True)
    is_open = np.isin(patches, keys[uses % 2 == 1] % count)
    face, corner = np.nonzero(np.isin(faces, faces[is_open]))
    labels = groups(count + faces.max() + 1, patches[face], count + faces[face, corner])
    return np.unique(labels[:count], return_inverse=True)[1][patches]


def _probe_patches(
    triangles: Floats, areas: Floats, patches: Indices, shells: Indices
) -> tuple[Bools, Bools]:
    """Whether each patch's normals point into its shell, and whether that shell's inside is on both sides."""
    inward, buried = np.zeros((2, patches.max() + 1), dtype=bool)
    shell_areas = np.maximum(np.bincount(shells, areas), 1e-300)
    shares = np.bincount(patches, areas / shell_areas[shells])
    chosen = _largest_first(np.where((shares > 1e-4) & (shares < 0.99), shares, 0))[:_MOST_PROBED]
    if not len(chosen):
        return inward, buried
    probes = _spread(areas, patches, chosen).ravel()
    point, face, distance = crossings(triangles[probes].mean(axis=1), triangles)
    own = shells[face] == shells[probes[point]]
    # An odd number of crossings on one side means that the inside is on that side.
    ahead, behind = (
        np.bincount(point[own & (way * distance > _TOUCHING)], minlength=len(probes)) % 2 for way in (1, -1)
    )
    votes = (ahead - behind) * np.sign(area_vectors(triangles[probes]) @ AXES[:, 2])
    inward[chosen] = votes.reshape(-1, _PROBES).mean(axis=1) > 0.5
    buried[chosen] = (ahead & behind).reshape(-1, _PROBES).all(axis=1)
    return inward, buried


def _enclosed(
    vertices: Floats, faces: Indices, turn: Bools, shells: Indices, unpaired: Indices
) -> tuple[Floats, Floats, Floats, Floats]:
    """Each shell's signed volume with its holes covered, and three areas as shares of its surface.

    The areas are those of all its openings, of the widest one, and of the widest one with a flat rim.
    """
    count = shells.max() + 1
    triangles = vertices[_turned(faces, turn)]
    rims = _turned(sides(faces)[unpaired], turn[unpaired // 3])
    rim_shells = shells[unpaired // 3]
    covers, holes = lids(vertices, rims)
    vectors, cover_vectors = area_vectors(triangles), area_vectors(covers)
    volumes: Floats = np.zeros(count)
    volumes += np.bincount(shells, (vectors * triangles[:, 0]).sum(axis=1) / 3)
    volumes += np.bincount(rim_shells, (cover_vectors * covers[:, 0]).sum(axis=1) / 3, minlength=count)
    # The two sides of a crack cancel in this sum, so only a real opening counts.
    openings = np.linalg.norm(totals(holes, cover_vectors), axis=1)
    missing = np.bincount(rim_shells, (openings / np.bincount(holes))[holes], minlength=count)
    # The lid of a flat rim is flat too. A single missing triangle is always flat, and is no designed opening.
    is_flat = openings > 0.9999 * np.bincount(holes, np.linalg.norm(cover_vectors, axis=1))
    is_flat &= np.bincount(holes) > 3
    widest, flat = np.zeros((2, count))
    np.maximum.at(widest, rim_shells, openings[holes])
    np.maximum.at(flat, rim_shells, np.where(is_flat, openings, 0)[holes])
    areas = np.maximum(np.bincount(shells, np.linalg.norm(vectors, axis=1)), 1e-300)
    return volumes, missing / areas, widest / areas, flat / areas


def _hosts(triangles: Floats, areas: Floats, shells: Indices, volumes: Floats) -> Indices:
    """For a cavity, the shell around it. For any other shell, itself."""
    hosts, chosen = np.arange(len(volumes)), _largest_first(volumes)
    if len(chosen) > MOST_SHELLS:
        raise GraspError(
            f"The mesh has {len(chosen):,} separate closed surfaces, and the limit is {MOST_SHELLS:,}. "
            "Export the part alone."
        )
    if len(chosen) < 2:
        return hosts
    candidates = chosen[1:]  # the largest shell cannot be a cavity

    # A shell that sticks out of another does so at its tips or, like a rung, along its faces.
    middles = triangles[_spread(areas, shells, candidates)].mean(axis=2)
    shell_faces = members_of(shells)
    tips = [_tips(triangles[shell_faces[shell]].reshape(-1, 3)) for shell in candidates]
    probes = np.concatenate([middles, tips], axis=1)
    probes_per_shell = probes.shape[1]
    point, face, distance = crossings(probes.reshape(-1, 3), triangles)

    # Count the crossings for each pair of a probe and a shell. Each key stands for one such pair.
    keys, pair = np.unique(point * len(volumes) + shells[face], return_inverse=True)
    ahead = np.bincount(pair, distance > 0)
    behind = np.bincount(pair, distance < 0)
    touching = np.bincount(pair, np.abs(distance) < _TOUCHING)
    # Either half of the line will do, since the other may leave through a hole.
    is_inside = ((ahead % 2 == 1) | (behind % 2 == 1)) & (touching == 0)
    point, around = np.divmod(keys[is_inside], len(volumes))

    # A shell is nested in a larger one if all of its probes are inside that one.
    probed = candidates[point // probes_per_shell]
    nested, votes = np.unique(np.column_stack([probed, around]), axis=0, return_counts=True)
    is_larger = volumes[nested[:, 1]] > volumes[nested[:, 0]]
    inner, outer = nested[(votes == probes_per_shell) & is_larger].T
    # A cavity is inside an odd number of shells. A ball in a cavity is inside two, and is a body again.
    for shell in np.flatnonzero(np.bincount(inner) % 2):
        hosts[shell] = min(outer[inner == shell], key=lambda other: volumes[other])
    return hosts


def _largest_first(sizes: Floats) -> Indices:
    """The indices of the sizes that are not zero."""
    return np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]


def _spread(areas: Floats, labels: Indices, chosen: Indices) -> Indices:
    """For each chosen label, some of the faces that have it, at even steps through their area."""
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels, areas)
    stops = np.cumsum(sizes)[chosen, None] - sizes[chosen, None] * (np.arange(_PROBES) + 0.5) / _PROBES
    return order[np.searchsorted(np.cumsum(areas[order]), stops).clip(max=len(order) - 1)]


def _tips(points: Floats) -> Floats:
    """The farthest points both ways along six axes."""
    reaches = points @ np.hstack([np.eye(3), AXES])
    return points[np.r_[reaches.argmin(axis=0), reaches.argmax(axis=0)]]
