"""The right answer and the common mistakes of question 4."""

from collections.abc import Callable
from functools import partial

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.analysis.escape import escape_region
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.checks.cases import cross
from grasp_edu.checks.planar_mistakes import moment_mistakes
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    points: Floats,
    normals: Floats,
    center: Floats,
    *,
    arm: Callable = np.subtract,
    moment: Callable = cross,
    allows: Callable = lambda speeds: speeds >= 0,
    every: Callable = np.all,
    report: Callable = lambda left, right: (left, right),
) -> tuple[bool, bool]:
    speeds = moment(arm(points, center), normals)
    return report(bool(every(allows(speeds))), bool(every(allows(-speeds))))


def expected(points: Floats, normals: Floats, center: Floats) -> tuple[tuple[bool, bool], Floats]:
    """The free turns, and the speeds at which a counter-clockwise turn leaves the pins."""
    region = escape_region(Grasp(points, normals))
    return (region.allows(center, 1), region.allows(center, -1)), cross(points - center, normals)


_strict = partial(answer, allows=lambda speeds: speeds > 0)
_SLIDING = (
    "sliding along a pin counts as blocked",
    "A speed of exactly 0 along the normal is allowed, for both directions of rotation.",
)
_EVERY_PIN = "Every pin must allow a turn."
_OPPOSITE = (
    "one answer is just the other's opposite",
    "A part may be free to turn both ways, or neither. Test each direction of rotation separately.",
)
_WRONG_FORMULAS = moment_mistakes(answer)[1:]  # the opposite sign has its own words here

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "clockwise and counter-clockwise are swapped",
        "A pin allows a counter-clockwise turn if (point − center) × normal is 0 or more.",
        moment=lambda r, n: cross(n, r),
    ),
    *_WRONG_FORMULAS,
    mistake(
        "center is ignored",
        "You test rotations about (0, 0). Measure each pin's position from center, as point − center.",
        arm=lambda points, _: points,
    ),
    mistake("center is added", "Measure each pin's position from center, as point − center.", arm=np.add),
    CommonMistake(*_SLIDING, _strict),
    CommonMistake(*_SLIDING, lambda *case: (_strict(*case)[0], answer(*case)[1])),
    CommonMistake(*_SLIDING, lambda *case: (answer(*case)[0], _strict(*case)[1])),
    mistake("a turn is accepted if any one pin allows it", _EVERY_PIN, every=np.any),
    mistake("only the first pin is tested", _EVERY_PIN, every=lambda allowed: allowed[0]),
    mistake("only the last pin is tested", _EVERY_PIN, every=lambda allowed: allowed[-1]),
    mistake(
        "the pins' speeds are added",
        f"{_EVERY_PIN} The part must not move into any pin, even if it moves away from another.",
        allows=lambda speeds: speeds.sum(keepdims=True) >= 0,
    ),
    mistake(*_OPPOSITE, report=lambda left, _: (left, not left)),
    mistake(*_OPPOSITE, report=lambda _, right: (not right, right)),
    mistake(
        "the blocked turns are reported",
        "Return True for a turn that is free.",
        report=lambda left, right: (not left, not right),
    ),
]
TOGETHER = 2
