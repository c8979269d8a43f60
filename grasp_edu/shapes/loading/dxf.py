"""The visible lines of a DXF file. ezdxf reads it, and its drawing add-on decides what can be seen."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ezdxf.math
import ezdxf.path
import ezdxf.units
import numpy as np
import scipy
import shapely
from ezdxf.addons import acadctb
from ezdxf.addons.drawing.properties import Properties, RenderContext
from ezdxf.filemanagement import readfile
from ezdxf.lldxf import const
from ezdxf.lldxf.validator import is_binary_dxf_file
from ezdxf.xclip import XClip

from ..._validation import Floats
from ...errors import GraspError
from ..loops import MAX_VERTICES
from .sketch import GAP, Sketch, bezier_points, check_count, ends_of, sides_through, steps_for, turning
from .units import METRES

_CURVES = ("LINE", "ARC", "CIRCLE", "ELLIPSE", "LWPOLYLINE", "POLYLINE", "SPLINE")
# These may hold an outline of the part, in a form that is not read.
_UNREAD = ("REGION", "MLINE")
# A file often names a standard line type without defining its dashes.
_DASHED = re.compile("CENTER|DASH|DOT|HIDDEN|PHANTOM|DIVIDE")
# The header and the tables have some points of their own.
_OTHER_POINTS = 1000
_TRAILING_SPACES = re.compile(rb"(?<![ \t])[ \t]+(?![^\r\n])")
_NO_SIDES = np.empty((0, 2, 3))


def read_dxf(path: Path) -> Sketch:
    data = path.read_bytes()
    if not is_binary_dxf_file(str(path)):  # ezdxf would take "LINE " for some other word than "LINE"
        data = _TRAILING_SPACES.sub(b"", data.removeprefix(codecs.BOM_UTF8))
    # The group code 10 comes before each point's x, so the points can be counted before they are parsed.
    check_count(path, data.count(b"\n 10\n") + data.count(b"\n 10\r") - _OTHER_POINTS)
    with TemporaryDirectory() as folder:  # ezdxf works out the encoding only of a file
        tidied = Path(folder, "tidied.dxf")
        tidied.write_bytes(data)
        document = readfile(tidied)

    tracer = _Tracer(path, document)
    # For a file with no header, ezdxf makes one up, in metres.
    stated = _metres(document.units) if b"$INSUNITS" in data else None
    sides = tracer.sides(document.modelspace())
    if not len(sides):
        sides, stated = _paper_space(tracer, stated)
    if len(sides) and np.ptp(sides[..., 2], axis=1).max() > GAP * np.ptp(sides, axis=(0, 1)).max():
        raise GraspError(
            f"{path.name} does not lie flat in the xy plane. Export one sketch or face as DXF, "
            "or the whole solid as STEP or STL."
        )
    return Sketch(sides[..., :2], stated, is_clipped=tracer.is_clipped)


def _metres(code: int) -> float | None:
    per_metre = dict(enumerate(ezdxf.units.METER_FACTOR)).get(code)
    return float(f"{1 / per_metre:.9g}") if per_metre else None  # its table is rounded, and an inch is exact


def _paper_space(tracer: "_Tracer", stated: float | None) -> tuple[Floats, float | None]:
    """The lines of the one sheet that has any, and the metres in one of its units, if that is certain."""
    traced = [(sheet, tracer.sides(sheet)) for sheet in tracer.document.layouts if sheet.is_any_paperspace]
    drawn = [(sheet, sides) for sheet, sides in traced if len(sides)]
    if len(drawn) > 1:
        raise GraspError(
            f"{tracer.path.name} has nothing in model space, and drawings on several sheets: "
            f"{', '.join(repr(sheet.name) for sheet, _ in drawn)}. Export the sheet with the part alone."
        )
    if not drawn:
        return _NO_SIDES, stated
    sheet, sides = drawn[0]
    # A sheet has units of its own. If they are not the model's, only the user knows which were meant.
    on_paper = {0: METRES["in"], 1: METRES["mm"]}.get(sheet.dxf_layout.dxf.plot_paper_units)
    return sides, stated if stated == on_paper else None


class _Tracer:
    """Turns entities into (n, 2, 3) sides. A block is traced once, and counted before it is copied."""

    def __init__(self, path: Path, document: Any) -> None:
        self.path, self.document = path, document
        # With a plot style table of our own, ezdxf does not open the one that the file names.
        self.context = RenderContext(document, ctb=acadctb.new_ctb(), export_mode=True)
        self.context.set_current_layout(document.modelspace())  # as its front end does before it draws
        self.blocks: dict[tuple[str, str, str], Floats] = {}
        self.sides_in_blocks = 0
        self.is_clipped = False

    def sides(self, entities: Iterable[Any]) -> Floats:
        found, count = [_NO_SIDES], 0
        for entity in entities:
            if (kind := entity.dxftype()) not in (*_CURVES, *_UNREAD, "INSERT"):
                continue
            properties = self.context.resolve_all(entity)
            if not properties.is_visible or (kind != "INSERT" and _is_guide(properties)):
                continue
            if kind in _UNREAD:
                raise GraspError(
                    f"{self.path.name} holds a {kind}, whose edges are not read. "
                    "Turn it into lines with your CAD program's Explode, and export the drawing again."
                )
            found.append(self._copies(entity, properties) if kind == "INSERT" else self._curve(entity))
            count += len(found[-1])
            check_count(self.path, count)
        return np.concatenate(found)

    def _copies(self, insert: Any, properties: Properties) -> Floats:
        block = self._block(insert.dxf.name, properties)
        if not len(block):
            return block
        clip = XClip(insert)
        if clip.has_clipping_path and clip.is_clipping_enabled:
            block = self._clipped(block, clip)
        check_count(self.path, max(len(block), 1) * insert.mcount)
        places = insert.multi_insert() if insert.mcount > 1 else [insert]
        matrices = (np.array(list(place.matrix44().rows())) for place in places)
        return np.concatenate([block @ matrix[:3, :3] + matrix[3, :3] for matrix in matrices])

    def _block(self, name: str, properties: Properties) -> Floats:
        """A block's sides in its own axes. Its entities may take their layer and line type from the copy."""
        key = (name, properties.layer, properties.linetype_name)
        if key not in self.blocks:
            layout = self.document.blocks[name]
            if not len(layout) and (layout.block.is_xref or layout.block.is_xref_overlay):
                raise GraspError(
                    f"{self.path.name} keeps the block {name!r} in another file. "
                    "Bind that external reference, and export the drawing again."
                )
            self.context.push_state(properties)
            self.blocks[key] = self.sides(layout)
            self.context.pop_state()
            self.sides_in_blocks += len(self.blocks[key]) + len(layout)
            check_count(self.path, self.sides_in_blocks, 4 * MAX_VERTICES)
        return self.blocks[key]

    def _clipped(self, sides: Floats, clip: XClip) -> Floats:
        """What shows of a block's sides through its clipping boundary."""
        boundary = clip.get_block_clipping_path()
        corners = [point.xyz[:2] for point in map(ezdxf.math.Vec3, boundary.inner_polygon())]
        window = shapely.make_valid(shapely.Polygon(corners), method="structure")
        operation = shapely.difference if boundary.is_inverted_clip else shapely.intersection
        lines = shapely.linestrings(sides[..., :2])
        shown = shapely.get_parts(operation(lines, window))
        shown = shown[shapely.length(shown) > 0]
        self.is_clipped |= shapely.length(shown).sum() < 0.999999 * shapely.length(lines).sum()
        return np.insert(ends_of(shown), 2, values=0, axis=2)  # z is 0

    def _curve(self, entity: Any) -> Floats:
        if entity.dxftype() == "SPLINE":
            if entity.closed and not entity.control_point_count():
                return self._closed_fit(entity)
            return self._spline(entity.construction_tool())
        if entity.dxftype() == "POLYLINE":
            if entity.is_polygon_mesh or entity.is_poly_face_mesh:
                return _NO_SIDES
            # A smoothed polyline also stores the frame that it was fitted to, which is not drawn.
            frame = const.VTX_SPLINE_FRAME_CONTROL_POINT
            entity.vertices[:] = [vertex for vertex in entity.vertices if not vertex.dxf.flags & frame]
        # ezdxf turns an arc into Bézier curves. With this many, they stray by a few millionths of its radius.
        curve = ezdxf.path.make_path(entity, segments=8)
        points: list[Any] = [curve.start.xyz]
        for command in curve.commands():
            end, *controls = (point.xyz for point in command)
            points.extend(bezier_points([points[-1], *controls, end]) if controls else [end])
            check_count(self.path, len(points) - 1)
        return sides_through(np.array(points))

    def _spline(self, spline: Any) -> Floats:
        """ezdxf's own paths would round off the corners of a spline that is not a plain cubic."""
        knots, controls = spline.knots(), np.array([point.xyz for point in spline.control_points])
        times = [knots[spline.degree]]
        for span in range(spline.degree, len(controls)):
            if knots[span] < knots[span + 1]:
                steps = steps_for(turning(controls[span - spline.degree : span + 1]))
                times.extend(np.linspace(knots[span], knots[span + 1], steps + 1)[1:])
                check_count(self.path, len(times) - 1)
        return sides_through(np.array([point.xyz for point in spline.points(times)]))

    def _closed_fit(self, entity: Any) -> Floats:
        """The closed cubic through a spline's fit points, by chord length. ezdxf would leave it open."""
        points = np.array([tuple(point) for point in entity.fit_points])
        chords = np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1)
        distinct = chords > 1e-9 * chords.sum()  # some programs repeat the first point at the end
        points = np.vstack([points[distinct], points[distinct][:1]])
        times = np.r_[0, np.cumsum(chords[distinct])]
        ends: Any = "periodic"
        if entity.dxf.hasattr("start_tangent") and entity.dxf.hasattr("end_tangent"):
            tangents = (entity.dxf.start_tangent, entity.dxf.end_tangent)
            if all(tangents):
                ends = [(1, tangent.normalize().xyz) for tangent in tangents]
        spline = scipy.interpolate.CubicSpline(times, points, bc_type=ends)
        slopes = spline(times, nu=1)
        curve: list[Any] = [points[0]]
        for span, third in enumerate(np.diff(times) / 3):
            start, end = points[span : span + 2]
            controls = [start, start + third * slopes[span], end - third * slopes[span + 1], end]
            curve.extend(bezier_points(controls))
            check_count(self.path, len(curve) - 1)
        return sides_through(np.array(curve))


def _is_guide(properties: Properties) -> bool:
    """Whether it is dashed, as centre lines are, or is on the layer where dimensions keep their points."""
    is_dashed = properties.linetype_pattern or _DASHED.search(properties.linetype_name)
    return bool(is_dashed) or properties.layer.lower() == "defpoints"
