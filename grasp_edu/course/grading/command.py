"""`grasp-edu grade`, from the download to the files to upload."""

import os
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from ...errors import GraspError
from ..files import find_checkout, write_whole
from ..release import load_config
from .archive import open_download
from .batch import grade_changed
from .gradebook import Book, open_book
from .master import PACKAGE, Master, load_master
from .pages import Pages
from .platforms import Roster, canvas_from_names, read_canvas, read_moodle
from .results import Row, result_of
from .sandbox import Limits, Sandbox
from .sheets import number_text, table_bytes, write_sheet
from .students import Student, find_students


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


def grade(options: Options) -> None:
    try:
        _grade(options)
    except OSError as error:
        raise GraspError(
            f"Cannot use {error.filename or 'a file'}: {error.strerror}. Close it if it is open in another "
            "program, or name another --out. Then run this again: what is graded so far is kept."
        ) from None


def _grade(options: Options) -> None:
    checkout = Path.cwd() if Path("solutions").is_dir() else find_checkout()
    course = CourseDirectory(config=load_config(checkout))
    path, out = options.path.expanduser(), (options.out or Path("grades", options.assignment)).expanduser()
    autograded = checkout / course.autograded_directory
    _check(options, path.resolve(), out.resolve(), autograded.resolve(), checkout.resolve())
    master = load_master(checkout, options.assignment)

    with open_download(path) as entries, tempfile.TemporaryDirectory(prefix="grasp-edu-") as scratch:
        students, ignored = find_students(entries, path, master)
        if not students:
            raise GraspError(f"{path} holds no submissions. Name the zip that you downloaded, or its folder.")
        if ignored:
            _say(f"Not a submission, so ignored: {', '.join(ignored)}")
        roster = _roster(options, students, master)  # before the long part, in case it is the wrong sheet
        (out / "feedback").mkdir(parents=True, exist_ok=True)

        database = Path(course.db_url.removeprefix("sqlite:///"))
        secrets = [checkout, checkout / "solutions", PACKAGE.parent / "solutions", autograded, database]
        secrets += [checkout / ".git", checkout / course.submitted_directory, path, out, Path(scratch)]
        sandbox = Sandbox(Limits(options.timeout, options.memory), secrets, Path(scratch))
        if sandbox.unprotected:
            _say(
                f"No sandbox: {sandbox.unprotected}. Students' code runs with your rights, so it can "
                "reach the network, the masters, the gradebook and other students' work. See docs/grading.md."
            )
        with open_book(course, master) as book:
            jobs = options.jobs or min(_cores(), 8)
            ran = grade_changed(students, master, book, sandbox, jobs, regrade=options.regrade)
            rows = _write_pages(students, master, book, Pages(master, checkout, options.lessons_url), out)
    _summarise(rows, ran)
    _write_sheets(rows, master, roster, out)


def _check(options: Options, path: Path, out: Path, autograded: Path, checkout: Path) -> None:
    for name, least, most in [("timeout", 1, 86_400), ("memory", 500, 10_000_000), ("jobs", 1, 256)]:
        if (value := getattr(options, name)) is not None and not least <= value <= most:
            raise GraspError(f"--{name} must be from {least} to {most}, not {value}.")
    if (options.column or options.encoding) and not (options.canvas or options.moodle):
        raise GraspError("--column and --encoding describe a sheet. Name it with --canvas or --moodle.")
    if autograded.is_relative_to(path) or path.is_relative_to(autograded):
        raise GraspError(f"Grading writes into {options.path}. Name a folder that holds only submissions.")
    if any(out.is_relative_to(folder) for folder in (path, checkout / "solutions", checkout / "exercises")):
        raise GraspError(f"{out} is among the submissions or the homework. Name another folder with --out.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _roster(options: Options, students: list[Student], master: Master) -> Roster | None:
    for path, read in [(options.canvas, read_canvas), (options.moodle, read_moodle)]:
        if path:
            return read(path.expanduser(), options.column, options.encoding, students, master)
    return canvas_from_names(students, master)


def _write_pages(students: list[Student], master: Master, book: Book, pages: Pages, out: Path) -> list[Row]:
    rows = []
    for student in students:
        result = result_of(student, master, book)
        write_whole(out / "feedback" / f"{student.id}.html", pages.feedback(result))
        pages.count(result)
        rows.append(result.row)
    write_whole(out / "report.html", pages.report(rows))
    return rows


def _write_sheets(rows: list[Row], master: Master, roster: Roster | None, out: Path) -> None:
    table = [["student", "assignment", "score", "max_score", "status", "note"]]
    most = number_text(master.points)
    table += [
        [row.student.id, master.name, number_text(row.score), most, row.status, row.note] for row in rows
    ]
    sheets = {"grades.csv": table_bytes(table)}
    if roster:
        name = f"{roster.platform}.csv"
        sheets[name] = roster.filled(rows, master.points)
        if absent := [row.student.id for row in rows if row.student.id not in roster.places]:
            _say(f"Not matched to one row of {name}, so enter these by hand: {', '.join(absent)}")
        if roster.excused:
            _say(f"Excused in your sheet, so given no mark in {name}: {', '.join(roster.excused)}")
        if roster.points != master.points:
            _say(f"Your sheet marks out of {number_text(roster.points)}, so {name} is scaled from {most}.")
    elif any(row.student.platform == "moodle" for row in rows):
        _say("For a file to upload to Moodle, add --moodle and the grading worksheet.")
    elif any(row.student.platform == "canvas" for row in rows):
        _say("Anonymous names hold no Canvas ids, so there is no import file. Enter the marks by hand.")
    for name, content in sheets.items():
        if kept := write_sheet(out / name, content):
            _say(f"{name} had been edited. That version is now {kept.name}.")
    for name in ("canvas.csv", "moodle.csv"):
        if name not in sheets and (out / name).exists():
            _say(f"{name} is from an earlier run, and may be out of date.")
    _say(f"In {out}: {', '.join(sheets)}, report.html and feedback/.")


def _summarise(rows: list[Row], ran: int) -> None:
    for row in rows:
        if row.status != "graded":
            _say(f"{row.status:10}  {row.student.id}: {row.note}")
    counts = Counter(row.status for row in rows)
    _say(
        f"{counts['graded']} graded, {counts['review']} to review, {counts['not graded']} not graded "
        f"({ran} run now, {len(rows) - ran} unchanged)."
    )
    if unmarked := sum(row.unmarked for row in rows):
        _say(f"Still to mark by hand: {unmarked}. Use Formgrader in `grasp-edu teach`, then run this again.")


def _say(text: str) -> None:
    """Students choose their files' names, and a control character could rewrite the teacher's terminal."""
    print("".join(letter if letter.isprintable() else " " for letter in text), flush=True)
