"""The matplotlib renderer, which puts marks on axes."""

import base64
import io
import textwrap

import numpy as np
from matplotlib import patches, patheffects
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path as CompoundPath
from PIL import Image

from .marks import Dot, Handle, Label, Mark, Panel, PanelRow, Path, Pixels
from .palette import color

# At 72 dots an inch, one of matplotlib's points is one of a scene's pixels.
DPI = 72
_TITLE_HEIGHT = 26
_LINE_HEIGHT = 21


def draw_picture(picture: PanelRow) -> Figure:
    width = sum(scene.size[0] for scene in picture.scenes)
    lines = [(line, True) for line in textwrap.wrap(picture.headline, int(width / 9.8))]
    lines += [(line, False) for line in textwrap.wrap(picture.caption, int(width / 7.7))]
    below = _LINE_HEIGHT * len(lines) + 8 * bool(lines)
    above = _TITLE_HEIGHT * any(scene.title for scene in picture.scenes)
    height = below + max(scene.size[1] for scene in picture.scenes) + above
    figure = Figure(figsize=(width / DPI, height / DPI))
    left = 0
    for scene in picture.scenes:
        box = (left / width, below / height, scene.size[0] / width, scene.size[1] / height)
        draw_scene(scene, figure.add_axes(box))
        left += scene.size[0]
    for row, (line, bold) in enumerate(lines):
        figure.text(
            8 / width,
            (below - _LINE_HEIGHT * (row + 1)) / height,
            line,
            color=color(picture.tone if bold else "ink"),
            fontsize=16 if bold else 14,
            fontweight="bold" if bold else "normal",
            parse_math=False,
        )
    return figure


def draw_scene(scene: Panel, ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # only here, since importing it starts a backend

        ax = pyplot.subplots(figsize=np.array(scene.size) / DPI, layout="constrained")[1]
    low, high = scene.bounds
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    ax.set_title(scene.title, fontsize=15, color=color("ink"), parse_math=False)
    for order, mark in enumerate(sorted(scene.marks, key=lambda mark: isinstance(mark, Handle))):
        _draw_mark(ax, mark, scene.pixel, order)
    return ax


def _draw_mark(ax: Axes, mark: Mark, pixel: float, order: int) -> None:
    match mark:
        case Path():
            loops = (
                patches.Polygon(loop, closed=mark.closed).get_path() for loop in (mark.points, *mark.holes)
            )
            polygon = patches.PathPatch(
                CompoundPath.make_compound_path(*loops),
                facecolor=(color(mark.fill), mark.opacity) if mark.fill else "none",
                edgecolor=color(mark.stroke) if mark.stroke else "none",
                linewidth=mark.width,
                linestyle=(0, (5 / mark.width, 4 / mark.width)) if mark.dashed else "solid",
                joinstyle="round",
                zorder=order,
            )
            ax.add_artist(polygon)
        case Dot():
            disc = patches.Circle(mark.at, mark.radius * pixel, linewidth=1.3, zorder=order)
            disc.set(facecolor=color(mark.fill), edgecolor=color(mark.stroke))
            ax.add_artist(disc)
        case Pixels():
            (left, top), (width, height) = mark.at, pixel * np.array(mark.size)
            image = np.asarray(Image.open(io.BytesIO(base64.b64decode(mark.png))))
            ax.imshow(
                image, extent=(left, left + width, top - height, top), interpolation="none", zorder=order
            )
        case Handle():
            _draw_mark(ax, Dot(mark.at, mark.radius, mark.color, "paper"), pixel, order)
            _draw_mark(ax, Label(mark.at, mark.text, "paper", 14, "middle", True), pixel, order)
        case Label():
            halo = patheffects.withStroke(linewidth=3, foreground=color("paper"), alpha=0.8)
            ax.text(
                *mark.at,
                mark.text,
                color=color(mark.color),
                fontsize=mark.size,
                fontweight="bold" if mark.bold else "normal",
                horizontalalignment={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
                verticalalignment="center" if mark.upright else "center_baseline",
                rotation=90 * mark.upright,
                path_effects=[] if mark.color == "paper" else [halo],
                parse_math=False,
                clip_on=True,
                zorder=order,
            )
