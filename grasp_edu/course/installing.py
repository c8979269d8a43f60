"""What start.py does: keep a Python environment ready for the course, and run a command in it.

This file runs before anything is installed, so it imports only Python's own modules.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
import venv
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

#: These environment variables tell the command where start.py is, and which hand-out to update from.
SCRIPT_VARIABLE, HAND_OUT_VARIABLE = "GRASP_EDU_START", "GRASP_EDU_HAND_OUT"
_STATE, _LOCK = "grasp-edu.json", "grasp-edu.lock"
#: In a hand-out's library. It holds the time of the release in UTC, so a later release has a greater text.
RELEASE_TIME = "released.txt"
_COULD_NOT_INSTALL = (
    "The course could not be installed, and the lines above say why. Check that you are online and that "
    "the disk has room, and run this command again. If a package is not built for this Python, "
    "install the previous version of Python (64-bit, for x86 on Windows), and run this command with that."
)


class InstallFailed(Exception):
    """The message says what to do."""


@dataclass
class _State:
    """What an environment remembers about its own installation."""

    #: Where its packages were. They are elsewhere if its folder has moved or its Python has changed.
    packages: str = ""
    #: An installer was started, and was not seen to end.
    interrupted: bool = False
    #: The [project] table of the pyproject.toml that was installed, which lists the dependencies.
    project: dict[str, Any] = field(default_factory=dict)
    #: The release time of the newest hand-out that was used, and its folder.
    release_time: str = ""
    hand_out: str = ""


def settings_folder() -> Path:
    """It is outside the hand-out, which a student replaces, moves or deletes each week."""
    return Path.home() / ".grasp-edu"


def listed_files(pyproject: bytes) -> list[str]:
    """The files of a hand-out's library. Unpacking it over an older hand-out leaves others among them."""
    settings = tomllib.loads(pyproject.decode())
    return settings.get("tool", {}).get("hatch", {}).get("build", {}).get("only-include", [])


def start(top_folder: str, project_folder: str, words: list[str]) -> int:
    """Install the project in ``project_folder`` if need be, and run `grasp-edu` with these words."""
    top, project = Path(top_folder).resolve(), Path(project_folder).resolve()
    is_clone = project == top
    environment = _Environment(top / ".venv" if is_clone else settings_folder() / "environment")
    variables = {SCRIPT_VARIABLE: str(top / "start.py"), HAND_OUT_VARIABLE: ""}
    try:
        with environment.opened():
            if is_clone:
                environment.install(top, "--editable")
            elif _install_hand_out(environment, top, project):
                variables[HAND_OUT_VARIABLE] = str(top)
    except InstallFailed as error:
        _say(str(error))
        return 2
    except OSError as error:
        _say(
            f"Cannot use {error.filename or 'a file'}: {error.strerror or error}. Quit JupyterLab, check "
            "that the whole course is unpacked and that the disk has room, and run this command again."
        )
        return 2
    except KeyboardInterrupt:
        _say("The installation was stopped. Run this command again to finish it.")
        return 130
    return _run_command(environment.python, words, variables)


def _run_command(python: Path, words: list[str], variables: dict[str, str]) -> int:
    names_a_command = words and (not words[0].startswith("-") or words[0] in ("-h", "--help", "--version"))
    command = [str(python), "-P", "-m", "grasp_edu.cli", *([] if names_a_command else ["lab"]), *words]
    if sys.platform != "win32":
        os.execve(python, command, os.environ | variables)
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and decides what it means
    return subprocess.call(command, env=os.environ | variables)


