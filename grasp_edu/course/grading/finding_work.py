"""Finding the work among the files that one student handed in."""

import contextlib
import hashlib
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ...errors import GraspError
from ..archive import ArchiveFile, unzip
from ..notebooks import MAX_MEGABYTES_BESIDE, parse_cells
from ..running.align import Alignment
from ..running.named_files import numbers_in, under_first_names, with_files_found
from ..running.outcome import Note
from .master import Master

MAX_NOTEBOOKS = 50
MAX_CELLS = 1000
MAX_CHARACTERS = 2_000_000
_MAX_FILES_BESIDE = 1000
_MAX_ZIPS = 5
#: This many submissions are read to find out which assignment a download is for.
_SAMPLE = 12


@dataclass
class Work:
    notebooks: dict[str, Alignment] = field(default_factory=dict)
    #: The student's other files, such as a module of helpers.
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    @property
    def modules(self) -> list[str]:
        """The text of the Python files among them."""
        return [raw.decode(errors="replace") for name, raw in self.files.items() if name.endswith(".py")]


def digest_of(files: list[ArchiveFile]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(f"{file.name}\0{file.size}\0".encode())
        with contextlib.suppress(GraspError):  # reported when the file is needed
            digest.update(file.read())
    return digest.hexdigest()


def choose_work(handed_in: list[ArchiveFile], master: Master) -> Work:
    """Raise GraspError, with the reason, if there is nothing that can be graded."""
    faults: list[str] = []
    files = with_zips_opened(handed_in, faults)
    candidates = _candidates(files, master, faults)
    found = [alignment for pairs in candidates.values() for _, alignment in pairs]
    # An unreadable file may be the real work, unless every notebook was found and some have answers.
    is_usable = all(candidates.values()) and any(alignment.answers for alignment in found)
    if faults and not is_usable:
        raise GraspError(" ".join(faults[:5]))
    if not found:
        names = ", ".join(file.name for file in files[:5]) or "nothing"
        raise GraspError(f"No notebook of {master.name} was handed in. There is: {names}.")

    work = Work(notes=[Note(f"Passed over: {fault}", review=True) for fault in faults[:5]])
    for stem, pairs in candidates.items():
        if not pairs:
            slots = master.notebooks[stem]
            work.notebooks[stem] = Alignment([slot.released for slot in slots], slots)
            work.notes.append(Note(f"{stem}.ipynb was not handed in, and counts as blank.", review=True))
            continue
        file, chosen = max(pairs, key=lambda pair: (pair[1].answers, _recency(pair[0])))
        rivals = [other.name for other, rival in pairs if rival.answers and rival.work != chosen.work]
        if rivals:
            text = f"{file.name} was graded, but there is other work in {', '.join(rivals[:5])}."
            work.notes.append(Note(text, review=True))
        elif len(pairs) > 1:
            work.notes.append(Note(f"Of {len(pairs)} notebooks, {file.name} was graded."))
        work.notebooks[stem] = chosen
        work.notes += chosen.notes
        work.files |= _files_beside(file, files, master, work.notes)
        work.files |= under_first_names(work.files, "\n".join(chosen.work + work.modules), work.notes)
        chosen.steps = with_files_found(chosen.steps, work.files | master.files, work.notes)
    if not any(alignment.answers for alignment in work.notebooks.values()) and master.takes_answers:
        work.notes.insert(0, Note("Nothing is answered. Was the wrong copy handed in?", review=True))
    return work


def is_for_other_homework(submissions: list[list[ArchiveFile]], master: Master) -> bool:
    """Whether a download is another assignment's. Even then, a few students may have handed in this one."""
    own = other = 0
    for handed_in in submissions[:_SAMPLE]:
        faults: list[str] = []
        files = with_zips_opened(handed_in, faults)
        with contextlib.suppress(GraspError):  # reported when the submission is graded
            if any(_candidates(files, master, faults).values()):
                own += 1
            elif any(map(_is_named_notebook, files)) and not faults:
                other += 1
        if 4 * own >= _SAMPLE:  # the rest of the sample cannot change the answer
            return False
    return other > 1 and other > 3 * own


def with_zips_opened(handed_in: list[ArchiveFile], faults: list[str]) -> list[ArchiveFile]:
    """The files, and those in the first few zips among them. A zip that will not open adds to ``faults``."""
    files = list(handed_in)
    zips = [file for file in handed_in if file.name.lower().endswith(".zip")]
    for file in zips[:_MAX_ZIPS]:
        try:
            files += unzip(file)
        except GraspError as error:
            faults.append(str(error))
    return files


def _candidates(
    files: list[ArchiveFile], master: Master, faults: list[str]
) -> dict[str, list[tuple[ArchiveFile, Alignment]]]:
    """For each notebook of the master, the files that are a version of it."""
    candidates: dict[str, list[tuple[ArchiveFile, Alignment]]] = {stem: [] for stem in master.notebooks}
    if sum(map(_is_named_notebook, files)) > MAX_NOTEBOOKS:
        raise GraspError(f"There are over {MAX_NOTEBOOKS} notebooks. Keep only the homework.")
    for file in files:
        # Browsers and mail programs rename a notebook to .json or .txt.
        may_be_renamed = PurePosixPath(file.name).suffix.lower() in ("", ".json", ".txt")
        if not _is_named_notebook(file) and not may_be_renamed:
            continue
        try:
            cells = parse_cells(file.read(), file.name)
            if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_CHARACTERS:
                raise GraspError(f"{file.name} has over {MAX_CELLS} cells or {MAX_CHARACTERS:,} characters.")
        except GraspError as error:
            if _is_named_notebook(file) or len(files) == 1:
                faults.append(str(error))
            continue
        fits = {stem: Alignment(cells, slots) for stem, slots in master.notebooks.items()}
        stem = max(fits, key=lambda stem: (fits[stem].belongs, fits[stem].likeness, stem in file.parts[-1]))
        if fits[stem].belongs:
            candidates[stem].append((file, fits[stem]))
    return candidates


def _is_named_notebook(file: ArchiveFile) -> bool:
    return bool(re.search(r"(?i)\.ipynb(\.json|\.txt)?$", file.name))


def _recency(file: ArchiveFile) -> tuple[bool, int, list[int]]:
    """Downloads keep no dates, but "hw1 (2)" and "hw1-2" come after "hw1", and a subfolder is often old."""
    name = file.parts[-1]
    return "checkpoint" not in name, -len(file.parts), numbers_in(name)


def _files_beside(
    notebook: ArchiveFile, files: list[ArchiveFile], master: Master, notes: list[Note]
) -> dict[str, bytes]:
    """The files in and below the notebook's folder, by their paths from it. The smallest are taken first."""
    folder = notebook.parts[:-1]
    # A student's folder "data" would hide the teacher's data.py, so it is left out.
    teachers_modules = {_import_name(name) for name in master.files if name.endswith(".py")}
    beside = {}
    for file in files:
        start, rest = file.parts[: len(folder)], file.parts[len(folder) :]
        if start != folder or not rest or _is_named_notebook(file):
            continue
        name = "/".join(rest)
        if _import_name(name) not in teachers_modules:
            beside[name] = file
    kept: dict[str, bytes] = {}
    room = MAX_MEGABYTES_BESIDE * 1_000_000
    for name, file in sorted(beside.items(), key=lambda pair: pair[1].size):
        room -= file.size
        if room < 0 or len(kept) == _MAX_FILES_BESIDE:
            notes.append(Note(f"{name} and any larger files were left out, for lack of room."))
            break
        with contextlib.suppress(GraspError):
            kept[name] = file.read()
    return kept


def _import_name(path: str) -> str:
    """The name, in lower case, under which Python would import a path: "data" for data.py or Data/a.csv."""
    top = path.partition("/")[0]
    return top.partition(".")[0].casefold()
