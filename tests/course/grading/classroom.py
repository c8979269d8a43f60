"""A tiny assignment that a teacher might write, and the means to hand it in and grade it."""

import contextlib
import copy
import csv
import io
import json
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from grasp_edu.cli import main
from tests.cases import ROOT

SECRET = "987654"
DOUBLE = "def double(x):\n    return 2 * x"
ROOT_OF = "def root(x):\n    return math.sqrt(x)"
WHY = "Because both add x to itself."


def marked(name, source, *, points=None, solution=False, new=new_code_cell):
    marks = {"grade": points is not None, "grade_id": name, "locked": not solution, "solution": solution}
    marks |= {"schema_version": 3, "task": False} | ({} if points is None else {"points": points})
    return new(source, id=f"id-{name}", metadata={"nbgrader": marks})


def notebook_of(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=list(cells), metadata={"kernelspec": kernel})


def tiny(*, master=False):
    """The master, or a right submission. Doubling is worth 4, roots 3 + 1, and the written answer 2."""

    def answer(source):
        head, body = source.split("\n")
        return f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION" if master else source

    def test(visible, hidden):
        return f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" if master else visible

    partial = f"1.5 * (root(9) == 3) + 1.5 * (root({SECRET}**2) == {SECRET})"
    return notebook_of(
        new_markdown_cell("# Sums\n\nAnswer all three questions.", id="title"),
        marked("setup", "import math\n\nfrom given import TWO"),
        new_markdown_cell("## Doubling (4 points)\n\nWrite `double`.", id="first"),
        marked("double", answer(DOUBLE), solution=True),
        marked(
            "double-test",
            test("assert double(1) == TWO", f"assert double({SECRET}) == 2 * {SECRET}"),
            points=4,
        ),
        new_markdown_cell("## Roots (4 points)\n\nWrite `root`.", id="second"),
        marked("root", answer(ROOT_OF), solution=True),
        marked("root-hidden", test("# Hidden tests run here.", partial), points=3),
        marked("root-test", "assert root(4) == 2", points=1),
        new_markdown_cell("## Why (2 points)\n\nWhy is 2x the same as x + x?", id="third"),
        marked("why", "The rubric." if master else WHY, points=2, solution=True, new=new_markdown_cell),
    )


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def answered(**sources):
    notebook = tiny()
    for name, source in sources.items():
        cell(notebook, name.replace("_", "-")).source = source
    return notebook


def blank():
    stub = "(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    return answered(double=f"def double{stub}", root=f"def root{stub}", why="YOUR ANSWER HERE")


def after(notebook, name, *added):
    """Add cells. A string is a new code cell."""
    place = notebook.cells.index(cell(notebook, name)) + 1
    notebook.cells[place:place] = [new_code_cell(new) if isinstance(new, str) else new for new in added]
    return notebook


def duplicated(notebook, name, source=None):
    twin = copy.deepcopy(cell(notebook, name))
    twin.id, twin.source = f"copy-{name}", twin.source if source is None else source
    return after(notebook, name, twin)


def without(notebook, *names):
    for name in names:
        notebook.cells.remove(cell(notebook, name))
    return notebook


def stripped(notebook):
    cells = [{"cell_type": c.cell_type, "source": c.source, "metadata": {}} for c in notebook.cells]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, as_bytes(file))
    return content.getvalue()


def new_course(folder):
    write_files(
        folder, {"solutions/sums/sums.ipynb": tiny(master=True), "solutions/sums/given.py": "TWO = 2"}
    )
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    return folder


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}", "grasp-edu")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


@dataclass
class Run:
    status: int
    said: str
    out: Path

    @property
    def rows(self):
        return {row["student"]: row for row in read_csv(self.out / "grades.csv")}

    @property
    def scores(self):
        return {student: row["score"] for student, row in self.rows.items()}

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def command(course, *words, out="out"):
    said = io.StringIO()
    with contextlib.chdir(course), contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        status = main(list(map(str, words)))
    return Run(status, said.getvalue(), course / out)


def grade(course, path, *options, assignment="sums", out="out"):
    """Each job starts Pythons of its own, so there is only one unless ``options`` ask for more."""
    usual = ["--out", out, "--sandbox", "optional", "--jobs", 1]
    return command(course, "grade", assignment, path, *usual, *options, out=out)
