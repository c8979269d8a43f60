"""What start.py decides, with a stand-in for the installer. tests/laptops/ runs the real one."""

import json
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from unittest.mock import Mock

import pytest

from grasp_edu.cli import main
from grasp_edu.course import installing
from grasp_edu.course.handing_out.folder import record_release_time, update_folder
from grasp_edu.course.library import lacks_library
from grasp_edu.course.source import read_source
from grasp_edu.course.workspace import copy_course
from tests.cases import ROOT
from tests.course.grading.classroom import write_files
from tests.shells import put_recorder


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "Zoë Ng").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(home)
    return home


@pytest.fixture
def installer(home, monkeypatch):
    """Environments are real but empty, and the command runs in this process."""

    def run_command(python, words, variables):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            return main(words)

    monkeypatch.setattr(venv, "create", lambda folder, **_: venv.EnvBuilder(symlinks=True).create(folder))
    monkeypatch.setattr(installing, "_run_command", run_command)
    monkeypatch.setattr(installing._Environment, "_run_installer", installer := Mock(return_value=True))
    return installer


def hand_out(folder, week, needs="numpy", day=None):
    files = {"grasp_edu/__init__.py": "", f"grasp_edu/week{week}.py": ""}
    project = (
        f'[project]\ndependencies = ["{needs}"]\n[tool.hatch.build]\nonly-include = {json.dumps([*files])}'
    )
    write_files(folder / "library", files | {"pyproject.toml": project})
    write_files(folder / "library", {installing.RELEASE_TIME: f"2027-02-{day or week:02}"})
    return write_files(folder, {"lessons/00.ipynb": f"week {week}", "exercises/hw1/hw1.ipynb": "blank"})


def start(folder, *words):
    project = folder / "library" if (folder / "library").is_dir() else folder
    return installing.start(str(folder), str(project), ["lab", "--copy-only", *map(str, words)])


def installed_weeks(home):
    return [path.stem for path in home.glob(".grasp-edu/environment/lib/*/site-packages/grasp_edu/week*")]


def lesson_in(copy):
    return (copy / "lessons/00.ipynb").read_text()


@pytest.mark.parametrize("second", ["Downloads/1/course", "Downloads/2/course", "Desktop/course"])
def test_week_2_arrives_wherever_it_is_unpacked_and_needs_no_installer(home, installer, second):
    assert start(hand_out(home / "Downloads/1/course", 1)) == 0
    write_files(home / "my-course", {"exercises/hw1/hw1.ipynb": "my answer"})
    assert start(hand_out(home / second, 2)) == 0
    assert (installed_weeks(home), lesson_in(home / "my-course")) == (["week2"], "week 2")
    assert (home / "my-course/exercises/hw1/hw1.ipynb").read_text() == "my answer"
    assert (installer.call_count, len(list(home.rglob("my-course")))) == (1, 1)


def test_files_left_by_an_older_hand_out_are_no_part_of_the_library(home):
    folder = hand_out(hand_out(home / "course", 1), 2)
    assert set(read_source(folder).library) == {
        "pyproject.toml",
        "released.txt",
        "grasp_edu/__init__.py",
        "grasp_edu/week2.py",
    }
    for name in ("__init__.py", "errors.py"):
        shutil.copy(ROOT / "grasp_edu" / name, folder / "library/grasp_edu")
    (folder / "library/grasp_edu/week2.py").unlink()
    assert not lacks_library(read_source(folder))


def test_starting_last_weeks_hand_out_again_undoes_nothing(home, installer, capsys):
    first, second = hand_out(home / "1", 1), hand_out(home / "2", 2)
    assert [start(first), start(second), start(first)] == [0, 0, 0]
    assert (installed_weeks(home), lesson_in(home / "my-course")) == (["week2"], "week 2")
    assert "newer hand-out" in capsys.readouterr().err
    start(hand_out(home / "3", 1, day=3))  # the teacher has taken week 2 back
    assert (installed_weeks(home), lesson_in(home / "my-course")) == (["week1"], "week 1")


@pytest.mark.parametrize("was_started", [True, False])
def test_an_older_hand_out_in_a_new_place_undoes_nothing(home, installer, was_started):
    second, first = hand_out(home / "2", 2), hand_out(home / "1", 1)  # so the older one has the newer files
    if was_started:
        start(first)
    assert [start(second), start(first.rename(home / "old"))] == [0, 0]
    assert (installed_weeks(home), lesson_in(home / "my-course")) == (["week2"], "week 2")


def test_a_hand_out_gets_a_later_time_only_when_it_changes(tmp_path):
    times = []
    for lesson in (b"first", b"first", b"corrected"):
        report = update_folder(tmp_path, {"lessons/00.ipynb": lesson}, write=True)
        record_release_time(tmp_path, report)
        times.append((tmp_path / "library" / installing.RELEASE_TIME).read_text())
    assert times[0] == times[1] < times[2]


@pytest.mark.parametrize("place", ["course/my-course", "my-course/exercises/hw1"])
def test_no_copy_is_made_in_a_hand_out_or_among_the_homework(home, installer, place):
    start(folder := hand_out(home / "course", 1))
    assert (start(folder, home / place), (home / place / "lessons").exists()) == (2, False)


def test_a_mistyped_folder_says_how_to_go_back(home, installer, capsys):
    start(folder := hand_out(home / "course", 1))
    start(folder, home / "my-curse")
    last_line = capsys.readouterr().out.splitlines()[-1]
    assert "This copy is new" in last_line
    assert "my-course" in last_line


def test_progress_in_a_new_hand_out_says_that_the_copy_is_behind(home, installer, capsys):
    start(hand_out(home / "1", 1))
    second = hand_out(home / "2", 2)
    for is_behind in (True, False):
        installing.start(str(second), str(second / "library"), ["progress"])
        assert ("that your copy lacks" in capsys.readouterr().out) == is_behind
        start(second)


