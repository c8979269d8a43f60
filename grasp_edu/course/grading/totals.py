"""totals.csv: the term's entries, one row a student."""

from pathlib import Path

from ..marks.class_list import Student
from ..marks.entries import Entry, State
from ..marks.tables import number_text, table_bytes, write_table
from ..marks.term import Term
from .terminal import say

_ANONYMOUS = "This row has no name, so it cannot be joined to the same student's other marks."


def write_totals(term: Term, entries: dict[str, list[Entry]], path: Path) -> None:
    weights = weights_of(term)
    is_over = not still_to_come(term)
    header = ["student", "name", "login", "email"]
    for name in entries:
        header.append(name)
        if _can_be_late(term, entries[name], name):
            header += [f"{name} days late", f"{name} counted"]
    by_student = {name: {entry.student: entry for entry in own} for name, own in entries.items()}

    table = [[*header, "total %", "status", "note"]]
    for student in term.enrolment.students:
        own = {name: found[student] for name, found in by_student.items() if student in found}
        cells = {"student": student.id, "name": student.name, "login": student.login, "email": student.email}
        for name, entry in own.items():
            cells[name] = number_text(entry.earned) if entry.state == State.SCORED else entry.state
            cells[f"{name} days late"] = number_text(entry.days_late)
            cells[f"{name} counted"] = number_text(_in_the_total(entry))
        table.append([*(cells.get(title, "") for title in header), *_summary(student, own, weights, is_over)])
    if kept := write_table(path, table_bytes(table, "utf-8-sig")):
        say(f"{path.name} had been edited. That version is now {kept.name}.")


def weights_of(term: Term) -> dict[str, float]:
    """If any assignment has a weight, those without one do not count. Otherwise each counts by points."""
    points = term.gradebook.points()
    weights = term.outline.weights or points
    return {name: weights.get(name, 0) if points[name] else 0 for name in term.assignments}


def still_to_come(term: Term) -> list[str]:
    """The assignments that count towards the total, and have no marks yet."""
    weights, begun = term.outline.weights, term.assignments
    return [
        name for name in term.outline.assignments if name not in begun and (not weights or weights.get(name))
    ]


def _can_be_late(term: Term, entries: list[Entry], name: str) -> bool:
    return name in term.outline.due or any(entry.days_late for entry in entries)


def _in_the_total(entry: Entry) -> float | None:
    """Work that could not be graded counts as missing work does, until the teacher decides."""
    if entry.state == State.NOT_GRADED:
        return 0.0
    return None if entry.state == State.UNMARKED else entry.counted


def _summary(
    student: Student, entries: dict[str, Entry], weights: dict[str, float], is_over: bool
) -> list[str]:
    """The weighted mean of the percentages, its status and its note."""
    weighed = [(weights[name], entry) for name, entry in entries.items() if weights[name]]
    shares = []
    for weight, entry in weighed:
        score = _in_the_total(entry)
        if score is not None:
            shares.append((weight, score / entry.points))
    whole = sum(weight for weight, _ in shares)
    total = 100 * sum(weight * share for weight, share in shares) / whole if whole else None

    notes = [f"{name}: {' '.join(entry.doubts)}" for name, entry in entries.items() if entry.doubts]
    if student.is_anonymous and len(weights) > 1:
        notes.append(_ANONYMOUS)
    is_waiting = any(entry.state in (State.UNMARKED, State.NOT_DUE, State.TO_COME) for _, entry in weighed)
    if notes:
        status = "review"
    elif is_waiting or not is_over:
        status = "so far"
    else:
        status = "complete"
    return [number_text(total), status, " ".join(notes)]
