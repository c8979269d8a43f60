"""An occupancy grid: which space round a cloud may be solid, and which probably is.

Space that was hidden in every view is unknown, so it may be solid. So may the space under a point that was
seen, because a camera reads nothing from a wall that its rays only graze. Space that is both hidden and under
a seen point is probably solid, unless the camera saw empty space below it. Then the point is on an overhang,
such as a flange, which is probably thin.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from .._progress import blocks
from .._validation import Bools, Floats, Indices
from ..shapes.cloud import View
from ..shapes.normals import spacing_of
from .depth_image import DepthImage, Projection
from .unread import LOST_PIXELS, with_unread_surface

#: A grid that would have more cells than this gets larger ones.
MOST_CELLS = 1_000_000
#: The part's outline may lie this many pixels outside the last pixel that has a reading.
OUTLINE_DOUBT = 0.6
# A face that the rays only graze gives no reading, so the hidden space is widened behind the part's outline.
# The widening starts _LAG cells behind the outline, grows at _SPREAD_SLOPE, and stops at _MOST_SPREAD cells.
_LAG = 6
_SPREAD_SLOPE = np.tan(np.radians(10))
_MOST_SPREAD = 5
_MOST_IMAGE_SIDE = 1000
# An overhang is guessed to reach this many cells below its seen surface.
_OVERHANG_CELLS = 2


@dataclass(frozen=True, eq=False)
class Grid:
    """Cubic cells. The centre of cell (0, 0, 0) is ``corner``."""

    corner: Floats
    step: float
    shape: tuple[int, ...]

    @classmethod
    def around(cls, points: Floats, step: float, border: float) -> Grid:
        low, sizes = points.min(axis=0), np.ptp(points, axis=0)
        step = max(step, float(np.cbrt(np.prod(sizes + 2 * border) / MOST_CELLS)))
        border = max(border, 3 * step)
        counts = np.ceil((sizes + 2 * border) / step).astype(int) + 1
        return cls(low - border, step, tuple(counts))

    def coordinates(self, axis: int) -> Floats:
        """The coordinates of the cells' centres along one axis."""
        return self.corner[axis] + self.step * np.arange(self.shape[axis])

    def centers(self, cells: Indices | Floats) -> Floats:
        return self.corner + self.step * cells

    def cells(self, points: Floats) -> tuple[Indices, ...]:
        """An index for the cell of each of ``(..., 3)`` points. One outside gets the nearest cell."""
        cells = np.rint((points - self.corner) / self.step).astype(np.intp).clip(0, np.array(self.shape) - 1)
        return tuple(np.moveaxis(cells, -1, 0))


class Occupancy(NamedTuple):
    grid: Grid
    #: The cells that the gripper must keep out of.
    possible: Bools
    #: The best guess at the part's shape.
    probable: Bools


def occupancy(
    points: Floats, normals: Floats, views: tuple[View, ...], table: float, step: float
) -> Occupancy:
    """Classify the space round a cloud, in cells at least ``step`` wide. ``table`` is a height, or −inf."""
    spacing = spacing_of(points)
    floor = table if np.isfinite(table) else points[:, 2].min()
    views = tuple(with_unread_surface(view, floor, step) for view in views)
    border = spacing + (_MOST_SPREAD + 1) * step
    grid = Grid.around(np.vstack([points, *_shadow_corners(points, views, table, floor)]), step, border)
    seen = np.zeros(grid.shape, dtype=bool)
    seen[grid.cells(points)] = True
    if views:
        hidden, seen_through = _from_views(grid, views)
    else:
        hidden = _behind_the_surface(grid, seen, points, normals)
        seen_through = ~hidden

    heights = grid.coordinates(2)
    tops = np.full(grid.shape[:2], -np.inf)
    np.maximum.at(tops, grid.cells(points)[:2], points[:, 2])
    tops = scipy.ndimage.grey_closing(tops, _odd(2.5 * spacing / grid.step))
    under = (heights <= tops[:, :, None]) & (heights >= floor)
    possible = seen | (hidden & (heights >= table)) | (under & ~seen_through)
    probable = seen | (hidden & under & ~_under_an_overhang(seen, seen_through))
    return Occupancy(grid, possible, probable)


def _under_an_overhang(seen: Bools, seen_through: Bools) -> Bools:
    """The cells from which a line straight down meets empty space before it meets any surface."""
    surface = scipy.ndimage.maximum_filter(seen, 2 * _OVERHANG_CELLS + 1)
    levels = np.arange(1, seen.shape[2] + 1, dtype=np.int32)
    # For each cell, the highest level at or below it that is surface, and the highest that is empty.
    last_surface = np.maximum.accumulate(levels * surface, axis=2)
    last_empty = np.maximum.accumulate(levels * seen_through, axis=2)
    return last_empty > last_surface


