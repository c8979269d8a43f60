"""A whole term: the record of marks, the class, the gradebook and course.toml, read as entries."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from ..adapter.gradebook import CellMark, Gradebook, Key, open_gradebook
from ..grading.saved_run import Readings, Record, read_record
from ..outline import read_outline
from . import doubts
from .adoption import added_with_nbgrader, adopt_older_work
from .class_list import Student
from .enrolment import Enrolment
from .entries import CountedWork, Entry, Facts, PlatformMark, decide
from .identity import MOODLE
from .record import Copy, Decision, Published, copy_that_counts, decode, encode
from .tables import number_text, read_number


class Term:
    def __init__(self, checkout: Path, gradebook: Gradebook) -> None:
        self.checkout, self.gradebook = checkout, gradebook
        self.outline = read_outline(checkout)
        self.record = decode(gradebook.read_record())
        self.now = datetime.now(UTC)
        adopted = adopt_older_work(self.record, gradebook, checkout)
        self.update_class()
        for name in adopted:
            self._remember_adopted_marks(name)

    def update_class(self) -> None:
        """Call this after any change to the record's rosters, downloads, groups or copies."""
        self.enrolment = Enrolment(self.record, added_with_nbgrader(self.gradebook))

    def save(self) -> None:
        self.gradebook.write_record(encode(self.record))

    def stored_path(self, path: Path) -> str:
        """A path inside the course is stored relative to it, so that the course can be moved."""
        path, checkout = path.resolve(), self.checkout.resolve()
        return path.relative_to(checkout).as_posix() if path.is_relative_to(checkout) else str(path)

    @property
    def assignments(self) -> list[str]:
        """Those that have been graded or marked, in the course's order."""
        begun = [
            name for name, facts in self.record.assignments.items() if facts.is_graded or facts.decisions
        ]
        known = self.gradebook.points()
        in_order = dict.fromkeys([*self.outline.assignments, *sorted(begun)])
        return [name for name in in_order if name in begun and name in known]

    def entries(self, name: str) -> list[Entry]:
        """One entry for each enrolled student."""
        facts = self.record.assignment(name)
        points = self.gradebook.points()[name]
        marks, comments = self.gradebook.cell_marks(name), self.gradebook.comments(name)
        copies = self.copies_by_student(name)
        works, sheet_ids, readings = self._works(name, copies, marks)
        missing = doubts.MissingWork(works, facts.exports.get(MOODLE))
        decisions = self.decisions(name)
        platform_marks = self._platform_marks(name, points)
        extensions = self.extensions(name)
        has_roster = bool(self.record.rosters)
        joined = {identity for link in self.record.same for identity in link}
        due = self.outline.due.get(name)
        if due:
            due = due.astimezone(self.outline.time_zone or due.tzinfo)

        entries = []
        for student in self.enrolment.students:
            if work := works.get(student):
                hand_marks = {} if work.failure else marks.get(work.submission, {})
                notes = [
                    *doubts.about_copies(work.copy, copies[student]),
                    *doubts.about_a_joined_name(work.copy, copies[student], joined),
                    *doubts.about_the_owner(work, student, has_roster),
                    *doubts.about_sheet_ids(work, student, sheet_ids, has_roster),
                    *doubts.about_readings(work, readings),
                    *doubts.about_hand_marks(hand_marks, comments.get(work.submission, {})),
                ]
            elif _is_anonymous_elsewhere(student, name):
                continue
            else:
                notes = list(missing.about(student))
            known = Facts(
                student=student,
                assignment=name,
                points=points,
                is_graded=facts.is_graded,
                work=work,
                copies=copies.get(student, []),
                decision=decisions.get(student),
                platform_mark=platform_marks.get(student),
                due=due,
                extension=extensions.get(student),
                rule=self.outline.late,
                notes=notes,
            )
            entries.append(decide(known, self.now))
        return sorted(entries, key=lambda entry: entry.label.casefold())

    def copies_by_student(self, name: str) -> dict[Student, list[Copy]]:
        """A submission's copies all belong to whoever sent the newest of them."""
        facts = self.record.assignment(name)
        senders = {copy.submission: copy.sender for copy in facts.copies}
        owners = {submission: self.enrolment.owners(name, sender) for submission, sender in senders.items()}
        copies = defaultdict(list)
        for copy in facts.copies:
            for student in owners[copy.submission]:
                copies[student].append(copy)
        return dict(copies)

    def decisions(self, name: str) -> dict[Student, Decision]:
        return {
            student: decision
            for decision in self.record.assignment(name).decisions
            for student in self.enrolment.named_by(name, decision.student)
        }

    def published(self, name: str) -> dict[Student, Published]:
        return {
            student: published
            for published in self.record.assignment(name).published
            for student in self.enrolment.students_of([published.student])
        }

    def extensions(self, name: str) -> dict[Student, datetime]:
        """An extension whose id fits several students goes to none of them."""
        dates: dict[Student, datetime] = {}
        for typed, date in self.outline.extensions.get(name, {}).items():
            if len(found := self.enrolment.matching(typed)) == 1:
                dates[found[0]] = max(date, dates.get(found[0], date))
        return dates

    def extension_warning(self, name: str) -> str | None:
        ids = self.outline.extensions.get(name, {})
        unused = [typed for typed in sorted(ids) if len(self.enrolment.matching(typed)) != 1]
        listed = ", ".join(unused)
        if not listed:
            return None
        return f"These ids have an extension for {name}, but fit no student or several: {listed}"

    def _works(
        self, name: str, copies: dict[Student, list[Copy]], marks: dict[str, dict[Key, CellMark]]
    ) -> tuple[dict[Student, CountedWork], dict[str, set[str]], dict[str, Readings]]:
        """The work that counts for each student, and each submission's typed ids and own measurements."""
        works, sheet_ids, readings = {}, {}, {}
        for student, own in copies.items():
            copy = copy_that_counts(own)
            found = read_record(self.gradebook.folder(copy.submission, name))
            is_group = self.enrolment.is_group(name, copy.sender)
            members = tuple(self.enrolment.owners(name, copy.sender)) if is_group else ()
            works[student] = _work(copy, found, marks.get(copy.submission, {}), members)
            if found and found.sheet_ids:
                sheet_ids[copy.submission] = found.sheet_ids
            if found and found.readings:
                readings[copy.submission] = found.readings
        return works, sheet_ids, readings

    def _platform_marks(self, name: str, points: float) -> dict[Student, PlatformMark]:
        published = self.published(name)
        marks = {}
        for export in self.record.assignment(name).exports.values():
            for person, row in zip(export.people, export.rows, strict=True):
                if not (text := row[export.column].strip()):
                    continue
                as_we_write_it = number_text(read_number(text)) or text.upper()
                for student in self.enrolment.students_of([person]):
                    is_ours = student in published and as_we_write_it in published[student].uploaded
                    marks[student] = PlatformMark(export.platform, text, export.points or points, is_ours)
        return marks

    def _remember_adopted_marks(self, name: str) -> None:
        """So that the first regrade can say what it changed, and that old uploads are known as ours."""
        facts, published = self.record.assignment(name), self.published(name)
        on_platform = self._platform_marks(name, self.gradebook.points()[name])
        for entry in self.entries(name):
            if entry.work and entry.student not in published:
                cell = on_platform.get(entry.student)
                uploaded = [number_text(entry.earned), number_text(read_number(cell.text)) if cell else ""]
                facts.published.append(Published(entry.student.identities[0], entry.mark, uploaded))


