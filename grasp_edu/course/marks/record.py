"""The facts behind every mark, as they are stored in the gradebook. Nothing here is worked out from the rest.

The points for each cell and the teacher's comments stay in nbgrader's tables, where Formgrader edits them.
"""

from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from ...errors import GraspError
from ..running.outcome import Note
from .exports import Export
from .identity import Identity
from .timing import Timing

FORMAT = 1


@dataclass(eq=False)
class Copy:
    """One version of a submission."""

    #: The id under which the gradebook keeps this submission. All of its copies share that id.
    submission: str
    sender: Identity
    #: The hash of its files. It also names the zip in which they are kept.
    digest: str
    #: The name of the download in which it was first seen. It is empty if it came from an older gradebook.
    source: str = ""
    timing: Timing = field(default_factory=Timing)
    #: Canvas's id for each file, which grows with time, and the name that the student gave the file.
    attachments: dict[int, str] = field(default_factory=dict)
    #: Whether the teacher has said that it counts, though a newer copy is known.
    is_preferred: bool = False
    #: What was noticed while the download was read, and when its personal sheet was matched to its numbers.
    notes: list[Note] = field(default_factory=list)
    sheet_notes: list[Note] = field(default_factory=list)

    @property
    def is_adopted(self) -> bool:
        return not self.source

    def is_known_to_be_older(self, other: "Copy") -> bool:
        mine, theirs = self.timing.handed_in, other.timing.handed_in
        if mine and theirs and bool(mine.tzinfo) == bool(theirs.tzinfo):
            return mine < theirs
        if self.attachments and other.attachments:
            return max(self.attachments) < max(other.attachments)
        return False


def copy_that_counts(copies: list[Copy]) -> Copy:
    """The copy that the teacher chose, or else the newest. Without times, the last in the list is newest."""
    first, *others = [copy for copy in copies if copy.is_preferred] or copies
    newest = first
    for copy in others:
        if not copy.is_known_to_be_older(newest):
            newest = copy
    return newest


@dataclass
class Decision:
    """What the teacher has said with `grasp-edu mark` about one student's mark."""

    student: Identity
    #: The score that counts. No late penalty is taken from it.
    score: float | None = None
    is_excused: bool = False
    handed_in: datetime | None = None
    reason: str = ""
    #: The digest of the copy that counted, and the doubts that were closed. Another copy opens them again.
    about_copy: str = ""
    closed_doubts: list[str] = field(default_factory=list)
    #: The digest of the copy that ``handed_in`` is the time of.
    time_of_copy: str = ""
    #: What the assignment was out of when the teacher gave or accepted ``score``.
    points: float | None = None


@dataclass
class StudentGroup:
    #: The identity that the group's folder bears.
    sender: Identity
    members: list[Identity]


@dataclass
class Published:
    """What the outputs have said of one student's mark."""

    student: Identity
    mark: str
    #: Every value that a file to upload has held. A later export may show it, and it is not the teacher's.
    uploaded: list[str] = field(default_factory=list)


@dataclass
class AssignmentRecord:
    #: Whether `grade` has been run. Until then nobody's work is missing.
    is_graded: bool = False
    #: Who is in each download, even with an empty folder.
    downloads: list[list[Identity]] = field(default_factory=list)
    #: Every copy that has been seen, in the order in which they are taken to have been handed in.
    copies: list[Copy] = field(default_factory=list)
    #: The ids under which an earlier version kept a result for a folder with nothing in it.
    empty_folders: list[str] = field(default_factory=list)
    #: By platform, the newest export.
    exports: dict[str, Export] = field(default_factory=dict)
    #: As given with --groups, or as an older gradebook had them. Moodle's groups are in its worksheet.
    groups: list[StudentGroup] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    #: The limits that `grade` last used: seconds for each cell, and megabytes for each submission.
    timeout: int = 30
    memory: int = 2000

    #: Where the outputs go, and where their links lead.
    out: str = ""
    lessons_url: str = ""
    published: list[Published] = field(default_factory=list)
    #: The feedback pages that were last written, and a digest of what the outputs were written from.
    pages: list[str] = field(default_factory=list)
    outputs_digest: str = ""

    def copies_of(self, submission: str) -> list[Copy]:
        return [copy for copy in self.copies if copy.submission == submission]


@dataclass
class MarksRecord:
    format: int = FORMAT
    #: The students on each roster and export, oldest first.
    rosters: list[list[Identity]] = field(default_factory=list)
    #: Identities that the teacher has said are one student.
    same: list[list[Identity]] = field(default_factory=list)
    #: Students who have left the course. Their marks are kept, and appear in no output.
    dropped: list[Identity] = field(default_factory=list)
    assignments: dict[str, AssignmentRecord] = field(default_factory=dict)
    #: Where `grasp-edu totals` last wrote.
    totals: str = ""

    def assignment(self, name: str) -> AssignmentRecord:
        return self.assignments.setdefault(name, AssignmentRecord())

    def add_roster(self, people: list[Identity]) -> None:
        if people not in self.rosters:
            self.rosters.append(people)


def encode(record: MarksRecord) -> bytes:
    return msgspec.json.encode(record)


def decode(stored: bytes | None) -> MarksRecord:
    if stored is None:
        return MarksRecord()
    try:
        if msgspec.json.decode(stored)["format"] > FORMAT:
            raise GraspError("A newer grasp-edu has written this gradebook. Upgrade this copy to open it.")
        return msgspec.json.decode(stored, type=MarksRecord)
    except msgspec.DecodeError as error:
        raise GraspError(
            f"The record of marks in the gradebook is damaged ({error}). Restore gradebook.db from a backup."
        ) from None
