"""A teacher on Windows, who has a clone and no make."""

import nbformat
import psutil
import pytest

from tests.course.grading.classroom import after, read_csv
from tests.course.grading.homework import released, solved
from tests.laptops.laptop import clone_into

STARTS_A_CHILD = """import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", "a submission's child"])"""


@pytest.fixture(scope="module")
def clone(laptop):
    clone = clone_into(laptop.home / "grasp edu")
    laptop.start(clone, "--copy-only")
    return clone


def test_a_clone_makes_a_copy_and_hands_out_the_course(laptop, clone):
    assert (clone / "my-course/lessons/00_start.ipynb").is_file()
    laptop.start(clone, "release", "--through", "00", "--to", "../hand out", offline=True)
    assert (laptop.home / "hand out/start.py").read_bytes() == (clone / "start.py").read_bytes()


def test_grading_gives_the_marks_and_leaves_no_process_or_folder(laptop, clone):
    (clone / "class").mkdir()
    nbformat.write(after(solved(), "hw1-q1-answer", STARTS_A_CHILD), clone / "class/zoë.ipynb")
    nbformat.write(released(), clone / "class/blank.ipynb")
    said = laptop.start(clone, "grade", "hw1", "class", "--sandbox", "optional", offline=True)

    written = next(cell for cell in released().cells if cell.id == "hw1-q8-answer").metadata.nbgrader.points
    scores = [float(row["score"]) for row in read_csv(clone / "grades/hw1/grades.csv")]
    assert sorted(scores) == [0, 100 - written], said
    commands = (process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"]))
    assert not any("a submission's child" in command for command in commands)
    assert (laptop.home / "Temp").is_dir()
    assert not list(laptop.home.glob("Temp/grasp-edu*"))
