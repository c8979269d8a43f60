"""The limits under which a student's server starts, and which every process that it starts inherits."""

import os
import resource
import struct
import subprocess
from ctypes import c_size_t, c_ulong
from functools import partial
from pathlib import Path

import psutil

from ...errors import GraspError
from .disks import try_a_disk
from .site import Settings, Site
from .system import call_libc

_MAX_PROCESSES = 512
_TEMPORARY_MEGABYTES, _TEMPORARY_FILES = 200, 10_000

# From Linux's headers.
_CLONE_NEWNS, _AT_FDCWD, _AT_RECURSIVE = 0x20000, -100, 0x8000
_READ_ONLY, _NO_SETUID, _NO_DEVICES, _BIND, _RECURSIVE, _SLAVE = 1, 2, 4, 0x1000, 0x4000, 0x80000


def confine(site: Site, settings: Settings, login: str, group: Path) -> None:
    """Run this as root, in the process that is about to become the student's server."""
    (group / "cgroup.procs").write_text(str(os.getpid()))
    # One array that is too large then raises a MemoryError.
    resource.setrlimit(resource.RLIMIT_DATA, (settings.memory * 1_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_NPROC, (_MAX_PROCESSES,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # the system would keep core dumps on the shared disk
    home = site.homes / site.people()[login].account
    _write_only_in(site, [home, site.mailbox(login).inbound, site.runtime(login)], settings.disk)


def processor_group(settings: Settings, account: str) -> Path:
    """Make a student's control group.

    When the processors are busy, Linux shares them equally among such groups, however many processes each
    has. The students' groups lie in one more group, so that together they leave the hub its share too.
    """
    students = students_group(settings.name)
    students.mkdir(exist_ok=True)
    for parent in (students.parent, students):
        if (controllers := parent / "cgroup.subtree_control").exists():  # only in version 2
            controllers.write_text("+cpu")
    (students / account).mkdir(exist_ok=True)
    return students / account


def students_group(name: str) -> Path:
    for mount in psutil.disk_partitions(all=True):
        top = Path(mount.mountpoint)
        is_version_1 = mount.fstype == "cgroup" and "cpu" in mount.opts.split(",")
        is_version_2 = mount.fstype == "cgroup2" and "cpu" in (top / "cgroup.controllers").read_text().split()
        if is_version_1 or is_version_2:
            return top / f"{name}-students"
    raise GraspError("Linux has no control groups for the processor here.")


def try_the_limits(site: Site, settings: Settings) -> None:
    try:
        try_a_disk(site)
        processor_group(settings, "trial").rmdir()
        subprocess.run(["true"], preexec_fn=partial(_write_only_in, site, [], settings.disk), check=True)
    except (GraspError, OSError, subprocess.SubprocessError) as error:
        raise GraspError(
            "This machine cannot limit each student's disk space and processor time. That takes loop devices "
            "and control groups, which most containers lack, so use a real or a virtual machine. "
            f"The cause: {error}"
        ) from None


def _write_only_in(site: Site, mounts: list[Path], megabytes: int) -> None:
    """Give this process its own view of the files, in which every other mount is read-only."""
    call_libc("unshare", _CLONE_NEWNS)
    _change_mount(Path("/"), _AT_RECURSIVE, add=_READ_ONLY | _NO_SETUID, propagation=_SLAVE)
    for mount in (*mounts, Path("/proc")):
        _change_mount(mount, remove=_READ_ONLY)
    root = os.open(site.root, os.O_PATH)
    options = f"size={min(megabytes, _TEMPORARY_MEGABYTES)}m,nr_inodes={_TEMPORARY_FILES}".encode()
    for folder in (b"/tmp", b"/dev/shm"):
        call_libc("mount", b"tmpfs", folder, b"tmpfs", c_ulong(_NO_SETUID | _NO_DEVICES), options)
    # Through D-Bus, a student could have systemd start a program outside these limits.
    if Path("/run/dbus").is_dir():
        call_libc("mount", b"tmpfs", b"/run/dbus", b"tmpfs", c_ulong(_READ_ONLY), None)
    if not site.root.exists():  # it lies under /tmp, which was just covered
        site.root.mkdir(parents=True)
        source = f"/proc/self/fd/{root}".encode()
        call_libc("mount", source, bytes(site.root), None, c_ulong(_BIND | _RECURSIVE), None)


def _change_mount(path: Path, flags: int = 0, *, add: int = 0, remove: int = 0, propagation: int = 0) -> None:
    change = struct.pack("4Q", add, remove, propagation, 0)
    call_libc("mount_setattr", _AT_FDCWD, bytes(path), flags, change, c_size_t(len(change)))
