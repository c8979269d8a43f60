"""Working out whose each file is, in Canvas's layout, Moodle's, or a plain folder."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

from ..adapter.settings import read_timestamp
from ..archive import ArchiveFile
from ..running.outcome import Note
from .canvas_names import CanvasNames, readings
from .master import Master

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
# A loose file of these kinds is the teacher's: a roster, a worksheet or some notes.
_PAPERWORK = {".csv", ".tsv", ".xls", ".xlsx", ".ods", ".md", ".txt", ".db"}


@dataclass
class Student:
    #: Unique, and safe as a file name. The gradebook and the exports use it.
    id: str
    name: str
    platform: str | None = None
    platform_id: str | None = None
    late: bool = False
    files: list[ArchiveFile] = field(default_factory=list)
    #: Canvas's id for one of the files, by which it takes feedback back.
    attachment: str | None = None
    #: As the teacher's sheet has it.
    real_name: str | None = None
    #: By the clock of nbgrader's exchange, if the work came through it.
    handed_in: datetime | None = None
    notes: list[Note] = field(default_factory=list)

    @property
    def identity(self) -> str | None:
        """What stays the same when the name changes."""
        return f"{self.platform}-{self.platform_id}" if self.platform else None


def find_students(
    entries: list[ArchiveFile], path: Path, master: Master, canvas_users: Collection[str] = ()
) -> tuple[list[Student], list[str]]:
    """Return the students, and the names of the files that are nobody's."""
    if path.is_dir() and _MOODLE.fullmatch(path.name):  # one student's folder, out of a download
        entries = [replace(entry, parts=(path.name, *entry.parts)) for entry in entries]
    entries = _unwrapped(entries, path, master)
    canvas = CanvasNames((entry.name for entry in entries if _is_loose(entry)), canvas_users)
    students: dict[str, Student] = {}
    ignored = []
    for entry in entries:
        owner = _moodle_owner(entry) or _canvas_owner(entry, canvas) or _plain_owner(entry, master)
        if owner is None:
            ignored.append(entry.name)
            continue
        student = students.setdefault(owner.identity or f"/{owner.name}", owner)
        if student is not owner:
            student.files += owner.files
            student.late |= owner.late
            student.attachment = student.attachment or owner.attachment
    give_unique_ids(list(students.values()))
    for student in students.values():
        student.files = [file for file in student.files if file.load and not _is_other_work(file, master)]
        _take_timestamp(student, master)
    return sorted(students.values(), key=lambda student: student.id.casefold()), ignored


def give_unique_ids(students: list[Student]) -> None:
    taken = set()
    for student in students:
        student.id = _file_name(student.id, clashes=student.id.casefold() in taken)
        taken.add(student.id.casefold())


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
        is_class = len(holders) > 1 and len({name.lower().endswith(".ipynb") for name in holders}) == 1
        is_class &= not any(name.startswith(homework) for name in holders)
        wraps = (
            work[0].parts[0].lower() in ("submissions", "submitted", master.name.lower(), path.stem.lower())
            or any(_MOODLE.match(part) for entry in inside for part in entry.parts)
            or sum(map(_is_from_platform, inside)) > 1
            or (path.is_file() and is_class)
        )
        if not wraps:
            return entries
        entries = inside


def _moodle_owner(entry: ArchiveFile) -> Student | None:
    top, *rest = entry.parts
    if not (match := _MOODLE.fullmatch(top)):
        return None
    file = replace(entry, parts=tuple(filter(None, [match["file"], *rest])) or entry.parts)
    return Student(f"{match['name']}_{match['id']}", match["name"], "moodle", match["id"], files=[file])


def _canvas_owner(entry: ArchiveFile, canvas: CanvasNames) -> Student | None:
    if not _is_loose(entry) or not (found := canvas.read(entry.name)):
        return None
    file = replace(entry, parts=(found.file or entry.name,))
    student = Student(
        f"{found.name}_{found.user}", found.name, "canvas", found.user, found.late, [file], found.attachment
    )
    if found.rival:
        text = f"This was read as user {found.user}'s, but may be {found.rival}'s. Add --canvas to settle it."
        student.notes.append(Note(text, review=True))
    return student


def _is_loose(entry: ArchiveFile) -> bool:
    return len(entry.parts) == 1 and entry.load is not None


def _is_from_platform(entry: ArchiveFile) -> bool:
    return bool(_MOODLE.fullmatch(entry.parts[0]) or (_is_loose(entry) and readings(entry.name)))


def _plain_owner(entry: ArchiveFile, master: Master) -> Student | None:
    top, *rest = entry.parts
    if _is_paperwork(entry):
        return None
    if rest or not entry.load:
        return Student(top, top, files=[replace(entry, parts=tuple(rest))])
    stem = re.sub(r"(?i)\.ipynb.*|\.\w{1,4}$", "", top)
    # "ada (1)" is Ada's second download, but "hw1 (1)" may be anybody's.
    name = re.sub(r" ?\(\d+\)$", "", stem)
    name = stem if name in ("", master.name, *master.notebooks) else name
    return Student(name, name, files=[entry])


def _is_paperwork(entry: ArchiveFile) -> bool:
    return (
        _is_loose(entry)
        and PurePosixPath(entry.name).suffix.lower() in _PAPERWORK
        and ".ipynb" not in entry.name.lower()
        and not _is_from_platform(entry)
    )


def _take_timestamp(student: Student, master: Master) -> None:
    """Only from nbgrader's submitted/STUDENT/NAME/. In a platform's download, a student wrote that file."""
    stamps = [file for file in student.files if file.parts == (master.name, "timestamp.txt")]
    if stamps and not student.platform:
        student.files.remove(stamps[0])
        try:
            student.handed_in = read_timestamp(stamps[0].read()[:100].decode())
        except (ValueError, OverflowError):
            student.notes.append(Note("Its timestamp.txt cannot be read, so it may be late.", review=True))


def _is_other_work(file: ArchiveFile, master: Master) -> bool:
    """nbgrader's submitted/STUDENT/ has a folder for each assignment."""
    return len(file.parts) > 1 and file.parts[0] in master.siblings


def _file_name(name: str, *, clashes: bool) -> str:
    safe = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*\[\]]', "_", name).strip(". ")
    safe = safe.encode()[:110].decode(errors="ignore")
    if safe == name and safe and not clashes and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):
        return name
    return f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
