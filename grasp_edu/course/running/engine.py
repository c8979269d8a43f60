"""Running a homework, for `check`, `progress` and `grade` alike."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .align import Step
from .messages import CellReport, JudgeTest, NotebookNames, RunLockedCell
from .outcome import Outcome, points_of, read_outcome
from .pool import ProcessPool
from .process import Fatal, Files
from .python_source import bound_names, imported_names
from .sandbox import Sandbox
from .slots import Slot, imports_of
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
    in_judge: set[str]
    #: What the other tests did when the referee repeated them.
    repeated: dict[str, Outcome]
    #: The repeated tests that used the methods of a student's object, where the master gave a plain value.
    trusting_objects: set[str]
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
        self._imports = imports_of(slots)
        self._pool = ProcessPool(sandbox, self._imports, given, judge_files or {}, hidden_paths)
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
        tests = {step.name for step in steps if step.is_test}
        to_repeat = tests - plan.in_judge - plan.unrepeatable if hidden else set()
        repeated = {}
        with using_temporary_folder(), contextlib.ExitStack() as stack:
            lent = self._pool.trusted("student") if files is None else self._pool.for_submission(files)
            student = stack.enter_context(lent)
            judge = stack.enter_context(self._pool.trusted("judge")) if plan.in_judge else None
            referee = stack.enter_context(self._pool.referee()) if to_repeat else None
            walk = Walk(steps, plan, names, student, judge, self._sandbox.limits)
            visible = walk.visible(draw=draw)
            if referee:
                outcomes = zip(steps, walk.repeat(referee), strict=True)
                repeated = {step.name: outcome for step, outcome in outcomes if step.name in to_repeat}
            unseen = walk.hidden(visible) if hidden else visible
        using_objects = {name for name, outcome in repeated.items() if outcome.needs_objects}
        return NotebookRun(
            steps=steps,
            visible=visible,
            hidden=unseen,
            in_judge=set(plan.in_judge),
            repeated=repeated,
            trusting_objects=using_objects - plan.using_objects,
            asked=set(names.asked),
            early=walk.early,
        )

    def run_trusted(self, steps: list[Step], *, hidden: bool) -> NotebookRun:
        """Run work that is trusted. From then on, a test that needs its live objects runs beside them."""
        first = run = self.run(steps, None, hidden=hidden, draw=False)
        while movable := _needing_objects(run, hidden=hidden) & self._plan.in_judge:
            self._plan.in_judge -= movable
            run = self.run(steps, None, hidden=hidden, draw=False)
        if hidden and _needing_objects(run, hidden=True) & first.in_judge:
            # Moving did not help. The judge's error is the true one, since it had the teacher's files.
            self._plan.in_judge = set(first.in_judge)
            return first
        self._plan.unrepeatable |= _unconfirmed(run)
        self._plan.using_objects |= run.trusting_objects
        return run

    @property
    def unrepeatable(self) -> set[str]:
        """The tests that work only in the student's process, as the master's run has shown."""
        return self._plan.unrepeatable

    def close(self) -> None:
        self._pool.close()

    def _find_questions(self, jobs: int) -> Plan:
        """Try each test with nothing answered. One that gets a verdict from a Question runs in the judge."""
        plan = Plan(in_judge={slot.name for slot in self._slots if slot.needs_judge_files})
        if not self._may_use_the_library():
            return plan
        steps = [Step(slot.released, slot) for slot in self._slots]
        names = self._names(steps)
        with contextlib.ExitStack() as stack:
            # Only the first judge is needed yet. The others start meanwhile, on cores that would be idle.
            judge, *_ = [stack.enter_context(self._pool.trusted("judge")) for _ in range(jobs)]
            stack.enter_context(self._pool.trusted("student"))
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
                    plan.in_judge.add(step.name)
                elif step.is_given and outcome.pictures and not outcome.error:
                    plan.pictures[step.name] = outcome.pictures
        if not plan.in_judge:
            self._pool.close_idle("judge", trusted=True)
        return plan

    def _may_use_the_library(self) -> bool:
        """An assignment that never names it has no Question, and so needs no judge."""
        if isinstance(self._given, Path):
            return True
        texts = [*(slot.source.encode() for slot in self._slots), *self._given.values()]
        return any(b"grasp_edu" in text for text in texts)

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


def _unconfirmed(run: NotebookRun) -> set[str]:
    """The tests to which the referee gave other points than the student's process did."""
    return {
        step.name
        for step, outcome in zip(run.steps, run.hidden, strict=True)
        if step.slot and step.name in run.repeated
        if points_of(run.repeated[step.name], step.slot) != points_of(outcome, step.slot)
    }


def _needing_objects(run: NotebookRun, *, hidden: bool) -> set[str]:
    """The tests that may have failed only because they ran outside the student's process."""
    return {
        step.name
        for step, outcome in zip(run.steps, run.hidden, strict=True)
        # A master's solution is right, so any failure may be due to running in another process.
        if outcome.error and not outcome.fatal and (hidden or outcome.needs_objects)
        if not (step.slot and step.slot.needs_judge_files)
    }
