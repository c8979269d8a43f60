"""A homework question: a visible check that teaches, and the scoring of hidden cases.

nbgrader gives a cell full marks unless it raises, writes to stderr or ends in a smaller plain
float. So a failed check raises, a score is a plain float, and an answer's warnings are silenced.
"""

import copy
import importlib
import inspect
import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from .._calls import CallResult, Failure, attempt, source_of
from .._validation import brief
from ..errors import GraspError
from ..feedback import (
    CANNOT_TELL,
    UNANSWERED,
    WRONG,
    Mistake,
    NotYet,
    announce,
    close,
    diagnose,
    joined,
    report,
)
from ..plots.scene import Picture, Scene
from .answers import OFF_OUTLINE, READING_KINDS
from .recording import Case, Recording, read_recording, record, run
from .repairs import REPAIRS, Repair
from .teacher import (
    TeacherAnswers,
    answers_in,
    data_digest,
    find_teacher_folder,
    import_from,
    sources_digest,
    teacher_module,
)

Groups = Mapping[str, Sequence[Case]]
Hidden = TypeVar("Hidden")

_NOT_A_FUNCTION = "not a function"
_RAISED = "the code raised an error"
_BORROWED = "the library did the work"
_NO_OWN_WORK = (UNANSWERED, _NOT_A_FUNCTION, _BORROWED)
_COMMON_KINDS = (WRONG, _RAISED, *_NO_OWN_WORK, *READING_KINDS)

# What a function that builds hidden cases may use, beside Python's own names and its homework.
_USUAL_IMPORTS = {"np": "numpy", "ge": "grasp_edu"} | {
    name: f"grasp_edu.{name}" for name in ("shapes", "holds", "cubesat", "hands")
}


@dataclass(frozen=True)
class Probe:
    """A search for a mistake that no fixed case can show, because the input that fails depends on the answer.

    ``find_cases`` gets a function that returns the student's result on a case, or None for an error.
    It returns the cases to try. If the judge fails one, the mistake has this ``kind`` and ``advice``.
    """

    kind: str
    advice: str
    find_cases: Callable[[Callable[[Case], Any]], Sequence[Case]]