def test_a_new_dependency_is_installed_and_the_old_course_opens_until_then(home, installer, capsys):
    start(hand_out(home / "1", 1))
    second, installer.return_value = hand_out(home / "2", 2, needs="scipy"), False
    assert (start(second), installed_weeks(home), lesson_in(home / "my-course")) == (0, ["week1"], "week 1")
    assert "the earlier version is used" in capsys.readouterr().err
    installer.return_value = True
    assert [start(second), start(second)] == [0, 0]
    assert (installed_weeks(home), installer.call_count) == (["week2"], 3)


@pytest.mark.parametrize(("ending", "status"), [(KeyboardInterrupt, 130), (False, 2)])
def test_a_first_install_that_does_not_finish_is_begun_again(home, installer, ending, status):
    installer.side_effect = [ending, True]
    folder = hand_out(home / "1", 1)
    assert start(folder) == status
    (half_written := home / ".grasp-edu/environment/lib/half a package").touch()
    assert (start(folder), half_written.exists(), installed_weeks(home)) == (0, False, ["week1"])


@pytest.mark.parametrize("lost", ["bin/python", "lib/*/site-packages/grasp_edu/week1.py", "grasp-edu.json"])
def test_a_damaged_environment_is_repaired(home, installer, lost):
    start(folder := hand_out(home / "1", 1))
    (path,) = home.glob(f".grasp-edu/environment/{lost}")
    path.unlink()
    assert (start(folder), path.exists(), installed_weeks(home)) == (0, True, ["week1"])


def test_a_hand_out_with_no_list_of_files_does_not_replace_the_library(home, installer):
    """Those of release 8e592dd have none."""
    start(folder := hand_out(home / "1", 1))
    write_files(folder, {"library/pyproject.toml": "[project]"})
    assert (start(folder), installed_weeks(home)) == (2, ["week1"])


def test_a_second_start_waits_for_the_first(home, installer, monkeypatch):
    folder, first = hand_out(home / "1", 1), installing._Environment(home / ".grasp-edu/environment")
    monkeypatch.setattr(installing, "time", Mock(sleep=Mock(side_effect=KeyboardInterrupt)))
    with first.opened():
        assert (start(folder), installer.call_count) == (130, 0)
    assert start(folder) == 0


def test_a_clone_that_has_moved_is_installed_again_and_keeps_its_copy(home, installer):
    clone = write_files(home / "clone", {"pyproject.toml": "[project]\nname = 'a'", "grasp_edu/a.py": ""})
    assert [start(clone), start(clone), installer.call_count] == [0, 0, 1]
    moved = write_files(clone.rename(home / "moved"), {"my-course/exercises/hw1/hw1.ipynb": "my answer"})
    assert [start(moved), installer.call_count] == [0, 2]
    assert (moved / "my-course/exercises/hw1/hw1.ipynb").read_text() == "my answer"
    assert str(moved) in (moved / ".venv/pyvenv.cfg").read_text()


def test_a_copy_that_was_made_beside_the_hand_out_is_used_from_then_on(home, installer):
    """The README of release 8e592dd had students make it there."""
    copy_course(copy := home / "uni/my-course", hand_out(home / "uni/course", 1))
    assert [start(hand_out(home / "uni/course", 2)), start(hand_out(home / "Downloads/course", 3))] == [0, 0]
    assert (lesson_in(copy), list(home.rglob("my-course"))) == ("week 3", [copy])


def test_a_copy_elsewhere_needs_naming_only_once(home, installer, capsys):
    copy_course(copy := home / "uni/mine", hand_out(home / "uni/course", 1))
    start(folder := hand_out(home / "course", 2))
    assert "lab FOLDER" in capsys.readouterr().out
    assert [start(folder, copy), start(hand_out(folder, 3))] == [0, 0]
    assert (lesson_in(copy), lesson_in(home / "my-course")) == ("week 3", "week 2")


def test_a_copy_that_has_moved_is_not_replaced_by_an_empty_one(home, installer, capsys):
    start(folder := hand_out(home / "Downloads/course", 1))
    moved = (home / "my-course").rename(home / "robots")
    assert (start(folder), (home / "my-course").exists()) == (2, False)
    assert "If you moved it" in capsys.readouterr().err
    assert [start(folder, moved), start(hand_out(folder, 2)), lesson_in(moved)] == [0, 0, "week 2"]


def as_old_python(folder):
    code = (
        "import runpy, sys; sys.version_info = (3, 9); sys.argv = sys.argv[1:]; runpy.run_path(sys.argv[0])"
    )
    variables = os.environ | {"PATH": str(folder), "HOME": str(folder), "LINE": "last"}
    command = [sys.executable, "-c", code, ROOT / "start.py", "check", "hw 1"]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


def test_a_python_that_is_too_old_says_so_or_finds_a_newer_one(tmp_path):
    done = as_old_python(tmp_path)
    assert (done.returncode, "needs Python 3.11 or later" in done.stderr) == (1, True)
    put_recorder(tmp_path / "python3.12")
    (tmp_path / "arguments").mkdir()
    assert as_old_python(tmp_path).returncode == 0
    assert (tmp_path / "arguments/last").read_text() == f"{ROOT / 'start.py'}\0check\0hw 1\0"


def test_start_py_alone_asks_for_the_whole_zip(tmp_path):
    done = subprocess.run([sys.executable, shutil.copy(ROOT / "start.py", tmp_path)], capture_output=True)
    assert (done.returncode, b"Unpack the whole zip" in done.stderr) == (1, True)


def test_the_installer_needs_no_package():
    subprocess.run([sys.executable, "-I", "-S", Path(installing.__file__)], check=True)
