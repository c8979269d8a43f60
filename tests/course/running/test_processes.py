"""One submission leaves nothing for the next, and a full temporary folder is named as the cause."""

import contextlib
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

from grasp_edu.course.files import PACKAGE
from grasp_edu.course.notebooks import Cell
from grasp_edu.course.running import bubblewrap, process
from grasp_edu.course.running import sandbox as sandbox_module
from grasp_edu.course.running.align import Step
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.course.grading.classroom import grade, new_course, tiny, write_files

HIDDEN = PACKAGE / "demos"
LEAVES_THINGS = f"""import numpy, os, pathlib, socket, time
numpy.left_behind = True
for folder in ("/tmp", "/dev/shm", ".", "{HIDDEN.resolve()}"):
    if os.access(folder, os.W_OK):
        pathlib.Path(folder, "left-behind").touch()
listener = socket.create_server(("127.0.0.1", 8123))
if os.fork() == 0:
    os.setsid()
    time.sleep(600)"""
FINDS_NOTHING = [
    "import numpy, os, pathlib, socket; assert not hasattr(numpy, 'left_behind')",
    "assert not [*pathlib.Path('/tmp').glob('left-behind'), *pathlib.Path('/tmp').glob('work*/left-behind')]",
    f"assert not os.listdir('/dev/shm') + os.listdir('{HIDDEN.resolve()}')",
    "import sys; assert os.listdir() == os.listdir(sys.argv[1] + '/files') == ['second.txt']",
    "socket.create_server(('127.0.0.1', 8123)).close()",
]
HAS_NO_CAPABILITIES = """import ctypes
sets = (ctypes.c_uint32 * 6)(*[1] * 6)
assert ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522, 0), sets) == 0
assert not any(sets)"""
STARTS_A_CHILD = """import subprocess, sys
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True).pid)"""


@contextlib.contextmanager
def running(sandbox):
    with contextlib.closing(Engine([], {}, sandbox, hidden_paths=[HIDDEN])) as engine:

        def run(*sources, files=None):
            steps = [Step(Cell(source)) for source in sources]
            return engine.run(steps, files or {}, hidden=False, draw=False).visible

        yield run


@pytest.mark.parametrize("isolates", [True, False])
def test_in_the_sandbox_one_submission_leaves_nothing_for_the_next(tmp_path, monkeypatch, isolates):
    if not isolates:  # as where AppArmor denies them
        monkeypatch.setattr(bubblewrap, "_CAPABILITIES", [])
    sandbox = Sandbox(ResourceLimits(20), [], tmp_path)
    if sandbox.unprotected or sandbox.isolates_forks < isolates:
        pytest.skip(f"This system cannot run it: {sandbox.unprotected or 'no nested namespaces'}")
    monkeypatch.setattr(sandbox, "start", Mock(wraps=sandbox.start))
    with running(sandbox) as run:
        first = run(LEAVES_THINGS, HAS_NO_CAPABILITIES, files={"first.txt": b""})
        second = run(*FINDS_NOTHING, files={"second.txt": b""})
        crash, after = run("import os; os.kill(os.getpid(), 9)", "print(1)")
    assert [outcome.error for outcome in [*first, *second] if outcome.error] == []
    assert (crash.fatal, after.printed) == (True, "1\n")
    assert sandbox.start.call_count == (2 if isolates else 4)


def test_without_process_groups_a_submissions_child_is_ended_too(tmp_path, monkeypatch):
    """Windows has no sandbox, no fork and no process groups."""
    monkeypatch.setattr(process, "CAN_FORK", False)
    monkeypatch.setattr(sandbox_module, "_kill_group", lambda _: None)
    with running(Sandbox(ResourceLimits(20), None, tmp_path)) as run:
        (outcome,) = run(STARTS_A_CHILD)
    with contextlib.suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(outcome.printed))
        with contextlib.suppress(psutil.TimeoutExpired):
            child.wait(1)
        status = child.status()
        child.kill()
        assert status == psutil.STATUS_ZOMBIE


def test_a_process_that_psutil_cannot_read_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil.Process, "children", Mock(side_effect=SystemError))
    with running(Sandbox(ResourceLimits(20), None, tmp_path)) as run:
        assert run("print(1)")[0].printed == "1\n"


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")
@pytest.mark.parametrize("writes", [0, 2, 3, 4], ids=["release", "start", "master", "submission"])
def test_a_full_temporary_folder_is_named_and_no_mark_is_kept(tmp_path, monkeypatch, writes):
    course = write_files(new_course(tmp_path), {"in/ada.ipynb": tiny()})
    devices = iter(["/dev/null"] * writes)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: Path(next(devices, "/dev/full")).open("wb"))  # noqa: SIM115
    run = grade(course, "in", "--sandbox", "optional")
    assert (run.status, "The temporary folder" in run.said, "master" in run.said) == (2, True, False)
    assert not (course / "autograded/ada/sums/grasp-edu.json").exists()


def test_a_run_leaves_nothing_in_the_systems_temporary_folder(tmp_path, monkeypatch):
    for name in ("system", "scratch"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "system"))
    with running(Sandbox(ResourceLimits(20), None, tmp_path / "scratch")) as run:
        assert run("print(open('given.txt').read())", files={"given.txt": b"1"})[0].printed == "1\n"
    assert [*tmp_path.glob("system/*"), *tmp_path.rglob("given.txt")] == []
