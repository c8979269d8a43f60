"""Giving a forked worker its own processes, /tmp and shared memory, inside bubblewrap's sandbox.

One sandbox can then serve many submissions in turn. A submission cannot see or signal the fork server,
and its processes and files are gone before the next one begins. Run as a script, this file tries
whether the system allows that, so it imports only Python's own modules.
"""

import ctypes
import os
import signal
from collections.abc import Sequence
from pathlib import Path

# Linux's constants, from sched.h, mount.h, prctl.h and capability.h.
_NEW_MOUNTS, _NEW_IPC, _NEW_PROCESSES = 0x20000, 0x8000000, 0x20000000
_NO_SUID, _NO_DEVICES, _BIND, _MOVE, _RECURSIVE, _PRIVATE = 0x2, 0x4, 0x1000, 0x2000, 0x4000, 0x40000
_SET_PARENT_DEATH_SIGNAL, _DROP_FROM_BOUNDING_SET, _SET_CHILD_SUBREAPER = 1, 24, 36
_CAP_SETPCAP, _CAP_SYS_ADMIN, _CAPABILITY_VERSION = 8, 21, 0x20080522


def adopt_orphans() -> None:
    """Let the fork server wait for all of a submission's processes to end."""
    _prctl(_SET_CHILD_SUBREAPER, 1)


def isolate(tmp_bytes: int, kept_paths: Sequence[str]) -> None:
    """Return in a descendant that is isolated and has no capabilities. Killing the caller ends it."""
    _call("unshare", _NEW_MOUNTS | _NEW_IPC | _NEW_PROCESSES)
    _mount("none", "/", _RECURSIVE | _PRIVATE)
    _replace_writable_folders(tmp_bytes, kept_paths)
    _drop_capabilities()
    _continue_in_child()
    # This is the first process of the new namespace. When it ends, Linux kills all the others.
    _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    os.setsid()
    _continue_in_child()  # since a first process would ignore the signals that a cell sends to itself


def _replace_writable_folders(tmp_bytes: int, kept_paths: Sequence[str]) -> None:
    """The new /tmp is put together at /dev/shm, while what it must keep is still in view."""
    _mount_empty("/dev/shm", tmp_bytes)
    for path in kept_paths:
        place = Path("/dev/shm", Path(path).relative_to("/tmp"))
        place.mkdir(parents=True)
        _mount(path, str(place), _BIND | _RECURSIVE)
    _mount("/dev/shm", "/tmp", _MOVE)
    _mount_empty("/dev/shm", tmp_bytes)
    os.chdir("/tmp")


def _drop_capabilities() -> None:
    _prctl(_DROP_FROM_BOUNDING_SET, _CAP_SYS_ADMIN)
    _prctl(_DROP_FROM_BOUNDING_SET, _CAP_SETPCAP)
    this_process, empty_sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _call("capset", this_process, empty_sets)


def _continue_in_child() -> None:
    """The parent waits for that child, collecting any orphans meanwhile, and then exits."""
    if child := os.fork():
        while (ended := os.wait())[0] != child:
            pass
        os._exit(1 if ended[1] else 0)


def _mount_empty(folder: str, size: int) -> None:
    options = f"size={size},mode=0755".encode()
    _call("mount", b"tmpfs", os.fsencode(folder), b"tmpfs", ctypes.c_ulong(_NO_SUID | _NO_DEVICES), options)


def _mount(source: str, target: str, flags: int) -> None:
    _call("mount", os.fsencode(source), os.fsencode(target), None, ctypes.c_ulong(flags), None)


def _prctl(option: int, value: int) -> None:
    _call("prctl", option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _call(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{function} failed: {os.strerror(ctypes.get_errno())}")


if __name__ == "__main__":
    adopt_orphans()
    isolate(1_000_000, [])
