"""Answers a page's practice and drill forms. It runs in the reader's browser, with NumPy alone."""

import contextlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from grasp_edu._validation import with_minus_signs
from grasp_edu.checks.lessons import has_judge, judge_practice
from grasp_edu.demos.frames import frame_json
from grasp_edu.errors import GraspError
from grasp_edu.feedback import Mistake, wording
from grasp_edu.feedback.reading import WRONG_SHAPE
from grasp_edu.feedback.typed import readings
from grasp_edu.plots import Picture, Scene
from grasp_edu.problems import Problem, drill

Reply = dict[str, Any]


def answer(message: str) -> str:
    """The message and the reply are JSON."""
    match json.loads(message):
        case {"question": question, "text": text}:
            return json.dumps(check_practice(question, text))
        case {"lesson": lesson, "number": number, "text": text}:
            return json.dumps(check_drill(lesson, number, text))
        case {"lesson": lesson, "number": number}:
            return json.dumps(_show_drill(lesson, number))
    raise ValueError(f"The page sent an unknown message: {message}")


def check_practice(question: str, text: str) -> Reply:
    """A judge that needs a package other than NumPy cannot run here. Its module may be missing too."""
    if has_judge(question):
        with contextlib.suppress(ModuleNotFoundError):
            return _check(text, partial(judge_practice, question))
    return {"outcome": "needs-install", "words": "The check of this question cannot run in a browser."}


def check_drill(lesson: str, number: int, text: str) -> Reply:
    chosen = drill(lesson, number)
    return _check(text, partial(_judge_drill, chosen.problem), chosen.reread)


def _judge_drill(problem: Problem, reading: Any) -> str:
    problem.judge(reading)
    return "Correct."


def _show_drill(lesson: str, number: int) -> Reply:
    texts = json.loads((Path(__file__).with_name("drills") / f"{lesson}.json").read_bytes())
    return texts[number - 1] | {"picture": _frame(drill(lesson, number).problem.picture())}


def _check(text: str, judge: Callable[[Any], str], reread: str = "") -> Reply:
    """Judge the first reading of the text that has the shape that the question asks for."""
    try:
        candidates = readings(text)
    except Mistake as mistake:
        return {"outcome": "wrong", "words": wording(mistake)}
    misfits = []
    for reading in candidates:
        try:
            return {"outcome": "right", "words": with_minus_signs(judge(reading)), "read": _written(reading)}
        except Mistake as mistake:
            reply = {"outcome": "wrong", "words": wording(mistake, reread), "read": _written(reading)}
            if mistake.kind != WRONG_SHAPE:
                return reply | {"picture": _frame(mistake.picture) if mistake.picture else None}
            misfits.append(reply)
        except GraspError as error:  # the library refused the numbers, as it would in a notebook
            return {"outcome": "wrong", "words": str(error), "read": _written(reading)}
    return misfits[0]


def _written(reading: Any) -> str:
    if isinstance(reading, tuple):
        return f"({', '.join(map(_written, reading))})"
    return with_minus_signs(f"{reading:z.6g}") if isinstance(reading, float) else str(reading)


def _frame(picture: Picture | Scene) -> str:
    return frame_json(picture if isinstance(picture, Picture) else Picture([picture]))
