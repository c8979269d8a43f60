"""Rebuilding a notebook from the student's own cells, in their order, and the master's tests."""

import ast
import copy
import re
from dataclasses import dataclass, replace

from ..notebooks import Cell
from .outcome import Note
from .python_source import bound_names, is_trial, names_bound_by, statements
from .recognise import answer_names, definitions, is_blank, recognise
from .slots import Slot

_DEFINITIONS = ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.ClassDef
# Five words in a row, which code holds only in a comment or a string.
_SENTENCE = re.compile(r"(?:\b[^\W\d]+[,.;:]? +){4}[^\W\d]")
# The steps are sorted by the place of a student's cell, then by one of these ranks, and then by the slot.
# So a student's cell is followed by any cell that was put in, and then by the code that was added to that.
_OWN_CELL, _PUT_IN, _ADDED_CODE = 0, 1, 2


@dataclass(frozen=True)
class Step:
    """A cell of the rebuilt notebook. With a fixed slot, ``cell`` is the released one."""

    cell: Cell
    slot: Slot | None = None
    #: An answer that is nowhere to be found, as opposed to one left blank.
    missing: bool = False

    @property
    def answered(self) -> bool:
        return bool(self.slot and self.slot.is_answer and not is_blank(self.cell, self.slot))

    @property
    def is_test(self) -> bool:
        return bool(self.slot and self.slot.is_test)

    @property
    def is_given(self) -> bool:
        """Whether it is the teacher's locked code, and not a test."""
        return bool(self.slot and self.slot.is_fixed and self.cell.is_code and not self.is_test)

    def source(self, *, hidden: bool) -> str:
        return self.slot.source if hidden and self.slot and self.slot.is_test else self.cell.source

    @property
    def name(self) -> str:
        first_line = self.cell.code.partition("\n")[0][:50]
        return self.slot.name if self.slot else f"the cell that starts `{first_line}`"


