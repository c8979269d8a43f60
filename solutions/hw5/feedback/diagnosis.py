"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import linprog

from grasp_edu._validation import Floats
from grasp_edu.analysis import closure
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake
from grasp_edu.holds import contact_rows
from grasp_edu.holds.motions import null_twists


def expected(points: Floats, normals: Floats) -> tuple[str, int]:
    """The right word, and the rank of the contacts' rows."""
    g = Grasp(points, normals)
    rank = 3 - len(null_twists(contact_rows(g)))
    if closure.form_closure(g):
        return "held", rank
    return "located" if rank == 3 else "neither", rank


def answer(
    points: Floats,
    normals: Floats,
    *,
    sign: int = -1,
    too_few: Callable[[Floats], bool] = lambda rows: np.linalg.matrix_rank(rows, tol=1e-9) < 3,
    rank_first: bool = True,
    least_weight: float = 1,
    sum_to_one: bool = False,
    words: tuple[str, ...] = ("located", "held"),
) -> str:
    rows = np.column_stack([normals, points[:, 0] * normals[:, 1] + sign * points[:, 1] * normals[:, 0]])
    left, right = rows.T, np.zeros(3)
    if sum_to_one:
        left, right = np.vstack([left, np.ones(len(rows))]), np.append(right, 1)
    cancel = linprog(np.zeros(len(rows)), A_eq=left, b_eq=right, bounds=(least_weight, None)).success
    return "neither" if too_few(rows) and (rank_first or not cancel) else words[cancel]


_COUNTED = (
    "the contacts are counted instead of the independent rows",
    "The rows can be linearly dependent. Test the rank of the matrix.",
)
_RANK = (
    "the rank is compared with the wrong number",
    "A planar part has three degrees of freedom, so rank 3 locates it.",
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(*_COUNTED, too_few=lambda rows: len(rows) < 3),
    mistake(*_COUNTED, too_few=lambda rows: len(rows) < 4),
    mistake(*_RANK, too_few=lambda rows: np.linalg.matrix_rank(rows, tol=1e-9) < 2),
    mistake(
        "three contacts always give the answer 'neither'",
        "At least four contacts are needed to hold a part, but three can locate it.",
        too_few=lambda rows: len(rows) < 4 or np.linalg.matrix_rank(rows, tol=1e-9) < 3,
    ),
    mistake(
        "the rank is ignored when the rows cancel",
        "The rows of a matrix with rank 1 or 2 can also add up to zero. "
        "Test the rank before you look for weights.",
        rank_first=False,
    ),
    CommonMistake(
        "four contacts with full rank are assumed to hold the part",
        "Contacts can only push, so there must also be positive weights with which the rows add up to zero.",
        lambda p, n: answer(p, n, words=("held",) * 2 if len(p) > 3 else ("located",) * 2),
    ),
    mistake("the moment's two terms are added", "The moment is x·ny − y·nx.", sign=1),
    mistake(
        "weights of zero are accepted",
        "If every weight is 0, any rows add up to zero. The solver also treats a tiny bound as 0. "
        "Positive weights can be scaled up, so require each weight to be at least 1.",
        least_weight=0,
    ),
    mistake(
        "some weights may be zero",
        "If the weights only have to sum to 1, "
        "a few rows can cancel each other while the part can still move away from the other contacts. "
        "Every weight must be positive.",
        least_weight=0,
        sum_to_one=True,
    ),
    mistake(
        "held and located are swapped", "The part is held if the weights exist.", words=("held", "located")
    ),
    mistake(
        "the rank leaves out the moments",
        "Test the rank of the whole matrix. Each row holds a normal and its moment.",
        too_few=lambda rows: np.linalg.matrix_rank(rows[:, :2], tol=1e-9) < 2,
    ),
]
TOGETHER = 3
