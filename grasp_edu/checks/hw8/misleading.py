"""Question 6: small errors of depth that tilt a fitted normal by more than two points could."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...plots.scene import Scene
from ..answers import Mistake, read_numbers
from ..cases import FAILING
from ..question import Question

_WALL = 0.5  # the wall's true depth, in metres
_TIMES = 2  # the tilt must be this many times the largest that two points could give
_ROUNDING = 1e-9

_COUNT = "wrong number of points"
_OFF = "the error of a depth is too large"
_NARROW = "the points are too close together"
_SMALL = "the tilt is too small"


def _draw(points: Floats, slope: float, span: float, error: float) -> Scene:
    middle = points.mean(axis=0)
    half = max(np.ptp(points[:, 0]), span) / 2
    center = np.array([points[:, 0].min() + np.ptp(points[:, 0]) / 2, _WALL])
    scene = Scene(
        center, 0.45 * half, FAILING, "Your points, their fitted line, and the required tilt", (560, 220)
    )
    band = [(-half, -error), (half, -error), (half, error), (-half, error)]
    scene.patch(center + band, "body", stroke="muted", width=1)
    needed = np.tan(_TIMES * np.arctan(2 * error / span)) * (-1 if slope < 0 else 1)
    for rise, color, dashed in [(needed, "muted", True), (slope, "contact1", False)]:
        step = half * np.array([1, rise]) / np.hypot(1, rise)
        scene.line([middle - step, middle + step], color, 2, dashed=dashed)
    for point in points:
        scene.dot(point, "contact0", 4)
    scene.label(center, "solid: your fit     dashed: the required tilt", shift=(0, -92), size=13)
    return scene


def _judge(answer: Any, count: int, span: float, error: float) -> None:
    points = read_numbers(answer, (None, 2), "one row (x, z) for each point, in metres")
    if len(points) != count:
        raise Mistake(_COUNT, f"You give {len(points)} points, and count is {count}.")
    x, z = points.T
    worst = np.abs(z - _WALL).argmax()
    if abs(z[worst] - _WALL) > error + _ROUNDING:
        raise Mistake(_OFF, f"Point {worst} has z = {z[worst]:.6g}, which is not within {error:g} of 0.5.")
    if np.ptp(x) < span - _ROUNDING:
        raise Mistake(_NARROW, f"Your points span {np.ptp(x):.4g} m in x, and must span at least {span:g} m.")
    _, _, directions = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    nx, nz = directions[-1]  # the points vary least along the normal
    tilt = np.arctan2(abs(nx), abs(nz))
    claimed = np.arctan(2 * error / span)
    if tilt < _TIMES * claimed - _ROUNDING:
        advice = (
            f"With {count} points, the span {span:g} and the error {error:g}, your normal is tilted by "
            f"{np.degrees(tilt):.3g}°. That is {tilt / claimed:.2f} times the claimed "
            f"{np.degrees(claimed):.3g}°. What slope does a pair of points suggest when they are close "
            "together? How much influence does such a pair have on the fitted line?"
        )
        raise Mistake(_SMALL, advice, _draw(points, -nx / nz, span, error))


q6 = Question(
    judge=_judge,
    cases=[(60, 0.02, 0.0005), (20, 0.02, 0.0005), (30, 0.05, 0.0002)],
    lesson='lesson 18, "Noise in the normals"',
    kinds=[_COUNT, _OFF, _NARROW, _SMALL],
)
