"""Taking the student's process and the judge's through one notebook."""

import ast
import re
import time
from dataclasses import dataclass, field, replace

from ...errors import GraspError
from .align import Step
from .messages import (
    Call,
    CellReport,
    Found,
    JudgeTest,
    LookUp,
    Message,
    NotebookNames,
    RecallNames,
    RememberNames,
    Returned,
    RunCell,
    RunLockedCell,
    RunPlainTest,
    StudentRequest,
)
from .outcome import Outcome, read_outcome
from .process import Fatal, Process
from .python_source import bound_names, is_trial, statements
from .sandbox import ResourceLimits

_MAX_PICTURE_BYTES = 10_000_000
_LEAST_JUDGE_SECONDS = 60
_FROM_JUDGE: tuple[type[CellReport | LookUp | Call], ...] = (CellReport, LookUp, Call)


@dataclass
class Plan:
    """How a notebook's tests are run."""

    #: The tests that the judge's process runs. The others run beside the student's code.
    in_judge: set[str] = field(default_factory=set)
    #: The other tests that the referee cannot repeat, because the master's own solution fails them there.
    unrepeatable: set[str] = field(default_factory=set)
    #: The repeated tests that use attributes or methods of an object from the master's own solution.
    using_objects: set[str] = field(default_factory=set)
    #: The pictures of locked cells that need nothing from the student, and so are drawn only once.
    pictures: dict[str, list[tuple[str, str]]] = field(default_factory=dict)


