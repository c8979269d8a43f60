"""Telling which cell of one version of a notebook is which cell of another."""

from collections.abc import Callable
from difflib import SequenceMatcher

from .fingerprints import Fingerprint, hash_of

_BLANK = hash_of("")


class _Pairs(dict[int, int]):
    """From a cell's index on the left to its index on the right. Each rule takes what earlier ones left."""

    def __init__(self, left: list[Fingerprint], right: list[Fingerprint]) -> None:
        self.left, self.right = left, right

    def add(self, fit: Callable[[Fingerprint, Fingerprint], float]) -> None:
        """Pair the cells that have no partner yet, the best fit first. A fit of 0 makes no pair."""
        taken = set(self.values())
        left = [(i, cell) for i, cell in enumerate(self.left) if i not in self]
        right = [(j, cell) for j, cell in enumerate(self.right) if j not in taken]
        fits = []
        for i, left_cell in left:
            for j, right_cell in right:
                if score := fit(left_cell, right_cell):
                    fits.append((-score, i, j))
        for _, i, j in sorted(fits):
            if i not in self and j not in taken:
                self[i] = j
                taken.add(j)

    def add_neighbours(self) -> None:
        """A cell that was wholly reworded still follows the same cell, or comes before the same one."""
        for i in range(len(self.left)):
            if i == 0:
                self._add_if_free(i, 0)
            elif i - 1 in self:
                self._add_if_free(i, self[i - 1] + 1)
        for i in reversed(range(len(self.left))):
            if i == len(self.left) - 1:
                self._add_if_free(i, len(self.right) - 1)
            elif i + 1 in self:
                self._add_if_free(i, self[i + 1] - 1)

    def _add_if_free(self, i: int, j: int) -> None:
        if i in self or not 0 <= j < len(self.right) or j in self.values():
            return
        if _comparable(self.left[i], self.right[j]):
            self[i] = j


def pair_copy(copy: list[Fingerprint], original: list[Fingerprint]) -> dict[int, int]:
    """Pair a student's cells with those that they were given. Their own cells get no partner."""
    pairs = _Pairs(copy, original)
    pairs.add(_same_id)
    has_ids = bool(pairs)
    pairs.add(_same_name)
    pairs.add(_same_text)
    if not has_ids:  # some editors drop ids and metadata
        pairs.add(lambda a, b: _likeness(a, b) if a.kind == b.kind else 0)
    return pairs


def pair_versions(old: list[Fingerprint], new: list[Fingerprint], *, by_place: bool = True) -> dict[int, int]:
    """Pair the cells of two of the teacher's versions. An id may belong to a different cell in each."""
    pairs = _Pairs(old, new)
    pairs.add(_same_name)
    pairs.add(lambda a, b: _same_text(a, b) if _comparable(a, b) else 0)
    if all(old[i].id == new[j].id for i, j in pairs.items()):  # so the ids can be trusted
        pairs.add(lambda a, b: _comparable(a, b) and _same_id(a, b))
    pairs.add(lambda a, b: _likeness(a, b) if _comparable(a, b) else 0)
    if by_place:
        pairs.add_neighbours()
    return pairs


def _comparable(a: Fingerprint, b: Fingerprint) -> bool:
    return (a.kind, a.name) == (b.kind, b.name)


def _same_id(a: Fingerprint, b: Fingerprint) -> bool:
    return bool(a.id) and a.id == b.id


def _same_name(a: Fingerprint, b: Fingerprint) -> float:
    """A pasted copy of an answer has its name too, so the one with the right id comes first."""
    if not a.name or a.name != b.name:
        return 0
    return 2 if _same_id(a, b) else 1


def _same_text(a: Fingerprint, b: Fingerprint) -> float:
    if (a.kind, a.lines) != (b.kind, b.lines):
        return 0
    return 2 if _same_id(a, b) else 1


def _likeness(a: Fingerprint, b: Fingerprint) -> float:
    """A first line is a heading or a function's signature, and so counts for much."""
    first, second = ([line for line in cell.lines.split() if line != _BLANK] for cell in (a, b))
    if not set(first) & set(second):
        return 0
    score = SequenceMatcher(None, first, second, autojunk=False).ratio()
    if first[0] == second[0]:
        score += 0.5
    return score if score >= 0.5 else 0
