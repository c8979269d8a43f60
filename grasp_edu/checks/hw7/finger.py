"""Question 6: a finger that holds boxes of many widths with small motors."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...errors import GraspError
from ...hands import Finger
from ...plots.scene import Scene
from ..answers import Mistake, read_numbers
from ..cases import FAILING
from ..question import Question

_HEIGHT = 0.05
_SQUEEZE = 10.0
_PLACES = np.linspace(-0.04, -0.02, 41)  # the x of the left face, for boxes from 80 to 40 mm wide
_SHORTEST_LINK = 0.025
_LEAST_BEND = np.radians(10)
_TORQUE_LIMITS = 0.08, 0.28  # of the base joint, and of the joint between the links
_ROUNDING = 1e-9

_UNITS = "the lengths are not in metres"
_SHORT = "a link is too short"
_REACH = "a box is out of reach"
_STRAIGHT = "the finger is nearly singular"
_BASE = "the base joint is overloaded"
_BEND = "the joint between the links is overloaded"


def _draw(finger: Finger, x: float, mu: float, q: Floats | None = None) -> Scene:
    tip = np.array([x, _HEIGHT])
    middle = (finger.base[0] + 0.03) / 2
    reach = max(0.085, 0.62 * abs(finger.base[0] - 0.03))
    scene = Scene((middle - 0.1 * reach, 0.025), reach, FAILING, "Your finger, the box and its force's line")
    scene.rulers()
    scene.patch([(x, 0.03), (-x, 0.03), (-x, 0.07), (x, 0.07)], "body", stroke="ink")
    scene.line([(x, _HEIGHT), (x - _HEIGHT / mu, 0)], "muted", 1.2, dashed=True)
    scene.arrow(tip, 0.025 * np.array([1, mu]), "ink", 3)
    joints = finger.base[None] if q is None else finger.points(q)
    scene.line(joints, "contact0", 5)
    for joint in joints[:2]:
        scene.dot(joint, "contact0", 7, hollow=True)
    return scene


def _read(answer: Any) -> Finger:
    numbers = read_numbers(answer, (3,), "three numbers: the base's x, and the two lengths")
    base, *lengths = numbers
    if np.abs(numbers).max() > 1:
        raise Mistake(_UNITS, f"Your answer contains {np.abs(numbers).max():g}, which is over a metre.")
    if min(lengths) < _SHORTEST_LINK - _ROUNDING:
        raise Mistake(
            _SHORT, f"One link is {1000 * min(lengths):.4g} mm long. Each link must be at least 25 mm long."
        )
    return Finger(lengths, (base, 0), bend=-1)


def _pose(finger: Finger, x: float, mu: float) -> Floats:
    try:
        return finger.reach((x, _HEIGHT))
    except GraspError as error:
        raise Mistake(_REACH, f"With mu {mu:g}: {error}", _draw(finger, x, mu)) from None


def _judge(answer: Any, mu: float) -> None:
    finger = _read(answer)
    poses = np.array([_pose(finger, x, mu) for x in _PLACES])
    torques = np.abs([finger.jacobian(q).T @ [_SQUEEZE, _SQUEEZE * mu] for q in poses])
    from_singular = np.minimum(np.abs(poses[:, 1]), np.pi - np.abs(poses[:, 1]))

    def mistake(kind: str, worst: np.intp, advice: str) -> Mistake:
        where = f"With mu {mu:g}, on the box that is {-2000 * _PLACES[worst]:.0f} mm wide,"
        return Mistake(kind, f"{where} {advice}", _draw(finger, _PLACES[worst], mu, poses[worst]))

    base, bend = torques.T
    if base.max() > _TORQUE_LIMITS[0] + _ROUNDING:
        advice = (
            f"the base joint needs {base.max():.4g} N·m. "
            "How far is this joint from the force's line of action, which is dashed in the picture?"
        )
        raise mistake(_BASE, base.argmax(), advice)
    if bend.max() > _TORQUE_LIMITS[1] + _ROUNDING:
        advice = (
            f"the joint between the links needs {bend.max():.4g} N·m. "
            "What would keep this joint nearer to the dashed line of action?"
        )
        raise mistake(_BEND, bend.argmax(), advice)
    if from_singular.min() < _LEAST_BEND - _ROUNDING:
        advice = f"the links are only {np.degrees(from_singular.min()):.1f}° away from a straight line."
        raise mistake(_STRAIGHT, from_singular.argmin(), advice)


q6 = Question(
    judge=_judge,
    cases=[(0.5,), (0.4,), (0.6,)],
    lesson='lesson 15, "From joints to forces"',
    kinds=[_UNITS, _SHORT, _REACH, _STRAIGHT, _BASE, _BEND],
)
