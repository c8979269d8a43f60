"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def _between(left: Floats, right: Floats, half: float) -> bool:
    return left.max() < -half and right.min() > half


def answer(
    a: float,
    b: float,
    tip: float,
    opening: float,
    pose: Floats,
    *,
    sides_swapped: bool = False,
    angle: Callable[[float], float] = float,
    height: Callable[[float], float] = abs,
    dip: Callable[[float], float] = abs,
    foreshortened: bool = True,
    strip: float = 0.5,
    ends: tuple[float, ...] = (-0.5, 0.5),
    lean: int = 1,
    rise: int = 1,
    reach: float = 0.5,
    clear: Callable[[Floats, Floats, float], bool] = _between,
    joined: Callable[[Any], bool] = all,
) -> bool:
    a, b = (b, a) if sides_swapped else (a, b)
    x, y, alpha = pose
    cos, sin = np.cos(angle(alpha)), np.sin(angle(alpha))
    corners_clear = height(y) < ((b * cos if foreshortened else b) - a * dip(sin)) / 2 - strip * tip
    # How far each end of each tip is from the body's centre, across the faces of length b.
    left, right = (
        (side * reach * opening - x) * cos + lean * (tip * np.array(ends) - rise * y) * sin
        for side in (-1, 1)
    )
    return joined([corners_clear, clear(left, right, a / 2)])


def _unturned_tips(a: float, b: float, tip: float, opening: float, pose: Floats) -> bool:
    return (
        answer(a, b, tip, opening, pose, joined=lambda tests: tests[0]) and abs(pose[0]) < (opening - a) / 2
    )


def _bounding_box(a: float, b: float, tip: float, opening: float, pose: Floats) -> bool:
    width = a * np.cos(pose[2]) + b * abs(np.sin(pose[2]))
    return (
        answer(a, b, tip, opening, pose, joined=lambda tests: tests[0])
        and abs(pose[0]) < (opening - width) / 2
    )


_ONE_END = (
    "only one end of each tip is tested",
    "Either end of a tip can be nearer to the body, depending on the direction of the rotation.",
)
_ONE_TIP = "only one tip is tested", "The body can be off centre in either direction along x."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the tips are not tested",
        "Both ends of both tips must be outside the body.",
        joined=lambda tests: tests[0],
    ),
    mistake(
        "the corners are not tested",
        "No corner may be between y = −tip/2 and tip/2.",
        joined=lambda tests: tests[1],
    ),
    mistake(
        "only one of the two conditions is required",
        "The corners must be outside the zone, and the tips must also be outside the body.",
        joined=any,
    ),
    mistake(
        "the zone has no height",
        "A corner must be beyond the end of the tip, which is at |y| = tip/2.",
        strip=0,
    ),
    mistake(
        "the zone is twice as tall as it should be",
        "The argument tip is the whole length, so the zone extends by tip/2 on each side of the x axis.",
        strip=1,
    ),
    mistake("a negative y always passes", "The body can be too low as well as too high.", height=float),
    mistake(
        "a clockwise rotation increases the limit on y",
        "A rotation in either direction brings a corner nearer to the zone, so use |sin θ|.",
        dip=float,
    ),
    mistake(
        "the corners' movement towards the zone is left out",
        "A rotation brings one corner nearer to the zone by (a/2)|sin θ|.",
        dip=lambda _: 0,
    ),
    mistake("each tip is treated as a point", "A rotated body touches one end of a tip first.", ends=(0,)),
    mistake(*_ONE_END, ends=(0.5,)),
    mistake(*_ONE_END, ends=(-0.5,)),
    mistake(*_ONE_TIP, clear=lambda left, _right, half: left.max() < -half),
    mistake(*_ONE_TIP, clear=lambda _left, right, half: right.min() > half),
    mistake(
        "both tips may be on one side of the body",
        "It is not enough that the tips are outside the body. "
        "The left tip must be left of the body, and the right tip right of it.",
        clear=lambda left, right, half: np.abs([left, right]).min() > half,
    ),
    mistake(
        "the faces lean the wrong way",
        "The direction across the body is (cos θ, sin θ). Measure along it from the centre, (x, y).",
        lean=-1,
    ),
    mistake(
        "the tips are twice as far apart as they should be",
        "The tips are at x = ±D/2, where D is the opening.",
        reach=1,
    ),
    mistake(
        "a and b are swapped",
        "Before the rotation, a is the body's width along x, and b is its height along y.",
        sides_swapped=True,
    ),
    mistake("the angle is treated as degrees", "The angle θ is already in radians.", angle=np.radians),
    mistake("the angle is converted to degrees", "np.cos and np.sin take radians.", angle=np.degrees),
    CommonMistake(
        "the tips are tested as if the body were not rotated",
        "A rotated body is wider along x, and its faces are tilted.",
        _unturned_tips,
    ),
    CommonMistake(
        "the body's whole width is required to fit",
        "Only the part of the body that is at the height of the tips must be between them.",
        _bounding_box,
    ),
    mistake(
        "y is left out of the tips' test",
        "A rotated body's faces are tilted, so a shift along y brings one face closer to a tip.",
        rise=0,
    ),
    mistake(
        "the rotation is assumed not to change the body's height",
        "A rotated side of length b spans only b cos θ along y.",
        foreshortened=False,
    ),
]
TOGETHER = 2
# Each of these leaves out one of the two tests.
NO_CREDIT = ["the tips are not tested", "the corners are not tested"]
