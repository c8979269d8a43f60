"""A personal sheet: the same kinds of problem for everyone, with different numbers for each student."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from IPython.display import display

from .._ids import tidy_id
from .._validation import as_count, brief, check_choice
from ..errors import GraspError
from ..feedback import UNANSWERED, Mistake, announce, announce_sheet, report
from .asks import check_form, wanted
from .problem import Problem
from .recording import Statement, read_recording
from .registry import generators
from .secret import KEY_FILE, STATEMENTS_FILE, Secret, SheetKey, version_for

_PUBLIC = "public"
_EXAMPLE = "This is only the example. Type your id in the cell at the top, and run the cells again."


class Sheet:
    """The problems of one sheet, by their generators' names. They are numbered from 1.

    With ``numbers="public"``, the problems are drawn from the student's id alone, which suits self-study.
    `grasp-edu release --to` puts a stamp there instead. The statements are then read from a file beside
    the notebook, and only the grader, which has the teacher's secret, can work out the answers.

    Examples
    --------
    >>> own = Sheet("sizing_job", "sloping_face")
    >>> own.givens(2, "AB 123") == own.givens(2, "ab123")
    True
    """

    def __init__(self, *names: str, numbers: str = _PUBLIC) -> None:
        if numbers == _PUBLIC:
            for name in names:
                check_choice(name, "generator", generators())
        self._names = names
        self._stamp = numbers
        self._folder = Path.cwd()

    def show(self, number: int, student: object) -> None:
        """Show a student's problem and its picture."""
        statement = self._statement(number, student)
        whose = tidy_id(student)
        warning = "" if whose else f"**{_EXAMPLE}**\n\n"
        text = f"{warning}{statement.text}\n\nGive {wanted(statement.asks)}."
        display(
            {"text/markdown": text, "text/plain": f"<Problem {number} for {whose or 'nobody'}>"}, raw=True
        )
        display(statement.picture())

    def givens(self, number: int, student: object) -> Mapping[str, Any]:
        """The numbers in a student's problem, by name."""
        return self._statement(number, student).givens

    def check(self, number: int, student: object, answer: Any) -> None:
        """Test an answer's form and units. A wrong value passes, so the check is no help in guessing."""
        statement = self._statement(number, student)
        whose = tidy_id(student)
        announce_sheet(whose)
        try:
            check_form(answer, statement.asks, is_design=statement.is_design)
        except Mistake as mistake:
            report(mistake, statement.reread, graded=True)
        passed = "The form is right. The values are judged when your sheet is marked."
        report(passed if whose else f"{passed}\n{_EXAMPLE}", statement.reread, graded=True)

    def score(self, number: int, student: object, answer: Any, points: float) -> float:
        """Each right number earns an equal share of the points. A design earns all or none."""
        problem = self._problem(number, student)
        kind = None
        verdict = "That is right."
        try:
            problem.judge(answer)
        except Mistake as mistake:
            kind, verdict = mistake.kind, mistake.advice
        yours = "" if kind == UNANSWERED else f"**Your answer:** `{_shown(answer)}`. {verdict}\n\n"
        worked = f"{problem.statement}\n\n{yours}{problem.solution}\n\n{problem.conclusion}"
        announce("score", kind, generators()[self._kind(number)].reread)
        announce_sheet(tidy_id(student), worked)
        share = problem.share_right(answer) if kind else 1
        return round(float(points * share), 2)

    def _kind(self, number: int) -> str:
        return self._names[as_count(number, "number", 1, len(self._names)) - 1]

    def _statement(self, number: int, student: object) -> Statement:
        kind = self._kind(number)
        path = self._folder / STATEMENTS_FILE
        if self._stamp == _PUBLIC:
            return Statement.of(self._problem(number, student), generators()[kind].reread)
        try:
            versions = read_recording(path, f"{self._stamp}/{kind}")
        except (FileNotFoundError, BadZipFile, KeyError):
            raise GraspError(
                f"This sheet's problems are in {STATEMENTS_FILE}, which must be beside the notebook. "
                f"In {self._folder} that file is missing, damaged or from another sheet. Open the notebook "
                "in its own folder, or delete that file, quit JupyterLab and start the course again to get a "
                "new copy."
            ) from None
        version = version_for(tidy_id(student), kind, self._stamp, len(versions))
        return Statement.from_json(json.loads(versions[version]))

    def _problem(self, number: int, student: object) -> Problem:
        kind = self._kind(number)
        key = _key_under_nbgrader(self._folder) if self._stamp == _PUBLIC else self._graders_key()
        if key is None:
            return generators()[kind].problem("sheet", tidy_id(student))
        return key.problem(kind, tidy_id(student))

    def _graders_key(self) -> SheetKey:
        path = self._folder / KEY_FILE
        if path.is_file():
            key = SheetKey(**json.loads(path.read_bytes()))
            if key.stamp == self._stamp:
                return key
        raise GraspError("Only `grasp-edu grade`, in your teacher's folder, can mark this sheet.")


def _key_under_nbgrader(folder: Path) -> SheetKey | None:
    """Return the key of a handed-out sheet that `nbgrader autograde` is running, or None.

    That command replaces the stamped cell with the master's, so the key must come from the teacher's secret.
    It runs each sheet in a folder that is named after the assignment, inside the teacher's folder.
    """
    if os.environ.get("NBGRADER_EXECUTION") != "autograde":
        return None
    assignment = folder.name
    for parent in folder.parents:
        if secret := Secret.read(parent):
            return secret.key_of(assignment) if secret.handed_out.get(assignment) else None
    return None


def _shown(answer: Any) -> str:
    parts = answer.tolist() if hasattr(answer, "tolist") else answer
    parts = parts if isinstance(parts, list | tuple) else [parts]
    texts = (f"{part:.4g}" if isinstance(part, float) else brief(part) for part in parts[:10])
    return ", ".join(texts).replace("`", "'")
