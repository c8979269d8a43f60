"""Adding a download or an export to the record of marks. Nothing that the record knows is forgotten."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...errors import GraspError
from ..marks.exports import Export, canvas_columns, canvas_export, columns_as_before
from ..marks.identity import CANVAS, CANVAS_UNSURE, MOODLE, Identity, unique_file_name
from ..marks.record import Copy, StudentGroup, copy_that_counts
from ..marks.rosters import Roster
from ..marks.term import Term
from ..running.outcome import Note
from .canvas_names import CanvasNames
from .finding_work import digest_of
from .submissions import Submission

#: Each note about a Moodle worksheet begins like this, so that a newer worksheet can remove the note.
_WORKSHEET = "The worksheet "


@dataclass(frozen=True)
class Download:
    path: Path
    submissions: list[Submission]


def known_canvas_names(term: Term) -> CanvasNames:
    listed = (person for roster in term.record.rosters for person in roster)
    senders = (copy.sender for facts in term.record.assignments.values() for copy in facts.copies)
    return CanvasNames(
        users=frozenset(person.site_id for person in listed if person.site == CANVAS),
        beginnings=frozenset(f"{one.name}_{one.site_id}" for one in senders if one.site == CANVAS),
    )


def receive_export(term: Term, name: str, export: Export) -> bool:
    """Return whether it is now the assignment's export. It is not if a newer one is known."""
    facts = term.record.assignment(name)
    term.record.add_roster(export.people)
    known = facts.exports.get(export.platform)
    if known and known.saved > export.saved:
        return False
    facts.exports[export.platform] = export
    return True


def receive_canvas_gradebook(term: Term, roster: Roster, path: Path, but: str = "") -> None:
    """A Canvas export has every assignment's column, so it may bring news of any that has been graded."""
    for name in term.assignments:
        if name == but:
            continue
        known = term.record.assignment(name).exports.get(CANVAS)
        columns = columns_as_before(roster, known) if known else canvas_columns(roster, name)
        try:
            if len(columns) == 1:
                receive_export(term, name, canvas_export(roster, path, columns[0]))
        except GraspError:
            continue  # that assignment is not marked in points


def receive_groups(term: Term, name: str, roster: Roster, path: Path) -> None:
    members = defaultdict(list)
    for group, person in zip(roster.groups, roster.people, strict=False):
        if group:
            members[group].append(person)
    if not members:
        raise GraspError(
            f"{path} has no column of groups. In Canvas, choose People, the group set, Import, and then "
            "Download Course Roster CSV. Or list the students under the headers Login and Group."
        )
    term.record.add_roster(roster.people)
    term.record.assignment(name).groups = [
        StudentGroup(Identity(label=group), people) for group, people in members.items()
    ]


def receive_downloads(term: Term, name: str, downloads: Sequence[Download]) -> list[tuple[Copy, Submission]]:
    """Return each submission that has files, with the copy that it is in the record."""
    facts = term.record.assignment(name)
    for download in downloads:
        senders = [submission.sender for submission in download.submissions]
        if senders not in facts.downloads:
            facts.downloads.append(senders)
    term.update_class()

    seen: list[tuple[Copy, Submission]] = []
    for download in downloads:
        ids = _SubmissionIds(term, name)
        for submission in download.submissions:
            if submission.files:
                copy = Copy(
                    submission=ids.choose(submission),
                    sender=submission.sender,
                    digest=digest_of(submission.files),
                    source=download.path.resolve().name,
                    timing=submission.timing,
                    attachments=submission.attachments,
                    notes=submission.notes,
                )
                earlier = [other for other, _ in seen if other.submission == copy.submission]
                seen.append((_place(copy, facts.copies, earlier), submission))
        term.update_class()
    _take_times_from_moodle(term, name)
    return seen


class _SubmissionIds:
    """Gives each submission the id that the student's marks are already kept under, if there is one."""

    def __init__(self, term: Term, name: str) -> None:
        self._term, self._name = term, name
        self._copies = list(term.record.assignment(name).copies)
        self._taken = {copy.submission.casefold() for copy in self._copies}
        self._by_owners = defaultdict(list)
        for copy in self._copies:
            self._by_owners[frozenset(term.enrolment.owners(name, copy.sender))].append(copy)
        self._given: set[str] = set()

    def choose(self, new: Submission) -> str:
        chosen = self._known_id(new) or unique_file_name(self._first_id(new), self._taken)
        self._given.add(chosen)
        return chosen

    def _known_id(self, new: Submission) -> str | None:
        owners = frozenset(self._term.enrolment.owners(self._name, new.sender))
        # Two submissions in one download are never taken for copies of one another.
        own = [copy for copy in self._by_owners[owners] if copy.submission not in self._given]
        if own:
            with_same_id = [copy for copy in own if copy.submission == new.id]
            return copy_that_counts(with_same_id or own).submission
        for copy in self._copies:
            if copy.submission not in self._given and _was_not_identified(copy, new):
                self._term.record.same.append([copy.sender, new.sender])
                return copy.submission
        return None

    def _first_id(self, new: Submission) -> str:
        """A student whose name has changed on Canvas stays under one id in Formgrader."""
        if new.sender.site == CANVAS and not self._term.enrolment.is_group(self._name, new.sender):
            for student in self._term.enrolment.named_by(self._name, new.sender):
                if student.id.endswith(f"_{new.sender.site_id}"):
                    return student.id
        return new.id


