"""A teacher and two students, from the first hand-out to the totals, by the commands that they type."""

import contextlib
import io
import shutil
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest

from grasp_edu.cli import main
from tests.cases import ROOT
from tests.course.grading.classroom import after, cell, gradebook, read_csv, write_files, zipped
from tests.course.grading.homework import course_with, solved
from tests.problems.sheets import fill_in

CANVAS = """\
Student,ID,SIS Login ID,Section,hw1 (11),own1 (12),own2 (13),own3 (14)
Points Possible,,,,100,100,100,100
"Folder, Fay",4801,ff101,A,,,,
"Zip, Zed",4802,zz202,A,,,,
"""
WEIGHTS = "".join(
    f"\n[assignment.{name}]\nweight = {weight}\n"
    for name, weight in [("hw1", 40), ("own1", 20), ("own2", 20), ("own3", 20)]
)
FIX = "A counter-clockwise moment counts as positive."
NOTE = "# Ask about the sign on Thursday."


def run(folder, command, status=0):
    said = io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        assert main(command.split()) == status, said.getvalue()
    return said.getvalue()


@contextlib.contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook
    nbformat.write(notebook, path)


@dataclass
class Student:
    home: Path
    login: str
    canvas_name: str

    def path(self, name):
        return self.home / "my-course/exercises" / name / f"{name}.ipynb"

    def has(self):
        """The last lesson's number, and the assignments."""
        last = max(self.home.glob("my-course/lessons/*.ipynb")).name[:2]
        return last, sorted(path.name for path in self.home.glob("my-course/exercises/*"))

    def do_homework(self, *questions):
        with editing(self.path("hw1")) as notebook:
            for name in (f"hw1-q{number}-answer" for number in questions):
                cell(notebook, name).source = cell(solved(), name).source

    def do_sheet(self, name, numbers_of=None):
        nbformat.write(fill_in(self.path(name), self.login.upper(), numbers_of), self.path(name))


def post(teacher, through):
    run(teacher, f"release --through {through} --to ../posted")
    shutil.make_archive(teacher.parent / "posted", "zip", teacher.parent, "posted")


def marks(teacher, name, *students):
    """Grade a Canvas download, and return the column that would be uploaded."""
    files = {f"{one.canvas_name}_9000_{name}.ipynb": one.path(name).read_bytes() for one in students}
    write_files(teacher, {f"{name}.zip": zipped(files)})
    assert "0 to review, 0 not graded" in run(teacher, f"grade {name} {name}.zip --canvas canvas.csv")
    rows = [row for row in read_csv(teacher / "grades" / name / "canvas.csv") if row["ID"]]
    column = next(header for header in rows[0] if header.startswith(name))
    return {row["ID"]: float(row[column]) for row in rows if row[column]}


@pytest.mark.sweep
def test_three_weeks(tmp_path):
    fay = Student(tmp_path / "fay", "ff101", "folderfay_4801")
    zed = Student(tmp_path / "zed", "zz202", "zipzed_4802")
    for folder in (teacher := tmp_path / "teacher", fay.home, zed.home):
        folder.mkdir()
    course_with(teacher, *(path.name for path in ROOT.glob("solutions/*/")))
    shutil.copytree(ROOT / "lessons", teacher / "lessons")
    write_files(teacher, {"course.toml": (ROOT / "course.toml").read_text() + WEIGHTS, "canvas.csv": CANVAS})

    # Week 1. One student takes the folder, and the other the zip. Both make a start.
    post(teacher, "hw1")
    for student, source in [(fay, "posted"), (zed, "posted.zip")]:
        run(student.home, f"lab --from ../{source} --copy-only")
        assert student.has() == ("03", ["hw1", "own1"])
        student.do_homework(1)
        with editing(student.path("hw1")) as notebook:
            after(notebook, "hw1-q1-answer", NOTE)

    # A fix in mid-week reaches both, from the source that each copy remembers.
    with editing(teacher / "solutions/hw1/hw1.ipynb") as master:
        next(part for part in master.cells if part.source.startswith("## 1.")).source += f" {FIX}"
    post(teacher, "hw1")
    for student in (fay, zed):
        before = student.path("hw1").read_bytes()
        assert "Updated exercises/hw1/hw1.ipynb" in run(student.home, "lab --copy-only")
        now = student.path("hw1").read_text(encoding="utf-8")
        assert (FIX in now, NOTE in now) == (True, True)
        assert [path.read_bytes() for path in student.home.glob("my-course/backups/**/*.ipynb")] == [before]

    # Fay finishes. Zed stops after the first question, which is worth 12, and the check tells him so.
    fay.do_homework(*range(2, 9))
    assert "7 of 7 checks pass" in run(fay.home, "check hw1")
    assert "1 of 7 checks pass" in run(zed.home, "check hw1", status=1)
    unmarked = marks(teacher, "hw1", fay, zed)
    with gradebook(teacher) as book:  # as Formgrader would
        written = book.find_grade("hw1-q8-answer", "hw1", "hw1", fay.canvas_name)
        assert unmarked == {"4801": 100 - written.max_score, "4802": 12}
        written.manual_score, written.needs_manual_grade = written.max_score - 5, False
        book.db.commit()
    assert marks(teacher, "hw1", fay, zed) == {"4801": 95, "4802": 12}
    for student in (fay, zed):
        student.do_sheet("own1")
    assert marks(teacher, "own1", fay, zed) == {"4801": 100, "4802": 100}

    # Week 2. Zed copies Fay's numbers. They pass the check, and earn nothing.
    post(teacher, "hw2")
    for student in (fay, zed):
        run(student.home, "lab --copy-only")
        assert student.has() == ("06", ["hw1", "hw2", "own1", "own2"])
        student.do_sheet("own2", numbers_of=fay.login)
    assert "5 of 5 checks pass" in run(zed.home, "check own2")
    assert marks(teacher, "own2", fay, zed) == {"4801": 100, "4802": 0}

    # Week 3. Only Fay hands in.
    post(teacher, "hw3")
    run(fay.home, "lab --copy-only")
    fay.do_sheet("own3")
    assert marks(teacher, "own3", fay) == {"4801": 100}
    assert NOTE in fay.path("hw1").read_text(encoding="utf-8")

    run(teacher, "totals")
    columns = ("hw1", "own1", "own2", "own3", "total %", "status")
    assert [[row[name] for name in columns] for row in read_csv(teacher / "grades/totals.csv")] == [
        ["95", "100", "100", "100", "98", "complete"],
        ["12", "100", "0", "missing", "24.8", "complete"],
    ]
