"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross, unit
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    force: Floats,
    normal: Floats,
    mu: float,
    *,
    force_direction: Callable = unit,
    normal_direction: Callable = unit,
    change_cosine: Callable = unchanged,
    angle_of: Callable = np.arccos,
    half_angle_of: Callable = np.arctan,
    is_inside: Callable = np.less_equal,
) -> bool:
    cosine = change_cosine(force_direction(force) @ normal_direction(normal))
    angle, half_angle = angle_of(cosine), half_angle_of(mu)
    return bool(is_inside(angle, half_angle))


def _clipped_arccos(cosine: Any) -> float:
    return np.arccos(np.clip(cosine, -1, 1))


def expected(force: Floats, normal: Floats, mu: float) -> tuple[float, float]:
    """The force's angle from the normal, and the cone's half-angle."""
    return _clipped_arccos(unit(force) @ unit(normal)), np.arctan(mu)


def _lengthened(normal: Floats) -> Floats:
    return normal * np.linalg.norm(normal)


def _raw_projection(force: Floats, normal: Floats, mu: float) -> bool:
    return bool(np.linalg.norm(force - (force @ normal) * normal) <= mu * (force @ normal))


_LONG_NORMAL = (
    "the normal's length changes the answer",
    "Only the direction of this vector should affect the result.",
)
_LONG_FORCE = (
    "the force's length changes the answer",
    "Only the direction of this vector should affect the result.",
)
_DEGREES = "degrees are compared with radians", "NumPy's arccos and arctan both return radians."
_HALF_ANGLE = "The cone's edge is where the tangential force is mu times the normal force."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "a pull is accepted",
        "A finger can only push. Which step of your function loses the sign?",
        change_cosine=np.abs,
    ),
    mistake(*_LONG_NORMAL, normal_direction=unchanged),
    mistake(*_LONG_NORMAL, normal_direction=unchanged, angle_of=_clipped_arccos),
    mistake(*_LONG_NORMAL, normal_direction=_lengthened),
    mistake(*_LONG_NORMAL, normal_direction=_lengthened, angle_of=_clipped_arccos),
    CommonMistake(*_LONG_NORMAL, _raw_projection),
    mistake(
        "mu is used as an angle",
        "mu is a ratio of two forces. Which angle has that ratio?",
        half_angle_of=unchanged,
    ),
    mistake(*_LONG_FORCE, force_direction=unchanged),
    mistake(*_LONG_FORCE, force_direction=unchanged, angle_of=_clipped_arccos),
    mistake(*_DEGREES, angle_of=lambda cosine: np.degrees(np.arccos(cosine))),
    mistake(*_DEGREES, half_angle_of=lambda mu: np.degrees(np.arctan(mu))),
    mistake("tan is used instead of arctan", _HALF_ANGLE, half_angle_of=np.tan),
    mistake(
        "friction is limited by the whole force", _HALF_ANGLE, half_angle_of=lambda mu: np.arcsin(min(mu, 1))
    ),
    mistake(
        "the cone is half as wide as it should be",
        "arctan(mu) is already the angle from the normal to one edge.",
        half_angle_of=lambda mu: np.arctan(mu) / 2,
    ),
    mistake(
        "the cone is twice as wide as it should be",
        "Your angle is measured from the normal, not from the other edge.",
        half_angle_of=lambda mu: 2 * np.arctan(mu),
    ),
    mistake(
        "the comparison is reversed",
        "Inside the cone, the angle is small and its cosine is large.",
        is_inside=np.greater,
    ),
    mistake(
        "the normal is taken to point outward",
        "In this course, the normal points into the object, in the direction in which a finger pushes.",
        change_cosine=np.negative,
    ),
    mistake(
        "the surface is taken to be level",
        "You treat y as the normal direction. Measure the force's angle from `normal` instead.",
        normal_direction=lambda _: np.array([0, 1]),
    ),
    *(
        CommonMistake(
            "only one edge of the cone is tested",
            "A force can lean too far to either side of the normal.",
            lambda f, n, mu, side=side: side * cross(n, f) <= mu * (f @ n),
        )
        for side in (1, -1)
    ),
    CommonMistake(
        "the angle between two directions is not wrapped",
        "The directions 170° and −170° are only 20° apart.",
        lambda f, n, mu: abs(np.arctan2(f[1], f[0]) - np.arctan2(n[1], n[0])) <= np.arctan(mu),
    ),
    mistake("mu multiplies the wrong force", _HALF_ANGLE, half_angle_of=lambda mu: np.arctan(1 / mu)),
    CommonMistake(
        "a pull is accepted",
        "For an angle above 90°, tan(angle) is negative, so it is always less than mu.",
        lambda f, n, mu: abs(cross(n, f)) / (f @ n) <= mu,
    ),
]
TOGETHER = 3
