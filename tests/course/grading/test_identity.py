"""Marks follow the platform's id: through a new name, a late copy, and an upgrade."""

import zipfile

import pytest

from tests.cases import ROOT, first_of
from tests.course.grading.classroom import (
    DOUBLE,
    answered,
    grade,
    gradebook,
    new_course,
    read_csv,
    tiny,
    write_files,
)
from tests.course.grading.homework import course_with

WRONG = answered(double="def double(x): return x")
SHEET = """Student,ID,SIS Login ID,Section,sums (5)
Points Possible,,,,10
"New, Name",4821,nn,A,
"Bee, Bo",4822,bb,A,
"""


def test_a_new_name_keeps_the_teachers_marks(tmp_path):
    course = write_files(new_course(tmp_path), {"in/old_4821_9001_sums.ipynb": tiny(), "sheet.csv": SHEET})
    grade(course, "in")
    with gradebook(course) as book:
        mark = book.find_grade("why", "sums", "sums", "old_4821")
        mark.manual_score, mark.needs_manual_grade = 2, False
        book.db.commit()
    (course / "in/old_4821_9001_sums.ipynb").rename(course / "in/newname_4821_9001_sums.ipynb")
    run = grade(course, "in", "--canvas", "sheet.csv")
    assert (run.scores, "0 run now" in run.said) == ({"bb": "0", "old_4821": "10"}, True)
    assert list(read_csv(run.out / "canvas.csv")[1].values()) == ["New, Name", "4821", "nn", "A", "10"]
    assert "feedback for New, Name" in run.page("old_4821")
    assert "never rescales" not in run.said


@pytest.mark.parametrize(
    "late", first_of(["newname_LATE_4821_9500_sums.ipynb", "old_4821.ipynb", "nn.ipynb"])
)
def test_a_later_copy_replaces_the_first_and_a_late_student_is_added(tmp_path, late):
    files = {"in/old_4821_9001_sums.ipynb": WRONG, late: tiny(), "more/bo_4822_9600_sums.ipynb": WRONG}
    course = write_files(new_course(tmp_path), files | {"sheet.csv": SHEET})
    run = grade(course, "in", late, "more", "--canvas", "sheet.csv")
    assert [(row["ID"], row["sums (5)"]) for row in read_csv(run.out / "canvas.csv")[1:]] == [
        ("4821", "8"),
        ("4822", "4"),
    ]
    assert len(run.rows) == 2


def test_a_module_that_canvas_renamed_is_still_imported(tmp_path):
    files = {
        "in/a_4821_9001_sums-1.ipynb": answered(double="from helpers import double"),
        "in/a_4821_9002_helpers-1.py": "from deeper import double",
        "in/a_4821_9003_deeper-0b1e5f0a-1111-2222-3333-0123456789ab.py": DOUBLE,
    }
    row = grade(write_files(new_course(tmp_path), files), "in").rows["a_4821"]
    assert (row["score"], "helpers-1.py was read as helpers.py" in row["note"]) == ("8", True)


def test_a_class_graded_by_the_first_release_keeps_its_marks(tmp_path):
    """The zip holds two submissions, and the gradebook and autograded/ as commit 63888af wrote them."""
    course = course_with(tmp_path, "hw1")
    with zipfile.ZipFile(ROOT / "tests/released/graded_hw1.zip") as released:
        released.extractall(course)
    export = "Student,ID,Section,hw1 (1)\nFirst,4821,A,\nTeam,4822,A,"
    run = grade(write_files(course, {"export.csv": export}), "in", "--canvas", "export.csv", assignment="hw1")
    assert (run.rows["first_4821"]["score"], run.rows["first_4821"]["status"]) == ("97.5", "graded")
    assert "Name the cost." in run.page("first_4821")
    # That release took the 7 of team_7_4822 for the id.
    assert [row["ID"] for row in read_csv(run.out / "canvas.csv")] == ["4821", "4822"]
    with gradebook(course) as book:
        assert book.find_grade("hw1-q8-answer", "hw1", "hw1", "team_7").manual_score == 4
        assert float(run.scores["team_7"]) == book.find_submission("hw1", "team_7").score
