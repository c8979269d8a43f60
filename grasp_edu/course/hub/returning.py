"""Passing the hand-in that counts to the grader, and its feedback back to the student."""

import shutil
from collections.abc import Collection
from pathlib import Path

from ...errors import GraspError
from ..files import write_whole
from .briefing import brief_students, collected_hand_in, submitted_folder
from .hand_ins import locked, receive_all
from .receipts import feedback_page, hand_ins
from .site import Site
from .standing import hand_in_that_counts


def collect(site: Site, assignment: str, reopened: Collection[str] = ()) -> list[str]:
    """Bring submitted/ up to date, and return what the teacher should know."""
    boxes = site.mailboxes()
    if unknown := set(reopened) - {box.login for box in boxes}:
        raise GraspError(f"No student has the login {unknown.pop()}. Check its spelling after --reopen.")
    receive_all(site)
    missing, held = [], []
    with locked(site):
        for box in boxes:
            own = hand_ins(box, assignment)
            collected = collected_hand_in(site, box, assignment)
            if not own:
                missing.append(box.login)
                # An empty folder tells the grader that this student is in the class.
                submitted_folder(site, box, assignment).parent.mkdir(parents=True, exist_ok=True)
                continue
            counting = own[-1] if box.login in reopened else hand_in_that_counts(box, own, collected)
            if counting != own[-1]:
                held.append(box.login)
            if counting != collected:
                _replace(site, submitted_folder(site, box, assignment), counting)
        brief_students(site)
    if len(missing) == len(boxes):
        raise GraspError(f"Nobody has handed in {assignment} yet.")
    notes = [f"{len(boxes) - len(missing)} of {len(boxes)} students have handed in {assignment}."]
    if missing:
        notes.append(f"Nothing from: {', '.join(missing)}")
    return notes + [
        f"{login} handed in again after their feedback. For that copy to count, add --reopen {login}."
        for login in held
    ]


def return_feedback(site: Site, assignment: str) -> list[str]:
    """Give each student the page on the hand-in that counts, and return what the teacher should know."""
    receive_all(site)
    returned, ungraded = 0, []
    with locked(site):
        for box in site.mailboxes():
            if not (own := hand_ins(box, assignment)):
                continue
            page = site.course / "grades" / assignment / "feedback" / f"{box.login}.html"
            collected = collected_hand_in(site, box, assignment)
            counting = hand_in_that_counts(box, own, collected)
            if counting != collected:
                # The student was told that this hand-in counts. Feedback on an older one would shut it out.
                ungraded.append(box.login)
            elif page.is_file():
                write_whole(feedback_page(box, counting), page.read_bytes())
                returned += 1
    notes = [f"Feedback on {assignment} is returned to {returned} student{'' if returned == 1 else 's'}."]
    if ungraded:
        notes.append(
            f"These students handed in after you collected, so they have no feedback yet: "
            f"{', '.join(ungraded)}. Run grasp-edu hub grade {assignment}, mark their work, and return it."
        )
    return notes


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
