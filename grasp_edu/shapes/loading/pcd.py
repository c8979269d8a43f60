"""PCD files, the Point Cloud Library's format, which pypcd4 reads."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from ..._validation import Floats
from ..cloud import MAX_POINTS
from .contents import Points, plain_text
from .files import MAX_BYTES, too_large, unreadable

_NORMAL = ("normal_x", "normal_y", "normal_z")


def read_pcd(path: Path) -> Points:
    from pypcd4 import MetaData, PointCloud  # slow to import, and no other format needs it

    parts = re.split(rb"(?<=[\r\n])[ \t]*DATA[ \t]+(\w+)[ \t]*(?:\r\n|\n|\r)", path.read_bytes(), maxsplit=1)
    if len(parts) < 3:
        raise unreadable(path, "it has no complete header")
    head, encoding, body = parts
    metadata = MetaData.parse_header(
        [*map(str.strip, plain_text(head).splitlines()), f"DATA {encoding.decode()}"]
    )
    if metadata.points > MAX_POINTS:
        raise too_large(path, metadata.points, MAX_POINTS, "points")
    bytes_per_point = int(np.dot(metadata.size, metadata.count))
    if (size := metadata.points * bytes_per_point) > MAX_BYTES:
        raise too_large(path, size, MAX_BYTES, "bytes when unpacked")
    if not {"x", "y", "z"} <= set(metadata.fields):
        raise unreadable(path, "its fields do not include x, y and z")

    if encoding == b"ascii":
        # pypcd4 would refuse a row that has a tab in it, or a space at its end.
        numbers = np.loadtxt(io.StringIO(plain_text(body)), ndmin=2)
        table = dict(zip(metadata.build_dtype().names or (), numbers.T, strict=bool(numbers.size)))
    else:
        stream: Any = io.BytesIO(metadata.compose_header().encode() + body)
        records = PointCloud.from_fileobj(stream).pc_data
        table = {name: records[name] for name in records.dtype.names or ()}
    if (rows := len(table["x"])) != metadata.points:
        raise unreadable(path, f"its header promises {metadata.points:,} points, not {rows:,}")
    points = np.column_stack([table[axis] for axis in "xyz"]).astype(float)
    outward = None
    if _NORMAL[0] in table:
        outward = np.column_stack([table[name] for name in _NORMAL]).astype(float)
    return Points(points, outward, _viewpoint(metadata, points))


def _viewpoint(metadata: Any, points: Floats) -> Floats | None:
    """The camera's position, unless it is only the origin that programs write when they do not know it."""
    position = np.array(metadata.viewpoint[:3])
    if metadata.viewpoint != (0, 0, 0, 1, 0, 0, 0):
        return position
    # A depth image, which has rows and columns, is in its camera's own axes if all of it lies ahead, along z.
    is_depth_image = metadata.height > 1 and metadata.width > 1 and not (points[:, 2] < 0).any()
    return position if is_depth_image else None
