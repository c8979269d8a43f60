"""Question 6: the student's analysis of their own readings. Only its form can be checked before marking."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from IPython.display import display

from ..._validation import Floats, brief, tuple_text
from ...feedback import UNANSWERED, Mistake, NotYet, announce, read_numbers, wording
from ..question import Question
from .pictures import results_chart
from .readings import read_readings

LESSON = 'lesson 19, "Pushing with one finger"'
WRONG_FORM = "the result has the wrong form"


def check_analysis(analyse: Callable[..., Any], my_readings: Callable[[], Any]) -> None:
    """Run ``analyse`` on the student's readings, check the form of its result, and draw it."""
    tables = []

    def judge(answer: Any, readings: dict[str, Any]) -> None:
        _, table = read_analysis(answer, readings)
        tables.append(table)

    question = Question(judge=judge, cases=[(own_readings(my_readings),)], lesson=LESSON, kinds=[WRONG_FORM])
    question.check(analyse)
    print("Only the form was checked. The numbers are compared with your readings when your work is marked.")
    display(results_chart(tables[-1]))


def own_readings(my_readings: Callable[[], Any]) -> dict[str, Any]:
    """Return the readings of question 1, or fail the check that needs them."""
    try:
        return read_readings(my_readings())
    except NotImplementedError:
        problem = Mistake(UNANSWERED, "Enter your readings in question 1 first.")
    except Exception:  # the check of question 1 explains whatever it is
        problem = Mistake("the readings cannot be used", "Make the check of question 1 pass first.")
    announce("check", problem.kind, LESSON, [problem.kind])
    raise NotYet(wording(problem))


def read_analysis(answer: Any, readings: dict[str, Any]) -> tuple[Floats, Floats]:
    """Return μ with its standard error, and the table."""
    if not isinstance(answer, Mapping) or not {"friction", "table"} <= set(answer):
        advice = f'Return a dictionary with the keys "friction" and "table". You return {brief(answer)}.'
        raise Mistake(WRONG_FORM, advice)
    friction = read_numbers(answer["friction"], (2,), 'μ and its standard error for "friction"')
    table = read_numbers(answer["table"], (None, 4), 'rows of four numbers for "table"')
    offsets = np.unique(readings["pushes"][:, 0])
    if len(table) != len(offsets) or not np.allclose(table[:, 0], offsets):
        advice = f"The table's first column must be your offsets in rising order: {tuple_text(offsets)}."
        raise Mistake(WRONG_FORM, advice)
    if (table[:, 2] < 0).any():
        raise Mistake(WRONG_FORM, "The table's third column holds the error bars, which cannot be negative.")
    return friction, table