class _Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self.state = _State()

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Keep other starts out of the environment, and make it anew if it cannot be trusted."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / _LOCK).open("ab") as lock:
            if not _try_locking(lock):
                _say("Waiting for another start of the course, which is installing it.")
                while not _try_locking(lock):
                    time.sleep(0.5)
            with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
                self.state = _State(**json.loads((self.folder / _STATE).read_bytes()))
            packages = self._find_packages()
            if packages and not self.state.interrupted and self.state.packages in ("", packages):
                self.state.packages = packages
            else:
                self._create()
            yield

    def install(self, project: Path, *options: str) -> bool:
        """Install a project and its dependencies, if those have changed. Say whether they are current."""
        wanted = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        if wanted == self.state.project:
            return True
        _say(f"Installing the course into {self.folder}. This needs the network, and may take a few minutes.")
        self.state.interrupted = True
        self.save()
        succeeded = self._run_installer(project, *options, ".")
        if not succeeded and not self.state.project:
            raise InstallFailed(_COULD_NOT_INSTALL)
        if succeeded:
            self.state.project = wanted
            self._make_links_relative(project)
        else:
            _say(
                "The update could not be installed, so the earlier version is used for now. "
                "To get it, go online, quit JupyterLab, and run this command again."
            )
        self.state.interrupted = False
        self.save()
        return succeeded

    def save(self) -> None:
        partial = self.folder / f"{_STATE}.partial"
        partial.write_text(json.dumps(asdict(self.state)))
        partial.replace(self.folder / _STATE)

    def _find_packages(self) -> str:
        """The environment's site-packages folder, or "" if its Python does not run."""
        question = "import json, sysconfig; print(json.dumps(sysconfig.get_path('purelib')))"
        try:
            answer = subprocess.run([self.python, "-I", "-c", question], capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            return ""
        return json.loads(answer.stdout)

    def _create(self) -> None:
        _say("Making a Python environment for the course.")
        self.state = _State(interrupted=True)
        self.save()
        for path in self.folder.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name not in (_STATE, _LOCK):
                path.unlink()
        try:
            venv.create(self.folder, with_pip=True, symlinks=sys.platform != "win32")
        except subprocess.CalledProcessError:
            raise InstallFailed(
                "This Python cannot put pip in an environment. On Debian or Ubuntu, install the package "
                "python3-venv. Elsewhere, install Python from python.org. Then run this command again."
            ) from None
        self.state.packages = self._find_packages()

    def _run_installer(self, project: Path, *arguments: str) -> bool:
        """uv is many times quicker than pip, but only pip reads a mirror or a proxy from pip.conf."""

        def succeeds(*words: str) -> bool:
            return subprocess.call([self.python, "-P", "-m", *words], cwd=project, stdout=sys.stderr) == 0

        pip = ("pip", "--disable-pip-version-check", "install")
        uv = ["uv", "pip", "install", "--python", str(self.python)]
        if sys.platform == "linux":  # the grading sandbox cannot save what it compiles
            uv.append("--compile-bytecode")
        if succeeds(*pip, "--quiet", "uv") and succeeds(*uv, *arguments):
            return True
        return succeeds(*pip, *arguments)

    def _make_links_relative(self, project: Path) -> None:
        """Python 3.11 on Windows misreads an editable install's path if it has a letter such as é."""
        for link in Path(self.state.packages).glob("_*grasp_edu.pth"):
            link.unlink()  # it may be a hard link into uv's cache
            link.write_text(os.path.relpath(project, link.parent) + "\n")


def _install_hand_out(environment: _Environment, hand_out: Path, library: Path) -> bool:
    """Say whether the student's copy should be updated from this hand-out."""
    names = listed_files((library / "pyproject.toml").read_bytes())
    if not names:
        raise InstallFailed("An older hand-out was unpacked over this one. Unpack the newest one again.")
    files = {name: (library / name).read_bytes() for name in names}
    # The files' own times would not do, because some programs give them the time of unpacking.
    stamp = library / RELEASE_TIME
    release_time = stamp.read_text().strip() if stamp.is_file() else ""
    state = environment.state
    if release_time < state.release_time:
        _say(
            f"You have already started a newer hand-out, in {state.hand_out}, "
            "so the course stays at that version."
        )
        return False
    if not environment.install(library):
        return False
    _copy_library(files, Path(state.packages))
    state.release_time, state.hand_out = release_time, str(hand_out)
    environment.save()
    return True


def _copy_library(files: dict[str, bytes], packages: Path) -> None:
    """The library changes most weeks. It is plain Python, so updating it needs no installer or network."""
    package = packages / "grasp_edu"
    paths = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    if files == {path.relative_to(packages).as_posix(): path.read_bytes() for path in paths}:
        return
    _say("Installing the library of this hand-out.")
    if package.exists():
        shutil.rmtree(package)
    for name, content in files.items():
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).write_bytes(content)


def _try_locking(file: IO[bytes]) -> bool:
    """The system releases the lock when the file is closed, however this process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
