"""A course of quizzes that are worth 100 points each, and the files that its teacher downloads."""

import csv
import io
import itertools
import os
import shutil
from dataclasses import replace

import nbformat
from bs4 import BeautifulSoup

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.saved_run import Marked, Record
from grasp_edu.course.running.findings import Finding
from grasp_edu.course.running.outcome import Note
from tests.cases import ROOT
from tests.course.grading.classroom import (
    command,
    gradebook,
    marked,
    notebook_of,
    read_csv,
    write_files,
    zipped,
)

DUE = """time_zone = "Europe/Berlin"
[assignment.quiz]
due = 2026-06-05 17:00:00
"""
LATE_RULE = DUE + "[late]\npercent_a_day = 10\n"
_MASTERS = {}
_CLOCK = itertools.count(1_700_000_000)


def quiz_notebook(answer):
    return notebook_of(marked("x", answer, solution=True), marked("x-test", "float(x)", points=100))


def work(score, doubt=""):
    """A notebook that earns this score, in the real engine as well."""
    return quiz_notebook(f"x = {score}" + (f"  # {doubt}" if doubt else ""))


def master_of(checkout, name):
    key = (name, *sorted(folder.name for folder in (checkout / "solutions").iterdir()))
    if key not in _MASTERS:
        _MASTERS[key] = load_master(checkout, name)
    return replace(_MASTERS[key], checkout=checkout)


class TrustingSandbox:
    unprotected = None
    limits = ""

    def __init__(self, *_):
        pass

    def stop(self):
        pass


class ReadingMarker:
    exposed = ()

    def __init__(self, master, sandbox, jobs):
        self._name = master.name

    def try_master(self):
        pass

    def close(self):
        pass

    def mark(self, files, fingerprint):
        notebooks = [file for file in files if file.name.endswith(".ipynb")]
        if not notebooks:
            return Marked(Record(fingerprint, failure="No notebook was handed in."), {})
        notebook = nbformat.reads(notebooks[0].read().decode(), 4)
        answer, _, doubt = notebook.cells[0].source.partition("  # ")
        findings = {"x": Finding(None, answer, True), "x-test": Finding(float(answer.removeprefix("x = ")))}
        notes = [Note(doubt, review=True)] if doubt else []
        return Marked(
            Record(fingerprint, notes=notes, findings={self._name: findings}), {self._name: notebook}
        )


def csv_text(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def canvas_export(*students, points=100):
    """Each student is a name, an id and a login, and perhaps their cells for quiz and for test."""
    top = [
        ["Student", "ID", "SIS Login ID", "Section", "quiz (71)", "test (72)"],
        ["Points Possible", "", "", "", points, points],
    ]
    return csv_text(top + [[*student[:3], "A", *student[3:], "", ""][:6] for student in students])


def worksheet(*students):
    """Each student is an id, a name and an address, and perhaps a status, a time and a grade."""
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
    rows = [[*header, "Last modified (submission)", "Last modified (grade)"]]
    for number, name, email, *rest in students:
        status, when, grade = [*rest, *["Submitted for grading", "-", ""][len(rest) :]]
        rows.append([f"Participant {number}", name, email, status, grade, "100.00", when, "-"])
    return csv_text(rows)


class Course:
    def __init__(self, folder, outline="", names=("quiz", "test")):
        self.folder = folder
        master = quiz_notebook("### BEGIN SOLUTION\nx = 100\n### END SOLUTION")
        write_files(folder, {f"solutions/{name}/{name}.ipynb": master for name in names})
        write_files(folder, {"course.toml": outline})
        shutil.copy(ROOT / "nbgrader_config.py", folder)

    def put(self, name, content):
        """Save a download. A dictionary of files is zipped if the name says so."""
        if isinstance(content, dict) and "cells" not in content and not name.endswith(".zip"):
            write_files(self.folder / name, content)
        else:
            write_files(self.folder, {name: zipped(content) if name.endswith(".zip") else content})
        os.utime(self.folder / name, (saved := next(_CLOCK), saved))
        return name

    def run(self, *words, status=0):
        run = command(self.folder, *words)
        assert run.status == status, run.said
        return run.said

    def mark_by_hand(self, name, submission, score, extra=None):
        with gradebook(self.folder) as book:
            grade = book.find_grade("x-test", name, name, submission)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            book.db.commit()

    def table(self, path):
        return read_csv(self.folder / "grades" / path)

    def rows(self, name="quiz"):
        return {row["student"]: row for row in self.table(f"{name}/grades.csv")}

    def marks(self, name="quiz"):
        return {student: (row["score"], row["status"]) for student, row in self.rows(name).items()}

    def uploaded(self, name="quiz", platform="canvas"):
        rows = self.table(f"{name}/{platform}.csv")
        if platform == "moodle":
            return {row["Full name"]: row["Grade"] for row in rows}
        return {row["ID"]: list(row.values())[-1] for row in rows if row["ID"]}

    def totals(self, *columns):
        self.run("totals")
        columns = columns or ("total %", "status")
        return {row["student"]: tuple(row[title] for title in columns) for row in self.table("totals.csv")}

    def page(self, student, name="quiz"):
        return self.html(f"{name}/feedback/{student}.html").main.text

    def html(self, path):
        return BeautifulSoup((self.folder / "grades" / path).read_bytes(), "html.parser")
