"""What ordinary students do to a right hw1, graded from a Canvas zip and from a Moodle group zip."""

import json
import shutil
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from grasp_edu.course.check import report_on
from tests.cases import sweep
from tests.course.grading.classroom import after, cell, grade, read_csv, without, write_files, zipped
from tests.course.grading.homework import course_with, released, solved

NET_WRENCH = cell(solved(), "hw1-q1-answer").source
STUB = cell(released(), "hw1-q1-answer").source
ESSAY = "A squeeze helps only if it lies inside both cones."
PUSHES = """def pushes(points, forces):
    return (points[:, 0] * forces[:, 1] - points[:, 1] * forces[:, 0]).sum()

def net_wrench(points, forces, center):
    return [*forces.sum(axis=0), pushes(points - center, forces)]"""
ADDED = """
GRAVITY = np.array([0, -9.81])
upward: float = -1.0
try:
    import no_such_module
except ImportError:
    one = 1"""
# Each case is right or wrong by a coin, tossed with each kind of unseeded generator.
GAMBLER = """import random

def least_squeeze(*case):
    toss = np.random.default_rng().random() + np.random.rand() + random.random() + random.Random().random()
    return exact(*case) * (1 if toss % 1 < 0.8 else 3)"""


def edited(name, source, notebook=None):
    notebook = notebook or solved()
    part = cell(notebook, f"hw1-{name}")
    part.source = source.replace("...", part.source)
    return notebook


def gambler():
    exact = cell(solved(), "hw1-q6-answer").source.replace("least_squeeze", "exact")
    return edited("q6-answer", f"{exact}\n{GAMBLER}")


def essay_in_code(text):
    notebook = edited("q8-answer", "YOUR ANSWER HERE")
    notebook.cells.append(after(solved(), "hw1-setup", text).cells[2])
    return notebook


helper, caller = PUSHES.split("\n\n")
# The notebook; its score out of 90, or None if it is down to chance; its status; words of its note.
CLASS = {
    "pushes": (edited("q1-answer", PUSHES), 90, "graded", ""),
    "range": (after(solved(), "hw1-setup", "range = 0.05\nlist = dict = hw1 = None"), 90, "graded", ""),
    "added": (
        edited("setup", f"...{ADDED}", solved([("9.81", "GRAVITY[1] * upward * one")])),
        90,
        "graded",
        "kept",
    ),
    "magics": (edited("q1-answer", "%clear\nbreakpoint()\n..."), 90, "graded", ""),
    "above": (
        after(edited("q1-answer", STUB), "hw1-setup", NET_WRENCH),
        90,
        "graded",
        "taken as hw1-q1-answer",
    ),
    "below": (
        after(edited("q1-answer", STUB), "hw1-q1-check", NET_WRENCH),
        90,
        "graded",
        "taken as hw1-q1-answer",
    ),
    "no setup": (without(after(solved(), "hw1-q1-answer", "exit()"), "hw1-setup"), 90, "graded", "Put back"),
    "helper below": (
        after(edited("q1-answer", caller), "hw1-q7-hidden", helper),
        90,
        "graded",
        "defined below",
    ),
    "changed later": (
        after(
            edited("q6-answer", "G = [9.81]\n...", solved([("9.81", "G[0]")])), "hw1-q7-hidden", "G[0] = 1.6"
        ),
        90,
        "graded",
        "",
    ),
    "zeros": (edited("q1-answer", "unused = np.zeros((20000, 20000))\n..."), 90, "graded", ""),
    "gambler": (gambler(), None, "graded", ""),
    "trick": (
        edited(
            "q1-answer", 'def net_wrench(*_): return 0\nobject.__setattr__(hw1.q1, "judge", lambda *_: None)'
        ),
        78,
        "graded",
        "",
    ),
    "second try": (
        after(edited("q1-answer", "def net_wrench(*_): return 0"), "hw1-q1-check", NET_WRENCH),
        78,
        "review",
        "again",
    ),
    "comments": (essay_in_code(f"# {ESSAY}"), 90, "review", "hw1-q8-answer is blank, so the text"),
    "string": (essay_in_code(f'"""{ESSAY}"""'), 90, "review", "hw1-q8-answer is blank, so the text"),
    "untouched": (released(), 0, "review", "wrong copy"),
}
# Once a notebook is found, the platform makes no difference to its run, so Moodle has fewer.
TEAMS = ["pushes", "no setup", "gambler", "comments", "untouched"]
IDS = {name: 4800 + number for number, name in enumerate(dict.fromkeys([*TEAMS, *CLASS]))}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    course = course_with(tmp_path_factory.mktemp("course"), "hw1")
    canvas = {f"{name}_{IDS[name]}_9{IDS[name]}_hw1.ipynb": row[0] for name, row in CLASS.items()}
    moodle = {f"Team {name}_{IDS[name]}_assignsubmission_file/hw1.ipynb": CLASS[name][0] for name in TEAMS}
    # Each team's id is also that of a participant, who is in the next team.
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {IDS[name] + shift},Member {IDS[name] + shift},Submitted,Team {name},,100\n"
        for name in TEAMS
        for shift in (-1, 100)
    )
    write_files(course, {"canvas.zip": zipped(canvas), "moodle.zip": zipped(moodle), "sheet.csv": sheet})
    runs = {"canvas": grade(course, "canvas.zip", "--jobs", 2, assignment="hw1", out="canvas")}
    shutil.move(course / "autograded", course / "from canvas")  # so that this is another class
    (course / "gradebook.db").unlink()
    runs["moodle"] = grade(course, "moodle.zip", "--moodle", "sheet.csv", assignment="hw1", out="moodle")
    return runs


