"""One student's standing in one assignment. `decide` is the only place where a mark is worked out."""

import enum
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ..lateness import LateRule
from ..running.outcome import Note
from .class_list import Student
from .record import Copy, Decision
from .tables import number_text, read_number
from .timing import Timing

#: An upload is rounded to two decimals, so two marks that differ by no more than this are the same mark.
_ROUNDING = 0.011


class State(enum.StrEnum):
    SCORED = "graded"
    #: It has a score so far, and a written answer waits for the teacher.
    UNMARKED = "not marked yet"
    #: Something was handed in, and none of it could be run.
    NOT_GRADED = "not graded"
    MISSING = "missing"
    EXCUSED = "excused"
    NOT_DUE = "not due yet"
    #: The assignment has not been graded for anyone.
    TO_COME = "to come"


@dataclass(frozen=True)
class CountedWork:
    """The submission that counts for a student, as the autograder and Formgrader have marked it."""

    copy: Copy
    #: None if nothing could be graded, and then ``failure`` says why.
    score: float | None
    failure: str = ""
    is_unmarked: bool = False
    #: Everyone who gets its mark, if it is a group's.
    members: tuple[Student, ...] = ()
    #: What the autograder noticed in the work itself.
    grader_notes: tuple[Note, ...] = ()

    @property
    def submission(self) -> str:
        return self.copy.submission


@dataclass(frozen=True)
class PlatformMark:
    """The student's cell in the newest export."""

    platform: str
    text: str
    #: What the platform marks the assignment out of.
    points: float
    #: Whether it is a value that we gave the teacher to upload.
    is_ours: bool

    @property
    def is_excused(self) -> bool:
        return self.text.upper() == "EX"


@dataclass(frozen=True)
class Facts:
    student: Student
    assignment: str
    points: float
    is_graded: bool
    work: CountedWork | None
    #: Every copy of this student's, including the one that counts.
    copies: list[Copy]
    decision: Decision | None
    platform_mark: PlatformMark | None
    #: The assignment's due date, with the course's time zone, and this student's extension.
    due: datetime | None
    extension: datetime | None
    rule: LateRule
    #: What else the teacher should know or decide, such as whose work this is.
    notes: list[Note]


@dataclass
class Entry:
    student: Student
    assignment: str
    points: float
    work: CountedWork | None
    state: State
    #: The score before any late penalty.
    earned: float | None = None
    #: The score that counts. It is None if the student is excused, or if there is no mark yet.
    counted: float | None = None
    due: datetime | None = None
    handed_in: datetime | None = None
    #: None if it is not known.
    days_late: int | None = None
    is_set_by_teacher: bool = False
    #: Whether the mark or the excuse is the platform's own, so that an upload must leave it alone.
    is_from_platform: bool = False
    notes: list[Note] = field(default_factory=list)

    @property
    def label(self) -> str:
        """How this assignment's outputs name the student. It is the name that Formgrader shows, if any."""
        return self.work.submission if self.work and not self.work.members else self.student.id

    @property
    def doubts(self) -> list[str]:
        return [note.text for note in self.notes if note.review]

    @property
    def penalty(self) -> float:
        return 0.0 if self.earned is None or self.counted is None else self.earned - self.counted

    @property
    def status(self) -> str:
        if self.doubts and self.state != State.NOT_GRADED:
            return "review"
        return State.SCORED if self.state == State.UNMARKED else self.state

    @property
    def note(self) -> str:
        doubts_first = sorted(self.notes, key=lambda note: not note.review)
        return " ".join(note.text for note in doubts_first)

    @property
    def mark(self) -> str:
        """The mark in a word or a number."""
        return number_text(self.counted) if self.state in (State.SCORED, State.UNMARKED) else self.state


