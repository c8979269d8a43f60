"""Receiving work. Whose it is follows from the mailbox, and its time from the file system.

A hand-in is one zip, which appears in the student's inbound folder whole or not at all. Neither its
name nor its content is believed about who or when. It is removed only once a copy is safely on the disk.
"""

import contextlib
import fcntl
import os
import re
import shutil
import stat
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ...errors import GraspError
from ..archive import ArchiveFile, unzip
from ..files import remove_partial_files, write_whole
from .receipts import MAX_FILES, MAX_MEGABYTES, TICKET, TIMESTAMP, find_hand_in, flush
from .site import Mailbox, Site, this_site

_NAME = re.compile(r"(?P<assignment>[^+.][^+]{0,99})\+(?P<ticket>[0-9a-f]{32})\.zip")


def receive_all(site: Site) -> None:
    with locked(site):
        for box in site.mailboxes():
            try:
                for path in sorted(box.inbound.glob("*.zip")):
                    _receive_or_refuse(box, path)
            except OSError as error:  # such as a full disk. The zip stays, and keeps its time.
                print(f"A hand-in from {box.login} has to wait: {error}", flush=True)


@contextlib.contextmanager
def locked(site: Site) -> Iterator[None]:
    with (site.course / ".exchange.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _receive_or_refuse(box: Mailbox, path: Path) -> None:
    name = _NAME.fullmatch(path.name)
    if not name or not stat.S_ISREG(path.lstat().st_mode):
        return
    try:
        if not (box.outbound / name["assignment"]).is_dir():
            raise GraspError(f"{name['assignment']} has not been released.")
        if not find_hand_in(box, name["assignment"], name["ticket"]):
            _keep(box, name["assignment"], name["ticket"], *_read(path))
    except GraspError as error:
        write_whole(box.refused / f"{name['ticket']}.txt", str(error).encode(errors="replace"))
    path.unlink()


def _read(path: Path) -> tuple[dict[str, bytes], datetime]:
    # The student may swap the file for a link or a pipe at any moment.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        content = file.read(MAX_MEGABYTES * 1_000_000 + 1) or b""
        # An owner can set a file's other times, but not this one. Any write or move brings it up to now.
        changed = datetime.fromtimestamp(os.fstat(file.fileno()).st_ctime, UTC)
    too_large = GraspError(
        f"It is over {MAX_MEGABYTES} MB or {MAX_FILES} files. Move out what is not needed."
    )
    if len(content) > MAX_MEGABYTES * 1_000_000:
        raise too_large
    entries = unzip(ArchiveFile(("hand-in",), len(content), lambda: content))
    if len(entries) > MAX_FILES or sum(entry.size for entry in entries) > MAX_MEGABYTES * 1_000_000:
        raise too_large
    files = {"/".join(entry.parts[1:]): entry.read() for entry in entries}
    names = {*files, TIMESTAMP, TICKET}
    for name in files:
        if len(name.encode()) > 200 or any(str(parent) in names for parent in Path(name).parents):
            raise GraspError(f"The name {name[:80]!r} is too long, or clashes with another. Rename it.")
    if not any(name.endswith(".ipynb") and "/" not in name for name in files):
        raise GraspError("Its folder holds no notebook. Move your notebook back into it.")
    return files, changed


def _keep(box: Mailbox, assignment: str, ticket: str, files: dict[str, bytes], when: datetime) -> None:
    stamp = f"{when:%Y-%m-%d %H:%M:%S.%f} UTC"
    folder, partial = box.received / f"{box.login}+{assignment}+{stamp}", box.received / ".partial"
    if folder.exists():  # two in one tick of the clock
        _keep(box, assignment, ticket, files, when + timedelta(microseconds=1))
        return
    shutil.rmtree(partial, ignore_errors=True)
    for name, content in (files | {TIMESTAMP: stamp.encode(), TICKET: ticket.encode()}).items():
        write_whole(partial / name, content)
    for path in [*partial.rglob("*"), partial]:
        flush(path)
    partial.rename(folder)
    flush(box.received)


if __name__ == "__main__":
    os.umask(0o022)
    remove_partial_files(this_site().exchange)
    while True:
        receive_all(this_site())
        time.sleep(0.5)
