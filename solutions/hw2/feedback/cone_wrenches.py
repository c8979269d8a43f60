"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross, unit
from grasp_edu.checks.planar_mistakes import (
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
    mu: Floats,
    length: float,
    *,
    normal: Callable = unit,
    tangent: Callable = turned,
    lean: Callable = unchanged,
    sides: tuple[int, ...] = (1, -1),
    edge: Callable = unchanged,
    turning: Callable = lambda edges, _normals: edges,
    moment: Callable = cross,
    scale: float = 1,
    divide: Callable = lambda rows, length: rows / [1, 1, length],
) -> Floats:
    n = normal(normals)
    edges = edge(np.array([n + side * lean(mu[:, None]) * tangent(n, normals) for side in sides]))
    moments = scale * moment(points, turning(edges, np.broadcast_to(n, edges.shape)))
    return divide(np.dstack([edges, moments]).reshape(-1, 3), length)


_EDGES = "With a unit normal n and a unit tangent t, the edges are n + mu·t and n − mu·t."
_DIVIDE = "Divide each moment by length, and do not change the forces."

mistake = mistake_maker(answer)

MISTAKES = [
    *moment_mistakes(answer),
    *scale_mistakes(answer),
    *normal_mistakes(answer),
    mistake(
        "one mu is used for every contact",
        "Each contact has its own friction coefficient.",
        lean=lambda mu: mu[0],
    ),
    mistake("the cone's angle is used instead of mu", _EDGES, lean=np.arctan),
    mistake("mu is used as an angle", _EDGES, lean=np.tan),
    mistake("mu is left out", _EDGES, lean=np.ones_like),
    mistake(
        "the angle is in degrees",
        "NumPy's sin, cos and tan take radians.",
        lean=lambda mu: np.tan(np.degrees(np.arctan(mu))),
    ),
    *(
        mistake("each cone gives only one edge", _EDGES, sides=sides)
        for sides in [(1,), (-1,), (1, 1), (-1, -1)]
    ),
    mistake(
        "the edges have unit length", f"The normal component of each edge must be 1. {_EDGES}", edge=unit
    ),
    mistake(
        "friction has no moment",
        "Take the moment of the whole edge force, not only of its normal component.",
        turning=lambda _, normals: normals,
    ),
    mistake("the moments are not scaled", _DIVIDE, divide=lambda rows, _: rows),
    mistake("the moments are multiplied by length", _DIVIDE, divide=lambda rows, x: rows * [1, 1, x]),
    mistake("the forces are scaled too", _DIVIDE, divide=np.divide),
    CommonMistake(
        "only one term of the moment is scaled",
        "Put brackets round the whole moment before you divide.",
        lambda p, n, mu, length: answer(p / [1, length], n, mu, 1),
    ),
    CommonMistake(
        "only the first contact counts",
        "Is your return statement inside the loop?",
        lambda p, n, mu, length: answer(p[:1], n[:1], mu[:1], length),
    ),
    CommonMistake(
        "mu multiplies the normal",
        _EDGES,
        lambda p, n, mu, length: answer(p, n, 1 / mu, length, edge=lambda edges: edges * mu[:, None]),
    ),
    mistake(
        "edges are given another contact's point",
        "Stack the points in the same order as the edges: np.tile and np.repeat differ.",
        moment=lambda p, edges: cross(np.repeat(p, len(edges), axis=0).reshape(edges.shape), edges),
    ),
]
TOGETHER = 2
