"""One submission question by question, as the feedback and the class report show it."""

from dataclasses import dataclass

from ..adapter.gradebook import CellMark, Key
from ..running.findings import UNEXPLAINED, Finding
from .master import GradedQuestion, Master
from .saved_run import Record

NOT_ANSWERED = "not answered"


@dataclass(frozen=True)
class Answer:
    question: GradedQuestion
    score: float
    unmarked: bool
    by_hand: bool
    findings: list[Finding]
    comments: list[str]

    @property
    def is_blank(self) -> bool:
        if self.score or self.unmarked:
            return False
        answers = [
            found for slot, found in zip(self.question.slots, self.findings, strict=True) if slot.is_answer
        ]
        is_untouched = bool(answers) and not any(found.answered for found in answers)
        return is_untouched or self.kinds("visible_kinds") == [NOT_ANSWERED]

    @property
    def hidden_kinds(self) -> list[str]:
        """The kinds of mistake that the hidden cases found, and the visible check has not explained."""
        visible = self.kinds("visible_kinds")
        if visible in ([NOT_ANSWERED], ["the code was stopped"]):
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


def answers_of(
    master: Master, record: Record, marks: dict[Key, CellMark], comments: dict[Key, str]
) -> list[Answer]:
    answers = []
    for question in master.questions:
        keys = [(question.notebook, slot.name) for slot in question.slots]
        own = [marks[key] for key in keys if key in marks]
        answers.append(
            Answer(
                question,
                score=sum(mark.score for mark in own),
                unmarked=any(mark.is_unmarked for mark in own),
                by_hand=any(mark.manual is not None for mark in own),
                findings=[record.finding(*key) for key in keys],
                comments=[comments[key] for key in keys if key in comments],
            )
        )
    return answers
