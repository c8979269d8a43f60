"""A class hands in the project with files of their own, and is graded from each platform's zip."""

import contextlib

import nbformat
import numpy as np
import pytest

from grasp_edu import shapes
from grasp_edu.cli import main
from grasp_edu.course.grading.master import load_master
from grasp_edu.course.running.align import solved_steps
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.cases import ROOT
from tests.course.grading.classroom import cell, grade, write_files, zipped
from tests.course.grading.homework import course_with, released, solved

FAR_KNUCKLE = ("around *= 1.2 * job.part.radius", "around *= 1")
HOOK = [(0, 0), (90, 0), (90, 60), (62, 60), (62, 26), (28, 26), (28, 44), (0, 44)]


def drawing(scale=1):
    corners = " ".join(f"{scale * x},{scale * y}" for x, y in HOOK)
    page = 'xmlns="http://www.w3.org/2000/svg" width="200mm" height="200mm" viewBox="0 0 200 200"'
    return f'<svg {page}><polygon points="{corners}"/></svg>'


def project(student, part, route="grasp", slips=()):
    notebook = solved(slips, "project")
    cell(notebook, "project-id").source = f"student = {student!r}"
    cell(notebook, "project-job-answer").source = f"part = {part}\nroute, task = {route!r}, 'carry'"
    return notebook


def from_earlier_statement(notebook):
    """The first release of the project gave the knuckle no greatest distance."""
    statement = next(each for each in notebook.cells if each.id == "project-sizes-text")
    statement.source = "## 5. The hardware\n\nChoose it, at least `1.2 * job.part.radius` from the centroid."
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return course_with(tmp_path_factory.mktemp("course"), "project")


@pytest.fixture(scope="module")
def canvas(course):
    mesh = shapes.modelling.extruded(np.divide(HOOK, 1000), 0.04).to_stl(course / "hook.stl").read_bytes()
    files = {
        "ada_11_901_project-1.ipynb": project("11", 'shapes.load("parts/My hook-2.stl", units="mm")'),
        "ada_11_902_My hook-2-1.STL": mesh,
        "bo_12_903_project.ipynb": project("12", 'shapes.load("My hook-2.stl", units="mm")'),
        "cy_13_904_project.ipynb": project("13", r'shapes.load(r"C:\Users\cy\hook.svg")', "fixture"),
        "cy_13_905_hook.svg": drawing(),
        "di_14_906_project.ipynb": project(
            "14",
            '"planar"',
            "fixture",
            [
                (
                    "for grasp, pushes, times in tests\n]",
                    "for grasp, pushes, times in tests\n]\noutcomes[0] = 'escapes'",
                )
            ],
        ),
        "ed_15_907_project.ipynb": released("project"),
        "flo_16_908_project.ipynb": project("16", '"planar"', slips=[FAR_KNUCKLE]),
        "gus_17_909_project.ipynb": from_earlier_statement(project("17", '"planar"', slips=[FAR_KNUCKLE])),
        "hal_18_910_project.ipynb": project("18", '"planar"', slips=[("return 1.5 * np", "return np")]),
    }
    write_files(course, {"canvas.zip": zipped(files)})
    return grade(course, "canvas.zip", "--timeout", 120, assignment="project")


@pytest.mark.parametrize(
    ("student", "score", "status", "words"),
    [
        ("ada_11", "70", "graded", "My hook-2-1.STL was read"),
        ("bo_12", "0", "review", "reads My hook-2.stl, which is not with it"),
        ("cy_13", "70", "review", "a path on another computer"),
        ("di_14", "66", "review", "the engines differ"),
        ("ed_15", "0", "review", "Nothing is answered"),
        ("flo_16", "60", "graded", ""),
        ("gus_17", "70", "review", "has an earlier statement"),
        ("hal_18", "60", "graded", ""),
    ],
)
def test_each_project_in_a_canvas_zip_gets_its_result(canvas, student, score, status, words):
    row = canvas.rows[student]
    assert (row["score"], row["status"], words in row["note"]) == (score, status, True), row["note"]
    assert "itself broke" not in row["note"]


def test_the_feedback_names_a_mistake_that_the_students_check_let_pass(canvas):
    assert "no safety factor" in canvas.page("hal_18")
    assert "the knuckle is too far away" in canvas.page("flo_16")


def test_no_check_runs_in_the_students_process(canvas, tmp_path):
    assert "cannot be confirmed" not in canvas.said
    master = load_master(ROOT, "project")
    slots, sandbox = master.notebooks["project"], Sandbox(ResourceLimits(60), None, tmp_path)
    with contextlib.closing(Engine(slots, master.files, sandbox, judge_files=master.judge_files)) as engine:
        run = engine.run_trusted(solved_steps(slots), hidden=True)
    assert run.in_judge == {slot.name for slot in slots if slot.is_test} != set()


def test_a_student_is_told_of_a_missing_file_and_not_of_the_rubric(canvas):
    assert "Hand in My hook-2.stl beside the notebook" in canvas.page("bo_12")
    assert "Rubric" not in canvas.page("ada_11")


def test_the_teacher_sees_the_part_beside_the_report(canvas, course):
    marked = nbformat.read(course / "autograded/ada_11/project/project.ipynb", 4)
    for name in ("project-job-check", "project-contacts-check"):
        assert any("image/png" in output.get("data", {}) for output in cell(marked, name).outputs)
    assert cell(marked, "project-differences-answer").source == "My answer."


@pytest.mark.sweep
def test_from_moodle_a_changed_part_is_graded_again(course):
    def graded(scale):
        own = {
            "project/project.ipynb": project("21", 'shapes.load("hook.svg")'),
            "project/hook.svg": drawing(scale),
        }
        files = {"Fay Ng_21_assignsubmission_file/project.zip": zipped(own)}
        write_files(course, {"moodle.zip": zipped(files)})
        return grade(course, "moodle.zip", "--timeout", 120, assignment="project", out="moodle")

    assert graded(1).scores["Fay Ng_21"] == "70"
    again = graded(0.1)
    assert (again.scores["Fay Ng_21"], again.rows["Fay Ng_21"]["status"]) == ("0", "review")
    assert "too small a part" in again.page("Fay Ng_21")


def test_check_names_the_files_to_hand_in_and_warns_of_a_path(tmp_path, capsys):
    notebook = project("ab123", 'shapes.load("hook.svg")')
    cell(notebook, "project-sizes-answer").source += "\nsizes = sizes / 1.5  # wrong, but of the right form"
    cell(notebook, "project-loads-answer").source += f"\nspare = shapes.load({str(tmp_path / 'spare.svg')!r})"
    write_files(tmp_path, {"project.ipynb": notebook, "hook.svg": drawing(), "spare.svg": drawing()})
    assert main(["check", str(tmp_path / "project.ipynb"), "--timeout", "120"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "10 of 10 checks pass." in said and "hand them in too: hook.svg The file" in said
    assert 'call it just "spare.svg"' in said and "any value of the right form" not in said
