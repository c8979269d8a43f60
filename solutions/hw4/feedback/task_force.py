"""The right answer and the common mistakes of question 3."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import linprog

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.wrenches import primitive_wrenches
from grasp_edu.checks.teacher import mistake_maker


def answer(
    g: Grasp,
    loads: Floats,
    *,
    sign: int = -1,
    powers: tuple[int, int, int] = (0, 0, -1),
    chosen: Callable[[Floats], Any] = np.asarray,
    lowest: float | None = 0,
    need: Callable[[Floats], float] = np.sum,
    impossible: float | None = np.inf,
    overall: Callable[[Any], Any] = max,
    factor: float = 1,
) -> float:
    rows, needs = primitive_wrenches(g), []
    for load in np.atleast_2d(chosen(loads)) * g.length ** np.array(powers):
        result = linprog(np.ones(len(rows)), A_eq=rows.T, b_eq=sign * load, bounds=(lowest, None))
        needs.append(need(result.x) if result.success else impossible)
    return factor * overall(needs)


_SCALE = "The primitive wrenches contain τ / g.length, so divide each load's moment by g.length too."
_HARDEST = (
    "The loads act one at a time. Find the total normal force that each load needs, and return the "
    "largest of these totals."
)
_MISSED = "an impossible load is missed", "If a linear program has no solution, return np.inf."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("the load's sign is reversed", "The fingers must supply minus the load.", sign=1),
    mistake("the load's moment is not scaled", _SCALE, powers=(0, 0, 0)),
    mistake("the load's moment is multiplied by the length", _SCALE, powers=(0, 0, 1)),
    mistake("the forces for the different loads are added", _HARDEST, overall=sum),
    mistake("the forces for the different loads are averaged", _HARDEST, overall=np.mean),
    mistake("the easiest load decides", _HARDEST, overall=min),
    mistake("the loads are applied all at once", _HARDEST, chosen=lambda loads: loads.sum(axis=0)),
    mistake("only the first load counts", _HARDEST, chosen=lambda loads: loads[0]),
    mistake("only the last load counts", _HARDEST, chosen=lambda loads: loads[-1]),
    mistake(
        "the largest coefficient is returned",
        "The total normal force is the sum of the coefficients.",
        need=np.max,
    ),
    mistake(
        "the fingers may pull",
        "No coefficient may be negative, so keep linprog's default bounds.",
        lowest=None,
    ),
    mistake(*_MISSED, impossible=0),
    mistake(*_MISSED, impossible=None),
    mistake(
        "the reciprocal is returned",
        "The reciprocal is the task-oriented quality measure. Return the force itself.",
        overall=lambda needs: 1 / max(needs),
    ),
    mistake("the force is in millinewtons", "Return newtons.", factor=1000),
    mistake("the force is in kilonewtons", "Return newtons.", factor=0.001),
    mistake("the load's force is scaled too", "Only its moment is divided by g.length.", powers=(-1, -1, -1)),
    mistake(
        "the largest load is taken for the hardest",
        "A small load can need more force than a large one, if the grasp is weak in its direction. Solve a "
        "linear program for each load.",
        chosen=lambda loads: loads[np.linalg.norm(loads, axis=1).argmax()],
    ),
]
TOGETHER = 2
