"""Which phrases few students wrote and the course did not supply, and which passages share them.

A phrase is a run of tokens, taken at every position, and known by a hash.
"""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from .passages import Passage

#: With names gone, almost any one line of code is usual. What is rare is two or three lines in a row.
CODE_PHRASE = 25
PROSE_PHRASE = 3
#: A run of so many tokens is left out if the course has it anywhere.
SUPPLIED_CODE, SUPPLIED_PROSE = 20, 4
#: In any class, so many may share a phrase before it counts as usual.
RING = 5


def crowd(students: int, is_code: bool) -> int:
    """The most students who can share a rare phrase. Prose agrees by chance far less than code does."""
    return max(RING, students // (20 if is_code else 8))


class Supplied:
    def __init__(self, texts: Iterable[tuple[np.ndarray, bool]]) -> None:
        phrases = [phrases_of(symbols, _supplied_length(is_code)) for symbols, is_code in texts]
        self._phrases = set(np.concatenate(phrases).tolist())

    def covers(self, passage: Passage) -> np.ndarray:
        """For each token, whether it is in a run that the course supplied."""
        length = _supplied_length(passage.is_code)
        covered = np.zeros(len(passage.symbols), bool)
        for start, phrase in enumerate(phrases_of(passage.symbols, length).tolist()):
            if phrase in self._phrases:
                covered[start : start + length] = True
        return covered


class Rarity:
    def __init__(self, work: list[list[Passage]]) -> None:
        self._passages = [passage for passages in work for passage in passages]
        self._owners = [student for student, passages in enumerate(work) for _ in passages]
        phrases = [phrases_of(each.symbols, _length(each.is_code)) for each in self._passages]
        lengths = [len(each) for each in phrases]
        distinct, columns = np.unique(np.concatenate(phrases), return_inverse=True)
        by_student = _table(np.repeat(self._owners, lengths), columns, (len(work), len(distinct)))
        # These arrays have an element for each phrase of each passage, with the passages end to end.
        writers = by_student.sum(axis=0)[columns]
        most_writers = np.repeat([crowd(len(work), each.is_code) for each in self._passages], lengths)
        rare = writers <= most_writers
        rare_by_passage = np.split(rare, np.cumsum(lengths)[:-1])
        self._rare = dict(zip(self._passages, rare_by_passage, strict=True))

        rows = np.repeat(np.arange(len(phrases)), lengths)
        shared = rare & (writers > 1)
        self._shared = _table(rows[shared], columns[shared], (len(phrases), len(distinct)))

    def rare(self, passage: Passage) -> np.ndarray:
        """For each token, whether the phrase around it is rare."""
        rare = self._rare[passage]
        starts = np.arange(len(passage.symbols)) - _length(passage.is_code) // 2
        return rare[starts.clip(0, len(rare) - 1)]

    def neighbours(self, most: int, least_phrases: int) -> Iterator[tuple[int, int, Passage, Passage]]:
        """Yield two students and a passage of each, for the passages that share the most rare phrases."""
        counts = self._shared @ self._shared.T
        for mine, (start, stop) in enumerate(itertools.pairwise(counts.indptr)):
            others, shared = counts.indices[start:stop], counts.data[start:stop]
            best = np.lexsort((others, -shared))[: most + 1]  # one more, since a passage matches itself
            close_enough = best[shared[best] >= least_phrases]
            for theirs in others[close_enough]:
                a, b = sorted([mine, theirs])
                if self._owners[a] != self._owners[b]:
                    yield self._owners[a], self._owners[b], self._passages[a], self._passages[b]


def _length(is_code: bool) -> int:
    return CODE_PHRASE if is_code else PROSE_PHRASE


def _supplied_length(is_code: bool) -> int:
    return SUPPLIED_CODE if is_code else SUPPLIED_PROSE


def phrases_of(symbols: np.ndarray, length: int) -> np.ndarray:
    """A polynomial hash of each run of ``length`` symbols. The multiplier is the 64-bit FNV prime."""
    count = max(len(symbols) - length + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(length):
        hashes = hashes * np.uint64(1_099_511_628_211) + symbols[offset : offset + count]
    return hashes


def _table(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Ones at these places, however often each is named."""
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape).astype(np.int32)
