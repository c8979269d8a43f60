"""Excuses, scores that the teacher sets, and doubts that the teacher closes."""

import pytest

from tests.course.marks.quizzes import Course, canvas_export, work, worksheet

pytestmark = pytest.mark.usefixtures("no_running")
ADA, BO = ("Ada", 11, "al1"), ("Bo", 12, "bb2")


@pytest.fixture
def course(tmp_path):
    """Both have full marks for the test. Bo's quiz is a PDF."""
    course = Course(tmp_path)
    course.put("export.csv", canvas_export(ADA, BO))
    course.put("q.zip", {"ada_11_900_quiz.ipynb": work(80, "It timed out."), "bo_12_901_quiz.pdf": "%PDF"})
    course.put("t.zip", {"ada_11_902_test.ipynb": work(100), "bo_12_903_test.ipynb": work(100)})
    course.run("grade", "quiz", "q.zip", "--canvas", "export.csv")
    course.run("grade", "test", "t.zip", "--canvas", "export.csv")
    return course


def test_work_that_cannot_be_graded_is_no_better_than_missing_until_it_is_decided(course):
    assert (course.marks()["bo_12"], course.totals()["bo_12"]) == (("", "not graded"), ("50", "review"))
    assert "no score to accept" in course.run("mark", "quiz", "bb2", "--accept", status=2)
    assert "from not graded to 72.5" in course.run("mark", "quiz", "bb2", "--reason", "Read the PDF", "72,5")
    assert (course.marks()["bo_12"], course.uploaded()["12"]) == (("72.5", "graded"), "72.5")
    assert course.table("totals.csv")[1]["total %"] == "86.25"
    assert "Read the PDF" in course.rows()["bo_12"]["note"]
    assert "72.5 out of 100" in course.page("bo_12") and "Read the PDF" not in course.page("bo_12")
    assert "Read the PDF" in course.run("mark", "quiz", "bb2", "--undo")
    assert (course.marks()["bo_12"], course.totals()["bo_12"]) == (("", "not graded"), ("50", "review"))


def test_a_closed_doubt_stays_closed_until_the_work_changes(course):
    assert course.marks()["ada_11"] == ("80", "review")
    course.run("mark", "quiz", "ada_11", "--accept")
    course.run("grade", "quiz", "q.zip", "--regrade")
    assert (course.marks()["ada_11"], course.totals()["ada_11"]) == (("80", "graded"), ("90", "complete"))
    course.run("grade", "quiz", course.put("late.zip", {"ada_11_950_quiz.ipynb": work(85, "It timed out.")}))
    assert course.marks()["ada_11"] == ("85", "review")


def test_a_score_that_the_teacher_set_outlasts_new_work_and_is_then_flagged(course):
    course.run("mark", "quiz", "Bo", "60")
    course.run("grade", "quiz", course.put("late.zip", {"bo_12_950_quiz.ipynb": work(85)}))
    assert (course.marks()["bo_12"], "earns 85" in course.rows()["bo_12"]["note"]) == (("60", "review"), True)


def test_an_excuse_leaves_the_assignment_out_and_goes_to_canvas(course):
    course.run("mark", "quiz", "12", "--excused")
    assert (course.marks()["bo_12"], course.uploaded()["12"]) == (("", "excused"), "EX")
    assert course.totals("quiz", "total %", "status")["bo_12"] == ("excused", "100", "complete")
    assert "You are excused" in course.page("bo_12")


def test_an_excuse_in_any_later_export_counts_and_an_older_export_does_not_undo_it(course):
    course.run("grade", "test", "--canvas", course.put("newer.csv", canvas_export(ADA, (*BO, "EX"))))
    assert course.marks("quiz")["bo_12"] == ("", "excused")
    assert "older than an export" in course.run("grade", "quiz", "q.zip", "--canvas", "export.csv")
    assert (course.totals()["bo_12"], "12" in course.uploaded()) == (("100", "complete"), False)
    course.run("enrol", course.put("newest.csv", canvas_export(ADA, BO)))
    assert course.marks("quiz")["bo_12"] == ("", "not graded")


def test_a_mark_that_was_typed_on_the_platform_is_not_replaced_silently(course):
    course.run(
        "grade", "test", "--canvas", course.put("b.csv", canvas_export((*ADA, "", 100), (*BO, "", 93)))
    )
    assert course.marks("test") == {"ada_11": ("100", "graded"), "bo_12": ("100", "review")}
    course.mark_by_hand("test", "ada_11", 95)
    assert "ada_11: from 100 to 95" in course.run("totals")
    assert (course.marks("test")["ada_11"], course.uploaded("test")["11"]) == (("95", "graded"), "95")


def test_marks_can_be_set_before_anything_is_graded_and_nobody_else_is_then_missing(tmp_path):
    course = Course(tmp_path, names=["quiz"])
    course.run("enrol", course.put("roster.txt", "ada\nbob"))
    course.run("mark", "quiz", "ADA", "70")
    assert course.totals() == {"ada": ("70", "complete"), "bob": ("", "so far")}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["al1"], "Give one of these"),
        (["al1", "5", "--excused"], "Give one of these"),
        (["al1", "nan"], "not a score"),
        (["al1", "850"], "not a score"),
        (["al1", "--undo"], "nothing to undo"),
        (["al1", "--handed-in", "2026-06-05 10:00"], "no due date"),
        (["nobody", "5"], "No student is known as nobody"),
    ],
)
def test_a_bad_request_changes_nothing(course, words, complaint):
    before = course.rows()
    assert complaint in course.run("mark", "quiz", *words, status=2)
    course.run("totals")
    assert course.rows() == before


@pytest.mark.parametrize(
    ("outline", "status"),
    [
        ("[assignment.quiz]\nweight = 40\n[assignment.test]\nweight = 60", "so far"),
        ("", "so far"),
        ("[assignment.quiz]\nweight = 40", "complete"),
    ],
)
def test_a_total_is_so_far_while_anything_that_counts_is_still_to_come(tmp_path, outline, status):
    course = Course(tmp_path, outline)
    course.run("grade", "quiz", course.put("in", {"ada.ipynb": work(90)}))
    assert course.totals() == {"ada": ("90", status)}


def test_extra_credit_is_capped_only_for_moodle(tmp_path):
    course = Course(tmp_path, names=["quiz"])
    course.put("q.zip", {"Al_3_assignsubmission_file/q.ipynb": work(100)})
    course.run(
        "grade", "quiz", "q.zip", "--moodle", course.put("q.csv", worksheet((3, "Al", "al@example.edu")))
    )
    course.mark_by_hand("quiz", "Al_3", None, extra=5)
    assert "accepts for: Al_3 (105)" in course.run("grade", "quiz")
    assert (course.uploaded(platform="moodle"), course.totals()["Al_3"][0]) == ({"Al": "100"}, "105")
    assert "accepts for: Al_3 (110)" in course.run("mark", "quiz", "al", "110")
