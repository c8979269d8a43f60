"""The files that take one assignment's marks and feedback back to Canvas and Moodle."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..marks.class_list import Student
from ..marks.entries import Entry, State
from ..marks.exports import Export
from ..marks.identity import CANVAS, CANVAS_UNSURE, MOODLE, Identity
from ..marks.tables import number_text, table_bytes
from ..marks.term import Term

_MOODLE_ORDER = (
    "On Moodle, upload moodle.csv first, and the feedback zip after it. For a second upload, download the "
    'worksheet afresh and run this again. Then tick "Allow updating records that have been modified more '
    'recently in Moodle than in the spreadsheet" as you upload, or Moodle may skip every row that has a mark.'
)
#: The kinds of file that feedback can be written as, by the ending of their names. The best is first.
CANVAS_FORMATS = (".ipynb", ".html", ".zip", ".txt")


@dataclass
class MarksUpload:
    file_name: str
    content: bytes = b""
    #: The value that it holds for each student.
    cells: dict[Student, str] = field(default_factory=dict)
    messages: list[str] = field(default_factory=list)


def marks_uploads(term: Term, name: str, entries: list[Entry], points: float) -> list[MarksUpload]:
    exports = dict(term.record.assignment(name).exports)
    if CANVAS not in exports and (from_names := _canvas_from_names(name, entries, points)):
        exports[CANVAS] = from_names
    return [_filled(term, name, export, entries, points) for export in exports.values()]


def _canvas_from_names(name: str, entries: list[Entry], points: float) -> Export | None:
    """The file names in a Canvas zip hold all that an import needs, unless marking is anonymous."""
    if not any(entry.work and entry.work.copy.sender.site == CANVAS for entry in entries):
        return None
    people, rows = [], []
    for entry in entries:
        if on_canvas := [identity for identity in entry.student.identities if identity.site == CANVAS]:
            people.append(on_canvas[0])
            rows.append([entry.student.name, on_canvas[0].site_id, "", ""])
    top = [["Student", "ID", "Section", name], ["Points Possible", "", "", number_text(points)]]
    return Export(CANVAS, saved=0, top=top, rows=rows, people=people, column=3, points=None)


def _filled(term: Term, name: str, export: Export, entries: list[Entry], points: float) -> MarksUpload:
    upload = MarksUpload(f"{export.platform}.csv")
    by_student = {entry.student: entry for entry in entries}
    published = term.published(name)
    most = export.points or points
    rows = []
    placed = set()
    capped = []
    for person, row in zip(export.people, export.rows, strict=True):
        cell = None
        for student in term.enrolment.students_of([person]):
            if student not in by_student:
                continue
            entry = by_student[student]
            placed.add(student)
            was_uploaded = student in published and any(published[student].uploaded)
            cell = _cell(entry, export.platform, most, was_uploaded)
            if cell is not None:
                upload.cells[student] = cell
                if export.platform == MOODLE and not 0 <= (entry.counted or 0) <= points:
                    capped.append(f"{entry.label} ({number_text(entry.counted)})")
        # For Canvas, a row with no new mark is left out. Its old or empty cell could undo a newer mark.
        if cell is not None:
            rows.append([*row[: export.column], cell, *row[export.column + 1 :]])
        elif export.platform == MOODLE:
            rows.append(row)

    if export.platform == MOODLE:
        upload.content = table_bytes(export.top + rows, "utf-8-sig", verbatim=export.comments_column)
    else:
        upload.content = table_bytes(export.top + rows)
    absent = [entry for entry in entries if entry.student not in placed]
    upload.messages = _advice(export, entries, absent, capped, points)
    return upload


def _cell(entry: Entry, platform: str, most: float, was_uploaded: bool) -> str | None:
    """The value to upload, or None to leave the platform's own cell alone."""
    if entry.is_from_platform:
        return None
    if entry.state == State.EXCUSED:
        return "EX" if platform == CANVAS else None
    # Missing work gets its 0 only to take back an earlier upload, since it may have been marked on paper.
    if entry.counted is None or (entry.state == State.MISSING and not was_uploaded):
        return None
    value = entry.counted * most / entry.points
    if platform == MOODLE:  # it skips a mark outside this range
        value = min(max(value, 0), most)
    return number_text(value)


