"""A class hands in the tabletop experiment: its marks, its chart, and its identical data."""

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from grasp_edu.course.grading.measurements import Axis
from tests.cases import ROOT
from tests.checks.test_experiment import OFFSETS, TURNS, readings
from tests.course.grading.classroom import cell, grade, write_files
from tests.course.grading.homework import course_with


def submission(measured=None, change=("", "")):
    notebook = nbformat.read(ROOT / "exercises/experiment/experiment.ipynb", 4)
    master = nbformat.read(ROOT / "solutions/experiment/experiment.ipynb", 4)
    for name in (f"experiment-q{number}-answer" for number in range(1, 7)):
        cell(notebook, name).source = cell(master, name).source
    cell(notebook, "experiment-q6-answer").source = cell(master, "experiment-q6-answer").source.replace(
        *change
    )
    if measured:
        plain = {key: np.array(value).tolist() for key, value in measured.items()}
        cell(notebook, "experiment-q1-answer").source = f"def my_readings(): return {plain}"
    return notebook


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    course = course_with(tmp_path_factory.mktemp("course"), "experiment")
    work = {
        "honest": submission(readings()),
        "reordered": submission(readings(OFFSETS[::-1], TURNS[::-1], width=231)),
        "contrary": submission(readings(turns=-TURNS)),
        "swapped": submission(readings(turns=TURNS + 1), ("offset, depth, radius", "offset, radius, depth")),
        "radians": submission(readings(turns=np.radians(TURNS))),
        "example": submission(),
        "blank": nbformat.read(ROOT / "exercises/experiment/experiment.ipynb", 4),
    }
    write_files(
        course, {f"submitted/{name}/experiment/experiment.ipynb": each for name, each in work.items()}
    )
    return grade(course, "submitted", assignment="experiment")


@pytest.fixture(scope="module")
def report(run):
    return BeautifulSoup((run.out / "report.html").read_text(encoding="utf-8"), "html.parser")


def test_marks_follow_the_analysis_and_not_the_agreement(run):
    expected = {"honest": 80, "reordered": 80, "contrary": 80, "example": 80, "swapped": 75, "radians": 50}
    assert {name: float(score) for name, score in run.scores.items()} == expected | {"blank": 0}


def test_the_chart_holds_everyone_whose_readings_can_be_used(report):
    assert "measurements from 5 of the submissions" in report.text
    chart = report.find("svg", class_="measurements")
    assert "measured turn (°) against predicted turn (°)" in chart["aria-label"]
    dots = np.array([(dot["cx"], dot["cy"]) for dot in chart("circle")], dtype=float)
    line = np.array([pair.split(",") for pair in chart.polyline["points"].split()], dtype=float)
    misses = np.abs(np.polyval(np.polyfit(*line.T, 1), dots[:, 0]) - dots[:, 1])
    assert len(dots) == 25
    assert (misses > 100).sum() == 4  # the off-centre pushes of the student whose book turned the other way


@pytest.mark.parametrize(
    "values", [[-24.6, 25], [0.0012, 0.0031], [7, 7], [0], [-3e6, 1], [1, 2, float("nan")]]
)
def test_an_axis_spans_its_values_with_a_few_ticks(values):
    axis = Axis(values, 400, 15)
    assert 2 <= len(axis.ticks) <= 11
    assert all(15 <= axis.place(value) <= 400 for value in values[:2])


def test_only_identical_readings_are_flagged_and_only_to_the_teacher(run, report):
    rows = [[part.text for part in row("td")] for row in report("tr") if "identical" in row.text]
    assert [row[:2] for row in rows] == [["honest", "review"], ["reordered", "review"]]
    assert "identical to those of reordered." in rows[0][2]
    assert "reordered" not in (run.out / "feedback/honest.html").read_text(encoding="utf-8")


def test_the_teacher_is_told_of_the_masters_example_and_of_a_doubtful_unit(report):
    assert report.text.count("those of the master's own example") == 1
    assert "taken for radians" in report.text
