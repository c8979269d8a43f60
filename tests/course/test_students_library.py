"""A student installs the library of a real hand-out, and has nothing else."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from grasp_edu.cli import _TEACHERS_COMMANDS, _parser
from grasp_edu.problems import drill
from grasp_edu.problems.secret import VERSIONS, Secret
from tests.cases import ROOT
from tests.course.grading.homework import course_with
from tests.problems.sheets import fill_in


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The teacher's command runs in a process of its own, so it makes a real secret."""
    home = tmp_path_factory.mktemp("home")
    (teacher := home / "teacher").mkdir()
    course_with(teacher, *(path.name for path in ROOT.glob("solutions/*/")))
    shutil.copytree(ROOT / "lessons", teacher / "lessons")
    shutil.copy(ROOT / "course.toml", teacher)
    release = [sys.executable, "-m", "grasp_edu.cli", "release", "--through", "hw1", "--to", home / "out"]
    subprocess.run(release, cwd=teacher, check=True)
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", home / "installed"]
    subprocess.run([*install, home / "out/library"], check=True)
    assert as_student(home, "-m", "grasp_edu.cli", "lab", "--from", "out", "--copy-only").returncode == 0
    return home


def as_student(home, *words):
    environment = os.environ | {"PYTHONPATH": str(home / "installed")}
    return subprocess.run([sys.executable, *words], cwd=home, env=environment, capture_output=True, text=True)


def command(home, *words):
    return as_student(home, "-m", "grasp_edu.cli", *words)


def test_it_has_none_of_the_teachers_code(home):
    package = home / "installed/grasp_edu"
    teachers = ["grading", "marks", "exam", "handing_out", "hub", "adapter/generating.py", "release.py"]
    assert [name for name in teachers if (package / "course" / name).exists()] == []
    assert {path.stem for path in package.glob("cli/*.py")} == {"__init__", "__main__", "opening", "studying"}
    assert [path.name for path in package.glob("problems/lessons/*.py")] == ["__init__.py"]
    assert Secret.read(home / "teacher").versions == VERSIONS


def test_lab_check_progress_and_doctor_work(home):
    path = home / "my-course/exercises/own1/own1.ipynb"
    nbformat.write(fill_in(path, "ab123"), path)
    assert "5 of 5 checks pass" in command(home, "check", "own1").stdout
    hw1, own1 = (
        line for line in command(home, "progress").stdout.splitlines() if line.startswith(("hw", "own"))
    )
    assert ("not started" in hw1, "5 of 5" in own1) == (True, True), (hw1, own1)
    doctor = command(home, "doctor")
    assert (doctor.returncode, doctor.stderr) == (0, ""), doctor.stdout
    opened = command(home, "lab", "--version")  # JupyterLab starts with the course's settings, and exits
    assert (opened.returncode, "library differs" in opened.stdout) == (0, False), opened.stderr


def test_drills_work_and_nothing_draws_a_new_problem(home):
    answer = drill("03", 7).problem.answer
    code = f"from grasp_edu.problems import drill, generators\ndrill('03', 7).check({answer})\ngenerators()"
    done = as_student(home, "-c", code)
    assert done.stdout.startswith("Correct.") and "stay with your teacher" in done.stderr


def test_a_teachers_command_is_refused_in_one_sentence(home):
    (commands,) = _parser()._subparsers._group_actions
    assert set(commands.choices) - {"lab", "check", "progress", "doctor"} <= set(_TEACHERS_COMMANDS)
    done = command(home, "grade", "hw1", "class.zip")
    assert (done.returncode, done.stderr.count("\n"), "teacher's command" in done.stderr) == (2, 1, True)
