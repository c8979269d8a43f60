"""Question 7: a fifth contact that adds no margin, and makes fewer parts fit."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ...analysis.closure import form_closure
from ...analysis.grasp import Grasp
from ...holds import fit_conditions
from ...plots.objects import grasp_scene
from ...plots.regions import escape_scene
from ...shapes import rectangle
from ..answers import Mistake
from ..question import Question
from .fixtures import TOO_CLOSE, read_on_block

_LOOSE = "the first four do not hold"
_HELPS = "the fifth contact helps"
_FITS = "too many parts still fit"


def _share_that_fit(five: Grasp) -> float:
    # With five contacts, a part must meet two linear conditions to fit. The errors that meet both form a
    # wedge. For normally distributed errors, its probability is its angle divided by 2π.
    first, second = (row / np.linalg.norm(row) for row in fit_conditions(five)[[0, -1]])
    return (np.pi - np.arccos(min(first @ second, 1.0))) / (2 * np.pi)


def _judge(answer: Any, width: float, height: float, counted: Collection[str] = ("margin", "fit")) -> None:
    """The first four must hold. ``counted`` names which of the other two conditions to test."""
    block = rectangle(width, height)
    size = f"On the {1000 * width:g} × {1000 * height:g} mm block,"
    five = read_on_block(answer, block, width, height, 5)
    four = block.grasp_near(five.points[:4])
    before, after = form_closure(four).margin, form_closure(five).margin
    if before <= 0:
        advice = (
            f"{size} contacts 0 to 3 must hold by themselves. "
            "The picture shows the motions that they leave free."
        )
        raise Mistake(_LOOSE, advice, escape_scene(four, block))
    picture = grasp_scene(five, block, cones=0.3)
    if "margin" in counted and after > 1.01 * before:
        advice = (
            f"{size} your fifth contact raises the margin from {before:.4f} to {after:.4f}. "
            "The margin depends on the direction in which the fixture is weakest, "
            "so do not strengthen that direction."
        )
        raise Mistake(_HELPS, advice, picture)
    if "fit" in counted and (share := _share_that_fit(five)) >= 0.35:
        advice = (
            f"{size} {share:.1%} of parts fit. "
            "Increase the angle between the two rows of holds.fit_conditions."
        )
        raise Mistake(_FITS, advice, picture)


q7 = Question(
    judge=_judge,
    cases=[(0.06, 0.06), (0.08, 0.05), (0.1, 0.05)],
    lesson='lesson 11, "Fitting"',
    kinds=[TOO_CLOSE, _LOOSE, _HELPS, _FITS],
)