class Alignment:
    """A student's notebook, repaired so that ``steps`` has each answer, test and locked cell exactly once.

    Throughout, a ``place`` is the number of a student's cell, and an ``index`` is the number of a slot.
    A cell's label is the index of the slot that it was recognised as, or None.
    """

    def __init__(self, cells: list[Cell], slots: list[Slot]) -> None:
        self.notes: list[Note] = []
        self._cells, self._slots = cells, slots
        self._labels = recognise(cells, slots)
        self._names = answer_names(slots)
        #: The share of the master's cells that the notebook has.
        self.likeness = len(set(self._labels) - {None}) / len(slots)
        self.belongs = self._belongs()
        self._placed = {(place, _OWN_CELL, 0): Step(cell) for place, cell in enumerate(cells)}
        self._restored: list[str] = []
        self._edited: list[str] = []
        self._added_to: list[str] = []
        earliest = -1
        for index, slot in enumerate(slots):
            if slot.is_answer:
                earliest = self._place_answer(index)
            elif slot.is_fixed:
                earliest = max(earliest, self._place_fixed(index, earliest))
        self._summarise()
        self.steps = [step for _, step in sorted(self._placed.items())]

    @property
    def answers(self) -> int:
        return sum(step.answered for step in self.steps)

    @property
    def work(self) -> list[str]:
        return [
            step.cell.source for step in self.steps if step.answered or (not step.slot and step.cell.code)
        ]

    def _belongs(self) -> bool:
        ids = {cell.grade_id for cell in self._cells} - {None}
        if ids:
            return bool(ids & {slot.name for slot in self._slots}) or self.likeness > 0.6
        defined = set().union(*(definitions(cell.source) for cell in self._cells if cell.is_code))
        return self.likeness > 0.5 or any(names & defined for names in self._names.values())

    def _copies(self, index: int) -> list[int]:
        return [place for place, label in enumerate(self._labels) if label == index]

    def _gap(self, index: int) -> range:
        """The places between the nearest cells before and after a slot that the notebook has."""
        known = [(label, place) for place, label in enumerate(self._labels) if label is not None]
        earlier = [(label, place) for label, place in known if label < index]
        start = 0
        if earlier:
            _, place_before = max(earlier)
            start = place_before + 1
        later = [place for label, place in known if label > index and place >= start]
        return range(start, min(later, default=len(self._cells)))

    def _place_answer(self, index: int) -> int:
        """Return the place of the last cell that the answer's tests must wait for."""
        slot, copies = self._slots[index], self._copies(index)
        filled = [place for place in copies if not is_blank(self._cells[place], slot)]
        if not filled and (host := self._host(index)) is not None:
            self._drop(copies)
            self._placed[host, _PUT_IN, index] = Step(
                Cell(f"# Answered above, in cell {host + 1}.\npass"), slot
            )
            self.notes.append(Note(f"{slot.name} was answered in cell {host + 1}."))
            return host
        filled = filled or self._strays(index, has_stub=bool(copies))
        if not filled and not slot.released.is_code and (typed := self._prose_in_code(index)):
            return self._place_prose_in_code(index, typed)
        if not filled and not copies:
            place = self._gap(index).stop - 1
            empty = Cell("", is_code=slot.released.is_code)
            self._placed[place, _PUT_IN, index] = Step(empty, slot, missing=True)
            self.notes.append(Note(f"No cell was found for {slot.name}.", review=True))
            return place
        return self._choose_among_copies(index, copies, filled)

    def _choose_among_copies(self, index: int, copies: list[int], filled: list[int]) -> int:
        """The last cell that has code for the answer counts. Written answers that differ are joined."""
        slot, names = self._slots[index], self._names.get(index, set())
        defining = [place for place in filled if names & definitions(self._cells[place].source)]
        rivals = defining or filled
        chosen = (rivals or copies)[-1]
        self._drop([place for place in copies if place not in filled and place != chosen])
        cell = replace(self._cells[chosen], is_code=slot.released.is_code)
        differ = len({self._cells[place].words for place in rivals}) > 1
        has_ids = any(other.grade_id for other in self._cells)
        if differ and not cell.is_code:
            texts = (self._cells[place].source for place in rivals)
            cell = replace(cell, source="\n\n---\n\n".join(dict.fromkeys(texts)))
            self._drop(rivals)
            self.notes.append(Note(f"{slot.name} is in {len(rivals)} cells. All count, joined.", review=True))
        elif len(copies) > 1 and chosen in copies and (differ or cell.grade_id or not has_ids):
            text = f"{slot.name} appears {len(copies)} times. Copy {copies.index(chosen) + 1} counted."
            self.notes.append(Note(text, review=differ))
        elif filled and cell.grade_id != slot.name and has_ids:
            self.notes.append(Note(f"Cell {chosen + 1} was taken as {slot.name}."))
        self._placed[chosen, _OWN_CELL, 0] = Step(cell, slot)
        return max([chosen, *filled])

    def _prose_in_code(self, index: int) -> list[int]:
        """Unknown code cells near a blank written answer, which hold sentences."""
        cells = ((place, self._cells[place]) for place in self._near(index) if self._labels[place] is None)
        return [place for place, cell in cells if cell.is_code and _SENTENCE.search(cell.source)]

    def _place_prose_in_code(self, index: int, places: list[int]) -> int:
        slot = self._slots[index]
        without_code = [place for place in places if not statements(self._cells[place].source)]
        self._drop(self._copies(index) + without_code)
        text = "\n\n".join(self._cells[place].source for place in places)
        self._placed[places[-1], _PUT_IN, index] = Step(Cell(text, is_code=False), slot)
        note = f"{slot.name} is blank, so the text in code cell {places[-1] + 1} was taken as that answer."
        self.notes.append(Note(note, review=True))
        return places[-1]

    def _near(self, index: int) -> range:
        """Where an answer may have been typed. For the last, that is anywhere down to the end."""
        gap = self._gap(index)
        is_last = not any(slot.takes_comment or slot.is_test for slot in self._slots[index + 1 :])
        return range(gap.start, len(self._cells)) if is_last else gap

    def _host(self, index: int) -> int | None:
        """The last cell that belongs to another slot, but in which the student also wrote this answer."""
        names = self._names.get(index, set())
        host = None
        for place, (cell, label) in enumerate(zip(self._cells, self._labels, strict=True)):
            if cell.is_code and label is not None and label != index:
                added_names = definitions(cell.source) - definitions(self._slots[label].solved)
                if names & added_names:
                    host = place
        return host

    def _strays(self, index: int, *, has_stub: bool) -> list[int]:
        """Unknown cells where the answer should be. Beside an untouched stub, code is only a helper."""
        slot = self._slots[index]
        wants_code = slot.released.is_code
        if wants_code and slot.points is None and self._names[index]:
            return []  # such an answer would have been recognised by the names that it defines
        nearby = self._gap(index) if wants_code else self._near(index)
        unknown = [place for place in nearby if self._labels[place] is None and self._cells[place].words]
        code = [place for place in unknown if self._cells[place].is_code and not has_stub]
        prose = [place for place in unknown if not self._cells[place].is_code]
        strays = code[-1:] if wants_code else prose or code
        for place in strays:
            self._labels[place] = index
        return strays

    def _place_fixed(self, index: int, earliest: int) -> int:
        """Put the master's version of a test or a locked cell in, and return its place."""
        slot, copies = self._slots[index], self._copies(index)
        self._remove_copies(index, copies)
        if slot.is_test:
            place = self._place_for_test(index, copies, earliest)
        else:
            place = self._place_for_set_up(index, copies, earliest)
        self._placed[place, _PUT_IN, index] = Step(slot.released, slot)
        return place

    def _remove_copies(self, index: int, copies: list[int]) -> None:
        """Remove the student's versions of a fixed cell, but keep what they added to them."""
        slot = self._slots[index]
        for place in copies:
            cell = self._cells[place]
            self._drop([place])
            if slot.released.is_code and cell.code != slot.released.code:
                self._edited.append(slot.name)
                if added := _additions(cell, slot):
                    # A test may need the code that was typed into it, so that code runs first.
                    order = (place, _OWN_CELL, 0) if slot.is_test else (place, _ADDED_CODE, index)
                    self._placed[order] = Step(Cell(added))
                    self._added_to.append(slot.name)
            elif not slot.released.is_code and cell.words != slot.released.words and len(copies) > 1:
                self._placed[place, _OWN_CELL, 0] = Step(cell)
        if not copies:
            self._restored.append(slot.name)
        elif len(copies) > 1:
            self.notes.append(Note(f"{slot.name} appears {len(copies)} times. The master's copy counted."))

    def _place_for_test(self, index: int, copies: list[int], earliest: int) -> int:
        """A test stays where the student has it, unless that is above the answer."""
        is_all_hidden = not self._slots[index].released.code
        if is_all_hidden and index > 0 and self._slots[index - 1].is_test:
            return earliest  # it must see the same answer as the check before it
        if not copies:
            return max(earliest, self._gap(index).stop - 1)
        return next((place for place in copies if place >= earliest), earliest)

    def _place_for_set_up(self, index: int, copies: list[int], earliest: int) -> int:
        """A set-up cell comes before every cell that follows it in the master."""
        place = copies[0] if copies else self._gap(index).start - 1
        followers = [other for other, label in enumerate(self._labels) if label is not None and label > index]
        if followers:
            place = min(place, followers[0] - 1)
        return place if copies else max(place, earliest)

    def _drop(self, places: list[int]) -> None:
        for place in places:
            self._placed.pop((place, _OWN_CELL, 0), None)

    def _summarise(self) -> None:
        if not any(cell.grade_id for cell in self._cells):
            self.notes.insert(0, Note("The cells had lost their metadata, and were matched by content."))
        # A teacher may use the same cell ids in every assignment.
        prose = {i for i, slot in enumerate(self._slots) if not (slot.released.is_code or slot.name)}
        if len(prose) > 1 and not prose & set(self._labels):
            self.notes.append(Note("It has none of the questions' text. Is it this homework?", review=True))
        if restored := [name for name in self._restored if name]:
            self.notes.append(Note(f"Put back from the master: {', '.join(restored)}."))
        if self._edited:
            self.notes.append(Note(f"Replaced by the master's: {', '.join(dict.fromkeys(self._edited))}."))
        if self._added_to:
            self.notes.append(Note(f"The code added to {', '.join(dict.fromkeys(self._added_to))} was kept."))


def solved_steps(slots: list[Slot]) -> list[Step]:
    """The master's own solutions, as if a student had handed them in."""
    steps = []
    for slot in slots:
        cell = replace(slot.released, source=slot.solved) if slot.is_answer else slot.released
        steps.append(Step(cell, slot))
    return steps


def _additions(cell: Cell, slot: Slot) -> str:
    """The statements that a student typed into a locked cell, except any that redefine its names."""
    given = {_without_wording(node) for node in statements(slot.source)}
    taken = bound_names(slot.released.source)
    added = []
    for node in statements(cell.source):
        is_teachers = _without_wording(node) in given
        is_own_test = slot.is_test and is_trial(node)
        redefines = isinstance(node, _DEFINITIONS) and not taken.isdisjoint(names_bound_by(node))
        if not (is_teachers or is_own_test or redefines):
            added.append(ast.unparse(node))
    return "\n".join(added)


def _without_wording(statement: ast.stmt) -> str:
    """A form of the statement that stays the same if the teacher rewords a message or a label in it."""
    if isinstance(statement, ast.Expr):
        statement = copy.deepcopy(statement)
        for node in ast.walk(statement):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
                node.value = ""
    return ast.dump(statement)
