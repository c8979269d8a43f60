"""Question 4: a basis of the internal forces, written in x and y."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis import forces as forces_module
from ..answers import Mistake, close, read_numbers
from ..cases import arrays, cross, draw_forces, listed
from ..question import Question


def _rank(patterns: Floats) -> int:
    """Count the independent patterns. Each is scaled to unit length first, so that a small one counts too."""
    if not patterns.size:
        return 0
    rows = patterns.reshape(len(patterns), -1)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-300)  # a pattern may be all zeros
    return int(np.linalg.matrix_rank(rows / lengths, tol=1e-7))


def _judge(answer: Any, points: Floats) -> None:
    count = len(points)
    patterns = read_numbers(answer, (None, count, 2), f"shape (r, {count}, 2): r patterns of {count} forces")
    seen = f"With contacts at {listed(points)},"
    reach = np.linalg.norm(points, axis=1).max()
    for index, pattern in enumerate(patterns):
        net = np.append(pattern.sum(axis=0), cross(points, pattern).sum())
        size = np.abs(pattern).max()
        if not close(net / [1, 1, reach], np.zeros(3), scale=size):
            pushes = not close(net[:2], np.zeros(2), scale=size)
            raise Mistake(
                "a pattern has a net force" if pushes else "a pattern has a net moment",
                f"{seen} your pattern {index} adds up to the wrench {tuple_text(net)}. "
                "All three entries must be 0.",
                draw_forces(points, pattern),
            )
    independent, needed = _rank(patterns), 2 * count - 3
    if independent < needed:
        raise Mistake(
            "some internal forces are missing",
            f"{seen} your patterns span a space of dimension {independent}. "
            f"But {2 * count} force components minus 3 independent equilibrium equations leave {needed}.",
        )
    if len(patterns) > needed:
        raise Mistake(
            "the patterns are not independent",
            f"{seen} you give {len(patterns)} patterns, and a basis has {needed}.",
        )


def _same_span(yours: Any, wrong: Floats) -> bool:
    """Any basis will do, so two answers are the same if they have one shape and span one space."""
    try:
        patterns = read_numbers(yours, wrong.shape, "")
    except Mistake:
        return False
    return _rank(patterns) == _rank(wrong) == _rank(np.concatenate([patterns, wrong]))


q4 = Question(
    judge=_judge,
    cases=[
        arrays([[-0.04, -0.01], [0.04, 0.02]]),
        arrays([[-0.04, 0], [0.04, 0], [0.01, 0.03]]),
        arrays([[-0.03, -0.03], [0, -0.03], [0.03, -0.03]]),
        arrays([[0.04, -0.02], [0.04, 0], [0.04, 0.01], [0.04, 0.03]]),
        arrays([[-0.04, 0], [0.04, 0], [0.01, 0.03], [0, -0.03], [-0.03, 0.03]]),
    ],
    lesson='lesson 03, "The null space"',
    draw=lambda points: draw_forces(points, np.zeros_like(points)),
    off_limits=[forces_module],
    kinds=[
        "a pattern has a net force",
        "a pattern has a net moment",
        "some internal forces are missing",
        "the patterns are not independent",
    ],
    answers="hw1/squeeze_patterns",
    same=_same_span,
)
