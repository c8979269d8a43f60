"""Question 3: a pose that is well within every limit, and is not captured."""

from typing import Any

import numpy as np

from ..._validation import tuple_text
from ...cubesat import Capture
from ..answers import Mistake, read_numbers
from ..question import Question
from .common import draw_pose

_TOO_LARGE = "an error is too large"
_CAPTURED = "the pose is captured"
_EASY_WAY = "the rotation is in the direction that has more room"
_ALLOWED = 0.55 + 1e-9  # the largest error, as a fraction of its limit


def _judge(answer: Any, c: Capture) -> None:
    pose = read_numbers(answer, (3,), "a pose, (x, y, alpha)")
    shares = np.abs(pose) / c.limits()
    x, y, alpha = shares
    seen = (
        f"For the {c.style} grasp of a {1000 * c.a:g} × {1000 * c.b:g} mm body, "
        f"you return {tuple_text(pose)}. "
        f"Those are {x:.1%}, {y:.1%} and {alpha:.1%} of the limits."
    )
    if shares.max() > _ALLOWED:
        advice = f"{seen} Each error must be at most 55% of its limit."
        if 0.3 < max(x, y) / 1000 <= _ALLOWED:
            advice += " If your x and y are in millimetres, they meet that condition. Give metres."
        if 0.3 < np.radians(alpha) <= _ALLOWED:
            advice += " If your angle θ is in degrees, it meets that condition. Give radians."
        raise Mistake(_TOO_LARGE, advice)
    if not c.contains(*pose):
        return
    turned_the_other_way = pose * [1, 1, -1]
    if c.contains(*turned_the_other_way):
        advice = f"{seen} To leave the zone, make two errors move the same corner in the same direction."
        raise Mistake(_CAPTURED, advice, draw_pose(c, pose))
    advice = (
        f"{seen} This pose is captured, but with the opposite rotation it would not be. "
        "The body can rotate farther in one direction than in the other."
    )
    raise Mistake(_EASY_WAY, advice, draw_pose(c, pose))


q3 = Question(
    judge=_judge,
    cases=[
        (Capture(0.1, 0.1, 0.01),),
        (Capture(0.2, 0.2, 0.01, "corner"),),
        (Capture(0.1, 0.2263, 0.01),),
        (Capture(0.1, 0.2263, 0.01, "corner"),),
        (Capture(0.2263, 0.1, 0.01, "corner"),),
    ],
    lesson='lesson 12, "Where the limits mislead"',
    kinds=[_TOO_LARGE, _CAPTURED, _EASY_WAY],
)
