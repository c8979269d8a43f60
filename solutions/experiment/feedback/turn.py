"""The right answer and the common mistakes of question 4."""

from collections.abc import Callable

import numpy as np

from grasp_edu.checks.teacher import mistake_maker


def answer(
    offset: float,
    depth: float,
    radius: float,
    distance: float,
    *,
    depth_share: float = 0.5,
    radius_share: float = 1,
    arm_turns: int = 1,
    unit: Callable[[float], float] = np.degrees,
) -> float:
    """The closed form of the differential equation, which the master solves numerically."""
    reach = np.hypot(offset, depth_share * depth)
    growth = distance / ((radius_share * radius) ** 2 + reach**2)
    if arm_turns == 0:
        return unit(offset * growth)
    # The angle b from the -y axis to the pencil obeys db/ds = reach sin(b) / (radius² + reach²).
    start = np.arctan2(offset, depth_share * depth)
    end = 2 * np.arctan(np.tan(start / 2) * np.exp(arm_turns * reach * growth))
    return unit(arm_turns * (end - start))


expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "the rate of turn is taken as constant",
        "That is the rate at the start. As the book turns, its centre moves away from the pencil's line.",
        arm_turns=0,
    ),
    mistake(
        "the lever arm turns the wrong way",
        "The vector from the centre to the pencil turns with the book. Check the signs in your rotation.",
        arm_turns=-1,
    ),
    mistake("the whole depth is used", "The pencil starts half of the depth from the centre.", depth_share=1),
    mistake("the mean radius is missing", "The denominator is ρ² + rx² + ry².", radius_share=0),
    mistake("the turn is in radians", "Return degrees.", unit=float),
]
TOGETHER = 2
