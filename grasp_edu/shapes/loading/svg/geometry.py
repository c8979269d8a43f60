"""Lengths, transforms and the points of each kind of shape, with svgelements as the parser."""

import math
import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import svgelements

from ...._validation import Floats
from ..sketch import GAP, bezier_points, steps_for
from .styles import Style, Unsupported

#: A width and a height.
Size = tuple[float, float]
#: The x and y of the top left corner, the width and the height.
Box = tuple[float, float, float, float]

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
PIXELS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16}
PIXELS |= {"m": 96_000 / 25.4, "cm": 960 / 25.4, "mm": 96 / 25.4, "q": 24 / 25.4}

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_LENGTH = re.compile(rf"\s*({_NUMBER})\s*([a-zA-Z]*|%)\s*")
_TRANSFORM = re.compile(r"[\s,]*(matrix|translate[XY]?|scale[XY]?|rotate|skew[XY]?)\s*\(([^()%]*)\)\s*")
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


def split_length(text: str) -> tuple[float, str]:
    """The number and the unit of a length. Anything else gives 0."""
    found = _LENGTH.fullmatch(text)
    return (float(found[1]), found[2].lower()) if found else (0, "")


def length(text: str, whole: float) -> float:
    """A length in the drawing's own numbers. A percentage is a share of ``whole``."""
    number, unit = split_length(text)
    if unit == "%":
        return number * whole / 100
    if unit not in PIXELS or not (text in ("", "auto") or _LENGTH.fullmatch(text)):
        raise Unsupported(f"the length {text[:40]!r}")
    return number * PIXELS[unit]


def box_of(style: Style, whole: Size, defaults: tuple[str, str, str, str]) -> Box:
    """The x, y, width and height of an element."""

    def value(name: str, default: str, size: float) -> float:
        text = style.get(name, "auto")
        return length(default if text == "auto" else text, size)

    across, down = whole
    x, y, width, height = defaults
    return (
        value("x", x, across),
        value("y", y, down),
        value("width", width, across),
        value("height", height, down),
    )


def diagonal(viewport: Size) -> float:
    """What a percentage refers to, for a length that has no direction."""
    return math.hypot(*viewport) / math.sqrt(2)


def numbers_in(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def translation(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], dtype=float)


def unit_square_to(box: Box) -> Floats:
    x, y, width, height = box
    return np.array([[width, 0, x], [0, height, y], [0, 0, 1]], dtype=float)


def view_box(element: Element) -> Box | None:
    match numbers_in(element.get("viewBox", "")):
        case [x, y, width, height] if width > 0 and height > 0:
            return x, y, width, height
    return None


def viewport_matrix(element: Element, size: Size) -> Floats:
    """The matrix that fits an element's viewBox into a viewport whose corner is at the origin."""
    if not (box := view_box(element)):
        return np.eye(3)
    fit = element.get("preserveAspectRatio", "")
    scales = np.divide(size, box[2:])
    if "none" not in fit:
        scales[:] = scales.max() if "slice" in fit else scales.min()
    shares = [_alignment(fit, "x"), _alignment(fit, "Y")]  # the letter case is that of "xMinYMax"
    x, y = shares * (size - scales * box[2:]) - scales * box[:2]
    return unit_square_to((x, y, *scales))


def _alignment(fit: str, axis: str) -> float:
    """The share of the spare room along one axis that comes before the viewBox."""
    if f"{axis}Min" in fit:
        return 0
    if f"{axis}Max" in fit:
        return 1
    return 0.5


