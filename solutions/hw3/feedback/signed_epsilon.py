"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.optimize import nnls
from scipy.spatial import ConvexHull

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.quality import epsilon
from grasp_edu.analysis.wrenches import primitive_wrenches
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def _is_flat(rows: Floats) -> bool:
    return bool(np.linalg.matrix_rank(rows - rows[0], tol=1e-9) < 3)


def expected(g: Grasp) -> tuple[float, bool]:
    """The grasp's ε, and whether its hull is flat."""
    return epsilon(g), _is_flat(primitive_wrenches(g))


def _fit(rows: Floats) -> tuple[Floats, float]:
    return nnls(np.vstack([rows.T, np.ones(len(rows))]), np.array([0, 0, 0, 1.0]))


def _distance(rows: Floats) -> float:
    weights = _fit(rows)[0]
    return float(np.linalg.norm(weights @ rows) / weights.sum())


def _depths(rows: Floats) -> Floats:
    return -ConvexHull(rows).equations[:, -1]


def _joggled(rows: Floats) -> float:
    return -ConvexHull(rows, qhull_options="QJ").equations[:, -1].max()


def _corner(rows: Floats) -> float:
    return np.linalg.norm(rows, axis=1).min()


def answer(
    g: Grasp,
    *,
    distance: Callable = _distance,
    noise: float = 1e-9,
    outside: Callable = lambda distance, _rows: -distance,
    is_flat: Callable = _is_flat,
    inside: Callable = lambda rows: _depths(rows).min(),
) -> float:
    rows = primitive_wrenches(g)
    if (away := distance(rows)) > noise:
        return outside(away, rows)
    return 0.0 if is_flat(rows) else inside(rows)


def _facets_only(g: Grasp, *, guarded: bool = False, size: Callable = unchanged) -> float:
    rows = primitive_wrenches(g)
    return 0.0 if guarded and _is_flat(rows) else size(_depths(rows)).min()


def _zero_if_flat(g: Grasp) -> float:
    return 0.0 if _is_flat(primitive_wrenches(g)) else answer(g)


_SIGN = "ε is positive inside the hull, and negative outside."
_PLANE = (
    "a facet's plane is used instead of the hull",
    (
        "If the origin is outside the hull, the nearest point may be on an edge or at a corner. The "
        "distance to a facet's plane is then too small."
    ),
)
_FLAT = (
    "a flat hull is passed to ConvexHull",
    "A hull is flat if the rank of W − W[0] is less than 3. Test that first.",
)
_RESCALE = "Divide x by its sum, and measure the length of x @ W."

mistake = mistake_maker(answer)

MISTAKES = [
    mistake("an open grasp gets a positive value", _SIGN, outside=lambda distance, _: distance),
    mistake(
        "an open grasp gets 0", "Outside the hull, ε is minus the distance to it.", outside=lambda *_: 0.0
    ),
    mistake("the distance is squared", "Take its square root.", outside=lambda distance, _: -(distance**2)),
    mistake(
        "only the corners are tried",
        "The nearest point may lie between corners.",
        outside=lambda _, rows: -_corner(rows),
    ),
    mistake(
        "the weights do not add up to 1",
        f"nnls only brings their sum near to 1. {_RESCALE}",
        distance=lambda rows: np.linalg.norm(_fit(rows)[0] @ rows),
    ),
    mistake(
        "the residual of nnls is used as the distance",
        f"The residual also includes the error in the row of ones. {_RESCALE}",
        distance=lambda rows: _fit(rows)[1],
    ),
    mistake(
        "a closed grasp gets 0",
        "If the origin is inside the hull, its distance to the hull is 0, apart from rounding errors. So if "
        "the distance is below 1e-9, measure the distances to the facets instead.",
        inside=lambda _: 0.0,
    ),
    mistake("a small distance counts as 0", "Treat only a distance below 1e-9 as rounding.", noise=1e-3),
    mistake(
        "a closed grasp gets a negative value",
        f"{_SIGN} ConvexHull's offsets are minus the distances.",
        inside=lambda rows: -_depths(rows).min(),
    ),
    *(
        mistake(
            "the farthest facet is used",
            "The largest ball inside the hull touches the nearest facet. ConvexHull's offsets are minus the "
            "distances.",
            inside=lambda rows, sign=sign: sign * _depths(rows).max(),
        )
        for sign in (1, -1)
    ),
    mistake(
        "the distance to a vertex is used",
        "The largest ball inside the hull touches the nearest facet.",
        inside=_corner,
    ),
    mistake(*_FLAT, is_flat=lambda _: False),
    mistake(*_FLAT, is_flat=lambda rows: len(rows) < 4),
    mistake(*_PLANE, outside=lambda distance, rows: -distance if _is_flat(rows) else _depths(rows).min()),
    mistake(*_PLANE, outside=lambda away, rows: -away if len(rows) < 4 else _joggled(rows)),
    CommonMistake(*_PLANE, lambda g: _joggled(primitive_wrenches(g))),
    CommonMistake(*_PLANE, _facets_only),
    CommonMistake(*_PLANE, partial(_facets_only, guarded=True)),
    CommonMistake(
        "every flat hull gets 0",
        "The origin can be outside a flat hull too. Find the distance before you test for flatness.",
        _zero_if_flat,
    ),
    mistake(
        "a thin hull counts as flat",
        "A tolerance of 1e-9 is enough for the rank.",
        is_flat=lambda rows: np.linalg.matrix_rank(rows - rows[0], tol=0.01) < 3,
    ),
    *(
        CommonMistake(
            "the facets' offsets lose their signs",
            f"{_SIGN} Test first whether the origin is outside.",
            partial(_facets_only, guarded=guarded, size=np.abs),
        )
        for guarded in (False, True)
    ),
]
TOGETHER = 2
# Lesson 07's nearest_facet, unchanged or nearly so, makes these.
NO_CREDIT = [_PLANE[0], "the facets' offsets lose their signs"]