def _is_anonymous_elsewhere(student: Student, assignment: str) -> bool:
    """An anonymous row stands for a student only in the assignment that it came from."""
    if not student.is_anonymous:
        return False
    return not any(site.endswith(f"/{assignment}") for site in student.values("site"))


def _work(
    copy: Copy, found: Record | None, marks: dict[Key, CellMark], members: tuple[Student, ...]
) -> CountedWork:
    notes = (*copy.sheet_notes, *(found.notes if found else []))
    # Without a record of ours, the marks are those of nbgrader's own autograde.
    is_current = found.digest in ("", copy.digest) if found else bool(marks)
    if not is_current:
        failure = "The copy that counts has not been run yet. Run grasp-edu grade again."
        return CountedWork(copy, None, failure, members=members)
    if found and found.failure:
        return CountedWork(copy, None, found.failure, members=members, grader_notes=notes)
    return CountedWork(
        copy,
        score=sum(mark.score for mark in marks.values()),
        is_unmarked=any(mark.is_unmarked for mark in marks.values()),
        members=members,
        grader_notes=notes,
    )


@contextlib.contextmanager
def open_term(checkout: Path) -> Iterator[Term]:
    """Nothing is stored until `Term.save` is called."""
    with open_gradebook(checkout) as gradebook:
        yield Term(checkout, gradebook)
