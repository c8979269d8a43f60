"""Giving each folder that a student can write to a file system of its own, with a fixed size.

A disk quota would need support in the machine's own file system. A sparse image file needs none, and limits
the number of files too. The image lies in the very folder on which it is mounted. A backup of that folder is
therefore always whole: it holds the files while the image is mounted, and the image while it is not.
"""

import contextlib
import fcntl
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from ...errors import GraspError
from .receipts import MAX_MEGABYTES, flush
from .site import Site
from .system import call_libc, run

_FILES_PER_MEGABYTE = 50
# Hand-ins wait here only until they are received, so two of the largest size are enough.
_INBOUND_MEGABYTES, _INBOUND_FILES = 2 * MAX_MEGABYTES + 30, 64
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def prepare_disks(site: Site, login: str) -> None:
    """Run this just before a student's server starts, while they have no processes."""
    account = site.people()[login].account
    megabytes = site.settings().disk
    with locked_disks(site):
        limit_folder(site.homes / account, megabytes, megabytes * _FILES_PER_MEGABYTE)
        limit_folder(site.mailbox(login).inbound, _INBOUND_MEGABYTES, _INBOUND_FILES)
        # This one is in memory, and empty at each start, so a server starts even if its home is full.
        _unmount(site.runtime(login))
        options = "size=50m,nr_inodes=2000,mode=700,nosuid,nodev"
        run("mount", "--types", "tmpfs", "--options", options, "tmpfs", site.runtime(login))
        shutil.chown(site.runtime(login), account, account)


def mount_disks(site: Site) -> None:
    """Mount the images that exist. None is mounted after a reboot."""
    for login, person in site.people().items():
        for folder in (site.homes / person.account, site.mailbox(login).inbound):
            _mount(folder)


@contextlib.contextmanager
def locked_disks(site: Site) -> Iterator[None]:
    with (site.root / "disks.lock").open("w") as lock:
        os.fchmod(lock.fileno(), 0o600)  # whoever can open it can hold it
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def limit_folder(folder: Path, megabytes: int, files: int) -> None:
    """Move a folder's content into an image of this size, unless it is in one already.

    A folder that already holds more gets a larger image. This may be interrupted at any moment.
    """
    if folder.resolve() != folder:  # root would replace whatever the link leads to
        raise GraspError(f"{folder} is reached through a link. Put a real folder in its place.")
    spare = folder.with_name(f".{folder.name}.moving")
    name = f".disk-{megabytes}MB.ext4"
    _remove(spare)
    _mount(folder)
    if _mounted_image(folder) == name:
        return
    spare.mkdir(0o700)
    try:
        _copy_into_image(folder, spare / name, megabytes, files)
        _unmount(folder)
        # The two folders swap names in one step, so there is no moment without the student's files.
        call_libc("renameat2", _AT_FDCWD, bytes(spare), _AT_FDCWD, bytes(folder), _RENAME_EXCHANGE)
        flush(folder.parent)
    finally:
        _mount(folder)
        _remove(spare)


def try_a_disk(site: Site) -> None:
    """Fail now, and not when a student signs in, on a machine that cannot mount an image."""
    folder = site.root / "trial-disk"
    folder.mkdir(0o700, exist_ok=True)
    try:
        limit_folder(folder, _INBOUND_MEGABYTES, _INBOUND_FILES)
    finally:
        _remove(folder)


def _copy_into_image(folder: Path, image: Path, megabytes: int, files: int) -> None:
    held_megabytes = _disk_usage(folder, "--block-size=1MB")
    held_files = _disk_usage(folder, "--inodes")
    # Whatever the limit is, the image must hold what is there already, with at least a quarter to spare.
    megabytes = max(megabytes, held_megabytes * 5 // 4 + 30)
    files = max(files, held_files * 5 // 4 + 30)
    if shutil.disk_usage(image.parent).free < (held_megabytes + 100) * 1_000_000:
        raise GraspError(f"The server's disk is too full to make a disk for {folder}. Make room on it.")
    image.touch(0o600)
    os.truncate(image, megabytes * 1_000_000)
    # Inodes of 256 bytes record a hand-in's time to the nanosecond.
    layout = ["-b", "4096", "-I", "256", "-N", str(files), "-m", "0", "-E", "assume_storage_prezeroed=1"]
    run("/usr/sbin/mkfs.ext4", "-q", *layout, image)
    flush(image.parent)
    copy = image.parent
    _mount(copy)
    (copy / "lost+found").rmdir()
    run("cp", "--archive", "--no-target-directory", folder, copy)
    run("sync", "--file-system", copy)
    _unmount(copy)


def _disk_usage(folder: Path, unit: str) -> int:
    output = run("du", "--summarize", unit, folder)
    return int(output.split()[0])


def _mount(folder: Path) -> None:
    if folder.is_mount() or folder.resolve() != folder:
        return
    for image in folder.glob(".disk-*MB.ext4"):
        # A restored home may hold a student's own file of this name, which root must not mount.
        if stat.S_ISREG(image.lstat().st_mode) and image.lstat().st_uid == 0:
            run("mount", "--types", "ext4", "--options", "loop,nosuid,nodev,discard", image, folder)
            return


def _mounted_image(folder: Path) -> str:
    device = folder.stat().st_dev
    record = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/loop/backing_file")
    return Path(record.read_text().strip()).name if folder.is_mount() and record.exists() else ""


def _unmount(folder: Path) -> None:
    if folder.is_mount():
        run("umount", "--lazy", folder)


def _remove(folder: Path) -> None:
    _unmount(folder)
    if folder.exists():
        shutil.rmtree(folder)
