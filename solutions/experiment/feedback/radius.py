"""The right answer and the common mistakes of question 3."""

import numpy as np

from grasp_edu.feedback import CommonMistake


def expected(width: float, depth: float) -> float:
    """The closed form of the integral, which the master does numerically."""
    a, b = width / 2, depth / 2
    return (np.hypot(a, b) + (a**2 / b * np.arcsinh(b / a) + b**2 / a * np.arcsinh(a / b)) / 2) / 3


MISTAKES = [
    CommonMistake(
        "the distances are from a corner",
        "Measure from the centre. The rectangle reaches half of its width to each side.",
        lambda width, depth: 2 * expected(width, depth),
    ),
    CommonMistake(
        "the root mean square is used instead of the mean",
        "That is the radius of gyration. Take each square root first, and then average the distances.",
        lambda width, depth: np.hypot(width, depth) / np.sqrt(12),
    ),
    CommonMistake(
        "the rectangle is treated as a disc",
        "Two thirds of the radius is right only for a disc. Average the distance over the rectangle itself.",
        lambda width, depth: np.hypot(width, depth) / 3,
    ),
    CommonMistake(
        "the integral is not divided by the area",
        "A mean is the integral of the distance, divided by the area.",
        lambda width, depth: expected(width, depth) * width * depth,
    ),
]
