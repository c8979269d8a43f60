"""A student's first weeks, with a real install from the network. The tests run in the order written."""

import shutil

import nbformat
import pytest

from tests.course.grading.homework import solved

pytestmark = pytest.mark.sweep


def test_the_course_opens_at_the_first_lesson_with_no_network(laptop, first_week):
    with laptop.jupyterlab(first_week) as lab:
        assert "/lab/tree/lessons/00_start.ipynb" in lab.request("GET", "").url
        assert lab.request("GET", "api/contents/exercises/hw1/hw1.ipynb").json()["type"] == "notebook"
        assert lab.run_in_a_new_kernel("import grasp_edu; print(grasp_edu.__name__)") == "grasp_edu\n"
    assert (laptop.home / "my-course/lessons/00_start.ipynb").is_file()


def test_check_progress_and_doctor_need_no_activation(laptop, first_week):
    nbformat.write(solved(), laptop.home / "my-course/exercises/hw1/hw1.ipynb")
    assert "7 of 7 checks pass" in laptop.start(first_week, "check", "hw1", offline=True)
    assert "ready to hand in" in laptop.start(first_week, "progress", offline=True)
    assert "No problem found" in laptop.start(first_week, "doctor", offline=True)


def test_the_next_hand_out_brings_its_library_with_no_network(laptop, first_week, release):
    homework = laptop.home / "my-course/exercises/hw1/hw1.ipynb"
    nbformat.write(solved(), homework)
    answers = [cell.source for cell in solved().cells if cell.id.endswith("-answer")]
    second_week = release("hw2", laptop.home / "university/week 2/course")
    shutil.rmtree(first_week.parent)

    said = laptop.start(second_week, "--copy-only", offline=True)
    assert "Installing the library" in said
    assert "differs" not in said
    assert [
        cell.source for cell in nbformat.read(homework, 4).cells if cell.id.endswith("-answer")
    ] == answers
    assert "Not answered yet" in laptop.start(second_week, "check", "hw2", status=1, offline=True)
