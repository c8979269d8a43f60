"""The right answer and the common mistakes of question 5."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    radius: float,
    count: int,
    _area: float,
    *,
    size: Callable[[float], float] = lambda half_angle: 1 / np.sin(half_angle),
    bearings: Callable[[int], Floats] = lambda count: 2 * np.pi * np.arange(count) / count,
) -> Floats:
    """Pins just inside the limit. ``size`` is that limit, in radii of the disc."""
    angles = bearings(count)
    return 0.999 * radius * size(np.pi / count) * np.column_stack([np.cos(angles), np.sin(angles)])


_GAP = (
    "On a ring of radius R, neighbouring pins are 2R sin(π/count) apart. "
    "The disc can pass between them if that distance is at least its diameter."
)
_DEGREES = "the angles are in degrees", "np.cos and np.sin take radians."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the angle between neighbours is not halved", _GAP, size=lambda half: 1 / np.sin(2 * half)),
    mistake("tan is used instead of sin", _GAP, size=lambda half: 1 / np.tan(half)),
    mistake("the gap is measured along the ring", _GAP, size=lambda half: 1 / half),
    mistake("the radius is multiplied by the sine", _GAP, size=np.sin),
    mistake("the ring is twice as large as it should be", _GAP, size=lambda half: 2 / np.sin(half)),
    mistake("the ring is half as large as it should be", _GAP, size=lambda half: 0.5 / np.sin(half)),
    mistake(*_DEGREES, size=lambda half: 1 / np.sin(np.degrees(half))),
    mistake(*_DEGREES, bearings=lambda count: 360 * np.arange(count) / count),
    mistake(
        "the first pin appears twice",
        "The angles 0 and 2π are the same direction. Pass endpoint=False to np.linspace.",
        bearings=lambda count: np.linspace(0, 2 * np.pi, count),
    ),
    CommonMistake(
        "the region that the centre can reach is treated as a circle",
        f"The centre can also move part of the way into each gap, and the gaps limit the ring's size. {_GAP}",
        lambda radius, count, area: answer(radius + np.sqrt(area / np.pi), count, area, size=lambda _: 1),
    ),
]
