"""The one way to run a homework."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .align import Step
from .outcome import Outcome, read_outcome
from .process import Fatal, Files, Process
from .sandbox import Sandbox
from .slots import Slot, imports_of
from .source import bound_names, imported_names
from .walk import Names, Plan, Walk


@dataclass(frozen=True)
class Run:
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
    and only it can see into the folders ``hidden_paths``.
    """

    def __init__(
        self,
        slots: list[Slot],
        given: Files,
        sandbox: Sandbox,
        *,
        judge_files: dict[str, bytes] | None = None,
        hidden_paths: Sequence[Path] = (),
    ) -> None:
        self._slots, self._given, self._sandbox = slots, given, sandbox
        self._judge_files, self._hidden_paths = judge_files or {}, hidden_paths
        self._imports = imports_of(slots)
        self._idle: dict[str, list[Process]] = {"student": [], "judge": []}
        self._plan = self._find_questions()

    def run(self, steps: list[Step], files: Files | None, *, hidden: bool, draw: bool) -> Run:
        """Run the steps among a student's files, in a process that serves nobody else.

        With no ``files``, the work is trusted, and runs among the teacher's.
        Without ``hidden``, this is `grasp-edu check`.
        """
        names, plan = self._names(steps), self._plan
        with contextlib.ExitStack() as stack:
            if files is None:
                student = stack.enter_context(self._borrowed("student"))
            else:
                student = self._new_process("student", files, trusted=False)
                stack.callback(student.close)
            judge = stack.enter_context(self._borrowed("judge")) if plan.apart else None
            walk = Walk(steps, plan, names, student, judge, self._sandbox.limits)
            visible = walk.visible(draw=draw)
            unseen = walk.hidden(visible) if hidden else visible
        return Run(steps, visible, unseen, set(plan.apart), set(names.asked), walk.early)

    def settle(self, steps: list[Step], *, hidden: bool) -> Run:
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
        for process in [*self._idle["student"], *self._idle["judge"]]:
            process.close()

    def _find_questions(self) -> Plan:
        """Try each test with nothing answered. One that gets a verdict from a Question is judged apart."""
        plan = Plan(apart={slot.name for slot in self._slots if slot.needs_judge_files})
        texts = [slot.source.encode() for slot in self._slots]
        if isinstance(self._given, dict) and not any(
            b"grasp_edu" in t for t in [*texts, *self._given.values()]
        ):
            return plan
        steps = [Step(slot.released, slot) for slot in self._slots]
        names = vars(self._names(steps))
        with self._borrowed("judge") as judge:
            judge.refresh()
            for step in (step for step in steps if step.is_test or step.is_given):
                request = {"do": "try" if step.is_test else "given", "draw": step.is_given} | names
                try:
                    reply = judge.ask(
                        request | {"source": step.source(hidden=True)}, self._sandbox.limits.cell_seconds
                    )
                except Fatal:
                    judge.refresh()
                    continue
                outcome = read_outcome(reply)
                if step.is_test and outcome.verdicts:
                    plan.apart.add(step.name)
                elif step.is_given and outcome.pictures and not outcome.error:
                    plan.pictures[step.name] = outcome.pictures
        return plan

    def _names(self, steps: list[Step]) -> Names:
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
        return Names(sorted(asked), sorted(given), self._imports)

    @contextlib.contextmanager
    def _borrowed(self, role: str) -> Iterator[Process]:
        """A process that runs only trusted code, and so may serve one notebook after another."""
        try:
            process = self._idle[role].pop()
        except IndexError:
            process = self._new_process(role, self._given, trusted=True)
        try:
            yield process
        except BaseException:
            process.end()  # it may be in the middle of a test
            raise
        finally:
            self._idle[role].append(process)

    def _new_process(self, role: str, files: Files, *, trusted: bool) -> Process:
        if role == "judge":
            files = files if isinstance(files, Path) else files | self._judge_files
            return Process(self._sandbox, role, files, self._imports, trusted=trusted)
        return Process(self._sandbox, role, files, self._imports, trusted=trusted, hidden=self._hidden_paths)


def _needing_objects(run: Run, *, hidden: bool) -> set[str]:
    """The tests that may have failed only because they ran outside the student's process."""
    return {
        step.name
        for step, outcome in zip(run.steps, run.hidden, strict=True)
        # A master's solution is right, so any failure of it may come from the distance.
        if outcome.error and not outcome.fatal and (hidden or outcome.needs_objects)
        if not (step.slot and step.slot.needs_judge_files)
    }
