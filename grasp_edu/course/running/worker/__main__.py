"""Starts a worker: `python -m grasp_edu.course.running.worker INBOX`."""

import contextlib
import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path

import msgspec

from ....feedback.announcing import LISTENERS
from ..messages import Ready, WorkerSettings
from .fork_server import serve_forks
from .judge import JudgeWorker
from .pipe import Pipe
from .recorder import RECORDER
from .referee import RefereeWorker
from .seeds import seed_everything
from .shell import Shell, start_shell
from .student import StudentWorker
from .windows_job import join_new_job


def main() -> None:
    inbox = Path(sys.argv[1])
    settings = msgspec.json.decode((inbox / "settings.json").read_bytes(), type=WorkerSettings)
    own_pipe = None if settings.forks else Pipe(os.dup(0), os.dup(1))
    _copy_fonts(inbox)
    shell = _warm_shell(settings)
    pipe = own_pipe or serve_forks(settings)

    _set_limits(settings.system_limits)
    join_new_job()
    _copy_fonts(inbox)  # an isolated worker has a new /tmp
    _enter_folder(settings.folder, inbox)
    seed_everything()
    os.dup2(1, 2)  # until now, an error went to the log that the grader reads
    try:
        match settings.role:
            case "student":
                _serve(StudentWorker(shell, settings.megabytes), pipe)
            case "judge":
                _serve(JudgeWorker(shell, pipe), pipe)
            case "referee":
                _serve(RefereeWorker(shell, pipe), pipe)
    finally:
        os._exit(0)  # without waiting for the student's threads


def _warm_shell(settings: WorkerSettings) -> Shell:
    gc.disable()  # imports make many objects, and little garbage
    shell = start_shell(settings.picture_cache)
    for statement in settings.imports:
        with contextlib.suppress(Exception):  # the cell that has it will say so
            exec(statement, {})
    if settings.role == "judge":
        shell.enable_matplotlib()  # this lists the fonts, once for every worker
    LISTENERS.append(RECORDER.hear)
    gc.freeze()
    gc.enable()
    return shell


def _serve(worker: JudgeWorker | StudentWorker, pipe: Pipe) -> None:
    process = os.getpid()
    pipe.send(Ready())
    while request := pipe.receive():
        reply = worker.answer(request)
        if os.getpid() != process:  # a cell forked
            return
        pipe.send(reply)


def _copy_fonts(inbox: Path) -> None:
    if (inbox / "fonts").is_dir():
        shutil.copytree(inbox / "fonts", os.environ["MPLCONFIGDIR"], dirs_exist_ok=True)


def _enter_folder(folder: str | None, inbox: Path) -> None:
    if folder is None:
        folder = tempfile.mkdtemp(prefix="work", dir=Path.cwd())  # the grader deletes the worker's own folder
        shutil.copytree(inbox / "files", folder, dirs_exist_ok=True)
    os.chdir(folder)
    sys.path.append(folder)  # last, so that nothing handed in hides an installed package


def _set_limits(limits: dict[str, int]) -> None:
    if sys.platform != "win32":
        import resource

        for name, value in limits.items():
            with contextlib.suppress(ValueError, OSError):  # already lower, or unknown to this system
                resource.setrlimit(getattr(resource, name), (value, value))


if __name__ == "__main__":
    main()
