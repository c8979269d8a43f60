"""Passing each student's latest hand-in to the grader, and its feedback back to them."""

import shutil
from collections.abc import Collection
from pathlib import Path

from ...errors import GraspError
from ..adapter.exchange import feedback_name
from ..files import write_whole
from .hand_ins import locked, receive_all
from .receipts import TICKET, find_hand_in, hand_ins
from .site import Mailbox, Site


def collect(site: Site, assignment: str, reopened: Collection[str] = ()) -> list[str]:
    """Bring submitted/ up to date, and return what the teacher should know."""
    boxes = site.mailboxes()
    for login in set(reopened) - {box.login for box in boxes}:
        raise GraspError(f"No student has the login {login}. Check its spelling after --reopen.")
    receive_all(site)
    missing, held = [], []
    with locked(site):
        for box in boxes:
            own, collected = hand_ins(box, assignment), _collected(site, box, assignment)
            if not own:
                missing.append(box.login)
                # An empty folder tells the grader that this student is in the class.
                _submitted(site, box, assignment).parent.mkdir(parents=True, exist_ok=True)
            elif collected == own[-1]:
                continue
            elif collected and box.login not in reopened and any(map(Path.exists, _pages(box, collected))):
                held.append(box.login)  # the feedback may have given the answers away
            else:
                _replace(site, _submitted(site, box, assignment), own[-1])
    if len(missing) == len(boxes):
        raise GraspError(f"Nobody has handed in {assignment} yet.")
    notes = [f"{len(boxes) - len(missing)} of {len(boxes)} students have handed in {assignment}."]
    notes += [f"Nothing from: {', '.join(missing)}"] if missing else []
    return notes + [
        f"{login} handed in again after their feedback. For that copy to count, add --reopen {login}."
        for login in held
    ]


def return_feedback(site: Site, assignment: str) -> int:
    """Return how many students got a page."""
    returned = 0
    for box in site.mailboxes():
        page = site.course / "grades" / assignment / "feedback" / f"{box.login}.html"
        if (collected := _collected(site, box, assignment)) and page.is_file():
            for path in _pages(box, collected):
                write_whole(path, page.read_bytes())
            returned += 1
    return returned


def _submitted(site: Site, box: Mailbox, assignment: str) -> Path:
    return site.course / "submitted" / box.login / assignment


def _collected(site: Site, box: Mailbox, assignment: str) -> Path | None:
    """The hand-in of which submitted/ has a copy."""
    ticket = _submitted(site, box, assignment) / TICKET
    return find_hand_in(box, assignment, ticket.read_text()) if ticket.is_file() else None


def _pages(box: Mailbox, hand_in: Path) -> list[Path]:
    """Assignment List offers feedback only once there is a page for every notebook that was handed in."""
    ticket = (hand_in / TICKET).read_text()
    return [box.feedback / feedback_name(ticket, notebook.stem) for notebook in hand_in.glob("*.ipynb")]


def _replace(site: Site, folder: Path, hand_in: Path) -> None:
    """If this is cut short, the next run does it again. The mailbox keeps every hand-in."""
    fresh, old = site.course / ".collecting" / "fresh", site.course / ".collecting" / "old"
    shutil.rmtree(fresh.parent, ignore_errors=True)
    shutil.copytree(hand_in, fresh)
    folder.parent.mkdir(parents=True, exist_ok=True)
    if folder.exists():
        folder.rename(old)
    fresh.rename(folder)
    shutil.rmtree(fresh.parent)
