"""Question 3: the grasp matrix of contacts with and without friction."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import matrix as matrix_module
from ..answers import WRONG, Mistake, close, read_numbers
from ..cases import arrays, draw_forces, listed, unit
from ..question import Question


def _judge(
    answer: Any, points: Floats, normals: Floats, rough: Any, center: Floats, *, expected: Floats
) -> None:
    yours = read_numbers(answer, (None, None), "a matrix with 3 rows")
    if close(yours, expected) and yours.shape == expected.shape:
        return
    seen = (
        f"For contacts at {listed(points)} with normals {listed(normals)}, has_friction {rough.tolist()} "
        f"and center {tuple_text(center)},"
    )
    if yours.shape != expected.shape:
        raise Mistake("wrong shape", f"{seen} your matrix has shape {yours.shape}, not {expected.shape}.")
    column = next(i for i in range(expected.shape[1]) if not close(yours[:, i], expected[:, i]))
    column_names = []
    for contact, has_friction in enumerate(rough):
        column_names.append(f"contact {contact}'s unit normal")
        if has_friction:
            column_names.append(f"contact {contact}'s unit tangent")
    raise Mistake(
        WRONG,
        f"{seen} your column {column} is {tuple_text(yours[:, column])}. That is not the wrench of "
        f"{column_names[column]}.",
    )


_PINCH = arrays([[-0.04, 0.01], [0.04, 0.02]], [[1, 0], [-1, 0]])
_THREE = arrays([[-0.03, -0.02], [0.04, 0.01], [0.01, 0.03]], [[3, 4], [-0.5, 0], [0.1, -0.2]])
q3 = Question(
    judge=_judge,
    cases=[
        (*arrays([[0.04, -0.03]], [[0, 1]]), np.array([True]), np.zeros(2)),
        (*arrays([[0.04, -0.03]], [[0, 1]]), np.array([False]), np.zeros(2)),
        (*arrays([[-0.03, -0.02]], [[3, 4]]), np.array([True]), np.zeros(2)),
        (*arrays([[0.04, -0.03]], [[0, 1]]), np.array([True]), np.array([0.01, 0.02])),
        (*_PINCH, np.array([True, True]), np.zeros(2)),
        (*_THREE, np.array([False, True, False]), np.array([0.01, -0.005])),
    ],
    lesson='lesson 02, "Building G"',
    draw=lambda points, normals, _rough, center: draw_forces(points, unit(normals), center),
    off_limits=[matrix_module],
    answers="hw1/build_matrix",
)
