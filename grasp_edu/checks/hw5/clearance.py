"""Question 6: the largest clearance that keeps a part's angular play within a limit."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...analysis.grasp import Grasp
from ...holds import pose_set, poses
from ..answers import WRONG, Mistake, close, read_number
from ..cases import listed
from ..question import Question
from .fixtures import CHANNEL, CROSS, PINWHEEL, TWIN, WEDGE, contacts, draw_contacts


def _judge(answer: Any, points: Floats, normals: Floats, play: float) -> None:
    seen = f"For the contacts at {listed(points)} and a play of {play:g} rad,"
    try:
        yours = read_number(answer, "one clearance, in metres")
    except Mistake as mistake:
        raise Mistake(mistake.kind, f"{seen} the result cannot be used. {mistake.advice}") from None
    turn = pose_set(Grasp(points, normals, length=1), 1.0).extents[2]
    if close(yours, play / turn, 1e-4):
        return
    if np.isinf(turn):
        fact = "But this part can rotate even with no clearance."
    elif yours <= 0:
        fact = "But these contacts do limit the angle."
    else:
        fact = f"That gives a play of {yours * turn:.4g} rad."
    raise Mistake(WRONG, f"{seen} you return {yours:.4g}. {fact}")


q6 = Question(
    judge=_judge,
    cases=[
        *[
            (*contacts(points), 0.01)
            for points in (TWIN, [(-25, -30), (30, 8), (20, 30), (-30, -10)], PINWHEEL, CROSS, CHANNEL)
        ],
        (*contacts([(10, 0), (60, 0), (0, 15), (40, 30)], WEDGE), 0.005),
        (*contacts([(-25, -30), (-5, -30), (30, -5), (-12, 30), (-30, -20)]), 0.02),
    ],
    lesson='lesson 11, "Claim 6: tighter tolerances will remove the play"',
    draw=draw_contacts,
    off_limits=[poses],
    kinds=[WRONG],
    answers="hw5/clearance",
)
