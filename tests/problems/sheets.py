"""The personal sheets' solutions. `python -m tests.problems.sheets` prints what copying earns."""

import contextlib
from functools import cache

import nbformat
import numpy as np

from grasp_edu.course.notebooks import read_cells
from grasp_edu.course.stamps import stamp_in, stamped
from grasp_edu.problems import generators
from tests.cases import ROOT

SHEETS = sorted(path.name for path in ROOT.glob("solutions/own*"))


@cache
def cells(name):
    return {cell.id: cell for cell in nbformat.read(ROOT / "solutions" / name / f"{name}.ipynb", 4).cells}


def worked(name, student, stamp="public"):
    """The names that the master leaves, when it is run with this id. A secret stamp needs its statements."""
    names = {"student": student}
    for key, cell in cells(name).items():
        if key.endswith(("-setup", "-answer")):
            exec(stamped(cell.source, stamp), names)
    return names


def fill_in(path, student, numbers_of=None):
    """Type an id into a student's sheet, with the answers to the problems that it shows for some id."""
    name, notebook = path.stem, nbformat.read(path, 4)
    with contextlib.chdir(path.parent):
        answers = worked(name, numbers_of or student, stamp_in(read_cells(path)))
    by_id = {cell.id: cell for cell in notebook.cells}
    by_id[f"{name}-id"].source = f'student = "{student}"'
    for number in range(1, len(points(name)) + 1):
        typed = ", ".join(f"{value:.4g}" for value in np.ravel(answers[f"answer_{number}"]))
        by_id[f"{name}-q{number}-answer"].source = f"answer_{number} = {typed}"
    return notebook


def kinds(name):
    return [generators()[kind] for kind in worked(name, "")[name]._names]


def points(name):
    return [cell.metadata.nbgrader.points for key, cell in cells(name).items() if key.endswith("-hidden")]


def copying(name, students):
    """The mean points from a friend's answers, the most from any friend's, and the mean from the best guess.

    The guess is the same for everyone. Each number in it, or each whole design, is the class's luckiest.
    """
    solutions = [worked(name, student) for student in students]
    earned, guessed = np.zeros((len(students), len(students))), 0
    for number, (kind, worth) in enumerate(zip(kinds(name), points(name), strict=True), 1):
        problems = [kind.problem("sheet", student) for student in students]
        answers = np.array([np.ravel(names[f"answer_{number}"]) for names in solutions])
        # By whose answer it is, whose problem, and which part.
        if problems[0].is_design:
            right = np.array([[[not one.find_flaw(*answer)] for one in problems] for answer in answers])
        else:
            right = np.isclose(answers[:, None], answers, rtol=problems[0].tolerance, atol=1e-9)
        earned += worth * right.mean(axis=2)
        guessed += worth * right.mean(axis=1).max(axis=0).mean()
    others = earned[~np.eye(len(students), dtype=bool)]
    return others.mean(), others.max(), guessed


if __name__ == "__main__":
    print(f"{'':6}{'friend':>8}{'luckiest':>10}{'guess':>8}")
    for name in SHEETS:
        friend, luckiest, guess = copying(name, [f"ab{1000 + number}" for number in range(120)])
        print(f"{name:6}{friend:8.1f}{luckiest:10.1f}{guess:8.1f}")
