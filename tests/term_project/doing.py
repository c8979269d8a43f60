"""Doing the project with the master's solutions. `python -m tests.term_project.doing N` tries N ids."""

import contextlib
import io
import itertools
import os
import sys
from unittest import mock

import nbformat

from tests.cases import ROOT

CELLS = {
    cell.id.removeprefix("project-"): cell.source
    for cell in nbformat.read(ROOT / "solutions/project/project.ipynb", 4).cells
    if cell.cell_type == "code"
}
CHOICES = list(itertools.product(["planar", "solid"], ["grasp", "fixture"], ["carry", "turn", "machine"]))


def as_marker():
    """Inside this context the checks judge values too, as they do under `grasp-edu grade`."""
    return mock.patch.dict(os.environ, NBGRADER_EXECUTION="autograde")


def done(student, part, route, task):
    """Return the notebook's names. Each check is run as the student's and as the marker's, and may raise."""
    names = {"student": student, "part": part, "route": route, "task": task}
    with contextlib.redirect_stdout(io.StringIO()):
        for name, source in CELLS.items():
            if name in ("loads-check", "cap-check", "sizes-check"):
                with as_marker():
                    exec(source, names)
            if name not in ("id", "job-answer"):
                exec(source, names)
    return names


if __name__ == "__main__":
    jobs = list(zip((f"id{number}" for number in range(int(sys.argv[1]))), itertools.cycle(CHOICES)))
    failures = 0
    for student, choices in jobs:
        try:
            done(student, *choices)
        except AssertionError as error:
            failures += 1
            print(student, *choices, error, flush=True)
    print(f"{len(jobs) - failures} of {len(jobs)} jobs pass every check.")
    sys.exit(bool(failures))
