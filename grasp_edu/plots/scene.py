"""A picture described once, as plain marks, for both the still and the live renderer."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, check_choice, with_minus_signs
from .marks import Dot, Handle, Label, Mark, Path, Point
from .palette import ROLES

# Matplotlib is slow to import, and a homework that is only being marked draws nothing.
if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Two such panels, with a caption and controls, fit a 1280 × 720 projector.
PANEL = (430, 350)
# The rulers and their labels take this many pixels at the left and at the bottom of a panel.
RULER_MARGINS = (50, 36)

_ALL_ROUND = np.linspace(0, 2 * np.pi, 49)


class Scene:
    """One panel with equal scales on x and y. It shows itself as a still in a notebook.

    Colours are role names: ``"ink"``, ``"muted"``, ``"motion"``, ``"contact0"`` and so on.

    Parameters
    ----------
    center : (2,) array
    reach : float
        The panel shows at least ``reach`` scene units on every side of ``center``.
    alt : str
        What the panel shows, for a reader who cannot see it.
    title : str
        A line above the panel.
    size : (int, int)
        The panel's width and height, in pixels.

    Examples
    --------
    >>> scene = Scene((0, 0), 1, alt="A push to the right")
    >>> scene.arrow((0, 0), (0.8, 0), "contact0")
    >>> scene
    <Scene: A push to the right>
    """

    def __init__(
        self, center: ArrayLike, reach: float, title: str = "", alt: str = "", size: tuple[int, int] = PANEL
    ) -> None:
        self.center = np.asarray(center, dtype=float)
        self.pixel = 2 * reach / min(size)
        self.title, self.alt, self.size = title, alt, size
        self.marks: list[Mark] = []
        #: If set, a demo hears of presses, drags and arrow keys anywhere on the panel, under this name.
        self.surface: str | None = None

    @property
    def bounds(self) -> Floats:
        """The lower left and upper right corners."""
        return self.center + np.array([[-0.5], [0.5]]) * self.size * self.pixel

    def line(self, points: ArrayLike, color: str = "ink", width: float = 1.5, dashed: bool = False) -> None:
        self.marks.append(Path(_points(points), _role(color), width, bool(dashed), closed=False))

    def patch(
        self,
        points: ArrayLike,
        fill: str | None,
        opacity: float = 1.0,
        stroke: str | None = None,
        width: float = 1.5,
        dashed: bool = False,
        holes: Iterable[ArrayLike] = (),
    ) -> None:
        """Draw a closed outline. Its ``holes`` must run the other way round, as those of a shape do."""
        path = Path(
            fill=_role(fill) if fill else fill,
            stroke=_role(stroke) if stroke else stroke,
            holes=tuple(_points(hole) for hole in holes),
            points=_points(points),
            width=width,
            dashed=bool(dashed),
            closed=True,
            opacity=float(opacity),
        )
        self.marks.append(path)

    def arrow(
        self, start: ArrayLike, vector: ArrayLike, color: str = "ink", width: float = 2.5, text: str = ""
    ) -> None:
        """Draw an arrow, with any text just past its tip. One too short to see is left out."""
        # A demo draws many arrows in each frame, and plain floats are quicker than such short arrays.
        (x, y), (dx, dy) = _point(start), _point(vector)
        length = math.hypot(dx, dy)
        if length < 2 * self.pixel:
            return
        cos, sin = dx / length, dy / length
        tip = (x + dx, y + dy)
        head = min(length, (5 + 2.6 * width) * self.pixel)
        base_x, base_y = tip[0] - head * cos, tip[1] - head * sin
        across_x, across_y = -0.42 * head * sin, 0.42 * head * cos
        self.line([(x, y), (base_x, base_y)], color, width)
        self.patch(
            [tip, (base_x + across_x, base_y + across_y), (base_x - across_x, base_y - across_y)], color
        )
        if text:
            self.label(tip, text, color, shift=(cos * (9 + 4.5 * len(text)), sin * 12), bold=True)

    def turn(self, center: ArrayLike, radius: float, sense: float, color: str, width: float = 2.5) -> None:
        """Draw a curved arrow of ``radius`` pixels, counter-clockwise if ``sense`` is positive."""
        angles = np.pi / 2 + np.sign(sense) * np.linspace(-2.2, 1.9, 24)
        ring = arc(center, radius * self.pixel, angles)
        onward = arc(center, radius * self.pixel, angles[-1] + np.sign(sense) * 12 / radius) - ring[-1]
        self.line(ring, color, width)
        self.arrow(ring[-1], onward, color, width)

    def dot(self, at: ArrayLike, color: str = "ink", radius: float = 4, hollow: bool = False) -> None:
        fill, stroke = ("paper", color) if hollow else (color, "paper")
        self.marks.append(Dot(_point(at), float(radius), _role(fill), _role(stroke)))

    def label(
        self,
        at: ArrayLike,
        text: str,
        color: str = "ink",
        *,
        shift: ArrayLike = (0, 0),
        size: float = 14,
        anchor: str = "middle",
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """Write one line of text, ``shift`` pixels from a point. ``anchor`` is start, middle or end."""
        check_choice(anchor, "anchor", ("start", "middle", "end"))
        place = np.asarray(at) + np.asarray(shift) * self.pixel
        self.marks.append(
            Label(_point(place), with_minus_signs(text), _role(color), size, anchor, bold, upright)
        )

    def handle(self, at: ArrayLike, name: str | None, color: str, text: str = "", radius: float = 12) -> None:
        self.marks.append(Handle(_point(at), radius, _role(color), text, name))

    def rulers(self, unit: str = "mm", per_unit: float = 1e-3, names: tuple[str, str] = ("x", "y")) -> None:
        """Draw labelled axes along the left and bottom edges. ``per_unit`` is one ``unit`` in scene units."""
        low = self.bounds[0] + np.array(RULER_MARGINS) * self.pixel
        high = self.bounds[1] - 10 * self.pixel
        self.line([[low[0], high[1]], low, [high[0], low[1]]], "muted", 1)
        for axis, outward in enumerate(np.array([[0, -1], [-1, 0]])):
            is_y_axis = axis == 1
            anchor = "end" if is_y_axis else "middle"
            along_axis = np.arange(2) == axis
            for tick in round_ticks(low[axis], high[axis], 8):
                if not low[axis] <= tick <= high[axis] - 4 * self.pixel:
                    continue
                at = np.where(along_axis, tick, low)
                self.line([at, at + 4 * self.pixel * outward], "muted", 1)
                text = f"{round(tick / per_unit, 9):zg}"
                self.label(at, text, "muted", shift=outward * [6, 12], size=12, anchor=anchor)
            middle = np.where(along_axis, self.center, low)
            name = f"{names[axis]} ({unit})" if unit else names[axis]
            self.label(middle, name, "muted", shift=outward * [41, 27], size=12, upright=is_y_axis)

    def shows(self, point: ArrayLike, margin: float = 0) -> bool:
        """Say whether a point is at least ``margin`` pixels inside the panel."""
        return bool((np.abs(point - self.center) / self.pixel <= np.array(self.size) / 2 - margin).all())

    def draw(self, ax: Axes | None = None) -> Axes:
        """Draw the scene on matplotlib axes, new ones by default, and return them."""
        from .drawing import draw_scene

        return draw_scene(self, ax)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return Picture([self])._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Scene: {self.alt or self.title}>"


@dataclass(repr=False)
class Picture:
    """Scenes side by side, above a bold headline in the colour ``tone`` and a caption.

    Parameters
    ----------
    scenes : list of Scene
    headline, caption : str
    tone : str
        A colour's role, such as ``"closed"``.

    Examples
    --------
    >>> Picture([Scene((0, 0), 1, "Before"), Scene((0, 0), 1, "After")], "It slips", tone="open")
    <Picture: Before. After. It slips.>
    """

    scenes: list[Scene]
    headline: str = ""
    caption: str = ""
    tone: str = "ink"

    def __post_init__(self) -> None:
        self.headline, self.caption = with_minus_signs(self.headline), with_minus_signs(self.caption)

    @property
    def alt(self) -> str:
        parts = [scene.alt or scene.title for scene in self.scenes] + [self.headline, self.caption]
        return " ".join(part if part.endswith(".") else part + "." for part in parts if part)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .drawing import draw_picture
        from .still import Still

        return Still(draw_picture(self), self.alt)._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"


def titled(title: str, description: str) -> str:
    """A scene's alternative text: its title, if it has one, and then the description."""
    return f"{title}: {description}" if title else description


