"""The right answer and the common mistakes of question 5."""

from collections.abc import Callable, Iterable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker


def answer(
    pushes: Floats,
    *,
    order: Callable[[Floats], Iterable[float]] = np.unique,
    middle: Callable[[Floats], float] = np.mean,
    ddof: int = 1,
    divisor: Callable[[int], float] = np.sqrt,
    combine: Callable[[float, float], float] = np.hypot,
) -> Floats:
    rows = []
    for offset in order(pushes[:, 0]):
        turns = pushes[pushes[:, 0] == offset, 1]
        rows.append((offset, middle(turns), combine(turns.std(ddof=ddof) / divisor(len(turns)), 0.5)))
    return np.array(rows)


expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the instrument's error is missing",
        "Repeats that agree do not make a measurement exact. Include the 0.5°.",
        combine=lambda scatter, instrument: scatter,
    ),
    mistake(
        "the two errors are simply added",
        "Add the squares of the two errors, and take the square root.",
        combine=np.add,
    ),
    mistake("the variance is divided by n", "np.std divides by n unless you give it ddof=1.", ddof=0),
    mistake(
        "the standard deviation is used instead of the standard error",
        "That is the spread of single readings. Their mean is √n times more precise.",
        divisor=lambda count: 1,
    ),
    mistake(
        "each offset is taken to have three repeats",
        "Count the repeats at each offset.",
        divisor=lambda count: np.sqrt(3),
    ),
    mistake("the median is used instead of the mean", "The question asks for the mean.", middle=np.median),
    mistake("the rows are not sorted", "Put the offsets in rising order.", order=dict.fromkeys),
]
TOGETHER = 2
