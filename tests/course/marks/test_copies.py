"""Which copy of a student's work counts."""

import pytest

from tests.cases import first_of
from tests.course.grading.classroom import notebook_of
from tests.course.marks.quizzes import Course, canvas_export, work

pytestmark = pytest.mark.usefixtures("no_running")
NAMES = {
    "plain": ("ada/quiz.ipynb", "ADA@example.edu.ipynb", "ada"),
    "canvas": ("ada_11_900_quiz.ipynb", "ada_LATE_11_950_quiz-1.ipynb", "ada_11"),
    "moodle": ("Ada_5_assignsubmission_file/a.ipynb", "Ada L_5_assignsubmission_file/a.ipynb", "Ada_5"),
}


def two_copies(folder, layout):
    course, (first, late, student) = Course(folder), NAMES[layout]
    course.put("first.zip", {first: work(94)})
    course.put("late.zip", {late: work(100)})
    return course, student


@pytest.mark.parametrize("layout", NAMES)
def test_the_newest_known_copy_counts_whichever_paths_are_named(tmp_path, layout):
    course, student = two_copies(tmp_path, layout)
    course.run("grade", "quiz", "first.zip", "late.zip")
    (tmp_path / "late.zip").unlink()
    said = course.run("grade", "quiz", "first.zip", "--regrade")
    assert course.marks() == {student: ("100", "graded")}
    assert f"still counts for: {student} (from late.zip)" in said and "changed in" not in said


@pytest.mark.parametrize("layout", first_of(NAMES))
def test_the_teacher_can_choose_an_older_copy_until_a_new_one_comes(tmp_path, layout):
    course, student = two_copies(tmp_path, layout)
    course.run("grade", "quiz", "first.zip")
    assert f"{student}: from 94 to 100" in course.run("grade", "quiz", "late.zip")
    assert f"{student}: from 100 to 94" in course.run("grade", "quiz", "first.zip", "--use-copy", student)
    course.run("grade", "quiz", "first.zip", "late.zip")
    assert course.marks()[student][0] == "94"
    course.run("grade", "quiz", course.put("third.zip", {NAMES[layout][1].replace("950", "990"): work(97)}))
    assert course.marks() == {student: ("97", "graded")}


def test_a_known_time_decides_over_the_order_of_the_paths(tmp_path):
    course, student = two_copies(tmp_path, "canvas")
    course.run("grade", "quiz", "late.zip", "first.zip")
    assert course.marks()[student][0] == "100"
    for name, score, day in [("new", 80, 9), ("old", 70, 8)]:
        files = {"bo/test/test.ipynb": work(score), "bo/test/timestamp.txt": f"2026-06-0{day} 10:00:00 UTC"}
        course.run("grade", "test", course.put(name, files))
    assert course.marks("test")["bo"][0] == "80"


def test_a_download_that_is_named_before_a_known_one_is_older(tmp_path):
    course, _ = two_copies(tmp_path, "plain")
    course.run("grade", "quiz", "late.zip")
    course.run("grade", "quiz", "first.zip", "late.zip")
    assert [row["score"] for row in course.rows().values()] == ["100"]


def test_another_assignments_download_is_refused_and_leaves_no_copy(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("in", {"ada.ipynb": work(90), "bo.ipynb": work(80)}))
    other = course.put("other", {"ada.ipynb": notebook_of(), "bo.ipynb": notebook_of()})
    assert "is one of quiz" in course.run("grade", "quiz", other, status=2)
    course.run("grade", "quiz")
    assert course.marks() == {"ada": ("90", "graded"), "bo": ("80", "graded")}


@pytest.mark.parametrize(
    ("first", "student"),
    [("team_7_4822_9002_quiz.ipynb", "team_7"), ("anon_aB3_9002_quiz.ipynb", "anon_aB3")],
)
def test_work_with_no_sure_id_is_in_no_upload_and_keeps_its_marks_once_it_has_one(tmp_path, first, student):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("a.zip", {first: work(90), "bo_4823_9003_quiz.ipynb": work(80)}))
    assert course.uploaded() == {"4823": "80"}
    course.mark_by_hand("quiz", student, 95)
    export = course.put("export.csv", canvas_export(("Team, Al", 4822, "al"), ("Bo", 4823, "bo")))
    course.run(
        "grade", "quiz", course.put("b.zip", {"team_7_4822_9002_quiz.ipynb": work(90)}), "--canvas", export
    )
    assert course.uploaded() == {"4822": "95", "4823": "80"}
    assert course.marks() == {student: ("95", "graded"), "bo_4823": ("80", "graded")}
