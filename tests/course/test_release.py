import shutil

import nbformat
import pytest

from grasp_edu.cli import main
from tests.cases import ROOT


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path)
    for folder in ("solutions/hw1", "exercises/hw1"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit_master(checkout, old, new):
    master = checkout / "solutions/hw1/hw1.ipynb"
    master.write_bytes(master.read_bytes().replace(old, new, 1))


def test_a_changed_master_is_noticed_and_then_released(checkout):
    released = checkout / "exercises/hw1/hw1.ipynb"
    assert main(["release", "--check"]) == 0
    edit_master(checkout, b"Add up the pushes", b"Sum the pushes")
    assert main(["release", "--check"]) == 1
    assert b"Sum the pushes" not in released.read_bytes()
    assert main(["release"]) == 0
    assert b"Sum the pushes" in released.read_bytes()
    assert not (checkout / "gradebook.db").exists()


def test_a_stray_file_is_reported_and_kept(checkout, capsys):
    stray = checkout / "exercises/hw1/my notes.txt"
    stray.write_text("mine")
    assert (main(["release"]), main(["release", "--check"])) == (0, 1)
    assert "my notes.txt has no master" in capsys.readouterr().out
    assert stray.read_text() == "mine"


def test_a_broken_master_names_its_fault_and_changes_nothing(checkout, capsys):
    edit_master(checkout, b"### END SOLUTION", b"")
    assert main(["release"]) == 2
    assert "no end solution statement" in capsys.readouterr().err
    assert (checkout / "exercises/hw1/hw1.ipynb").read_bytes() == (
        ROOT / "exercises/hw1/hw1.ipynb"
    ).read_bytes()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"HIDDEN TESTS", b"HIDDEN TEST"),
        (b"BEGIN HIDDEN TESTS", b"Begin hidden tests"),
        (b" HIDDEN TESTS", b"_HIDDEN_TESTS"),
        (b"BEGIN HIDDEN TESTS", b"START HIDDEN TESTS"),
        (b"### BEGIN HIDDEN TESTS", b""),
        (b"SOLUTION", b"SOLUTOIN"),
    ],
)
def test_a_mistyped_marker_is_refused(checkout, capsys, old, new):
    master, released = checkout / "solutions/hw1/hw1.ipynb", checkout / "exercises/hw1/hw1.ipynb"
    master.write_bytes(master.read_bytes().replace(old, new))
    before = released.read_bytes()
    assert main(["release"]) == 2
    assert "in hw1-q1-" in capsys.readouterr().err
    assert released.read_bytes() == before


def test_a_read_only_folder_gets_one_clear_line(checkout, capsys, monkeypatch):
    def refuse(path, content):  # root may write anywhere, so the refusal is made up
        raise PermissionError(13, "Permission denied", str(path))

    edit_master(checkout, b"Add up the pushes", b"Sum the pushes")
    monkeypatch.setattr("grasp_edu.course.release.write_whole", refuse)
    assert main(["release"]) == 2
    assert "Make that folder writable" in capsys.readouterr().err


def test_a_picture_pasted_into_a_solution_is_not_released_and_nor_are_saved_widgets(checkout):
    master = checkout / "solutions/hw1/hw1.ipynb"
    notebook = nbformat.read(master, as_version=4)
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    rubric = next(cell for cell in prose if cell.metadata.get("nbgrader", {}).get("solution"))
    for cell, picture in ((prose[0], "QUESTION"), (rubric, "TheAnswerIsHere1")):
        cell.source = "![](attachment:my%20sketch.png)"
        cell.attachments = {"my sketch.png": {"image/png": picture}}
    notebook.metadata.widgets = {"state": "TheAnswerIsHere2"}
    nbformat.write(notebook, master)
    assert main(["release"]) == 0
    released = (checkout / "exercises/hw1/hw1.ipynb").read_text(encoding="utf-8")
    assert '"QUESTION"' in released
    assert "TheAnswerIsHere" not in released


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("quiz", "quiz2", 'write answers="quiz2/half_angle"'),
        ("quiz/feedback/half_angle.py", "quiz/feedback/cone.py", "There is no such file"),
    ],
)
def test_answers_under_an_old_name_are_refused(checkout, capsys, old, new, advice):
    assert main(["new", "quiz"]) == 0
    (checkout / "solutions" / old).rename(checkout / "solutions" / new)
    assert main(["release"]) == 2
    assert advice in capsys.readouterr().err
