"""What a student wrote, and what the course supplied to everyone."""

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ....errors import GraspError
from ...notebooks import Cell, parse_cells, plain_text
from ..finding_work import Work
from ..master import Master
from ..saved_run import Record
from .tokens import symbols_of

#: Only the start of a longer passage is compared.
MAX_CHARACTERS = 10_000
#: The most characters that are kept of a student's added cells and modules together.
MAX_ADDED = 3 * MAX_CHARACTERS
MAX_MODULES = 10
_ADDED_CODE, _ADDED_TEXT = "Added code cells", "Added text cells"
# A pasted picture or an address would use up the characters, and is not the student's wording.
_ADDRESS = re.compile(r"\b(?:data:\w+/|https?://)[^\s)\"']+")


@dataclass(frozen=True, eq=False)
class Passage:
    title: str
    text: str
    is_code: bool
    symbols: np.ndarray
    #: The master's cell that it answers. Added work has none.
    place: str


def passage(title: str, text: str, is_code: bool, place: str = "") -> Passage:
    text = _shortened(text)
    return Passage(title, text, is_code, symbols_of(text, is_code), place)


def added_work(work: Work, master: Master) -> dict[str, str]:
    """The student's own cells and modules, by title, to be kept in their record."""
    released = {slot.released.words for slots in master.notebooks.values() for slot in slots}
    steps = [step for alignment in work.notebooks.values() for step in alignment.steps]
    cells = [step.cell for step in steps if not step.slot and step.cell.words not in released]
    texts = {
        _ADDED_CODE: "\n\n".join(cell.source for cell in cells if cell.is_code),
        _ADDED_TEXT: "\n\n".join(cell.source for cell in cells if not cell.is_code),
    }
    modules = [name for name in work.files if name.endswith(".py") and name not in master.files]
    for name in modules[:MAX_MODULES]:
        texts[plain_text(name)] = work.files[name][:MAX_ADDED].decode(errors="replace")
    added, room = {}, MAX_ADDED
    for title, text in texts.items():
        if kept := _shortened(text)[:room]:
            added[title] = kept
            room -= len(kept)
    return added


def written_in(record: Record, master: Master) -> list[Passage]:
    passages = []
    for question in master.questions:
        for slot in question.slots:
            finding = record.finding(question.notebook, slot.name)
            if finding.answered:
                place = f"{question.notebook}/{slot.name}"
                passages.append(passage(question.title, finding.answer, slot.released.is_code, place))
    for title, text in record.added.items():
        passages.append(passage(title, text, is_code=title != _ADDED_TEXT))
    return passages


def supplied_by(master: Master, lessons: Iterable[Path]) -> Iterator[tuple[np.ndarray, bool]]:
    """The symbols of each text that the course gave out, and whether it is code."""
    slots = [slot for slots in master.notebooks.values() for slot in slots]
    cells = [slot.released for slot in slots]
    # In a class too small to show what is usual, the master's code stands for the natural answer.
    cells += [Cell(slot.solved) for slot in slots if slot.is_answer and slot.released.is_code]
    cells += [
        Cell(raw.decode(errors="replace")) for name, raw in master.files.items() if name.endswith(".py")
    ]
    yield from _symbols_in(cells)
    for path in lessons:
        yield from supplied_by_lesson(path)


def supplied_by_lesson(path: Path) -> list[tuple[np.ndarray, bool]]:
    with contextlib.suppress(GraspError, OSError):
        return _symbols_in_lesson(path, path.stat().st_mtime_ns)
    return []  # a lesson that will not open supplied nothing


@functools.cache
def _symbols_in_lesson(path: Path, modified: int) -> list[tuple[np.ndarray, bool]]:
    """It is cached, because one command may write several reports. ``modified`` only renews the cache."""
    return list(_symbols_in(parse_cells(path.read_bytes(), path.name)))


def _symbols_in(cells: list[Cell]) -> Iterator[tuple[np.ndarray, bool]]:
    prose = "\n".join(cell.source for cell in cells if not cell.is_code)
    code = [cell.source for cell in cells if cell.is_code] + re.findall(r"(?s)```\w*(.*?)```", prose)
    yield symbols_of(prose, is_code=False), False
    for source in code:
        yield symbols_of(source, is_code=True), True


def _shortened(text: str) -> str:
    return _ADDRESS.sub("…", text).strip()[:MAX_CHARACTERS]
