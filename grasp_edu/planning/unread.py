"""Where a part may have surface that a camera looked at but could not read.

Glass, black plastic and faces that the rays only graze give no reading, and neither does empty space. The
readings round such a patch of pixels are the only evidence of which it is.
"""

import numpy as np
import scipy

from .._validation import Bools, Floats, Indices
from ..shapes.cloud import View
from ..shapes.normals import spacing_of

#: A part is taken to go on for up to this many metres where the camera could not see it.
UNSEEN_REACH = 0.06
#: A gap between readings that is under this many pixels wide is taken for lost pixels.
LOST_PIXELS = 3
_MOST_IMAGE_SIDE = 300
# The edge of a hole counts as reaching the table if it comes within this many cells of it.
_CELLS_FROM_THE_TABLE = 2
_BLOCK = np.ones((LOST_PIXELS, LOST_PIXELS))


def image_axes(view: View) -> Floats:
    """As columns, any two axes across the view, and then the mean direction of its rays."""
    rays = view.points - view.position
    forward = (rays / np.linalg.norm(rays, axis=1, keepdims=True)).mean(axis=0)
    return np.column_stack([scipy.linalg.null_space(forward[None]), forward / np.linalg.norm(forward)])


def project(points: Floats, position: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """For each point in front of a camera, the two slopes of its ray, and its depth."""
    local = (points - position) @ axes
    local = local[local[:, 2] > 0]
    return local[:, :2] / local[:, 2:], local[:, 2]


def with_unread_surface(view: View, floor: float, step: float) -> View:
    """Add points that hide the space behind each patch of pixels that may be surface with no reading.

    ``floor`` is the height that the part stands at, and ``step`` is the width of the planner's cells.
    """
    image = _Image(view, step)
    has_a_reading = np.isfinite(image.depths)
    part = scipy.ndimage.binary_closing(has_a_reading, _BLOCK)
    if len(view.background):
        unread = _gaps_in_the_background(part, image.covered_by(view.background))
    else:
        links = _links_between_pieces(part)
        at_the_floor = image.covered_by(view.points[view.points[:, 2] < floor + _CELLS_FROM_THE_TABLE * step])
        unread = links | _windows(part | links, at_the_floor)

    distances, nearest = scipy.ndimage.distance_transform_edt(~has_a_reading, image.pixel_size, True, True)
    unread &= distances < UNSEEN_REACH
    # The surface may be as near as any reading on the patch's edge, and may bulge toward the camera too.
    patches, count = scipy.ndimage.label(unread)
    least_depths = np.full(count + 1, np.inf)
    np.minimum.at(least_depths, patches, image.depths[tuple(nearest)])
    edge_depths = least_depths[patches[unread]]
    depths = np.maximum(edge_depths - distances[unread], edge_depths / 2)
    return view._replace(points=np.vstack([view.points, image.points_at(np.argwhere(unread), depths)]))


def _gaps_in_the_background(part: Bools, background: Bools) -> Bools:
    """Where the camera reads the table, a patch with no reading that touches the part is not the table."""
    gaps = scipy.ndimage.binary_opening(~part & ~background, _BLOCK)
    return scipy.ndimage.binary_propagation(scipy.ndimage.binary_dilation(part, _BLOCK) & gaps, mask=gaps)


def _links_between_pieces(part: Bools) -> Bools:
    """A part is in one piece, so something links each patch of readings to the rest."""
    import shapely

    # Specks come from a face that the rays nearly graze, which the doubt about the outline allows for.
    pieces, _ = scipy.ndimage.label(part, _BLOCK)
    pieces, count = scipy.ndimage.label(part & (np.bincount(pieces.ravel())[pieces] > _BLOCK.size), _BLOCK)
    joined, links = pieces == 1, np.zeros_like(part)
    for _ in range(count - 1):
        to_the_joined = scipy.ndimage.distance_transform_edt(~joined)
        nearest = scipy.ndimage.minimum_position(to_the_joined, (pieces > 0) & ~joined)
        piece = pieces == pieces[nearest]
        to_the_piece, gap = scipy.ndimage.distance_transform_edt(~piece), to_the_joined[nearest]
        facing_ends = (piece & (to_the_joined < 2 * gap)) | (joined & (to_the_piece < 2 * gap))
        hull = shapely.MultiPoint(np.argwhere(facing_ends)).convex_hull
        between = (to_the_joined < 2 * gap) & (to_the_piece < 2 * gap)
        links[between] |= shapely.intersects_xy(hull, *np.nonzero(between))
        joined |= piece
    return links & ~part


def _windows(part: Bools, at_the_floor: Bools) -> Bools:
    """The patches that readings enclose, except real holes, whose walls were seen to go down to the table."""
    enclosed = scipy.ndimage.binary_fill_holes(part) & ~part
    beside_the_floor = enclosed & scipy.ndimage.binary_dilation(at_the_floor, _BLOCK, iterations=2)
    return enclosed & ~scipy.ndimage.binary_propagation(beside_the_floor, mask=enclosed)


class _Image:
    """A view's points as a depth image with about one point in each pixel, and infinity where it has none."""

    def __init__(self, view: View, step: float) -> None:
        self._position, self._axes = view.position, image_axes(view)
        slopes, depths = project(view.points, self._position, self._axes)
        usual_depth = np.median(depths)
        self._pixel = max(spacing_of(slopes), step / usual_depth, np.ptp(slopes, 0).max() / _MOST_IMAGE_SIDE)
        self.pixel_size = self._pixel * usual_depth
        border = int(UNSEEN_REACH / self.pixel_size) + LOST_PIXELS
        self._corner = slopes.min(axis=0) - border * self._pixel
        pixels = np.rint((slopes - self._corner) / self._pixel).astype(np.intp)
        self.depths = np.full(pixels.max(axis=0) + border + 1, np.inf)
        np.minimum.at(self.depths, tuple(pixels.T), depths)

    def covered_by(self, points: Floats) -> Bools:
        slopes, _ = project(points, self._position, self._axes)
        pixels = np.rint((slopes - self._corner) / self._pixel).astype(np.intp)
        inside = ((pixels >= 0) & (pixels < self.depths.shape)).all(axis=1)
        covered = np.zeros(self.depths.shape, dtype=bool)
        covered[tuple(pixels[inside].T)] = True
        return covered

    def points_at(self, pixels: Indices, depths: Floats) -> Floats:
        rays = np.column_stack([self._corner + self._pixel * pixels, np.ones(len(pixels))]) @ self._axes.T
        return self._position + depths[:, None] * rays