def decide(facts: Facts, now: datetime) -> Entry:
    """The teacher's decision comes first, then an excuse on the platform, and then the work."""
    work, decision, on_platform = facts.work, facts.decision, facts.platform_mark
    entry = Entry(facts.student, facts.assignment, facts.points, work, State.MISSING)
    entry.due = facts.extension or facts.due
    if work and work.failure:
        entry.notes.append(Note(work.failure, review=True))
    entry.notes += facts.notes
    if work:
        entry.notes += work.grader_notes
    _work_out_lateness(entry, facts)

    if decision and decision.is_excused:
        entry.state = State.EXCUSED
    elif decision and decision.score is not None:
        _take_the_teachers_score(entry, decision, on_platform)
    elif on_platform and on_platform.is_excused:
        entry.state, entry.is_from_platform = State.EXCUSED, True
        entry.notes.append(Note(f"Excused on {on_platform.platform.title()}."))
    elif work and work.score is not None:
        _take_the_works_score(entry, work, facts)
    elif on_platform and (score := _score_given_on(on_platform, facts.points)):
        _take_the_platforms_score(entry, on_platform, score)
    elif work:
        entry.state = State.NOT_GRADED
    elif not facts.is_graded:
        entry.state = State.TO_COME
    elif entry.due and entry.due > now:
        entry.state = State.NOT_DUE
    else:
        entry.counted = 0.0

    if decision:
        _close_doubts(entry, decision)
    if entry.state == State.EXCUSED:  # the notes stay, but none of them asks for a review
        entry.notes = [Note(note.text) for note in entry.notes]
    return entry


def _take_the_teachers_score(entry: Entry, decision: Decision, on_platform: PlatformMark | None) -> None:
    entry.state, entry.is_set_by_teacher = State.SCORED, True
    entry.earned = entry.counted = decision.score
    if entry.work and entry.work.copy.digest != decision.about_copy:
        earns = "cannot be graded" if entry.work.score is None else f"earns {number_text(entry.work.score)}"
        text = f"New work came after you set this mark, and it {earns}. Your mark stands."
        entry.notes.append(Note(text, review=True))
    if decision.points not in (None, entry.points):
        text = (
            f"You set this mark out of {number_text(decision.points)}, and the assignment now has "
            f"{number_text(entry.points)} points. Your mark stands."
        )
        entry.notes.append(Note(text, review=True))
    _compare_with_platform(entry, on_platform)


def _take_the_works_score(entry: Entry, work: CountedWork, facts: Facts) -> None:
    entry.state = State.UNMARKED if work.is_unmarked else State.SCORED
    entry.earned = work.score or 0.0
    entry.counted = facts.rule.counted(entry.earned, entry.days_late or 0)
    if entry.penalty:
        days = f"{entry.days_late} day{'' if entry.days_late == 1 else 's'}"
        entry.notes.append(
            Note(f"It is {days} late, so {number_text(entry.earned)} counts as {number_text(entry.counted)}.")
        )
    _compare_with_platform(entry, facts.platform_mark)


def _take_the_platforms_score(entry: Entry, on_platform: PlatformMark, score: float) -> None:
    entry.state, entry.is_from_platform = State.SCORED, True
    entry.earned = entry.counted = score
    text = (
        f"No work of this student's was graded here, but {on_platform.platform.title()} has the mark "
        f"{number_text(read_number(on_platform.text))}, which counts. If it is a group's mark, add --groups."
    )
    entry.notes.append(Note(text, review=True))


def _score_given_on(on_platform: PlatformMark, points: float) -> float | None:
    """A mark that did not come from us, out of our points. A platform writes 0 by itself for missing work."""
    value = read_number(on_platform.text)
    return None if on_platform.is_ours or not value else value * points / on_platform.points


def _compare_with_platform(entry: Entry, on_platform: PlatformMark | None) -> None:
    """Flag the entry if an upload would replace an excuse or a mark that someone may have typed.

    That includes a 0. A platform may give it for missing work, but a teacher may give it for misconduct.
    """
    if on_platform is None or on_platform.is_ours:
        return
    value = read_number(on_platform.text)
    ours = (entry.counted or 0) * on_platform.points / entry.points
    differs = value is not None and abs(value - ours) > _ROUNDING
    if on_platform.is_excused or differs:
        text = (
            f"{on_platform.platform.title()} has {number_text(value) or 'EX'} for this student, "
            "which did not come from here, and an upload will replace it. To keep it, use grasp-edu mark."
        )
        entry.notes.append(Note(text, review=True))
    if value and differs and on_platform.points != entry.points:
        score = number_text(value * entry.points / on_platform.points)
        text = f"{on_platform.platform.title()}'s mark is {score} out of {number_text(entry.points)} here."
        entry.notes.append(Note(text))


