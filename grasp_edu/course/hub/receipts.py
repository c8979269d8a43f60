"""What a student's server and the receiver of hand-ins both know: the limits, and what was accepted."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

from .site import Mailbox

MAX_MEGABYTES = 50
MAX_FILES = 1000
TOO_LARGE = (
    f"its folder holds more than {MAX_MEGABYTES} MB or {MAX_FILES} files, "
    "so move out what is not needed and press Submit again"
)
TIME_FORMAT = "%Y-%m-%d %H:%M:%S.%f UTC"
#: nbgrader's names. The second ties a page of feedback to its hand-in.
TIMESTAMP, TICKET = "timestamp.txt", "submission_secret.txt"


def hand_ins(box: Mailbox, assignment: str) -> list[Path]:
    """Oldest first. Each is a folder named LOGIN+ASSIGNMENT+TIME."""
    return sorted(path for path in box.received.iterdir() if path.name.split("+")[1:2] == [assignment])


def find_hand_in(box: Mailbox, assignment: str, ticket: str) -> Path | None:
    return next((path for path in hand_ins(box, assignment) if (path / TICKET).read_text() == ticket), None)


def time_of(hand_in: Path) -> datetime:
    return datetime.strptime((hand_in / TIMESTAMP).read_text(), TIME_FORMAT).replace(tzinfo=UTC)


def feedback_page(box: Mailbox, hand_in: Path) -> Path:
    """Where the feedback on a hand-in is, once it has been returned. The name is nbgrader's."""
    ticket = (hand_in / TICKET).read_text()
    first_notebook = min(notebook.stem for notebook in hand_in.glob("*.ipynb"))
    digest = hashlib.md5((ticket + first_notebook).encode(), usedforsecurity=False).hexdigest()
    return box.feedback / f"{digest}.html"


def refusal(assignment: str, reason: str) -> str:
    """The sentence for a student. ``reason`` gives the cause, and then what to do."""
    return f"{assignment} was NOT handed in: {reason}."


def flush(path: Path) -> None:
    """Wait until a file or folder would survive a power cut."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
