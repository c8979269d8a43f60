"""Step 6: the chance that the design stays closed when the world differs from the plan."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._validation import Floats
from ...analysis.grasp import Grasp
from ...analysis.statistics import Estimate
from ...feedback import Mistake, read_numbers
from ...shapes.robustness import closure_probability
from .contacts import read_closed
from .job import Job
from .verdicts import check

FACTORS = (1, 4, 8)
TRIALS = 300
LEAST_CHANCE = 0.9
#: Two correct estimates differ by more than this many standard deviations only once in 2,000 times.
_DEVIATIONS = 3.5


@check('lesson 09, "The fingers will miss"')
def check_chances(job: Job, points: Any, chances: Any) -> str:
    g = read_closed(job, points)
    given = _read_chances(chances)
    for chance, factor in zip(given, FACTORS, strict=True):
        if all(_differ(chance, found.probability) for found in _estimates(job, g, factor)):
            raise Mistake(
                "a wrong probability",
                f"At {factor} times the errors you give {chance:.2f}. That is too far from the check's own "
                "estimate to be explained by random variation. Multiply all four errors, use "
                f"`job.grasp(points)`, and run {TRIALS} trials or more. If you have moved a contact, run "
                "the trials again.",
            )
    return "Correct. The check's own trials agree with all three probabilities."


def _read_chances(answer: Any) -> Floats:
    """Each is a number, or the Estimate that `closure_probability` returns."""
    parts = answer if isinstance(answer, list | tuple | np.ndarray) and np.iterable(answer) else [answer]
    numbers = [part.probability if isinstance(part, Estimate) else part for part in parts]
    chances = read_numbers(numbers, (len(FACTORS),), "three probabilities, one for each size of the errors")
    if chances.min() < 0 or chances.max() > 1:
        raise Mistake("not a probability", "Give each as a number from 0 to 1, and not as a percentage.")
    return chances


@check('lesson 09, "Where the best grasp loses"')
def check_robust(job: Job, points: Any) -> str:
    for found in _estimates(job, read_closed(job, points), 1):
        if found.interval[1] >= LEAST_CHANCE:  # the upper end, so that unlucky trials cost no marks
            return (
                f"Correct. With the job's errors, {found.probability:.0%} of the trials are in force closure."
            )
    raise Mistake(
        "too sensitive to errors",
        f"Only {found.probability:.0%} of the trials are in force closure, but the requirement is "
        f"{LEAST_CHANCE:.0%}. Look for a contact near a corner, which may land on the next face.",
        job.picture(points),
    )


def _estimates(job: Job, g: Grasp, factor: float) -> Iterator[Estimate]:
    """In space, a student may fairly use either pyramids of 8 edges or the library's default cones."""
    errors: dict[str, Any] = {name: factor * size for name, size in job.errors.items()}
    yield closure_probability(g, job.part, trials=TRIALS, edges=8, **errors)
    if g.dimension == 3 and job.mu:
        yield closure_probability(g, job.part, trials=TRIALS, **errors)


def _differ(one: float, other: float) -> bool:
    mean = (one + other) / 2
    return abs(one - other) > 0.01 + _DEVIATIONS * np.sqrt(2 * mean * (1 - mean) / TRIALS)
