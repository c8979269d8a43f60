import json
from unittest.mock import Mock

import psutil
import pytest

from grasp_edu import GraspError, cli
from grasp_edu.course.workspace import MANIFEST, _is_running, copy_course
from tests.cases import ROOT

LESSON, HOMEWORK = "lessons/00.ipynb", "exercises/hw1/hw1.ipynb"


@pytest.fixture
def folders(tmp_path):
    source, target = tmp_path / "source", tmp_path / "my course é"
    for name in (LESSON, HOMEWORK, "solutions/hw1/hw1.ipynb", "lessons/.ipynb_checkpoints/00.ipynb"):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text("first\n")
    assert copy_course(target, source).added == [LESSON, HOMEWORK]
    return source, target


def test_an_update_refreshes_untouched_files_and_keeps_edited_ones(folders):
    source, target = folders
    (target / HOMEWORK).write_text("my work")
    assert copy_course(target, source).outdated == []
    for version in ("second", "third"):
        for name in (LESSON, HOMEWORK):
            (source / name).write_text(version)
        report = copy_course(target, source)
        assert (report.refreshed, report.kept, report.outdated) == ([LESSON], [HOMEWORK], [HOMEWORK])
        assert [(target / name).read_text() for name in (LESSON, HOMEWORK)] == [version, "my work"]


@pytest.mark.parametrize("manifest", ["", "{", "[]", '{"files": 3}'])
def test_a_damaged_manifest_loses_nothing(folders, manifest):
    source, target = folders
    (target / HOMEWORK).write_text("my work")
    (target / MANIFEST).write_text(manifest)
    assert copy_course(target, source).kept == [HOMEWORK]
    assert (target / HOMEWORK).read_text() == "my work"


def test_renaming_a_file_brings_a_fresh_one(folders):
    source, target = folders
    (target / LESSON).rename(target / "lessons/mine.ipynb")
    assert copy_course(target, source).added == [LESSON]
    assert (target / "lessons/mine.ipynb").exists()


def test_work_that_was_done_in_the_hand_out_itself_is_backed_up(folders):
    source, target = folders
    for text, count in [("blank", None), ("my answer", 1), ("corrected blank", None)]:
        cell = {"cell_type": "code", "source": text, "execution_count": count}
        (source / HOMEWORK).write_text(json.dumps({"cells": [cell]}))
        report = copy_course(target, source)
    (backup,) = target.glob("backups/exercises/hw1/*")
    assert "my answer" in backup.read_text()
    assert backup.name in report.news[0]


def test_bad_targets_are_refused(folders):
    source, target = folders
    for bad, words in [
        (source, "originals"),
        (source / "lessons/copy", "originals"),
        (target / LESSON, "is a file"),
        (target / LESSON / "below", "Cannot copy"),
    ]:
        with pytest.raises(GraspError, match=words):
            copy_course(bad, source)


def test_copy_only_hands_out_the_real_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["lab", "--copy-only"]) == 0
    assert {path.name for path in (tmp_path / "my-course").iterdir()} == {"lessons", "exercises", MANIFEST}
    assert (tmp_path / "my-course" / HOMEWORK).read_bytes() == (ROOT / HOMEWORK).read_bytes()


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("--port 9000", "my-course", "--port 9000"),
        ("mine --port=9000 --no-browser", "mine", "--port=9000 --no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--ip 127.0.0.1 mine", "mine", "--ip 127.0.0.1"),
    ],
)
def test_other_options_pass_to_jupyterlab(words, folder, options, tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.opening, "open_lab", lambda root, passed, **_: opened.append((str(root), passed)))
    assert cli.main(["lab", *words.split()]) == 0
    assert opened == [(folder, options.split())]


def test_a_process_that_psutil_cannot_read_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil.Process, "cmdline", Mock(side_effect=SystemError))
    assert not _is_running(tmp_path / "lesson.ipynb")
