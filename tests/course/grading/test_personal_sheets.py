"""A class hands in own1, each with their own id, or with someone else's."""

import pytest
from bs4 import BeautifulSoup

from grasp_edu.cli import main
from grasp_edu.problems import generators
from tests.course.grading.classroom import after, cell, grade, write_files
from tests.course.grading.homework import course_with, released, solved

NAMES = ["sloping_face", "power_of_a_push", "net_wrench", "set_the_dials", "off_centre_lift"]


def problem(number, student):
    return generators()[NAMES[number - 1]].problem("sheet", student)


def sheet(typed, answers_of=None):
    """With an id typed in, and either the master's solutions or the values that are right for someone."""
    notebook = solved(name="own1") if answers_of is None else released("own1")
    cell(notebook, "own1-id").source = f"student = {typed!r}"
    for number in range(1, 6) if answers_of is not None else []:
        cell(
            notebook, f"own1-q{number}-answer"
        ).source = f"answer_{number} = {problem(number, answers_of).answer}"
    return notebook


def slipped():
    notebook, (fn, ft, mu) = sheet("ee", "ee"), problem(1, "ee").answer
    cell(notebook, "own1-q1-answer").source = f"answer_1 = {fn, -ft, mu}"
    cell(notebook, "own1-q2-answer").source = cell(released("own1"), "own1-q2-answer").source
    return notebook


# By login: the notebook, its score, its status and words of its note.
CLASS = {
    "aa": (sheet(" A A "), "100", "graded", ""),
    "bb": (sheet(7001, "7001"), "100", "graded", ""),
    "cc": (sheet("cc", "aa"), "0", "graded", ""),
    "dd": (sheet("..."), "100", "review", "has no id"),
    "ee": (slipped(), "79", "graded", ""),
    "ff": (sheet("ff"), "100", "review", "also on the sheet of gg_4806"),
    "gg": (sheet("ff", "ff"), "100", "review", "ff, is not known as this student's"),
    "hh": (after(sheet("hh"), "own1-q3-hidden", "student = 'zz'"), "100", "review", "id changes"),
    "jj": (sheet("Section A"), "100", "review", "not known"),
}
STUDENTS = {login: f"{login}_{4800 + number}" for number, login in enumerate(CLASS)}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    course = course_with(tmp_path_factory.mktemp("course"), "own1")
    rows = [
        f"Name {login},{4800 + n},00{7000 + n},{login}@example.edu,Section A,"
        for n, login in enumerate(CLASS)
    ]
    write_files(
        course, {"sheet.csv": "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section,own1 (3)", *rows])}
    )
    write_files(course, {f"in/{STUDENTS[login]}_9000_own1.ipynb": row[0] for login, row in CLASS.items()})
    return grade(course, "in", "--canvas", "sheet.csv", assignment="own1")


@pytest.mark.parametrize("login", CLASS)
def test_each_sheet_gets_its_result(run, login):
    _, score, status, words = CLASS[login]
    row = run.rows[STUDENTS[login]]
    assert (row["score"], row["status"], words in row["note"]) == (score, status, True), row["note"]


def test_feedback_works_out_the_students_own_problem_even_if_it_was_left_blank(run):
    first, second, *_ = BeautifulSoup(run.page(STUDENTS["ee"]), "html.parser").select("details:has(math)")
    assert problem(1, "ee").answer_text in first.text
    assert next(mistake.advice for mistake in problem(1, "ee").slips) in first.text
    assert problem(2, "ee").answer_text in second.text
    assert first.img["src"] != second.img["src"]


def test_the_visible_check_says_the_same_of_right_and_wrong_values(tmp_path, capsys):
    def said(notebook):
        status = main(["check", str(write_files(tmp_path, {"own1.ipynb": notebook}) / "own1.ipynb")])
        return status, capsys.readouterr().out

    assert said(sheet("aa", "aa")) == (right := said(sheet("aa", "bb")))
    assert (right[0], "has the id aa. Its checks pass any value" in right[1]) == (0, True)
    status, words = said(sheet("..."))
    assert (status, "FAIL   own1-id" in words) == (1, True)
