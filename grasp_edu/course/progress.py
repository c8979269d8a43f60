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
class Standing:
    name: str
    summary: str
    #: None once there is nothing left to do.
    next_step: str | None
    #: When it is due, if the teacher has said.
    deadline: str = ""


def standings(folder: Path, timeout: int) -> Iterator[Standing]:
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
            standing = _standing(path, released, course, versions, timeout)
        except GraspError as error:
            remedy = f"To get a fresh copy, rename any damaged one and run: {course_command('lab', folder)}"
            standing = Standing(
                path.stem, "cannot be read" if path.exists() else "missing", f"{error} {remedy}"
            )
        yield replace(standing, deadline=deadline(course, path.parent.name))


def _is_untouched(cells: list[Cell], blank: list[Cell], versions: Iterable[list[Fingerprint]]) -> bool:
    """Whether it is as released, now or at any time before. A class server fills in the id."""

    def work(some: list[Cell]) -> list[Cell]:
        return [cell for cell in some if cell.words and not (cell.grade_id or "").endswith("-id")]

    if [cell.words for cell in work(cells)] == [cell.words for cell in work(blank)]:
        return True
    lines = [" ".join(map(hash_of, cell.source.rstrip().split("\n"))) for cell in work(cells)]
    return any(
        lines
        == [cell.lines for cell in version if cell.lines != hash_of("") and not cell.name.endswith("-id")]
        for version in versions
    )


def _standing(
    path: Path, released: str, course: Source, versions: Iterable[list[Fingerprint]], timeout: int
) -> Standing:
    name, cells, blank = path.stem, read_cells(path), parse_cells(course.files[released], released)
    if _is_untouched(cells, blank, versions):
        lessons = dict.fromkeys(re.findall(r"lessons/[\w-]+\.ipynb", blank[0].source if blank else ""))
        reading = f"Read {', '.join(lessons)}. Then open" if lessons else "Open"
        return Standing(name, "not started", f"{reading} {path}.")

    # A teacher's own assignment may be only something to read.
    if not any(cell.is_test or cell.marks.get("solution") for cell in blank):
        return Standing(name, "no checks; ready to hand in", None)
    report = report_on(path, timeout, course)
    checks, unwritten = report.checks, report.unwritten
    failed = [result for result in checks if result.failure]
    summary = f"{len(checks) - len(failed)} of {len(checks)} checks pass" if checks else "no checks"
    if report.file_faults:
        return Standing(name, f"{summary}; to do: a file that it reads", f"{path}: {report.file_faults[0]}")
    if failed:
        questions = ", ".join(
            result.name.removeprefix(f"{name}-").removesuffix("-check") for result in failed
        )
        return Standing(
            name, f"{summary}; to do: {questions}", f"In {path}, {failed[0].name} says: {failed[0].failure}"
        )
    if unwritten and sum(not cell.is_code and bool(cell.marks.get("solution")) for cell in blank) > 1:
        return Standing(name, f"{summary}; to do: the written answers", f"In {path}, write {unwritten[0]}.")
    if unwritten:
        return Standing(name, f"{summary}; to do: the written answer", f"Write the last answer in {path}.")
    return Standing(name, f"{summary}; ready to hand in", None)
