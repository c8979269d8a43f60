"""Telling which cell of the master each of a student's cells is, with or without its metadata."""

import ast
import re
from collections import Counter

from rapidfuzz import fuzz

from ..notebooks import Cell
from .python_source import statements
from .slots import Slot

_DEFINITION = re.compile(r"(?m)^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))")
# Likenesses of two texts, out of 100. Two unrelated homework questions score about 40.
_REWRITTEN, _SAME_ENDING, _RETOUCHED = 60, 70, 90


def recognise(cells: list[Cell], slots: list[Slot]) -> list[int | None]:
    """For each cell, the index of its slot: by its ids, then by its text, then by what it defines."""
    by_grade_id = {slot.name: index for index, slot in enumerate(slots) if slot.name}
    by_id = {slots[index].released.id: index for index in by_grade_id.values() if slots[index].released.id}
    if _was_renumbered(cells, slots, by_id):
        by_id = {}
    names = answer_names(slots)
    labels: list[int | None] = []
    latest = -1
    for cell in cells:
        label = by_grade_id.get(cell.grade_id or "", by_id.get(cell.id))
        if label is None and (twins := _twins(cell, slots)):
            label = next((index for index in twins if index > latest), twins[-1])
        if label is None and cell.is_code:
            defined = definitions(cell.source)
            wanted = (index for index in names if names[index] & defined)
            label = next((index for index in wanted if not _is_answered(cells, slots[index])), None)
        labels.append(label)
        latest = latest if label is None else label
    return labels


def _was_renumbered(cells: list[Cell], slots: list[Slot], by_id: dict[str | None, int]) -> bool:
    """Some editors give the cells new ids. A cell's id and its text then point to different slots."""
    for cell in cells:
        if cell.id in by_id and not cell.grade_id:
            twins = _twins(cell, slots)
            if len(twins) == 1 and twins[0] != by_id[cell.id]:
                return True
    return False


def definitions(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def answer_names(slots: list[Slot]) -> dict[int, set[str]]:
    """For each code answer, the names that it alone defines and that its stub or a test mentions."""
    tested = set(re.findall(r"\w+", " ".join(slot.source for slot in slots if slot.is_test)))
    defined = {i: definitions(slot.solved) for i, slot in enumerate(slots) if slot.released.is_code}
    counts = Counter(name for i, names in defined.items() if not slots[i].is_test for name in names)
    answers = {}
    for index, names in defined.items():
        if slots[index].is_answer:
            mentioned = definitions(slots[index].released.source) or tested
            answers[index] = {name for name in names & mentioned if counts[name] == 1}
    return answers


def is_blank(cell: Cell, slot: Slot) -> bool:
    if slot.released.is_code and slot.points is None:
        return cell.code in ("", slot.released.code) or _differs_only_in_comments(cell, slot.released)
    return cell.words in ("", slot.released.words) and not cell.attachments


def _differs_only_in_comments(cell: Cell, stub: Cell) -> bool:
    given = [ast.dump(node) for node in statements(stub.source)]
    return bool(given) and given == [ast.dump(node) for node in statements(cell.source)]


def _is_answered(cells: list[Cell], slot: Slot) -> bool:
    """Whether the cell meant for the answer has one, so that a later definition is only an experiment."""
    names = definitions(slot.released.source)
    own = (cell for cell in cells if cell.grade_id == slot.name)
    return any(not is_blank(cell, slot) and names <= definitions(cell.source) for cell in own)


def _twins(cell: Cell, slots: list[Slot]) -> list[int]:
    """The slots that have the cell's text, or else the same code, or else the most similar prose."""
    if not cell.words:
        return []
    same = [index for index, slot in enumerate(slots) if slot.released.words == cell.words]
    if same:
        return same
    if cell.is_code:
        return [
            index
            for index, slot in enumerate(slots)
            if slot.released.is_code and cell.code and slot.released.code == cell.code and slot.is_fixed
        ]
    likeness = {
        index: _likeness_as_rewording(cell.words, slot.released.words)
        for index, slot in enumerate(slots)
        if not (slot.released.is_code or slot.is_answer)
    }
    best = max(likeness.values(), default=0)
    return [index for index, ratio in likeness.items() if best and ratio == best]


def _likeness_as_rewording(students: str, masters: str) -> float:
    """How alike the texts are, out of 100, if the student's may be an earlier wording of the master's.

    Otherwise it is 0. A text with something else at its end is no rewording, since that may be an answer.
    """
    if students.startswith(masters):
        return 0
    likeness = fuzz.ratio(students, masters, score_cutoff=_REWRITTEN)
    ending = students[-80:]
    if 0 < likeness < _RETOUCHED and fuzz.partial_ratio(ending, masters) < _SAME_ENDING:
        return 0
    return likeness
