"""The matplotlib renderer, and stills that carry their alternative text into a notebook."""

import base64
import io
import textwrap
from typing import TYPE_CHECKING, Any

import matplotlib as mpl
import numpy as np
from matplotlib import patches, patheffects
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image
from scipy.spatial import KDTree

from .marks import Dot, Handle, Label, Mark, Path
from .palette import color

if TYPE_CHECKING:
    from .scene import Picture, Scene

# At 72 dots an inch, one of matplotlib's points is one of a scene's pixels.
_DPI = 72
_SHARPNESS = 2
_TITLE_HEIGHT = 26
_LINE_HEIGHT = 21


class Still:
    """A matplotlib figure with alternative text. As a cell's last line, it shows itself."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt

    def png(self) -> bytes:
        raw, small = io.BytesIO(), io.BytesIO()
        self.figure.savefig(raw, format="png", dpi=_DPI * _SHARPNESS, facecolor="white")
        _with_palette(Image.open(raw).convert("RGBA")).save(small, "png")
        return small.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": f"<Picture: {self.alt}>"}
        return data, {"image/png": {"alt": self.alt, "width": round(self.figure.get_figwidth() * _DPI)}}


def _with_palette(image: Image.Image) -> Image.Image:
    """Keep the 256 commonest colours, to keep stored lessons light. Pillow's own choice tints flat fills."""
    pixels = np.asarray(image).view(np.uint32)[..., 0]
    codes, counts = np.unique(pixels, return_counts=True)
    colors = codes.view(np.uint8).reshape(-1, 4)[:, :3]
    kept = colors[np.argsort(-counts, kind="stable")[:256]]
    nearest = KDTree(kept).query(colors)[1].astype(np.uint8)
    result = Image.fromarray(nearest[np.searchsorted(codes, pixels)])
    result.putpalette(kept.tobytes())
    return result


def chart(xlabel: str, ylabel: str, title: str = "", size: tuple[int, int] = (640, 360)) -> Axes:
    """Return empty matplotlib axes in the course's style. Finish with `show`."""
    with mpl.rc_context({"font.size": 14}):
        # The padding parts a chart from any text that its cell prints.
        layout = ConstrainedLayoutEngine(h_pad=12 / _DPI)
        ax = Figure(figsize=(size[0] / _DPI, size[1] / _DPI), layout=layout).add_subplot()
        ax.set(xlabel=xlabel, ylabel=ylabel, title=title)
    ax.tick_params(labelsize=13)
    ax.set_prop_cycle(color=[color(index) for index in range(8)])
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color=color("grid"), linewidth=0.6)
    ax.set_axisbelow(True)
    return ax


def show(ax: Axes, alt: str) -> Still:
    """Return a chart as a still with alternative text, adding a legend if its lines have labels."""
    if ax.get_legend() is None and ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize=13)
    figure = ax.figure
    return Still(figure if isinstance(figure, Figure) else figure.figure, alt)


def draw_picture(picture: "Picture") -> Figure:
    width = sum(scene.size[0] for scene in picture.scenes)
    lines = [(line, True) for line in textwrap.wrap(picture.headline, int(width / 9.8))]
    lines += [(line, False) for line in textwrap.wrap(picture.caption, int(width / 7.7))]
    below = _LINE_HEIGHT * len(lines) + 8 * bool(lines)
    above = _TITLE_HEIGHT * any(scene.title for scene in picture.scenes)
    height = below + max(scene.size[1] for scene in picture.scenes) + above
    figure = Figure(figsize=(width / _DPI, height / _DPI))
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


def draw_scene(scene: "Scene", ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # only here, since importing it starts a backend

        ax = pyplot.subplots(figsize=np.array(scene.size) / _DPI, layout="constrained")[1]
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
            polygon = patches.Polygon(
                mark.points,
                closed=mark.closed,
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
