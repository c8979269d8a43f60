"""A student's own copy of the course, brought up to date without losing their work.

Every write replaces a whole file at once. The record learns of a version before any file does, a backup
comes before each merge, and a merged notebook names its own version. So a run may be killed at any moment.
"""

import contextlib
import json
import os
import time
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import GraspError
from .commands import course_command
from .copy_record import MANIFEST, CopyRecord, read_record
from .files import digest_of, material_root, remove_partial_files, writing_whole
from .library import LIBRARY_ZIP, install_command, lacks_library, zipped_library
from .merging.versions import UNREADABLE, fingerprint, merged_file
from .notebooks import parse_cells
from .outline import OUTLINE
from .source import Source, read_source
from .stamps import is_secret, stamp_in

NEWS = "what-changed.txt"
_MAX_SPARE_BYTES = 1_000_000
_NEW_NUMBERS = (
    "THE PROBLEMS HAVE NEW NUMBERS, so run the cells again and redo your answers. "
    "If you had already finished, ask your teacher whether to hand in your earlier copy."
)


@dataclass
class CopyReport:
    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    #: Files that the student has worked in, and that were left as they are.
    kept: list[str] = field(default_factory=list)
    #: Kept files of which the course has another version, which cannot be merged.
    outdated: list[str] = field(default_factory=list)
    #: Notebooks whose update waits, because they are in use.
    waiting: list[str] = field(default_factory=list)
    #: Notebooks that were updated around the student's work, with what changed in each.
    merged: dict[str, list[str]] = field(default_factory=dict)
    #: The backup of each refreshed homework that had been worked on in the hand-out itself.
    set_aside: dict[str, str] = field(default_factory=dict)
    #: Why the remembered source could not be read. Nothing was then changed.
    unreachable: str = ""
    #: The command that installs the teacher's library, if the student's differs.
    install: str = ""
    first_lesson: str | None = None

    @property
    def changed(self) -> list[str]:
        """The files that were missing or from another version."""
        return [*self.added, *self.refreshed, *self.merged, *self.waiting]

    @property
    def news(self) -> list[str]:
        """What the student should read before going on."""
        lines = []
        for name, changes in self.merged.items():
            lines += [f"Updated {name}, and kept your work:", *(f"  {change}" for change in changes)]
        for name, backup in self.set_aside.items():
            lines.append(
                f"Replaced {name}, which had been run in the hand-out's own folder. "
                f"Any answers that you wrote there are in {backup}"
            )
        for name in self.outdated:
            lines.append(
                f"The course has another version of {name}. To get it, rename yours and start the course."
            )
        for name in self.waiting:
            lines.append(f"{name} is in use, so its update waits. Save it, quit JupyterLab, and start again.")
        if self.install:
            lines.append(
                "Your teacher's library differs from yours, so some cells and checks may fail. "
                f"Quit JupyterLab, run this command, and then start the course again:\n  {self.install}"
            )
        return lines


def copy_course(
    target: Path, source: Path | None = None, *, write: bool = True, all_saved: bool = False
) -> CopyReport:
    """Bring ``target`` up to date from a folder or zip, or only report. Run it as the folder's owner.

    With no ``source``, use the one that ``target`` remembers, or else the installed course.
    With ``all_saved``, the caller has saved every open notebook and will reload it, so none has to wait.
    """
    record = read_record(target)
    record.source = source.resolve() if source else record.source
    _check_target(target, record.source or material_root())
    try:
        course = read_source(source or record.source)
    except GraspError as error:
        if source or not (record.source or (target / MANIFEST).is_file()):
            raise
        return CopyReport(unreachable=str(error))
    try:
        return _Update(target, record, write, all_saved).run(course)
    except OSError as error:
        raise GraspError(
            f"Cannot copy the course to {error.filename or target}: {error.strerror}. None of your work is "
            "lost. Check that the disk has room, or name a folder that you can write to: "
            + course_command("lab", "DIR")
        ) from None


def released_course(folder: Path | None) -> Source:
    """The course as a student's source has it now, or else as it last did. With no copy, as installed."""
    record = read_record(folder) if folder else CopyRecord()
    try:
        return read_source(record.source)
    except GraspError:
        return Source({name: text.encode() for name, text in record.spare.items()})


