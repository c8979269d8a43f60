"""The right answer and the common mistakes of question 3."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross, unit
from grasp_edu.checks.planar_mistakes import arm_mistakes, scale_mistakes, unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.convex.facets import facet_planes


def answer(
    points: Floats,
    normals: Floats,
    mu: float,
    center: Floats,
    length: float,
    *,
    arm: Callable = np.subtract,
    lean: Callable = unchanged,
    turn: tuple[int, int] = (-1, 1),
    edge: Callable = unchanged,
    moment: Callable = cross,
    scale: float = 1,
    divide: Callable = np.divide,
    facet: Callable = np.min,
    sign: int = 1,
) -> float:
    edges = edge(np.array([normals + side * lean(mu) * normals[:, ::-1] * turn for side in (1, -1)]))
    moments = divide(scale * moment(arm(points, center), edges), length)
    return sign * facet(facet_planes(np.dstack([edges, moments]).reshape(-1, 3))[1])


_OFFSETS = "ConvexHull's offsets are minus the distances."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the edges have unit length", "Each edge must have a normal component of 1.", edge=unit),
    mistake(
        "the farthest facet is used",
        f"The largest ball inside the hull touches the nearest facet. {_OFFSETS}",
        facet=np.max,
    ),
    mistake(
        "the tangent lacks its minus sign",
        "The tangent in the original function, (−ny, nx), was correct.",
        turn=(1, 1),
    ),
    *arm_mistakes(answer),
    *scale_mistakes(answer),
    mistake("the sign is reversed", f"A closed grasp has a positive ε. {_OFFSETS}", sign=-1),
    mistake("the moments are not scaled", "Divide them by length.", divide=lambda moments, _: moments),
    mistake(
        "the moments are multiplied by length", "Divide the moments by length instead.", divide=np.multiply
    ),
    mistake(
        "the cone's angle is used instead of mu",
        "The edges in the original function, n ± mu·t, were correct.",
        lean=np.arctan,
    ),
    mistake(
        "the moment's two terms are added",
        "The moment in the original function, rx·ey − ry·ex, was correct.",
        moment=lambda r, e: cross(r * [1, -1], e),
    ),
]
TOGETHER = 3
