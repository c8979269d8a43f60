"""Question 2: three bugs in the power that fingers with force limits can remove from a motion."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...analysis import force_results
from ..answers import WRONG, Mistake, close, read_number
from ..cases import JUDGING_MODULES, arrays, listed
from ..question import Question


def _judge(
    answer: Any, points: Floats, normals: Floats, mu: float, caps: Floats, twist: Floats, *, expected: float
) -> None:
    yours = read_number(answer, "one power, in watts")
    if not close(yours, expected, scale=max(expected, 1e-3)):
        raise Mistake(
            WRONG,
            f"For contacts at {listed(points)} with normals {listed(normals)}, mu {mu:g}, caps "
            f"{tuple_text(caps)} and the twist {tuple_text(twist)}, you return {yours:z.4g} W. "
            f"The largest power that the fingers can remove is {expected:.4g} W.",
        )


_FLOOR = arrays([[0, 0, -0.03]], [[0, 0, 1]])
_PINCH = arrays([[-0.04, 0, 0], [0.04, 0, 0]], [[1, 0, 0], [-1, 0, 0]])
q2 = Question(
    judge=_judge,
    cases=[
        (*_FLOOR, 0.5, *arrays([4], [0, 0, -1, 0, 0, 0])),
        (*_FLOOR, 0.5, *arrays([4], [0, 0, 1, 0, 0, 0])),
        (*_FLOOR, 0.5, *arrays([4], [0.1, 0, 0, 0, 2, 0])),
        (*_PINCH, 0.5, *arrays([4, 6], [1, 0, 0, 0, 0, 0])),
        (*_PINCH, 0.4, *arrays([4, 6], [0.01, 0.03, -0.04, 1, 2, -1])),
    ],
    lesson='lesson 14, "A proof that no forces exist"',
    off_limits=[*JUDGING_MODULES, force_results],
    kinds=[WRONG],
    answers="hw7/most_out",
)
