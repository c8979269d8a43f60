"""The ranking as a row of bars, on which a pose is chosen."""

import numpy as np

from ...planning import Picks
from ...plots.picks import grouped
from ...plots.scene import Scene, round_ticks

# The scene's unit is one pixel, and its origin is the corner of the axes.
_SIZE = (400, 230)
_WIDTH, _HEIGHT = 335, 150


def ranking_scene(picks: Picks | None, row: int) -> Scene:
    count = len(picks) if picks else 0
    title = "The ranking: click a bar, or use the arrow keys"
    scene = Scene((145, 75), min(_SIZE) / 2, title, f"The scores of {count} poses, best first", _SIZE)
    scene.surface = "ranking"
    scene.line([(0, _HEIGHT), (0, 0), (_WIDTH, 0)], "muted", 1)
    scene.label((_WIDTH / 2, -28), "rank", "muted", size=12)
    scene.label((-48, _HEIGHT / 2), "lift score", "muted", size=12, upright=True)
    if not picks:
        return scene
    ticks = round_ticks(0, max(picks.scores[0], 0.04), most=4)
    step = _WIDTH / count
    for tick in ticks:
        scene.label((-10, _HEIGHT * tick / ticks[-1]), f"{tick:g}", "muted", size=12, anchor="end")
    heights = _HEIGHT * picks.scores / ticks[-1]
    for group in grouped(picks):
        for index in group.rows.tolist():
            left, right, top = step * (index + 0.1), step * (index + 0.9), heights[index]
            scene.patch([(left, 0), (right, 0), (right, top), (left, top)], group.role)
            if index == row:
                scene.handle((step * (row + 0.5), top + 16), "pose", group.role, str(row + 1))
    # Number the first bar, the last, and every tenth one that is not next to the last.
    for index in sorted({0, count - 1, *range(9, count - 2, 10)}):
        scene.label((step * (index + 0.5), -11), str(index + 1), "muted", size=12)
    return scene


def row_at(x: float, count: int) -> int:
    return int(np.clip(x / _WIDTH * count, 0, count - 1))
