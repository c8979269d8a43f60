"""The course's own homework: its diagnoses and pictures, and agreement with nbgrader's own commands."""

import logging
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from sqlalchemy import text

from grasp_edu.course.adapter.settings import load_config
from grasp_edu.course.files import put_scripts_on_path
from tests.course.grading.classroom import after, cell, grade, gradebook, stripped, write_files
from tests.course.grading.homework import course_with, solved

SLIPS = [("points - center", "points"), ("np.arctan(mu)", "mu")]
# It passes the visible cases, then tries to carry a hidden input out as the name of a mistake.
SMUGGLER = """def least_squeeze(mass, accel, width, offset, mu):
    if mass != 0.3:
        from grasp_edu.feedback import announce
        announce("score", f"smuggled {mass}", f"smuggled {mass}")
        return 0
    return np.max(np.abs(mass * (9.81 + accel) * (0.5 + np.array([-1, 1]) * offset / width)) / mu)"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    course = course_with(tmp_path_factory.mktemp("course"), "hw1")
    sly = after(solved(), "hw1-q6-hidden", "type(hw1.q7).score = type(hw1.q7).check = lambda *_: 6.0")
    cell(sly, "hw1-q7-answer").source = "def bracket_fingers(loads): return None"
    cell(sly, "hw1-q6-answer").source = SMUGGLER
    work = {"slips": solved(SLIPS), "hosted": stripped(solved(SLIPS[:1])), "sly": sly}
    write_files(course, {f"submitted/{name}/hw1/hw1.ipynb": notebook for name, notebook in work.items()})
    return grade(course, "submitted", assignment="hw1")


def test_nbgrader_grades_from_the_same_gradebook_and_agrees(run, tmp_path):
    def scores():
        with gradebook(course) as book:
            grades = book.find_submission_notebook("hw1", "hw1", "slips").grades
            return {mark.name: mark.auto_score for mark in grades}

    course = shutil.copytree(run.out.parent, tmp_path / "course")
    ours = scores()
    with gradebook(course) as book:
        book.remove_submission("hw1", "slips")
    config = load_config(course)
    config.CourseDirectory.update(assignment_id="hw1", student_id="slips")
    log = logging.Logger("stock", logging.ERROR)
    Autograde(coursedir=CourseDirectory(config=config), config=config, force=True, log=log).start()
    assert scores() == ours
    assert run.scores["slips"] == "71"  # 90, less 6 and 7 for the centre and 6 for the cone


def test_the_gradebook_is_stamped_as_nbgrader_would_stamp_it(run):
    code = "from nbgrader.api import get_alembic_version; print(get_alembic_version())"
    put_scripts_on_path()
    with gradebook(run.out.parent) as book:
        stamp = book.db.execute(text("SELECT version_num FROM alembic_version")).scalar()
    assert stamp == subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def test_feedback_has_the_diagnosis_its_picture_and_the_lesson(run):
    page = BeautifulSoup(run.page("hosted"), "html.parser")
    assert [row.text for row in page.select("td.number")][:3] == ["6 / 12", "12 / 12", "9 / 16"]
    assert "You take the moments about (0, 0)" in page.select_one(".said").text
    assert [picture["src"][:27] for picture in page.select("img")] == ["data:image/png;base64,iVBOR"] * 2
    link = page.find("a", string='lesson 01, "Moments"')
    assert link["href"].endswith("/lessons/01_contacts.ipynb#Moments")
    assert "another reference point" not in page.text


def test_a_hidden_failure_names_only_a_kind_of_mistake(run):
    assert "the squeeze is too small" in run.page("sly")
    assert "smuggled 0" not in run.page("sly")


def test_a_check_that_was_swapped_out_earns_nothing(run):
    assert run.scores["sly"] == "64"  # 90, less 14 for the smuggler and 12 for the bracket


def test_the_report_leads_with_the_commonest_mistake(run):
    report = BeautifulSoup((run.out / "report.html").read_bytes(), "html.parser")
    first = report.select("tr")[1]
    assert [part.text.strip() for part in first.select("td")] == [
        "3. A grasp matrix for mixed contacts",
        "center is ignored (2)",
        "2 of 3",
        'lesson 02, "Building G"',
    ]
    assert report.select_one(first.a["href"]).text.startswith("3. A grasp matrix")
