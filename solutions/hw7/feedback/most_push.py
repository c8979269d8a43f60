"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable

import numpy as np
import scipy

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.wrenches import primitive_wrenches
from grasp_edu.checks.teacher import mistake_maker


def _each_finger(caps: Floats) -> tuple[Floats, Floats]:
    return np.eye(len(caps)).repeat(2, axis=1), caps


def answer(
    g: Grasp,
    steady: Floats,
    push: Floats,
    caps: Floats,
    *,
    steady_times: int = 1,
    push_times: int = 1,
    powers: tuple[int, int] = (-1, -1),
    limits: Callable[[Floats], tuple[Floats, Floats]] = _each_finger,
    cost: int = -1,
    sign: int = 1,
) -> float:
    edges = primitive_wrenches(g)
    steady = steady_times * steady * [1, 1, g.length ** powers[0]]
    push = push_times * push * [1, 1, g.length ** powers[1]]
    rows, bounds = limits(caps)
    found = scipy.optimize.linprog(
        np.append(np.zeros(len(edges)), cost),
        A_ub=np.column_stack([rows, np.zeros(len(rows))]),
        b_ub=bounds,
        A_eq=np.column_stack([edges.T, push]),
        b_eq=-steady,
    )
    return sign * found.x[-1]


_BALANCE = "Equilibrium is W.T @ coefficients + steady + s * push = 0."
_SCALE = (
    "a moment is not scaled",
    "The primitive wrenches hold τ / g.length, so divide the moment of each load by g.length too.",
)
_CAPS = "Each finger has its own limit, caps[i], on the sum of its own two coefficients."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the steady load's sign is reversed", _BALANCE, steady_times=-1),
    mistake("the steady load is left out", _BALANCE, steady_times=0),
    mistake("the push's sign is reversed", _BALANCE, push_times=-1),
    mistake(*_SCALE, powers=(0, 0)),
    mistake(*_SCALE, powers=(-1, 0)),
    mistake(*_SCALE, powers=(0, -1)),
    mistake(
        "the limit is put on each edge", _CAPS, limits=lambda caps: (np.eye(2 * len(caps)), caps.repeat(2))
    ),
    mistake(
        "the limit is put on the total",
        _CAPS,
        limits=lambda caps: (np.ones((1, 2 * len(caps))), [caps.sum()]),
    ),
    mistake(
        "the smallest limit is used for every finger",
        _CAPS,
        limits=lambda caps: _each_finger(0 * caps + caps.min()),
    ),
    mistake(
        "the coefficients are paired wrongly",
        "The rows are ordered by finger, so finger i has the coefficients 2i and 2i + 1.",
        limits=lambda caps: (np.tile(np.eye(len(caps)), 2), caps),
    ),
    mistake(
        "s is always 0",
        "That happens if the coefficient of s in the objective is +1 or 0. "
        "linprog minimises, so give s the coefficient −1.",
        cost=1,
    ),
    mistake(
        "the value of the objective is returned",
        "You minimised −s, so the solver's `fun` is −s. Return s.",
        sign=-1,
    ),
]
TOGETHER = 2
NO_CREDIT = ["s is always 0"]  # a guess gives the same results
