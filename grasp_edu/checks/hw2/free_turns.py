"""Question 4: which ways a part can turn about a point, between frictionless pins."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import escape as escape_module
from ...analysis.grasp import Grasp
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, read_numbers
from ..cases import FAILING, arrays, drawn, heading, listed
from ..question import Question


def _judge(answer: Any, points: Floats, normals: Floats, center: Floats, *, expected: tuple) -> None:
    yours = read_numbers(answer, (2,), "two booleans, (counter-clockwise, clockwise)").astype(bool)
    free, speeds = expected
    if (yours != free).any():
        raise Mistake(
            WRONG,
            f"For pins at {listed(points)} with normals {listed(normals)}, about {tuple_text(center)}, "
            f"you return {tuple(yours.tolist())}. In a counter-clockwise turn at 1 rad/s, the part leaves "
            f"the pins at {tuple_text(speeds)} m/s.",
        )


def _draw(points: Floats, normals: Floats, center: Floats) -> Scene:
    scene = grasp_scene(Grasp(points, normals), title=FAILING)
    scene.dot(center, radius=5)
    scene.label(center, "center", shift=(0, 14))
    return scene


_FLOOR = [[-0.02, -0.03], [0.02, -0.03]], [[0, 1], [0, 1]]
_WALL = [[-0.04, 0.02], [-0.04, -0.01]], [[1, 0], [1, 0]]
_SLOPE = [[-0.03, -0.02]], [[0.6, 0.8]]
_NEST = [[-0.04, 0.01], [0.02, -0.03], [0.03, 0.02]], [[1, 0], [0, 1], [-0.8, -0.6]]
q4 = Question(
    judge=_judge,
    cases=[
        arrays([[0.02, -0.03]], [[0, 1]], [0, 0]),
        arrays([[0.02, -0.03]], [[0, 1]], [0.03, 0]),
        arrays([[-0.04, 0.01]], [[1, 0]], [0, 0]),
        *(arrays(*_SLOPE, center) for center in [(0, 0), (-0.02, 0.01), (-0.05, -0.06), (-0.06, -0.04)]),
        *(arrays(*_FLOOR, (x, -0.01)) for x in (-0.028, 0.028, 0.005, -0.005, -0.02, 0.02)),
        *(arrays(*_WALL, (0.01, y)) for y in (0.03, 0, -0.02)),
        arrays([[-0.04, 0], [0.04, 0]], [[1, 0], [-1, 0]], [0.01, 0]),
        *(arrays(*_NEST, center) for center in [(0, 0.02), (0.03, 0), (0, -0.02), (0.015, 0.05)]),
    ],
    lesson='lesson 06, "The escape region"',
    draw=_draw,
    off_limits=[escape_module],
    answers="hw2/free_turns",
    confirming_cases=[
        (-0.04 * heading([first, second]), heading([first + 0.3, second - 0.5]), np.array(center))
        for first, second, *center in drawn(20, (0, 6), (0, 6), (-0.06, 0.06), (-0.06, 0.06))
    ],
)
