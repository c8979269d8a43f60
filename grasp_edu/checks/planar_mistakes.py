"""The mistakes that any planar answer can make with moments, normals and tangents.

Each changes one step of a teacher's answer, which is passed in. None is an answer by itself.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .._validation import Floats
from ..feedback import CommonMistake
from .cases import cross, unit

FORMULA = "A force f at the position r has the moment rx·fy − ry·fx."
TURN = "To get the tangent, turn the unit normal by +90°: (nx, ny) becomes (−ny, nx)."
_WRONG_INDEX = "the moment has an x in place of a y, or a y in place of an x"


def unchanged(value: Any) -> Any:
    return value


def moment_mistakes(answer: Callable[..., Any]) -> list[CommonMistake]:
    """The wrong formulas, for an answer with the keyword ``moment=cross``."""
    formulas: list[tuple[str, Callable[[Floats, Floats], Floats]]] = [
        ("the moment's two terms are added", lambda r, f: r[..., 0] * f[..., 1] + r[..., 1] * f[..., 0]),
        ("a dot product is used for the moment", lambda r, f: (r * f).sum(axis=-1)),
        ("the moment multiplies rx by fx", lambda r, f: r[..., 0] * f[..., 0] - r[..., 1] * f[..., 1]),
        ("a term of the moment is missing", lambda r, f: r[..., 0] * f[..., 1]),
        ("a term of the moment is missing", lambda r, f: -r[..., 1] * f[..., 0]),
        (_WRONG_INDEX, lambda r, f: r[..., 1] * f[..., 1] - r[..., 1] * f[..., 0]),
        (_WRONG_INDEX, lambda r, f: r[..., 0] * f[..., 0] - r[..., 1] * f[..., 0]),
        (_WRONG_INDEX, lambda r, f: r[..., 0] * f[..., 1] - r[..., 0] * f[..., 0]),
        (_WRONG_INDEX, lambda r, f: r[..., 0] * f[..., 1] - r[..., 1] * f[..., 1]),
    ]
    return [
        CommonMistake(
            "the moment has the opposite sign",
            f"Counter-clockwise is positive, and r points from the reference point to the contact. {FORMULA}",
            partial(answer, moment=lambda r, f: cross(f, r)),
        ),
        *(CommonMistake(kind, FORMULA, partial(answer, moment=formula)) for kind, formula in formulas),
    ]


def scale_mistakes(answer: Callable[..., Any]) -> list[CommonMistake]:
    """The factors of 1,000 in a moment, for an answer with the keyword ``scale=1``."""
    advice = "Every length is already in metres, so you do not need to convert any units."
    return [
        CommonMistake("the moment is a thousand times too large", advice, partial(answer, scale=1000)),
        CommonMistake("the moment is a thousand times too small", advice, partial(answer, scale=0.001)),
    ]


def arm_mistakes(answer: Callable[..., Any]) -> list[CommonMistake]:
    """The wrong position vectors, for an answer that finds them with the keyword ``arm=np.subtract``."""
    advice = "Measure each position from the reference point, as point − center."
    return [
        CommonMistake(
            "center is ignored", f"You take the moments about (0, 0). {advice}", partial(answer, arm=_point)
        ),
        CommonMistake("center is added", advice, partial(answer, arm=np.add)),
        CommonMistake(
            "moments are taken about the mean of the contacts",
            advice,
            partial(answer, arm=lambda p, _: p - p.mean(axis=0)),
        ),
    ]


def _point(points: Floats, _center: Floats) -> Floats:
    return points


def turned(normals: Floats, _given: Floats) -> Floats:
    """Turn each normal by +90°. A mistake may use ``_given``, the normals before they were normalised."""
    return normals[:, ::-1] * [-1, 1]


def normal_mistakes(answer: Callable[..., Any]) -> list[CommonMistake]:
    """The wrong directions, for an answer with the keywords ``normal=unit`` and ``tangent=turned``."""
    return [
        CommonMistake(
            "the normals are not made unit vectors",
            "Divide each normal by its length first.",
            partial(answer, normal=unchanged),
        ),
        CommonMistake(
            "the normals are divided by one common length",
            "Divide each normal by its own length. Give np.linalg.norm one normal at a time, or pass axis=1.",
            partial(answer, normal=lambda n: n / np.linalg.norm(n)),
        ),
        CommonMistake(
            "the normals are divided by their squared length",
            "The length of n is the square root of n @ n.",
            partial(answer, normal=lambda n: n / (n * n).sum(axis=1, keepdims=True)),
        ),
        CommonMistake(
            "the normals are reversed",
            "The normals already point into the object, which is the direction in which the fingers push.",
            partial(answer, normal=lambda n: -unit(n)),
        ),
        CommonMistake(
            "the tangent lacks its minus sign", TURN, partial(answer, tangent=lambda n, _: n[:, ::-1])
        ),
        CommonMistake(
            "the tangents are not unit vectors",
            TURN,
            partial(answer, tangent=lambda _, given: turned(given, given)),
        ),
    ]
