"""Collecting a class's work one student at a time, and laying out the pairs for the report."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..master import Master
from ..saved_run import Record
from .matching import Pair, alike_pairs
from .passages import Passage, supplied_by, written_in
from .tokens import tokens_of
from .twins import SMALL_CLASS

#: Later pairs are named without their work, so that the report stays small.
SIDE_BY_SIDE = 50


@dataclass(frozen=True)
class Author:
    """A student or a group."""

    id: str
    name: str


@dataclass(frozen=True)
class Side:
    title: str
    is_code: bool
    #: The whole text, in pieces, each with whether the other student has it too.
    pieces: list[tuple[str, bool]]


@dataclass(frozen=True)
class Evidence:
    students: list[Author]
    titles: list[str]
    sides: list[list[Side]]


class Comparison:
    def __init__(self, master: Master, lessons: Iterable[Path]) -> None:
        self._master = master
        self._lessons = list(lessons)
        stubs = (slot.released for slots in master.notebooks.values() for slot in slots if slot.is_answer)
        self._stub_lines = {line for stub in stubs for line in stub.code.splitlines()}
        self._students: list[Author] = []
        self._work: list[list[Passage]] = []

    @property
    def compared(self) -> int:
        return len(self._students)

    @property
    def is_small(self) -> bool:
        return self.compared < SMALL_CLASS

    def add(self, student: Author, record: Record) -> None:
        is_personal_sheet = re.fullmatch(r"own\d+", self._master.name)
        if not is_personal_sheet and (passages := written_in(record, self._master)):
            self._students.append(student)
            self._work.append(passages)

    def evidence(self) -> list[Evidence]:
        pairs = alike_pairs(self._work, supplied_by(self._master, self._lessons))
        return [self._laid_out(pair, in_full=rank < SIDE_BY_SIDE) for rank, pair in enumerate(pairs)]

    def _laid_out(self, pair: Pair, *, in_full: bool) -> Evidence:
        students = [self._students[index] for index in pair.students]
        titles = list(dict.fromkeys(match.passages[0].title for match in pair.matches))
        sides = []
        if in_full:
            for match in pair.matches:
                both = zip(match.passages, match.shared, strict=True)
                sides.append([self._side(passage, shared) for passage, shared in both])
        return Evidence(students, titles, sides)

    def _side(self, passage: Passage, shared: np.ndarray) -> Side:
        text = passage.text
        marked = np.zeros(len(text), bool)
        tokens = tokens_of(text, passage.is_code)
        for index in np.flatnonzero(shared):
            _, start, end = tokens[index]
            # Join it to the token before, but not across a line's end, where a comment may be.
            if index > 0 and shared[index - 1]:
                _, _, previous_end = tokens[index - 1]
                if "\n" not in text[previous_end:start]:
                    start = previous_end
            marked[start:end] = True
        for line in re.finditer(".+", text):
            if line[0].partition("#")[0].strip() in self._stub_lines:
                marked[line.start() : line.end()] = False
        changes = np.flatnonzero(np.diff(marked)) + 1
        edges = [0, *changes, len(text)]
        pieces = [(text[start:end], bool(marked[start])) for start, end in itertools.pairwise(edges)]
        return Side(passage.title, passage.is_code, pieces)
