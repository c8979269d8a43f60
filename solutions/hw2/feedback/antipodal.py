"""The right answer and the common mistakes of question 3."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.analysis.antipodal import is_antipodal
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.checks.cases import unit
from grasp_edu.checks.planar_mistakes import unchanged
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    points: Floats,
    normals: Floats,
    mu: float,
    *,
    line: Callable = unit,
    toward: tuple[int, int] = (1, -1),
    limit: Callable = lambda mu: np.cos(np.arctan(mu)),
    both: Callable = np.all,
    senses: tuple[int, ...] = (1, -1),
    fold: Callable = unchanged,
) -> bool:
    cosines = fold(normals @ line(points[1] - points[0]) * toward)
    return any(both(sense * cosines > limit(mu)) for sense in senses)


def expected(points: Floats, normals: Floats, mu: float) -> tuple[bool, Floats, float]:
    """The verdict, each normal's angle from the direction to the other finger, and the cones' half-angle."""
    cosines = (unit(points[::-1] - points) * normals).sum(axis=1)
    return bool(is_antipodal(Grasp(points, normals, mu))), np.arccos(cosines.clip(-1, 1)), np.arctan(mu)


_ONE_CONE = "only one cone is tested", "The line must lie inside both cones."
_DEGREES = (
    "degrees and radians are mixed",
    "NumPy's cos takes radians, and its arccos and arctan return them.",
)
_LIMIT = (
    "The limit in the original function was correct. It is the cosine of the cone's half-angle, arctan(mu)."
)

mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the distance between the fingers changes the answer",
        "A dot product equals the cosine of an angle only if both vectors have unit length.",
        line=unchanged,
    ),
    mistake(*_ONE_CONE, both=lambda inside: inside[0]),
    mistake(*_ONE_CONE, both=lambda inside: inside[1]),
    CommonMistake(
        *_ONE_CONE, lambda *case: answer(*case) or answer(*case, senses=(1,), both=lambda inside: inside[0])
    ),
    mistake(
        "an outward grip is rejected",
        "Two fingers that press away from each other, as they do inside a ring, can also be in force "
        "closure.",
        senses=(1,),
    ),
    mistake(
        "only an outward grip passes",
        "Seen from finger 0, the other finger lies along points[1] − points[0].",
        senses=(-1,),
    ),
    mistake(
        "the same direction is used for both fingers",
        "From finger 0 the other finger lies along d, but from finger 1 it lies along −d.",
        toward=(1, 1),
    ),
    mistake(
        "either cone is enough", "The line must lie inside both cones: use `and`, not `or`.", both=np.any
    ),
    mistake(
        "two fingers that push the same way pass",
        "Their forces cannot cancel. Both fingers must press inward, or both must press outward.",
        fold=np.abs,
    ),
    mistake("sin is used instead of cos", _LIMIT, limit=lambda mu: np.sin(np.arctan(mu))),
    mistake("mu is used as an angle", _LIMIT, limit=np.cos),
    mistake("a cosine is compared with mu", _LIMIT, limit=unchanged),
    mistake("a cosine is compared with an angle", _LIMIT, limit=np.arctan),
    mistake(
        "the cones are twice as wide as they should be", _LIMIT, limit=lambda mu: np.cos(2 * np.arctan(mu))
    ),
    mistake(*_DEGREES, limit=lambda mu: np.cos(np.degrees(np.arctan(mu)))),
    mistake(*_DEGREES, limit=lambda mu: np.cos(np.radians(np.arctan(mu)))),
    CommonMistake(
        "the normals are compared only with each other",
        "Compare each normal with the line between the fingers.",
        lambda _, normals, mu: -normals[0] @ normals[1] > np.cos(np.arctan(mu)),
    ),
    CommonMistake(
        "the second normal is compared only with the first",
        "Compare the second normal with the line between the fingers.",
        lambda p, n, mu: answer(p, n, mu, both=lambda inside: inside[0]) and n[0] @ n[1] < 0,
    ),
    mistake(
        "an angle is compared with a cosine",
        "Compare two angles, or two cosines.",
        limit=lambda mu: np.cos(np.cos(np.arctan(mu))),
    ),
]
TOGETHER = 3
NO_CREDIT = ["the normals are compared only with each other"]
