import contextlib
import os
import shutil
from pathlib import Path

import pytest

from grasp_edu.cli import main
from tests.laptops.laptop import clone_into, this_computer, windows


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    """`make test-windows` names a Windows Python, which then runs under Wine."""
    folder, python = tmp_path_factory.mktemp("laptop"), os.environ.get("GRASP_EDU_WINDOWS_PYTHON")
    with windows(folder, Path(python).resolve()) if python else this_computer(folder) as computer:
        yield computer
    shutil.rmtree(folder)  # it takes gigabytes


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A function that hands out the course up to an assignment, into a folder."""
    teacher = clone_into(tmp_path_factory.mktemp("teacher"))

    def hand_out(through, folder):
        with contextlib.chdir(teacher):
            assert main(["release", "--through", through, "--to", "../posted"]) == 0
        return shutil.copytree(teacher.parent / "posted", folder)

    return hand_out


@pytest.fixture(scope="session")
def first_week(laptop, release):
    """The student has unpacked the first hand-out as Windows does, in a folder of its own, and started it."""
    hand_out = release("hw1", laptop.home / "downloaded/week 1/course")
    assert "This copy is new" in laptop.start(hand_out, "--copy-only")
    return hand_out
