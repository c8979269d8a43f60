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
from .briefing import brief_students, last_changes
from .receipts import MAX_FILES, MAX_MEGABYTES, TICKET, TIME_FORMAT, TIMESTAMP, TOO_LARGE, find_hand_in, flush
from .site import Mailbox, Site, this_site

#: The assignment, and then the ticket.
_NAME = re.compile(r"[^+.][^+]{0,99}\+[0-9a-f]{32}\.zip")
_REFUSALS_KEPT = 20
_FILES_A_MEGABYTE = 20


def receive_all(site: Site, most_each: int | None = None) -> None:
    """With ``most_each``, one student's stream of hand-ins cannot hold up the others."""
    with locked(site):
        for box in site.mailboxes():
            try:
                for path in _waiting(box)[:most_each]:
                    _receive_or_refuse(box, path, site.published_settings().disk)
            except OSError as error:  # such as a full disk. The zip stays, and keeps its time.
                print(f"A hand-in from {box.login} has to wait: {error}", flush=True)


@contextlib.contextmanager
def locked(site: Site) -> Iterator[None]:
    with (site.course / ".exchange.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _waiting(box: Mailbox) -> list[Path]:
    """Oldest first."""
    found = {path: path.lstat() for path in box.inbound.glob("*.zip") if _NAME.fullmatch(path.name)}
    regular = [path for path, status in found.items() if stat.S_ISREG(status.st_mode)]
    return sorted(regular, key=lambda path: found[path].st_ctime_ns)


def _receive_or_refuse(box: Mailbox, path: Path, megabytes: int) -> None:
    assignment, ticket = path.stem.split("+")
    try:
        if not (box.outbound / assignment).is_dir():
            raise GraspError("your teacher has withdrawn it or not released it yet, so ask them what to do")
        if not find_hand_in(box, assignment, ticket):
            files, when = _read(path)
            _check_room(box, files, megabytes)
            _keep(box, assignment, ticket, files, when)
    except GraspError as error:
        write_whole(box.refused / f"{ticket}.txt", str(error).encode(errors="replace"))
        earlier = [one for one in box.refused.glob("*.txt") if one.stem != ticket]
        newest_first = sorted(earlier, key=lambda one: -one.stat().st_mtime_ns)
        for old in newest_first[_REFUSALS_KEPT - 1 :]:
            old.unlink()
    path.unlink()


def _check_room(box: Mailbox, files: dict[str, bytes], megabytes: int) -> None:
    """Every hand-in is kept, on a disk that the whole class shares."""
    kept = [path.lstat().st_size for path in box.received.rglob("*")]
    folders = {parent for name in files for parent in Path(name).parents}
    size = sum(kept) + sum(len(content) for content in files.values())
    count = len(kept) + len(files) + len(folders)
    if size > megabytes * 1_000_000 or count > megabytes * _FILES_A_MEGABYTE:
        raise GraspError(
            f"it would not fit in the {megabytes} MB that the server keeps for all your hand-ins, "
            "so move out the files that are not needed, or ask your teacher for more room"
        )


def _read(path: Path) -> tuple[dict[str, bytes], datetime]:
    # The student may swap the file for a link or a pipe at any moment.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        content = file.read(MAX_MEGABYTES * 1_000_000 + 1) or b""
        # An owner can set a file's other times, but not this one. Any write or move brings it up to now.
        changed = datetime.fromtimestamp(os.fstat(file.fileno()).st_ctime, UTC)
    if len(content) > MAX_MEGABYTES * 1_000_000:
        raise GraspError(TOO_LARGE)
    with _unpacking():
        entries = unzip(ArchiveFile(("hand-in",), len(content), lambda: content))
    if len(entries) > MAX_FILES or sum(entry.size for entry in entries) > MAX_MEGABYTES * 1_000_000:
        raise GraspError(TOO_LARGE)
    with _unpacking():
        files = {"/".join(entry.parts[1:]): entry.read() for entry in entries}
    names = {*files, TIMESTAMP, TICKET}
    for name in files:
        if len(name.encode()) > 200 or any(str(parent) in names for parent in Path(name).parents):
            raise GraspError(
                f"the name {name[:80]!r} is too long or clashes with another, "
                "so rename that file and press Submit again"
            )
    if not any(name.endswith(".ipynb") and "/" not in name for name in files):
        raise GraspError("its folder holds no notebook, so move your notebook back and press Submit again")
    return files, changed


@contextlib.contextmanager
def _unpacking() -> Iterator[None]:
    """The archive's own messages are about a teacher's download, and would not help a student."""
    try:
        yield
    except GraspError:
        raise GraspError(
            "the server could not unpack it, so take any colon or backslash out of your files' names "
            "and press Submit again"
        ) from None


def _keep(box: Mailbox, assignment: str, ticket: str, files: dict[str, bytes], when: datetime) -> None:
    stamp = when.strftime(TIME_FORMAT)
    folder = box.received / f"{box.login}+{assignment}+{stamp}"
    partial = box.received / ".partial"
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


def _serve(site: Site) -> None:
    os.umask(0o022)
    remove_partial_files(site.exchange)
    briefed = None
    while True:
        if (changes := last_changes(site)) != briefed:
            try:
                with locked(site):
                    brief_students(site)
                briefed = changes
            except GraspError as error:  # the teacher is editing course.toml, and will save it again
                print(f"Students still see the earlier due dates: {error}", flush=True)
                briefed = changes
            except OSError as error:
                print(f"Students' due dates have to wait: {error}", flush=True)
        receive_all(site, most_each=1)
        time.sleep(0.5)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):  # this is how the hub stops its services
        _serve(this_site())
