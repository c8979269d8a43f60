"""Starting and ending workers: under limits, and inside bubblewrap where there are secrets to keep."""

import contextlib
import os
import shutil
import signal
import site
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import psutil

from ..files import PACKAGE
from .bubblewrap import MAX_DISK_BYTES, Bubblewrap, NoBubblewrap, start_compiling_package
from .messages import WorkerSettings
from .temporary import using_temporary_folder

# macOS can fork, but its numerical libraries do not survive it.
CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
# On macOS, psutil raises SystemError for some processes.
_PSUTIL_ERRORS = (psutil.Error, OSError, SystemError)
_INHERITED = ["SYSTEMROOT", "LD_LIBRARY_PATH", "PATH"]
_WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]


@dataclass(frozen=True)
class ResourceLimits:
    cell_seconds: int
    megabytes: int = 2000

    @property
    def total_seconds(self) -> int:
        return max(30 * self.cell_seconds, 120)


class Stopped(BaseException):
    """The whole run is being stopped, so this submission's results mean nothing."""


class Sandbox:
    """With no ``secrets`` to keep, as when students check their own work, it only sets limits."""

    def __init__(self, limits: ResourceLimits, secrets: list[Path] | None, scratch: Path) -> None:
        self.limits, self.scratch, self._is_own_work = limits, scratch, secrets is None
        # A trusted worker makes Matplotlib's list of fonts, and each submission gets a copy.
        self._fonts, self._picture_cache = scratch / "fonts", scratch / "pictures"
        with using_temporary_folder():
            self._fonts.mkdir(exist_ok=True)
            self._picture_cache.mkdir(exist_ok=True)
        #: Why bubblewrap is not in use although there are secrets, and how to get it. Otherwise None.
        self.unprotected: str | None = None
        self._bubblewrap: Bubblewrap | None = None
        if secrets is not None:
            try:
                self._bubblewrap = Bubblewrap(secrets)
            except NoBubblewrap as reason:
                self.unprotected = str(reason)
        self._running: set[subprocess.Popen] = set()
        self._lock = threading.Lock()
        self.stopped = False

    @property
    def isolates_forks(self) -> bool:
        """Whether one fork server may serve one submission after another."""
        return CAN_FORK and self._bubblewrap is not None and self._bubblewrap.can_isolate

    def start(
        self, folder: Path, settings: WorkerSettings, stdin: int, *, trusted: bool, hidden: Sequence[Path]
    ) -> subprocess.Popen:
        """Start a worker on ``folder``/inbox. In bubblewrap, it cannot see into the folders ``hidden``."""
        inbox, home = folder / "inbox", Path("/tmp") if self._bubblewrap else folder / "home"
        home.mkdir(exist_ok=True)
        if not trusted and not self._is_own_work:
            shutil.copytree(self._fonts, inbox / "fonts", dirs_exist_ok=True)
        settings = self._with_limits(settings)
        command = [*_WORKER, str(inbox)]
        if self._bubblewrap:
            start_compiling_package()
            isolates = self.isolates_forks and not trusted
            if isolates:
                settings = msgspec.structs.replace(
                    settings,
                    isolated_bytes=MAX_DISK_BYTES,
                    kept_paths=self._bubblewrap.paths_under_tmp(inbox),
                )
            shared = [self._fonts, self._picture_cache] if trusted else []
            prefix = self._bubblewrap.command(
                readable=[inbox], writable=shared, hidden=hidden, isolates=isolates
            )
            command = [*prefix, *command]
        (inbox / "settings.json").write_bytes(msgspec.json.encode(settings))

        with self._lock, (folder / "log").open("wb") as log:
            if self.stopped:
                raise Stopped
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=subprocess.DEVNULL if settings.forks else subprocess.PIPE,
                stderr=log,
                cwd=home,
                env=self._environment(home, trusted),
                start_new_session=True,
            )
            self._running.add(process)
        return process

    def bytes_in_use(self, process: subprocess.Popen) -> int:
        """By a worker and all that it started. An array that was never written to uses none."""
        total = 0
        for member in _with_descendants(process):
            with contextlib.suppress(*_PSUTIL_ERRORS):
                total += member.memory_info().rss
        return total

    def end(self, process: subprocess.Popen) -> None:
        """End a worker and whatever it started."""
        with self._lock:
            if process not in self._running:
                return
            self._running.remove(process)
        # Bubblewrap ends them all. Windows has no process groups, and elsewhere a child may leave its group.
        others = [] if self._bubblewrap else _with_descendants(process)[1:]
        _kill_group(process)
        process.kill()
        for other in others:
            with contextlib.suppress(*_PSUTIL_ERRORS):
                other.kill()
        process.wait()
        if sys.platform == "win32":  # it cannot delete a folder until the processes in it have gone
            with contextlib.suppress(*_PSUTIL_ERRORS):
                psutil.wait_procs(others, timeout=5)

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            running = list(self._running)
        for process in running:
            self.end(process)

    def _with_limits(self, settings: WorkerSettings) -> WorkerSettings:
        limits = {"RLIMIT_FSIZE": MAX_DISK_BYTES, "RLIMIT_CORE": 0}
        if settings.role != "judge":  # ends a loop that outlives the grader. A judge serves a whole class.
            limits["RLIMIT_CPU"] = self.limits.total_seconds
        if self._bubblewrap:  # outside a namespace of its own, this would count the teacher's processes too
            limits["RLIMIT_NPROC"] = 256
        return msgspec.structs.replace(
            settings,
            system_limits=limits,
            megabytes=self.limits.megabytes,
            picture_cache=str(self._picture_cache) if settings.role == "judge" else None,
        )

    def _environment(self, home: Path, trusted: bool) -> dict[str, str]:
        paths = [str(PACKAGE.resolve().parent)]
        if self._is_own_work:
            inherited = dict(os.environ)
            paths += filter(None, [os.environ.get("PYTHONPATH")])
        else:  # the teacher's own variables may hold passwords, so few are passed on
            inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
            inherited |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home))
            inherited["MPLCONFIGDIR"] = str(self._fonts if trusted else home / "matplotlib")
        return (
            inherited
            | dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONUTF8"], "1")
            | {
                "IPYTHONDIR": str(home),
                "PYTHONPATH": os.pathsep.join(paths),
                "PYTHONUSERBASE": site.getuserbase(),
                "PYTHONHASHSEED": "0",
                "MPLBACKEND": "module://matplotlib_inline.backend_inline",
                "NBGRADER_EXECUTION": "validate" if self._is_own_work else "autograde",
            }
        )


def _with_descendants(process: subprocess.Popen) -> list[psutil.Process]:
    with contextlib.suppress(*_PSUTIL_ERRORS):
        root = psutil.Process(process.pid)
        return [root, *root.children(recursive=True)]
    return []


def _kill_group(process: subprocess.Popen) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
