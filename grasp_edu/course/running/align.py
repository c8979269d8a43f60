"""Rebuilding a notebook from the student's own cells, in their order, and the master's tests."""

import ast
import copy
import re
from dataclasses import dataclass, replace

from ..notebooks import Cell
from .outcome import Note
from .python_source import bound_names, is_import, is_trial, names_bound_by, statements
from .recognise import answer_names, definitions, is_blank, recognise
from .slots import Slot

_DEFINITIONS = ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.ClassDef
# Five words in a row, which code holds only in a comment or a string.
_SENTENCE = re.compile(r"(?:\b[^\W\d]+[,.;:]? +){4}[^\W\d]")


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
        """Whether it is the teacher's locked code, and no test."""
        return bool(self.slot and self.slot.is_fixed and self.cell.is_code and not self.is_test)

    def source(self, *, hidden: bool) -> str:
        return self.slot.source if hidden and self.slot and self.slot.is_test else self.cell.source

    @property
    def name(self) -> str:
        first_line = self.cell.code.partition("\n")[0][:50]
        return self.slot.name if self.slot else f"the cell that starts `{first_line}`"


class Alignment:
    """``steps`` holds every answer, test and locked cell of the master exactly once."""

    def __init__(self, cells: list[Cell], slots: list[Slot]) -> None:
        self.notes: list[Note] = []
        self._cells, self._slots = cells, slots
        self._labels = recognise(cells, slots)
        self._names = answer_names(slots)
        #: The share of the master's cells that the notebook has.
        self.likeness = len(set(self._labels) - {None}) / len(slots)
        self.belongs = self._belongs()
        # The student's cell i has the place (i, 0, 0). A cell put in after it for slot j
        # has the place (i, 1, j), and what they added to that cell has (i, 2, j).
        self._placed: dict[tuple[int, int, int], Step] = {(i, 0, 0): Step(c) for i, c in enumerate(cells)}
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
        start = max((pair for pair in known if pair[0] < index), default=(0, -1))[1] + 1
        later = (place for label, place in known if label > index and place >= start)
        return range(start, min(later, default=len(self._cells)))

    def _place_answer(self, index: int) -> int:
        """Return the place of the last cell that the answer's tests must wait for."""
        slot, copies = self._slots[index], self._copies(index)
        filled = [place for place in copies if not is_blank(self._cells[place], slot)]
        if not filled and (host := self._host(index)) is not None:
            self._drop(copies)
            self._placed[host, 1, index] = Step(Cell(f"# Answered above, in cell {host + 1}.\npass"), slot)
            self.notes.append(Note(f"{slot.name} was answered in cell {host + 1}."))
            return host
        filled = filled or self._strays(index, has_stub=bool(copies))
        if not filled and not slot.released.is_code and (typed := self._prose_in_code(index)):
            return self._place_prose_in_code(index, typed)
        if not filled and not copies:
            place = self._gap(index).stop - 1
            self._placed[place, 1, index] = Step(Cell("", is_code=slot.released.is_code), slot, missing=True)
            self.notes.append(Note(f"No cell was found for {slot.name}.", review=True))
            return place

        names = self._names.get(index, set())
        rivals = [place for place in filled if names & definitions(self._cells[place].source)] or filled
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
        self._placed[chosen, 0, 0] = Step(cell, slot)
        return max([chosen, *filled])

    def _prose_in_code(self, index: int) -> list[int]:
        """Unknown code cells near a blank written answer, which hold sentences."""
        cells = ((place, self._cells[place]) for place in self._near(index) if self._labels[place] is None)
        return [place for place, cell in cells if cell.is_code and _SENTENCE.search(cell.source)]

    def _place_prose_in_code(self, index: int, places: list[int]) -> int:
        slot = self._slots[index]
        self._drop(
            self._copies(index) + [place for place in places if not statements(self._cells[place].source)]
        )
        text = "\n\n".join(self._cells[place].source for place in places)
        self._placed[places[-1], 1, index] = Step(Cell(text, is_code=False), slot)
        note = f"{slot.name} is blank, so the text in code cell {places[-1] + 1} was taken as that answer."
        self.notes.append(Note(note, review=True))
        return places[-1]

    def _near(self, index: int) -> range:
        """Where an answer may have been typed. For the last, that is anywhere down to the end."""
        gap = self._gap(index)
        is_last = not any(slot.takes_comment or slot.is_test for slot in self._slots[index + 1 :])
        return range(gap.start, len(self._cells)) if is_last else gap

    def _host(self, index: int) -> int | None:
        """A cell that is something else, and also holds this answer."""
        names = self._names.get(index, set())
        hosts = (
            place
            for place, (cell, label) in enumerate(zip(self._cells, self._labels, strict=True))
            if cell.is_code
            and label not in (None, index)
            and names & definitions(cell.source) - definitions(self._slots[label or 0].solved)
        )
        return max(hosts, default=None)

    def _strays(self, index: int, *, has_stub: bool) -> list[int]:
        """Unknown cells where the answer should be. Beside an untouched stub, code is only a helper."""
        slot = self._slots[index]
        if slot.released.is_code and slot.points is None and self._names[index]:
            return []
        strays = [
            place
            for place in (self._gap(index) if slot.released.is_code else self._near(index))
            if self._labels[place] is None
            and self._cells[place].words
            and (not has_stub if self._cells[place].is_code else not slot.released.is_code)
        ]
        strays = [place for place in strays if self._cells[place].is_code == slot.released.is_code] or strays
        strays = strays[-1:] if slot.released.is_code else strays
        for place in strays:
            self._labels[place] = index
        return strays

    def _place_fixed(self, index: int, earliest: int) -> int:
        slot, copies = self._slots[index], self._copies(index)
        for place in copies:
            cell = self._cells[place]
            self._drop([place])
            if slot.released.is_code and cell.code != slot.released.code:
                self._edited.append(slot.name)
                # What was typed into a test serves it. What was typed into a set-up cell builds on it.
                if own := _additions(cell, slot):
                    self._placed[(place, 0, 0) if slot.is_test else (place, 2, index)] = Step(Cell(own))
                    self._added_to.append(slot.name)
            elif not slot.released.is_code and cell.words != slot.released.words and len(copies) > 1:
                self._placed[place, 0, 0] = Step(cell)
        if not copies:
            self._restored.append(slot.name)
        elif len(copies) > 1:
            self.notes.append(Note(f"{slot.name} appears {len(copies)} times. The master's copy counted."))

        if slot.is_test:
            default = earliest if copies else max(earliest, self._gap(index).stop - 1)
            place = next((place for place in copies if place >= earliest), default)
            # A test that is all hidden must see the answer that the check before it saw.
            if not slot.released.code and index and self._slots[index - 1].is_test:
                place = earliest
            self._placed[place, 1, index] = Step(slot.released, slot)
            return place
        # Other fixed cells set things up, so they come before whatever follows them in the master.
        followers = [place for place, label in enumerate(self._labels) if label is not None and label > index]
        place = min([copies[0] if copies else self._gap(index).start - 1, *(p - 1 for p in followers)])
        place = max(place, earliest) if not copies else place
        self._placed[place, 1, index] = Step(slot.released, slot)
        return place

    def _drop(self, places: list[int]) -> None:
        for place in places:
            self._placed.pop((place, 0, 0), None)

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
    return [Step(replace(s.released, source=s.solved) if s.is_answer else s.released, s) for s in slots]


def _additions(cell: Cell, slot: Slot) -> str:
    """The statements that a student typed into a locked cell, but for any that undo the teacher's."""
    given = {_without_wording(node) for node in statements(slot.source)}
    taken = bound_names(slot.released.source)
    return "\n".join(
        ast.unparse(node)
        for node in statements(cell.source)
        if _without_wording(node) not in given
        and not (slot.is_test and is_trial(node))
        and (is_import(node) or not isinstance(node, _DEFINITIONS) or taken.isdisjoint(names_bound_by(node)))
    )


def _without_wording(statement: ast.stmt) -> str:
    """A form of the statement that stays the same if the teacher rewords a message or a label in it."""
    if isinstance(statement, ast.Expr):
        statement = copy.deepcopy(statement)
        for node in ast.walk(statement):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
                node.value = ""
    return ast.dump(statement)
