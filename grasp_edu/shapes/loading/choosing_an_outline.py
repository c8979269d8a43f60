"""Which of a drawing's outlines is the part. In any doubt, the user is asked."""

import re
from pathlib import Path

import numpy as np
import shapely

from ..._validation import Floats
from ...errors import GraspError
from .choosing_a_body import MOST_LISTED, SeveralBodiesError
from .outlines import Outlines, are_only_marks, is_bent, join, likeliest_gap
from .sketch import Sketch
from .units import size_text

# An open line within the material is a slit or an engraving, if it spans less than this share of the part.
_SLIT = 0.02
# A round outline that is wider than this, in metres, may as well be a part as a hole.
_WIDEST_BOLT = 0.0205
# A4 to A0, and the US sheets A to D, in millimetres.
_SHEETS = np.array(
    [
        (210, 297),
        (297, 420),
        (420, 594),
        (594, 841),
        (841, 1189),
        (216, 279),
        (279, 432),
        (432, 559),
        (559, 864),
    ]
)


def chosen_region(path: Path, sketch: Sketch, body: int | str | None) -> tuple[shapely.Polygon, list[str]]:
    """The part, and any notices about the lines that are left out."""
    outlines = join(sketch.sides)
    # Larger regions come first, except that a region which is only the hole of another comes last.
    bodies = sorted(outlines.regions, key=lambda region: (-_filled(region).area, region.bounds))
    rims = {ring.bounds for region in bodies for ring in region.interiors}
    bodies.sort(key=lambda region: region.bounds in rims and not region.interiors)
    if body is None or not bodies:
        _refuse_broken(path, sketch, outlines, bodies)
        _refuse_several(path, sketch, bodies)
    if isinstance(body, str) or (body or 0) >= len(bodies):
        raise _choose(f"{path.name} has no body={body!r}. A planar part is one outline:", sketch, bodies)
    region = bodies[body or 0]
    if not region.is_valid:
        raise _crossing(path, region)
    notices = []
    if body is None and (slits := [line for line in outlines.loose if _is_slit(line, region)]):
        more = f", with {len(slits) - 1} more" if len(slits) > 1 else ""
        notices.append(
            f"a small open line at {_place(np.array(slits[0].coords[0]))} is left out{more}. "
            "Close it if it is meant as a hole."
        )
    return region, notices


def _is_slit(line: shapely.LineString, region: shapely.Polygon) -> bool:
    shapely.prepare(region)
    is_small = _extents(line).max() < _SLIT * _extents(region).max()
    return bool(is_small and region.contains(line) and is_bent([line])[0])


def _refuse_broken(path: Path, sketch: Sketch, outlines: Outlines, bodies: list[shapely.Polygon]) -> None:
    """Raise an error if an outline crosses itself or is open, or if there is no closed outline."""
    loose = [line for line in outlines.loose if not (bodies and _is_slit(line, bodies[0]))]
    if outlines.tangled:
        fault = str(_crossing(path, shapely.Polygon(outlines.tangled[0].coords)))
    elif loose and not (bodies and are_only_marks(loose)):
        end, other = likeliest_gap(loose)
        fault = (
            f"{path.name} has {'an open' if bodies else 'no closed'} outline: a line ends at {_place(end)}, "
            f"and the nearest other end is {np.linalg.norm(other - end):.3g} away, at {_place(other)}, "
            "in the drawing's own numbers. Make the ends meet, and export it again."
        )
        if sketch.is_clipped:
            fault += " A clip or a mask cuts some of its lines, which may be what opened this one."
    elif not bodies:
        fault = f"{path.name} has no closed outline. Draw the part's edge, and export it again."
    else:
        return
    if bodies:
        raise _choose(f"{fault} Or, if that line is not the part's, choose a closed outline:", sketch, bodies)
    raise GraspError(fault)


