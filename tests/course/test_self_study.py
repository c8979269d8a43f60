import json
from importlib import metadata

import nbformat
import pytest
from jupyter_core import paths

from grasp_edu.cli import main
from grasp_edu.course.workspace import copy_course
from tests.checks.marking import master_cells


@pytest.fixture
def course(tmp_path, monkeypatch):
    copy_course(tmp_path / "my-course")
    monkeypatch.chdir(tmp_path)
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    return tmp_path / "my-course"


def answer(course, name, but=()):
    path = course / "exercises" / name / f"{name}.ipynb"
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        if cell.id.endswith("-answer") and cell.id.split("-")[1] not in but:
            cell.source = master_cells(name)[cell.id].source
    nbformat.write(notebook, path)


def test_a_new_student_is_sent_to_the_first_lessons(course, capsys):
    assert main(["progress"]) == 0
    said = capsys.readouterr().out
    assert said.count("not started") == len(list(course.glob("exercises/*")))
    assert "Next: Read lessons/01_contacts.ipynb" in said


def test_progress_names_what_is_left(course, capsys, monkeypatch):
    answer(course, "hw1", but=["q3"])
    answer(course, "hw2")
    answer(course, "hw3", but=["q6"])
    (course / "exercises/hw4/hw4.ipynb").write_text("{")
    (course / "exercises/hw5/hw5.ipynb").unlink()
    monkeypatch.chdir(course)
    assert main(["progress"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith("hw")][:5] == [
        "hw1   6 of 7 checks pass; to do: q3",
        "hw2   6 of 6 checks pass; ready to hand in",
        "hw3   5 of 5 checks pass; to do: the written answer",
        "hw4   cannot be read",
        "hw5   missing",
    ]
    assert "hw1-q3-check says: Not answered yet" in lines[-1]
    assert lines[1] == "own1  not started"


def test_progress_needs_a_course(tmp_path, capsys):
    assert main(["progress", str(tmp_path)]) == 2
    assert "grasp-edu lab" in capsys.readouterr().err


@pytest.mark.parametrize("inside", ["lessons", "exercises/hw2"])
def test_the_course_is_found_from_any_folder_in_it(course, capsys, monkeypatch, inside):
    monkeypatch.chdir(course / inside)
    assert main(["progress"]) == 0
    assert "hw1   not started" in capsys.readouterr().out


def test_a_teachers_assignment_may_be_empty_or_have_no_checks(tmp_path, capsys, monkeypatch):
    for folder, words in [("released", "YOUR ANSWER HERE"), ("mine", "Friction.")]:
        for name, cells in [("draft", []), ("essay", [nbformat.v4.new_markdown_cell(words)])]:
            path = tmp_path / folder / "exercises" / name / f"{name}.ipynb"
            path.parent.mkdir(parents=True)
            nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    monkeypatch.setattr("grasp_edu.course.files._PACKAGED", tmp_path / "released")
    assert main(["progress", str(tmp_path / "mine")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["draft not started", "essay no checks; ready to hand in"]


def test_a_bad_timeout_is_not_blamed_on_the_homework(course, capsys):
    answer(course, "hw1")
    assert main(["progress", "--timeout", "0"]) == 2
    said = capsys.readouterr()
    assert "--timeout" in said.err
    assert not said.out


def test_a_sound_set_up_is_healthy(course, capsys):
    assert main(["doctor"]) == 0
    assert "No problem found" in capsys.readouterr().out


def test_each_fault_is_found_with_its_fix(course, tmp_path, capsys, monkeypatch):
    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(json.dumps(content))

    write("data/kernels/python3/kernel.json", {"argv": [str(tmp_path / "gone"), "-m", "ipykernel"]})
    write("config/labconfig/page_config.json", {"disabledExtensions": {"anywidget": True}})
    write("extensions/anywidget/package.json", {})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path / "config"))
    real_path, real_version = paths.jupyter_path, metadata.version
    monkeypatch.setattr(
        paths,
        "jupyter_path",
        lambda *kind: [tmp_path / "extensions"] if "labextensions" in kind else real_path(*kind),
    )
    monkeypatch.setattr(
        metadata, "version", lambda name: "7.6" if name == "ipywidgets" else real_version(name)
    )
    (course / "lessons/01_contacts.ipynb").unlink()

    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    for words in [
        'pip install "ipywidgets>=8.1"',
        "ipykernel install --user",
        "--no-deps jupyterlab_widgets",
        "labextensions enable anywidget",
        "such as lessons/01_contacts.ipynb",
    ]:
        assert words in said
    assert not (course / "lessons/01_contacts.ipynb").exists()
