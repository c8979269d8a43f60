import json
from importlib import metadata

import nbformat
import pytest
from jupyter_core import paths

from grasp_edu.cli import main
from grasp_edu.course.check import Report
from grasp_edu.course.workspace import copy_course
from tests.cases import ROOT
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


@pytest.fixture
def nothing_is_run(monkeypatch):
    report = Report(results=[], notes=[], unwritten=[], assignment="hw1")
    for module in ("progress", "check"):
        monkeypatch.setattr(f"grasp_edu.course.{module}.report_on", lambda *_: report)


@pytest.mark.parametrize("name", ["exercises/hw1/hw1_ana.ipynb", "hw1.ipynb"])
def test_renamed_work_is_found_and_the_blank_is_not_handed_in(course, nothing_is_run, capsys, name):
    answer(course, "hw1")
    (course / "exercises/hw1/hw1.ipynb").rename(course / name)
    for _ in ("missing", "blank"):
        assert [main(["progress"]), main(["check", "hw1"])] == [0, 0]
        lines = capsys.readouterr().out.splitlines()
        assert lines[0].endswith(f"ready to hand in (in {name})")
        assert lines[-1] == f"The file to hand in: {course / name}"
        copy_course(course)


def test_check_names_other_work_but_no_backup(course, nothing_is_run, capsys):
    answer(course, "hw1", but=["q3"])
    usual = course / "exercises/hw1/hw1.ipynb"
    for name in ("exercises/hw1/hw1-Copy1.ipynb", "backups/hw1.ipynb", ".ipynb_checkpoints/hw1.ipynb"):
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_bytes(usual.read_bytes())
    answer(course, "hw1")
    main(["check", "hw1"])
    assert capsys.readouterr().out.splitlines()[1:] == [
        f"You also have work on hw1 in {usual.with_stem('hw1-Copy1')}, which was not checked.",
        f"The file to hand in: {usual}",
    ]


def test_the_original_is_not_the_file_to_hand_in(course, nothing_is_run, capsys):
    main(["check", str(ROOT / "exercises/hw1/hw1.ipynb")])
    assert capsys.readouterr().out.endswith(f"Yours is {course / 'exercises/hw1/hw1.ipynb'}\n")


def test_an_unknown_homework_gets_the_list_of_names(course, capsys):
    assert main(["check", "hw99"]) == 2
    assert "Your copy has hw1, own1, hw2" in capsys.readouterr().err


def test_doctor_does_not_approve_a_damaged_notebook_or_a_missing_folder(course, capsys):
    (course / "lessons/01_contacts.ipynb").write_text("")
    assert [main(["doctor"]), main(["doctor", "nowhere"])] == [1, 2]
    assert "lessons/01_contacts.ipynb cannot be read" in capsys.readouterr().out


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
