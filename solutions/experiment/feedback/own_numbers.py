"""The teacher's analysis of a student's own readings, for their marks and for the class report."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.experiment.own_analysis import LESSON, WRONG_FORM, own_readings, read_analysis
from grasp_edu.checks.question import Question
from grasp_edu.feedback import Measurements, Mistake, announce_measurements

from . import error_bars, radius, tilting, turn

_FRICTION = "μ or its error does not follow from your tilts"
_MEANS = "the means or the error bars do not follow from your pushes"
_PREDICTIONS = "the predictions do not follow from your book's size"


def table_of(readings: dict[str, Any]) -> Floats:
    rows = error_bars.expected(readings["pushes"])
    rho = radius.expected(readings["width"], readings["depth"])
    predicted = [turn.expected(offset, readings["depth"], rho, readings["distance"]) for offset in rows[:, 0]]
    return np.column_stack([rows, predicted])


def report_to_the_class(my_readings: Callable[[], Any]) -> None:
    """Every book is different, so the one chart that fits them all is the measured against the predicted."""
    readings = own_readings(my_readings)
    _, measured, bars, predicted = table_of(readings).T.tolist()
    announce_measurements(
        Measurements(
            axes=("predicted turn (°)", "measured turn (°)"),
            points=list(zip(predicted, measured, bars, strict=True)),
            model=[(angle, angle) for angle in predicted],
            readings=readings["pushes"].tolist(),
        )
    )


def score(analyse: Callable[..., Any], my_readings: Callable[[], Any], points: float) -> float:
    """A third of the points for each part. No part compares a measured turn with a predicted one."""
    readings = own_readings(my_readings)
    question = Question(
        judge=_judge, cases=[], lesson=LESSON, kinds=[WRONG_FORM, _FRICTION, _MEANS, _PREDICTIONS]
    )
    parts = {"your friction": _FRICTION, "your error bars": _MEANS, "your predictions": _PREDICTIONS}
    groups = {name: [(readings, part)] for name, part in parts.items()}
    return question.score(lambda readings, part: analyse(readings), points, groups)


def _judge(answer: Any, readings: dict[str, Any], part: str) -> None:
    friction, table = read_analysis(answer, readings)
    right = table_of(readings)
    is_right = {
        _FRICTION: np.allclose(friction, tilting.expected(readings["tilts"]), rtol=0.01, atol=1e-6),
        _MEANS: np.allclose(table[:, 1:3], right[:, 1:3], rtol=0, atol=0.01),
        # The errors that questions 3 and 4 allow can add up to this.
        _PREDICTIONS: np.allclose(table[:, 3], right[:, 3], rtol=0.02, atol=0.02),
    }
    if not is_right[part]:
        raise Mistake(part, "")
