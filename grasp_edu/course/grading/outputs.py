"""Writing every view of the record of marks, so that no file on the disk disagrees with another."""

import contextlib
import hashlib
import zipfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from ...errors import GraspError
from ..files import remove_partial_files, write_whole, writing_whole
from ..marks.entries import Entry, State
from ..marks.identity import CANVAS, MOODLE
from ..marks.record import Published
from ..marks.tables import Table, number_text, table_bytes, write_table
from ..marks.term import Term
from .copying.comparison import Author
from .master import Master, load_master
from .pages import LESSONS_URL, Feedback, Pages
from .results import answers_of
from .saved_run import Record, read_record
from .terminal import say
from .totals import write_totals
from .uploads import MarksUpload, feedback_upload, marks_uploads

_COLUMNS = [
    "student",
    "assignment",
    "score",
    "max_score",
    "status",
    "note",
    "name",
    "login",
    "earned",
    "days_late",
]


def write_outputs(term: Term, master: Master | None = None) -> dict[str, list[Entry]]:
    """Write the outputs of ``master``'s assignment, those of any other that has changed, and the totals.

    Return every assignment's entries.
    """
    everything = {name: term.entries(name) for name in term.assignments}
    current = master.name if master else None
    try:
        current_first = sorted(everything, key=lambda name: name != current)
        for name in current_first:
            facts, entries = term.record.assignment(name), everything[name]
            _say_what_changed(term, name, entries)
            if master and name == current:
                for message in _write_assignment(term, master, entries):
                    say(message)
            elif facts.out and (term.checkout / facts.out).is_dir():
                _refresh(term, name, entries)
    finally:
        term.save()
    if term.record.totals and (path := term.checkout / term.record.totals).parent.is_dir():
        write_totals(term, everything, path)
    return everything


def _refresh(term: Term, name: str, entries: list[Entry]) -> None:
    facts = term.record.assignment(name)
    if facts.outputs_digest == _digest(term, name, entries):
        return
    try:
        master = load_master(term.checkout, name)
    except GraspError as error:
        say(f"The files in {facts.out} are out of date, and cannot be written again. {error}")
        return
    _write_assignment(term, master, entries)
    say(f"The files in {facts.out} were out of date, and have been written again.")


def _digest(term: Term, name: str, entries: list[Entry]) -> str:
    """A hash of what an assignment's outputs are written from, to tell when they are out of date."""
    exports = [(export.top, export.rows) for export in term.record.assignment(name).exports.values()]
    dates = [(entry.due, entry.state) for entry in entries]
    sources = [_grades_table(entries), exports, dates, term.gradebook.comments(name)]
    return hashlib.sha256(repr(sources).encode()).hexdigest()


def _say_what_changed(term: Term, name: str, entries: list[Entry]) -> None:
    """List the marks that differ from those in the last outputs, and remember the new marks."""
    facts = term.record.assignment(name)
    published = term.published(name)
    changes = []
    for entry in entries:
        if (before := published.get(entry.student)) is None:
            facts.published.append(Published(entry.student.identities[0], entry.mark))
        elif before.mark != entry.mark:
            if before.mark != State.TO_COME or entry.is_set_by_teacher:
                changes.append(f"  {entry.label}: from {before.mark} to {entry.mark}")
            before.mark = entry.mark
    if changes:
        say(f"{len(changes)} {'mark' if len(changes) == 1 else 'marks'} changed in {name}:")
    for change in changes:
        say(change)


