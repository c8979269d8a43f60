"""Whether each personal sheet bears the id of the student who handed it in."""

from collections import Counter, defaultdict

from ..._ids import tidy_id
from ..adapter.gradebook import Book
from ..running.outcome import Note
from .record import Record, read_record
from .roster import Roster
from .students import Student


def note_wrong_ids(students: list[Student], book: Book, roster: Roster | None) -> None:
    typed = {student.id: _ids(read_record(book.folder(student.id))) - {""} for student in students}
    users = defaultdict(list)
    for student in students:
        for one in typed[student.id]:
            users[one].append(student.id)
    # A section or a status stands in many rows of the sheet, and is nobody's id.
    counts = (
        Counter(one for person in roster.people for one in _spellings(person.details))
        if roster
        else Counter()
    )
    for student in students:
        people = [roster.people[place] for place in roster.places.get(student.id, [])] if roster else []
        own = {one for person in people for one in _spellings(person.details) if counts[one] == 1}
        own |= _spellings([student.id, student.name, student.platform_id or ""])
        for one in sorted(typed[student.id]):
            if one.lstrip("0") not in own:
                cure = (
                    "" if any(person.details for person in people) else " If it is, add --canvas or --moodle."
                )
                student.notes.append(
                    Note(f"The sheet's id, {one}, is not known as this student's.{cure}", True)
                )
            if others := [other for other in users[one] if other != student.id]:
                student.notes.append(
                    Note(f"The id {one} is also on the sheet of {', '.join(others[:5])}.", True)
                )


def _ids(record: Record | None) -> set[str]:
    findings = [finding for cells in record.findings.values() for finding in cells.values()] if record else []
    return {finding.sheet_id for finding in findings if finding.sheet_id is not None}


def _spellings(cells: list[str]) -> set[str]:
    """An address counts with or without its domain. A spreadsheet may have dropped leading zeros."""
    return {tidy_id(text).lstrip("0") for cell in cells for text in (cell, cell.partition("@")[0])} - {""}