@dataclass(frozen=True)
class Question:
    """A question whose answer is a function.

    Attributes
    ----------
    judge
        Takes what the function returned, then the case's arguments. Raises Mistake if it is wrong.
        If it has the keyword-only parameter ``expected``, it also gets the teacher's result for the case.
    cases
        The visible cases, smallest first. Each is a tuple of arguments.
    lesson
        The lesson and section that teach the method.
    draw
        Takes a case's arguments, and pictures it for a mistake that has no picture of its own.
        It may ask for ``expected`` too.
    off_limits
        The library's modules that would do the question's work, or their names.
    kinds
        The kinds of Mistake that the judge raises. A hidden test names only these. If none is
        declared, it names any kind that holds no digit.
    answers
        Names the teacher's module with the right and the wrong answers: "hw1/sticks" stands for
        solutions/hw1/feedback/sticks.py. `grasp-edu release` records their results on the visible cases.
    confirming_cases
        More cases, on which a common mistake must also give the student's results before it is named.
        They tell apart causes that look alike on the visible cases, and no mark depends on passing them.
    same
        Says whether the student's result and a wrong answer's are the same.
    probe
        Looks for one more mistake in an answer that passes every case.
    """

    judge: Callable[..., None]
    cases: Sequence[Case]
    lesson: str
    draw: Callable[..., Scene | Picture] | None = None
    off_limits: Sequence[ModuleType | str] = ()
    kinds: Sequence[str] = ()
    answers: str = ""
    confirming_cases: Sequence[Case] = ()
    same: Callable[[Any, Any], bool] = close
    probe: Probe | None = None

    def check(self, function: Callable[..., Any]) -> None:
        """Try the visible cases, and explain the first that fails."""
        results = []
        for case in self.cases:
            results.append(self._call(function, case, sys.stdout))
            if mistake := self._mistake(function, case, results[-1]):
                self._explain(self._diagnose(mistake, function, results), case)
        if found := self._probed_mistake(function):
            self._explain(*found)
        self._report("Correct on every visible case." if len(self.cases) > 1 else "Correct.")

    def require(
        self, function: Callable[..., Any], cases: Sequence[Case] | Callable[[], Sequence[Case]]
    ) -> None:
        """Raise unless all of some hidden cases pass, so that memorising the visible ones earns nothing.

        ``cases`` may be a function that builds them, as for `score`.
        """
        kind = self._hidden_kind(function, self._built(cases))
        announce("require", kind, self.lesson, self._declared_kinds)
        if kind:
            raise NotYet(f"Not yet, on a hidden case: {kind}. See {self.lesson}.")

    def score(
        self, function: Callable[..., Any], points: float, groups: Groups | Callable[[], Groups]
    ) -> float:
        """Share the points equally among groups of hidden cases. A group counts if all of it passes.

        A common mistake costs one group's share, however many groups it spoils. So a wrong sign in the
        first line costs no more than a special case that was forgotten.

        ``groups`` may be a function that builds them. It sees none of the notebook's names, only
        ``np``, ``ge``, ``shapes``, ``holds``, ``cubesat``, ``hands`` and its homework, such as ``hw1``.
        """
        built = self._built(groups)
        failed = []
        for name, cases in built.items():
            kind = self._hidden_kind(function, cases)
            announce("score", kind, self.lesson, self._declared_kinds)
            print(f"{name}: {kind or 'passed'}")
            if kind:
                failed.append(kind)
        lost = len(failed)
        if not failed and (found := self._probed_mistake(function)):
            mistake, _ = found
            announce("score", mistake.kind, self.lesson, self._declared_kinds)
            print(f"inputs chosen from your own results: {mistake.kind}")
            lost = 1
        elif lost > 1 and self.answers and not set(failed) & set(_NO_OWN_WORK):
            hidden_cases = [case for cases in built.values() for case in cases]
            count = self._count_mistakes(function, hidden_cases)
            if count and count < lost:
                print(f"Common mistakes that explain these results: {count}. Each costs one group's points.")
                lost = count
        return round(float(points * (len(built) - lost) / len(built)), 2)

    @property
    def recording_file(self) -> Path:
        """Where `grasp-edu release` stores the results of the teacher's answers."""
        return self._judge_file.parent / "recorded" / f"{Path(self.answers).name}.json"

    def new_recording(self, course: Path) -> str | None:
        """Record the answers of this course again, or return None if that would change nothing."""
        folder = find_teacher_folder(self.answers, course)
        if folder is None:
            return None
        # This module's folder counts too, because it has cases and common mistakes that questions share.
        shared = Path(__file__).parent
        sources = sources_digest(shared, self._judge_file.parent, folder)
        if not self._judge_file.is_relative_to(shared):  # only a teacher's own questions read data files
            sources += data_digest(folder.parent)
        stored = self.recording_file.read_text("ascii") if self.recording_file.is_file() else ""
        if f'"sources":"{sources}"' in stored:
            return None
        answers = answers_in(import_from(folder, self.answers))
        if self._asks_for_expected(self.judge) and not answers.expected:
            raise GraspError(
                f"The judge asks for `expected`, so {self.answers}.py must define that function."
            )
        return record(answers, self._recorded_cases, self._is_right, sources)

    @cached_property
    def _recording(self) -> Recording:
        """The stored recording, or a new one if it is out of date, so that a teacher can try an edit."""
        if text := self.new_recording(Path.cwd()):
            return read_recording(text)
        if not self.recording_file.is_file():
            raise GraspError(
                f"This check needs the file {self.recording_file}, which is missing. Get it again from your "
                "teacher's hand-out. If you are the teacher, run: grasp-edu release"
            )
        return read_recording(self.recording_file.read_text("ascii"))

    @cached_property
    def _teacher(self) -> TeacherAnswers:
        return answers_in(teacher_module(self.answers))

    @property
    def _recorded_cases(self) -> list[Case]:
        return [*self.cases, *self.confirming_cases]

    @property
    def _judge_file(self) -> Path:
        return Path(inspect.getfile(self.judge)).absolute()

    @property
    def _declared_kinds(self) -> tuple[str, ...]:
        probed = [self.probe.kind] if self.probe else []
        return (*self.kinds, *probed, *_COMMON_KINDS)

    def _built(self, hidden: Hidden | Callable[[], Hidden]) -> Hidden:
        """Return the hidden cases. If a function builds them, call it with a fresh set of global names.

        Under nbgrader a test runs in the student's kernel, where even ``range`` may have been redefined.
        """
        if not isinstance(hidden, FunctionType):
            return hidden  # type: ignore[return-value]
        home = getattr(self.judge, "__module__", "__main__")
        if home.startswith(f"{__package__}."):
            home = ".".join(home.split(".")[:3])  # a homework's package, not one question's module
        modules = _USUAL_IMPORTS | {home.rpartition(".")[2]: home}
        names = {name: importlib.import_module(module) for name, module in modules.items()}
        build = FunctionType(hidden.__code__, names, argdefs=hidden.__defaults__, closure=hidden.__closure__)
        return build()

    def _call(self, function: Callable[..., Any], case: Case, output: Any = None) -> CallResult:
        """Unless ``output`` is given, prints are dropped, since they could reveal a hidden input."""
        arguments = copy.deepcopy(case)
        off_limits = {module if isinstance(module, str) else module.__name__ for module in self.off_limits}
        return attempt(lambda: function(*arguments), off_limits, output or io.StringIO(), source_of(function))

    def _expected(self, case: Case, receiver: Callable[..., Any]) -> dict[str, Any]:
        """The keyword argument for a judge or a picture that asks for it."""
        if not self._asks_for_expected(receiver):
            return {}
        for number, recorded in enumerate(self._recorded_cases):
            if case is recorded:
                return {"expected": self._recording.expected[number]}
        return {"expected": self._teacher.expected_for(case)}

    def _asks_for_expected(self, receiver: Callable[..., Any]) -> bool:
        return bool(self.answers) and _has_keyword_expected(receiver)

    def _is_right(self, value: Any, case: Case, expected: Any) -> bool:
        keywords = {"expected": expected} if self._asks_for_expected(self.judge) else {}
        try:
            self.judge(value, *case, **keywords)
        except Mistake:
            return False
        return True

    def _passes(self, value: Any, case: Case) -> bool:
        return self._is_right(value, case, self._expected(case, self.judge).get("expected"))

    def _mistake(self, function: Callable[..., Any], case: Case, result: CallResult) -> Mistake | None:
        if not callable(function):
            return Mistake(_NOT_A_FUNCTION, f"The check needs your function itself, not {brief(function)}.")
        if result.failure and result.failure.name == "NotImplementedError":
            return Mistake(UNANSWERED, "Replace `raise NotImplementedError()` with your code.")
        if result.failure:
            return Mistake(_RAISED, _describe(result.failure, case))
        if result.borrowed:
            return Mistake(
                _BORROWED,
                f"Your function calls grasp_edu's {result.borrowed}, which does what this question asks you "
                "to write, so it earns nothing. Use the library only to test your code, "
                "outside the function.",
            )
        try:
            self.judge(result.value, *case, **self._expected(case, self.judge))
        except Mistake as mistake:
            return mistake
        return None

    def _probed_mistake(self, function: Callable[..., Any]) -> tuple[Mistake, Case] | None:
        if self.probe is None:
            return None
        for case in self.probe.find_cases(lambda case: self._call(function, case).value):
            if seen := self._mistake(function, case, self._call(function, case)):
                return Mistake(self.probe.kind, joined(seen.advice, self.probe.advice), seen.picture), case
        return None

    def _diagnose(self, seen: Mistake, function: Callable[..., Any], results: list[CallResult]) -> Mistake:
        """Add the cause to what the judge saw. ``results`` end with that of the case that failed."""
        *passed, last = (result.value for result in results)
        if seen.kind == OFF_OUTLINE and passed and all(close(last, value) for value in passed):
            advice = "You return the same points for a part of another size. Compute them from the arguments."
            return diagnose(seen, [], advice)
        if not self.answers or seen.kind in _NO_OWN_WORK:
            return seen
        recording = self._recording
        failed_index = len(results) - 1
        untried = self._recorded_cases[len(results) :]
        results = results + [self._call(function, case) for case in untried]
        explanations = []
        for parts in self._fitting(results):
            # The mistake to fix first is one that spoils the case that is shown.
            in_order = sorted(parts, key=lambda part: not recording.spoils(part, failed_index))
            explanations.append([recording.mistakes[part] for part in in_order])
        if repair := self._repair(self._recorded_cases, results):
            return diagnose(seen, explanations, repair.advice)
        by_hand = f"{CANNOT_TELL} Work this case by hand, and compare each step."
        return diagnose(seen, explanations, by_hand if seen.kind == WRONG else "")

    def _fitting(self, results: Sequence[CallResult]) -> list[tuple[int, ...]]:
        """Return the smallest sets of common mistakes that give these results on the recorded cases."""
        cases = self._recorded_cases
        fitting = self._recording.fitting(
            lambda number, wrong: self._agrees(results[number], wrong, cases[number])
        )
        # Some pair of mistakes always acts like `return False`, so do not blame a constant answer on a pair.
        return [parts for parts in fitting if len(parts) == 1 or not _is_constant(results)]

    def _agrees(self, yours: CallResult, wrong: CallResult | None, case: Case) -> bool:
        """Compare the student's result with a wrong answer's. None stands for any right result."""
        if wrong is None:
            return not yours.failure and self._passes(yours.value, case)
        if yours.failure and wrong.failure:
            return yours.failure.name == wrong.failure.name
        if yours.failure or wrong.failure:
            return False
        return self.same(yours.value, wrong.value)

    def _repair(self, cases: Sequence[Case], results: Sequence[CallResult]) -> Repair | None:
        """Return a last step that would make all of these results right."""
        if any(result.failure for result in results):
            return None
        for repair in REPAIRS:
            repaired = (repair.applied(result.value) for result in results)
            pairs = zip(repaired, cases, strict=True)
            if all(value is not None and self._passes(value, case) for value, case in pairs):
                return repair
        return None

    def _count_mistakes(self, function: Callable[..., Any], hidden: Sequence[Case]) -> int | None:
        """Return how many common mistakes give the student's results on every case, visible and hidden."""
        visible = [self._call(function, case) for case in self._recorded_cases]
        if _is_constant(visible) or any(result.borrowed for result in visible):
            return None
        fitting = self._fitting(visible)
        repair = self._repair(self._recorded_cases, visible)
        if not fitting and not repair:
            return None
        results = [self._call(function, case) for case in hidden]
        if any(result.borrowed for result in results):
            return None
        if repair and self._repair([*self._recorded_cases, *hidden], [*visible, *results]):
            return 1
        teacher = self._teacher
        for parts in fitting:
            answer = teacher.wrong_answer(parts)
            avoids_the_work = any(teacher.mistakes[part].kind in teacher.no_credit for part in parts)
            if answer and not avoids_the_work and self._reproduces(answer, hidden, results):
                return len(parts)
        return None

    def _reproduces(
        self, answer: Callable[..., Any], cases: Sequence[Case], results: Sequence[CallResult]
    ) -> bool:
        """Say whether one of the teacher's wrong answers gives the student's results on these cases."""
        for case, yours in zip(cases, results, strict=True):
            wrong = run(answer, case)
            is_right = not wrong.failure and self._passes(wrong.value, case)
            if not self._agrees(yours, None if is_right else wrong, case):
                return False
        return True

    def _explain(self, mistake: Mistake, case: Case) -> None:
        if self.draw and not mistake.picture and mistake.kind != UNANSWERED:
            mistake.picture = self.draw(*case, **self._expected(case, self.draw))
        self._report(mistake)

    def _report(self, outcome: Mistake | str) -> None:
        report(outcome, self.lesson, graded=True, kinds=self._declared_kinds)

    def _hidden_kind(self, function: Callable[..., Any], cases: Sequence[Case]) -> str | None:
        """The kind of the first mistake, in words that cannot give a hidden case away."""
        if not cases:
            raise ValueError("A hidden test with no cases would pass every answer. Give it at least one.")
        for case in cases:
            if mistake := self._mistake(function, case, self._call(function, case)):
                return mistake.kind if self._may_be_named(mistake.kind) else WRONG
        return None

    def _may_be_named(self, kind: str) -> bool:
        if kind in self._declared_kinds:
            return True
        has_digit = any(letter.isdigit() for letter in kind)  # it could be part of a hidden input
        return not self.kinds and not has_digit


@cache
def _has_keyword_expected(function: Callable[..., Any]) -> bool:
    return "expected" in inspect.getfullargspec(function).kwonlyargs


def _is_constant(results: Sequence[CallResult]) -> bool:
    return all(close(result.value, results[0].value) for result in results)


def _describe(failure: Failure, case: Case) -> str:
    where = f" at the line `{failure.line}`" if failure.line else ""
    values = [value.tolist() if hasattr(value, "tolist") else value for value in case]
    arguments = ", ".join(map(brief, values))
    gist = failure.message.strip().partition("\n\n")[0]  # Qhull goes on to list all of its options
    if gist and not gist.endswith((".", "?")):
        gist += "."  # a report may join this line to the next
    return f"Called with ({arguments}), it stopped{where}:\n{failure.name}: {gist}\n"
