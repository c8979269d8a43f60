"""Follows the first release's guide to a new question, with the code as it was printed there."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.cases import ROOT


@pytest.mark.sweep
def test_a_question_written_from_the_guide_is_released_checked_and_graded(tmp_path):
    guide = (ROOT / "tests/released/writing_a_question.md").read_text(encoding="utf-8")
    judge, *sources = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    shutil.copytree(ROOT / "grasp_edu", tmp_path / "grasp_edu")
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    (tmp_path / "grasp_edu/checks/quiz.py").write_text(judge)

    cells = []
    for source in sources:
        name, points = re.search(r"id ([\w-]+)(?:, (\d+) points)?", source).groups()
        marks = {"grade_id": name, "grade": bool(points), "locked": bool(points), "solution": not points}
        marks |= {"schema_version": 3, "task": False} | ({"points": int(points)} if points else {})
        cells.append(new_code_cell(source, metadata={"nbgrader": marks}))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    (tmp_path / "solutions/quiz").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata=kernel), tmp_path / "solutions/quiz/quiz.ipynb")

    def run(*words):
        command, environment = [sys.executable, "-m", "grasp_edu.cli", *words], {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
        )

    assert run("release").returncode == 0
    released = (tmp_path / "exercises/quiz/quiz.ipynb").read_text()
    (tmp_path / "class").mkdir()
    for student, code in [
        ("right", "return np.arctan2(mu, 1)"),
        ("wrong", "return np.degrees(np.arctan(mu))"),
    ]:
        (tmp_path / f"class/{student}.ipynb").write_text(
            released.replace("raise NotImplementedError()", code)
        )
    assert "the angle is in degrees" in run("check", "class/wrong.ipynb").stdout
    graded = run("grade", "quiz", "class")
    assert graded.returncode == 0, graded.stderr
    rows = (tmp_path / "grades/quiz/grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:4] for row in rows] == [
        ["right", "quiz", "10", "10"],
        ["wrong", "quiz", "0", "10"],
    ]
