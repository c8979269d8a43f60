"""The visible part of grading, for a student's own notebook."""

import contextlib
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import GraspError
from .commands import course_command
from .copy_record import enclosing_copy
from .notebooks import MAX_MEGABYTES_BESIDE, Cell, parse_cells, read_cells
from .running.align import Alignment, Step
from .running.engine import Engine, NotebookRun
from .running.findings import Assessment
from .running.named_files import is_elsewhere, named_files, path_advice, unread_files
from .running.process import Files, WorkerError
from .running.sandbox import ResourceLimits, Sandbox
from .running.slots import Slot, released_slots
from .source import Source
from .workspace import released_course

_MAX_NEIGHBOUR_BYTES = 10_000_000
_BLANK = "YOUR ANSWER HERE"


@dataclass(frozen=True)
class CellResult:
    name: str
    is_check: bool
    #: What went wrong, or None.
    failure: str | None

    @property
    def verdict(self) -> str:
        if not self.is_check:
            return "error"
        return "FAIL" if self.failure else "pass"


@dataclass(frozen=True)
class Report:
    #: Each check, after any other cell that fails.
    results: list[CellResult]
    #: What was repaired, as `grade` would repair it, and what is in doubt.
    notes: list[str]
    #: The written answers that are blank.
    unwritten: list[str]
    #: The student's own files that the notebook names, which must be handed in with it.
    files: list[str] = field(default_factory=list)
    #: Why the marker would not find one.
    file_faults: list[str] = field(default_factory=list)
    #: The assignment that the notebook belongs to, if it is one of the course's.
    assignment: str = ""

    @property
    def checks(self) -> list[CellResult]:
        return [result for result in self.results if result.is_check]


def report_on(path: Path, timeout: int, course: Source | None = None) -> Report:
    """Run a notebook as `grade` would, without the hidden tests, and without changing its file."""
    check_timeout(timeout)
    cells = read_cells(path)
    course = course or released_course(enclosing_copy(path.parent))
    assignment, slots, helpers = _released_version(cells, course) or ("", _own_version(cells), {})
    if not any(slot.is_test or slot.is_answer for slot in slots):
        raise GraspError(f"{path} has no homework checks. Name a notebook from the exercises folder.")
    alignment = Alignment(cells, slots)
    with tempfile.TemporaryDirectory(prefix="grasp-edu-", ignore_cleanup_errors=True) as scratch:
        sandbox = Sandbox(ResourceLimits(timeout), None, Path(scratch))
        try:
            with contextlib.closing(Engine(slots, _surroundings(path.parent, helpers), sandbox)) as engine:
                run = engine.run_trusted(alignment.steps, hidden=False)
        except WorkerError as error:
            raise GraspError(f"{error}. Run: {course_command('doctor')}") from None
        finally:
            sandbox.stop()

    found = Assessment(run, {})
    notes = [note.text for note in alignment.notes + found.notes if not note.private]
    if ids := sorted({finding.sheet_id for finding in found.findings.values() if finding.sheet_id}):
        notes.append(_note_on_id(", ".join(ids), run.steps))
    files, faults = _own_files(run.steps, [error for _, error in found.errors], path.parent)
    return Report(
        results=_results(run, found, slots),
        notes=notes,
        unwritten=[step.name for step in run.steps if _is_unwritten(step)],
        files=[name for name in files if name not in helpers],
        file_faults=faults,
        assignment=assignment,
    )


def _results(run: NotebookRun, found: Assessment, slots: list[Slot]) -> list[CellResult]:
    results = [CellResult(name, is_check=False, failure=error) for name, error in found.errors]
    if found.lacks_id:
        name = next((slot.name for slot in slots if slot.name.endswith("-id")), "your id")
        advice = 'Type your id between the quotes of student = "...".'
        results.append(CellResult(name, is_check=True, failure=advice))
    for step, outcome in zip(run.steps, run.visible, strict=True):
        if step.slot and step.is_test and step.cell.code:
            score, most = found.findings[step.name].score or 0, step.slot.points or 0
            partial = f"It earns {score:g} of its {most:g} points." if score < most else None
            results.append(CellResult(step.name, is_check=True, failure=outcome.error or partial))
    return results


def _is_unwritten(step: Step) -> bool:
    """An answer that has points of its own is one that the teacher marks by hand."""
    return bool(step.slot and step.slot.is_answer and step.slot.points is not None and not step.answered)


def _note_on_id(student_id: str, steps: list[Step]) -> str:
    """The checks of a personal sheet carry no points, because they test only the form of an answer."""
    if any(step.slot.points for step in steps if step.slot and step.is_test and step.cell.code):
        return f"This notebook has the id {student_id}."
    return f"This sheet has the id {student_id}. Its checks pass any value of the right form."


def _own_files(steps: list[Step], errors: list[str], folder: Path) -> tuple[list[str], list[str]]:
    """The files in the folder that the cells name, and what would keep any file from the marker."""
    present = [name for name in named_files(steps) if _exists(name, folder)]
    files = [name for name in present if not is_elsewhere(name)]
    faults = [path_advice(name) for name in present if is_elsewhere(name)]
    faults += [note.text for note in unread_files(steps, errors, present)]
    if sum((folder / name).stat().st_size for name in files) > MAX_MEGABYTES_BESIDE * 1_000_000:
        faults.append(
            f"The marker takes {MAX_MEGABYTES_BESIDE} MB of files. Make {', '.join(files)} smaller."
        )
    return files, faults


def _exists(name: str, folder: Path) -> bool:
    with contextlib.suppress(OSError, ValueError, RuntimeError):  # it may be any text at all
        return (folder / Path(name).expanduser()).is_file()
    return False


def check_timeout(seconds: int) -> None:
    if seconds < 1:
        raise GraspError("--timeout must be at least 1 second.")


def _released_version(cells: list[Cell], course: Source) -> tuple[str, list[Slot], dict[str, bytes]] | None:
    """The homework that these cells come from, with its other files, so that an edited check still counts."""
    homeworks = {name: released_slots(parse_cells(course.files[name], name)) for name in course.homework}
    fits = {name: Alignment(cells, slots) for name, slots in homeworks.items() if slots}
    likeness = {name: fit.likeness for name, fit in fits.items() if fit.belongs}
    if not likeness:
        return None
    best = max(likeness, key=lambda name: likeness[name])
    beside = course.under(best.rpartition("/")[0])
    helpers = {name: content for name, content in beside.items() if not name.endswith(".ipynb")}
    return best.split("/")[1], homeworks[best], helpers


def _surroundings(folder: Path, helpers: dict[str, bytes]) -> Files:
    """The notebook's own folder, unless a teacher's file there is missing or changed. It may hold judges."""
    if all((folder / name).is_file() and (folder / name).read_bytes() == helpers[name] for name in helpers):
        return folder
    own = (path for path in folder.iterdir() if path.is_file() and path.stat().st_size < _MAX_NEIGHBOUR_BYTES)
    return {path.name: path.read_bytes() for path in own if path.suffix != ".ipynb"} | helpers


def _own_version(cells: list[Cell]) -> list[Slot]:
    """For an assignment that is not installed, its own cells are all there is to go on."""
    slots: dict[object, Slot] = {}
    for place, cell in enumerate(cells):
        blank = "" if cell.is_code else _BLANK
        stub = Cell(blank, cell.grade_id, is_code=cell.is_code, nbgrader=cell.nbgrader)
        released = stub if cell.nbgrader.get("solution") else cell
        slots.setdefault(cell.grade_id or place, Slot(released, released.source, cell.source))
    return list(slots.values())