def _refuse_several(path: Path, sketch: Sketch, bodies: list[shapely.Polygon]) -> None:
    """Ask the user to choose, unless the first body is clearly the part and the others are its holes."""
    first, others = bodies[0], bodies[1:]
    rims = {ring.bounds for ring in first.interiors}
    if len(others) > len(rims) or any(other.bounds not in rims for other in others):
        fault = "holds several bodies, or a frame round the part"
        if not shapely.is_simple(shapely.MultiLineString([region.exterior for region in bodies])):
            fault = "holds several bodies that meet. If they are one part, merge them with Union or Trim"
    elif others and (sketch.has_backdrop or _is_sheet(first, sketch.stated)):
        fault = "has a rectangle the size of a page, which may be a frame, a background or the part"
    elif others and _may_be_frame(sketch, first, others):
        fault = "has an outline that may be a frame round the part, or the edge of a plate with holes"
    else:
        return
    raise _choose(f"{path.name} {fault}. Say which is the part:", sketch, bodies)


def _may_be_frame(sketch: Sketch, outer: shapely.Polygon, inner: list[shapely.Polygon]) -> bool:
    """Whether the outlines within this one could be parts, and not its holes."""
    around, *within = sketch.colours_at(shapely.point_on_surface([outer, *inner]))
    if around is not None and set(within) <= {None, around}:
        return False  # the fills show where the material is
    if around is None and any(colour is not None for colour in within):
        return True
    # The lines alone cannot tell, but a frame is a rectangle, and it has no holes for bolts.
    is_rectangle = _filled(outer).area > 0.98 * _extents(outer).prod()
    return is_rectangle and not any(_is_bolt_hole(region, outer, sketch.stated) for region in inner)


def _is_bolt_hole(hole: shapely.Polygon, plate: shapely.Polygon, stated: float | None) -> bool:
    is_round = 4 * np.pi * hole.area > 0.98 * hole.length**2
    is_small_for_the_plate = hole.area < 0.1 * _extents(plate).prod()
    is_too_wide = stated is not None and _extents(hole).max() * stated >= _WIDEST_BOLT
    return bool(is_round and is_small_for_the_plate and not is_too_wide)


def _is_sheet(region: shapely.Polygon, stated: float | None) -> bool:
    """Whether it is a rectangle as large as a sheet of paper, less any usual margins."""
    millimetres_per_unit = 1000 * stated if stated else 1
    margins = _SHEETS - np.sort(_extents(region)) * millimetres_per_unit
    is_rectangle = _filled(region).area > 0.9999 * _extents(region).prod()
    return bool(is_rectangle and ((margins > -1) & (margins < 41)).all(axis=1).any())


def _choose(message: str, sketch: Sketch, bodies: list[shapely.Polygon]) -> SeveralBodiesError:
    choices: dict[int | str, str] = {}
    for number, region in enumerate(bodies[:MOST_LISTED]):
        extents, holes = _extents(region), len(region.interiors)
        size = size_text(extents, sketch.stated)
        middle = _place(region.bounds[:2] + extents / 2)
        with_holes = "1 hole" if holes == 1 else f"{holes or 'no'} holes"
        choices[number] = f"{size} with {with_holes}, around {middle}"
    return SeveralBodiesError(message, choices, unlisted=len(bodies) - len(choices))


def _crossing(path: Path, region: shapely.Polygon) -> GraspError:
    place = re.findall(r"-?\d[\d.e+-]*", shapely.is_valid_reason(region))
    return GraspError(
        f"{path.name} has an outline that crosses itself at {_place(np.array(place, dtype=float))}, "
        "in the drawing's own numbers. Untangle it there, and export it again."
    )


def _filled(region: shapely.Polygon) -> shapely.Polygon:
    return shapely.Polygon(region.exterior)


def _extents(region: shapely.Geometry) -> Floats:
    return np.ptp(np.reshape(region.bounds, (2, 2)), axis=0)


def _place(point: Floats) -> str:
    return "(" + ", ".join(f"{round(value, 9):z.6g}" for value in point.tolist()) + ")"