def transform_of(style: Style, viewport: Size, bounds: Callable[[], Box]) -> Floats:
    """An element's transform. ``bounds`` gives the box round its geometry, for the few that need it."""
    for name in ("translate", "rotate", "scale"):
        if style.get(name, "none") != "none":
            raise Unsupported(f"the CSS property {name!r}")
    if (text := style.get("transform", "none")) == "none":
        return np.eye(3)
    if _TRANSFORM.sub("", text):
        raise Unsupported(f"the transform {text[:60]!r}")
    matrix = np.eye(3)
    for name, arguments in _TRANSFORM.findall(text):
        if name.startswith("translate"):
            arguments = " ".join(str(length(each, 0)) for each in re.findall(rf"{_NUMBER}[a-z]*", arguments))
        step = svgelements.Matrix(f"{name}({arguments})")
        matrix = matrix @ np.array([[step.a, step.c, step.e], [step.b, step.d, step.f], [0, 0, 1]])

    if "transform-origin" not in style and "transform-box" not in style:
        return matrix
    if (kind := style.get("transform-box", "view-box")) not in ("view-box", "fill-box"):
        raise Unsupported(f"transform-box: {kind}")
    left, top, width, height = bounds() if kind == "fill-box" else (0, 0, *viewport)
    origin = style.get("transform-origin", "0 0").split()
    if len(origin) == 1:
        origin.append("center")
    across, down = origin[:2]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x = left + length(_SIDES.get(across, across), width)
    y = top + length(_SIDES.get(down, down), height)
    return translation(x, y) @ matrix @ translation(-x, -y)


def runs_of(tag: str, style: Style, viewport: Size, count: Callable[[int], None]) -> list[Floats]:
    """The points of each stretch that is drawn without lifting the pen. ``count`` is told of each batch."""
    if tag in ("polyline", "polygon"):
        numbers = numbers_in(style.get("points", ""))
        points = np.reshape(numbers[: len(numbers) // 2 * 2], (-1, 2))
        count(len(points))
        if len(points) < 2:
            return []
        return [np.vstack([points, points[:1]]) if tag == "polygon" else points]

    runs: list[list[Any]] = []
    previous = None
    for segment in _segments(tag, style, viewport):
        if isinstance(previous, svgelements.Close):
            runs.append([runs[-1][0]])  # unless the pen moves, the next run starts where this one did
        previous = segment
        if isinstance(segment, svgelements.Move):
            runs.append([(segment.end.x, segment.end.y)])
            continue
        more = _points(segment)
        runs[-1].extend(more)
        count(len(more))
    return [_without_tiny_last_side(np.array(run, dtype=float)) for run in runs if len(run) > 1]


def _segments(tag: str, style: Style, viewport: Size) -> Any:
    def value(name: str) -> float:
        if name == "r":
            whole = diagonal(viewport)
        elif "y" in name or name == "height":
            whole = viewport[1]
        else:
            whole = viewport[0]
        return length(style.get(name, ""), whole)

    if tag == "path":
        data = re.sub(r"""^none$|^path\(\s*['"]|['"]\s*\)$""", "", style.get("d", ""))  # as CSS writes it
        return svgelements.Path(data)
    if tag == "line":
        return svgelements.SimpleLine(*map(value, ("x1", "y1", "x2", "y2"))).segments()
    # If only one of the two radii is given, the other is the same.
    radii = [value(name) for name in ("rx", "ry") if style.get(name, "auto") != "auto"] or [0]
    if tag == "circle":
        radii = [value("r")]
    rx, ry = radii[0], radii[-1]
    if tag != "rect":
        return svgelements.Ellipse(value("cx"), value("cy"), rx, ry).segments() if min(rx, ry) > 0 else []
    x, y, width, height = map(value, ("x", "y", "width", "height"))
    rx, ry = (min(rx, width / 2), min(ry, height / 2)) if min(rx, ry) > 0 else (0, 0)
    return svgelements.Rect(x, y, width, height, rx, ry).segments() if min(width, height) > 0 else []


def _points(segment: Any) -> Any:
    """Points along a segment, without its start."""
    end = (segment.end.x, segment.end.y)
    if isinstance(segment, svgelements.Arc) and segment.sweep:
        steps = steps_for(segment.sweep)
        return [*segment.npoint(np.arange(1, steps + 1) / steps)[:-1], end]
    if isinstance(segment, svgelements.CubicBezier | svgelements.QuadraticBezier):
        return bezier_points([(point.x, point.y) for point in segment])
    return [end]


def _without_tiny_last_side(points: Floats) -> Floats:
    """Rounded numbers leave a path just beside its start, and closing it from there would add a tiny side."""
    if len(points) > 3 and (points[-1] == points[0]).all():
        before, last = np.linalg.norm(np.diff(points[-3:], axis=0), axis=1)
        if last < min(GAP * np.ptp(points, axis=0).max(), before / 5):
            return np.delete(points, -2, axis=0)
    return points
