import json
from unittest.mock import Mock

import nbformat
import pytest

from grasp_edu.cli import main
from grasp_edu.course.notebooks import read_cells
from grasp_edu.course.workspace import copy_course
from tests.cases import ROOT
from tests.checks.marking import master_cells

RELEASED = ROOT / "exercises/hw1/hw1.ipynb"


@pytest.fixture
def solved():
    notebook = nbformat.read(RELEASED, 4)
    for cell in notebook.cells:
        if cell.id.endswith("-answer"):
            cell.source = master_cells("hw1")[cell.id].source
    return notebook


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == f"hw1-{name}")


def check(notebook, tmp_path, capsys, *options):
    path = tmp_path / "hw1 (1).ipynb"
    path.write_text(json.dumps(notebook))
    status = main(["check", str(path), *options])
    assert json.loads(path.read_text()) == notebook
    return status, capsys.readouterr().out


def test_a_solved_notebook_passes_even_stripped_of_metadata(solved, tmp_path, capsys):
    for part in [solved, *solved.cells]:
        part.metadata = {}
    status, said = check(solved, tmp_path, capsys)
    assert (status, said.splitlines()[-2]) == (0, "7 of 7 checks pass.")


def test_a_blank_homework_fails_and_is_found_by_its_name(tmp_path, capsys, monkeypatch):
    copy_course(tmp_path)
    monkeypatch.chdir(tmp_path / "lessons")
    assert main(["check", "hw1"]) == 1
    said = capsys.readouterr().out
    assert said.count("Not answered yet") == 7
    assert said.splitlines()[-2:] == [
        "0 of 7 checks pass. Still to write: hw1-q8-answer.",
        f"The file to hand in: {tmp_path / 'exercises/hw1/hw1.ipynb'}",
    ]


def test_a_check_cannot_be_dodged(solved, tmp_path, capsys):
    for number in (1, 2, 3):
        cell(solved, f"q{number}-answer").source = ""
    cell(solved, "q1-check").metadata.tags = ["skip-execution"]
    cell(solved, "q2-check").source = "pass"
    solved.cells.remove(cell(solved, "q3-check"))
    status, said = check(solved, tmp_path, capsys)
    assert (status, said.splitlines()[-2]) == (1, "4 of 7 checks pass.")
    assert "Put back from the master: hw1-q3-check" in said


@pytest.mark.sweep
def test_a_hang_or_a_crash_costs_only_its_own_question(solved, tmp_path, capsys):
    cell(solved, "q1-answer").source = "import time\ndef net_wrench(*_):\n    while True: time.sleep(1)"
    cell(solved, "q2-answer").source = "import os\ndef sticks(*_): os._exit(1)"
    status, said = check(solved, tmp_path, capsys, "--timeout", "12")
    assert (status, said.splitlines()[-2]) == (1, "5 of 7 checks pass.")
    assert "never ends" in said
    assert "crashed" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_resaved_notebook_reads_like_a_clean_one(encoding, tmp_path):
    path = tmp_path / "resaved.ipynb"
    path.write_text(RELEASED.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert read_cells(path) == read_cells(RELEASED)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "Cannot read"),
        (b"", "not a whole"),
        (b"%PDF-1.7\x81\xff", "not a whole"),
        (b"[1]", "not a whole"),
        (RELEASED.read_bytes()[:900], "not a whole"),
        (b'{"cells": []}', "no homework checks"),
    ],
    ids=["missing", "empty", "pdf", "other json", "cut short", "no checks"],
)
def test_a_bad_file_gets_one_clear_line(content, words, tmp_path, capsys):
    path = tmp_path / "hw1.ipynb"
    if content is not None:
        path.write_bytes(content)
    assert main(["check", str(path)]) == 2
    assert words in capsys.readouterr().err


def test_ctrl_c_ends_the_command_with_no_traceback(monkeypatch, capsys):
    monkeypatch.setattr("grasp_edu.course.check.report_on", Mock(side_effect=KeyboardInterrupt))
    assert main(["check", str(RELEASED)]) == 130
    assert capsys.readouterr().err.strip() == "Stopped."