def _was_not_identified(copy: Copy, new: Submission) -> bool:
    """Whether a copy whose sender was not known turns out to be from the sender of a new submission."""
    if copy.sender.site.startswith(CANVAS_UNSURE):
        return copy.submission == new.unsure_id
    if copy.sender.is_anonymous:
        return bool(copy.attachments.keys() & new.attachments.keys())
    if copy.is_adopted and not copy.sender.site and new.sender.site:
        has_the_id = re.fullmatch(rf".*_{re.escape(new.sender.site_id)}(-[0-9a-f]{{6}})?", copy.submission)
        return bool(has_the_id) or copy.submission in (new.id, new.unsure_id)
    return False


def _place(new: Copy, copies: list[Copy], named_before: list[Copy]) -> Copy:
    """Put a copy among the known ones, after those that the command named before it, and return it."""
    own = [copy for copy in copies if copy.submission == new.submission]
    known = next((copy for copy in own if _is_same_copy(copy, new)), None)
    if known is None:
        copies.append(new)
        if not any(new.is_known_to_be_older(copy) for copy in own):
            for copy in own:
                copy.is_preferred = False
        return new

    known.sender, known.notes, known.attachments = new.sender, new.notes, new.attachments
    known.source = known.source or new.source
    if new.sender.platform != MOODLE:  # Moodle's times come from the worksheet, and not from the download
        known.timing = new.timing
    for earlier in named_before:
        if copies.index(earlier) > copies.index(known):
            copies.remove(earlier)
            copies.insert(copies.index(known), earlier)
    return known


def _is_same_copy(known: Copy, new: Copy) -> bool:
    if known.digest != new.digest:
        return False
    if known.is_adopted:
        return True
    times = (known.timing.handed_in, new.timing.handed_in)
    same_time = None in times or times[0] == times[1]
    return known.sender.platform == new.sender.platform and known.attachments == new.attachments and same_time


def _take_times_from_moodle(term: Term, name: str) -> None:
    """A worksheet gives one time for each student: that of the newest copy when it was downloaded."""
    facts = term.record.assignment(name)
    if (worksheet := facts.exports.get(MOODLE)) is None:
        return
    rows = {person.site_id: person for person in worksheet.people}
    newest = {copy.submission: copy for copy in facts.copies if copy.sender.platform == MOODLE}
    timed = []
    for copy in newest.values():
        members = worksheet.members_of(copy.sender)
        person = members[0] if members else rows.get(copy.sender.site_id)
        if person and not copy.is_adopted:
            timed.append((copy, worksheet.timing_of(person, copy.sender.name)))

    time_matters = term.outline.late.has_penalty and name in term.outline.due
    has_times = any(timing.handed_in for _, timing in timed)
    for copy, timing in timed:
        copy.notes = [note for note in copy.notes if not note.text.startswith(_WORKSHEET)]
        others = [other.timing.handed_in for other in facts.copies_of(copy.submission) if other is not copy]
        shows_another_copy = timing.handed_in is not None and timing.handed_in in others
        shows_no_copy = timing.handed_in is None and has_times and not timing.marked_late
        if timing.handed_in and copy.timing.handed_in and timing.handed_in > copy.timing.handed_in:
            text = "shows a newer hand-in than the copy that was graded. Download the submissions again."
            copy.notes.append(Note(_WORKSHEET + text, review=True))
        elif shows_another_copy or shows_no_copy:
            text = "is older than this copy, so the copy's time is not known. Download the worksheet again."
            copy.notes.append(Note(_WORKSHEET + text, review=time_matters))
        else:
            copy.timing = timing


def prefer_copies(term: Term, name: str, seen: list[Copy], students: Sequence[str]) -> None:
    """Make the copies in this command's paths count for these students, even if newer ones are known."""
    by_student = term.copies_by_student(name)
    for typed in students:
        chosen = list(by_student) if typed == "all" else term.enrolment.find(typed, name)
        for student in chosen:
            own = by_student.get(student, [])
            named = [copy for copy in seen if copy in own]
            if named:
                for copy in own:
                    copy.is_preferred = copy is named[-1]
            elif typed != "all":
                raise GraspError(f"The paths that you named hold no copy from {typed}. Name one that does.")


def older_copies(term: Term, name: str, seen: list[Copy]) -> Iterator[str]:
    """Say where a copy other than the one that the teacher has just named is the one that counts."""
    facts = term.record.assignment(name)
    for submission in dict.fromkeys(copy.submission for copy in seen):
        counting = copy_that_counts(facts.copies_of(submission))
        if counting not in seen:
            yield f"{submission} (from {counting.source or 'an earlier run'})"
