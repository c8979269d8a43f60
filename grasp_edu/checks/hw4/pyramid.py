"""Question 1: the wrenches of a friction pyramid on any face."""

import itertools
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import matrix, wrenches
from ..answers import Mistake, close, read_numbers
from ..cases import arrays, drawn, unit
from ..question import Probe, Question
from .solids import draw_fingers

_PUSH = "the normal force is not 1"
_LEAN = "the edges are off the cone"
_SPACING = "the edges are unevenly spaced"
_MOMENT = "a moment is not r × f"


def _judge(answer: Any, point: Floats, normal: Floats, mu: float, edges: int) -> None:
    seen = f"At {tuple_text(point)}, with the normal {tuple_text(normal)}, mu {mu:g} and {edges} edges,"
    try:
        rows = read_numbers(answer, (edges, 6), f"shape ({edges}, 6): one wrench for each edge")
    except Mistake as mistake:
        raise Mistake(mistake.kind, f"{seen} the result cannot be used. {mistake.advice}") from None
    forces = rows[:, :3]
    n = normal / np.linalg.norm(normal)
    pushes = forces @ n
    if not close(pushes, np.ones(edges)):
        error = np.abs(pushes - 1).max()
        advice = f"Each should be 1, but one differs from 1 by {error:.2g}."
        raise Mistake(_PUSH, f"{seen} your edges have the normal forces {tuple_text(pushes)}. {advice}")
    sideways = forces - np.outer(pushes, n)
    leans = np.linalg.norm(sideways, axis=1)
    if not close(leans, np.full(edges, mu)):
        raise Mistake(_LEAN, f"{seen} your edges' tangential forces are {tuple_text(leans)}, not mu.")
    angles = np.sort(np.arctan2(np.cross(sideways[0], sideways) @ n, sideways @ sideways[0]))
    gaps = np.diff(angles, append=angles[0] + 2 * np.pi)
    if not close(gaps, np.full(edges, 2 * np.pi / edges), 1e-5):
        raise Mistake(_SPACING, f"{seen} your edges are {tuple_text(np.degrees(gaps))} degrees apart.")
    moments = np.cross(point, forces)
    if not close(rows[:, 3:], moments):
        row = rows[np.abs(rows[:, 3:] - moments).max(axis=1).argmax()]
        raise Mistake(
            _MOMENT, f"{seen} you give the force {tuple_text(row[:3])} the moment {tuple_text(row[3:])}."
        )


def _same_but_for_a_turn(yours: Any, wrong: Floats) -> bool:
    """The first edge may lean any way, so compare only what a rotation about the normal does not change."""
    try:
        rows = np.asarray(yours, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    if rows.shape != wrong.shape:
        return False
    if not (np.isfinite(rows).all() and np.isfinite(wrong).all()):
        return bool(np.isnan(rows).any() and np.isnan(wrong).any())

    def invariants(forces: Floats, moments: Floats) -> list[Floats]:
        towards = np.linalg.pinv(forces, 1e-9) @ moments  # the map from a force to its moment
        # Three edges, of which two coincide, are too few to fix that map.
        is_fixed = len(forces) > 3 or np.linalg.matrix_rank(forces, 1e-9) == 3
        return [forces @ forces.T, towards] if is_fixed else [forces @ forces.T]

    def agree(first: slice, second: slice) -> bool:
        one, other = (invariants(each[:, first], each[:, second]) for each in (rows, wrong))
        push_alike = rows[:, first].sum(axis=0) @ wrong[:, first].sum(axis=0) > 0
        return push_alike and all(map(close, one, other))

    # A wrong answer may have its moments before its forces, so try both orders.
    return agree(slice(3), slice(3, 6)) or agree(slice(3, 6), slice(3))


def _helper_vector(normals: Floats, tangents: Floats) -> Floats | None:
    """Return the fixed vector h that these tangents were built from, or None if there is none.

    Whether h is crossed with n or projected, and whichever way the first edge leans, there is an angle a
    for which cos(a) t + sin(a) n × t is perpendicular to h. That is linear in cos(a) h and sin(a) h.
    """
    _, sizes, directions = np.linalg.svd(np.hstack([tangents, np.cross(normals, tangents)]))
    if sizes[-1] > 1e-9 * sizes[0]:
        return None
    helper = max(directions[-1].reshape(2, 3), key=lambda vector: vector @ vector)
    helper = helper / np.abs(helper).max()
    # A helper that was typed in has simple ratios. With those restored, the normal is exactly parallel.
    fractions = [Fraction(ratio).limit_denominator(10_000) for ratio in helper]
    typed = np.array(fractions, dtype=float)
    return typed if np.allclose(typed, helper, rtol=0, atol=1e-10) else helper


def _awkward_cases(result_for: Callable[[tuple], Any]) -> list[tuple]:
    """Cases with a normal along the answer's own helper vector, and along each diagonal of a cube."""

    def case(normal: Floats) -> tuple:
        return -0.05 * unit(normal), normal, 0.5, 4

    def first_edge(normal: Floats) -> Floats:
        rows = read_numbers(result_for(case(normal)), (4, 6), wanted="")
        return rows[0, :3]

    awkward = []
    # An answer may change its helper for some normals, so each search keeps to normals that are close.
    for middle in [(1, 0.3, 0.2), (-0.3, 1, -0.2), (0.2, -0.3, -1)]:
        spread = (-0.15, 0.15)
        normals = unit(middle + drawn(8, spread, spread, spread))
        try:
            edges = np.array([first_edge(normal) for normal in normals])
        except Mistake:
            return [case(normal) for normal in normals]
        if (helper := _helper_vector(normals, edges - normals)) is not None:
            awkward += [length * helper for length in (1, -1, 3, -0.7)]
    diagonals = [np.array(signs, float) for signs in itertools.product((1, 0, -1), repeat=3) if any(signs)]
    return [case(normal) for normal in awkward + diagonals]


q1 = Question(
    judge=_judge,
    cases=[
        (*arrays([-0.05, 0, 0], [1, 0, 0]), 0.5, 4),
        (*arrays([0, -0.03, -0.04], [0, 0.6, 0.8]), 0.5, 6),
        (*arrays([0, -0.03, -0.04], [0, 3, 4]), 0.5, 6),
        (*arrays(np.array([-1, -2, -2]) / 60, [1, 2, 2]), 0.5, 5),
        (*arrays([0, 0, 0.05], [0, 0, -1]), 0.5, 4),
        (*arrays([0, 0.05, 0], [0, -1, 0]), 0.5, 4),
        (*arrays([0.05, 0.02, -0.01], [-0.1, 0, 0]), 0.8, 3),
        (*arrays([0.03, 0.01, -0.05], [0, 0, 1]), 0.3, 8),
    ],
    lesson='lesson 08, "Wrenches with six numbers"',
    draw=lambda point, _normal, mu, edges: draw_fingers([point], mu, edges),
    off_limits=[wrenches, matrix],
    kinds=[_PUSH, _LEAN, _SPACING, _MOMENT],
    answers="hw4/pyramid",
    same=_same_but_for_a_turn,
    probe=Probe(
        kind="a tangent vanishes",
        advice="Your function is right for most normals, but not for this one. A fixed helper vector "
        "gives no tangent when the normal is parallel to it. Choose the helper from the normal, "
        "so that the two are never parallel.",
        find_cases=_awkward_cases,
    ),
)
