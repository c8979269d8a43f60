"""The teacher runs a command again, leaves an option out, or names the wrong file."""

import pytest
from nbformat.v4 import new_code_cell

from grasp_edu.course.grading import command
from tests.course.grading.classroom import gradebook, notebook_of, read_csv, zipped
from tests.course.marks.quizzes import LATE_RULE, Course, TrustingSandbox, canvas_export, work, worksheet

pytestmark = pytest.mark.usefixtures("no_running")
ADA, BO = ("Ada", 11, "al1"), ("Bo", 12, "bb2")


class SandboxWithLimits(TrustingSandbox):
    def __init__(self, limits, *_):
        self.limits = limits


def test_the_limits_are_remembered_so_that_nothing_runs_again_with_less_time(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "Sandbox", SandboxWithLimits)
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(80)), "--timeout", 120, "--memory", 4000)
    assert "0 run now" in course.run("grade", "quiz")
    assert "1 run now" in course.run("grade", "quiz", "--timeout", 30)


def test_the_folder_of_results_is_remembered_so_that_it_never_holds_old_marks(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(80)), "--out", "results")
    course.mark_by_hand("quiz", "ada", 90)
    course.run("grade", "quiz")
    assert read_csv(tmp_path / "results/grades.csv")[0]["score"] == "90"


def test_the_column_of_a_canvas_export_is_remembered(tmp_path):
    course = Course(tmp_path)
    course.put("q.zip", {"ada_11_900_quiz.ipynb": work(80)})
    course.put("export.csv", canvas_export(ADA).replace("quiz (71)", "Week 1 (71)"))
    course.run("grade", "quiz", "q.zip", "--canvas", "export.csv", "--column", "Week 1")
    course.put("export.csv", canvas_export(ADA).replace("quiz (71)", "First week (71)"))
    course.run("grade", "quiz", "--canvas", "export.csv")
    assert course.table("quiz/canvas.csv")[-1]["First week (71)"] == "80"


def test_another_assignments_worksheet_is_refused_when_no_download_is_named(tmp_path):
    course = Course(tmp_path)
    course.put("q.zip", {"Ada_5_assignsubmission_file/a.ipynb": work(80)})
    course.run("grade", "quiz", "q.zip", "--moodle", course.put("q.csv", worksheet((5, "Ada", "al1@x.edu"))))
    other = course.put("t.csv", worksheet((25, "Ada", "al1@x.edu")))
    assert "same assignment" in course.run("grade", "quiz", "--moodle", other, status=2)
    assert course.totals("quiz") == {"Ada_5": ("80",)}


@pytest.mark.parametrize("odd", [{"zed.pdf": "%PDF"}, {"al.ipynb": "{"}, {"al.ipynb": work(10)}])
def test_another_assignments_download_is_refused_even_if_one_submission_is_odd(tmp_path, odd):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(90)))
    others = {f"{login}.ipynb": notebook_of() for login in ("ada", "bo", "cy")}
    others["di.zip"] = zipped({"test.ipynb": notebook_of()})
    said = course.run("grade", "quiz", course.put("other", others | odd), status=2)
    assert "Name that assignment's download" in said
    assert course.totals("quiz") == {"ada": ("90",)}


def test_a_few_notebooks_of_another_assignment_do_not_stop_the_rest(tmp_path):
    course = Course(tmp_path)
    other = notebook_of(new_code_cell("0"))
    course.run(
        "grade", "quiz", course.put("in", {"ada.ipynb": other, "bo.ipynb": other, "cy.ipynb": work(70)})
    )
    assert course.marks()["cy"] == ("70", "graded")


@pytest.mark.parametrize("path", ["ef3", "ef3.zip"])
def test_one_students_own_folder_can_be_named(tmp_path, path):
    course = Course(tmp_path)
    course.run(
        "grade", "quiz", course.put(path, {"quiz.ipynb": work(80), "helpers.py": "", "data/a.csv": ""})
    )
    assert course.marks() == {"ef3": ("80", "graded")}


def test_one_students_folder_from_the_exchange_keeps_its_time(tmp_path):
    course = Course(tmp_path, LATE_RULE)
    files = {
        "quiz/quiz.ipynb": work(80),
        "quiz/timestamp.txt": "2026-06-06 10:00",
        "test/test.ipynb": work(5),
    }
    course.run("grade", "quiz", course.put("submitted/ef3", files))
    assert course.marks() == {"ef3": ("72", "graded")}


def test_a_second_notebook_under_a_name_that_was_joined_to_a_student_is_flagged(tmp_path):
    course = Course(tmp_path)
    course.run("enrol", course.put("roster.csv", "al1\nbb2"))
    course.run("grade", "quiz", course.put("quiz.ipynb", work(80)))
    course.run("enrol", "--same", "quiz", "al1")
    assert course.marks()["quiz"] == ("80", "graded")
    assert "may be another student's" in course.run("grade", "quiz", course.put("quiz.ipynb", work(20)))
    assert course.marks()["quiz"] == ("20", "review")


