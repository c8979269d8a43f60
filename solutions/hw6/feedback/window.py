"""The right answer and the common mistakes of question 4."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def answer(
    distance: float,
    speed: float,
    dy: float,
    closing_time: float,
    *,
    edges: tuple[float, float] = (-1, 1),
    travel: Callable[[Floats, float], Floats] = np.divide,
    lead: tuple[float, float] = (1, 1),
    from_now: Callable[[Floats], Floats] = lambda times: np.maximum(times, 0),
    given: Callable[[Floats], Floats] = np.asarray,
) -> Floats:
    arrivals = travel(distance + dy * np.array(edges), speed)
    return given(from_now(arrivals - closing_time * np.array(lead)))


_PAST = (
    "the earliest start is in the past",
    "Allow for the closing time first. "
    "If the earliest start is then in the past, the jaws can start now, at time 0.",
)
_ONE_END = (
    "only one of the two times allows for the closing time",
    "The jaws take the same time to close, whether they start at the earliest or the latest time.",
)
_HALF = "only half of the zone is used", "The body is in the zone from y = −dy to +dy."
_SWAPPED = (
    "the times are swapped",
    "Return the earliest time first. It corresponds to the near edge of the zone, at y = −dy.",
)

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(*_PAST, from_now=np.asarray),
    mistake("a negative time is made positive", _PAST[1], from_now=np.abs),
    mistake(*_SWAPPED, given=np.flip),
    mistake(
        "the closing time is ignored",
        "Your times say when the jaws must be shut. The question asks when they must start to close.",
        lead=(0, 0),
    ),
    mistake("the closing time is added", "Slower jaws must start sooner, not later.", lead=(-1, -1)),
    mistake(*_ONE_END, lead=(0, 1)),
    mistake(*_ONE_END, lead=(1, 0)),
    mistake(*_HALF, edges=(-1, 0)),
    mistake(*_HALF, edges=(-1, 0), from_now=lambda times: np.maximum(times, [0, -np.inf])),
    mistake(*_HALF, edges=(0, 1)),
    mistake("dy is doubled", "The zone extends only by dy on each side of the centre.", edges=(-2, 2)),
    mistake("the zone has no size", _HALF[1], edges=(0, 0)),
    mistake("the closing time is added to one of the two times", _ONE_END[1], lead=(1, -1)),
    mistake("the closing time is added to one of the two times", _ONE_END[1], lead=(-1, 1)),
    CommonMistake(
        "the closing time is subtracted from a distance",
        "Divide the distance by the speed first, and then subtract the time.",
        lambda far, speed, dy, time: answer(far, speed, dy, time / speed),
    ),
    mistake(
        "dy is halved",
        "The zone extends by the whole distance dy on each side of the centre.",
        edges=(-0.5, 0.5),
    ),
    mistake(
        "the distance is multiplied by the speed",
        "A time is a distance divided by a speed.",
        travel=np.multiply,
    ),
    mistake(
        "the speed is treated as mm/s",
        "The speed is in metres per second.",
        travel=lambda far, speed: 1000 * far / speed,
    ),
    mistake("the times are in milliseconds", "Return seconds.", given=lambda times: 1000 * times),
    CommonMistake(
        "the results are distances instead of times",
        "Divide each distance by the speed.",
        lambda *case: answer(*case) * case[1],
    ),
    CommonMistake(*_PAST, lambda far, speed, dy, time: answer(far, speed, dy, 0) - time),
    CommonMistake(
        "only dy is divided by the speed",
        "Put brackets round distance ± dy.",
        lambda far, speed, dy, time: [max(far - dy / speed - time, 0), far + dy / speed - time],
    ),
    mistake(*_SWAPPED, edges=(1, -1)),
    CommonMistake(
        *_SWAPPED, lambda *case: np.maximum(answer(*case, edges=(1, -1), from_now=np.asarray), [0, -np.inf])
    ),
    mistake(
        "the earliest start is never after now",
        "To keep a time from being negative, use max instead of min.",
        from_now=lambda times: np.minimum(times, [0, np.inf]),
    ),
]
TOGETHER = 2
