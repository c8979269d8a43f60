"""Reading a student's answer, and saying what is wrong with it."""

from typing import Any

import numpy as np

from .._validation import Floats, tuple_text
from ..analysis.grasp import Grasp
from ..feedback import WRONG, Mistake, close, read_number, read_numbers, read_truth, reading
from ..shapes import Shape

__all__ = [
    "OFF_OUTLINE",
    "READING_KINDS",
    "WRONG",
    "Mistake",
    "close",
    "read_fingers",
    "read_number",
    "read_number_or_infinity",
    "read_numbers",
    "read_truth",
    "refuse_corners",
]

OFF_OUTLINE = "a finger off the outline"
#: The kinds of mistake that this module's readers raise.
READING_KINDS = (
    *reading.READING_KINDS,
    "wrong number of fingers",
    OFF_OUTLINE,
    "a finger on a corner",
    "the points are not in metres",
)

_NEAR_ENOUGH = 0.01  # of a shape's radius
_WRONG_UNITS = {
    1000: "Divided by 1,000, your points lie on the outline. Give metres, not millimetres.",
    100: "Divided by 100, your points lie on the outline. Give metres, not centimetres.",
    0.001: "Multiplied by 1,000, your points lie on the outline. They were in metres before you divided.",
}


def read_number_or_infinity(answer: Any, wanted: str) -> float:
    """Read one number, for a question whose answer may be infinite. `read_number` refuses infinity."""
    if isinstance(answer, float | np.floating) and np.isinf(answer):
        return float(answer)
    return read_number(answer, wanted)


def read_fingers(answer: Any, shape: Shape, mu: float, counts: range) -> Grasp:
    """Return the grasp at the points that a student chose on a shape's outline."""
    points = read_numbers(answer, (None, 2), "one row (x, y) for each finger, in metres")
    if len(points) not in counts:
        allowed = f"{counts[0]}" if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise Mistake("wrong number of fingers", f"You give {len(points)} fingers. Use {allowed}.")
    g = shape.grasp_near(points, mu)
    gaps = np.linalg.norm(points - g.points, axis=1)
    if gaps.max() <= _NEAR_ENOUGH * shape.radius:
        return g
    if advice := _wrong_units(points, shape):
        raise Mistake("the points are not in metres", advice)
    finger = int(gaps.argmax())
    advice = (
        f"Finger {finger}, at {tuple_text(points[finger])}, is not on the outline. "
        f"The outline's nearest point is {tuple_text(g.points[finger].round(5))}, in metres."
    )
    raise Mistake(OFF_OUTLINE, advice + _wrong_frame(points, shape))


def _wrong_units(points: Floats, shape: Shape) -> str:
    fitting = []
    for factor, advice in _WRONG_UNITS.items():
        converted = points / factor
        # If the outline passes through the origin, any points lie on it once they are scaled down enough.
        is_large_enough = np.abs(converted).max() > 0.1 * shape.radius
        if is_large_enough and _on_outline(converted, shape):
            fitting.append(advice)
    return fitting[0] if len(fitting) == 1 else ""


def _wrong_frame(points: Floats, shape: Shape) -> str:
    lower_left = shape.outline().min(axis=0)
    if (lower_left >= 0).any():
        return ""  # the two mistakes below are possible only if the origin is inside the part
    if _on_outline(points / 2, shape):
        return " Halved, all your points would be on it: a face is half the width from the centre."
    if _on_outline(points + lower_left, shape):
        return " Your points would be on it if the origin were at the lower left corner, but it is not."
    return ""


def _on_outline(points: Floats, shape: Shape) -> bool:
    gaps = np.linalg.norm(points - shape.grasp_near(points).points, axis=1)
    return bool(gaps.max() <= _NEAR_ENOUGH * shape.radius)


def refuse_corners(g: Grasp, shape: Shape) -> None:
    for finger, point in enumerate(g.points):
        if shape.on_corner(point):
            raise Mistake("a finger on a corner", f"Finger {finger} is on a corner. Put it on a face.")
