"""Numbers as pictures: the grasp matrix in its contacts' colours, and signed bars."""

from collections.abc import Sequence

import numpy as np

from .._validation import Floats
from .palette import contact_role
from .scene import PANEL, Scene

_LEFT, _RIGHT = 78, 424
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def pixel_scene(title: str, alt: str, size: tuple[int, int] = PANEL) -> Scene:
    """A scene whose units are pixels, measured from its lower left corner."""
    return Scene(np.array(size) / 2, min(size) / 2, title, alt, size)


def column_name(column: int) -> str:
    """n₀, t₀, n₁, t₁ and so on."""
    contact, is_tangent = divmod(column, 2)
    letter = "t" if is_tangent else "n"
    return letter + str(contact).translate(_SUBSCRIPTS)


def column_at(x: float, columns: int) -> int:
    """The column of `matrix_scene` that is nearest to ``x``."""
    return int(np.clip((x - _LEFT) / (_RIGHT - _LEFT) * columns, 0, columns - 1))


def matrix_scene(matrix: Floats, chosen: int | None, title: str) -> Scene:
    """A planar grasp matrix, with its moment row in millimetres and one column picked out."""
    columns = matrix.shape[1]
    scene = pixel_scene(title, f"The grasp matrix has 3 rows and {columns} columns")
    width = (_RIGHT - _LEFT) / columns
    heights = (225, 170, 115)
    for name, y in zip(("fx", "fy", "τ (mm)"), heights, strict=True):
        scene.label((_LEFT - 12, y), name, "muted", size=15, anchor="end")
    for x, inward in ((_LEFT - 3, 8), (_RIGHT + 3, -8)):
        scene.line([(x + inward, 255), (x, 255), (x, 85), (x + inward, 85)], "ink", 2)
    for column, (fx, fy, moment) in enumerate(matrix.T):
        role, x = contact_role(column // 2), _LEFT + (column + 0.5) * width
        if column == chosen:
            box = np.array([x, 195]) + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [width / 2 - 1, 104]
            scene.patch(box, role, 0.14, stroke=role)
        scene.label((x, 277), column_name(column), role, size=19, bold=True)
        texts = (f"{round(fx, 2):zg}", f"{round(fy, 2):zg}", f"{round(1000 * moment):g}")
        for text, y in zip(texts, heights, strict=True):
            scene.label((x, y), text, role, size=min(18, width / 3.3), bold=column == chosen)
    return scene


def bar_scene(rows: Sequence[tuple[str, float, float, str]], role: str, title: str) -> Scene:
    """One signed bar for each ``(name, value, full scale, unit)``."""
    texts = [f"{round(value, 2):z.2f} {unit}" for _, value, _, unit in rows]
    alt = ", ".join(f"{name} is {text}" for (name, *_), text in zip(rows, texts, strict=True))
    scene = pixel_scene(title, alt)
    zero, half = 215, 170  # in pixels: where a bar starts, and its length at full scale
    for (name, value, full, _), text, y in zip(rows, texts, np.linspace(270, 70, len(rows)), strict=True):
        end = zero + half * np.clip(value / full, -1, 1)
        scene.line([(zero - half, y), (zero + half, y)], "grid", 2)
        scene.patch([(zero, y - 13), (end, y - 13), (end, y + 13), (zero, y + 13)], role)
        scene.line([(zero, y - 19), (zero, y + 19)], "ink")
        scene.label((zero - half, y + 34), name, size=15, anchor="start")
        scene.label((zero + half, y + 34), text, size=15, anchor="end", bold=True)
    return scene
