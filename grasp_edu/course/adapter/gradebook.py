"""Opening and reading nbgrader's gradebook, which also holds the course's record of marks."""

import contextlib
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy
from nbgrader import api, dbutil
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import DatabaseError

from ...errors import GraspError
from .settings import load_config

Key = tuple[str, str]  # a notebook's name and a cell's

# nbgrader and Formgrader leave a table that they do not know alone. This one has a single row.
_RECORD = sqlalchemy.Table(
    "grasp_edu_marks", sqlalchemy.MetaData(), sqlalchemy.Column("record", sqlalchemy.Text, nullable=False)
)


@dataclass(frozen=True)
class CellMark:
    score: float
    most: float
    #: The teacher's mark, without extra credit.
    manual: float | None
    #: Not marked yet, or marked before the work changed.
    waiting: bool

    @property
    def is_unmarked(self) -> bool:
        return self.waiting and self.manual is None


@dataclass(frozen=True)
class GradebookStudent:
    id: str
    name: str
    email: str
    #: Earlier versions wrote the platform's id here, as in "canvas-4821".
    lms_id: str


class Gradebook:
    def __init__(self, nbgrader: api.Gradebook, course: CourseDirectory) -> None:
        self.nbgrader, self._course = nbgrader, course
        self.autograded = Path(course.root, course.autograded_directory)
        _RECORD.create(nbgrader.engine, checkfirst=True)

    def folder(self, student: str, assignment: str) -> Path:
        return Path(self._course.format_path(self._course.autograded_directory, student, assignment))

    def read_record(self) -> bytes | None:
        text = self.nbgrader.db.execute(_RECORD.select()).scalar()
        return None if text is None else text.encode()

    def write_record(self, record: bytes) -> None:
        self.nbgrader.db.execute(_RECORD.delete())
        self.nbgrader.db.execute(_RECORD.insert().values(record=record.decode()))
        self.nbgrader.db.commit()

    def points(self) -> dict[str, float]:
        """What each assignment is out of."""
        return {assignment.name: assignment.max_score for assignment in self.nbgrader.assignments}

    def students(self) -> list[GradebookStudent]:
        table = api.Student
        rows = self.nbgrader.db.query(
            table.id, table.first_name, table.last_name, table.email, table.lms_user_id
        )
        return [
            GradebookStudent(id, f"{first or ''} {last or ''}".strip(), email or "", lms_id or "")
            for id, first, last, email, lms_id in rows
        ]

    def submissions(self) -> dict[tuple[str, str], datetime | None]:
        """When each was handed in, by assignment and student, in the order in which they were graded."""
        table = api.SubmittedAssignment
        rows = self.nbgrader.db.query(api.Assignment.name, table.student_id, table.timestamp).join(
            table, table.assignment_id == api.Assignment.id
        )
        return {(name, student): when and when.replace(tzinfo=UTC) for name, student, when in rows}

    def cell_marks(self, assignment: str) -> dict[str, dict[Key, CellMark]]:
        """By student, and then by cell."""
        grade = api.Grade
        marks: dict[str, dict[Key, CellMark]] = defaultdict(dict)
        cells = self._cells(assignment)
        most = {id: cell.max_score for id, (_, cell) in cells.items() if hasattr(cell, "max_score")}
        columns = (grade.score, grade.manual_score, grade.needs_manual_grade)
        for student, cell_id, score, manual, waiting in self._rows(grade, assignment, *columns):
            key, _ = cells[cell_id]
            marks[student][key] = CellMark(score, most[cell_id], manual, waiting)
        return dict(marks)

    def comments(self, assignment: str) -> dict[str, dict[Key, str]]:
        """The teacher's comments, by student and then by cell."""
        comments: dict[str, dict[Key, str]] = defaultdict(dict)
        cells = self._cells(assignment)
        for student, cell_id, text in self._rows(api.Comment, assignment, api.Comment.manual_comment):
            if text:
                key, _ = cells[cell_id]
                comments[student][key] = text
        return dict(comments)

    def _cells(self, assignment: str) -> dict[str, tuple[Key, Any]]:
        notebooks = self.nbgrader.db.query(api.Notebook).join(api.Assignment)
        return {
            cell.id: ((notebook.name, cell.name), cell)
            for notebook in notebooks.filter(api.Assignment.name == assignment)
            for cell in [*notebook.grade_cells, *notebook.task_cells, *notebook.solution_cells]
        }

    def _rows(self, table: Any, assignment: str, *columns: Any) -> Any:
        return (
            self.nbgrader.db.query(api.SubmittedAssignment.student_id, table.cell_id, *columns)
            .select_from(table)
            .join(api.SubmittedNotebook, table.notebook_id == api.SubmittedNotebook.id)
            .join(api.SubmittedAssignment, api.SubmittedNotebook.assignment_id == api.SubmittedAssignment.id)
            .join(api.Assignment, api.SubmittedAssignment.assignment_id == api.Assignment.id)
            .filter(api.Assignment.name == assignment)
        )


def has_gradebook(checkout: Path) -> bool:
    address = CourseDirectory(config=load_config(checkout)).db_url
    return not address.startswith("sqlite:///") or Path(address.removeprefix("sqlite:///")).is_file()


@contextlib.contextmanager
def open_gradebook(checkout: Path, *, only_to_read: bool = False) -> Iterator[Gradebook]:
    """One command at a time may change it. A caller that only reads it holds up no command."""
    course = CourseDirectory(config=load_config(checkout))
    stamp_quickly()
    lock = (
        contextlib.nullcontext() if only_to_read else _locked(Path(course.root, course.autograded_directory))
    )
    try:
        with lock, api.Gradebook(course.db_url, course.course_id) as gradebook:
            yield Gradebook(gradebook, course)
    except DatabaseError as error:
        raise GraspError(
            f"Cannot use the gradebook: {error.orig}. Close any program that is writing to it, or restore it "
            "from a copy. Then run this again: what is graded so far is kept."
        ) from None


def stamp_quickly() -> None:
    """nbgrader would take seconds to find the schema version, with which it stamps a new gradebook."""
    api.get_alembic_version = _schema_version


def _schema_version() -> str | None:
    """The id of nbgrader's newest migration. Importing alembic to ask for it would take 0.3 s and 10 MB."""
    scripts = "\n".join(path.read_text("utf-8") for path in Path(dbutil.ALEMBIC_DIR, "versions").glob("*.py"))
    revisions = set(re.findall(r"""(?m)^revision = ['"](\w+)""", scripts))
    (head,) = revisions - set(re.findall(r"""(?m)^down_revision = ['"](\w+)""", scripts))
    return head


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that ends."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(folder / ".lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise GraspError(
                "Another `grasp-edu grade`, `mark` or `totals` is using this gradebook. Wait for it to end."
            ) from None
        yield
