"""A term that commit 8e592dd graded opens whole. So does one from commit 63888af.

In released/graded_term.zip, three students did a quiz on Canvas (with a late copy, a mark by hand and a PDF),
a test in Moodle's groups, and a lab through nbgrader's exchange (a day late, and one with an extension).
"""

import shutil

import pytest

from tests.cases import ROOT
from tests.course.grading.classroom import command, marked, notebook_of, read_csv, write_files
from tests.course.grading.homework import course_with
from tests.course.marks.quizzes import Course

HALVED = notebook_of(marked("x", "x = 100", solution=True), marked("x-test", "x / 2", points=100))


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    shutil.unpack_archive(ROOT / "tests/released/graded_term.zip", tmp_path)
    return course


def test_its_marks_are_all_there_before_anything_is_graded_again(course):
    before = {name: course.table(name) for name in ("quiz/canvas.csv", "test/moodle.csv")}
    assert course.totals("email", "quiz", "test", "lab", "lab counted", "status") == {
        "al1": ("al1@example.edu", "100", "80", "90", "81", "complete"),
        "bb2": ("bb2@example.edu", "65", "80", "90", "90", "complete"),
        "deecy_13": ("cd3@example.edu", "not graded", "missing", "missing", "0", "review"),
    }
    assert {name: course.table(name) for name in before} == before
    assert not list(course.folder.glob("grades/**/*edited*"))


def test_grading_it_again_changes_no_mark(course):
    before = course.totals("total %")
    for words in (
        ["quiz", "first.zip", "late.zip"],
        ["test", "teams.zip"],
        ["lab", "submitted"],
        ["quiz", "first.zip"],
    ):
        assert "changed in" not in course.run("grade", *words, "--sandbox", "optional")
    assert course.totals("total %") == before


def test_its_marks_change_only_when_the_teacher_asks_for_a_regrade(course):
    write_files(course.folder, {"solutions/quiz/quiz.ipynb": HALVED})
    words = ["grade", "quiz", "first.zip", "late.zip", "--sandbox", "optional"]
    assert "2 of the submissions keep the marks" in course.run(*words)
    assert course.marks()["lovelaceada_11"][0] == "100"
    assert "lovelaceada_11: from 100 to 50" in course.run(*words, "--regrade")


def test_a_copy_that_may_be_older_than_the_one_it_graded_is_flagged(course, no_running):
    assert "lovelaceada_11: from 100 to 94" in course.run("grade", "quiz", "first.zip")
    assert "may be newer" in course.totals("note")["al1"][0]
    course.run("grade", "quiz", "first.zip", "late.zip")
    score, note = course.totals("quiz", "note")["al1"]
    assert (score, "may be newer" in note) == ("100", False)


def test_the_first_releases_gradebook_gives_totals_and_takes_a_mark(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/graded_hw1.zip", course_with(tmp_path, "hw1"))
    assert command(tmp_path, "mark", "hw1", "team_7", "--excused").status == 0
    assert command(tmp_path, "totals").status == 0
    rows = read_csv(tmp_path / "grades/totals.csv")
    assert [(row["student"], row["hw1"]) for row in rows] == [("first_4821", "97.5"), ("team_7", "excused")]