class _Update:
    def __init__(self, target: Path, record: CopyRecord, write: bool, all_saved: bool) -> None:
        self._target, self._record, self._writes = target, record, write
        self._all_saved = all_saved
        self._report = CopyReport()

    def run(self, course: Source) -> CopyReport:
        record, report, material = self._record, self._report, course.material
        if self._writes:
            remove_partial_files(self._target)
        for name, content in material.items():
            if name.endswith(".ipynb") and digest_of(content) not in record.versions:
                with contextlib.suppress(*UNREADABLE):
                    record.versions[digest_of(content)] = fingerprint(content)
        record.spare = _spare(course) if record.source else {}
        self._write(MANIFEST, record.as_json())
        for name, content in material.items():
            self._update(name, content)
        self._write(MANIFEST, record.as_json())

        report.first_lesson = course.first_lesson
        if lacks_library(course):
            self._write(LIBRARY_ZIP, zipped_library(course))
            report.install = install_command(self._target)
        if report.news:
            self._add_news(report.news)
        return report

    def _add_news(self, lines: list[str]) -> None:
        """Put a dated entry at the top of the file, unless it would repeat the entry that is there."""
        entry = "\n".join(lines).encode(errors="replace") + b"\n\n"
        earlier = self._read(NEWS) or b""
        _, _, below_the_date = earlier.partition(b"\n")
        if not below_the_date.startswith(entry):
            date = time.strftime("%Y-%m-%d %H:%M\n").encode()
            self._write(NEWS, date + entry + earlier)

    def _update(self, name: str, content: bytes) -> None:
        present, latest = self._read(name), digest_of(content)
        copied = self._record.copied.setdefault(name, [])
        if present is not None and digest_of(present) not in (latest, *copied):
            self._merge(name, present, content)
            return
        if present is None or digest_of(present) != latest:
            backup = _backup_name(name, present) if present and _is_used_homework(name, present) else ""
            if not self._replace(name, present, content, backup):
                return
            if backup:
                self._report.set_aside[name] = backup
            if present is None:
                self._report.added.append(name)
            else:
                self._report.refreshed.append(name)
        earlier = [digest for digest in copied if digest != latest]
        self._record.copied[name] = [*earlier, latest]

    def _merge(self, name: str, present: bytes, content: bytes) -> None:
        copied = self._record.copied[name]
        try:
            merged, changes = merged_file(present, content, copied, self._record.versions)
        except UNREADABLE:  # it is another kind of file, or damaged
            merged, changes = present, []
            if copied[-1:] != [digest_of(content)]:
                self._report.outdated.append(name)
        if merged == present:
            self._report.kept.append(name)
            return
        backup = _backup_name(name, present)
        if self._replace(name, present, merged, backup):
            warnings = [_NEW_NUMBERS] if _has_new_numbers(name, present, merged) else []
            self._report.merged[name] = [*warnings, *changes, f"your earlier copy is {backup}"]

    def _replace(self, name: str, present: bytes | None, content: bytes, backup: str = "") -> bool:
        if present is None or self._all_saved or not _is_running(self._target / name):
            if backup and present:
                self._write(backup, present)
            if self._read(name) == present:  # the student may have saved it meanwhile
                self._write(name, content)
                return True
        self._report.waiting.append(name)
        return False

    def _read(self, name: str) -> bytes | None:
        path = self._target / name
        return path.read_bytes() if path.exists() else None

    def _write(self, name: str, content: bytes) -> None:
        if self._writes and self._read(name) != content:
            with writing_whole(self._target / name) as partial, partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave an empty file in its place


def _backup_name(name: str, content: bytes) -> str:
    path = Path("backups", name)
    stem = f"{path.stem} {time.strftime('%Y-%m-%d')} {digest_of(content)[:8]}"
    return path.with_stem(stem).as_posix()


def _is_used_homework(name: str, content: bytes) -> bool:
    """Homework is released with no cell run. If a cell was run, a student has worked in the original."""
    if not (name.startswith("exercises/") and name.endswith(".ipynb")):
        return False
    try:
        return any(cell.get("execution_count") for cell in json.loads(content)["cells"])
    except UNREADABLE:
        return False


def _has_new_numbers(name: str, before: bytes, after: bytes) -> bool:
    """Whether a notebook is a personal sheet whose problems were drawn again."""
    old, new = (stamp_in(parse_cells(content, name)) for content in (before, after))
    return None not in (old, new) and old != new and (is_secret(old) or is_secret(new))


def _is_running(notebook: Path) -> bool:
    """An open notebook may hold unsaved work. Jupyter tells each kernel which notebook it serves."""
    import psutil  # here, so that doctor starts without it

    notebook = notebook.resolve()
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError, SystemError):  # psutil raises the last on macOS
            is_near = "ipykernel_launcher" in process.cmdline() and Path(process.cwd()) == notebook.parent
            if is_near and Path(process.environ().get("JPY_SESSION_NAME", "")).name == notebook.name:
                return True
    return False


def _spare(course: Source) -> dict[str, str]:
    """The texts that `check` and `progress` need when the teacher's folder cannot be reached."""
    spare = {}
    for name, content in course.files.items():
        if (name == OUTLINE or name.startswith("exercises/")) and len(content) < _MAX_SPARE_BYTES:
            with contextlib.suppress(UnicodeDecodeError):
                spare[name] = content.decode()
    return spare


def _check_target(target: Path, source: Path) -> None:
    folder, source = target.resolve(), source.resolve()
    is_inside = any(folder.is_relative_to(source / top) for top in ("lessons", "exercises"))
    if folder == source or is_inside or (folder / OUTLINE).is_file():
        raise GraspError(
            f"{target} holds the course's originals. Name a folder of your own, such as my-course, "
            f"or edit the originals with: {course_command('teach')}"
        )
    if folder.is_file():
        raise GraspError(
            f"{target} is a file. Name the folder for your copy of the course, such as my-course."
        )
