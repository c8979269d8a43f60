"""The right answer and the common mistakes of question 5."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Bools, Floats, tuple_text
from grasp_edu.checks.teacher import mistake_maker


def _pixels(points: Floats, f: float, cx: float, cy: float, down: int = 1) -> Floats:
    return f * points[:, :2] * [1, down] / points[:, 2:] + [cx, cy]


def answer(
    points: Floats,
    depth: Floats,
    f: float,
    cx: float,
    cy: float,
    margin: float,
    *,
    down: int = 1,
    whole: Callable[[Floats], Floats] = np.rint,
    read: Callable[[Floats, int, int], float] = lambda depth, u, v: depth[v, u],
    first: float = 0,
    unseen: bool = False,
    blank: bool = False,
    nearest: float = 0,
    distance: Callable[[Floats], Any] = lambda point: point[2],
    margins: int = 1,
) -> Bools:
    verdicts = []
    for point, (u, v) in zip(points, whole(_pixels(points, f, cx, cy, down)).astype(int), strict=True):
        if point[2] <= nearest:
            verdicts.append(False)
        elif first <= u < depth.shape[1] and first <= v < depth.shape[0]:
            reading = read(depth, u, v)
            verdicts.append(blank if np.isnan(reading) else distance(point) < reading - margins * margin)
        else:
            verdicts.append(unseen)
    return np.array(verdicts)


def _why(point: Floats, pixel: Floats, depth: Floats, margin: float) -> str:
    if point[2] <= 0:
        return "it is behind the camera."
    u, v = np.rint(pixel).astype(int)
    if not (0 <= u < depth.shape[1] and 0 <= v < depth.shape[0]):
        return f"it falls at (u, v) = {tuple_text(pixel)}, which is outside the image."
    reading = (
        "has no reading" if np.isnan(depth[v, u]) else f"reads {depth[v, u]:g}. The margin is {margin:g}"
    )
    return f"it falls at (u, v) = {tuple_text(pixel)}. The pixel in column {u} and row {v} {reading}."


def expected(points: Floats, depth: Floats, f: float, cx: float, cy: float, margin: float) -> dict[str, Any]:
    """Each point's verdict, where it falls in the image, and the reason for the verdict."""
    pixels = _pixels(points, f, cx, cy).round(9)
    return {
        "empty": answer(points, depth, f, cx, cy, margin),
        "pixels": pixels,
        "reasons": [_why(point, pixel, depth, margin) for point, pixel in zip(points, pixels, strict=True)],
    }


_NEAREST = "A pixel's centre is at whole numbers, so round to the nearest."
_UNKNOWN = "Where the camera has measured nothing, anything may be there."
_MARGIN = "The surface may be nearer than its reading, by up to the margin."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("y points up", "The camera's y axis points down, as the rows do.", down=-1),
    mistake("the pixel is cut short", _NEAREST, whole=np.trunc),
    mistake("the pixel is rounded down", _NEAREST, whole=np.floor),
    mistake(
        "rows and columns are swapped",
        "An array's first index is the row, so the reading is depth[v, u].",
        read=lambda depth, u, v: depth[u, v],
    ),
    mistake(
        "a negative index wraps round",
        "NumPy reads index −1 from the far side of the image. Test that u and v are at least 0.",
        first=-np.inf,
    ),
    mistake("the first row and column are left out", "Pixels are counted from 0.", first=1),
    mistake("space outside the image counts as empty", _UNKNOWN, unseen=True),
    mistake("a pixel with no reading counts as empty", _UNKNOWN, blank=True),
    mistake(
        "points behind the camera count",
        "Dividing by a negative z gives a pixel too, but the camera does not look that way.",
        nearest=-np.inf,
    ),
    mistake(
        "the distance along the ray is used",
        "A depth is measured along the optical axis, so compare it with z.",
        distance=np.linalg.norm,
    ),
    mistake("the margin is left out", _MARGIN, margins=0),
    mistake("the margin is on the far side", _MARGIN, margins=-1),
]
TOGETHER = 2
