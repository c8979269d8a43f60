"""What was written against the first release, commit 63888af, or stored by it, works on today's code.

released/names.txt lists its public names, with `=` after each optional parameter.
released/a_finished_course.zip is a student's folder that its `lab` made, with the outputs cleared and its
masters' solutions typed in. Its gradebook is tested in course/grading/test_identity.py.
"""

import inspect
import pkgutil
import re
import shutil

import nbformat
import numpy as np
import pytest

from grasp_edu.cli import _parser
from grasp_edu.course.workspace import copy_course
from tests.cases import ROOT, sweep
from tests.course.grading.classroom import grade
from tests.course.grading.homework import course_with
from tests.notebooks.test_lessons import tagged

RELEASED = ROOT / "tests/released"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    unpacked = tmp_path_factory.mktemp("my-course")
    shutil.unpack_archive(RELEASED / "a_finished_course.zip", unpacked)
    return unpacked


def test_every_released_call_can_still_be_made():
    for line in (RELEASED / "names.txt").read_text().splitlines():
        name, bracket, listed = line.partition("(")
        item = pkgutil.resolve_name(name)
        if not bracket:
            continue
        now = [each for each in inspect.signature(item).parameters.values() if each.name != "self"]
        by_place = re.findall(r"\w+", listed.split("*")[0])
        in_place = [each.name for each in now if each.kind == each.POSITIONAL_OR_KEYWORD]
        assert in_place[: len(by_place)] == by_place, line
        assert set(re.findall(r"\w+", listed)) <= {each.name for each in now}, line
        needed = {each.name for each in now if each.default is each.empty}
        assert needed <= set(re.findall(r"(\w+)[,)]", listed)), line


@pytest.mark.parametrize(
    "command",
    [
        "lab here --copy-only",
        "teach",
        "check hw1.ipynb --timeout 5",
        "progress here --timeout 5",
        "doctor here",
        "release --check",
        "grade hw1 in --out a --canvas b --column c --encoding d --timeout 1 --memory 900 --jobs 1 --regrade",
        "grade hw1 in --moodle b --lessons-url http://localhost/lessons",
    ],
)
def test_every_released_command_is_still_understood(command):
    assert _parser().parse_known_args(command.split())[1] == []


@pytest.mark.parametrize("number", sweep([f"{number:02}" for number in range(14)], keep="04"))
def test_a_released_lesson_runs_and_its_practice_is_judged(folder, number, capsys):
    (path,) = folder.glob(f"lessons/{number}_*.ipynb")
    lesson, names = nbformat.read(path, 4), {}
    with np.printoptions():
        for cell in lesson.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    assert capsys.readouterr().out.count("Not answered yet") == len(tagged(lesson, "practice")) > 0
    for check, help_cell in zip(tagged(lesson, "practice"), tagged(lesson, "practice-help"), strict=True):
        exec(re.search(r"```python\n(.*?)```", help_cell.source, re.DOTALL)[1], names)
        exec(check.source.splitlines()[-1], names)
        assert capsys.readouterr().out.startswith("Correct."), check.source


@pytest.mark.parametrize("name", sweep(["hw1", "hw2", "hw3", "hw4", "hw5", "hw6"], keep="hw1"))
def test_a_released_homework_with_its_released_solutions_earns_every_autograded_point(folder, name, tmp_path):
    handed_in = folder / "exercises" / name / f"{name}.ipynb"
    (tmp_path / "in/ab123").mkdir(parents=True)
    shutil.copy(handed_in, tmp_path / "in/ab123")
    row = grade(course_with(tmp_path, name), "in", assignment=name).rows["ab123"]
    tests = [cell for cell in nbformat.read(handed_in, 4).cells if cell.cell_type == "code"]
    assert (
        float(row["score"]) == sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in tests) > 0
    )


def test_a_released_folder_opens_with_every_answer_and_gains_the_new_lessons(folder, tmp_path):
    def answers(root):
        cells = [
            cell for path in root.glob("exercises/hw[1-6]/*.ipynb") for cell in nbformat.read(path, 4).cells
        ]
        return {cell.id: cell.source for cell in cells if cell.id.endswith("-answer")}

    def notebooks(root):
        paths = [*root.glob("lessons/**/*.ipynb"), *root.glob("exercises/*/*.ipynb")]
        return {path.relative_to(root) for path in paths if ".ipynb_checkpoints" not in path.parts}

    copy = shutil.copytree(folder, tmp_path / "my-course")
    copy_course(copy)
    assert answers(copy) == answers(folder) != {}
    assert notebooks(copy) == notebooks(ROOT)
