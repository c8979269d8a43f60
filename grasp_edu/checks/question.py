"""A homework question: a visible check that teaches, and the scoring of hidden cases.

nbgrader gives a cell full marks unless it raises, writes to stderr or ends in a smaller plain
float. So a failed check raises, a score is a plain float, and an answer's warnings are silenced.
"""

import copy
import importlib
import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from IPython.display import display

from .._calls import Attempt, Failure, attempt, source_of
from .._validation import brief
from ..feedback import NotYet
from ..plots.scene import Picture, Scene
from .answers import OFF_OUTLINE, READING_KINDS, WRONG, Mistake
from .repairs import REPAIRS, Repair
from .slips import Slip, explanations, same_result

Case = tuple[Any, ...]
Groups = Mapping[str, Sequence[Case]]
Hidden = TypeVar("Hidden")

_UNANSWERED = "not answered"
_NOT_A_FUNCTION = "not a function"
_RAISED = "the code raised an error"
_BORROWED = "the library did the work"
_COMMON_KINDS = (WRONG, _UNANSWERED, _NOT_A_FUNCTION, _RAISED, _BORROWED, *READING_KINDS)

# What a function that builds hidden cases may use, beside Python's own names and its homework.
_USUAL_IMPORTS = {"np": "numpy", "ge": "grasp_edu"} | {
    name: f"grasp_edu.{name}" for name in ("shapes", "holds", "cubesat", "hands")
}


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
        The library's modules that would do the question's work, or their names.
    kinds
        The kinds of Mistake that the judge raises. A hidden test names only these. If none is
        declared, it names any kind that holds no digit.
    slips
        The usual wrong answers. One is named if it alone gives the student's results.
    same
        Says whether the student's result and a slip's are the same.
    together
        How many slips to look for in one answer. The check names one at a time.
    """

    judge: Callable[..., None]
    cases: Sequence[Case]
    lesson: str
    draw: Callable[..., Scene | Picture] | None = None
    off_limits: Sequence[ModuleType | str] = ()
    kinds: Sequence[str] = ()
    slips: Sequence[Slip] = ()
    same: Callable[[Any, Any], bool] = same_result
    together: int = 1

    def check(self, function: Callable[..., Any]) -> None:
        """Try the visible cases, and explain the first that fails."""
        attempts = []
        for case in self.cases:
            attempts.append(self._call(function, case, sys.stdout))
            if mistake := self._mistake(function, case, attempts[-1]):
                self._explain(self._diagnose(mistake, function, attempts), case)
        self._announce("check", None)
        print("Correct on every visible case." if len(self.cases) > 1 else "Correct.")

    def require(
        self, function: Callable[..., Any], cases: Sequence[Case] | Callable[[], Sequence[Case]]
    ) -> None:
        """Raise unless all of some hidden cases pass, so that memorising the visible ones earns nothing.

        ``cases`` may be a function that builds them, as for `score`.
        """
        kind = self._hidden_kind(function, self._built(cases))
        self._announce("require", kind)
        if kind:
            raise NotYet(f"Not yet, on a hidden case: {kind}. See {self.lesson}.")

    def score(
        self, function: Callable[..., Any], points: float, groups: Groups | Callable[[], Groups]
    ) -> float:
        """Share the points equally among groups of hidden cases. A group counts if all of it passes.

        ``groups`` may be a function that builds them. It sees none of the notebook's names, only
        ``np``, ``ge``, ``shapes``, ``holds``, ``cubesat``, ``hands`` and its homework, such as ``hw1``.
        """
        passed = []
        for name, cases in self._built(groups).items():
            kind = self._hidden_kind(function, cases)
            self._announce("score", kind)
            print(f"{name}: {kind or 'passed'}")
            passed.append(kind is None)
        return round(float(points * sum(passed) / len(passed)), 2)

    def _built(self, hidden: Hidden | Callable[[], Hidden]) -> Hidden:
        """Under nbgrader a test runs in the student's kernel, where even ``range`` may be theirs."""
        if not isinstance(hidden, FunctionType):
            return hidden  # type: ignore[return-value]
        home = getattr(self.judge, "__module__", "__main__")
        if home.startswith(f"{__package__}."):
            home = ".".join(home.split(".")[:3])  # a homework's package, not one question's module
        modules = _USUAL_IMPORTS | {home.rpartition(".")[2]: home}
        names = {name: importlib.import_module(module) for name, module in modules.items()}
        return FunctionType(hidden.__code__, names, None, hidden.__defaults__, hidden.__closure__)()

    def _call(self, function: Callable[..., Any], case: Case, output: Any) -> Attempt:
        arguments = copy.deepcopy(case)
        off_limits = {module if isinstance(module, str) else module.__name__ for module in self.off_limits}
        return attempt(lambda: function(*arguments), off_limits, output, source_of(function))

    def _mistake(self, function: Callable[..., Any], case: Case, tried: Attempt) -> Mistake | None:
        if not callable(function):
            return Mistake(_NOT_A_FUNCTION, f"The check needs your function itself, not {brief(function)}.")
        if tried.failure and tried.failure.name == "NotImplementedError":
            return Mistake(_UNANSWERED, "Replace `raise NotImplementedError()` with your code.")
        if tried.failure:
            return Mistake(_RAISED, _describe(tried.failure, case))
        if tried.borrowed:
            return Mistake(
                _BORROWED,
                f"Your function calls grasp_edu's {tried.borrowed}, which does what this question asks you "
                "to write, so it earns nothing. Use the library only to test your code, "
                "outside the function.",
            )
        try:
            self.judge(tried.value, *case)
        except Mistake as mistake:
            return mistake
        return None

    def _diagnose(self, seen: Mistake, function: Callable[..., Any], attempts: list[Attempt]) -> Mistake:
        """Add the cause to what the judge saw, if every way to get these results from slips shares it."""
        *passed, last = (tried.value for tried in attempts)
        if seen.kind == OFF_OUTLINE and passed and all(same_result(last, value) for value in passed):
            advice = "You return the same points for a part of another size. Compute them from the arguments."
            return Mistake(seen.kind, _joined(seen.advice, advice), seen.picture)
        if not self.slips or seen.kind in (_UNANSWERED, _NOT_A_FUNCTION, _BORROWED):
            return seen
        failed, untried = self.cases[len(attempts) - 1], self.cases[len(attempts) :]
        attempts = attempts + [self._call(function, case, io.StringIO()) for case in untried]
        fitting = explanations(self.slips, self.together, self.cases, attempts, self.same)
        kinds = [{slip.kind for slip in slips} for slips in fitting]
        causes = [slip for slips in fitting[:1] for slip in slips if all(slip.kind in some for some in kinds)]
        if causes:
            cause = next((slip for slip in causes if self._fails(slip, failed)), causes[0])
            more = " Your results show another fault too. Mend this one first." if len(kinds[0]) > 1 else ""
            return Mistake(cause.kind, _joined(seen.advice, cause.advice + more), seen.picture)
        if repair := next((each for each in REPAIRS if self._mends(each, attempts)), None):
            return Mistake(seen.kind, _joined(seen.advice, repair.advice), seen.picture)
        if seen.kind == WRONG:
            advice = "The check cannot tell why. Work this case by hand, and compare each step."
            return Mistake(WRONG, _joined(seen.advice, advice), seen.picture)
        return seen

    def _mends(self, repair: Repair, attempts: list[Attempt]) -> bool:
        try:
            for case, tried in zip(self.cases, attempts, strict=True):
                if tried.failure or (repaired := repair.applied(tried.value)) is None:
                    return False
                self.judge(repaired, *case)
        except Mistake:
            return False
        return True

    def _fails(self, slip: Slip, case: Case) -> bool:
        tried = attempt(lambda: slip.function(*copy.deepcopy(case)), (), io.StringIO(), "")
        return self._mistake(slip.function, case, tried) is not None

    def _explain(self, mistake: Mistake, case: Case) -> None:
        self._announce("check", mistake.kind)
        if mistake.kind == _UNANSWERED:
            raise NotYet(f"Not answered yet. {mistake.advice}")
        if picture := mistake.picture or (self.draw and self.draw(*case)):
            display(picture)
        raise NotYet(f"Not yet: {mistake.kind}. {_joined(mistake.advice, f'See {self.lesson}.')}")

    def _hidden_kind(self, function: Callable[..., Any], cases: Sequence[Case]) -> str | None:
        """The kind of the first mistake, in words that cannot give a hidden case away."""
        if not cases:
            raise ValueError("A hidden test with no cases would pass every answer. Give it at least one.")
        for case in cases:
            tried = self._call(function, case, io.StringIO())  # prints would reveal the inputs
            if mistake := self._mistake(function, case, tried):
                has_digit = any(letter.isdigit() for letter in mistake.kind)
                is_safe = mistake.kind in (*self.kinds, *_COMMON_KINDS) or not (self.kinds or has_digit)
                return mistake.kind if is_safe else WRONG
        return None

    def _announce(self, method: str, kind: str | None) -> None:
        """Tell the grader the outcome, by a route that leaves nothing in a notebook."""
        sys.audit("grasp_edu.verdict", method, kind, self.lesson, (*self.kinds, *_COMMON_KINDS))


def _joined(first: str, second: str) -> str:
    return first + second if first.endswith("\n") else f"{first} {second}"


def _describe(failure: Failure, case: Case) -> str:
    where = f" at the line `{failure.line}`" if failure.line else ""
    arguments = ", ".join(brief(value.tolist() if hasattr(value, "tolist") else value) for value in case)
    gist = failure.message.strip().partition("\n\n")[0]  # Qhull goes on to list all of its options
    stop = "" if gist.endswith((".", "?")) or not gist else "."  # a report runs the lines together
    return f"Called with ({arguments}), it stopped{where}:\n{failure.name}: {gist}{stop}\n"
