"""Drills: a lesson's problems in a notebook, with an instant check and the worked solution.

A generator can be made to solve a personal sheet, so neither a hand-out's library nor the site has one.
They have a recording of each lesson's first drills instead.
"""

import functools
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .._validation import as_count, check_choice
from ..feedback import CommonMistake, Mistake, report
from . import requirements
from .problem import Problem
from .recording import Json, Statement, read_recording, write_recording
from .registry import generators

#: How many drills of each lesson are recorded.
RECORDED_DRILLS = 60
_RECORDINGS = Path(__file__).with_name("recorded")


@dataclass(frozen=True, repr=False)
class Drill:
    """One numbered problem of a lesson. As a cell's last line, it shows itself."""

    lesson: str
    number: int
    #: Where the method is taught.
    reread: str
    problem: Problem

    def check(self, answer: Any) -> None:
        """Judge an answer, and fold the solution below. It raises nothing, so Run All goes on."""
        try:
            self.problem.judge(answer)
        except Mistake as mistake:
            report(mistake, self.reread)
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
        return f"<Problem {self.number} of lesson {self.lesson}>"


def drill(lesson: str, number: int = 1) -> Drill:
    """Return a lesson's problem of that number. Its kinds of problem alternate.

    In a course that a teacher handed out, each lesson has 60 problems, and number 61 is problem 1 again.

    Examples
    --------
    >>> drill("03", number=2)
    <Problem 2 of lesson 03>
    """
    number = as_count(number, "number", 1, 10**12)
    return _replayed(lesson, number) if _RECORDINGS.is_dir() else _generated(lesson, number)


def recorded_drills(but: Collection[str]) -> dict[str, bytes]:
    """Return the recording of each lesson that is not in ``but``, by its path in this package."""
    lessons = [lesson for lesson in _lessons() if lesson not in but]
    return {f"{_RECORDINGS.name}/{lesson}.dat": _recording_of(lesson, RECORDED_DRILLS) for lesson in lessons}


@functools.cache
def _recording_of(lesson: str, count: int) -> bytes:
    drills = (_generated(lesson, number) for number in range(1, count + 1))
    return write_recording({lesson: map(_as_json, drills)})


def _lessons() -> list[str]:
    return sorted({each.lesson for each in generators().values()})


def _generated(lesson: str, number: int) -> Drill:
    check_choice(lesson, "lesson", _lessons())
    kinds = [each for each in generators().values() if each.lesson == lesson]
    kind = kinds[(number - 1) % len(kinds)]
    return Drill(lesson, number, kind.reread, kind.problem("drill", str(number)))


def _as_json(drill: Drill) -> Json:
    problem = drill.problem
    test = problem.find_flaw
    return {
        "statement": Statement.of(problem, drill.reread).as_json(),
        "answer": problem.answer,
        "solution": problem.solution,
        "mistakes": [asdict(mistake) for mistake in problem.slips],
        "tolerance": problem.tolerance,
        "find_flaw": {"name": test.func.__name__, "keywords": test.keywords} if test else None,
    }


def _replayed(lesson: str, number: int) -> Drill:
    check_choice(lesson, "lesson", sorted(path.stem for path in _RECORDINGS.glob("*.dat")))
    lines = read_recording(_RECORDINGS / f"{lesson}.dat", lesson)
    place = (number - 1) % len(lines)
    fields = json.loads(lines[place])
    statement = Statement.from_json(fields["statement"])
    find_flaw = None
    if test := fields["find_flaw"]:
        find_flaw = partial(getattr(requirements, test["name"]), **test["keywords"])
    problem = Problem(
        statement=statement.text,
        givens=statement.givens,
        picture=statement.picture,
        asks=statement.asks,
        answer=tuple(fields["answer"]),
        solution=fields["solution"],
        slips=[CommonMistake(**mistake) for mistake in fields["mistakes"]],
        find_flaw=find_flaw,
        tolerance=fields["tolerance"],
    )
    return Drill(lesson, place + 1, statement.reread, problem)


def _show_markdown(markdown: str, fallback: str) -> None:
    from IPython.display import display

    display({"text/markdown": markdown, "text/plain": fallback}, raw=True)
