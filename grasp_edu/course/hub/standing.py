"""Where a student stands in one assignment: which hand-in counts, and how to tell them so."""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from ..lateness import LateRule, time_text
from .receipts import feedback_page, hand_ins, time_of
from .site import Mailbox


def hand_in_that_counts(box: Mailbox, own: list[Path], collected: Path | None) -> Path:
    """The latest counts, until the collected one has its feedback, which may give the answers away."""
    return collected if collected and feedback_page(box, collected).exists() else own[-1]


@dataclass
class Briefing:
    """What the staff have put in one student's mailbox. `briefing.py` keeps it up to date."""

    late: LateRule = field(default_factory=LateRule)
    time_zone: str = ""
    #: By assignment, this student's own due date.
    due: dict[str, datetime] = field(default_factory=dict)
    #: The assignments for which that date is an extension.
    extended: list[str] = field(default_factory=list)
    #: By assignment, the name of the hand-in that the grader has.
    collected: dict[str, str] = field(default_factory=dict)

    def as_json(self) -> bytes:
        return json.dumps(asdict(self), default=datetime.isoformat).encode()


def briefing_file(box: Mailbox) -> Path:
    return box.root / "standing.json"


def read_briefing(box: Mailbox) -> Briefing:
    if not briefing_file(box).exists():  # the student was enrolled a moment ago
        return Briefing()
    saved = json.loads(briefing_file(box).read_bytes())
    saved["late"] = LateRule(**saved["late"])
    saved["due"] = {name: datetime.fromisoformat(text) for name, text in saved["due"].items()}
    return Briefing(**saved)


class HandInStanding:
    def __init__(self, box: Mailbox, assignment: str) -> None:
        self._name = assignment
        self._briefing = read_briefing(box)
        self._due = self._briefing.due.get(assignment)
        self.is_released = (box.outbound / assignment).is_dir()
        #: Oldest first.
        self.hand_ins = hand_ins(box, assignment)
        collected_name = self._briefing.collected.get(assignment)
        collected = next((one for one in self.hand_ins if one.name == collected_name), None)
        self._counting = hand_in_that_counts(box, self.hand_ins, collected) if self.hand_ins else None
        pages = [feedback_page(box, one) for one in self.hand_ins]
        returned = [page for page in pages if page.exists()]
        #: The latest page of feedback.
        self.feedback = returned[-1] if returned else None
        self._is_closed = bool(self._counting and feedback_page(box, self._counting).exists())

    def terms(self, now: datetime) -> str:
        """The due date, and what a hand-in would mean now."""
        if not self.is_released:
            return "Your teacher has withdrawn this assignment, so you cannot hand it in. Your work is kept."
        sentences = []
        if self._due:
            subject = "With your extension, it" if self._name in self._briefing.extended else "It"
            verb = "is" if now <= self._due else "was"
            sentences.append(f"{subject} {verb} due on {time_text(self._local(self._due))}.")
        if self._is_closed:
            sentences.append("You have your feedback, so a new hand-in counts only if your teacher agrees.")
        elif self._due:
            sentences.append(self._briefing.late.description)
        return " ".join(sentences).strip()

    def warning(self, now: datetime) -> str:
        """What to confirm before a late hand-in takes the place of one that keeps more of its score."""
        if not self._counting or self._is_closed:
            return ""
        if self._percent_kept(now) >= self._percent_kept(time_of(self._counting)):
            return ""
        return (
            f"A new hand-in would replace the one of {self._time_text(self._counting)}."
            f"{self._lateness(now, 'The new one')}"
        )

    def receipt(self, hand_in: Path) -> str:
        return f"Handed in on {self._time_text(hand_in)}. {self._verdict(hand_in)}"

    def counts(self, hand_in: Path) -> bool:
        return hand_in == self._counting

    def _verdict(self, hand_in: Path) -> str:
        if self._counting and hand_in < self._counting:
            return "A later hand-in has replaced this copy."
        if self.counts(hand_in) and self._is_closed:
            return "This copy counts, and your feedback is about it."
        if self.counts(hand_in):
            return f"This copy counts.{self._lateness(time_of(hand_in), 'It')}"
        if hand_in != self.hand_ins[-1]:
            return "This copy does not count."
        return (
            "This copy is kept, but it does NOT count, because you have feedback on an earlier one. "
            f"If it should count, ask your teacher to reopen {self._name} for you."
            f"{self._lateness(time_of(hand_in), 'This copy')}"
        )

    def _lateness(self, when: datetime, subject: str) -> str:
        if not (days := self._days_late(when)):
            return ""
        lost = 100 - self._percent_kept(when)
        cost = f"which costs {lost:g}% of its score" if lost else "which costs no points"
        return f" {subject} is {days} day{'' if days == 1 else 's'} late, {cost}."

    def _days_late(self, when: datetime) -> int:
        return self._briefing.late.days_late(when, self._due) if self._due else 0

    def _percent_kept(self, when: datetime) -> float:
        return self._briefing.late.counted(100, self._days_late(when))

    def _time_text(self, hand_in: Path) -> str:
        """With its seconds, since they may decide whether it is late."""
        when = self._local(time_of(hand_in))
        return f"{when:%A} {when.day} {when:%B %Y, %H:%M:%S %Z}"

    def _local(self, when: datetime) -> datetime:
        if self._briefing.time_zone:
            return when.astimezone(ZoneInfo(self._briefing.time_zone))
        return when.astimezone(self._due.tzinfo if self._due else UTC)
