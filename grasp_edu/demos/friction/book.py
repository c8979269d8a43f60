"""The book that lesson 19 pushes, and the ways in which it can rest on the table."""

import numpy as np

from ..._validation import Floats
from ...friction import Patch
from ...plots.scene import Scene

HALF_SIZE = np.array([0.12, 0.08])
OUTLINE = HALF_SIZE * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
WEIGHT, TABLE_MU = 5.0, 0.4


def grid(columns: int, rows: int) -> Floats:
    """The middles of equal cells that cover the book."""
    across = (2 * np.arange(columns) + 1) / columns - 1
    upward = (2 * np.arange(rows) + 1) / rows - 1
    x, y = np.meshgrid(across, upward)
    return HALF_SIZE * np.column_stack([x.ravel(), y.ravel()])


def rim(spacing: float) -> Floats:
    """Evenly spaced points round the book's edge."""
    sides = []
    for start, end in zip(OUTLINE, np.roll(OUTLINE, -1, axis=0), strict=True):
        count = round(np.hypot(*(end - start)) / spacing)
        sides.append(np.linspace(start, end, count, endpoint=False))
    return np.vstack(sides)


def evenly_loaded(points: Floats) -> Patch:
    return Patch(points, WEIGHT / len(points), TABLE_MU)


def add_book(scene: Scene) -> None:
    scene.patch(OUTLINE, "body", stroke="muted")
