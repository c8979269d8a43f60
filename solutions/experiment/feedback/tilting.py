"""The right answer and the common mistakes of question 2."""

from collections.abc import Callable

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.teacher import mistake_maker


def answer(
    tilts: Floats,
    *,
    angles: Callable[[Floats], Floats] = np.radians,
    slope: Callable[[Floats], Floats] = np.tan,
    ddof: int = 1,
    divisor: Callable[[int], float] = np.sqrt,
    averages_angles: bool = False,
) -> tuple[float, float]:
    values = slope(angles(tilts))
    mu = slope(angles(tilts).mean()) if averages_angles else values.mean()
    return mu, values.std(ddof=ddof) / divisor(len(values))


expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake("degrees are treated as radians", "np.tan takes radians. Use np.radians.", angles=np.asarray),
    mistake(
        "the sine is used instead of the tangent",
        "On a slope, the normal force is only the weight times the cosine. Divide by it.",
        slope=np.sin,
    ),
    mistake("the variance is divided by n", "np.std divides by n unless you give it ddof=1.", ddof=0),
    mistake(
        "the standard deviation is used instead of the standard error",
        "That is the spread of single readings. Their mean is √n times more precise.",
        divisor=lambda count: 1,
    ),
    mistake("the error is divided by n", "Divide the standard deviation by √n.", divisor=float),
    mistake(
        "the angles are averaged first", "Find μ for each tilt, and average those.", averages_angles=True
    ),
]
TOGETHER = 2
