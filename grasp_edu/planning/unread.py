"""Where a part may have surface that a camera looked at but could not read.

Glass, black plastic and faces that the rays only graze give no reading, and neither does empty space. The
readings round such a patch of pixels are the only evidence of whether it is surface or empty space.
"""

import numpy as np
import scipy

from .._validation import Bools
from ..shapes.cloud import View
from .depth_image import DepthImage, Projection

#: A part is taken to go on for up to this many metres where the camera could not see it.
UNSEEN_REACH = 0.06
#: A gap between readings that is under this many pixels wide is taken for lost pixels.
LOST_PIXELS = 3
_MOST_IMAGE_SIDE = 300
# The edge of a hole counts as reaching the table if it comes within this many cells of it.
_CELLS_FROM_THE_TABLE = 2
_BLOCK = np.ones((LOST_PIXELS, LOST_PIXELS))


def with_unread_surface(view: View, floor: float, step: float) -> View:
    """Add points that hide the space behind each patch of pixels that may be surface with no reading.

    ``floor`` is the height that the part stands at, and ``step`` is the width of the planner's cells.
    """
    # The pixels are wide enough that each holds about one point, so an empty pixel means a missing reading.
    projection = Projection(view)
    pitch = max(projection.spacing, step / projection.median_depth, projection.span / _MOST_IMAGE_SIDE)
    pixel_size = pitch * projection.median_depth
    image = DepthImage(projection, pitch, border=int(UNSEEN_REACH / pixel_size) + LOST_PIXELS)

    has_a_reading = np.isfinite(image.depths)
    part = scipy.ndimage.binary_closing(has_a_reading, _BLOCK)
    if len(view.background):
        unread = _gaps_in_the_background(part, image.covered_by(view.background))
    else:
        links = _links_between_pieces(part)
        is_low = view.points[:, 2] < floor + _CELLS_FROM_THE_TABLE * step
        unread = links | _windows(part | links, at_the_floor=image.covered_by(view.points[is_low]))

    distances, nearest = scipy.ndimage.distance_transform_edt(
        ~has_a_reading, sampling=pixel_size, return_indices=True
    )
    unread &= distances < UNSEEN_REACH
    # The surface may be as near as any reading on the patch's edge, and may bulge toward the camera too.
    patches, count = scipy.ndimage.label(unread)
    least_depths = np.full(count + 1, np.inf)
    np.minimum.at(least_depths, patches, image.depths[tuple(nearest)])
    edge_depths = least_depths[patches[unread]]
    depths = np.maximum(edge_depths - distances[unread], edge_depths / 2)
    added = image.points_at(np.argwhere(unread), depths)
    return view._replace(points=np.vstack([view.points, added]))


def _gaps_in_the_background(part: Bools, background: Bools) -> Bools:
    """Where the camera reads the table, a patch with no reading that touches the part is not the table."""
    gaps = scipy.ndimage.binary_opening(~part & ~background, _BLOCK)
    beside_the_part = scipy.ndimage.binary_dilation(part, _BLOCK) & gaps
    return scipy.ndimage.binary_propagation(beside_the_part, mask=gaps)


def _links_between_pieces(part: Bools) -> Bools:
    """The pixels between separate patches of readings. A part is in one piece, so something links them."""
    import shapely

    # Tiny patches are ignored. They come from faces that the rays nearly graze, and `occlusion` already
    # widens the outline to allow for those.
    pieces, _ = scipy.ndimage.label(part, _BLOCK)
    is_large = np.bincount(pieces.ravel())[pieces] > _BLOCK.size
    pieces, count = scipy.ndimage.label(part & is_large, _BLOCK)

    # Start from one piece, and keep linking the nearest piece that is not yet joined.
    joined, links = pieces == 1, np.zeros_like(part)
    for _ in range(count - 1):
        to_the_joined = scipy.ndimage.distance_transform_edt(~joined)
        nearest = scipy.ndimage.minimum_position(to_the_joined, (pieces > 0) & ~joined)
        piece = pieces == pieces[nearest]
        to_the_piece = scipy.ndimage.distance_transform_edt(~piece)
        gap = to_the_joined[nearest]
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