def _write_assignment(term: Term, master: Master, entries: list[Entry]) -> list[str]:
    """Return what the teacher should know."""
    facts = term.record.assignment(master.name)
    out = term.checkout / facts.out
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    remove_partial_files(out)
    points = term.gradebook.points()[master.name]
    uploads = marks_uploads(term, master.name, entries, points)
    _remember_uploads(term, master.name, uploads)

    messages = [message for upload in uploads for message in upload.messages]
    tables = {"grades.csv": table_bytes(_grades_table(entries))}
    tables |= {upload.file_name: upload.content for upload in uploads}
    for file_name, content in tables.items():
        if kept := write_table(out / file_name, content):
            say(f"{file_name} had been edited. That version is now {kept.name}.")
    zips, unsent = _write_pages(term, master, entries, out)
    facts.outputs_digest = _digest(term, master.name, entries)

    senders = [entry.work.copy.sender for entry in entries if entry.work]
    if MOODLE not in facts.exports and any(sender.platform == MOODLE for sender in senders):
        messages.append("For a file to upload to Moodle, add --moodle and the grading worksheet.")
    if any(sender.platform == CANVAS and sender.is_anonymous for sender in senders):
        messages.append("Some files' names give no Canvas id for certain, so their marks are in no upload.")
    if unsent and (zips or any(sender.site for sender in senders)):
        messages.append(
            f"Send these their pages from feedback/ yourself, as no zip has them: {', '.join(unsent)}"
        )
    return [*messages, f"In {facts.out}: {', '.join([*tables, *zips])}, report.html and feedback/."]


def _remember_uploads(term: Term, name: str, uploads: list[MarksUpload]) -> None:
    published = term.published(name)
    for upload in uploads:
        for student, cell in upload.cells.items():
            if cell not in published[student].uploaded:
                published[student].uploaded.append(cell)


def _grades_table(entries: list[Entry]) -> Table:
    rows = [
        [
            entry.label,
            entry.assignment,
            number_text(entry.counted),
            number_text(entry.points),
            entry.status,
            entry.note,
            entry.student.name,
            entry.student.login,
            number_text(entry.earned),
            number_text(entry.days_late),
        ]
        for entry in entries
    ]
    return [_COLUMNS, *rows]


def _write_pages(term: Term, master: Master, entries: list[Entry], out: Path) -> tuple[list[str], list[str]]:
    """Return the names of the zips of feedback, and the submissions whose feedback is in none of them."""
    facts = term.record.assignment(master.name)
    pages = Pages(master, term.checkout, facts.lessons_url or LESSONS_URL)
    marks, comments = term.gradebook.cell_marks(master.name), term.gradebook.comments(master.name)
    by_submission = defaultdict(list)
    for entry in entries:
        by_submission[entry.work.submission if entry.work else entry.label].append(entry)

    written, unsent = [], []
    with contextlib.ExitStack() as stack:
        zips: dict[str, zipfile.ZipFile] = {}
        for submission, own in by_submission.items():
            work = own[0].work
            record = Record(fingerprint="")
            answers = []
            if work and work.score is not None:
                record = read_record(term.gradebook.folder(submission, master.name)) or record
                answers = answers_of(master, record, marks.get(submission, {}), comments.get(submission, {}))
            feedback = {
                entry.label: Feedback(entry.student.name or entry.label, entry, record, answers)
                for entry in own
            }
            shared = feedback[own[0].label]
            if work and work.members:
                shared = _for_the_group(shared, own)
                feedback.setdefault(submission, shared)  # a member with this name keeps their own page
            for label, page in feedback.items():
                write_whole(out / "feedback" / f"{label}.html", pages.feedback(page))
                written.append(label)
            if work:
                pages.count(Author(submission, shared.reader), shared)
            if upload := feedback_upload(own[0]):
                zip_name = f"{upload.platform}-feedback.zip"
                if zip_name not in zips:
                    partial = stack.enter_context(writing_whole(out / zip_name))
                    zips[zip_name] = stack.enter_context(zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED))
                zips[zip_name].writestr(upload.file_name, pages.feedback(shared, upload.ending))
            elif work:
                unsent.append(submission)
    write_whole(out / "report.html", pages.report(entries))

    # On Windows and macOS, a page whose name has only changed its case is the file that was just written.
    in_use = {label.casefold() for label in written}
    for label in facts.pages:
        if label.casefold() not in in_use:
            (out / "feedback" / f"{label}.html").unlink(missing_ok=True)
    facts.pages = written
    return sorted(zips), unsent


def _for_the_group(first: Feedback, members: list[Entry]) -> Feedback:
    """The platforms show one page to a whole group, so it must not tell anyone another's own mark."""
    names = "; ".join(entry.student.name or entry.label for entry in members)
    marks = {(entry.state, entry.counted, entry.due, entry.is_set_by_teacher) for entry in members}
    return replace(first, reader=names, marks_differ=len(marks) > 1)
