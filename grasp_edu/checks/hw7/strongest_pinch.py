"""Question 5: the hardest pinch that a hand's joints can bear."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ..answers import WRONG, Mistake, read_number_or_infinity
from ..cases import JUDGING_MODULES, arrays, listed
from ..question import Question


def _judge(answer: Any, tips: Floats, jacobian: Floats, limits: Floats, *, expected: float) -> None:
    yours = read_number_or_infinity(answer, "a force, or np.inf")
    if np.isclose(yours, expected, rtol=1e-5):
        return
    seen = (
        f"The tips are at {listed(tips)}, and the limits are {tuple_text(limits)}. The joints move tip 0 at "
        f"{listed(jacobian[0].T)}, and tip 1 at {listed(jacobian[1].T)}. You return {yours:.4g} N,"
    )
    if expected == np.inf:
        raise Mistake(WRONG, f"{seen} but this pinch needs no torque from any joint that has a limit.")
    raise Mistake(WRONG, f"{seen} but a joint reaches its limit at {expected:.4g} N.")


def _case(tips: Any, first: Any, second: Any, limits: Any) -> tuple[Floats, ...]:
    """``first`` and ``second`` list each tip's velocity, joint by joint."""
    return arrays(tips, np.swapaxes([first, second], 1, 2), limits)


_LEVEL = [(-0.02, 0, 0.05), (0.02, 0, 0.05)]
_STILL = (0, 0, 0)
q5 = Question(
    judge=_judge,
    cases=[
        _case(_LEVEL, [(0.05, 0, 0), _STILL], [_STILL, (0.04, 0, 0)], [0.5, 0.2]),
        _case(_LEVEL, [(-0.05, 0, 0.02), _STILL], [_STILL, (-0.02, 0, 0)], [0.5, 0.3]),
        # A wrist carries both fingers, and then one joint closes both jaws.
        _case(_LEVEL, [(0.05, 0, 0.02), (0.03, 0, 0)], [(0.05, 0, -0.02), _STILL], [0.1, 0.6]),
        _case(_LEVEL, [(0.02, 0, 0)], [(-0.02, 0, 0)], [0.3]),
        _case(_LEVEL, [(0, 0, 0.06), _STILL], [_STILL, (0.04, 0, 0)], [0.5, np.inf]),
        _case(
            [(0, 0.01, 0.05), (0.02, -0.03, 0.09)],
            [(0.03, -0.02, 0.01), (0, 0.04, -0.01), _STILL],
            [_STILL, (0.01, 0.02, 0.03), (0.02, 0, 0.05)],
            [0.4, 0.3, np.inf],
        ),
    ],
    lesson='lesson 15, "Closed, but too weak"',
    off_limits=JUDGING_MODULES,
    kinds=[WRONG],
    answers="hw7/strongest_pinch",
)
