"""What a submission can reach, tried on a listener and on files that the test itself makes."""

import contextlib
import io
import socket
from pathlib import Path

import pytest

from grasp_edu.cli import main
from grasp_edu.course.adapter.settings import find_places
from grasp_edu.course.notebooks import Cell
from grasp_edu.course.running import bubblewrap
from grasp_edu.course.running.align import Step
from grasp_edu.course.running.engine import Engine
from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.course.grading.classroom import new_course, tiny, write_files


def errors(scratch, secrets, sources):
    scratch.mkdir()
    sandbox = Sandbox(ResourceLimits(20, 1000), secrets, scratch)
    with contextlib.closing(Engine([], {}, sandbox)) as engine:
        run = engine.run([Step(Cell(source)) for source in sources], {}, hidden=False, draw=False)
    return sandbox.unprotected, [bool(outcome.error) for outcome in run.visible]


def test_bubblewrap_hides_the_network_and_the_teachers_files(tmp_path, monkeypatch):
    # A course inside a folder that the sandbox must show, as /usr/src/course would be.
    shown = tmp_path / "system"
    secrets = [tmp_path / "gradebook.db", shown / "course/solutions/master", shown / "marks.db"]
    for path in [*secrets, shown / "library"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("text")
    monkeypatch.setattr(bubblewrap, "_SYSTEM", [*bubblewrap._SYSTEM, str(shown)])
    monkeypatch.setenv("MADE_UP_PASSWORD", "text")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        allowed = [f"assert open({str(shown / 'library')!r}).read()", "open('mine', 'w').write('text')"]
        walled = [
            *(f"assert open({str(path)!r}).read()" for path in secrets),
            f"open({str(shown / 'library')!r}, 'a')",
            f"import socket; socket.create_connection({listener.getsockname()}, 2)",
        ]
        sources = [*allowed, *walled, "import os; os.environ['MADE_UP_PASSWORD']"]
        reason, inside = errors(tmp_path / "with", [shown / "course", secrets[0], secrets[2]], sources)
        if reason:
            pytest.skip(f"The sandbox cannot be tested: {reason}")
        monkeypatch.setattr(bubblewrap.shutil, "which", lambda _: None)
        _, outside = errors(tmp_path / "without", [], sources)
    assert inside == [False] * len(allowed) + [True] * len(walled) + [True]
    assert outside == [False] * (len(allowed) + len(walled)) + [True]


def test_the_exchange_is_among_the_secrets_wherever_it_is(tmp_path):
    write_files(tmp_path, {"nbgrader_config.py": "c.Exchange.root = '/usr/share/moved'"})
    assert {Path("/usr/local/share/nbgrader/exchange"), Path("/usr/share/moved")} <= set(
        find_places(tmp_path).private
    )


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("options", "stdin", "status"),
    [
        ([], Terminal("\n"), 2),
        ([], Terminal(""), 2),
        ([], Terminal("y\n"), 0),
        ([], io.StringIO("y\n"), 2),
        ([], None, 2),
        (["--sandbox", "require"], Terminal("y\n"), 2),
        (["--sandbox", "optional"], io.StringIO(), 0),
    ],
)
def test_with_no_sandbox_nothing_runs_unless_the_teacher_agrees(
    tmp_path, monkeypatch, capsys, options, stdin, status
):
    course = write_files(new_course(tmp_path), {"in/ada.ipynb": tiny()})
    write_files(course, {"bwrap": "#!/bin/sh\necho 'bwrap: loopback: Failed RTM_NEWADDR' >&2; exit 1"})
    (course / "bwrap").chmod(0o755)
    monkeypatch.setattr(bubblewrap.shutil, "which", lambda _: str(course / "bwrap"))
    monkeypatch.setattr("sys.stdin", stdin)
    monkeypatch.chdir(course)
    assert main(["grade", "sums", "in", *options]) == status
    assert (course / "autograded/ada").exists() == (status == 0)
    said = "".join(capsys.readouterr())
    assert all(words in said for words in ("RTM_NEWADDR", "bwrap-userns-restrict", "--security-opt"))