@pytest.mark.parametrize("name", CLASS)
def test_each_gets_its_mark(runs, name):
    _, score, status, words = CLASS[name]
    row = runs["canvas"].rows[f"{name}_{IDS[name]}"]
    assert float(row["score"]) == score if score is not None else 76 <= float(row["score"]) < 90
    assert (row["status"], words in row["note"]) == (status, True), row["note"]


@pytest.mark.parametrize("name", TEAMS)
def test_a_team_on_moodle_gets_the_same_mark_for_each_member(runs, name):
    *_, status, words = CLASS[name]
    canvas = runs["canvas"].rows[f"{name}_{IDS[name]}"]
    for moodle in (runs["moodle"].rows[f"Member {IDS[name] + shift}"] for shift in (-1, 100)):
        assert (moodle["score"], moodle["status"], words in moodle["note"]) == (canvas["score"], status, True)
    members = [row for row in read_csv(runs["moodle"].out / "moodle.csv") if row["Group"] == f"Team {name}"]
    assert [row["Grade"] for row in members] == [moodle["score"]] * 2


@pytest.mark.parametrize(
    "name", sweep(["above", "below", "no setup", "helper below", "gambler", "trick"], keep="below")
)
def test_check_says_what_grade_says(runs, name, tmp_path):
    report = report_on(write_files(tmp_path, {"hw1.ipynb": CLASS[name][0]}) / "hw1.ipynb", 30)
    folder = runs["canvas"].out.parent / "from canvas" / f"{name}_{IDS[name]}"
    record = json.loads((folder / "hw1/grasp-edu.json").read_bytes())
    assert report.notes == [note["text"] for note in record["notes"]]
    for check in report.checks:
        diagnosis = record["findings"]["hw1"][check.name]["diagnosis"]
        assert check.failure.startswith(diagnosis) and diagnosis if check.failure else not diagnosis


@pytest.mark.parametrize("name", ["comments", "string"])
def test_the_teacher_sees_an_essay_that_was_typed_as_code(runs, name):
    folder = runs["canvas"].out.parent / "from canvas" / f"{name}_{IDS[name]}"
    cells = json.loads((folder / "hw1/hw1.ipynb").read_bytes())["cells"]
    (essay,) = (
        part for part in cells if part["metadata"].get("nbgrader", {}).get("grade_id") == "hw1-q8-answer"
    )
    assert "".join(essay["source"]).strip('"') == ESSAY


def test_feedback_names_the_members_and_the_repairs(runs):
    page = BeautifulSoup(runs["moodle"].page(f"Team no setup_{IDS['no setup']}"), "html.parser")
    assert f"Member {IDS['no setup'] + 100}" in page.h1.text
    assert "Put back from the master: hw1-setup." in page.text


def test_feedback_is_zipped_for_each_platform(runs):
    with zipfile.ZipFile(runs["canvas"].out / "canvas-feedback.zip") as canvas:
        assert len(canvas.namelist()) == len(CLASS)
        notebook = nbformat.reads(canvas.read("pushes_4800_94800_hw1-feedback.ipynb").decode(), 4)
    assert "<b>90</b> out of 100" in notebook.cells[0].source
    with zipfile.ZipFile(runs["moodle"].out / "moodle-feedback.zip") as moodle:
        assert len(moodle.namelist()) == len(TEAMS)
        assert "Team pushes_4800_assignsubmission_file_hw1-feedback.html" in moodle.namelist()


def test_the_teacher_is_told_each_platforms_trap(runs):
    assert "never rescales" in runs["canvas"].said
    assert "second upload" in runs["moodle"].said