def _advice(
    export: Export, entries: list[Entry], absent: list[Entry], capped: list[str], points: float
) -> list[str]:
    file = f"{export.platform}.csv"
    most = number_text(points)
    messages = []
    if unplaced := [entry.label for entry in absent if entry.state in (State.SCORED, State.UNMARKED)]:
        messages.append(f"These have no row in {file}, so enter their marks by hand: {', '.join(unplaced)}")
    if capped:
        messages.append(
            f"Moodle skips a mark that is not between 0 and its maximum, so {file} has the nearest mark that "
            f"it accepts for: {', '.join(capped)}. The other files keep the extra credit."
        )
    excused = [entry.label for entry in entries if entry.state == State.EXCUSED and entry not in absent]
    if excused and export.platform == MOODLE:
        messages.append(
            "A worksheet cannot excuse anyone. In Moodle's grader report, edit the grade of each of these, "
            f"and tick Excluded: {', '.join(excused)}"
        )
    if export.points is None:
        messages.append(
            f"Canvas's total for this assignment is unknown, and it never rescales. {file} is out of {most}: "
            "if Canvas's is not, add --canvas and the exported gradebook, with its Points Possible row."
        )
    elif export.points != points:
        messages.append(
            f"Your platform marks out of {number_text(export.points)}, so {file} is scaled from {most}."
        )
    if export.platform == MOODLE:
        messages.append(_MOODLE_ORDER)
    elif any(entry.penalty for entry in entries):
        messages.append(f"{file} has the late penalties taken off, so leave Canvas's own late policy off.")
    return messages


@dataclass(frozen=True)
class FeedbackUpload:
    platform: str
    #: The name by which the platform's bulk upload knows whose file this is.
    file_name: str

    @property
    def ending(self) -> str:
        return PurePosixPath(self.file_name).suffix


def feedback_upload(entry: Entry) -> FeedbackUpload | None:
    """How a submission's feedback goes back through the platform, if it can."""
    if entry.work is None:
        return None
    copy = entry.work.copy
    stem = f"{entry.assignment}-feedback"
    # Both platforms split the name at its underscores, and Canvas takes the first numbers for the ids.
    name = re.sub(r'[_\x00-\x1f<>:"/\\|?*]', " ", copy.sender.name).strip(" .~")
    if copy.sender.platform == CANVAS and not copy.sender.site.startswith(CANVAS_UNSURE):
        letters = "".join(filter(str.isalpha, name)) or ("anon" if copy.sender.is_anonymous else "student")
        # Canvas gives the feedback the name of the student's own file, so it must be that kind of file.
        for ending in CANVAS_FORMATS:
            for attachment, own_name in copy.attachments.items():
                if _canvas_format(own_name) == ending:
                    file_name = f"{letters}_{copy.sender.site_id}_{attachment}_{stem}{ending}"
                    return FeedbackUpload(CANVAS, file_name)
        return None
    site = f"{MOODLE}/{entry.assignment}"
    own: list[Identity] = [] if entry.work.members else entry.student.identities
    for identity in [copy.sender, *own]:
        if identity.site == site:
            file_name = f"{name or 'Participant'}_{identity.site_id}_assignsubmission_file_{stem}.html"
            return FeedbackUpload(MOODLE, file_name)
    return None


def _canvas_format(file_name: str) -> str:
    ending = PurePosixPath(file_name).suffix.lower()
    return {".htm": ".html", ".py": ".txt", ".md": ".txt", ".json": ".txt"}.get(ending, ending)
