"""The bubblewrap command that cuts a worker off from the network and from the teacher's files."""

import functools
import os
import shutil
import site
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..files import PACKAGE

MAX_DISK_BYTES = 500_000_000
_SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache"]
# A fork server needs these to isolate its workers. They give them up before any student's code runs.
_CAPABILITIES = ["--cap-add", "CAP_SYS_ADMIN", "--cap-add", "CAP_SETPCAP"]
_ISOLATION_TRIAL = PACKAGE.resolve() / "course/running/worker/isolation.py"

_ALLOW_ON_UBUNTU = (
    "Ubuntu allows it once its AppArmor profile is loaded: sudo apt install apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
    "sudo systemctl reload apparmor"
)
_ALLOW_IN_DOCKER = (
    "Docker allows it if the container is started with "
    "--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
)


class NoBubblewrap(Exception):
    """The message says why there can be no sandbox, and how to get one."""


class Bubblewrap:
    """Shows a worker the system, Python and this package, all read-only, and an empty /tmp.

    Any of the ``secrets`` that lies inside one of those folders is covered.
    """

    def __init__(self, secrets: Sequence[Path]) -> None:
        program = shutil.which("bwrap")
        if program is None and sys.platform == "linux":
            raise NoBubblewrap("bubblewrap is not installed. Install it: sudo apt install bubblewrap")
        if program is None:
            raise NoBubblewrap("bubblewrap needs Linux. Grade in a Linux virtual machine, or in WSL 2")
        self._program, self._secrets, self._shown = program, secrets, _shown_paths()
        usage = subprocess.run([program, "--help"], capture_output=True, text=True).stdout
        self._size = ["--size", str(MAX_DISK_BYTES)] if "--size" in usage else []
        #: Whether one sandbox can serve many submissions in turn, each in namespaces of its own.
        self.can_isolate = self._trial([str(_ISOLATION_TRIAL)], isolates=True).returncode == 0
        if not self.can_isolate and (trial := self._trial(["-c", ""], isolates=False)).returncode:
            raise NoBubblewrap(
                f"bubblewrap does not work here ({trial.stderr.strip()}). "
                f"{_ALLOW_ON_UBUNTU}. {_ALLOW_IN_DOCKER}"
            )

    def command(
        self,
        *,
        readable: Iterable[Path] = (),
        writable: Iterable[Path] = (),
        hidden: Iterable[Path] = (),
        isolates: bool = False,
    ) -> list[str]:
        """The words to put before a program. With ``isolates``, that program is a fork server."""
        words = [self._program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        if isolates:
            words += _CAPABILITIES
        words += ["--dev", "/dev", *self._size, "--tmpfs", "/dev/shm", *self._size, "--tmpfs", "/tmp"]

        mounts = {path: ["--ro-bind", str(path), str(path)] for path in [*self._shown, *readable]}
        mounts |= {path: ["--bind", str(path), str(path)] for path in writable}
        read_only = ["/dev", "/"]
        for path in self._paths_to_cover([*self._secrets, *hidden]):
            if path.is_dir():
                mounts[path] = ["--tmpfs", str(path)]
                read_only.append(str(path))
            else:
                mounts[path] = ["--ro-bind", os.devnull, str(path)]
        for path in sorted(mounts):  # a folder comes before what is inside it
            words += mounts[path]
        for folder in read_only:
            words += ["--remount-ro", folder]
        return [*words, "--chdir", "/tmp"]

    def paths_under_tmp(self, inbox: Path) -> list[str]:
        """What a worker must still see once it has put a new /tmp over the sandbox's."""
        paths = {path for path in [*self._shown, inbox] if path.is_relative_to("/tmp")}
        return [str(path) for path in sorted(paths) if paths.isdisjoint(path.parents)]

    def _paths_to_cover(self, secrets: Iterable[Path]) -> set[Path]:
        """Each place where a secret would show. Symbolic links may make that more than one."""
        return {
            folder / secret.relative_to(folder.resolve())
            for secret in (secret.resolve() for secret in secrets if secret.exists())
            for folder in self._shown
            if folder.resolve() in secret.parents
        }

    def _trial(self, arguments: list[str], *, isolates: bool) -> subprocess.CompletedProcess[str]:
        command = [*self.command(isolates=isolates), sys.executable, "-P", "-S", *arguments]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)


@functools.cache  # once is enough
def start_compiling_package() -> None:
    """Do so in the background. In the sandbox it is read-only, so each worker would compile it again."""
    command = [sys.executable, "-P", "-S", "-m", "compileall", "-qq", str(PACKAGE)]
    options = {"stdin": subprocess.DEVNULL, "capture_output": True}
    threading.Thread(target=subprocess.run, args=[command], kwargs=options, daemon=True).start()


def _shown_paths() -> set[Path]:
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *site.getsitepackages()]
    link = Path(sys.executable)
    while link.is_symlink():  # each step on the way to the real program must be there
        link = link.parent / link.readlink()
        python.append(os.path.normpath(link.parent))
    return {Path(path) for path in [*_SYSTEM, *python, str(PACKAGE.resolve())] if Path(path).exists()}