def _shadow_corners(points: Floats, views: tuple[View, ...], table: float, floor: float) -> list[Floats]:
    """Points whose box holds the hidden space, down to the table or as far as twice the cloud's size."""
    corners = [np.array([[*points[0, :2], floor]])]
    longest = 2 * np.linalg.norm(np.ptp(points, axis=0))
    boxes = []
    for position, blockers, _ in views:
        rays = (blockers - position) / np.linalg.norm(blockers - position, axis=1, keepdims=True)
        to_the_table = (blockers[:, 2] - table) / np.maximum(-rays[:, 2], 1e-9)
        ends = np.vstack([blockers, blockers + to_the_table.clip(0, longest)[:, None] * rays])
        boxes.append((ends.min(axis=0), ends.max(axis=0)))
    if boxes:
        lows, highs = np.swapaxes(boxes, 0, 1)
        corners.append(np.array([lows.max(axis=0), highs.min(axis=0)]))
    return corners


def _from_views(grid: Grid, views: tuple[View, ...]) -> tuple[Bools, Bools]:
    """Whether each cell was hidden in every view, and whether any view has a reading beyond it."""
    hidden, seen_through = np.ones(grid.shape, dtype=bool), np.zeros(grid.shape, dtype=bool)
    xs, ys, zs = (grid.coordinates(axis) for axis in range(3))
    for view in views:
        shadow = _Shadow(view, grid.step)
        for block in blocks(len(xs), 1 + 50_000 // (len(ys) * len(zs)), "slices"):
            behind, has_a_reading = shadow.look_at(*np.ix_(xs[block], ys, zs))
            hidden[block] &= behind
            seen_through[block] |= has_a_reading & ~behind
    return hidden, seen_through


class _Shadow:
    """The space that a view's points hide. For each pixel of a fine image, it starts at some depth."""

    def __init__(self, view: View, step: float) -> None:
        projection = Projection(view)
        pitch = max(step / 3 / projection.median_depth, projection.span / _MOST_IMAGE_SIDE)
        pixel_size = pitch * projection.median_depth
        # These three are in pixels of the fine image.
        doubt = max(OUTLINE_DOUBT * projection.spacing / pitch, 1)
        gap = _odd(LOST_PIXELS * projection.spacing / pitch)
        border = int(doubt + _MOST_SPREAD * step / pixel_size) + gap + 2
        self._image = DepthImage(projection, pitch, border)

        # Let each point cover a disc of pixels, and then fill the narrow gaps between the discs.
        offsets = np.arange(-int(doubt), int(doubt) + 1)
        disc = np.hypot(offsets[:, None], offsets) <= doubt
        depths = scipy.ndimage.grey_erosion(self._image.depths, footprint=disc)
        depths = scipy.ndimage.grey_opening(depths, gap)
        self._has_a_reading = np.isfinite(depths)

        outside, nearest = scipy.ndimage.distance_transform_edt(
            ~self._has_a_reading, sampling=pixel_size, return_indices=True
        )
        beside_the_outline = (outside > 0) & (outside < _MOST_SPREAD * step)
        spread = depths[tuple(nearest)] + _LAG * step + outside / _SPREAD_SLOPE
        self._hidden_from = np.where(beside_the_outline, spread, depths)

    def look_at(self, x: Floats, y: Floats, z: Floats) -> tuple[Bools, Bools]:
        """Whether each point is hidden, and whether there is a reading in its direction."""
        rows, columns, depths = self._image.locate(x, y, z)
        return depths >= self._hidden_from[rows, columns], self._has_a_reading[rows, columns]


def _behind_the_surface(grid: Grid, seen: Bools, points: Floats, normals: Floats) -> Bools:
    """With no camera to go by, a cell is hidden if it is on the inner side of its nearest point."""
    owners = np.zeros(grid.shape, dtype=np.intp)
    owners[grid.cells(points)] = np.arange(len(points))
    nearest_cells = scipy.ndimage.distance_transform_edt(~seen, return_distances=False, return_indices=True)
    nearest = owners[tuple(nearest_cells)]
    places = np.ix_(*(grid.coordinates(axis) for axis in range(3)))
    depths = sum((places[axis] - points[nearest, axis]) * normals[nearest, axis] for axis in range(3))
    return np.greater(depths, 0)


def _odd(width: float) -> int:
    return 2 * round(width / 2) + 1
