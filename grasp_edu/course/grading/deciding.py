"""The teacher's other commands on the record of marks: `mark`, `enrol` and `totals`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import GraspError
from ..adapter.assignment_book import AssignmentBook
from ..adapter.gradebook import has_gradebook
from ..commands import course_command
from ..files import find_masters
from ..marks.class_list import Student
from ..marks.entries import Entry, State
from ..marks.identity import CANVAS, Identity
from ..marks.record import Decision
from ..marks.rosters import read_roster
from ..marks.tables import number_text, read_number
from ..marks.term import Term, open_term
from ..marks.timing import read_time
from .master import load_master
from .outputs import write_outputs
from .receiving import receive_canvas_gradebook
from .terminal import say
from .totals import still_to_come

#: A score above this many times the assignment's points is taken for a typing mistake.
MOST_EXTRA_CREDIT = 1.5


@dataclass(frozen=True)
class MarkRequest:
    assignment: str
    student: str
    score: str | None
    excused: bool
    accept: bool
    undo: bool
    handed_in: str | None
    reason: str


def mark(request: MarkRequest) -> None:
    chosen = sum([request.score is not None, request.excused, request.accept, request.undo])
    if chosen > 1 or not (chosen or request.handed_in) or (request.undo and request.handed_in):
        raise GraspError("Give one of these: a score, --excused, --accept, --handed-in TIME or --undo.")
    checkout, name = find_masters(), request.assignment
    master = load_master(checkout, name)
    with open_term(checkout) as term:
        students = term.enrolment.find(request.student, name)
        if dropped := [student.id for student in students if student in term.enrolment.dropped]:
            command = course_command("enrol", "--undo", dropped[0])
            raise GraspError(f"{dropped[0]} has left the course. To bring them back, run: {command}")
        if name not in term.gradebook.points():
            AssignmentBook(term.gradebook, master)  # this adds the assignment to the gradebook
        facts = term.record.assignment(name)
        facts.out = facts.out or f"grades/{name}"
        if request.undo:
            _undo(term, name, students)
        else:
            for student in students:
                _decide(term, request, student)
        term.save()
        for entry in write_outputs(term, master).get(name, []):
            if entry.student in students:
                say(_standing(entry))


def _decide(term: Term, request: MarkRequest, student: Student) -> None:
    name = request.assignment
    entry = _entry(term, name, student)
    earlier = term.decisions(name).get(student)
    digest = entry.work.copy.digest if entry.work else ""
    decision = replace(earlier or Decision(Identity()), student=_lasting_identity(student, entry))

    if request.score is not None:
        decision = replace(decision, score=_score(request.score, entry.points), is_excused=False, reason="")
    elif request.excused:
        decision = replace(decision, score=None, is_excused=True, reason="")
    elif request.accept and entry.state == State.NOT_GRADED:
        raise GraspError(
            f"{entry.label}'s work has no score to accept. Give a score, such as 0, or --excused."
        )
    if request.handed_in:
        if entry.work is None or entry.due is None:
            lacking = f"{entry.label} has handed in nothing" if entry.due else f"{name} has no due date"
            raise GraspError(f"{lacking}, so a time would change nothing. Give a score, or set the due date.")
        decision.handed_in = read_time(request.handed_in, term.outline.time_zone, default=None)
        decision.time_of_copy = digest
    decision.reason = request.reason.strip() or decision.reason

    _remove_decision(term, name, student)
    term.record.assignment(name).decisions.append(decision)
    if request.score is not None or request.excused or request.accept:
        # Work the entry out again with no doubt closed, to find every doubt that this decision closes.
        decision.about_copy, decision.points = digest, entry.points
        decision.closed_doubts = []
        decision.closed_doubts = _entry(term, name, student).doubts


def _undo(term: Term, name: str, students: list[Student]) -> None:
    """In a group, the teacher may have decided about only some of the members."""
    decisions = term.decisions(name)
    decided = [student for student in students if student in decisions]
    if not decided:
        raise GraspError(
            f"You have decided nothing about {students[0].id}'s {name}, so there is nothing to undo."
        )
    for student in decided:
        _remove_decision(term, name, student)
        _say_removed(decisions[student], student)


def _say_removed(decision: Decision, student: Student) -> None:
    if decision.score is not None:
        what = f"the score {number_text(decision.score)}"
    elif decision.is_excused:
        what = "the excuse"
    else:
        what = "your decision"
    ending = f", whose reason was: {decision.reason}" if decision.reason else "."
    say(f"Removed {what} for {student.id}{ending}")


def _remove_decision(term: Term, name: str, student: Student) -> None:
    """A decision that was made about a whole group stays in force for its other members."""
    facts = term.record.assignment(name)
    kept = []
    for decision in facts.decisions:
        named = term.enrolment.named_by(name, decision.student)
        if student not in named:
            kept.append(decision)
        else:
            kept += [
                replace(decision, student=other.identities[0]) for other in named if other is not student
            ]
    facts.decisions = kept


def _entry(term: Term, name: str, student: Student) -> Entry:
    for entry in term.entries(name):
        if entry.student is student:
            return entry
    raise GraspError(f"{student.id} is an anonymous row of another assignment. Name a student of {name}.")


def _lasting_identity(student: Student, entry: Entry) -> Identity:
    """The identity that is least likely to be given to someone else when a later roster comes."""
    if student.listed:
        return student.listed[-1]
    return entry.work.copy.sender if entry.work and not entry.work.members else student.identities[0]


def _score(typed: str, points: float) -> float:
    score = read_number(typed)
    if score is None or not 0 <= score <= MOST_EXTRA_CREDIT * points:
        raise GraspError(
            f"{typed} is not a score for an assignment of {number_text(points)} points. Give a number from 0 "
            f"to {number_text(points)}, or up to {number_text(MOST_EXTRA_CREDIT * points)} with extra credit."
        )
    return score


def _standing(entry: Entry) -> str:
    out_of = f" out of {number_text(entry.points)}" if entry.state in (State.SCORED, State.UNMARKED) else ""
    doubts = f" Still to review: {' '.join(entry.doubts)}" if entry.doubts else ""
    from_platform = " That is what your platform's export says." if entry.is_from_platform else ""
    return f"{entry.label}'s {entry.assignment} is now {entry.mark}{out_of}.{from_platform}{doubts}"


def enrol(
    rosters: Sequence[Path],
    encoding: str | None,
    same: Sequence[Sequence[str]],
    drop: Sequence[str],
    undo: Sequence[str],
) -> None:
    read = [(path, read_roster(path, encoding)) for path in rosters]
    for path, roster in read:
        if any(person.is_anonymous for person in roster.people):
            raise GraspError(
                f"{path} names nobody, since marking is anonymous. Export the class list instead."
            )
    with open_term(find_masters()) as term:
        record = term.record
        before = len(term.enrolment.students)
        for path, roster in read:
            record.add_roster(roster.people)
            if roster.platform == CANVAS:
                receive_canvas_gradebook(term, roster, path)
        term.update_class()
        for typed in undo:
            own = set(term.enrolment.find(typed)[0].identities)
            is_joined = any(own.intersection(link) for link in record.same)
            if not own.intersection(record.dropped) and not is_joined:
                raise GraspError(f"{typed} has not been dropped or joined, so there is nothing to undo.")
            record.dropped = [identity for identity in record.dropped if identity not in own]
            record.same = [link for link in record.same if not own.intersection(link)]
        for ids in same:
            record.same.append([_first_identity(term, typed) for typed in ids])
        record.dropped += [_first_identity(term, typed) for typed in drop]
        term.update_class()
        term.save()
        write_outputs(term)

        students = term.enrolment.students
        if not (rosters or same or drop or undo):
            for student in students:
                known_as = [text for text in (student.id, student.name, student.login) if text]
                say("  ".join(dict.fromkeys(known_as)))
        change = f" It had {before}." if before not in (0, len(students)) else ""
        say(f"The class has {len(students)} {'student' if len(students) == 1 else 'students'}.{change}")


def _first_identity(term: Term, typed: str) -> Identity:
    student = term.enrolment.find(typed)[0]
    return student.identities[0]


def totals(path: Path) -> None:
    checkout = find_masters()
    if not has_gradebook(checkout):
        command = course_command("grade", "NAME", "PATH")
        raise GraspError(f"{checkout} has no gradebook yet. First grade an assignment, with: {command}")
    if path.is_dir():
        raise GraspError(f"{path} is a folder. Give --out the name of a file, such as {path / 'totals.csv'}.")
    with open_term(checkout) as term:
        path.parent.mkdir(parents=True, exist_ok=True)
        term.record.totals = term.stored_path(path)
        entries = write_outputs(term)
        weights = term.outline.weights
        if weightless := [name for name in entries if weights and name not in weights]:
            say(f"These have no weight in course.toml, so they do not count: {', '.join(weightless)}")
        for name in term.outline.extensions:
            if warning := term.extension_warning(name):
                say(warning)
        if to_come := still_to_come(term):
            say(f"The totals are so far, because these have not been graded yet: {', '.join(to_come)}")
        if doubtful := {entry.student for own in entries.values() for entry in own if entry.doubts}:
            say(f"{len(doubtful)} of the totals are in doubt. The column note says why.")
        names = ", ".join(entries) or "no assignment yet"
        say(f"Wrote {path}: {len(term.enrolment.students)} students, on {names}.")
