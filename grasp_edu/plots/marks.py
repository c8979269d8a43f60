"""What a renderer draws: five kinds of mark, on panels. Places are in scene units, sizes in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from .._validation import Floats

Point = tuple[float, float]


@dataclass(frozen=True)
class Path:
    points: list[Point]
    stroke: str | None
    width: float
    dashed: bool
    closed: bool
    fill: str | None = None
    opacity: float = 1.0
    #: Loops that are left unfilled. They run the other way round from ``points``.
    holes: Sequence[list[Point]] = ()


@dataclass(frozen=True)
class Dot:
    at: Point
    radius: float
    fill: str
    stroke: str


@dataclass(frozen=True)
class Label:
    at: Point
    text: str
    color: str
    size: float
    anchor: str
    bold: bool
    upright: bool = False


@dataclass(frozen=True)
class Handle:
    """A lettered disc, drawn above all else. If it has a name, it can be dragged or moved by keyboard."""

    at: Point
    radius: float
    color: str
    text: str
    name: str | None


@dataclass(frozen=True)
class Pixels:
    """A PNG picture in base 64, whose top left corner is ``at``."""

    at: Point
    size: tuple[int, int]
    png: str = field(repr=False)


Mark = Path | Dot | Label | Handle | Pixels


class Panel(Protocol):
    """Marks in a frame. ``pixel`` is one pixel in scene units, and ``bounds`` holds two opposite corners."""

    marks: list[Mark]
    title: str
    size: tuple[int, int]
    pixel: float

    @property
    def bounds(self) -> Floats: ...


class PanelRow(Protocol):
    """Panels side by side, above a headline in the colour ``tone`` and a caption."""

    headline: str
    caption: str
    tone: str

    @property
    def scenes(self) -> Sequence[Panel]: ...