def _work_out_lateness(entry: Entry, facts: Facts) -> None:
    if facts.work is None:
        return
    copy = facts.work.copy
    timing = _timing_of(copy, facts.decision)
    delay = None if timing.late_by is None else timedelta(seconds=timing.late_by)

    if facts.due and timing.handed_in:
        entry.handed_in = timing.handed_in.replace(tzinfo=timing.handed_in.tzinfo or facts.due.tzinfo)
    elif facts.due and delay is not None:
        # Adding the delay to the date itself would be an hour out across a change to or from summer time.
        entry.handed_in = datetime.fromtimestamp(
            facts.due.timestamp() + delay.total_seconds(), facts.due.tzinfo
        )
    if entry.handed_in and entry.due:
        entry.days_late = facts.rule.days_late(entry.handed_in, entry.due)
    elif delay is not None:
        entry.days_late = facts.rule.days_in(delay)

    platform = copy.sender.platform.title() or "The platform"
    said = f'{platform} says "{timing.remark}".' if timing.remark else f"{platform} marks it as late."
    if doubt := _doubt_about_lateness(entry, facts, timing):
        entry.notes.append(Note(f"{said} {doubt}", review=True))
    elif timing.marked_late:
        entry.notes.append(Note(said))
    elif entry.days_late is None and _follows_a_late_copy(copy, facts):
        text = (
            "An earlier copy was late, but this copy's time is not known, so no late penalty is taken. "
            "Give the time with grasp-edu mark --handed-in."
        )
        entry.notes.append(Note(text, review=facts.rule.has_penalty))


def _timing_of(copy: Copy, decision: Decision | None) -> Timing:
    if decision and decision.handed_in and decision.time_of_copy == copy.digest:
        return Timing(decision.handed_in)
    return copy.timing


def _follows_a_late_copy(copy: Copy, facts: Facts) -> bool:
    """A platform says for itself whether a copy is late, so this concerns only a plain file or folder."""
    due = facts.extension or facts.due
    if facts.due is None or due is None or copy.sender.site or copy.is_preferred:
        return False
    for earlier in facts.copies:
        if earlier is copy or copy.is_known_to_be_older(earlier):
            continue
        timing = _timing_of(earlier, facts.decision)
        if when := timing.handed_in:
            is_late = facts.rule.days_late(when.replace(tzinfo=when.tzinfo or facts.due.tzinfo), due) > 0
        else:
            is_late = timing.marked_late
        if is_late:
            return True
    return False


def _doubt_about_lateness(entry: Entry, facts: Facts, timing: Timing) -> str:
    if not facts.rule.has_penalty or not (timing.marked_late or timing.remark):
        return ""
    if entry.days_late is None:
        if not timing.marked_late:
            return ""
        needed = "its time is not known" if facts.due else "course.toml has no due date for it"
        fix = "Give the time with grasp-edu mark --handed-in." if facts.due else "Add one."
        return f"No late penalty is taken, because {needed}. {fix}"
    if facts.extension or not (entry.handed_in and entry.due):
        return ""
    if timing.late_by is None:
        agrees = timing.marked_late == (entry.handed_in > entry.due)
    else:
        # Moodle gives a delay in two units only, so "2 days" may be an hour more, and a time has no seconds.
        least = timedelta(seconds=timing.late_by - 60)
        most = timedelta(seconds=timing.late_by + 3599)
        agrees = facts.rule.days_in(least) <= entry.days_late <= facts.rule.days_in(most)
    return "" if agrees else "That does not fit the due date in course.toml, which is the one that was used."


def _close_doubts(entry: Entry, decision: Decision) -> None:
    """A doubt that the teacher has decided stays in the note, and no longer asks for a review."""
    digest = entry.work.copy.digest if entry.work else ""
    if decision.about_copy == digest:
        closed = set(decision.closed_doubts)
        was_reviewed = decision.closed_doubts or decision.score is not None
        if entry.work and was_reviewed:
            # A later version of the grader may word its doubt about the same work differently.
            closed.update(note.text for note in entry.work.grader_notes)
        entry.notes = [Note(note.text) if note.text in closed else note for note in entry.notes]
    if decision.is_excused:
        text = "You excused this student"
    elif decision.score is not None:
        text = "You set this mark"
    elif decision.handed_in and not decision.closed_doubts:
        copy = "this work" if decision.time_of_copy == digest else "another copy"
        text = f"You gave the time of {copy}"
    else:
        text = "You have looked at this mark"
    reason = f": {decision.reason.rstrip('.')}" if decision.reason else ""
    entry.notes.insert(0, Note(f"{text}{reason}."))
