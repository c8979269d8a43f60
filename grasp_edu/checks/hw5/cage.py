"""Question 5: a cage of pins in which a disc has room to move."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...errors import GraspError
from ...holds import cage_area
from ...plots.freedom import cage_scene, centre_scene
from ...plots.scene import Picture
from ..answers import Mistake, read_numbers
from ..question import Question

_INSIDE = "a pin is inside the disc"
_OUT = "the disc can leave the cage"
_TIGHT = "the cage is too tight"
_UNITS = "the points are not in metres"


def _is_cage(pins: Floats, radius: float) -> bool:
    try:
        return cage_area(pins, radius) < np.inf
    except GraspError:
        return False


def _describe_gaps(pins: Floats, radius: float) -> str:
    ring = pins[np.argsort(np.arctan2(pins[:, 1], pins[:, 0]))]
    gaps = np.linalg.norm(ring - np.roll(ring, 1, axis=0), axis=1) / (2 * radius)
    narrowest, widest = f"{gaps.min():.1%}", f"{gaps.max():.1%}"
    span = widest if narrowest == widest else f"from {narrowest} to {widest}"
    twice = " Two of the pins are at the same point." if gaps.min() < 1e-9 else ""
    return f"The gaps between neighbouring pins are {span} of the disc's diameter.{twice}"


def _judge(answer: Any, radius: float, count: int, area: float) -> None:
    pins = read_numbers(answer, (count, 2), f"{count} pins, one row (x, y) each")
    if not _is_cage(pins, radius):
        for factor, change in [(0.001, "Divided"), (1000, "Multiplied")]:
            if _is_cage(factor * pins, radius):
                raise Mistake(
                    _UNITS, f"{change} by 1,000, your pins would cage the disc. Give them in metres."
                )
    seen = f"With your {count} pins, a disc of radius {1000 * radius:g} mm"
    try:
        yours = cage_area(pins, radius)
    except GraspError as error:
        raise Mistake(_INSIDE, f"{seen} does not fit. {error}") from None
    if area <= yours < np.inf:
        return
    reach = float(np.linalg.norm(pins, axis=1).max())
    start = np.zeros(2)
    picture = Picture(
        [cage_scene(pins, radius, start, "Your pins", 1.6 * reach), centre_scene(pins, radius, start, reach)]
    )
    gaps = _describe_gaps(pins, radius)
    if np.isinf(yours):
        advice = (
            f"{seen} can leave. "
            f"{gaps} The pins must surround the disc, and every gap must be less than 100% of its diameter."
        )
        raise Mistake(_OUT, advice, picture)
    advice = (
        f"{seen} can move its centre over {1e6 * yours:.1f} mm², but {1e6 * area:.1f} mm² is required. {gaps}"
    )
    raise Mistake(_TIGHT, advice, picture)


def _same_ring(yours: Any, wrong: Floats) -> bool:
    """Compare the distances between pins, so that the student's ring may be rotated, or up to 3% smaller."""
    try:
        pins = read_numbers(yours, wrong.shape, "")
    except Mistake:
        return False
    mine, other = (np.linalg.norm(ring[:, None] - ring, axis=-1) for ring in (pins, wrong))
    scale = mine.max() / other.max()
    return bool(0.97 < scale < 1.002) and np.allclose(mine, scale * other, atol=1e-4 * other.max())


q5 = Question(
    judge=_judge,
    # The last two come as close to the limit as any hidden case.
    cases=[(0.02, 3, 50e-6), (0.02, 4, 300e-6), (0.01, 7, 620e-6), (0.005, 12, 675e-6), (0.02, 3, 54.4e-6)],
    lesson='lesson 11, "Cages"',
    kinds=[_INSIDE, _OUT, _TIGHT, _UNITS],
    answers="hw5/cage",
    same=_same_ring,
)
