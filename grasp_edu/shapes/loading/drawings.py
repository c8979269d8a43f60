"""From an SVG or DXF file to a Polygon, in metres."""

import logging
from pathlib import Path

import numpy as np
import shapely

from ..._validation import Floats
from ...errors import GraspError
from ..polygon import Polygon
from .choosing_an_outline import chosen_region
from .files import reading, unreadable
from .sketch import Sketch
from .units import metres_per_unit

MAX_BYTES = 50_000_000


def read_drawing(path: Path, units: str | None, body: int | str | None = None) -> Polygon:
    sketch = _read(path)
    region, notices = chosen_region(path, sketch, body)
    loops = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(region)]
    extents = np.ptp(loops[0], axis=0)
    scale = metres_per_unit(path, extents, units, sketch.stated, sketch.offered, sketch.how_to_state)
    for notice in (*sketch.notices, *notices):
        logging.getLogger(__name__).warning("%s: %s", path.name, notice)
    if sketch.bottom is not None:
        loops = [loop * [1, -1] + [0, sketch.bottom] for loop in loops]
    # Positions along the outline must not depend on the order in which it was drawn.
    outline, *holes = (scale * _from_lower_left(loop) for loop in loops)
    try:
        return Polygon(outline, sorted(holes, key=lambda hole: hole[0].round(7).tolist()))
    except GraspError as error:
        raise GraspError(f"{path.name} does not describe one valid polygon. In metres: {error}") from None


def _read(path: Path) -> Sketch:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise GraspError(
            f"{path.name} has {size:,} bytes, and the limit for a drawing is {MAX_BYTES:,}. "
            "Export the one part alone, without pictures."
        )
    # Each library is slow to import, so only the one that is needed is loaded.
    if path.suffix.lower() == ".svg":
        from .svg import read_svg as read
    else:
        from .dxf import read_dxf as read
    with reading(path), np.errstate(all="ignore"):
        sketch = read(path)
    if not (np.abs(sketch.sides) < 1e15).all():
        raise unreadable(path, "a coordinate is huge, or not a number")
    if not (sketch.sides[:, 0] != sketch.sides[:, 1]).any():
        raise GraspError(
            f"{path.name} is empty: it has no outline. Text, pictures, hatching, dashed lines and hidden "
            "layers do not count. Draw or trace the part in solid lines, and export it again."
        )
    return sketch


def _from_lower_left(loop: Floats) -> Floats:
    """The same loop, starting from its lower left corner."""
    # The direction is an unusual one, so that the two ends of a side are unlikely to tie.
    start = np.argmin(loop @ [0.618, 1])
    return np.roll(loop, -start, axis=0)
