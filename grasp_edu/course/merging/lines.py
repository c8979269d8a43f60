"""Combining two people's changes to one cell."""

from difflib import SequenceMatcher
from typing import NamedTuple

from .fingerprints import hash_of


class _Change(NamedTuple):
    """These lines take the place of the original's [start:stop]."""

    start: int
    stop: int
    lines: tuple[str, ...]


def merge_lines(original: list[str], student: list[str], teacher: list[str]) -> list[str] | None:
    """Return None if both changed the same line. ``original`` holds only each line's hash."""
    changes = dict.fromkeys([*_changes(original, teacher), *_changes(original, student)])
    # A line that neither changed is in the teacher's version, so its text is known.
    text = {hash_of(line): line for line in teacher}
    merged: list[str] = []
    done = 0
    for change in sorted(changes, key=lambda change: change[:2]):
        if change.start < done:
            return None
        merged += [*(text.get(line, "") for line in original[done : change.start]), *change.lines]
        done = change.stop
    return merged + [text[line] for line in original[done:]]


def _changes(original: list[str], lines: list[str]) -> list[_Change]:
    steps = SequenceMatcher(None, original, [hash_of(line) for line in lines], autojunk=False).get_opcodes()
    return [_Change(i, j, tuple(lines[k:m])) for kind, i, j, k, m in steps if kind != "equal"]
