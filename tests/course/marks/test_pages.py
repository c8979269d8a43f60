"""The feedback that goes back through each platform, and the class report."""

import io
import zipfile

import nbformat
import pytest

from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.pages import Pages
from tests.course.grading.classroom import answered, blank, cell, grade, new_course, write_files, zipped
from tests.course.marks.quizzes import Course, work, worksheet


def test_canvas_feedback_is_the_kind_of_file_that_canvas_will_name_it(tmp_path, no_running):
    course = Course(tmp_path)
    files = {
        "al_1_900_helpers.py": "",
        "al_1_901_quiz.ipynb": work(90),
        "bo_2_902_work.zip": zipped({"a.pdf": ""}),
        "cy_3_903_quiz.py": "",
        "di_4_904_quiz.pdf": "%PDF",
    }
    assert "no zip has them: di_4" in course.run("grade", "quiz", course.put("q.zip", files))
    with zipfile.ZipFile(tmp_path / "grades/quiz/canvas-feedback.zip") as archive:
        sent = {name: archive.read(name) for name in archive.namelist()}
    notebook = nbformat.reads(sent.pop("al_1_901_quiz-feedback.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "<b>90</b> out of 100" in notebook.cells[0].source
    assert zipfile.ZipFile(io.BytesIO(sent.pop("bo_2_902_quiz-feedback.zip"))).namelist() == [
        "quiz-feedback.html"
    ]
    text = sent.pop("cy_3_903_quiz-feedback.txt").decode()
    assert ("This could not be graded." in text, "<" in text, sent) == (True, False, {})


def test_moodles_advice_gives_the_order_and_the_box(tmp_path, no_running):
    course = Course(tmp_path)
    course.put("q.zip", {"Al_3_assignsubmission_file/q.ipynb": work(100)})
    said = course.run(
        "grade", "quiz", "q.zip", "--moodle", course.put("q.csv", worksheet((3, "Al", "a@b.edu")))
    )
    assert "moodle.csv first" in said and 'Then tick "Allow updating records' in said


@pytest.mark.parametrize(
    ("reference", "address"),
    [
        ('lesson 03b, "My part"', "03b_mine.ipynb#My-part"),
        ('lesson 03, "A sizing job"', "03_internal_forces.ipynb#A-sizing-job"),
        ('lesson 03, "My part"', "03_extra.ipynb#My-part"),
        ("lesson 7", "07_epsilon.ipynb"),
        ("lesson 101", "101_later.ipynb"),
        ("lesson screws", "screws.ipynb"),
        ("lesson 04c", None),
        ("", None),
    ],
)
def test_a_link_leads_to_the_lesson_that_is_named(tmp_path, reference, address):
    own = {
        f"lessons/{name}.ipynb": '"## My part"' for name in ("03b_mine", "03_extra", "101_later", "screws")
    }
    pages = Pages(load_master(write_files(new_course(tmp_path), own), "sums"), tmp_path, "here")
    assert pages.address(reference) == (address and f"here/{address}")


def test_the_report_puts_the_commonest_mistake_before_blank_and_unmarked_answers(tmp_path):
    stub, wrong_root = (
        cell(blank(), "double").source,
        "def root(x): return 3 if x == 9 else x**0.5 + (x == 4)",
    )
    files = {f"in/s{number}.ipynb": answered(double=stub, root=wrong_root) for number in range(2)}
    files["in/s2.ipynb"] = answered(double=stub, why="YOUR ANSWER HERE")
    grade(write_files(new_course(tmp_path), files), "in", out="grades/sums")
    report = Course(tmp_path).html("sums/report.html")
    assert [row.td.text for row in report.select("#next tr:has(td)")] == ["Roots"]
    assert "a visible test fails (2)" in report.select_one("#next").text
    assert report.select_one("#blank").text == "Most often left blank: Doubling (3); Why (1)."
