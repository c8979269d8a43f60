"""Nothing is lost: reruns, interruptions, a changed master and the teacher's own marks."""

import shutil
import sqlite3

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell

from grasp_edu.course.adapter.assignment_book import AssignmentBook
from grasp_edu.course.grading import marking
from grasp_edu.course.running import process, sandbox
from tests.course.grading.classroom import (
    after,
    answered,
    cell,
    command,
    grade,
    gradebook,
    marked,
    new_course,
    notebook_of,
    tiny,
    without,
    write_files,
)

MASTER = "solutions/sums/sums.ipynb"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = write_files(new_course(tmp_path_factory.mktemp("course")), {"in/ada/sums.ipynb": tiny()})
    assert grade(course, "in").scores == {"ada": "8"}
    with gradebook(course) as book:
        mark = book.find_grade("why", "sums", "sums", "ada")
        mark.manual_score, mark.needs_manual_grade = 1.5, False
        book.find_comment("why", "sums", "sums", "ada").manual_comment = "Nearly."
        book.db.commit()
    return course


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def test_a_rerun_runs_nothing_and_exports_the_teachers_marks(course):
    run = grade(course, "in")
    assert "0 run now, 1 unchanged" in run.said
    assert (run.scores, run.rows["ada"]["note"]) == ({"ada": "9.5"}, "")
    assert "Nearly." in run.page("ada")
    with gradebook(course) as book:
        assert book.find_submission("sums", "ada").score == 9.5


def test_a_run_on_part_of_the_class_keeps_the_rest_of_it(course):
    run = grade(course, write_files(course / "late", {"bo.pdf": "%PDF"}))
    assert run.scores == {"ada": "9.5", "bo": ""}
    assert "Nearly." in run.page("ada")


def test_a_copy_is_graded_again_when_its_download_is_gone(course):
    shutil.rmtree(course / "in")
    master = tiny(master=True)
    cell(master, "double-test").metadata.nbgrader.points = 14
    run = command(
        write_files(course, {MASTER: master}), "grade", "sums", "--out", "out", "--sandbox", "optional"
    )
    assert (run.scores, "ada: from 8 to 19.5" in run.said) == ({"ada": "19.5"}, True)


def test_a_comment_with_no_mark_is_flagged(course):
    with gradebook(course) as book:
        mark = book.find_grade("why", "sums", "sums", "ada")
        mark.manual_score, mark.needs_manual_grade = None, True
        book.db.commit()
    row = grade(course, "in").rows["ada"]
    assert (row["status"], "your comment but no mark" in row["note"]) == ("review", True)


def test_a_comment_is_rendered_and_its_html_stays_text(course):
    with gradebook(course) as book:
        book.find_comment("why", "sums", "sums", "ada").manual_comment = "- **Good**: $\\mu<1$ <b>, $5 or $6"
        book.db.commit()
    comment = BeautifulSoup(grade(course, "in").page("ada"), "html.parser").select_one(".comment li")
    assert (comment.strong.text, comment.math.text, comment.b) == ("Good", "μ<1", None)
    assert comment.text.endswith("<b>, $5 or $6")


def test_a_broken_resubmission_clears_the_score_and_a_new_answer_is_flagged(course):
    write_files(course, {"in/ada/sums.ipynb": "{"})
    run = grade(course, "in")
    assert run.scores == {"ada": ""}
    assert "earlier score is cleared" in run.rows["ada"]["note"]
    assert "9.5" not in run.page("ada")
    with gradebook(course) as book:
        assert book.find_submission("sums", "ada").score == 1.5

    write_files(course, {"in/ada/sums.ipynb": answered(why="Another thought.")})
    row = grade(course, "in").rows["ada"]
    assert (row["score"], row["status"]) == ("9.5", "review")
    assert "changed after you marked why" in row["note"]


def test_a_changed_master_is_graded_again_and_keeps_the_marks(course):
    master = after(without(tiny(master=True), "root-test"), "root", marked("new", "root(0)\n5.0", points=6))
    cell(master, "double-test").metadata.nbgrader.points = 14
    cell(master, "why").metadata.nbgrader.points = 1
    row = grade(write_files(course, {MASTER: master}), "in").rows["ada"]
    assert (row["score"], row["max_score"], row["status"]) == ("23.5", "24", "review")
    assert row["note"].startswith("Your mark for why is more than it is now worth.")


