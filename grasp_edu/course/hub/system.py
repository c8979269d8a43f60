"""Root's dealings with Linux: running its commands, making system calls, and ending processes."""

import contextlib
import ctypes
import os
import pwd
import subprocess
import time
from pathlib import Path

import psutil

from ...errors import GraspError

_LIBC = ctypes.CDLL(None, use_errno=True)


def run(*command: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True, cwd="/")
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise GraspError(f"{command[0]} failed: {cause} Fix that, and run this again.")
    return done.stdout


def call_libc(function: str, *arguments: object) -> None:
    """For the system calls that Python's `os` lacks."""
    if getattr(_LIBC, function)(*arguments):
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def processes_of(account: str, login: str | None = None) -> list[psutil.Process]:
    """The teachers share an account. With a ``login``, give only what that teacher's server started."""
    try:
        owner = pwd.getpwnam(account).pw_uid
    except KeyError:  # a backup was restored, and the account is not made yet
        return []
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.uids().real != owner:
                continue
            has_ended = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
            if not has_ended and (not login or process.environ().get("JUPYTERHUB_USER") == login):
                found.append(process)
    return found


def end_processes(account: str, login: str | None = None) -> None:
    for _ in range(100):
        if not (processes := processes_of(account, login)):
            return
        # They are all paused first, or some could start new ones as fast as the others end.
        for action in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    action(process)
        time.sleep(0.1)
    raise GraspError(f"Some processes of {account} do not end. Restart the machine.")
