"""Going through an SVG's elements as a browser does, with their copies, transforms, clips and masks."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from ...._validation import Floats
from ...loops import MAX_VERTICES
from ..contents import total_of_copies
from ..sketch import check_count
from . import geometry
from .geometry import SHAPES, Box, Size
from .marks import Mark, area_mark, clipped, transformed
from .styles import Paint, Style, Styles, Unsupported, link_in, opacity_of, paint_of, tag_of

# An element takes about as long to read as this many vertices.
_ELEMENT_COST = 4
_DIGITS = re.compile(r"\d*\.\d+|\d+")
_GROUPS = ("g", "a", "switch")
_NOT_OUTLINES = ("text", "image", "foreignObject")
_WINDOWS = ("clip-path", "mask", "mask-image")
_MOVING_FILTERS = ("feOffset", "feMorphology", "feDisplacementMap", "feTile")
_MERGING_FILTERS = ("feMergeNode", "feBlend", "feComposite")
_BLACK = Paint((0, 0, 0), 1)
_LUMINANCE = (0.2125, 0.7154, 0.0721)
_JOINS = {"round": "round", "bevel": "bevel"}
_CAPS = {"round": "round", "square": "square"}


class _Context(NamedTuple):
    #: The style that an element inherits from.
    style: Style
    #: What percentages refer to.
    viewport: Size
    purpose: Literal["picture", "clip", "mask"] = "picture"


class _Picture(NamedTuple):
    marks: list[Mark]
    #: Points whose bounding box is that of the geometry, whether or not it is painted or clipped.
    corners: Floats = np.empty((0, 2))

    def bounds(self) -> Box:
        if not len(self.corners):
            return 0, 0, 0, 0
        (x, y), (width, height) = self.corners.min(axis=0), np.ptp(self.corners, axis=0)
        return x, y, width, height

    def moved(self, matrix: Floats) -> "_Picture":
        if not len(self.corners) or (matrix == np.eye(3)).all():
            return self
        if not np.linalg.det(matrix):
            return _Picture([])
        x, y, width, height = self.bounds()
        corners = np.array([(x, y), (x + width, y), (x, y + height), (x + width, y + height)])
        return _Picture([mark.moved(matrix) for mark in self.marks], transformed(corners, matrix))


class Painter:
    """Turns a document into marks. Each element's marks are in the coordinates of the element around it."""

    def __init__(self, path: Path, root: Element) -> None:
        self.path, self.root = path, root
        # Only names within the file are ever looked up. The first of two elements with one name counts.
        self.named = {
            f"#{each.get('id')}": each for each in reversed(list(root.iter())) if "id" in each.attrib
        }
        check_count(path, total_of_copies([root], self._drawn_with, _estimated_vertices) - _ELEMENT_COST)
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self.styles = Styles(root)
        self.windows: dict[tuple[Element, Box, Size], shapely.Geometry] = {}
        self.spent = {"picture": 0, "clip": 0, "mask": 0}

    def root_transform(self, page: Size) -> Floats:
        style = self.styles.computed(self.root, {})
        if style.get("transform", "none") != "none" and "transform-origin" in style:
            raise Unsupported("a transform-origin on the whole page")
        return geometry.transform_of(style, page, lambda: (0, 0, *page))

    def paint(self, viewport: Size) -> list[Mark]:
        context = _Context(self.styles.computed(self.root, {}), viewport)
        if context.style.get("display") == "none":
            return []
        # Programs disagree about the coordinates of these.
        if any(context.style.get(name, "none") != "none" for name in _WINDOWS):
            raise Unsupported("a clip or a mask on the whole page")
        return self._with_effects(self._children(self.root, context), context).marks

    def _drawn_with(self, element: Element) -> list[Element]:
        copied = self._target(element) if tag_of(element) == "use" else None
        return [*element] if copied is None else [copied]

    def _target(self, use: Element) -> Element | None:
        return self.named.get(use.get("href", use.get("{http://www.w3.org/1999/xlink}href", "")).strip())

    def _spend(self, vertices: int, context: _Context) -> None:
        # A clip is traced again for each element that uses it, so clips and masks have a larger allowance.
        self.spent[context.purpose] += vertices
        allowance = MAX_VERTICES if context.purpose == "picture" else 4 * MAX_VERTICES
        check_count(self.path, self.spent[context.purpose], allowance)

    def _children(self, parent: Element, context: _Context) -> _Picture:
        children: Iterable[Element] = filter(_passes_conditions, parent)
        if tag_of(parent) == "switch":
            drawable = (*SHAPES, *_GROUPS, *_NOT_OUTLINES, "use", "svg")
            children = [child for child in children if tag_of(child) in drawable][:1]
        elif tag_of(parent) == "clipPath":
            children = [child for child in children if tag_of(child) in (*SHAPES, "use", "text")]
        pictures = [_Picture([]), *(self._element(child, context) for child in children)]
        return _Picture(
            [mark for picture in pictures for mark in picture.marks],
            np.concatenate([picture.corners for picture in pictures]),
        )

    def _element(self, element: Element, outer: _Context, use: Style | None = None) -> _Picture:
        """What an element paints. ``use`` is the style of the <use> that copies it, if one does."""
        tag = tag_of(element)
        is_viewport = tag == "svg" or (tag == "symbol" and use is not None)
        # Anything else, such as a definition or Inkscape's flowRoot, is not painted, and nor is its content.
        if not is_viewport and tag not in (*SHAPES, *_GROUPS, *_NOT_OUTLINES, "use"):
            return _Picture([])
        context = outer._replace(style=self.styles.computed(element, outer.style))
        if context.style.get("display") == "none":
            return _Picture([])
        if context.purpose != "picture":
            self._spend(_ELEMENT_COST, context)
            if tag in _NOT_OUTLINES or context.style.get("filter", "none") != "none":
                raise Unsupported(f"text, a picture or a filter in a {context.purpose}")

        if tag in _NOT_OUTLINES:
            return _Picture([])
        if tag in SHAPES:
            picture = self._shape(tag, context)
        elif tag in _GROUPS:
            picture = self._children(element, context)
        elif is_viewport:
            picture = self._viewport(element, context, use or {})
        else:
            target = self._target(element)
            picture = _Picture([]) if target is None else self._element(target, context, context.style)
        if not is_viewport:
            picture = self._with_effects(picture, context)
        if tag == "use":
            x, y, _, _ = geometry.box_of(context.style, context.viewport, ("0",) * 4)
            picture = picture.moved(geometry.translation(x, y))
        return picture.moved(geometry.transform_of(context.style, context.viewport, picture.bounds))

    def _viewport(self, element: Element, context: _Context, use: Style) -> _Picture:
        """A nested <svg> or a symbol, which has coordinates of its own, and hides whatever overflows it."""
        style = context.style | {name: use[name] for name in ("width", "height") if name in use}
        x, y, width, height = geometry.box_of(style, context.viewport, ("0", "0", "100%", "100%"))
        box = geometry.view_box(element)
        inner = context._replace(viewport=box[2:] if box else (width, height))
        picture = self._with_effects(self._children(element, inner), inner)
        picture = picture.moved(
            geometry.translation(x, y) @ geometry.viewport_matrix(element, (width, height))
        )
        # On a page of no stated size, the viewport is as large as the browser's window.
        is_unbounded = not all(context.viewport) and not (width and height)
        if is_unbounded or style.get("overflow") in ("visible", "auto"):
            return picture
        return picture._replace(marks=clipped(picture.marks, shapely.box(x, y, x + width, y + height)))

    def _shape(self, tag: str, context: _Context) -> _Picture:
        style = context.style
        runs = geometry.runs_of(tag, style, context.viewport, lambda count: self._spend(count, context))
        if not runs:
            return _Picture([])
        points = np.concatenate(runs)
        if not (np.abs(points) < 1e15).all():
            raise Unsupported("a coordinate that is huge, or not a number")
        corners = np.array([points.min(axis=0), points.max(axis=0)])
        if style["visibility"] in ("hidden", "collapse"):
            return _Picture([], corners)
        if context.purpose == "clip":
            return _Picture([Mark(runs, fill=_BLACK, stroke=None, fill_rule=style["clip-rule"])], corners)

        fill = None if tag == "line" else self._paint(style, "fill")
        stroke = self._paint(style, "stroke")
        # Centre lines and folds are dashed, and are no edge of the part.
        is_dashed = any(geometry.numbers_in(style["stroke-dasharray"]))
        has_width = any(geometry.numbers_in(style["stroke-width"]) or [1])
        if context.purpose == "mask":
            marks = [Mark(runs, fill, stroke=None, fill_rule=style["fill-rule"])] if fill else []
            if stroke and is_dashed:
                raise Unsupported("a dashed line in a mask")
            if stroke:
                marks.append(area_mark(_stroked(runs, context), stroke))
            return _Picture(marks, corners)
        if is_dashed or not has_width:
            stroke = None
        return _Picture([Mark(runs, fill, stroke, style["fill-rule"])] if fill or stroke else [], corners)

    def _paint(self, style: Style, name: str) -> Paint | None:
        """The fill or the stroke, unless it is a gradient of which every colour is transparent."""
        paint = paint_of(style, name, self.named)
        if paint and isinstance(paint.colour, str):
            stops = [self.styles.computed(stop, {}) for stop in self.named[paint.colour].iterfind("{*}stop")]
            if stops and not any(opacity_of(stop.get("stop-opacity", "1")) for stop in stops):
                return None
        return paint

    def _with_effects(self, picture: _Picture, context: _Context) -> _Picture:
        """Apply the element's opacity, its clip and its mask."""
        marks = picture.marks
        filter_link = link_in(context.style.get("filter", ""))
        if marks and filter_link in self.named and _moves_the_shape(self.named[filter_link]):
            raise Unsupported("a filter that moves or distorts a shape")
        if context.purpose != "clip" and (opacity := opacity_of(context.style.get("opacity", "1"))) < 1:
            marks = [replace(mark, opacity=opacity * mark.opacity) for mark in marks] if opacity else []
        for name in ("clip-path",) if context.purpose == "clip" else _WINDOWS:
            if not marks or (value := context.style.get(name, "none")) == "none":
                continue
            link = link_in(value)
            if link is None or not link.startswith("#"):
                raise Unsupported(f"the {name} {value[:40]!r}")
            # A browser ignores a reference to something that is not there.
            expected_tag = "clipPath" if name == "clip-path" else "mask"
            if link in self.named and tag_of(self.named[link]) == expected_tag:
                marks = clipped(marks, self._window(self.named[link], picture, context.viewport))
        return picture._replace(marks=marks)

    def _window(self, element: Element, subject: _Picture, viewport: Size) -> shapely.Geometry:
        """The area that a clip or a mask shows. It is remembered, since clips of clips could multiply."""
        key = (element, subject.bounds(), viewport)
        if key not in self.windows:
            trace = self._clip if tag_of(element) == "clipPath" else self._mask
            self.windows[key] = trace(element, subject, viewport)
        return self.windows[key]

    def _style_in_place(self, element: Element) -> Style:
        """A clip or a mask inherits from the elements around its definition, not from its user."""
        parent = self.parents.get(element)
        return self.styles.computed(element, {} if parent is None else self._style_in_place(parent))

    def _clip(self, element: Element, subject: _Picture, viewport: Size) -> shapely.Geometry:
        context = _Context(self._style_in_place(element), viewport, "clip")
        picture = self._children(element, context)
        if element.get("clipPathUnits") == "objectBoundingBox":
            picture = picture.moved(geometry.unit_square_to(subject.bounds()))
        picture = picture.moved(geometry.transform_of(context.style, viewport, picture.bounds))
        marks = self._with_effects(subject._replace(marks=picture.marks), context).marks
        return shapely.union_all([mark.region for mark in marks])

    def _mask(self, element: Element, subject: _Picture, viewport: Size) -> shapely.Geometry:
        """Where a mask lets anything through. Only a mask of flat colours has a definite edge."""
        context = _Context(self._style_in_place(element), viewport, "mask")
        picture = self._children(element, context)
        to_subject = geometry.unit_square_to(subject.bounds())
        if element.get("maskContentUnits") == "objectBoundingBox":
            picture = picture.moved(to_subject)
        window = shapely.Polygon()
        for mark in picture.marks:
            assert mark.fill
            if isinstance(mark.fill.colour, str):
                raise Unsupported("a gradient or a pattern in a mask")
            if context.style.get("mask-type") == "alpha" or np.dot(mark.fill.colour, _LUMINANCE) > 0.02:
                window = window | mark.region
            elif mark.is_opaque:
                window = window - mark.region

        is_absolute = element.get("maskUnits") == "userSpaceOnUse"
        margins = ("-10%", "-10%", "120%", "120%")
        x, y, width, height = geometry.box_of(context.style, viewport if is_absolute else (1, 1), margins)
        corners = np.array([(x, y), (x + width, y + height)])
        if not is_absolute:
            corners = transformed(corners, to_subject)
        return window & shapely.box(*corners.ravel())


