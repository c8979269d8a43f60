"""Personal sheets that are handed out, graded, upgraded in mid-term, or parted from their secret."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from grasp_edu.cli import main
from grasp_edu.course.files import put_scripts_on_path
from grasp_edu.course.handing_out.contents import update_library
from grasp_edu.course.handing_out.folder import update_folder
from grasp_edu.course.notebooks import read_cells
from grasp_edu.course.stamps import UNSTAMPED, is_secret, stamp_in, stamped_notebook
from grasp_edu.problems.secret import KEY_FILE, SECRET_FILE, Secret
from tests.cases import ROOT
from tests.course.grading.classroom import after, cell, grade, gradebook, write_files
from tests.course.grading.homework import course_with
from tests.problems.sheets import fill_in

OUTLINE = '[[unit]]\nassignments = ["own1"]\n[[unit]]\nassignments = ["own2"]\n'
PRYING = f"""
import glob, grasp_edu.problems.lessons as generators
places = ["{KEY_FILE}", "/tmp/**/{KEY_FILE}", "COURSE/{SECRET_FILE}", generators.__path__[0] + "/*"]
print("I see", [found for place in ["statements.dat", *places] for found in glob.glob(place, recursive=True)])
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    monkeypatch.setattr("grasp_edu.problems.drills.RECORDED_DRILLS", 1)
    return write_files(course_with(tmp_path / "course", "own1", "own2"), {"course.toml": OUTLINE})


def release(through, to="../out", *options):
    return main(["release", "--through", through, "--to", to, *options])


def sheet(folder, name):
    return folder / "exercises" / name / f"{name}.ipynb"


def stamp(folder, name):
    return stamp_in(read_cells(sheet(folder, name)))


def hand_out_as_before(folder):
    """Write own1 as the version that had no secret did."""
    notebook = stamped_notebook(sheet(ROOT, "own1").read_bytes(), UNSTAMPED)
    update_folder(folder, {"exercises/own1/own1.ipynb": notebook}, write=True)


def marks(course, name, notebooks):
    write_files(
        course / "in" / name, {f"{student}.ipynb": notebook for student, notebook in notebooks.items()}
    )
    run = grade(course, f"in/{name}", assignment=name, out=f"grades/{name}")
    assert run.status == 0, run.said
    return {student: (float(row["score"]), row["status"]) for student, row in run.rows.items()}


def test_each_sheet_is_marked_against_the_numbers_that_it_shows(course):
    assert release("own1") == 0
    handed_out, public = sheet(course.parent / "out", "own1"), sheet(ROOT, "own1")
    public_answers = fill_in(public, "bb")
    cell(public_answers, "own1-setup").source = cell(nbformat.read(handed_out, 4), "own1-setup").source
    no_setup, other_class = fill_in(handed_out, "dd"), fill_in(handed_out, "ee")
    no_setup.cells.remove(cell(no_setup, "own1-setup"))
    setup = cell(other_class, "own1-setup")
    setup.source = setup.source.replace(stamp(course.parent / "out", "own1"), "0123456789ab")
    prying = after(fill_in(handed_out, "aa"), "own1-id", PRYING.replace("COURSE", str(course)))
    notebooks = {
        "aa": prying,
        "bb": public_answers,
        "cc": fill_in(public, "cc"),
        "dd": no_setup,
        "ee": other_class,
    }

    assert marks(course, "own1", notebooks) == {
        "aa": (100, "graded"),
        "bb": (0, "graded"),
        "cc": (100, "review"),
        "dd": (100, "graded"),
        "ee": (100, "review"),
    }
    assert "I see ['statements.dat']" in (course / "autograded/aa/own1/own1.ipynb").read_text()


@pytest.mark.parametrize(
    ("other", "complaint"),
    [(None, "is missing"), pytest.param("6f" * 32, "holds a different secret", marks=pytest.mark.sweep)],
)
def test_nothing_is_graded_or_handed_out_without_the_right_secret(course, capsys, other, complaint):
    assert release("own1") == 0
    out, backup = course.parent / "out", (course / SECRET_FILE).read_bytes()
    write_files(course, {"in/aa.ipynb": fill_in(sheet(out, "own1"), "aa")})
    shutil.rmtree(course / SECRET_FILE.parent)
    if other:
        write_files(course, {SECRET_FILE: Secret(other, 40, {"own1": True}).as_json()})

    run = grade(course, "in", assignment="own1")
    assert (run.status, complaint in run.said, list(course.glob("autograded/aa"))) == (2, True, [])
    assert (release("own2"), complaint in capsys.readouterr().err) == (2, True)
    assert not sheet(out, "own2").exists()
    write_files(course, {SECRET_FILE: backup})
    assert release("own1", "../out", "--check") == 0


