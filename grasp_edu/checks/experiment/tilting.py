"""Question 2: the friction coefficient and its standard error, from the tilts at which the book slid."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...feedback import WRONG, Mistake, close, read_numbers
from ..question import Question


def _judge(answer: Any, tilts: Floats, *, expected: Any) -> None:
    yours = read_numbers(answer, (2,), "two numbers: μ and its standard error")
    mu, error = expected
    if not (close(yours[0], mu, 0.002) and close(yours[1], error, 0.01, scale=max(error, 1e-6))):
        raise Mistake(
            WRONG,
            f"For the tilts {tuple_text(tilts)}, you return μ = {yours[0]:.4g} with a standard error of "
            f"{yours[1]:.4g}. They should be {mu:.4g} and {error:.4g}.",
        )


q2 = Question(
    judge=_judge,
    cases=[(np.array(tilts),) for tilts in ([45.0, 45.0], [20.0, 30.0], [17.0, 21.5, 18.0, 26.0, 19.0])],
    lesson='lesson 01, "The friction cone"',
    kinds=[WRONG],
    answers="experiment/tilting",
)
