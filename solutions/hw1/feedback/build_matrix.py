"""The right answer and the common mistakes of question 3."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross, unit
from grasp_edu.checks.planar_mistakes import (
    TURN,
    arm_mistakes,
    moment_mistakes,
    normal_mistakes,
    scale_mistakes,
    turned,
    unchanged,
)
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    points: Floats,
    normals: Floats,
    rough: Any,
    center: Floats,
    *,
    arm: Callable = np.subtract,
    moment: Callable = cross,
    scale: float = 1,
    normal: Callable = unit,
    tangent: Callable = turned,
    has_tangent: Callable = unchanged,
    pick: Callable = lambda pairs, kept: pairs[kept],
    arrange: Callable = np.transpose,
) -> Floats:
    pushes = np.stack([normal(normals), tangent(normal(normals), normals)], axis=1)
    pairs = np.dstack([pushes, scale * moment(arm(points, center)[:, None], pushes)])
    return arrange(pick(pairs, np.column_stack([np.ones_like(rough), has_tangent(rough)])))


_COLUMNS = (
    "A contact with friction has two columns. A frictionless contact has only the column for its normal."
)
_ORDER = "Take the contacts in order. For each one, put the normal's column before the tangent's column."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    *moment_mistakes(answer),
    *arm_mistakes(answer),
    *scale_mistakes(answer),
    *normal_mistakes(answer),
    mistake("the tangent is reversed", TURN, tangent=lambda n, _: n[:, ::-1] * [1, -1]),
    mistake("every contact gets a tangent", _COLUMNS, has_tangent=np.ones_like),
    mistake("no contact gets a tangent", _COLUMNS, has_tangent=np.zeros_like),
    mistake("has_friction is read backward", _COLUMNS, has_tangent=np.logical_not),
    mistake(
        "a frictionless contact gets a column of zeros",
        _COLUMNS,
        pick=lambda pairs, kept: (pairs * kept[..., None]).reshape(-1, 3),
    ),
    mistake(
        "frictionless contacts are left out",
        _COLUMNS,
        pick=lambda pairs, kept: pairs[kept[:, 1]].reshape(-1, 3),
    ),
    mistake(
        "the tangent comes before the normal", _ORDER, pick=lambda pairs, kept: pairs[:, ::-1][kept[:, ::-1]]
    ),
    mistake("all the normals come first", _ORDER, pick=lambda pairs, kept: pairs.swapaxes(0, 1)[kept.T]),
    mistake(
        "the matrix is transposed",
        "Your wrenches are rows. In G, each wrench is a column.",
        arrange=unchanged,
    ),
    mistake(
        "reshape is used instead of a transpose",
        "reshape keeps the numbers in their order. To turn rows into columns, use .T.",
        arrange=lambda rows: rows.reshape(3, -1),
    ),
    mistake(
        "the moment row comes first",
        "This course writes the force first: (fx, fy, tz).",
        arrange=lambda rows: np.roll(rows.T, 1, axis=0),
    ),
    CommonMistake(
        "only the first contact counts",
        "Is your return statement inside the loop?",
        lambda p, n, rough, c: answer(p[:1], n[:1], rough[:1], c),
    ),
    CommonMistake(
        "only the last contact counts",
        "Do you create a new, empty list of columns inside the loop?",
        lambda p, n, rough, c: answer(p[-1:], n[-1:], rough[-1:], c),
    ),
    mistake(
        "a tangent has its normal's moment",
        "Each column must contain the moment of the force in that same column.",
        moment=lambda r, pushes: cross(r, pushes[:, [0, 0]]),
    ),
    mistake(
        "a tangent has no moment",
        "Each column must contain the moment of the force in that same column.",
        moment=lambda r, pushes: cross(r, pushes) * [1, 0],
    ),
]
TOGETHER = 2
