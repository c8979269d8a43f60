"""Where a student has got to, and what to do next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import GraspError
from .attempts import Attempts
from .check import check_timeout, report_on
from .commands import course_command
from .deadlines import deadline
from .notebooks import parse_cells, read_cells
from .source import Source
from .workspace import released_course


@dataclass(frozen=True)
class Progress:
    name: str
    summary: str
    #: None once there is nothing left to do.
    next_step: str | None
    #: When it is due, if the teacher has said.
    deadline: str = ""


def progress_in(folder: Path, timeout: int) -> Iterator[Progress]:
    """Run the visible checks of each homework that has been started. No file is changed."""
    check_timeout(timeout)
    if not any((folder / top).is_dir() for top in ("lessons", "exercises")):
        raise GraspError(
            f"{folder} holds no copy of the course. Name your folder: {course_command('progress', 'DIR')}\n"
            f"To make a copy, run: {course_command('lab')}"
        )
    course = released_course(folder)
    attempts = Attempts(folder, course)
    for released in course.homework:
        usual, path = folder / released, attempts.main_notebook(released)
        start = course_command("lab", folder)
        try:
            progress = _progress_of(path, released, course, attempts, timeout)
        except GraspError as error:
            if path.exists():
                remedy = f"To get a fresh copy, rename any damaged one and run: {start}"
                progress = Progress(usual.stem, "cannot be read", f"{error} {remedy}")
            else:
                progress = Progress(usual.stem, "missing", f"To get {path}, run: {start}")
        if path != usual:
            progress = replace(progress, summary=f"{progress.summary} (in {path.relative_to(folder)})")
        yield replace(progress, deadline=deadline(course, usual.parent.name))


def _progress_of(path: Path, released: str, course: Source, attempts: Attempts, timeout: int) -> Progress:
    name, cells = Path(released).stem, read_cells(path)
    blank = parse_cells(course.files[released], released)
    if not attempts.is_started(released, cells):
        lessons = dict.fromkeys(re.findall(r"lessons/[\w-]+\.ipynb", blank[0].source if blank else ""))
        reading = f"Read {', '.join(lessons)}. Then open" if lessons else "Open"
        return Progress(name, "not started", f"{reading} {path}.")

    # A teacher's own assignment may be only something to read.
    if not any(cell.is_test or cell.nbgrader.get("solution") for cell in blank):
        return Progress(name, "no checks; ready to hand in", None)
    report = report_on(path, timeout, course)
    checks, unwritten = report.checks, report.unwritten
    failed = [result for result in checks if result.failure]
    summary = f"{len(checks) - len(failed)} of {len(checks)} checks pass" if checks else "no checks"
    if report.file_faults:
        return Progress(name, f"{summary}; to do: a file that it reads", f"{path}: {report.file_faults[0]}")
    if failed:
        questions = ", ".join(
            result.name.removeprefix(f"{name}-").removesuffix("-check") for result in failed
        )
        return Progress(
            name, f"{summary}; to do: {questions}", f"In {path}, {failed[0].name} says: {failed[0].failure}"
        )
    written_answers = [cell for cell in blank if not cell.is_code and cell.nbgrader.get("solution")]
    if unwritten and len(written_answers) > 1:
        return Progress(name, f"{summary}; to do: the written answers", f"In {path}, write {unwritten[0]}.")
    if unwritten:
        return Progress(name, f"{summary}; to do: the written answer", f"Write the last answer in {path}.")
    return Progress(name, f"{summary}; ready to hand in", None)
