"""Taking into the record the work that an earlier version, or nbgrader itself, put in the gradebook."""

import json
import re
from dataclasses import replace
from pathlib import Path

from ...errors import GraspError
from ..adapter.gradebook import CellMark, Gradebook, GradebookStudent, Key
from ..grading.saved_run import RECORD_FILE, read_record
from ..running.outcome import Note
from .exports import export_of
from .identity import CANVAS, MOODLE, Identity, is_address
from .record import AssignmentRecord, Copy, MarksRecord, StudentGroup
from .rosters import read_roster
from .timing import Timing


def adopt_older_work(record: MarksRecord, gradebook: Gradebook, checkout: Path) -> list[str]:
    """Return the assignments that gained something. No file and no mark is changed."""
    # Work that could not be read has a folder, and no row in the gradebook.
    folders = sorted(path.parent for path in gradebook.autograded.glob(f"*/*/{RECORD_FILE}"))
    times = dict.fromkeys((folder.name, folder.parent.name) for folder in folders) | gradebook.submissions()
    known: set[tuple[str, str]] = set()
    for name, facts in record.assignments.items():
        known.update((name, copy.submission) for copy in facts.copies)
        known.update((name, empty) for empty in facts.empty_folders)
    unknown = [key for key in times if key not in known]
    students = {student.id: student for student in gradebook.students()}

    adopted = []
    for name in gradebook.points():
        new = [submission for assignment, submission in unknown if assignment == name]
        if not new:
            continue
        facts = record.assignment(name)
        if not facts.is_graded:
            facts.is_graded, facts.out = True, f"grades/{name}"
            _adopt_exports(record, name, checkout / facts.out)
        # If one student has two submissions, the one with the teacher's own marks comes last, and so counts.
        marks = gradebook.cell_marks(name)
        marked_by_hand = {submission for submission, cells in marks.items() if _has_hand_marks(cells)}
        new.sort(key=lambda submission: submission in marked_by_hand)
        senders = []
        for submission in new:
            folder = gradebook.folder(submission, name)
            credit, found = _read_credit(folder), read_record(folder)
            sender = _sender(submission, students.get(submission), credit, name, record)
            senders.append(sender)
            if credit.get("is_empty") and submission not in marks:
                facts.empty_folders.append(submission)
                continue
            copy = Copy(
                submission, sender, found.digest if found else "", timing=Timing(times[name, submission])
            )
            if credit.get("review") and not (found and any(note.review for note in found.notes)):
                text = "It was flagged when it was last graded. Grade it again to see why."
                copy.notes.append(Note(text, review=True))
            facts.copies.append(copy)
        facts.downloads.append(senders)
        adopted.append(name)
    return adopted


def added_with_nbgrader(gradebook: Gradebook) -> list[Identity]:
    """The students whom the teacher has entered in Formgrader, or with `nbgrader db student`."""
    with_work = {student for _, student in gradebook.submissions()}
    return [
        Identity(name=student.name, email=student.email, label=student.id)
        for student in gradebook.students()
        if student.email or student.name or student.id not in with_work
    ]


def _has_hand_marks(cells: dict[Key, CellMark]) -> bool:
    return any(mark.manual is not None for mark in cells.values())


def _adopt_exports(record: MarksRecord, name: str, out: Path) -> None:
    """The files that were written for upload hold the platform's rows, and what it marks the work out of."""
    for platform in (CANVAS, MOODLE):
        path = out / f"{platform}.csv"
        try:
            roster = read_roster(path, "utf-8", name)
            column = roster.header[-1] if platform == CANVAS else None
            export = export_of(roster, path, platform, name, column)
        except GraspError:
            continue  # there is none, or the teacher has edited it into something else
        # A canvas.csv that was made from file names alone has no assignment id at the end of its header.
        if platform == MOODLE or re.search(r"\(\d+\)$", roster.header[-1]):
            export.saved = 0  # so that any real export replaces it
            record.assignment(name).exports[platform] = export
            record.add_roster(roster.people)


def _read_credit(folder: Path) -> dict:
    """Earlier versions wrote here whom a submission counted for, as pairs of a name and some keys."""
    try:
        return dict(json.loads((folder / "grasp-edu-credit.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _sender(
    submission: str, student: GradebookStudent | None, credit: dict, name: str, record: MarksRecord
) -> Identity:
    """Work out who sent an old submission, and add any group or roster row that it names to the record."""
    facts = record.assignment(name)
    credited = credit.get("people", [])
    people = [_credited(real_name, keys) for real_name, keys in credited]
    is_group = False
    if credited:
        _, first_keys = credited[0]
        is_group = submission not in first_keys
    parts = re.fullmatch(r"(?P<name>.+)_(?P<id>\d+)(-[0-9a-f]{6})?", submission)
    platform, _, site_id = (student.lms_id if student else "").partition("-")
    if platform not in (CANVAS, MOODLE):
        platform, site_id = (_platform_of(parts["id"], facts), parts["id"]) if parts else ("", "")

    written = parts["name"] if parts else ""
    if platform == CANVAS and written == "anon":
        return Identity(site=f"{CANVAS}/anon/{name}", site_id=site_id)
    if platform:
        sender = Identity(
            name=written, site=CANVAS if platform == CANVAS else f"{MOODLE}/{name}", site_id=site_id
        )
    else:
        sender = Identity(name="" if people else written, label=submission)
    if is_group:
        facts.groups.append(StudentGroup(sender, people))
    elif people and (people[0].email or people[0].site or people[0].name not in (written, submission)):
        known = replace(people[0], label=sender.label)
        facts.downloads.append([known])
        record.same.append([sender, known])
    return sender


def _credited(name: str, keys: list[str]) -> Identity:
    canvas_id = next((key.removeprefix("canvas-") for key in keys if re.fullmatch(r"canvas-\d+", key)), "")
    email = next(filter(is_address, keys), "")
    return Identity(name=name, email=email, site=CANVAS if canvas_id else "", site_id=canvas_id)


def _platform_of(site_id: str, facts: AssignmentRecord) -> str:
    for export in facts.exports.values():
        if any(person.site_id == site_id for person in export.people):
            return export.platform
    return ""
