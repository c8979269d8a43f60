"""What a student's server and the receiver of hand-ins both know: the limits, and what was accepted."""

import os
from pathlib import Path

from .site import Mailbox

MAX_MEGABYTES = 50
MAX_FILES = 1000
#: nbgrader's names. The second ties a page of feedback to its hand-in.
TIMESTAMP, TICKET = "timestamp.txt", "submission_secret.txt"


def hand_ins(box: Mailbox, assignment: str) -> list[Path]:
    """Oldest first."""
    return sorted(path for path in box.received.iterdir() if path.name.split("+")[1:2] == [assignment])


def find_hand_in(box: Mailbox, assignment: str, ticket: str) -> Path | None:
    return next((path for path in hand_ins(box, assignment) if (path / TICKET).read_text() == ticket), None)


def flush(path: Path) -> None:
    """Wait until a file or folder would survive a power cut."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
