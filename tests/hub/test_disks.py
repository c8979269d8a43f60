"""Moving a folder into a file system of its own loses nothing. These tests need root, but no hub."""

import os
import subprocess
from functools import partial

import psutil
import pytest

from grasp_edu.course.hub import confinement, disks
from grasp_edu.course.hub.disks import limit_folder
from grasp_edu.course.hub.site import Site
from grasp_edu.errors import GraspError

NOBODY = 65534


@pytest.fixture
def home(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "work.ipynb").write_text("A week of work.")
    (home / "link").symlink_to("work.ipynb")
    os.chown(home / "work.ipynb", NOBODY, NOBODY)
    os.chown(home, NOBODY, NOBODY)
    yield home
    for folder in filter(os.path.ismount, tmp_path.iterdir()):
        subprocess.run(["umount", folder], check=True)


def described(folder):
    return {
        path.name: (path.lstat().st_uid, path.lstat().st_mode, path.lstat().st_mtime_ns, path.read_bytes())
        for path in folder.iterdir()
    }


def test_a_folder_over_the_limit_keeps_all_its_files(home):
    (home / "large").write_bytes(b"x" * 60_000_000)
    for number in range(200):
        (home / f"small{number}").touch()
    before = described(home)
    for megabytes in (50, 200, 50):
        limit_folder(home, megabytes, 100)
        assert home.is_mount() and described(home) == before and home.stat().st_uid == NOBODY
        assert (psutil.disk_usage(home).total > 150_000_000) == (megabytes == 200)
    assert list(home.parent.iterdir()) == [home]


@pytest.mark.parametrize("step", ["mkfs", "cp", "sync"])
def test_a_move_that_fails_loses_nothing(home, monkeypatch, step):
    limit_folder(home, 50, 100)
    before, run = described(home), disks.run

    def failing(program, *words):
        return run("false") if step in program else run(program, *words)

    with monkeypatch.context() as patch, pytest.raises(GraspError, match="false failed"):
        patch.setattr(disks, "run", failing)
        limit_folder(home, 60, 100)
    assert described(home) == before
    limit_folder(home, 60, 100)
    assert described(home) == before


def test_a_students_file_with_an_images_name_stays_a_file(home):
    (own := home / ".disk-50MB.ext4").write_text("This is not a file system.")
    os.chown(own, NOBODY, NOBODY)
    before = described(home)
    limit_folder(home, 50, 100)
    assert described(home) == before


def test_a_server_under_tmp_stays_visible_to_a_student(home, tmp_path):
    limit_folder(home, 50, 100)
    (tmp_path / "released").write_text("lesson")
    script = f"cat {tmp_path}/released > {home}/copy && ! touch {tmp_path}/elsewhere"
    confine = partial(confinement._write_only_in, Site(tmp_path), [home], 50)
    subprocess.run(["sh", "-c", script], preexec_fn=confine, check=True, capture_output=True)
    assert (home / "copy").read_text() == "lesson"