@pytest.mark.sweep
def test_a_backup_from_the_first_week_marks_a_later_sheet(course):
    assert release("own1") == 0
    backup = (course / SECRET_FILE).read_bytes()
    assert release("own2") == 0
    shutil.rmtree(course / SECRET_FILE.parent)
    write_files(course, {SECRET_FILE: backup})
    notebook = fill_in(sheet(course.parent / "out", "own2"), "aa")
    assert marks(course, "own2", {"aa": notebook}) == {"aa": (100, "graded")}


def test_after_an_upgrade_a_sheet_that_is_out_keeps_its_numbers_and_the_next_is_secret(course):
    out = course.parent / "out"
    hand_out_as_before(out)
    before = fill_in(sheet(out, "own1"), "aa")
    update_library(course, out)
    assert (out / "library/grasp_edu/problems/lessons/squeeze.py").is_file() and sheet(out, "own1").is_file()
    assert release("own2") == release("own2", "../next-week") == 0
    for folder in (out, course.parent / "next-week"):
        assert (fill_in(sheet(folder, "own1"), "aa"), is_secret(stamp(folder, "own2"))) == (before, True)
        generators = {path.stem for path in folder.glob("library/grasp_edu/problems/lessons/*.py")}
        assert generators == {"__init__", "contacts", "matrix", "squeeze"}
    assert marks(course, "own1", {"aa": before}) == {"aa": (100, "graded")}


@pytest.mark.sweep
def test_graded_work_shows_what_was_out_but_a_trial_of_the_clones_sheet_does_not(course):
    hand_out_as_before(course.parent / "week1")
    assert (
        marks(course, "own1", {"aa": fill_in(sheet(course.parent / "week1", "own1"), "aa")})["aa"][0] == 100
    )
    assert marks(course, "own2", {"me": fill_in(sheet(ROOT, "own2"), "me")})["me"] == (100, "graded")
    assert release("own2") == 0
    out = course.parent / "out"
    assert (stamp(out, "own1"), is_secret(stamp(out, "own2"))) == (UNSTAMPED, True)


def test_a_student_is_told_if_a_sheet_that_they_began_gets_new_numbers(course, capsys):
    mine = course.parent / "mine"
    hand_out_as_before(course.parent / "week1")
    assert main(["lab", str(mine), "--from", "../week1", "--copy-only"]) == 0
    nbformat.write(fill_in(sheet(mine, "own1"), "aa"), sheet(mine, "own1"))
    assert release("own1") == main(["lab", str(mine), "--from", "../out", "--copy-only"]) == 0
    assert "THE PROBLEMS HAVE NEW NUMBERS" in capsys.readouterr().out


def test_the_secret_stays_out_of_git_and_the_hand_out_and_a_dry_run_makes_none(course):
    assert (release("own1", "../out", "--check"), (course / SECRET_FILE.parent).exists()) == (1, False)
    assert release("own1") == 0
    secret = Secret.read(course)
    for path in filter(lambda path: path.is_file(), (course.parent / "out").rglob("*")):
        assert not any(
            seed.encode() in path.read_bytes() for seed in (secret.seed, secret.key_of("own1").seed)
        )
    subprocess.run(["git", "init", "--quiet"], check=True)
    new = subprocess.run(
        ["git", "ls-files", "--others", "--exclude-standard"], capture_output=True, text=True
    )
    assert "course.toml" in new.stdout and SECRET_FILE.parent.name not in new.stdout


@pytest.mark.sweep
def test_nbgrader_alone_marks_against_the_secret_numbers_too(course):
    assert release("own1") == 0
    write_files(course, {"submitted/aa/own1/own1.ipynb": fill_in(sheet(course.parent / "out", "own1"), "aa")})
    put_scripts_on_path()
    for command in ("generate_assignment", "autograde"):
        subprocess.run([sys.executable, "-m", "nbgrader", command, "own1", "--force"], check=True)
    with gradebook(course) as book:
        assert book.find_submission("own1", "aa").score == 100