def _estimated_vertices(element: Element) -> int:
    # subn counts the matches without keeping them, and a path may have millions.
    _, numbers = _DIGITS.subn("", element.get("d", "") + element.get("points", ""))
    return max(_ELEMENT_COST, numbers // 2)


def _passes_conditions(element: Element) -> bool:
    """Illustrator keeps its private data behind an extension that no browser has."""
    languages = element.get("systemLanguage", "en").replace(",", " ").split()
    return "requiredExtensions" not in element.attrib and any(each[:2] == "en" for each in languages)


def _moves_the_shape(effect: Element) -> bool:
    """Whether a filter shows something else in a shape's place. A shadow is merged with the shape itself."""
    steps = list(effect.iter())
    keeps_it = any(
        tag_of(step) in _MERGING_FILTERS and "SourceGraphic" in step.attrib.values() for step in steps
    )
    return any(tag_of(step) in _MOVING_FILTERS for step in steps) and not keeps_it


def _stroked(runs: list[Floats], context: _Context) -> shapely.Geometry:
    """The area that the stroke covers."""
    style = context.style
    return shapely.MultiLineString(runs).buffer(
        geometry.length(style["stroke-width"], geometry.diagonal(context.viewport)) / 2,
        quad_segs=45,
        cap_style=_CAPS.get(style["stroke-linecap"], "flat"),
        join_style=_JOINS.get(style["stroke-linejoin"], "mitre"),
    )
