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


_POSITIVE = (
    "To prove force closure, every weight must be greater than zero. The weights can all be multiplied "
    "by the same factor, so require each weight to be at least 1."
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the rank is not checked",
        "With positive weights, the wrenches can add up to zero in a flat hull too. But a flat hull has no "
        "interior, so the grasp is not in force closure.",
        flat=None,
    ),
    mistake(
        "a flat hull gets no escape of its own",
        "If the rank is less than 3, W @ twist may be zero for every escape. Take a twist from W's null "
        "space.",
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
        "The zero twist satisfies W @ twist >= 0. To exclude it, also require the entries of W @ twist to "
        "add up to 1.",
        escape=lambda _: np.zeros(3),
    ),
    mistake(
        "no grasp of rank 3 gets an escape",
        "Find the twist with a second linear program, whose constraint is W @ twist >= 0. For linprog, that "
        "means A_ub = −W.",
        escape=lambda _: None,
    ),
]
TOGETHER = 2
