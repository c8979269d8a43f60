"""What the teacher should know about a submission or its absence, beside what the autograder found."""

from collections.abc import Iterator

from ..adapter.gradebook import CellMark, Key
from ..grading.saved_run import Readings
from ..running.outcome import Note
from .class_list import Student
from .enrolment import looks_like_a_group
from .entries import CountedWork
from .exports import Export
from .identity import Identity, id_spelling
from .record import Copy

_HOW_TO_JOIN = "To join two rows that are one person, run grasp-edu enrol --same with both their ids."


def about_hand_marks(marks: dict[Key, CellMark], comments: dict[Key, str]) -> Iterator[Note]:
    for key, mark in sorted(marks.items()):
        _, name = key
        if (mark.manual or 0) > mark.most:
            yield Note(f"Your mark for {name} is more than it is now worth.", review=True)
        if mark.waiting and mark.manual is not None:
            text = f"The work changed after you marked {name}. Your mark stands: resolve it in Formgrader."
            yield Note(text, review=True)
        elif mark.waiting and key in comments:
            # Outside `grasp-edu teach`, some browsers save a mark such as 7,5 as no mark at all.
            text = f"{name} has your comment but no mark, and adds 0. Type the mark again in Formgrader."
            yield Note(text, review=True)
        elif mark.waiting:
            yield Note(f"{name} is not marked yet, and adds 0.")


def about_copies(counting: Copy, copies: list[Copy]) -> Iterator[Note]:
    """``copies`` are all those that count towards one student, under any id."""
    yield from counting.notes
    own = [copy for copy in copies if copy.submission == counting.submission]
    if len(own) > 1:
        why = "as you chose" if counting.is_preferred else "since it is the newest"
        yield Note(f"Of {len(own)} copies, the one from {counting.source or 'before'} counts, {why}.")
    unplaced = [
        copy for copy in own if copy.is_adopted and copy.digest and not copy.is_known_to_be_older(counting)
    ]
    if unplaced and not counting.is_adopted and not counting.is_preferred:
        text = (
            "An earlier version of grasp-edu graded a different copy, which may be newer than this one. "
            "If it is, name all the downloads again, the oldest first."
        )
        yield Note(text, review=True)
    if others := sorted({copy.submission for copy in copies} - {counting.submission}):
        text = f"This student also has the submission {', '.join(others)}. Only {counting.submission} counts."
        yield Note(text, review=True)


def about_a_joined_name(counting: Copy, copies: list[Copy], joined: set[Identity]) -> Iterator[Note]:
    """The teacher may have joined a name such as "hw1" to a student, and anyone's file can have that name."""
    sender = counting.sender
    is_repeated = sum(copy.sender == sender for copy in copies) > 1
    if sender in joined and not sender.site and is_repeated and not counting.is_preferred:
        text = (
            f"Several copies were named {sender.label}, so the newest may be another student's. If it is, "
            "name each student's notebook after their login, and grade those."
        )
        yield Note(text, review=True)


def about_the_owner(work: CountedWork, student: Student, has_roster: bool) -> Iterator[Note]:
    if work.members:
        names = "; ".join(member.name or member.id for member in work.members)
        yield Note(f"This is the mark of the group {work.submission}, for {names}.")
    elif student.lookalikes and not student.listed:
        yield Note(f"This may be the work of {_either(student.lookalikes)}. {_HOW_TO_JOIN}", review=True)
    elif has_roster and not student.listed and not work.copy.sender.site:
        yield Note(f"{student.id} is on no roster. {_HOW_TO_JOIN}", review=True)


class MissingWork:
    """Reasons to think that a student who seems to have handed in nothing did hand something in."""

    def __init__(self, works: dict[Student, CountedWork], worksheet: Export | None) -> None:
        self._works, self._worksheet = works, worksheet
        self._anonymous_sites = {
            site for owner in works if owner.is_anonymous for site in owner.values("site")
        }
        alone = ((work.copy.sender, owner) for owner, work in works.items() if not work.members)
        self._has_unknown_groups = any(looks_like_a_group(sender, owner) for sender, owner in alone)

    def about(self, student: Student) -> Iterator[Note]:
        if others := [other for other in student.lookalikes if other in self._works]:
            yield Note(f"The work of {_either(others)} may be this student's. {_HOW_TO_JOIN}", review=True)
        elif self._is_handed_in_on_moodle(student):
            text = "The worksheet shows a hand-in, but no download has it. Download the submissions again."
            yield Note(text, review=True)
        if self._anonymous_sites - student.values("site"):
            text = (
                "Some submissions bear no name or id that is known, and one may be this student's. If the "
                "marking was anonymous, grade again with the download and the export that show the names."
            )
            yield Note(text, review=True)
        if self._has_unknown_groups:
            text = (
                "Some files seem to be named after Canvas groups, and this student may be in one. "
                "Add --groups and the list of groups that you download from Canvas."
            )
            yield Note(text, review=True)

    def _is_handed_in_on_moodle(self, student: Student) -> bool:
        if self._worksheet is None:
            return False
        own = [person for person in self._worksheet.people if person in student.listed]
        return any(self._worksheet.timing_of(person, group="").handed_in for person in own)


def about_sheet_ids(
    work: CountedWork, student: Student, typed: dict[str, set[str]], has_roster: bool
) -> Iterator[Note]:
    """Whether a personal sheet bears its owner's id. ``typed`` has the ids on every submission."""
    own = {spelling for member in work.members or [student] for spelling in member.spellings}
    own |= {id_spelling(work.copy.sender.name), id_spelling(work.submission)}
    for sheet_id in sorted(typed.get(work.submission, [])):
        if id_spelling(sheet_id) not in own:
            fix = "" if has_roster else " If it is, add --canvas or --moodle, or run grasp-edu enrol."
            yield Note(f"The sheet's id, {sheet_id}, is not known as this student's.{fix}", review=True)
        if others := [other for other, ids in typed.items() if sheet_id in ids and other != work.submission]:
            yield Note(f"The id {sheet_id} is also on the sheet of {', '.join(others[:5])}.", review=True)


def about_readings(work: CountedWork, readings: dict[str, Readings]) -> Iterator[Note]:
    """Whether others handed in the same measurements. ``readings`` has those of every submission."""
    own = readings.get(work.submission)
    if others := [other for other, rows in readings.items() if rows == own and other != work.submission]:
        text = f"The measurements are identical to those of {', '.join(others[:5])}. No mark was changed."
        yield Note(text, review=True, private=True)


def _either(students: list[Student]) -> str:
    return " or ".join(sorted(student.id for student in students)[:5])
