"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.optimize import linprog

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.wrenches import primitive_wrenches
from grasp_edu.checks.teacher import mistake_maker


def _weights(rows: Floats, least: float = 1, total: float | None = None) -> Floats | None:
    ones = np.ones(len(rows))
    if total is None:
        return linprog(ones, A_eq=rows.T, b_eq=np.zeros(3), bounds=(least, None)).x
    return linprog(ones, A_eq=np.vstack([rows.T, ones]), b_eq=[0, 0, 0, total], bounds=(least, None)).x


def _escape(rows: Floats, least: float | None = None, total: float = 1) -> Floats | None:
    return linprog(
        np.zeros(3), -rows, np.zeros(len(rows)), [rows.sum(axis=0)], [total], bounds=(least, None)
    ).x


def answer(
    g: Grasp,
    *,
    weights: Callable = _weights,
    escape: Callable = _escape,
    flat: Callable | None = lambda rows: np.linalg.svd(rows)[2][-1],
) -> tuple[bool, Floats | None]:
    rows = primitive_wrenches(g)
    if flat and np.linalg.matrix_rank(rows, tol=1e-9) < 3:
        return False, flat(rows)
    squeeze = weights(rows)
    return (False, escape(rows)) if squeeze is None else (True, squeeze)


_POSITIVE = "Closure needs every weight above zero. Weights can be scaled, so ask for each to be at least 1."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the rank is not checked",
        "Positive weights can cancel in a flat hull too, and a flat hull has no inside.",
        flat=None,
    ),
    mistake(
        "a flat hull gets no escape of its own",
        "Below rank 3, W @ twist may be zero for every escape. Take a twist from W's null space.",
        flat=_escape,
    ),
    mistake("the weights may all be zero", _POSITIVE, weights=partial(_weights, least=0)),
    mistake("a weight of zero is allowed", _POSITIVE, weights=partial(_weights, least=0, total=1)),
    mistake(
        "the twist may not be negative",
        "linprog keeps its unknowns at 0 or more unless you pass bounds=(None, None).",
        escape=partial(_escape, least=0),
    ),
    mistake(
        "nothing rules out the zero twist",
        "Zero obeys W @ twist >= 0. Ask also for its entries to add up to 1.",
        escape=lambda _: np.zeros(3),
    ),
    mistake(
        "no grasp of rank 3 gets an escape",
        "The twist needs a program of its own, with W @ twist >= 0. For linprog that is A_ub = −W.",
        escape=lambda _: None,
    ),
]
TOGETHER = 2
