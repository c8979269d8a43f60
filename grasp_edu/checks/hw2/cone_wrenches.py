"""Question 1: the primitive wrenches of a planar grasp."""

from typing import Any

from ..._validation import Floats, tuple_text
from ...analysis import matrix as matrix_module
from ...analysis import wrenches as wrenches_module
from ...analysis.grasp import Grasp
from ...analysis.wrenches import primitive_wrenches
from ...plots.objects import grasp_scene
from ..answers import WRONG, Mistake, read_numbers
from ..cases import FAILING, arrays, listed, same_rows
from ..question import Question


def _judge(answer: Any, points: Floats, normals: Floats, mu: Floats, length: float) -> None:
    right = primitive_wrenches(Grasp(points, normals, mu, length=length))
    yours = read_numbers(answer, right.shape, f"shape {right.shape}: one row for each cone edge")
    if same_rows(yours, right):
        return
    seen = (
        f"For contacts at {listed(points)} with normals {listed(normals)}, mu {tuple_text(mu)} "
        f"and length {length:g}, your rows are {listed(yours)}."
    )
    if same_rows(yours[:, :2], right[:, :2]):
        seen += " The forces are right, and the moments are not."
    raise Mistake(WRONG, seen)


def _same_in_any_order(yours: Any, wrong: Floats) -> bool:
    try:
        return same_rows(read_numbers(yours, wrong.shape, ""), wrong)
    except Mistake:
        return False


q1 = Question(
    judge=_judge,
    cases=[
        (*arrays([[-0.04, 0.01]], [[1, 0]], [0.5]), 0.05),
        (*arrays([[-0.03, -0.02]], [[3, 4]], [0.5]), 0.05),
        (*arrays([[-0.04, 0.01], [0.02, 0.03]], [[1, 0], [0, -1]], [0.5, 0.2]), 0.05),
        (
            *arrays(
                [[-0.04, 0.02], [0.03, 0.02], [0.01, -0.03]], [[2, 0], [-0.3, -0.4], [0, 1]], [0.3, 0.8, 0.4]
            ),
            0.1,
        ),
    ],
    lesson='lesson 04, "From cones to primitive wrenches"',
    draw=lambda points, normals, mu, _length: grasp_scene(Grasp(points, normals, mu), title=FAILING),
    off_limits=[wrenches_module, matrix_module],
    answers="hw2/cone_wrenches",
    same=_same_in_any_order,
)