@pytest.mark.parametrize("has_timestamp", [False, True])
def test_a_late_penalty_does_not_vanish_when_a_copy_with_no_time_follows(tmp_path, has_timestamp):
    course = Course(tmp_path, LATE_RULE)
    stamp = {"ada/quiz/timestamp.txt": "2026-06-06 10:00 UTC"} if has_timestamp else {}
    course.run(
        "grade", "quiz", course.put("in", {"ada/quiz/quiz.ipynb": work(80), "bo.ipynb": work(5)} | stamp)
    )
    if not has_timestamp:
        course.run("mark", "quiz", "ada", "--handed-in", "2026-06-06 10:00")
    assert course.marks()["ada"] == ("72", "graded")
    course.run("grade", "quiz", course.put("ada.ipynb", work(90)))
    assert course.marks()["ada"] == ("90", "review")
    assert "You gave the time of this work" not in course.rows()["ada"]["note"]
    course.run("mark", "quiz", "ada", "--handed-in", "2026-06-07 10:00")
    assert course.marks()["ada"] == ("72", "graded")


def test_a_member_who_hands_in_for_a_group_keeps_their_own_id_mark_and_page(tmp_path):
    course = Course(tmp_path)
    groups = course.put("groups.csv", "Login,Group\nal1,Team 1\nbb2,Team 1")
    course.run("grade", "quiz", course.put("al1.ipynb", work(80)), "--groups", groups)
    course.run("mark", "quiz", "al1", 66)
    assert course.marks() == {"al1": ("66", "graded"), "bb2": ("80", "graded")}
    assert "66" in course.page("al1")
    course.run("mark", "quiz", "team 1", 70)
    assert course.marks() == {"al1": ("70", "graded"), "bb2": ("70", "graded")}


def test_a_score_that_the_teacher_set_is_flagged_if_the_points_change(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(40)))
    course.run("mark", "quiz", "ada", 45)
    with gradebook(tmp_path) as book:
        book.find_grade_cell("x-test", "quiz", "quiz").max_score = 50
        book.db.commit()
    assert course.totals() == {"ada": ("90", "review")}


def test_a_platforms_mark_on_another_scale_is_also_given_in_the_courses_points(tmp_path):
    course = Course(tmp_path)
    course.put("export.csv", canvas_export((*ADA, "8.5"), points=10))
    course.put("q.zip", {"ada_11_900_quiz.ipynb": work(80)})
    assert "85 out of 100" in course.run("grade", "quiz", "q.zip", "--canvas", "export.csv")


def test_a_folder_is_refused_as_the_file_of_totals_and_is_not_remembered(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(80)))
    course.run("totals", "--out", "grades", status=2)
    course.run("mark", "quiz", "ada", 90)


def test_work_that_the_worksheet_shows_and_no_download_holds_is_flagged(tmp_path):
    course = Course(tmp_path)
    handed_in = ("Submitted for grading", "Friday, 5 June 2026, 4:00 PM")
    rows = [(5, "Ada", "al1@x.edu", *handed_in), (6, "Bo", "bb2@x.edu", *handed_in)]
    course.put("q.csv", worksheet(*rows, (7, "Cy", "cd3@x.edu", "No submission")))
    course.put("q.zip", {"Ada_5_assignsubmission_file/a.ipynb": work(80)})
    assert "Download the submissions again" in course.run("grade", "quiz", "q.zip", "--moodle", "q.csv")
    assert course.marks() == {
        "Ada_5": ("80", "graded"),
        "bb2@x.edu": ("0", "review"),
        "cd3@x.edu": ("0", "missing"),
    }


def test_forgetting_the_download_does_not_give_the_whole_class_zero(tmp_path):
    course = Course(tmp_path)
    course.run("grade", "quiz", course.put("ada.ipynb", work(80)))
    assert "Name the zip" in course.run("grade", "test", status=2)
    assert course.totals() == {"ada": ("80", "so far")}


def test_new_work_from_a_dropped_student_is_not_left_out_silently(tmp_path):
    course = Course(tmp_path)
    course.run("enrol", course.put("roster.csv", "al1\nbb2"), "--drop", "bb2")
    assert "enrol --undo bb2" in course.run("grade", "quiz", course.put("bb2.ipynb", work(80)))
    assert "enrol --undo" not in course.run("grade", "quiz", "bb2.ipynb")


def test_an_export_in_the_place_of_a_download_and_a_time_with_pm_get_advice(tmp_path):
    course = Course(tmp_path, LATE_RULE)
    course.run("grade", "quiz", course.put("ada.ipynb", work(80)))
    assert "--canvas" in course.run("grade", "quiz", course.put("export.csv", canvas_export(ADA)), status=2)
    assert "24-hour" in course.run("mark", "quiz", "ada", "--handed-in", "2026-06-06 10:30 pm", status=2)
