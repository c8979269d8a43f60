"""Stills: matplotlib figures that carry their alternative text into a notebook."""

from __future__ import annotations

import base64
import io
from typing import Any

import matplotlib as mpl
import numpy as np
import scipy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from .drawing import DPI, draw_picture, draw_scene
from .palette import color

__all__ = ["Still", "chart", "draw_picture", "draw_scene", "show"]

_SHARPNESS = 2


class Still:
    """A matplotlib figure with alternative text. As a cell's last line, it shows itself."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt

    def png(self) -> bytes:
        raw, small = io.BytesIO(), io.BytesIO()
        uncompressed = {"compress_level": 0}  # it is read back at once
        self.figure.savefig(
            raw, format="png", dpi=DPI * _SHARPNESS, facecolor="white", pil_kwargs=uncompressed
        )
        _with_palette(Image.open(raw).convert("RGBA")).save(small, "png")
        return small.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": f"<Picture: {self.alt}>"}
        return data, {"image/png": {"alt": self.alt, "width": round(self.figure.get_figwidth() * DPI)}}


def _with_palette(image: Image.Image) -> Image.Image:
    """Keep the 256 commonest colours, to keep stored lessons light. Pillow's own choice tints flat fills."""
    pixels = np.asarray(image).view(np.uint32).ravel()
    # Most pixels repeat the one before, so it is far quicker to count runs of equal pixels.
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    lengths = np.diff(starts, append=len(pixels))
    codes, code_of_run = np.unique(pixels[starts], return_inverse=True)
    counts = np.bincount(code_of_run, weights=lengths)
    colors = codes.view(np.uint8).reshape(-1, 4)[:, :3]
    kept = colors[np.argsort(-counts, kind="stable")[:256]]
    nearest = scipy.spatial.KDTree(kept).query(colors)[1].astype(np.uint8)
    palette_indices = np.repeat(nearest[code_of_run], lengths)
    result = Image.fromarray(palette_indices.reshape(image.height, image.width))
    result.putpalette(kept.tobytes())
    return result


def chart(xlabel: str, ylabel: str, title: str = "", size: tuple[int, int] = (640, 360)) -> Axes:
    """Return empty matplotlib axes in the course's style. Finish with `show`.

    Parameters
    ----------
    xlabel, ylabel : str
        Each axis's quantity and unit.
    title : str
        A line above the panel.
    size : (int, int)
        The panel's width and height, in pixels.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> chart("friction μ", "quality ε").get_ylabel()
    'quality ε'
    """
    with mpl.rc_context({"font.size": 14}):
        # The padding separates a chart from any text that its cell prints.
        layout = ConstrainedLayoutEngine(h_pad=12 / DPI)
        ax = Figure(figsize=(size[0] / DPI, size[1] / DPI), layout=layout).add_subplot()
        ax.set(xlabel=xlabel, ylabel=ylabel, title=title)
    ax.tick_params(labelsize=13)
    ax.set_prop_cycle(color=[color(index) for index in range(8)])
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color=color("grid"), linewidth=0.6)
    ax.set_axisbelow(True)
    return ax


def show(ax: Axes, alt: str) -> Still:
    """Return a chart as a still with alternative text, adding a legend if its lines have labels.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    alt : str
        What the chart shows, for a reader who cannot see it.

    Returns
    -------
    Still
        It shows itself as a cell's last line.

    Examples
    --------
    >>> ax = chart("friction μ", "quality ε")
    >>> lines = ax.plot([0, 0.5], [0, 1 / 3], label="a level pinch")
    >>> show(ax, "Quality rises with friction").alt
    'Quality rises with friction'
    """
    if ax.get_legend() is None and ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize=13)
    figure = ax.figure
    return Still(figure if isinstance(figure, Figure) else figure.figure, alt)
