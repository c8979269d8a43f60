"""Joining a drawing's sides end to end, into the regions that they enclose."""

from dataclasses import dataclass

import numpy as np
import scipy
import shapely
from numpy.typing import NDArray

from ..._validation import Bools, Floats, Indices
from ..triangles import firsts, groups
from .sketch import GAP, ends_of

# Points closer than this share of the drawing's size differ only by rounding.
_SAME = 1e-8
_MOST_MARKS = 2000


@dataclass(frozen=True)
class Outlines:
    """Every closed outline bounds a region, whose holes are the outlines directly inside it."""

    regions: list[shapely.Polygon]
    #: Closed, but crossing themselves.
    tangled: list[shapely.LineString]
    #: Not closed.
    loose: list[shapely.LineString]


def join(sides: Floats) -> Outlines:
    """Lines join only at their ends. Where they merely cross or overlap, nobody can tell what was meant."""
    size = np.ptp(sides, axis=(0, 1)).max()
    points, links = _shared_points(sides, _SAME * size)
    links = _merge_twins(points, links, GAP * size / 10)
    links = _close_gaps(points, links, GAP * size)
    lines = shapely.line_merge(shapely.multilinestrings(shapely.linestrings(points[links])))
    lines = _without_retraced(shapely.get_parts(lines), GAP * size)
    regions, bridges, dangling, tangled = map(shapely.get_parts, shapely.polygonize_full(lines))
    return Outlines(list(regions), list(tangled), [*dangling, *bridges])


def _shared_points(sides: Floats, slack: float) -> tuple[Floats, Indices]:
    """Each point once, and each side once, as the numbers of its two points."""
    ends = sides.reshape(-1, 2)
    cells = np.round((ends - ends.min(axis=0)) / slack).astype(np.int64)
    keys = cells @ [round(2 / _SAME), 1]  # one number for each cell
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return ends[first], _distinct(numbers.reshape(-1, 2))


def _distinct(links: Indices) -> Indices:
    return np.unique(np.sort(links[links[:, 0] != links[:, 1]], axis=1), axis=0)


def _merge_twins(points: Floats, links: Indices, slack: float) -> Indices:
    """Merge points that differ only by rounding. Neighbours along a finely drawn curve stay apart."""
    longest = np.zeros(len(points))
    np.maximum.at(longest, links, np.linalg.norm(np.diff(points[links], axis=1), axis=2))
    distances, others = scipy.spatial.KDTree(points).query(points, k=[2, 3], distance_upper_bound=slack)
    close = np.isfinite(distances)
    ours, theirs = np.nonzero(close)[0], others[close]
    twins = distances[close] < np.minimum(longest[ours], longest[theirs]) / 5
    merged = firsts(groups(len(points), ours[twins], theirs[twins]))
    return _distinct(merged[links])


def _close_gaps(points: Floats, links: Indices, gap: float) -> Indices:
    """Make one point of every two free ends that are close, the closest first."""
    free = np.flatnonzero(np.bincount(links.ravel()) == 1)
    if len(free) < 2:
        return links
    distances, others = scipy.spatial.KDTree(points[free]).query(points[free], k=2)
    merged = np.arange(len(points))
    taken: set[int] = set()
    for end in np.argsort(distances[:, 1])[: (distances[:, 1] < gap).sum()]:
        pair = free[[end, others[end, 1]]]
        if taken.isdisjoint(pair):
            merged[pair[1]] = pair[0]
            taken.update(pair)
    return _distinct(merged[links])


def _without_retraced(lines: NDArray[np.object_], gap: float) -> NDArray[np.object_]:
    """Keep one of two lines that take the same course by different points."""
    boxes = shapely.bounds(lines)
    distances, others = scipy.spatial.KDTree(boxes).query(boxes, k=2, distance_upper_bound=2 * gap)
    kept = np.ones(len(lines), dtype=bool)
    for first, second in others[np.isfinite(distances[:, 1])]:
        if kept[first] and kept[second] and lines[first].simplify(gap / 4).buffer(gap).covers(lines[second]):
            kept[second] = False
    return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines[kept])))


def is_bent(lines: list[shapely.LineString]) -> Bools:
    spans = shapely.distance(shapely.get_point(lines, 0), shapely.get_point(lines, -1))
    return spans < 0.999 * shapely.length(lines)


def are_only_marks(loose: list[shapely.LineString]) -> bool:
    """Whether these are straight lines, such as centre marks, that do not even nearly enclose anything."""
    if len(loose) > _MOST_MARKS or is_bent(loose).any():
        return False
    thick = shapely.union_all(shapely.buffer(loose, 0.05 * shapely.length(loose), quad_segs=2))
    return not shapely.get_num_interior_rings(shapely.get_parts(thick)).any()


def likeliest_gap(loose: list[shapely.LineString]) -> Floats:
    """An end of the longest line, or of the longest bent one, and the nearest other end."""
    ends = ends_of(loose)
    end = ends[np.lexsort((shapely.length(loose), is_bent(loose)))[-1], 0]
    others = ends.reshape(-1, 2)
    distances = np.linalg.norm(others - end, axis=1)
    return np.array([end, others[np.where(distances > 0, distances, np.inf).argmin()]])