class Walk:
    """Runs a notebook's steps in order, each in the process that the plan gives it.

    If a cell has to be stopped, the notebook starts again in fresh processes, and skips that cell.
    """

    def __init__(
        self,
        steps: list[Step],
        plan: Plan,
        names: NotebookNames,
        student: Process,
        judge: Process | None,
        limits: ResourceLimits,
    ) -> None:
        self._steps, self._plan, self._names, self._limits = steps, plan, names, limits
        self._student, self._judge = student, judge
        self._stopped: dict[int, Outcome] = {}
        self._deadline = time.monotonic() + limits.total_seconds
        #: The tests that passed only with a name that is defined below them, and that name.
        self.early: dict[str, str] = {}
        self._has_repeated = False

    def visible(self, *, draw: bool) -> list[Outcome]:
        """Run what the student was given. Every word and picture that they are shown comes from here."""
        return self._run_all_cells(hidden=False, draw=draw)

    def repeat(self, referee: Process) -> list[Outcome]:
        """Run the notebook again, with the referee in charge of every test, hidden parts included.

        This comes before `hidden`, so the student's process has not yet had a hidden test to read.
        """
        plan = Plan(in_judge={step.name for step in self._steps if step.is_test})
        walk = Walk(self._steps, plan, self._names, self._student, referee, self._limits)
        walk._stopped = dict(self._stopped)
        started = time.monotonic()
        outcomes = walk._run_all_cells(hidden=True, draw=False)
        self._deadline += time.monotonic() - started  # this run had a limit of its own
        self._has_repeated = True
        return outcomes

    def hidden(self, visible: list[Outcome]) -> list[Outcome]:
        """Run the hidden tests. They come last, so that nothing the answer saves from them is ever shown."""
        hiding = {step.name for step in self._steps if step.source(hidden=True) != step.source(hidden=False)}
        if not hiding:
            return visible
        if hiding <= self._plan.in_judge and not self._has_repeated:
            outcomes = self._run_only_tests(visible)
            if outcomes and all(map(_agree, visible, outcomes)):
                return outcomes
        # A plain test needs the live objects as they were then, and a later cell may have changed one.
        return self._run_all_cells(hidden=True, draw=False)

    def _run_all_cells(self, *, hidden: bool, draw: bool) -> list[Outcome]:
        while True:
            self._student.refresh()
            self._refresh_judge()
            outcomes: list[Outcome] = []
            room_for_pictures = _MAX_PICTURE_BYTES
            try:
                for index in range(len(self._steps)):
                    may_draw = draw and room_for_pictures > 0
                    outcome = self._stopped.get(index) or self._run(index, hidden=hidden, draw=may_draw)
                    room_for_pictures -= sum(len(picture) for picture, _ in outcome.pictures)
                    outcomes.append(outcome if room_for_pictures >= 0 else replace(outcome, pictures=[]))
                # A test that lacked a name is tried again, in case the student defined it further down.
                for index, step in enumerate(self._steps):
                    if step.name in self._plan.in_judge and (name := outcomes[index].missing):
                        outcomes[index] = self._judged(index, RecallNames(index), hidden=hidden, draw=draw)
                        if not hidden and not outcomes[index].error:
                            self.early[step.name] = name
                return outcomes
            except Fatal as fatal:
                self._stopped[index] = fatal.outcome

    def _run_only_tests(self, visible: list[Outcome]) -> list[Outcome] | None:
        """Judge each test with the student's names put back as they were there. No cell runs again."""
        self._refresh_judge()
        outcomes = list(visible)
        for index, step in enumerate(self._steps):
            try:
                # A check that failed would fail again, before it reached its hidden part.
                is_settled = visible[index].error and step.source(hidden=True).startswith(step.cell.source)
                if step.name in self._plan.in_judge and not is_settled and index not in self._stopped:
                    outcomes[index] = self._judged(index, RecallNames(index), hidden=True, draw=False)
                elif step.is_given and not self._only_shows(step):
                    self._give_judge(step)
            except Fatal as fatal:
                self._stopped[index] = fatal.outcome
                return None
        return outcomes

    def _run(self, index: int, *, hidden: bool, draw: bool) -> Outcome:
        step = self._steps[index]
        if step.name in self._plan.in_judge:
            if preparations := _preparations(step.cell.source):
                # In the notebook, a later cell may use what a visible test imports or defines.
                self._ask_student(RunPlainTest(preparations, preparations, self._names, draw=False))
            return self._judged(index, RememberNames(index), hidden=hidden, draw=draw)
        if not step.cell.is_code or not step.source(hidden=hidden).strip():
            return Outcome()
        if step.is_test:
            source = step.source(hidden=hidden)
            return self._ask_student(RunPlainTest(source, step.cell.source, self._names, draw))
        drawn = self._plan.pictures.get(step.name)
        if drawn and self._only_shows(step):
            return Outcome(pictures=drawn)
        outcome = self._ask_student(RunCell(step.cell.source, draw=draw and not drawn))
        if step.is_given:
            self._give_judge(step)
        return replace(outcome, pictures=drawn) if drawn else outcome

    def _only_shows(self, step: Step) -> bool:
        """Whether a locked cell draws a picture that is known already, and no other cell uses its names."""
        if step.name not in self._plan.pictures:
            return False
        others = [other for other in self._steps if other is not step and other.cell.is_code]
        words = set(re.findall(r"\w+", " ".join(other.source(hidden=True) for other in others)))
        all_in_judge = all(other.name in self._plan.in_judge for other in others if other.is_test)
        return all_in_judge and words.isdisjoint(bound_names(step.cell.source))

    def _judged(self, index: int, names: RememberNames | RecallNames, *, hidden: bool, draw: bool) -> Outcome:
        """Run a test in the judge's process, and pass its calls on to the student's."""
        self._ask_student(names)
        request: Message = JudgeTest(self._steps[index].source(hidden=hidden), self._names, draw)
        seconds_left = float(self._limits.cell_seconds)
        try:
            while not isinstance(reply := self._ask_judge(request), CellReport):
                started = time.monotonic()
                expected = Found if isinstance(reply, LookUp) else Returned
                request = self._student.ask(reply, expected, seconds_left)
                seconds_left -= time.monotonic() - started
                if seconds_left < 0:
                    raise self._student.timed_out()
        except Fatal:
            assert self._judge
            self._judge.end()  # it is in the middle of the test
            raise
        return read_outcome(reply)

    def _give_judge(self, step: Step) -> None:
        if self._judge:
            self._ask_judge(RunLockedCell(step.cell.source, draw=False))

    def _refresh_judge(self) -> None:
        if self._judge:
            self._judge.refresh()

    def _ask_judge(self, request: Message) -> CellReport | LookUp | Call:
        assert self._judge
        try:
            seconds = max(self._limits.cell_seconds, _LEAST_JUDGE_SECONDS)
            return self._judge.ask(request, _FROM_JUDGE, seconds)
        except Fatal:
            outcome = Outcome(error="The test itself hung or crashed.", fatal=True, broken=True)
            raise Fatal(outcome) from None

    def _ask_student(self, request: StudentRequest) -> Outcome:
        if time.monotonic() > self._deadline:
            raise GraspError(
                f"It was still running after {self._limits.total_seconds} s. --timeout raises the limit."
            )
        return read_outcome(self._student.ask(request, CellReport, self._limits.cell_seconds))


def _agree(visible: Outcome, hidden: Outcome) -> bool:
    """Whether the visible cases, which the hidden version of a test repeats, fared as before."""
    first, again = _checks_passed(visible), _checks_passed(hidden)
    return first == again[: len(first)]


def _checks_passed(outcome: Outcome) -> list[bool]:
    return [not judgement.kind for judgement in outcome.judgements if judgement.method == "check"]


def _preparations(source: str) -> str:
    """A test's imports and definitions, without the statements that try the answer."""
    return "\n".join(ast.unparse(node) for node in statements(source) if not is_trial(node))
