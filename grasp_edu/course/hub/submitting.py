"""Handing in, as the student: posting an assignment's folder as one zip, and waiting for the receipt."""

import errno
import secrets
import time
import zipfile
from pathlib import Path

from ...errors import GraspError
from ..files import course_files, writing_whole
from .receipts import MAX_FILES, MAX_MEGABYTES, TOO_LARGE, find_hand_in, flush, refusal
from .site import Mailbox

#: The folder, inside an assignment's, that holds the student's copy of their feedback.
FEEDBACK = "feedback"
_SECONDS_TO_WAIT = 20


def submit(box: Mailbox, folder: Path) -> Path:
    """Return the hand-in that the server has kept. Otherwise raise GraspError, with one sentence."""
    assignment, ticket = folder.name, secrets.token_hex(16)
    try:
        _post(folder, box.inbound / f"{assignment}+{ticket}.zip")
    except OSError as error:
        raise GraspError(refusal(assignment, reason_for(error))) from None
    except UnicodeError:
        reason = "a file's name has a character that is not valid, so rename it and press Submit again"
        raise GraspError(refusal(assignment, reason)) from None

    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while not (hand_in := find_hand_in(box, assignment, ticket)):
        if (refused := box.refused / f"{ticket}.txt").exists():
            raise GraspError(refusal(assignment, refused.read_text()))
        if time.monotonic() > deadline:
            raise GraspError(
                f"{assignment} is waiting in the server's queue with the time when you pressed Submit, "
                "so tell your teacher if no receipt appears here in a few minutes."
            )
        time.sleep(0.1)
    return hand_in


def reason_for(error: OSError) -> str:
    """The cause of a failure to read or write, and what a student can do about it."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "there is no disk space left for you, so delete files that you do not need and try again"
    name = Path(error.filename).name if error.filename else "a file"
    return (
        f"the server cannot use {name} ({error.strerror}), "
        "so delete or replace it if it is yours, or else tell your teacher"
    )


def _post(folder: Path, path: Path) -> None:
    names = [name for name in course_files(folder) if FEEDBACK not in name.parts and name.suffix != ".pyc"]
    size = sum((folder / name).stat().st_size for name in names)
    if len(names) > MAX_FILES or size > MAX_MEGABYTES * 1_000_000:
        raise GraspError(refusal(folder.name, TOO_LARGE))
    with writing_whole(path) as partial:
        with zipfile.ZipFile(partial, "w", strict_timestamps=False) as archive:
            for name in names:
                archive.write(folder / name, name)
        partial.chmod(0o644)
        flush(partial)
