"""The class as it now stands: who is in it, and whose each submission is."""

from collections.abc import Iterable
from dataclasses import replace

from ...errors import GraspError
from .class_list import Student, join_identities
from .identity import (
    CANVAS,
    MOODLE,
    Identity,
    id_spelling,
    letters_of,
    name_spellings,
    plain,
    unique_file_name,
    words_of,
)
from .record import AssignmentRecord, Copy, MarksRecord


class Enrolment:
    """It is worked out afresh from the record, so a later roster can join two rows or tell two apart."""

    def __init__(self, record: MarksRecord, others: list[Identity]) -> None:
        """``others`` are the people whom the teacher has added to the gradebook with nbgrader itself."""
        self._record = record
        #: By assignment and sender, the people whom a submission stands for.
        self._people = {name: _people_behind(facts) for name, facts in record.assignments.items()}
        downloads = [others]
        own_ids = []
        for name, facts in record.assignments.items():
            behind = self._people[name]
            for senders in facts.downloads:
                downloads.append([person for sender in senders for person in behind[sender]])
            for copy in facts.copies:
                if behind[copy.sender] == [copy.sender]:
                    own_ids.append((copy.sender, copy.submission))
        self._students = join_identities(record.rosters, downloads, record.same, own_ids)

        self.everyone = list(dict.fromkeys(self._students.values()))
        self._give_ids()
        self.everyone.sort(key=lambda student: student.id.casefold())
        self.dropped = set(self.students_of(record.dropped))
        self.students = [student for student in self.everyone if student not in self.dropped]

    def students_of(self, identities: Iterable[Identity]) -> list[Student]:
        return list(dict.fromkeys(self._students[one] for one in identities if one in self._students))

    def named_by(self, assignment: str, identity: Identity) -> list[Student]:
        """One student, or the members of the group whose folder bears this identity."""
        return self.students_of(self._people.get(assignment, {}).get(identity, [identity]))

    def owners(self, assignment: str, sender: Identity) -> list[Student]:
        """Everyone who gets the mark of a submission. On Canvas, one member hands in for a whole group."""
        named = self.named_by(assignment, sender)
        groups = self._record.assignment(assignment).groups
        if len(named) == 1:
            for group in groups:
                members = self.students_of(group.members)
                if named[0] in members:
                    return members
        return named

    def is_group(self, assignment: str, sender: Identity) -> bool:
        behind = self._people[assignment][sender]
        is_named_as_group = behind[0].site_id != sender.site_id or behind[0].name != sender.name
        return is_named_as_group or len(self.owners(assignment, sender)) > 1

    def find(self, typed: str, assignment: str = "") -> list[Student]:
        """The student whom the teacher means by an id, a login, an address or a name, or a whole group."""
        if found := [student for student in self.everyone if student.id == typed]:
            return found
        facts = self._record.assignments.get(assignment, AssignmentRecord())
        for copy in facts.copies:
            is_group_name = self.is_group(assignment, copy.sender) and plain(typed) == plain(copy.sender.name)
            if typed == copy.submission or is_group_name:
                return self.owners(assignment, copy.sender)
        for group in facts.groups:
            if plain(typed) == plain(group.sender.label):
                return self.students_of(group.members)
        found = self.matching(typed)
        if len(found) > 1:
            ids = ", ".join(student.id for student in found[:10])
            raise GraspError(f"{typed} could be any of these students, so name one of them: {ids}")
        if not found:
            raise GraspError(
                f"No student is known as {typed}. Give their login, their email address or their name as "
                "grades.csv has it. To add a student, list them in a file and run grasp-edu enrol FILE."
            )
        return found

    def matching(self, typed: str) -> list[Student]:
        """A whole address or id is tried first, then a login without its domain, and then a name."""
        for spelling in (plain(typed), id_spelling(typed), letters_of(typed)):
            if found := [student for student in self.everyone if spelling in student.spellings]:
                exact = [student for student in found if spelling == id_spelling(student.login)]
                return exact or found
        return []

    def _give_ids(self) -> None:
        """A student is named after their first submission, as in Formgrader, or else after their login."""
        copies = [(name, copy) for name, facts in self._record.assignments.items() for copy in facts.copies]
        # Canvas names a group's file after the group, and that name must not become a member's.
        taken = {copy.submission.casefold() for name, copy in copies if self.is_group(name, copy.sender)}
        taken -= {copy.submission.casefold() for name, copy in copies if self._names_a_person(name, copy)}
        for name, copy in copies:
            student = self.named_by(name, copy.sender)[0]
            is_own_name = self._names_a_person(name, copy) or not self.is_group(name, copy.sender)
            if is_own_name and not student.id:
                student.id = unique_file_name(copy.submission, taken)
        taken.update(copy.submission.casefold() for _, copy in copies)
        for student in self.everyone:
            if not student.id:
                known = student.login or student.name or student.latest("number")
                student.id = unique_file_name(known or f"Participant_{student.latest('site_id')}", taken)

    def _names_a_person(self, assignment: str, copy: Copy) -> bool:
        """In a plain folder, even a group's work may be named after the member who handed it in."""
        return copy.submission == copy.sender.label and self._people[assignment][copy.sender] == [copy.sender]


def _people_behind(facts: AssignmentRecord) -> dict[Identity, list[Identity]]:
    """For each sender, the members of the group that it names, or else the sender alone."""
    senders = [sender for download in facts.downloads for sender in download]
    people = {sender: _members(facts, sender) for sender in dict.fromkeys(senders)}
    worksheet = facts.exports.get(MOODLE)
    is_by_groups = worksheet and ("group" in worksheet.titles or any(people.values()))
    for sender, members in people.items():
        if members:
            continue
        people[sender] = [sender]
        if worksheet and is_by_groups and sender.platform == MOODLE and not worksheet.is_participant(sender):
            # A group's id may also be some participant's, and the work is not theirs.
            people[sender] = [replace(sender, site=f"{sender.site}/groups")]
    return people


def _members(facts: AssignmentRecord, sender: Identity) -> list[Identity]:
    """The members of the group that a folder is named after, if it is named after one."""
    worksheet = facts.exports.get(MOODLE)
    if sender.platform == MOODLE and worksheet and (members := worksheet.members_of(sender)):
        return members
    name = "" if sender.platform == CANVAS else letters_of(sender.label or sender.name)
    for group in facts.groups:
        if group.sender == sender or (name and name == letters_of(group.sender.label)):
            return group.members
    return []


def looks_like_a_group(sender: Identity, student: Student) -> bool:
    """Whether a Canvas file's name shares nothing with the name or login that a roster gives its sender."""
    if sender.site != CANVAS or not student.listed:
        return False
    written = letters_of(sender.name)
    for listed in student.listed:
        words = [word for word in words_of(listed.name) if len(word) > 2]
        spellings = {
            *name_spellings(listed.name),
            *words_of(listed.name),
            letters_of(id_spelling(listed.login)),
        }
        if written in spellings or any(word in written for word in words):
            return False
    return True