def test_a_master_that_would_lose_marks_or_fails_itself_is_refused(course):
    run = grade(write_files(course, {MASTER: without(tiny(master=True), "why")}), "in")
    assert (run.status, "ada's work" in run.said) == (2, True)
    run = grade(write_files(course, {MASTER: tiny(master=True), "solutions/sums/given.py": "1/0"}), "in")
    assert (run.status, "ZeroDivisionError" in run.said) == (2, True)
    with gradebook(course) as book:
        assert book.find_submission("sums", "ada").score == 9.5


def test_an_interrupted_run_resumes(course, monkeypatch):
    write_files(course, {"in/bo/sums.ipynb": tiny(), "in/cy/sums.ipynb": tiny()})
    save = AssignmentBook.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(AssignmentBook, "save", save_and_stop)
        assert grade(course, "in", "--jobs", 1).status == 130
    run = grade(course, "in")
    assert "1 run now, 2 unchanged" in run.said
    assert run.scores == {"ada": "9.5", "bo": "8", "cy": "8"}


def test_a_fault_of_the_grader_is_not_a_zero_and_is_retried(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(marking, "choose_work", lambda *_: 1 / 0)
        assert grade(course, "in", "--regrade").scores == {"ada": ""}
    row = grade(course, "in").rows["ada"]
    assert (row["score"], row["status"]) == ("9.5", "graded")


def test_an_edited_sheet_is_set_aside(course):
    (course / "out/grades.csv").write_text("my own marks")
    assert "grades-edited-1.csv" in grade(course, "in").said
    assert (course / "out/grades-edited-1.csv").read_text() == "my own marks"
    assert "edited" not in grade(course, "in").said


def test_two_runs_cannot_share_a_gradebook(course):
    other = sqlite3.connect(course / "autograded/.lock")
    other.execute("BEGIN EXCLUSIVE")
    assert "Another `grasp-edu grade`" in grade(course, "in").said
    other.close()


def test_it_works_with_no_fork_and_no_bubblewrap_and_says_so(course, monkeypatch):
    for module in (sandbox, process):
        monkeypatch.setattr(module, "CAN_FORK", False)
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    write_files(course, {"in/ada/sums.ipynb": answered(double="import os\ndef double(x): os._exit(1)")})
    run = grade(course, "in")
    assert "No sandbox" in run.said
    assert run.scores == {"ada": "5.5"}


def test_an_assignment_may_have_two_notebooks_a_task_and_a_plot(course):
    def extra(source):
        task = marked("talk", "Give a talk.", points=5, new=new_markdown_cell)
        task.metadata.nbgrader.update(grade=False, task=True)
        return notebook_of(
            marked("x", source, solution=True), marked("x-test", "assert x == 1", points=7), task
        )

    write_files(course, {"solutions/sums/extra.ipynb": extra("x = 1"), "in/bo/a.ipynb": tiny()})
    write_files(
        course,
        {
            "in/ada/b.ipynb": extra(
                "%matplotlib inline\nfrom matplotlib import pyplot\npyplot.plot([1])\nx = 1"
            )
        },
    )
    run = grade(course, "in")
    assert run.scores == {"ada": "16.5", "bo": "8"}
    assert "talk is not marked yet" in run.rows["ada"]["note"]
    assert "extra.ipynb was not handed in" in run.rows["bo"]["note"]
    assert "image/png" in (course / "autograded/ada/sums/extra.ipynb").read_text()


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["in"], {"assignment": "hw9"}, "It has: sums"),
        (["nowhere"], {}, "does not exist"),
        (["nbgrader_config.py"], {}, "not a folder or a whole zip"),
        (["."], {}, "holds only submissions"),
        (["in"], {"out": "in/out"}, "among the submissions"),
        (["in"], {"out": "nbgrader_config.py"}, "another --out"),
        (["in", "--jobs", 0], {}, "--jobs must be"),
        (["in", "--column", "Grade"], {}, "--canvas or --moodle"),
        (["in", "--moodle", "out/grades.csv"], {}, "grading worksheet"),
    ],
)
def test_bad_input_gets_one_clear_line(graded, arguments, settings, words):
    run = grade(graded, *arguments, **settings)
    assert run.status == 2
    assert words in run.said
