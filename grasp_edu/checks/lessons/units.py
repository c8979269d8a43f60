"""The wrong values that a wrong unit leads to in practice, and readers that notice a wrong unit."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...analysis.grasp import Grasp
from ...feedback import Mistake, close, read_number, read_numbers
from ...feedback.units import METRES, MILLIMETRES, MILLIMETRES_A_SECOND, UnitPair, check_size
from ...shapes import Shape
from ..answers import read_fingers
from .expect import BY_HAND, WrongValues

TANGENT_OF_DEGREES = "That comes from giving np.tan an angle in degrees. It takes radians."

#: A quantity that a formula takes: what the advice calls it, its value, and that value's unit.
Given = tuple[str, Any, UnitPair]


def work_out(
    formula: Callable[..., Any], *givens: Given, unit: UnitPair | None = None
) -> tuple[Any, WrongValues]:
    """Return the formula's result, and the wrong values that a wrong unit leads to.

    The wrong values come from taking one of the ``givens`` in its mistaken unit, or from giving the result
    in the mistaken unit of ``unit``.

    Examples
    --------
    >>> from grasp_edu.feedback.units import KILOGRAMS
    >>> weight, mistakes = work_out(lambda mass: 10 * mass, ("the mass", 0.5, KILOGRAMS))
    >>> weight, mistakes[0][1]
    (5.0, 'That comes from taking the mass in grams, where the rest of the working needs kilograms.')
    """
    values = [value for _, value, _ in givens]
    right = formula(*values)

    def rescaled(index: int, factor: float) -> Any:
        changed = list(values)
        changed[index] = factor * np.asarray(values[index])
        return formula(*changed)

    mistakes = [
        (rescaled(index, needed.factor), _mixed(name, needed.mistaken, needed.name))
        for index, (name, _, needed) in enumerate(givens)
    ]
    if unit:
        advice = f"That would be right in {unit.mistaken}, but the question asks for {unit.name}."
        mistakes.append((unit.factor * right, advice))
    # A student may also work in metres, and forget to convert one of the givens that are in millimetres.
    others = [
        (rescaled(index, 1000), _mixed(name, needed.name, needed.mistaken))
        for index, (name, _, needed) in enumerate(givens)
        if needed in (MILLIMETRES, MILLIMETRES_A_SECOND)
    ]
    for factor, size in [(1000, "large"), (1 / 1000, "small")]:
        others.append(
            (factor * np.asarray(right), f"That is 1,000 times too {size}. Check each number's unit.")
        )
    for value, advice in others:
        if not any(close(value, wrong, BY_HAND, each=True) for wrong, _ in mistakes):
            mistakes.append((value, advice))
    return right, mistakes


def in_wrong_units(formula: Callable[..., Any], *givens: Given, unit: UnitPair | None = None) -> WrongValues:
    """Return only the wrong values of `work_out`, for a judge that already has the right value."""
    _, mistakes = work_out(formula, *givens, unit=unit)
    return mistakes


def _mixed(name: str, used: str, needed: str) -> str:
    return f"That comes from taking {name} in {used}, where the rest of the working needs {needed}."


def read_height(answer: Any) -> float:
    """Return in metres a height on the block's right face, which the student gives in millimetres."""
    height = read_number(answer)
    check_size(height, MILLIMETRES, 0.1, 100)
    if abs(height) >= 30:
        raise Mistake("off the face", "The right face runs from -30 to 30 mm. Choose a height between them.")
    return height / 1000


def read_contacts(answer: Any, shape: Shape, mu: float, count: int) -> Grasp:
    """Return the grasp at ``count`` points on a shape's outline, which the student gives in metres."""
    points = read_numbers(answer, (None, 2), "one row (x, y) for each finger, in metres")
    check_size(points, METRES, shape.radius / 10, 10 * shape.radius)
    return read_fingers(points, shape, mu, range(count, count + 1))
