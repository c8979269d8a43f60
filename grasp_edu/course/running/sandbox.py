"""Starting a worker: under limits, and with bubblewrap cut off from the network and the teacher's files."""

import compileall
import contextlib
import json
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

from ..files import PACKAGE

# macOS can fork, but its numerical libraries do not survive it.
CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
MAX_DISK_MEGABYTES = 500
_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
_INHERITED = ["SYSTEMROOT", "LD_LIBRARY_PATH", "PATH"]
_WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]

_INSTALL = "Install it: sudo apt install bubblewrap"
_USE_LINUX = "Grade in a Linux virtual machine, or in WSL 2"
_ALLOW_ON_UBUNTU = (
    "Ubuntu allows it once its AppArmor profile is loaded: sudo apt install apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
    "sudo systemctl reload apparmor"
)
_ALLOW_IN_DOCKER = (
    "Docker allows it if the container is started with "
    "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
)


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
        #: Matplotlib's list of fonts. A trusted worker makes it, and each submission gets a copy.
        self.fonts = scratch / "fonts"
        self.fonts.mkdir(exist_ok=True)
        self._album = scratch / "album"
        self._album.mkdir(exist_ok=True)
        #: ``unprotected`` says why bubblewrap is not in use and what the cure is, or is None.
        self._walls, self.unprotected = ([], None) if secrets is None else _bubblewrap(secrets)
        if self._walls:  # inside them the package is read-only, so each worker would compile it again
            compileall.compile_dir(PACKAGE, quiet=2)
        self._running: set[subprocess.Popen] = set()
        self._lock = threading.Lock()
        self.stopped = False

    def start(
        self, folder: Path, settings: dict, *, trusted: bool, hidden: Sequence[Path]
    ) -> subprocess.Popen:
        """Start a worker on the files in ``folder``/inbox/files."""
        inbox, home = folder / "inbox", Path("/tmp") if self._walls else folder / "home"
        home.mkdir(exist_ok=True)
        if not trusted and not self._is_own_work:
            shutil.copytree(self.fonts, inbox / "fonts", dirs_exist_ok=True)
        limits = {
            "RLIMIT_FSIZE": MAX_DISK_MEGABYTES * 1_000_000,
            "RLIMIT_CORE": 0,
        }
        is_student = settings["role"] == "student"
        if is_student:  # ends a loop that outlives the grader. A judge serves a whole class.
            limits["RLIMIT_CPU"] = self.limits.total_seconds
        if self._walls:  # outside a namespace of its own, this would count the teacher's processes too
            limits["RLIMIT_NPROC"] = 256
        settings = settings | {
            "fork": CAN_FORK and is_student,
            "limits": limits,
            "megabytes": self.limits.megabytes,
        }
        settings["album"] = None if is_student else str(self._album)
        (inbox / "settings.json").write_text(json.dumps(settings))

        command = [*_WORKER, str(inbox)]
        if self._walls:
            shared = [str(self.fonts), str(self._album)] if trusted else []
            binds = [word for path in shared for word in ("--bind", path, path)]
            binds += [word for path in hidden for word in ("--tmpfs", str(path.resolve()))]
            own = ["--ro-bind", str(inbox), str(inbox), *binds, "--remount-ro", "/", "--chdir", "/tmp"]
            command = [*self._walls, *own, *command]
        with self._lock, (folder / "log").open("wb") as log:
            if self.stopped:
                raise Stopped
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=home,
                env=self._environment(home, trusted),
                start_new_session=True,
            )
            self._running.add(process)
        return process

    def end(self, process: subprocess.Popen) -> None:
        """End a worker and whatever it started."""
        with self._lock:
            if process not in self._running:
                return
            self._running.remove(process)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            running = list(self._running)
        for process in running:
            self.end(process)

    def _environment(self, home: Path, trusted: bool) -> dict[str, str]:
        paths = [str(PACKAGE.resolve().parent)]
        if self._is_own_work:
            inherited = dict(os.environ)
            paths += filter(None, [os.environ.get("PYTHONPATH")])
        else:  # the teacher's own variables may hold passwords, so few are passed on
            inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
            inherited |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(home))
            inherited["MPLCONFIGDIR"] = str(self.fonts if trusted else home / "matplotlib")
        return (
            inherited
            | dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONUTF8"], "1")
            | {
                "IPYTHONDIR": str(home),
                "PYTHONPATH": os.pathsep.join(paths),
                "PYTHONUSERBASE": site.getuserbase(),
                "PYTHONHASHSEED": "0",
                "MPLBACKEND": "module://matplotlib_inline.backend_inline",
                "NBGRADER_EXECUTION": "autograde",
            }
        )


def _bubblewrap(secrets: list[Path]) -> tuple[list[str], str | None]:
    """The command that builds the sandbox, or else the reason that there can be none."""
    program = shutil.which("bwrap")
    if program is None:
        on_linux = sys.platform == "linux"
        return (
            [],
            f"bubblewrap is not installed. {_INSTALL}"
            if on_linux
            else f"bubblewrap needs Linux. {_USE_LINUX}",
        )
    has_size = "--size" in subprocess.run([program, "--help"], capture_output=True, text=True).stdout
    size = ["--size", str(MAX_DISK_MEGABYTES * 1_000_000)] if has_size else []
    walls = [program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    walls += ["--dev", "/dev", *size, "--tmpfs", "/dev/shm", "--remount-ro", "/dev", *size, "--tmpfs", "/tmp"]
    walls += _mounts(secrets)
    trial = subprocess.run([*walls, sys.executable, "-S", "-c", ""], capture_output=True, text=True)
    if trial.returncode:
        return (
            [],
            f"bubblewrap does not work here ({trial.stderr.strip()}). {_ALLOW_ON_UBUNTU}. {_ALLOW_IN_DOCKER}",
        )
    return walls, None


def _mounts(secrets: list[Path]) -> list[str]:
    """Show the system, Python and this package. Cover any secret that lies inside one of them."""
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *site.getsitepackages()]
    link = Path(sys.executable)
    while link.is_symlink():  # each step on the way to the real program must be there
        link = link.parent / link.readlink()
        python.append(os.path.normpath(link.parent))
    shown = {Path(path) for path in [*_SYSTEM, *python, str(PACKAGE.resolve())] if Path(path).exists()}
    mounts = {path: ["--ro-bind", str(path), str(path)] for path in shown}
    for secret in (secret.resolve() for secret in secrets if secret.exists()):
        for folder in (folder for folder in shown if folder.resolve() in secret.parents):
            path = folder / secret.relative_to(folder.resolve())
            mounts[path] = ["--tmpfs", str(path)] if secret.is_dir() else ["--ro-bind", os.devnull, str(path)]
    return [word for path in sorted(mounts) for word in mounts[path]]
