"""The judges of this assignment.

Students get this file, so it holds no answer. The right answer and the common mistakes are in
feedback/, which they do not get. The hidden cases are in the notebook.
"""

from grasp_edu.checks.question import Question
from grasp_edu.feedback import Mistake, close, read_number


def _judge_half_angle(answer: object, mu: float, *, expected: float) -> None:
    angle = read_number(answer)
    if not close(angle, expected):
        advice = f"For mu = {mu} you return {angle:.3g}. A push at that angle is not on the edge of the cone."
        raise Mistake("wrong angle", advice)


q1 = Question(
    judge=_judge_half_angle,
    cases=[(0.5,), (1.0,)],
    lesson='lesson 01, "The friction cone"',
    answers="starter/half_angle",
)
