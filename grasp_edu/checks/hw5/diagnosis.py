"""Question 2: the bugs in a function that says whether a fixture holds its part, locates it, or neither."""

from typing import Any

import numpy as np

from ..._validation import Floats, brief
from ...analysis import closure
from ...analysis.grasp import Grasp
from ...holds import poses
from ...plots.objects import describe_motion
from ..answers import WRONG, Mistake
from ..cases import drawn, heading, listed
from ..question import Question
from .fixtures import CHANNEL, CROSS, NEST, PINWHEEL, SQUARE, TWIN, WEDGE, contacts, draw_contacts

_NOT_A_WORD = "not one of the three words"


def _judge(answer: Any, points: Floats, normals: Floats, *, expected: tuple[str, int]) -> None:
    if not isinstance(answer, str) or answer not in ("held", "located", "neither"):
        raise Mistake(_NOT_A_WORD, f'Your answer is {brief(answer)}. Return "held", "located" or "neither".')
    word, rank = expected
    if answer == word:
        return
    g = Grasp(points, normals)
    verdict = closure.form_closure(g)
    seen = f"For the {len(points)} contacts at {listed(points)} you return {answer!r}."
    motion = "cannot move" if verdict else f"can {describe_motion(g, verdict.escape)}"
    raise Mistake(WRONG, f"{seen} Their constraint matrix has rank {rank}, and the part {motion}.")


q2 = Question(
    judge=_judge,
    cases=[
        contacts(NEST[:2]),
        contacts(CROSS[::2]),
        contacts(NEST),
        contacts([(-20, -30), (0, -30), (20, -30)]),
        contacts(CROSS),
        contacts(CHANNEL),
        contacts(TWIN),
        contacts(PINWHEEL),
        contacts([*NEST, (0, 30)]),
        contacts([(20, 0), (0, 10), (36.8, 32.4)], WEDGE),  # the normals meet, so only rounding gives rank 3
        contacts([(10, -30), (30, 20), (10, 30), (-30, 20)]),
        contacts([(-20, -30), (30, -20), (5, 30), (-30, 5)]),
        contacts([(-15, -30), (15, -30), (0, 30), (30, 10), (-30, 10)]),
        contacts(np.divide(TWIN, 10), np.divide(SQUARE, 10)),
    ],
    lesson='lesson 10, "Locating and holding"',
    draw=draw_contacts,
    off_limits=[closure, poses],
    kinds=[_NOT_A_WORD],
    answers="hw5/diagnosis",
    confirming_cases=[
        (-0.03 * heading(bearings), heading(np.add(bearings, [0.5, -0.4, 0.6, -0.3])))
        for bearings in drawn(12, (0, 2), (1, 3.5), (3, 5), (4, 6.3))
    ],
)
