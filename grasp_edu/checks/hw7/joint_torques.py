"""Question 4: the torques of a finger in space, whose joints turn or slide."""

from typing import Any

import numpy as np

from ..._validation import Bools, Floats, tuple_text
from ..answers import WRONG, Mistake, close, read_numbers
from ..cases import arrays
from ..question import Question


def _judge(
    answer: Any, origins: Floats, axes: Floats, slides: Bools, tip: Floats, force: Floats, *, expected: Floats
) -> None:
    yours = read_numbers(answer, (len(axes),), f"one number for each joint, so shape ({len(axes)},)")
    if not close(yours, expected):
        j = np.abs(yours - expected).argmax()
        raise Mistake(
            WRONG,
            f"The tip, at {tuple_text(tip)}, pushes with {tuple_text(force)}. Joint {j}, at "
            f"{tuple_text(origins[j])}, {'slides along' if slides[j] else 'rotates about'} "
            f"{tuple_text(axes[j])}. "
            f"You return {yours[j]:z.4g}, but this joint must supply {expected[j]:z.4g}.",
        )


def _case(origins: Any, axes: Any, slides: list[int], tip: Any, force: Any) -> tuple[Any, ...]:
    return *arrays(origins, axes), np.array(slides, dtype=bool), *arrays(tip, force)


_Z = (0, 0, 1)
q4 = Question(
    judge=_judge,
    cases=[
        _case([(0, 0, 0), (0, 0.06, 0)], [_Z, _Z], [0, 0], (0.04, 0.06, 0), (5, 2.5, 0)),
        _case([(0, 0, 0), (0, 0, 0.05)], [_Z, (0, 1, 0)], [0, 0], (0.04, 0, 0.05), (0, 3, 2)),
        _case([(0, 0, 0), (0.02, 0, 0)], [(1, 0, 0), _Z], [1, 0], (0.02, 0.05, 0), (4, 1, 0)),
        _case(
            [(0.01, 0, 0), (0.01, 0.02, 0.03), (0.04, 0.02, 0.05)],
            [(0.6, 0, 0.8), (0, -1, 0), (0, 0.8, -0.6)],
            [0, 1, 0],
            (0.07, -0.01, 0.06),
            (-2, 3, 1),
        ),
    ],
    lesson='lesson 15, "From joints to forces"',
    kinds=[WRONG],
    answers="hw7/joint_torques",
)
