"""Nothing that a class receives may hold a master, the key, or what course.toml says of a student."""

import shutil
import subprocess
import sys

import pytest

from grasp_edu.cli import main
from grasp_edu.course.outline import read_outline
from tests.cases import ROOT, first_of
from tests.withheld import withheld_in

PRIVATE = """
# Ask zq9082 for the doctor's note.
[assignment.hw1]
due = 2027-02-05T17:00:00Z
extensions."zq9081" = 2031-02-08T17:00:00Z
"""


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in ("grasp_edu", "lessons", "exercises", "solutions"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (
        "pyproject.toml",
        "hatch_build.py",
        "nbgrader_config.py",
        "README.md",
        "LICENSE",
        "start.py",
    ):
        shutil.copy(ROOT / name, folder)
    (folder / "course.toml").write_bytes((ROOT / "course.toml").read_bytes() + PRIVATE.encode())
    assert "zq9081" in read_outline(folder).extensions["hw1"]
    return folder


def leaks(folder):
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return [path for path, content in files.items() if b"zq908" in content or b"2031-02-08" in content]


@pytest.mark.parametrize(("target", "packing"), first_of([("wheel", "zip"), ("sdist", "gztar")]))
def test_a_built_package_keeps_the_order_and_names_no_student(clone, tmp_path, target, packing):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", tmp_path], cwd=clone, check=True
    )
    trusted = {"filter": "data"} if target == "sdist" else {}
    shutil.unpack_archive(next(tmp_path.iterdir()), tmp_path / "unpacked", packing, **trusted)
    (shipped,) = tmp_path.rglob("course.toml")
    assert read_outline(shipped.parent).units == read_outline(clone).units
    assert leaks(tmp_path / "unpacked") == withheld_in(tmp_path / "unpacked") == []


def test_a_hand_out_keeps_the_due_date_and_names_no_student(clone, tmp_path, monkeypatch):
    monkeypatch.chdir(clone)
    assert main(["release", "--through", "hw1", "--to", str(tmp_path)]) == 0
    assert read_outline(tmp_path).due == read_outline(clone).due
    assert leaks(tmp_path) == withheld_in(tmp_path) == []


def test_the_search_for_what_is_withheld_finds_the_key_and_every_master(clone):
    solutions = clone / "solutions"
    assert withheld_in(solutions) == sorted([solutions / "key.md", *solutions.glob("*/*.ipynb")])
