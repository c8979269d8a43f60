"""Working out whose each file is, in Canvas's layout, Moodle's, or a plain folder."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from pathlib import Path, PurePosixPath

from ...errors import GraspError
from ..archive import ArchiveFile
from ..marks.identity import CANVAS, CANVAS_UNSURE, MOODLE, Identity, unique_file_name
from ..marks.timing import Timing, read_time
from ..running.outcome import Note
from .canvas_names import ANONYMOUS, CanvasNames, readings
from .master import Master

# The folder of Moodle's default group has no id.
_MOODLE = re.compile(r"(?P<name>.*?)_(?:(?P<id>\d*)_)?assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
# A loose file of these kinds is the teacher's: a roster, a worksheet or some notes.
_PAPERWORK = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".md", ".txt", ".db"}


@dataclass(eq=False)
class Submission:
    """What one student or group has in one download."""

    #: Unique in the download, and safe as a file name.
    id: str
    sender: Identity
    files: list[ArchiveFile] = field(default_factory=list)
    timing: Timing = field(default_factory=Timing)
    #: Canvas's id for each file, and the name that the student gave the file.
    attachments: dict[int, str] = field(default_factory=dict)
    #: The id that a Canvas file name gives if its first number is taken for the student's id.
    unsure_id: str = ""
    notes: list[Note] = field(default_factory=list)


def find_submissions(
    entries: list[ArchiveFile],
    path: Path,
    master: Master,
    canvas: CanvasNames | None = None,
    zone: tzinfo | None = None,
) -> tuple[list[Submission], list[str]]:
    """Return the submissions, and the names of the files that are nobody's. ``zone`` is the course's."""
    if path.is_dir() and _MOODLE.fullmatch(path.name):  # one student's folder, out of a download
        entries = [replace(entry, parts=(path.name, *entry.parts)) for entry in entries]
    is_from_exchange = any(entry.parts == (master.name, "timestamp.txt") for entry in entries)
    if not is_from_exchange:
        entries = _unwrapped(entries, path, master)
    if is_from_exchange or _is_one_students_folder(entries, path, master):
        owner = path.resolve().name if path.is_dir() else path.stem
        entries = [replace(entry, parts=(owner, *entry.parts)) for entry in entries]
    canvas = (canvas or CanvasNames()).with_files(entry.name for entry in entries if _is_loose(entry))
    found: dict[tuple[str, str], Submission] = {}
    ignored = []
    for entry in entries:
        one = (
            _from_moodle(entry, master) or _from_canvas(entry, master, canvas) or _from_folder(entry, master)
        )
        if one is None:
            ignored.append(entry.name)
            continue
        submission = found.setdefault((one.sender.site, one.sender.site_id or one.id), one)
        if submission is not one:
            submission.files += one.files
            submission.attachments |= one.attachments
            if one.timing.marked_late:
                submission.timing = one.timing

    submissions = list(found.values())
    taken: set[str] = set()
    for submission in submissions:
        submission.id = unique_file_name(submission.id, taken)
        submission.files = _files_to_grade(submission, master)
        _take_timestamp(submission, master, zone)
    _forget_placeholder_names([one for one in submissions if one.sender.platform == MOODLE])
    return sorted(submissions, key=lambda submission: submission.id.casefold()), ignored


def _unwrapped(entries: list[ArchiveFile], path: Path, master: Master) -> list[ArchiveFile]:
    """Step into a folder that holds the whole class, but not into the folder of a class of one."""
    while True:
        work = [entry for entry in entries if not _is_paperwork(entry)]
        inside = [replace(entry, parts=entry.parts[1:]) for entry in work if entry.parts[1:]]
        if len({entry.parts[0] for entry in work}) != 1 or not inside or _MOODLE.match(work[0].parts[0]):
            return entries
        holders = {entry.parts[0] for entry in inside if entry.name.lower().endswith(".ipynb")}
        homework = (master.name, *master.notebooks, *master.siblings)
        # A class is all files or all folders, and they are named after people.
        are_one_kind = len({name.lower().endswith(".ipynb") for name in holders}) == 1
        has_homework_names = any(name.startswith(homework) for name in holders)
        is_class = len(holders) > 1 and are_one_kind and not has_homework_names
        wraps = (
            work[0].parts[0].lower() in ("submissions", "submitted", master.name.lower(), path.stem.lower())
            or any(_MOODLE.match(part) for entry in inside for part in entry.parts)
            or sum(map(_is_from_platform, inside)) > 1
            or (path.is_file() and is_class)
        )
        if not wraps:
            return entries
        entries = inside


def _is_one_students_folder(entries: list[ArchiveFile], path: Path, master: Master) -> bool:
    """Whether the folder or zip holds only this assignment's notebooks, under their own names."""
    if path.suffix.lower() == ".ipynb" or any(map(_is_from_platform, entries)):
        return False
    notebooks = {entry.name for entry in entries if _may_hold_a_notebook(entry)}
    return bool(notebooks) and notebooks <= {f"{stem}.ipynb" for stem in master.notebooks}


def _from_moodle(entry: ArchiveFile, master: Master) -> Submission | None:
    top, *rest = entry.parts
    if not (match := _MOODLE.fullmatch(top)):
        return None
    # The student's own path follows Moodle's prefix, either in the same name or inside that folder.
    own_path = tuple(part for part in [match["file"], *rest] if part)
    file = replace(entry, parts=own_path or entry.parts)
    sender = Identity(name=match["name"], site=f"{MOODLE}/{master.name}", site_id=match["id"] or "0")
    return Submission(f"{sender.name}_{sender.site_id}", sender, [file])


