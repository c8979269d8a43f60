"""The right answer and the common mistakes of question 4."""

import itertools
from collections.abc import Callable
from functools import partial

import numpy as np
import scipy

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import cross
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def _matrix(points: Floats, moment: Callable = cross) -> Floats:
    """G, with a column for a push along x at each point and one for a push along y."""
    pushes = np.tile(np.eye(2), (len(points), 1))
    return np.vstack([pushes.T, moment(np.repeat(points, 2, axis=0), pushes)])


def answer(
    points: Floats,
    *,
    moment: Callable = cross,
    basis: Callable = lambda matrix: scipy.linalg.null_space(matrix).T,
    arrange: Callable = lambda rows, count: rows.reshape(-1, count, 2),
) -> Floats:
    return arrange(basis(_matrix(points, moment)), len(points))


def _pair_squeezes(pairs: Callable, points: Floats) -> Floats:
    each = np.eye(len(points))
    return np.array([np.outer(each[i] - each[j], points[j] - points[i]) for i, j in pairs(len(points))])


def _singular_vectors(matrix: Floats) -> Floats:
    return np.linalg.svd(matrix)[2]


_ROW = (
    "At the point (x, y), a unit force along x has the moment −y, and a unit force along y has the moment x."
)
_LAST_ROWS = (
    "In the SVD of G, skip the first rank(G) rows of Vt. The remaining rows are a basis of the null space."
)
_PAIRS = (
    "you squeeze pairs of contacts",
    (
        "Squeezing pairs can give too many patterns or too few. If the contacts lie on one line, it also "
        "misses the patterns whose forces are perpendicular to that line. Find the null space of G."
    ),
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the moment is not balanced", f"G needs a third row. {_ROW}", moment=lambda r, _: np.zeros(len(r))
    ),
    mistake("the moment row lacks its minus sign", _ROW, moment=lambda r, f: (r[:, ::-1] * f).sum(axis=1)),
    mistake("the moment row swaps x and y", _ROW, moment=lambda r, f: cross(r[:, ::-1], f)),
    mistake("the moment row swaps x and y", _ROW, moment=lambda r, f: (r * f).sum(axis=1)),
    mistake("the row space is used instead of the null space", _LAST_ROWS, basis=unchanged),
    mistake(
        "no null vector is kept", f"{_LAST_ROWS} full_matrices=False leaves them out.", basis=lambda g: g[:0]
    ),
    mistake("every singular vector is kept", _LAST_ROWS, basis=_singular_vectors),
    mistake("only one null vector is kept", _LAST_ROWS, basis=lambda g: _singular_vectors(g)[-1:]),
    mistake("only one null vector is kept", _LAST_ROWS, basis=lambda g: _singular_vectors(g)[3:4]),
    mistake(
        "the last three singular vectors are kept", _LAST_ROWS, basis=lambda g: _singular_vectors(g)[-3:]
    ),
    mistake("the null space is cut one row too early", _LAST_ROWS, basis=lambda g: _singular_vectors(g)[2:]),
    mistake("the null space is cut one row too late", _LAST_ROWS, basis=lambda g: _singular_vectors(g)[4:]),
    mistake(
        "columns of Vt are used instead of its rows", _LAST_ROWS, basis=lambda g: _singular_vectors(g).T[3:]
    ),
    mistake(
        "a projection matrix is used instead of a basis",
        "The 2k rows of I − G⁺G span the null space, but only 2k − 3 are independent.",
        basis=lambda g: np.eye(g.shape[1]) - np.linalg.pinv(g) @ g,
    ),
    mistake(
        "the basis is reshaped without a transpose",
        "Your basis vectors are columns, and reshape reads along rows. Transpose first.",
        arrange=lambda rows, count: rows.T.reshape(-1, count, 2),
    ),
    mistake(
        "the patterns are left flat",
        "Reshape each row of 2k numbers into k forces.",
        arrange=lambda rows, _: rows,
    ),
    mistake(
        "the forces are unpacked in the wrong order",
        "If G's columns go x, y, x, y, …, each vector must be read in that order too.",
        arrange=lambda rows, count: rows.reshape(-1, 2, count).swapaxes(1, 2),
    ),
    mistake(
        "the forces are unpacked in the wrong order",
        "If G has all its x columns first, each vector has all its x components first.",
        arrange=lambda rows, count: np.hstack([rows[:, ::2], rows[:, 1::2]]).reshape(-1, count, 2),
    ),
    CommonMistake(*_PAIRS, partial(_pair_squeezes, lambda count: itertools.combinations(range(count), 2))),
    CommonMistake(*_PAIRS, partial(_pair_squeezes, lambda count: itertools.pairwise(range(count)))),
    CommonMistake(*_PAIRS, partial(_pair_squeezes, lambda count: [(0, j) for j in range(1, count)])),
    CommonMistake(
        *_PAIRS, partial(_pair_squeezes, lambda count: [(i, j) for i in (0, 1) for j in range(i + 1, count)])
    ),
    mistake(
        "the patterns are left as columns",
        "Transpose them, then reshape each row into k forces.",
        arrange=lambda rows, _: rows.T,
    ),
]
NO_CREDIT = [
    "no null vector is kept",
    "every singular vector is kept",
    "the row space is used instead of the null space",
    "you squeeze pairs of contacts",
]
