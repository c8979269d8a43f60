"""The one way to run a homework."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .align import Step
from .messages import CellReport, JudgeTest, NotebookNames, Role, RunLockedCell
from .outcome import Outcome, read_outcome
from .process import Fatal, Files, Process
from .sandbox import Sandbox
from .slots import Slot, imports_of
from .source import bound_names, imported_names
from .temporary import using_temporary_folder
from .walk import Plan, Walk


@dataclass(frozen=True)
class NotebookRun:
    """What each step of a notebook did."""

    steps: list[Step]
    visible: list[Outcome]
    #: The same as ``visible`` if the hidden tests were not run.
    hidden: list[Outcome]
    #: The tests that were judged outside the student's process.
    apart: set[str]
    #: The names that the answers are to define.
    asked: set[str]
    #: The tests that passed only with a name that is defined below them, and that name.
    early: dict[str, str]


class Engine:
    """Runs versions of one notebook, from any number of threads.

    ``given`` are the files that students received with it. Only the judge's process gets ``judge_files``,
    and only it can see into the folders ``hidden_paths``. ``jobs`` notebooks are expected to run at once.
    """

    def __init__(
        self,
        slots: list[Slot],
        given: Files,
        sandbox: Sandbox,
        *,
        judge_files: dict[str, bytes] | None = None,
        hidden_paths: Sequence[Path] = (),
        jobs: int = 1,
    ) -> None:
        self._slots, self._given, self._sandbox = slots, given, sandbox
        self._judge_files, self._hidden_paths = judge_files or {}, hidden_paths
        self._imports = imports_of(slots)
        #: The processes that are waiting for a notebook, by their role and whether their work is trusted.
        self._idle: dict[tuple[Role, bool], list[Process]] = {
            ("judge", True): [],
            ("student", True): [],
            ("student", False): [],
        }
        try:
            with using_temporary_folder():
                self._plan = self._find_questions(jobs)
        except BaseException:
            self.close()
            raise

    def run(self, steps: list[Step], files: Files | None, *, hidden: bool, draw: bool) -> NotebookRun:
        """Run the steps among a student's files, in a fresh process.

        With no ``files``, the work is trusted, and runs among the teacher's.
        Without ``hidden``, this is `grasp-edu check`.
        """
        names, plan = self._names(steps), self._plan
        if files is not None:
            _close_all(self._idle["student", True])  # the master has been tried, so its memory can go
        with using_temporary_folder(), contextlib.ExitStack() as stack:
            student = stack.enter_context(
                self._trusted("student") if files is None else self._untrusted(files)
            )
            judge = stack.enter_context(self._trusted("judge")) if plan.apart else None
            walk = Walk(steps, plan, names, student, judge, self._sandbox.limits)
            visible = walk.visible(draw=draw)
            unseen = walk.hidden(visible) if hidden else visible
        return NotebookRun(steps, visible, unseen, set(plan.apart), set(names.asked), walk.early)

    def settle(self, steps: list[Step], *, hidden: bool) -> NotebookRun:
        """Run work that is trusted. From then on, a test that needs its live objects runs beside them."""
        first = run = self.run(steps, None, hidden=hidden, draw=False)
        while movable := _needing_objects(run, hidden=hidden) & self._plan.apart:
            self._plan.apart -= movable
            run = self.run(steps, None, hidden=hidden, draw=False)
        if hidden and _needing_objects(run, hidden=True) & first.apart:
            # Moving did not help. The judge's error is the true one, since it had the teacher's files.
            self._plan.apart = set(first.apart)
            return first
        return run

    def close(self) -> None:
        for processes in self._idle.values():
            _close_all(processes)

    def _find_questions(self, jobs: int) -> Plan:
        """Try each test with nothing answered. One that gets a verdict from a Question is judged apart."""
        plan = Plan(apart={slot.name for slot in self._slots if slot.needs_judge_files})
        texts = [slot.source.encode() for slot in self._slots]
        if isinstance(self._given, dict) and not any(
            b"grasp_edu" in t for t in [*texts, *self._given.values()]
        ):
            return plan
        steps = [Step(slot.released, slot) for slot in self._slots]
        names = self._names(steps)
        with contextlib.ExitStack() as stack:
            # Only the first judge is needed yet. The others start meanwhile, on cores that would be idle.
            judge, *_ = [stack.enter_context(self._trusted("judge")) for _ in range(jobs)]
            stack.enter_context(self._trusted("student"))
            judge.refresh()
            for step in (step for step in steps if step.is_test or step.is_given):
                source = step.source(hidden=True)
                request = (
                    JudgeTest(source, names, draw=False, has_student=False)
                    if step.is_test
                    else RunLockedCell(source, draw=True)
                )
                try:
                    reply = judge.ask(request, CellReport, self._sandbox.limits.cell_seconds)
                except Fatal:
                    judge.refresh()
                    continue
                outcome = read_outcome(reply)
                if step.is_test and outcome.judgements:
                    plan.apart.add(step.name)
                elif step.is_given and outcome.pictures and not outcome.error:
                    plan.pictures[step.name] = outcome.pictures
        if not plan.apart:
            _close_all(self._idle["judge", True])
        return plan

    def _names(self, steps: list[Step]) -> NotebookNames:
        asked: set[str] = set()
        for step in steps:
            if step.slot and step.slot.is_answer and step.cell.is_code:
                # A released stub may not say what it asks for.
                source = step.slot.solved if bound_names(step.slot.solved) else step.cell.source
                asked |= bound_names(source) - imported_names(source)
        others = (
            slot for slot in self._slots if slot.released.is_code and not (slot.is_answer or slot.is_test)
        )
        given = {name for slot in others for name in bound_names(slot.source)}
        return NotebookNames(sorted(asked), sorted(given), self._imports)

    @contextlib.contextmanager
    def _trusted(self, role: Role) -> Iterator[Process]:
        """A process that runs only trusted code, and so may serve one notebook after another."""
        idle = self._take_idle(role, trusted=True)
        process = idle or self._new_process(role, trusted=True)
        try:
            if not idle:
                process.put_files(self._files_of(role))
            process.launch()
            yield process
        except BaseException:
            process.close()  # it may be in the middle of a test
            raise
        self._idle[role, True].append(process)

    @contextlib.contextmanager
    def _untrusted(self, files: Files) -> Iterator[Process]:
        """A submission's process. Its fork server is used again only if it isolates each submission."""
        process = self._take_idle("student", trusted=False) or self._new_process("student", trusted=False)
        with contextlib.ExitStack() as stack:
            stack.callback(process.close)
            process.put_files(files)
            process.launch()
            yield process
            if self._sandbox.isolates_forks:
                process.end_notebook()
                stack.pop_all()
                self._idle["student", False].append(process)

    def _files_of(self, role: Role) -> Files:
        if role == "judge" and not isinstance(self._given, Path):
            return self._given | self._judge_files
        return self._given

    def _take_idle(self, role: Role, *, trusted: bool) -> Process | None:
        with contextlib.suppress(IndexError):
            return self._idle[role, trusted].pop()
        return None

    def _new_process(self, role: Role, *, trusted: bool) -> Process:
        hidden = self._hidden_paths if role == "student" else ()
        return Process(self._sandbox, role, self._imports, trusted=trusted, hidden=hidden)


def _close_all(processes: list[Process]) -> None:
    with contextlib.suppress(IndexError):  # another thread may be emptying the same list
        while True:
            processes.pop().close()


def _needing_objects(run: NotebookRun, *, hidden: bool) -> set[str]:
    """The tests that may have failed only because they ran outside the student's process."""
    return {
        step.name
        for step, outcome in zip(run.steps, run.hidden, strict=True)
        # A master's solution is right, so any failure of it may come from the distance.
        if outcome.error and not outcome.fatal and (hidden or outcome.needs_objects)
        if not (step.slot and step.slot.needs_judge_files)
    }
