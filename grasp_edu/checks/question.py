"""A homework question: a visible check that teaches, and the scoring of hidden cases.

nbgrader gives a cell full marks unless it raises, writes to stderr or ends in a smaller plain
float. So a failed check raises, a score is a plain float, and an answer's warnings are silenced.
"""

import contextlib
import copy
import io
import sys
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any

from IPython.display import display

from .._validation import brief
from ..plots.scene import Picture, Scene
from .answers import Mistake

Case = tuple[Any, ...]


class NotYet(AssertionError):
    """A failed check. Jupyter shows its words alone, since a traceback would only point at the checker."""

    def _render_traceback_(self) -> list[str]:
        return wrap(str(self)).splitlines()


@dataclass(frozen=True)
class Question:
    """A question whose answer is a function.

    Attributes
    ----------
    judge
        Takes what the function returned, then the case's arguments. Raises Mistake if it is wrong.
    cases
        The visible cases, smallest first. Each is a tuple of arguments.
    lesson
        Where to reread.
    draw
        Takes a case's arguments, and pictures it for a mistake that has no picture of its own.
    off_limits
        The library's modules that would do the question's work.
    """

    judge: Callable[..., None]
    cases: Sequence[Case]
    lesson: str
    draw: Callable[..., Scene | Picture] | None = None
    off_limits: Sequence[ModuleType] = ()

    def check(self, function: Callable[..., Any]) -> None:
        """Try the visible cases, and explain the first that fails."""
        for case in self.cases:
            try:
                self._try(function, case, sys.stdout)
            except Mistake as mistake:
                self._announce("check", mistake.kind)
                if mistake.kind == _UNANSWERED:
                    raise NotYet(f"Not answered yet. {mistake.advice}") from None
                picture = mistake.picture or (self.draw and self.draw(*case))
                if picture:
                    display(picture)
                space = "" if mistake.advice.endswith("\n") else " "
                raise NotYet(f"Not yet: {mistake.kind}. {mistake.advice}{space}See {self.lesson}.") from None
        self._announce("check", None)
        print("Correct on every visible case." if len(self.cases) > 1 else "Correct.")

    def require(self, function: Callable[..., Any], cases: Sequence[Case]) -> None:
        """Raise unless all of some hidden cases pass, so that memorising the visible ones earns nothing."""
        kind = self._first_mistake(function, cases)
        self._announce("require", kind)
        if kind:
            raise NotYet(f"Not yet, on a hidden case: {kind}. See {self.lesson}.")

    def score(
        self, function: Callable[..., Any], points: float, groups: Mapping[str, Sequence[Case]]
    ) -> float:
        """Share the points equally among groups of hidden cases. A group counts if all of it passes."""
        passed = 0
        for name, cases in groups.items():
            kind = self._first_mistake(function, cases)
            self._announce("score", kind)
            print(f"{name}: {kind or 'passed'}")
            passed += kind is None
        return round(float(points * passed / len(groups)), 2)

    def _announce(self, method: str, kind: str | None) -> None:
        """Tell `grasp-edu grade` the outcome, by a route that leaves nothing in a notebook."""
        sys.audit("grasp_edu.verdict", method, kind, self.lesson)

    def _first_mistake(self, function: Callable[..., Any], cases: Sequence[Case]) -> str | None:
        if not cases:
            raise ValueError("A hidden test with no cases would pass every answer. Give it at least one.")
        try:
            for case in cases:
                self._try(function, case, io.StringIO())  # prints would reveal the inputs
        except Mistake as mistake:
            return mistake.kind
        return None

    def _try(self, function: Callable[..., Any], case: Case, output: Any) -> None:
        if not callable(function):
            raise Mistake("not a function", f"The check needs your function itself, not {brief(function)}.")
        arguments = copy.deepcopy(case)
        with (
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            _calls_into(self.off_limits) as borrowed,
        ):
            try:
                answer = function(*arguments)
            except NotImplementedError:
                raise Mistake(_UNANSWERED, "Replace `raise NotImplementedError()` with your code.") from None
            except (Exception, SystemExit) as error:
                raise Mistake("the code raised an error", _describe_error(error, function, case)) from None
        if borrowed:
            raise Mistake(
                "the library did the work",
                f"Your function calls grasp_edu's {borrowed[0]}, which does what this question asks you to "
                "write, so it earns nothing. Use the library only to test your code, outside the function.",
            )
        self.judge(answer, *case)


_UNANSWERED = "not answered"


def wrap(text: str) -> str:
    return "\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in text.splitlines())


@contextlib.contextmanager
def _calls_into(modules: Sequence[ModuleType]) -> Iterator[list[str]]:
    """Record calls as they happen: reading the source would miss an alias or a helper."""
    names = {module.__name__ for module in modules}
    calls: list[str] = []

    def watch(frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and frame.f_globals.get("__name__") in names:
            calls.append(frame.f_code.co_name)

    previous = sys.getprofile()
    sys.setprofile(watch if names else previous)
    try:
        yield calls
    finally:
        sys.setprofile(previous)


def _describe_error(error: BaseException, function: Callable[..., Any], case: Case) -> str:
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    where = f" at the line `{lines[-1]}`" if lines and lines[-1] else ""
    arguments = ", ".join(brief(value.tolist() if hasattr(value, "tolist") else value) for value in case)
    return f"Called with ({arguments}), it stopped{where}:\n{type(error).__name__}: {str(error)[:300]}\n"
