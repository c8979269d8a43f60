"""`grasp-edu grade`, from the download to the files to upload."""

import contextlib
import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...errors import GraspError
from ..adapter.gradebook import open_book
from ..adapter.settings import find_places
from ..archive import open_download
from ..files import PACKAGE, find_masters
from ..running.outcome import Note
from ..running.sandbox import ResourceLimits, Sandbox
from .batch import grade_changed
from .credit import write_credits
from .identity import find_in_gradebook, merged
from .master import Master, load_master
from .outputs import set_aside_other_results, write_pages, write_uploads
from .pages import Pages
from .personal import note_wrong_ids
from .platforms import canvas_from_names, match_sheet, read_canvas, read_moodle
from .results import Row
from .roster import Roster
from .students import Student, find_students
from .terminal import allow_no_sandbox, say


@dataclass(frozen=True)
class Options:
    assignment: str
    path: Path
    out: Path | None
    canvas: Path | None
    moodle: Path | None
    column: str | None
    encoding: str | None
    timeout: int
    memory: int
    jobs: int | None
    regrade: bool
    lessons_url: str
    #: Downloads whose copies replace those in ``path``.
    later: Sequence[Path] = ()
    sandbox: str = "ask"
    #: Whether `grasp-edu hub` asked, which then says where to mark.
    on_server: bool = False


def grade(options: Options) -> None:
    try:
        with contextlib.ExitStack() as stack:
            _grade(options, stack)
    except OSError as error:
        raise GraspError(
            f"Cannot use {error.filename or 'a file'}: {error.strerror}. Close it if it is open in another "
            "program, make its folder writable, or name another --out. Then run this again: what is graded "
            "so far is kept."
        ) from None


def _grade(options: Options, stack: contextlib.ExitStack) -> None:
    checkout = find_masters()
    places = find_places(checkout)
    paths = [path.expanduser() for path in (options.path, *options.later)]
    out = (options.out or Path("grades", options.assignment)).expanduser()
    _check_options(options)
    for path in paths:
        _check_folders(path, out.resolve(), places.autograded.resolve(), checkout.resolve())
    master = load_master(checkout, options.assignment)
    sheet = _read_sheet(options, master)
    students = merged([_read_download(path, master, sheet, stack) for path in paths], sheet)
    (out / "feedback").mkdir(parents=True, exist_ok=True)

    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grasp-edu-")))
    masters = [checkout, checkout / ".git", checkout / "solutions", PACKAGE.parent / "solutions"]
    sandbox = Sandbox(
        ResourceLimits(options.timeout, options.memory),
        [*masters, *places.private, *paths, out, scratch],
        scratch,
    )
    if sandbox.unprotected:
        allow_no_sandbox(sandbox.unprotected, options.sandbox)

    book = stack.enter_context(open_book(checkout, master))
    find_in_gradebook(students, book)
    # Before the long part, in case it is the wrong sheet.
    roster = match_sheet(sheet, students) if sheet else canvas_from_names(students, master)
    if sheet and roster:
        _take_real_names(students, roster)
    ran = grade_changed(
        students, master, book, sandbox, options.jobs or min(_cores(), 8), regrade=options.regrade
    )
    book.identify({student.id: student.identity for student in students if student.identity})
    book.store_times({student.id: student.handed_in for student in students})

    note_wrong_ids(students, book, roster)
    set_aside_other_results(students, out)
    rows = write_pages(students, master, book, Pages(master, checkout, options.lessons_url), out)
    write_credits(rows, roster, book)
    _summarise(rows, ran, options.on_server)
    write_uploads(rows, master, roster, out)


def _check_options(options: Options) -> None:
    for name, least, most in [("timeout", 1, 86_400), ("memory", 500, 10_000_000), ("jobs", 1, 256)]:
        if (value := getattr(options, name)) is not None and not least <= value <= most:
            raise GraspError(f"--{name} must be from {least} to {most}, not {value}.")
    if (options.column or options.encoding) and not (options.canvas or options.moodle):
        raise GraspError("--column and --encoding describe a sheet. Name it with --canvas or --moodle.")


def _check_folders(given: Path, out: Path, autograded: Path, checkout: Path) -> None:
    path = given.resolve()
    if autograded.is_relative_to(path) or path.is_relative_to(autograded):
        raise GraspError(f"Grading writes into {given}. Name a folder that holds only submissions.")
    if any(out.is_relative_to(folder) for folder in (path, checkout / "solutions", checkout / "exercises")):
        raise GraspError(f"{out} is among the submissions or the homework. Name another folder with --out.")


def _read_sheet(options: Options, master: Master) -> Roster | None:
    for path, read in [(options.canvas, read_canvas), (options.moodle, read_moodle)]:
        if path:
            return read(path.expanduser(), options.column, options.encoding, [], master)
    return None


def _read_download(
    path: Path, master: Master, sheet: Roster | None, stack: contextlib.ExitStack
) -> list[Student]:
    users = {person.id for person in sheet.people} if sheet and sheet.platform == "canvas" else set()
    students, ignored = find_students(stack.enter_context(open_download(path)), path, master, users)
    if not students:
        raise GraspError(f"{path} holds no submissions. Name the zip that you downloaded, or its folder.")
    if ignored:
        say(f"Not a submission, so ignored: {', '.join(ignored)}")
    return students


def _take_real_names(students: list[Student], roster: Roster) -> None:
    for student in students:
        names = roster.names_of(student)
        if names and roster.members(student):
            student.real_name = f"{student.name} ({'; '.join(names)})"
            student.notes.append(Note(f"A group's mark, for {'; '.join(names)}."))
        elif names:
            student.real_name = names[0]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _summarise(rows: list[Row], ran: int, on_server: bool) -> None:
    for row in rows:
        if row.status != "graded":
            say(f"{row.status:10}  {row.student.id}: {row.note}")
    counts = Counter(row.status for row in rows)
    say(
        f"{counts['graded']} graded, {counts['review']} to review, {counts['not graded']} not graded "
        f"({ran} run now, {len(rows) - ran} unchanged)."
    )
    if unmarked := sum(row.unmarked for row in rows):
        how = "" if on_server else " Use Formgrader in `grasp-edu teach`, then run this again."
        say(f"Still to mark by hand: {unmarked}.{how}")
