"""The shapes that an SVG paints, and which of their outlines can be seen in the end."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ...._validation import Floats
from ..sketch import GAP, Fill
from .geometry import Size
from .styles import Paint


@dataclass(frozen=True, eq=False)
class Mark:
    """One painted shape. Each of its runs is drawn without lifting the pen."""

    runs: list[Floats]
    fill: Paint | None
    stroke: Paint | None
    fill_rule: str = "evenodd"
    opacity: float = 1
    #: Whether a clip or a mask has cut some of it away.
    is_cut: bool = False

    def moved(self, matrix: Floats) -> "Mark":
        return replace(self, runs=[transformed(run, matrix) for run in self.runs])

    @property
    def is_opaque(self) -> bool:
        """Whether its fill hides what lies beneath. A gradient or a pattern may have gaps."""
        if self.fill is None or isinstance(self.fill.colour, str):
            return False
        return self.fill.alpha * self.opacity == 1

    @property
    def is_blank(self) -> bool:
        """Whether it is painted only in the colour of the paper."""
        return all(paint.is_white for paint in (self.fill, self.stroke) if paint)

    @cached_property
    def lines(self) -> shapely.Geometry:
        return shapely.multilinestrings([shapely.linestrings(run) for run in self.runs])

    @cached_property
    def rings(self) -> list[shapely.LinearRing]:
        """The runs that a fill can close."""
        return [shapely.linearrings(run) for run in self.runs if len(run) > 2]

    @cached_property
    def region(self) -> shapely.Geometry:
        """The area that is filled. The fill rule decides wherever one ring lies within another."""
        if not self.fill or not self.rings:
            return shapely.Polygon()
        is_nonzero = self.fill_rule != "evenodd"
        method = "structure" if is_nonzero else "linework"
        insides = [_areas(shapely.make_valid(shapely.polygons(ring), method=method)) for ring in self.rings]
        if len(insides) == 1:
            return insides[0]
        faces = shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.boundary(insides))]))
        inside, face = shapely.STRtree(shapely.point_on_surface(faces)).query(insides, "contains")
        senses = np.where(shapely.is_ccw(self.rings), 1, -1)
        windings = np.bincount(face, weights=senses[inside], minlength=len(faces))
        is_filled = windings != 0 if is_nonzero else windings % 2 != 0
        return _areas(shapely.union_all(faces[is_filled]))


class VisibleLines(NamedTuple):
    """What can be seen of the marks. The fields are those of a `Sketch`, but for ``runs``, its outlines."""

    runs: list[Floats]
    fills: list[Fill]
    has_backdrop: bool
    is_clipped: bool
    notices: list[str]


def transformed(points: Floats, matrix: Floats) -> Floats:
    return points @ matrix[:2, :2].T + matrix[:2, 2]


def area_mark(region: shapely.Geometry, fill: Paint | None) -> Mark:
    """A mark that fills the region, and has no stroke."""
    rings = shapely.get_rings(shapely.get_parts(_areas(region)))
    return Mark(_runs(rings), fill, stroke=None)


def clipped(marks: list[Mark], window: shapely.Geometry) -> list[Mark]:
    """What shows of the marks through a window. A filled shape gains a new edge, and a line just ends."""
    if not window.area:
        return []
    # Many programs clip a shape to the page or to its own box, rounded. That must not shave it.
    generous = window.buffer(GAP * _size(window) / 10, join_style="mitre")
    shapely.prepare(generous)
    shown = []
    for mark in marks:
        if generous.covers(mark.lines) and (not mark.fill or generous.covers(mark.region)):
            shown.append(mark)
            continue
        if mark.region.area:
            runs = area_mark(mark.region & window, mark.fill).runs
        else:
            runs = _runs(shapely.get_parts(mark.lines & window))
        if runs:
            shown.append(replace(mark, runs=runs, fill_rule="evenodd", is_cut=True))
    return shown


def visible(marks: list[Mark], page: Size) -> VisibleLines:
    notices: list[str] = []
    marks = _uncovered(_distinct(marks), notices)
    marks = _on_page(marks, page, notices)
    backdrops = {mark for mark in marks if _covers(mark, page)}
    marks = [mark for mark in marks if not (mark in backdrops and mark.is_blank)]
    marks = _merged_along_cuts(marks)
    return VisibleLines(
        runs=[run for mark in marks for run in _outline(mark)],
        fills=[
            Fill(mark.region, None if mark.fill.is_white else mark.fill.colour) for mark in marks if mark.fill
        ],
        has_backdrop=any(not mark.is_blank for mark in backdrops),
        is_clipped=any(mark.is_cut for mark in marks),
        notices=notices,
    )


def _distinct(marks: list[Mark]) -> list[Mark]:
    """Of several identical marks, only the topmost matters."""
    keys = [(*(run.tobytes() for run in mark.runs), mark.fill, mark.stroke, mark.fill_rule) for mark in marks]
    last_index = {key: index for index, key in enumerate(keys)}
    return [marks[index] for index in sorted(last_index.values())]


def _uncovered(marks: list[Mark], notices: list[str]) -> list[Mark]:
    """Leave out the marks that a later, opaque one of another colour hides completely."""
    if len(marks) < 2:
        return marks
    tree = shapely.STRtree([mark.lines for mark in marks])
    is_hidden, is_camouflaged = np.zeros((2, len(marks)), dtype=bool)
    for top, cover in reversed(list(enumerate(marks))):
        if is_hidden[top] or not cover.fill or not cover.is_opaque:
            continue
        for index in tree.query(cover.region, "contains_properly"):
            mark = marks[index]
            # A drawing for a laser cutter is often in one colour, and its order then means nothing.
            if all(paint.colour == cover.fill.colour for paint in (mark.fill, mark.stroke) if paint):
                is_camouflaged[index] |= mark.region.area > 0 and not mark.is_blank
            elif index < top and cover.region.covers(mark.region | mark.lines):
                is_hidden[index] = True
    if (is_camouflaged & ~is_hidden).any():
        notices.append(
            "a shape lies within another of the same colour, so a browser does not show it. It counts as a "
            "hole. If it is no hole, delete it."
        )
    return [mark for mark, hidden in zip(marks, is_hidden, strict=True) if not hidden]


def _on_page(marks: list[Mark], page: Size, notices: list[str]) -> list[Mark]:
    """Leave out what lies beside the page. A part that is only partly on the page is kept whole."""
    if not marks or not all(page):
        return marks
    boxes = shapely.bounds([mark.lines for mark in marks])
    slack = GAP * max(page)
    low, high = np.zeros(2), np.array(page, dtype=float)
    kept = np.zeros(len(marks), dtype=bool)
    # An outline may consist of separate lines, so take in whatever meets the box round those taken so far.
    while True:
        meets = (boxes[:, :2] <= high + slack).all(axis=1) & (boxes[:, 2:] >= low - slack).all(axis=1)
        more = meets & ~kept
        if not more.any():
            break
        kept |= more
        low = np.minimum(low, boxes[more, :2].min(axis=0))
        high = np.maximum(high, boxes[more, 2:].max(axis=0))
    if not kept.any() or (high - low > 1.01 * np.array(page)).any():
        notices.append("the drawing reaches beyond its page, where a browser cuts it off. It is read whole.")
    if kept.all() or not kept.any():
        return marks
    notices.append("what lies beside the page is left out. If that is the part, move it onto the page.")
    return [mark for mark, keep in zip(marks, kept, strict=True) if keep]


def _covers(mark: Mark, page: Size) -> bool:
    """Whether it is a rectangle with no border that fills the page."""
    if mark.stroke or len(mark.runs) != 1 or not all(page):
        return False
    shares = mark.runs[0] / page
    corners = {(x > 0.5, y > 0.5) for x, y in shares[:6].tolist()}
    return len(corners) == 4 and bool((np.abs(shares - 0.5) > 0.495).all())


def _merged_along_cuts(marks: list[Mark]) -> list[Mark]:
    """Merge the filled shapes that meet at the edge of a clip, so that a hole cut by it becomes a notch."""
    filled = [mark for mark in marks if mark.fill and mark.region.area]
    if not (cuts := [mark.lines for mark in filled if mark.is_cut]):
        return marks
    slack = 1e-9 * _size(shapely.geometrycollections(cuts))
    near = shapely.STRtree([mark.lines for mark in filled]).query(cuts, "dwithin", slack)
    is_meeting = np.bincount(near[0])[near[0]] > 1  # each one finds itself too
    meeting = [filled[index] for index in np.unique(near[1][is_meeting])]
    first = next((mark for mark in meeting if not mark.is_blank), None)
    if first is None:
        return marks

    material = shapely.Polygon()
    for mark in meeting:
        is_hole = mark.fill != first.fill and material.buffer(slack).covers(mark.region)
        is_hole &= not np.isclose(mark.region.area, material.area, rtol=1e-6, atol=0)
        is_hole |= mark is not first and bool(mark.fill and mark.fill.is_white)
        if is_hole:
            material = material - mark.region.buffer(slack, join_style="mitre")
        else:
            material = material | mark.region
    merged = replace(area_mark(material, first.fill), is_cut=True)
    absorbed = set(meeting) - {first}
    return [merged if mark is first else mark for mark in marks if mark not in absorbed]


def _outline(mark: Mark) -> list[Floats]:
    """A stroke shows every run as it is. A fill closes its runs, and shows only the edge of its area."""
    if mark.stroke:
        return mark.runs
    # An outline that crosses itself is left as it was drawn, so that the error can say where.
    if len(mark.rings) > 1 and shapely.is_simple(mark.rings).all():
        return area_mark(mark.region, mark.fill).runs
    return _runs(mark.rings)


def _areas(geometry: shapely.Geometry) -> shapely.Geometry:
    """The geometry without any stray points and lines."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])


def _runs(lines: list[shapely.Geometry]) -> list[Floats]:
    runs = [shapely.get_coordinates(line) for line in lines]
    return [points for points in runs if len(points) > 1]


def _size(geometry: shapely.Geometry) -> float:
    return float(np.ptp(np.reshape(geometry.bounds, (2, 2)), axis=0).max())
