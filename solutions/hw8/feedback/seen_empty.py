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
    in_image: Callable[[float, int, int], bool] = lambda exact, index, size: 0 <= index < size,
    in_column: Callable[[float, int, int], bool] | None = None,
    in_row: Callable[[float, int, int], bool] | None = None,
    unseen: bool = False,
    blank: bool = False,
    nearest: float = 0,
    distance: Callable[[Floats], Any] = lambda point: point[2],
    margins: int = 1,
) -> Bools:
    pixels, verdicts = _pixels(points, f, cx, cy, down), []
    rows, columns = depth.shape
    for point, (exact_u, exact_v), (u, v) in zip(points, pixels, whole(pixels).astype(int), strict=True):
        if point[2] <= nearest:
            verdicts.append(False)
        elif (in_column or in_image)(exact_u, u, columns) and (in_row or in_image)(exact_v, v, rows):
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
        return f"it appears at (u, v) = {tuple_text(pixel)}, which is outside the image."
    reading = (
        "has no reading" if np.isnan(depth[v, u]) else f"reads {depth[v, u]:g}. The margin is {margin:g}"
    )
    return f"it appears at (u, v) = {tuple_text(pixel)}. The pixel in column {u} and row {v} {reading}."


def expected(points: Floats, depth: Floats, f: float, cx: float, cy: float, margin: float) -> dict[str, Any]:
    """Each point's verdict, where it falls in the image, and the reason for the verdict."""
    pixels = _pixels(points, f, cx, cy).round(9)
    return {
        "empty": answer(points, depth, f, cx, cy, margin),
        "pixels": pixels,
        "reasons": [_why(point, pixel, depth, margin) for point, pixel in zip(points, pixels, strict=True)],
    }


_NEAREST = "The centre of a pixel has whole-number coordinates, so round u and v to the nearest whole number."
_UNKNOWN = "Space that the camera has not measured is unknown, so it may not be empty."
_MARGIN = "The surface may be nearer than its reading, by up to the margin."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("y points up", "The camera's y axis points down, as the rows do.", down=-1),
    mistake("the pixel's coordinates are truncated", _NEAREST, whole=np.trunc),
    mistake(
        "int rounds towards zero",
        "int(u + 0.5) is the nearest whole number only if u + 0.5 is not negative. For u = −1 it gives 0, "
        "so a point just outside the image is put in its first column or row. Use round or np.rint.",
        whole=lambda pixels: np.trunc(pixels + 0.5),
    ),
    mistake("the pixel is rounded up", _NEAREST, whole=np.ceil),
    mistake("the pixel is rounded down", _NEAREST, whole=np.floor),
    mistake(
        "rows and columns are swapped",
        "An array's first index is the row, so the reading is depth[v, u].",
        read=lambda depth, u, v: depth[u, v],
    ),
    *(
        mistake(
            "a negative index is used",
            f"NumPy reads index −1 from the opposite edge of the image. Test that {names} at least 0.",
            **{test: lambda exact, index, size: index < size},
        )
        for test, names in [("in_image", "u and v are"), ("in_column", "u is"), ("in_row", "v is")]
    ),
    *(
        mistake(
            "the first row or column is left out",
            "Pixels are counted from 0.",
            **{test: lambda exact, index, size: 0 < index < size},
        )
        for test in ("in_image", "in_column", "in_row")
    ),
    *(
        mistake(
            "the image's edge is tested before rounding",
            "Column 0 covers u from −0.5 to 0.5. Round u and v before you test that they are in the image.",
            in_image=test,
        )
        for test in (
            lambda exact, index, size: 0 <= exact < size,
            lambda exact, index, size: 0 <= exact <= size - 1,
            lambda exact, index, size: exact >= 0 and index < size,
        )
    ),
    mistake(
        "a pixel beyond the image is read",
        "Before you read a pixel, test that u < depth.shape[1] and that v < depth.shape[0].",
        in_image=lambda exact, index, size: 0 <= index <= size,
    ),
    mistake(
        "a point outside the image is given the nearest pixel",
        f"Do not clip u and v. {_UNKNOWN}",
        in_image=lambda *_: True,
        read=lambda depth, u, v: depth[np.clip(v, 0, len(depth) - 1), np.clip(u, 0, depth.shape[1] - 1)],
    ),
    mistake("space outside the image counts as empty", _UNKNOWN, unseen=True),
    mistake("a pixel with no reading counts as empty", _UNKNOWN, blank=True),
    mistake(
        "points behind the camera are counted",
        "Dividing by a negative z gives a pixel too, but the camera cannot see behind itself.",
        nearest=-np.inf,
    ),
    mistake(
        "the distance along the ray is used",
        "A depth is measured along the optical axis, so compare it with z.",
        distance=np.linalg.norm,
    ),
    mistake("the margin is left out", _MARGIN, margins=0),
    mistake("the margin is applied behind the surface", _MARGIN, margins=-1),
]
TOGETHER = 2
