"""Question 6: the least squeeze of a pinch with an offset load and a worn pad."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import forces as forces_module
from ...analysis.grasp import Grasp
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..answers import Mistake, close, read_number
from ..cases import FAILING, drawn
from ..question import Question


def _judge(
    answer: Any, mass: float, accel: float, width: float, offset: float, mu: Floats, *, expected: float
) -> None:
    yours = read_number(answer, "one force, in newtons")
    if close(yours, expected, 1e-3):
        return
    seen = (
        f"For {mass:g} kg at {accel:g} m/s², with width {width:g}, offset {offset:g} and "
        f"mu {tuple_text(mu)}, you return {yours:.4g} N."
    )
    if yours < expected:
        raise Mistake("the squeeze is too small", f"{seen} A finger slips at that squeeze.")
    raise Mistake("more squeeze than is needed", f"{seen} Both fingers would stick with less.")


def _draw(mass: float, accel: float, width: float, offset: float, mu: Floats) -> Scene:
    g = Grasp([[-width / 2, 0], [width / 2, 0]], [[1, 0], [-1, 0]], mu, center=[offset, 0])
    return grasp_scene(g, load=[0, -mass * (9.81 + accel), 0], title=FAILING)


q6 = Question(
    judge=_judge,
    cases=[
        (0.3, 0.0, 0.08, 0.0, np.array([0.5, 0.5])),
        (0.3, 4.0, 0.08, 0.0, np.array([0.5, 0.5])),
        (0.3, 0.0, 0.08, 0.02, np.array([0.5, 0.5])),
        (0.3, 0.0, 0.08, 0.0, np.array([0.3, 0.6])),
        (0.3, -15.0, 0.08, 0.0, np.array([0.5, 0.5])),
        (0.3, 2.0, 0.1, 0.01, np.array([0.3, 0.6])),
        (0.3, 0.0, 0.1, -0.01, np.array([0.3, 0.6])),
        (0.3, -3.0, 0.1, -0.03, np.array([0.8, 0.4])),
        (0.3, 0.0, 0.08, 0.06, np.array([0.15, 0.9])),
    ],
    lesson='lesson 03, "A sizing job"',
    draw=_draw,
    off_limits=[forces_module],
    kinds=["the squeeze is too small", "more squeeze than is needed"],
    answers="hw1/least_squeeze",
    confirming_cases=[
        (mass, accel, 0.07, offset, np.array(mu))
        for mass, accel, offset, *mu in drawn(6, (0.1, 2), (-15, 10), (-0.05, 0.05), (0.2, 1), (0.2, 1))
    ],
)