def _forget_placeholder_names(from_moodle: list[Submission]) -> None:
    """Under anonymous marking, every folder is named "Participant", in the site's language."""
    names = Counter(submission.sender.name for submission in from_moodle)
    for submission in from_moodle:
        name = submission.sender.name
        is_everyones = len(from_moodle) > 2 and names[name] == len(from_moodle)
        if name == "Participant" or is_everyones:
            submission.sender = replace(submission.sender, name="")


def _from_canvas(entry: ArchiveFile, master: Master, canvas: CanvasNames) -> Submission | None:
    possible = canvas.read(entry.name) if _is_loose(entry) else []
    if not possible:
        return None
    reading, first = possible[0], readings(entry.name)[0]
    submission = Submission(
        id=f"{reading.name}_{reading.user}",
        sender=Identity(name=reading.name, site=CANVAS, site_id=reading.user),
        files=[replace(entry, parts=(reading.file or entry.name,))],
        timing=Timing(marked_late=reading.late),
        unsure_id=f"{first.name}_{first.user}",
    )
    if len(possible) > 1:
        submission.sender = Identity(site=f"{CANVAS_UNSURE}/{master.name}", site_id=submission.id)
        text = (
            f"The file {entry.name} could be from Canvas user {' or '.join(one.user for one in possible)}, "
            f"so this mark is in no upload. {canvas.remedy}"
        )
        submission.notes.append(Note(text, review=True))
        return submission
    if reading.name == ANONYMOUS:
        submission.sender = Identity(site=f"{CANVAS}/{ANONYMOUS}/{master.name}", site_id=reading.user)
    if reading.attachment and reading.file:
        attachment = int(reading.attachment[:18])  # 18 digits always fit in a 64-bit integer
        submission.attachments = {attachment: reading.file}
    return submission


def _may_hold_a_notebook(entry: ArchiveFile) -> bool:
    return bool(re.search(r"(?i)\.ipynb|\.zip$", entry.name))


def _is_loose(entry: ArchiveFile) -> bool:
    """Whether it is a file at the top of the download, in no folder."""
    return len(entry.parts) == 1 and entry.load is not None


def _is_from_platform(entry: ArchiveFile) -> bool:
    return bool(_MOODLE.fullmatch(entry.parts[0]) or (_is_loose(entry) and readings(entry.name)))


def _from_folder(entry: ArchiveFile, master: Master) -> Submission | None:
    top, *rest = entry.parts
    if _is_paperwork(entry):
        return None
    if rest or not entry.load:
        return Submission(top, _labelled(top, master), [replace(entry, parts=tuple(rest))])
    stem = re.sub(r"(?i)\.ipynb.*|\.\w{1,4}$", "", top)
    # "ada (1)" is Ada's second download, but "hw1 (1)" may be anybody's.
    name = re.sub(r" ?\(\d+\)$", "", stem)
    name = stem if name in ("", master.name, *master.notebooks) else name
    return Submission(name, _labelled(name, master), [entry])


def _labelled(name: str, master: Master) -> Identity:
    """The files "ab123_hw1" and "hw2-ab123" are from the same student."""
    assignment = re.escape(master.name)
    return Identity(label=re.sub(rf"(?i)^{assignment}[ _-]+(?=\w)|(?<=\w)[ _-]+{assignment}$", "", name))


def _is_paperwork(entry: ArchiveFile) -> bool:
    return (
        _is_loose(entry)
        and PurePosixPath(entry.name).suffix.lower() in _PAPERWORK
        and ".ipynb" not in entry.name.lower()
        and not _is_from_platform(entry)
    )


def _take_timestamp(submission: Submission, master: Master, zone: tzinfo | None) -> None:
    """Only from nbgrader's submitted/STUDENT/NAME/. In a platform's download, a student wrote that file."""
    stamps = [file for file in submission.files if file.parts == (master.name, "timestamp.txt")]
    if stamps and not submission.sender.site:
        submission.files.remove(stamps[0])
        try:
            written = stamps[0].read()[:100].decode("utf-8-sig", errors="replace")
            submission.timing = Timing(handed_in=read_time(written, zone))
        except GraspError as error:
            text = f"Its timestamp.txt cannot be read, so it may be late. {error}"
            submission.notes.append(Note(text, review=True))


def _files_to_grade(submission: Submission, master: Master) -> list[ArchiveFile]:
    """Leave out the other assignments, each of which has a folder in nbgrader's submitted/STUDENT/.

    A student's own folder may have such a name too, for example "project". So if the work is nowhere else,
    the folder is kept if it came through a platform, or if it holds a notebook named after this assignment.
    """
    files = [file for file in submission.files if file.load]
    outside = [file for file in files if len(file.parts) == 1 or file.parts[0] not in master.siblings]
    if any(_may_hold_a_notebook(file) for file in outside):
        return outside
    names = [file.parts[-1] for file in files]
    is_from_exchange = "timestamp.txt" in names
    has_this_assignment = any(
        re.search(rf"(?i){re.escape(master.name)}(?!\d).*\.ipynb", name) for name in names
    )
    if submission.sender.site or (has_this_assignment and not is_from_exchange):
        return files
    return outside
