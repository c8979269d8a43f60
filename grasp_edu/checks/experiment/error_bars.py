"""Question 5: the mean turn at each offset, and its error bar."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...feedback import WRONG, Mistake, read_numbers
from ..question import Question


def _judge(answer: Any, pushes: Floats, *, expected: Any) -> None:
    yours = read_numbers(answer, (None, 3), "one row of (offset, mean turn, error bar) for each offset")
    if len(yours) != len(expected):
        raise Mistake(WRONG, f"These pushes have {len(expected)} offsets, but you return {len(yours)} rows.")
    for row, right in zip(yours, expected, strict=True):
        if not np.allclose(row, right, rtol=0, atol=0.01):
            turns = pushes[pushes[:, 0] == right[0], 1]
            raise Mistake(
                WRONG,
                f"The turns at the offset {right[0]:g} are {tuple_text(turns)}. Their row should be "
                f"{tuple_text(right)}, but in its place you return {tuple_text(row)}.",
            )


q5 = Question(
    judge=_judge,
    cases=[
        (np.array(pushes, dtype=float),)
        for pushes in (
            [(40, 12), (40, 12), (40, 12)],
            [(40, 10), (40, 11), (40, 15)],
            [
                (50, 14),
                (-50, -13),
                (0, 1),
                (50, 17),
                (0, -2),
                (-50, -18),
                (-50, -14),
                (0, 0),
                (0, 2),
                (50, 14),
            ],
        )
    ],
    lesson='lesson 19, "Measured pushes"',
    kinds=[WRONG],
    answers="experiment/error_bars",
)
