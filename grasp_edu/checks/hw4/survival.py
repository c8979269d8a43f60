"""Question 4: the bugs in a count of the trials that stay closed."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...analysis.closure import force_closure
from ...analysis.grasp import Grasp
from ...plots.objects import grasp_scene
from ...plots.scene import Picture
from ...shapes import Circle, Ellipse, Shape, robustness
from ..answers import WRONG, Mistake, close, read_number
from ..cases import BLOCK, arrays
from ..question import Question


def _judge(answer: Any, shape: Shape, aims: Floats, mu: float, misses: Floats, *, expected: dict) -> None:
    yours = read_number(answer, "a fraction, from 0 to 1")
    closed = expected["closed"]
    if not close(yours, closed.mean(), scale=1):
        raise Mistake(
            WRONG,
            f"Of {len(misses)} trials with mu {mu:g}, {closed.sum()} stay closed. You return {yours:.4g}.",
        )


def _draw(shape: Shape, aims: Floats, mu: float, misses: Floats, *, expected: dict) -> Picture:
    scenes = []
    for trial in range(2):
        g = Grasp(expected["points"][trial], expected["normals"][trial], mu)
        scenes.append(grasp_scene(g, shape, title=f"Trial {trial} is {force_closure(g).status}"))
    return Picture(scenes)


_AIMS = np.array([(-0.04, 0.02), (0.04, 0.02)])
_EXACT = [(0, 0), (0, 0)]
q4 = Question(
    judge=_judge,
    cases=[
        (BLOCK, _AIMS, 0.25, *arrays([_EXACT, [(0, 0), (0, -0.035)]])),
        (BLOCK, _AIMS, 0.25, *arrays([_EXACT, [(0.006, 0.012), (-0.006, 0.012)]])),
        (BLOCK, _AIMS, 0.25, *arrays([_EXACT, [(0, 0), (0, -0.02)]])),
        # Both fingers miss alike in these two, so that this fault cannot hide the others.
        (BLOCK, *arrays([(-0.04, 0.02), (0.04, 0)]), 0.25, *arrays([_EXACT, [(0, -0.01), (0, -0.01)]])),
        (Circle(0.04), *arrays([(-0.04, 0), (0.04, 0)]), 0.25, *arrays([_EXACT, [(0, 0.02), (0, 0.02)]])),
        (
            Ellipse(0.04, 0.03),
            *arrays([(-0.04, 0.004), (0.04, 0)]),
            0.3,
            np.random.default_rng(3).normal(0, 0.007, (24, 2, 2)),
        ),
    ],
    lesson='lesson 09, "The fingers will miss"',
    draw=_draw,
    off_limits=[robustness],
    kinds=[WRONG],
    answers="hw4/survival",
)
