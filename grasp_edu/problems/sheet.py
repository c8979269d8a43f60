"""A personal sheet: the same kinds of problem for everyone, with numbers drawn from each student's id."""

from collections.abc import Mapping
from typing import Any

from IPython.display import display

from .._ids import tidy_id
from .._validation import as_count, brief, check_choice
from ..checks.answers import Mistake
from ..checks.question import NotYet
from ..feedback import announce, announce_sheet
from .problem import Problem
from .registry import Generator, generators

_EXAMPLE = "This is only the example. Type your id in the cell at the top, and run the cells again."


class Sheet:
    """The problems of one sheet, by their generators' names. They are numbered from 1.

    Examples
    --------
    >>> own = Sheet("sizing_job", "sloping_face")
    >>> own.givens(2, "AB 123") == own.givens(2, "ab123")
    True
    """

    def __init__(self, *names: str) -> None:
        for name in names:
            check_choice(name, "generator", generators())
        self._names = names

    def show(self, number: int, student: object) -> None:
        """Show a student's problem and its picture."""
        problem, whose = self._problem(number, student), tidy_id(student)
        warning = "" if whose else f"**{_EXAMPLE}**\n\n"
        text = f"{warning}{problem.statement}\n\nGive {problem.wanted}."
        display(
            {"text/markdown": text, "text/plain": f"<Problem {number} for {whose or 'nobody'}>"}, raw=True
        )
        display(problem.picture())

    def givens(self, number: int, student: object) -> Mapping[str, Any]:
        """The numbers in a student's problem, by name."""
        return self._problem(number, student).givens

    def check(self, number: int, student: object, answer: Any) -> None:
        """Test an answer's form and units. A wrong value passes, so the check is no help in guessing."""
        try:
            self._problem(number, student).check_form(answer)
        except Mistake as mistake:
            self._announce("check", number, student, mistake.kind)
            start = "Not answered yet" if mistake.kind == "not answered" else f"Not yet: {mistake.kind}"
            raise NotYet(f"{start}. {mistake.advice}") from None
        self._announce("check", number, student, None)
        print("The form is right. The values are judged when your sheet is marked.")
        if not tidy_id(student):
            print(_EXAMPLE)

    def score(self, number: int, student: object, answer: Any, points: float) -> float:
        """Each right number earns an equal share of the points. A design earns all or none."""
        problem, kind, verdict = self._problem(number, student), None, "That is right."
        try:
            problem.judge(answer)
        except Mistake as mistake:
            kind, verdict = mistake.kind, mistake.advice
        yours = "" if kind == "not answered" else f"**Your answer:** `{_shown(answer)}`. {verdict}\n\n"
        title = "One answer that works" if problem.is_design else "Answer"
        worked = f"{problem.statement}\n\n{yours}{problem.solution}\n\n**{title}:** {problem.answer_text}."
        self._announce("score", number, student, kind, worked)
        return round(float(points * (problem.share_right(answer) if kind else 1)), 2)

    def _generator(self, number: int) -> Generator:
        return generators()[self._names[as_count(number, "number", 1, len(self._names)) - 1]]

    def _problem(self, number: int, student: object) -> Problem:
        return self._generator(number).problem("sheet", tidy_id(student))

    def _announce(
        self, method: str, number: int, student: object, kind: str | None, worked: str = ""
    ) -> None:
        """Tell the grader the outcome, and whose problem it was."""
        announce(method, kind, self._generator(number).reread)
        announce_sheet(tidy_id(student), worked)


def _shown(answer: Any) -> str:
    parts = answer.tolist() if hasattr(answer, "tolist") else answer
    parts = parts if isinstance(parts, list | tuple) else [parts]
    texts = (f"{part:.4g}" if isinstance(part, float) else brief(part) for part in parts[:10])
    return ", ".join(texts).replace("`", "'")
