"""Drills: a lesson's problems in a notebook, with an instant check and the worked solution."""

from dataclasses import dataclass
from typing import Any

from .._validation import as_count, check_choice
from ..feedback import Mistake, report
from .problem import Problem
from .registry import Generator, generators


@dataclass(frozen=True, repr=False)
class Drill:
    """One numbered problem of a lesson. As a cell's last line, it shows itself."""

    number: int
    generator: Generator
    problem: Problem

    def check(self, answer: Any) -> None:
        """Judge an answer, and fold the solution below. It raises nothing, so Run All goes on."""
        try:
            self.problem.judge(answer)
        except Mistake as mistake:
            report(mistake, self.generator.reread)
        else:
            report("Correct. For another problem, change the number above and run that cell again.")
        _show_markdown(
            f"<details>\n<summary>Worked solution of problem {self.number}</summary>\n\n"
            f"{self.problem.solution}\n\n{self.problem.conclusion}\n\n</details>",
            f"<The worked solution of problem {self.number}>",
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        text = f"**Problem {self.number}.** {self.problem.statement}\n\n{self.problem.instructions}"
        _show_markdown(text, repr(self))
        display(self.problem.picture())

    def __repr__(self) -> str:
        return f"<Problem {self.number} of lesson {self.generator.lesson}>"


def drill(lesson: str, number: int = 1) -> Drill:
    """Return a lesson's problem of that number. Its kinds of problem take turns.

    Examples
    --------
    >>> drill("03", number=2)
    <Problem 2 of lesson 03>
    """
    check_choice(lesson, "lesson", sorted({each.lesson for each in generators().values()}))
    number = as_count(number, "number", 1, 10**12)
    kinds = [each for each in generators().values() if each.lesson == lesson]
    kind = kinds[(number - 1) % len(kinds)]
    return Drill(number, kind, kind.problem("drill", str(number)))


def _show_markdown(markdown: str, fallback: str) -> None:
    from IPython.display import display

    display({"text/markdown": markdown, "text/plain": fallback}, raw=True)
