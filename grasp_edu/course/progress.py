"""Where a student has got to, and what to do next."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import GraspError
from .check import check_timeout, report_on
from .commands import course_command
from .copy_record import read_record
from .deadlines import deadline
from .merging.fingerprints import Fingerprint, hash_of
from .notebooks import Cell, parse_cells, read_cells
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
    course, versions = released_course(folder), read_record(folder).versions.values()
    for released in course.homework:
        path = folder / released
        try:
            progress = _progress_of(path, released, course, versions, timeout)
        except GraspError as error:
            remedy = f"To get a fresh copy, rename any damaged one and run: {course_command('lab', folder)}"
            progress = Progress(
                path.stem, "cannot be read" if path.exists() else "missing", f"{error} {remedy}"
            )
        yield replace(progress, deadline=deadline(course, path.parent.name))


def _is_untouched(cells: list[Cell], blank: list[Cell], versions: Iterable[list[Fingerprint]]) -> bool:
    """Whether it is as released, now or at any time before. A class server fills in the id."""
    cells, blank = _with_content(cells), _with_content(blank)
    if [cell.words for cell in cells] == [cell.words for cell in blank]:
        return True
    present = [_hashed_lines(cell.source) for cell in cells]
    for version in versions:
        released = [cell.lines for cell in version if not cell.name.endswith("-id")]
        if present == [lines for lines in released if lines != _hashed_lines("")]:
            return True
    return False


def _with_content(cells: list[Cell]) -> list[Cell]:
    """Leave out the empty cells, and the one that holds the student's id."""
    return [cell for cell in cells if cell.words and not (cell.grade_id or "").endswith("-id")]


def _hashed_lines(source: str) -> str:
    lines = source.rstrip().split("\n")
    return " ".join(hash_of(line) for line in lines)


def _progress_of(
    path: Path, released: str, course: Source, versions: Iterable[list[Fingerprint]], timeout: int
) -> Progress:
    name, cells = path.stem, read_cells(path)
    blank = parse_cells(course.files[released], released)
    if _is_untouched(cells, blank, versions):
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
