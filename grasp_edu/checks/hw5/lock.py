"""Question 4: three contacts that block a triangle, to second order."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...holds import curvature_test
from ...plots.regions import escape_scene
from ...shapes import Polygon
from ..answers import Mistake
from ..cases import listed, same_rows
from ..question import Question
from .fixtures import WEDGE, metres, read_contacts

_BARE = "a side has no contact"
_APART = "the normals do not meet at one point"


def _judge(answer: Any, vertices: Floats) -> None:
    triangle = Polygon(vertices)
    seen = f"The triangle has the vertices {listed(vertices)}."
    try:
        g = read_contacts(answer, triangle, 3)
    except Mistake as mistake:
        raise Mistake(mistake.kind, f"{seen} {mistake.advice}") from None
    if len(np.unique(g.normals.round(6), axis=0)) < 3:
        advice = (
            f"{seen} If one side has no contact, the triangle can slide out. "
            "Put a contact on each of the three sides."
        )
        raise Mistake(_BARE, advice, escape_scene(g, triangle))
    if curvature_test(g, triangle).status != "blocked":
        advice = (
            f"{seen} Your constraint matrix has rank 3, so some rotation opens all three gaps. For rank 2, "
            "the three normals' lines must pass through one point exactly, with no rounding."
        )
        raise Mistake(_APART, advice, escape_scene(g, triangle))


def _same_points(yours: Any, wrong: Floats) -> bool:
    try:
        return same_rows(np.asarray(yours, dtype=float), wrong)
    except (TypeError, ValueError, OverflowError):
        return False


q4 = Question(
    judge=_judge,
    cases=[
        (metres([(-40, -20), (40, -20), (0, 20 * (2 * np.sqrt(3) - 1))]),),
        (metres(WEDGE),),
        (metres([(20, 10), (40, 70), (90, 20)]),),  # clockwise
        (metres([(0, 0), (30, 0), (120, 30)]),),
    ],
    lesson='lesson 11, "Curvature"',
    kinds=[_BARE, _APART],
    answers="hw5/lock",
    same=_same_points,
)
