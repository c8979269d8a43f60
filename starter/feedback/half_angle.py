"""The right answer and the common mistakes of question 1. Students do not get this folder."""

import numpy as np

from grasp_edu.feedback import CommonMistake


def expected(mu: float) -> float:
    return np.arctan(mu)


MISTAKES = [
    CommonMistake("the angle is in degrees", "Use radians.", lambda mu: np.degrees(expected(mu))),
    CommonMistake(
        "the angle is measured from the surface",
        "Measure it from the normal.",
        lambda mu: np.pi / 2 - expected(mu),
    ),
]