def arc(center: ArrayLike, radius: float, angles: ArrayLike | None = None) -> Floats:
    """Points on a circle at the given angles, or all the way round."""
    turns = _ALL_ROUND if angles is None else np.asarray(angles)
    directions = np.empty((*turns.shape, 2))
    directions[..., 0], directions[..., 1] = np.cos(turns), np.sin(turns)
    return np.asarray(center) + radius * directions


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers that span a range, 1, 2 or 5 times a power of ten apart.

    The step is the smallest that divides the range into at most ``most`` parts, or smaller still if fewer
    than two of the numbers would then lie inside the range.
    """
    least_step = (high - low) / most
    power = 10.0 ** math.floor(math.log10(least_step))
    steps = [power * factor for factor in (0.2, 0.5, 1, 2, 5, 10)]
    first = next(step for step in steps if step >= least_step * (1 - 1e-12))
    for step in steps[steps.index(first) :: -1]:
        # The small allowances keep a number that is exactly at an end of the range, despite rounding.
        first_inside = math.ceil(low / step - 1e-10)
        last_inside = math.floor(high / step + 1e-10)
        if last_inside > first_inside:
            break
    numbers = range(math.floor(low / step + 1e-10), math.ceil(high / step - 1e-10) + 1)
    return [number * step for number in numbers]


def _point(point: ArrayLike) -> Point:
    x, y = np.asarray(point, dtype=float).tolist()
    return x, y


def _points(points: ArrayLike) -> list[Point]:
    return [(x, y) for x, y in np.asarray(points, dtype=float).tolist()]


def _role(name: str) -> str:
    check_choice(name, "color", ROLES)
    return name
