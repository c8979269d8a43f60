import csv
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import nbformat
import pytest

from tests.cases import ROOT

HOMEWORK = [*sorted(path.name for path in ROOT.glob("solutions/hw*")), "project", "experiment"]
SHEETS = sorted(path.name for path in ROOT.glob("solutions/own*"))
every_assignment = pytest.mark.parametrize("name", HOMEWORK + SHEETS)


def read(folder, name):
    return nbformat.read(ROOT / folder / name / f"{name}.ipynb", 4)


def points(name, cell_type):
    cells = [cell for cell in read("solutions", name).cells if cell.cell_type == cell_type]
    return sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)


@every_assignment
def test_an_assignment_is_worth_100_points_and_gives_nothing_away(name):
    assert points(name, "code") + points(name, "markdown") == 100
    # Only a homework has a written answer.
    assert points(name, "code") == 100 if name in SHEETS else 70 <= points(name, "code") < 100
    released = nbformat.writes(read("exercises", name))
    for secret in ("SOLUTION", "HIDDEN TESTS", "Rubric", ".score(", ".require(", "output_type"):
        assert secret not in released
    assert "widget-view" not in nbformat.writes(read("solutions", name))


@every_assignment
def test_released_cell_ids_are_kept(name):
    """Gradebooks and students' notebooks refer to these. Add to the list, and never rename or remove."""
    promised = (Path(__file__).with_name("released_ids") / f"{name}.txt").read_text().split()
    cells = read("exercises", name).cells
    assert [cell.metadata.nbgrader.grade_id for cell in cells if "nbgrader" in cell.metadata] == promised


def joined(folder, names, *, with_own_names):
    whole = read(folder, names[0])
    whole.cells = []
    for name in names:
        cells = read(folder, name).cells
        if with_own_names:
            # Names that a student may use. Only hw1's own solutions do without these built-in ones.
            own = "pushes = held = rng = None" + "; range = list = dict = 0.05" * (name == "hw1")
            cells.insert(2, nbformat.v4.new_code_cell(own))
        for cell in cells:
            cell.id = f"{name}-{cell.id}"
        whole.cells += cells
    return whole


@pytest.mark.sweep
def test_stock_nbgrader_gives_each_master_everything_and_each_blank_nothing(tmp_path):
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    # Joining them saves starting two kernels for each. hw1 comes last, since it is left with no `range`.
    groups = {"homework": HOMEWORK[::-1], "sheets": SHEETS, "project": ["project"]}
    places = {"solutions": "solutions", "submitted/master": "solutions", "submitted/blank": "exercises"}
    for group, names in groups.items():
        for place, folder in places.items():
            (tmp_path / place / group).mkdir(parents=True)
            notebook = joined(folder, names, with_own_names=place == "submitted/master")
            nbformat.write(notebook, tmp_path / place / group / f"{group}.ipynb")
    full = {group: sum(points(name, "code") for name in names) for group, names in groups.items()}
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    # nbgrader takes a pattern, which saves starting it again for each assignment.
    for command in (["generate_assignment", "*"], ["autograde", "*"], ["export"]):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", *command], cwd=tmp_path, env=environment, check=True
        )
    with (tmp_path / "grades.csv").open() as sheet:
        scores = {
            (row["assignment"], row["student_id"]): float(row["score"]) for row in csv.DictReader(sheet)
        }
    blanks = {(name, "blank"): 0 for name in full}
    assert scores == blanks | {(name, "master"): score for name, score in full.items()}
