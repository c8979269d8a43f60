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
# The average width of a letter, in pixels, which decides where a line of text wraps.
_HEADLINE_LETTER, _CAPTION_LETTER = 9.8, 7.7


def draw_picture(picture: PanelRow) -> Figure:
    width = sum(scene.size[0] for scene in picture.scenes)
    headline = textwrap.wrap(picture.headline, int(width / _HEADLINE_LETTER))
    caption = textwrap.wrap(picture.caption, int(width / _CAPTION_LETTER))
    lines = headline + caption
    below = _LINE_HEIGHT * len(lines) + 8 if lines else 0
    above = _TITLE_HEIGHT if any(scene.title for scene in picture.scenes) else 0
    height = below + max(scene.size[1] for scene in picture.scenes) + above
    figure = Figure(figsize=(width / DPI, height / DPI))
    left = 0
    for scene in picture.scenes:
        box = (left / width, below / height, scene.size[0] / width, scene.size[1] / height)
        draw_scene(scene, figure.add_axes(box))
        left += scene.size[0]
    for row, line in enumerate(lines):
        bold = row < len(headline)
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
    handles_last = sorted(scene.marks, key=lambda mark: isinstance(mark, Handle))
    for order, mark in enumerate(handles_last):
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
            left, top = mark.at
            width, height = pixel * np.array(mark.size)
            file = io.BytesIO(base64.b64decode(mark.png))
            image = np.asarray(Image.open(file))
            ax.imshow(
                image, extent=(left, left + width, top - height, top), interpolation="none", zorder=order
            )
        case Handle():
            letter = Label(mark.at, mark.text, color="paper", size=14, anchor="middle", bold=True)
            _draw_mark(ax, Dot(mark.at, mark.radius, fill=mark.color, stroke="paper"), pixel, order)
            _draw_mark(ax, letter, pixel, order)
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
                rotation=90 if mark.upright else 0,
                path_effects=[] if mark.color == "paper" else [halo],
                parse_math=False,
                clip_on=True,
                zorder=order,
            )
