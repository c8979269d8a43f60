"""The right answer and the common mistakes of question 4."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.analysis.closure import force_closure
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.shapes import Shape


def expected(shape: Shape, aims: Floats, mu: float, misses: Floats) -> dict[str, Any]:
    """Where the fingers land in each trial, and whether that grasp is closed."""
    landed = shape.grasp_near(aims + misses, mu)
    return {"points": landed.points, "normals": landed.normals, "closed": force_closure(landed).closed}


def answer(
    shape: Shape,
    aims: Floats,
    mu: float,
    misses: Floats,
    *,
    errors: Callable[[Floats], Floats] = np.asarray,
    stale_normals: bool = False,
    stale_points: bool = False,
    projected: bool = True,
    counts: Callable[[Floats], Any] = lambda margins: margins > 0,
    share: Callable[[Any], float] = np.mean,
) -> float:
    landed = shape.grasp_near(aims + np.broadcast_to(errors(misses), misses.shape), mu)
    if stale_normals:
        landed = landed.replace(normals=shape.grasp_near(aims).normals)
    if stale_points:
        landed = landed.replace(points=np.broadcast_to(aims, misses.shape))
    if not projected:
        landed = landed.replace(points=aims + np.broadcast_to(errors(misses), misses.shape))
    return share(counts(force_closure(landed).margin))


mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "every finger is given the same error",
        "In each trial, each finger has its own row of misses.",
        errors=lambda misses: misses[:, :1],
    ),
    mistake(
        "the planned normals are kept",
        "A finger takes the normal of the place where it lands.",
        stale_normals=True,
    ),
    mistake(
        "marginal counts as closed",
        "A grasp whose ε is exactly 0 is not closed.",
        counts=lambda margins: margins >= 0,
    ),
    mistake(
        "every trial uses the first one's misses",
        "Each trial has its own errors.",
        errors=lambda misses: misses[:1],
    ),
    mistake(
        "the errors accumulate from trial to trial",
        "aims += miss changes the aims for every later trial. Use aims + miss.",
        errors=lambda misses: misses.cumsum(axis=0),
    ),
    mistake("the misses are subtracted", "A finger arrives at its aim plus its miss.", errors=np.negative),
    mistake(
        "the misses have no effect",
        "Add each finger's error to the point that it aims at. The errors are already in metres.",
        errors=lambda misses: misses / 1000,
    ),
    mistake(
        "the fingers are left off the outline", "Use the points that shape.project returns.", projected=False
    ),
    mistake(
        "the failures are counted", "Count the trials that stay closed.", counts=lambda margins: margins <= 0
    ),
    mistake(
        "only the first trial counts",
        "Is the return statement inside the loop?",
        share=lambda closed: closed[0] / len(closed),
    ),
    mistake("a count is returned", "Divide it by the number of trials.", share=np.sum),
    mistake(
        "a percentage is returned",
        "Return a fraction, from 0 to 1.",
        share=lambda closed: 100 * closed.mean(),
    ),
    mistake("the planned points are kept", "Use the points that shape.project returns.", stale_points=True),
]
TOGETHER = 3
NO_CREDIT = ["the misses have no effect"]
