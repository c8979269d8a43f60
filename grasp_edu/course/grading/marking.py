"""Running the master's own solutions, and then one submission after another."""

import sys

from ...errors import GraspError
from ..archive import ArchiveFile
from ..running.align import solved_steps
from ..running.engine import Engine, NotebookRun
from ..running.findings import Assessment
from ..running.named_files import unread_files
from ..running.outcome import Outcome, points_of
from ..running.process import WorkerError
from ..running.sandbox import Sandbox
from ..running.temporary import TemporaryFolderFull
from .copying.passages import added_work
from .finding_work import choose_work
from .formgrader_notebook import marked_notebook
from .master import Master
from .saved_run import Marked, Record

_SWITCH_SECONDS = 0.0001


class Marker:
    """Marks submissions of one master. ``jobs`` is the number of threads that will call `mark`."""

    def __init__(self, master: Master, sandbox: Sandbox, jobs: int = 1) -> None:
        self._master, self._sandbox, self._jobs = master, sandbox, jobs
        # Each submission passes hundreds of messages through its thread. By default, every one of them
        # would wait 5 ms for its turn while another thread saves marks.
        self._usual_switch_interval = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._engines: dict[str, Engine] = {}
        #: What each test did on the master's own solution, by notebook and cell.
        self._models: dict[str, dict[str, Outcome]] = {}
        #: The tests that work only in the student's process, where a pass can be faked.
        self.exposed: list[str] = []

    def try_master(self) -> None:
        """Grade the solutions first. If they fail here, a whole class would lose those points unfairly."""
        for stem, slots in self._master.notebooks.items():
            try:
                self._engines[stem] = Engine(
                    slots,
                    self._master.files,
                    self._sandbox,
                    judge_files=self._master.judge_files,
                    hidden_paths=self._master.hidden_paths,
                    jobs=self._jobs,
                )
                run = self._engines[stem].run_trusted(solved_steps(slots), hidden=True)
            except WorkerError as error:
                raise GraspError(f"{error}. Check the installation, and --memory.") from None
            tests = [(slot, outcome) for slot, outcome in zip(slots, run.hidden, strict=True) if slot.is_test]
            for slot, outcome in tests:
                place = f"{slot.name} in solutions/{self._master.name}/{stem}.ipynb"
                if outcome.error and outcome.needs_objects and slot.name in run.in_judge:
                    raise _needs_both_processes(place)
                if outcome.error or points_of(outcome, slot) is None:
                    raise _faulty_master(place, run)
            self._models[stem] = {slot.name: outcome for slot, outcome in tests}
            self.exposed += [slot.name for slot in slots if slot.name in self._engines[stem].unrepeatable]

    def mark(self, files: list[ArchiveFile], fingerprint: str) -> Marked:
        """Grade one student's files. Whatever goes wrong becomes the record's reason."""
        try:
            work = choose_work(files, self._master)
            record = Record(fingerprint, notes=work.notes, added=added_work(work, self._master))
            notebooks = {}
            for stem, alignment in work.notebooks.items():
                beside = work.files | self._master.files
                run = self._engines[stem].run(alignment.steps, beside, hidden=True, draw=True)
                found = Assessment(run, self._models[stem])
                record.findings[stem] = found.findings
                if found.lost_points:
                    record.notes += unread_files(run.steps, (error for _, error in found.errors), beside)
                record.notes += found.notes
                record.errors += [f"In {name}: {error}" for name, error in found.errors]
                notebooks[stem] = marked_notebook(run, self._master.kernelspecs[stem])
            return Marked(record, notebooks)
        except TemporaryFolderFull:
            raise
        except GraspError as error:
            return Marked(Record(fingerprint, failure=str(error)), notebooks={})
        except Exception as error:  # one submission never stops the others
            failure = f"The grader failed, and will retry next time: {error!r:.300}"
            return Marked(Record(fingerprint="", failure=failure), notebooks={})

    def close(self) -> None:
        sys.setswitchinterval(self._usual_switch_interval)
        for engine in self._engines.values():
            engine.close()


def _needs_both_processes(place: str) -> GraspError:
    return GraspError(
        f"The test {place} needs an object that cannot leave the student's process, and it also fails in "
        "that process, which cannot read the teacher's files. Nobody was graded. Let the answer take and "
        "return numbers, text, arrays or the course's own types, or split the test into two cells."
    )


def _faulty_master(place: str, run: NotebookRun) -> GraspError:
    errors = (outcome.error for outcome in run.hidden if outcome.error)
    return GraspError(
        f"The master's own solution fails {place}, so nobody was graded. "
        f"The first fault: {next(errors, 'it gives more points than it has')}\n"
        "Fix the master, put any file that it needs beside it, or raise --timeout or --memory."
    )
