"""A student's result: what grading found, together with the marks that the teacher has given since."""

from dataclasses import dataclass

from ..adapter.gradebook import Book
from ..running.findings import UNEXPLAINED, Finding
from ..running.outcome import Note
from .master import GradedQuestion, Master
from .record import Record, read_record
from .students import Student


@dataclass(frozen=True)
class Row:
    """A line of grades.csv."""

    student: Student
    #: None if the submission could not be graded.
    score: float | None
    status: str
    note: str
    unmarked: bool = False


@dataclass(frozen=True)
class Answer:
    question: GradedQuestion
    score: float
    unmarked: bool
    by_hand: bool
    findings: list[Finding]
    comments: list[str]

    @property
    def hidden_kinds(self) -> list[str]:
        """Those that the visible check has not already explained."""
        visible = self.kinds("visible_kinds")
        if visible in (["not answered"], ["the code was stopped"]):
            return []
        explained = [*visible, UNEXPLAINED] if visible else []
        return [kind for kind in self.kinds("hidden_kinds") if kind not in explained]

    @property
    def mistakes(self) -> list[str]:
        """The visible check's diagnosis, or else what the hidden cases saw."""
        kinds = self.kinds("visible_kinds") or self.hidden_kinds
        return kinds if self.score < self.question.points else []

    @property
    def lesson(self) -> str:
        failed_first = sorted(self.findings, key=lambda finding: not finding.diagnosis)
        return next((finding.lesson for finding in failed_first if finding.lesson), "")

    def kinds(self, which: str) -> list[str]:
        return list(dict.fromkeys(kind for finding in self.findings for kind in getattr(finding, which)))


@dataclass(frozen=True)
class Result:
    row: Row
    record: Record
    answers: list[Answer]


def result_of(student: Student, master: Master, book: Book) -> Result:
    record = read_record(book.folder(student.id)) or Record("", failure="Its record is gone. Grade again.")
    notes = [*student.notes, *record.notes, *[Note("Canvas marks it as late.")] * student.late]
    if record.failure:
        note = " ".join([record.failure, *(note.text for note in notes)])
        return Result(Row(student, None, "not graded", note), record, [])

    marks, comments = book.marks(student.id), book.comments(student.id)
    answers = []
    for question in master.questions:
        keys = [(question.notebook, slot.name) for slot in question.slots]
        own = {key[1]: marks[key] for key in keys if key in marks}
        most = {slot.name: slot.points or 0 for slot in question.slots}
        for name, mark in own.items():
            if (mark.manual or 0) > most[name]:
                notes.append(Note(f"Your mark for {name} is more than it is now worth.", review=True))
            if mark.waiting and mark.manual is not None:
                text = (
                    f"The work changed after you marked {name}. Your mark stands: resolve it in Formgrader."
                )
                notes.append(Note(text, review=True))
            elif mark.waiting and comments.get((question.notebook, name)):
                # Outside `grasp-edu teach`, some browsers save a mark such as 7,5 as no mark at all.
                text = f"{name} has your comment but no mark, and adds 0. Type the mark again in Formgrader."
                notes.append(Note(text, review=True))
            elif mark.waiting:
                notes.append(Note(f"{name} is not marked yet, and adds 0."))
        answers.append(
            Answer(
                question,
                sum(mark.score for mark in own.values()),
                any(mark.waiting and mark.manual is None for mark in own.values()),
                any(mark.manual is not None for mark in own.values()),
                [record.finding(*key) for key in keys],
                [comments[key] for key in keys if comments.get(key)],
            )
        )
    row = Row(
        student,
        sum(answer.score for answer in answers),
        "review" if any(note.review for note in notes) else "graded",
        " ".join(note.text for note in sorted(notes, key=lambda note: not note.review)),
        any(answer.unmarked for answer in answers),
    )
    return Result(row, record, answers)
