"""The experiment's set-up, and the chart of a student's results."""

from typing import Any

import numpy as np

from ... import plots
from ..._validation import Floats
from ...plots.scene import Scene, arc


def setup_picture() -> Scene:
    """The book before and after a push, with the names of the four things to measure."""
    scene = push_scene(240, 160, offset=60, distance=80, turn=18, size=(620, 420))
    scene.line([(0, -80), (0, -115)], "muted", 1, dashed=True)
    for start, end, name, shift in [
        ((0, -105), (60, -105), "offset", (0, -12)),
        ((-120, -135), (120, -135), "width", (-40, 11)),
        ((-175, -80), (-175, 80), "depth", (-26, 0)),
    ]:
        middle = np.mean([start, end], axis=0)
        scene.arrow(middle, start - middle, "muted", 1)
        scene.arrow(middle, end - middle, "muted", 1)
        scene.label(middle, name, shift=shift, bold=True)
    return scene


def push_scene(
    width: float,
    depth: float,
    offset: float,
    distance: float,
    turn: float,
    size: tuple[int, int] = (430, 350),
) -> Scene:
    """A book's outline before a push, dashed, and after it. Lengths are in millimetres."""
    before = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * [width / 2, depth / 2]
    start = np.array([offset, -depth / 2])
    end = start + np.array([0, distance])
    angle = np.radians(turn)
    rotate_rows = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    after = end + (before - start) @ rotate_rows
    corners = np.vstack([before, after, start - np.array([0, 0.3 * depth])])
    low, high = corners.min(axis=0), corners.max(axis=0)
    alt = f"From above, a pencil pushes a book straight ahead, and the book turns by {turn:z.0f}°"
    scene = Scene((low + high) / 2, 0.56 * (high - low).max(), alt=alt, size=size)
    scene.patch(after, "body", stroke="ink")
    scene.patch(before, None, stroke="muted", dashed=True)
    scene.arrow(start, end - start, "contact0", 3)
    scene.label((start + end) / 2, "distance", "contact0", shift=(-7, -12), anchor="end", bold=True)
    scene.dot(start, "contact0", 5)
    reach = 85 * scene.pixel
    scene.line([end, end + np.array([1.15 * reach, 0])], "motion", 1, dashed=True)
    scene.line([end, arc(end, 1.15 * reach, angle)], "motion", 1, dashed=True)
    scene.line(arc(end, reach, np.linspace(0, angle, 12)), "motion", 2)
    scene.label(arc(end, reach, angle / 2), "turn", "motion", shift=(8, 0), anchor="start", bold=True)
    return scene


def results_chart(table: Floats) -> Any:
    offsets, turns, bars, predicted = table.T
    ax = plots.chart("offset (mm)", "turn (°)")
    ax.plot(offsets, predicted, "s--", color=plots.color(1), fillstyle="none", label="your prediction")
    ax.errorbar(offsets, turns, bars, fmt="o", color=plots.color(0), capsize=5, label="your measurements")
    return plots.show(ax, "Your measured turns, with their error bars, and your predicted turns, by offset")
