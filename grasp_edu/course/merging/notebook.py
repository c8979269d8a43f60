"""Merging a teacher's new version of a notebook into a student's copy, cell by cell."""

import ast
import copy
import re
import warnings
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from .fingerprints import (
    Fingerprint,
    Json,
    fingerprint_of,
    fingerprints_of,
    hash_of,
    is_practice,
    lines_of,
    nbgrader_metadata,
    text_of,
)
from .pairing import pair_copy, pair_versions

_LOCKS = ("nbgrader", "editable", "deletable")
_NEW_START = "The starting text of the answer below has changed. Your answer is as you left it. The new text:"
_BOTH = (
    "The course's version of a cell differs from yours. Yours is next, and then the course's. "
    "Delete yours once you have taken what you need from it."
)
_WITHDRAWN = "The course no longer has the cell below. It is kept because you wrote in it."


@dataclass
class Merged:
    cells: list[Json] = field(default_factory=list)
    #: A line for each cell that changed, for the student to read.
    changes: list[str] = field(default_factory=list)


def merge(student: Json, original: list[Fingerprint] | None, teacher: Json) -> Merged:
    """``original`` is the version that the student's copy came from, or None if that is unknown."""
    mine, theirs = student["cells"], teacher["cells"]
    new = fingerprints_of(teacher)
    old = _guess_original(student, teacher) if original is None else original
    # Below, i is a cell's index in the teacher's old version, and j is its index in the new one.
    to_old = pair_copy(fingerprints_of(student), old)
    to_new = pair_versions(old, new)
    places = _places(theirs)
    merged = Merged()

    # Group j has the teacher's cell j and the student's own cells below it. Group -1 is above all of them.
    groups: dict[int, list[Json]] = {-1: []}
    group = groups[-1]
    for index, cell in enumerate(copy.deepcopy(mine)):
        i = to_old.get(index)
        if i is None:
            is_taken = any(cell.get("id") == other.id for other in new)
            group.append(cell | {"id": ""} if is_taken else cell)
        elif i in to_new:
            j = to_new[i]
            group, change = _merge_cell(cell, old[i], theirs[j])
            groups[j] = group
            if change:
                merged.changes.append(f"{places[j]}: {change}")
        elif _is_edited(cell, old[i]):
            group += [_note(_WITHDRAWN), _as_own(cell)]
            merged.changes.append(f"{_places(mine)[index]}: withdrawn, and your text is kept")
        else:
            merged.changes.append(f"{_places(mine)[index]}: a cell was removed")

    # The student's order of the cells is kept, unless the teacher has changed the order too.
    kept_order = [to_new[i] for i in sorted(to_new)]
    order = list(groups) if kept_order == sorted(kept_order) else sorted(groups)
    if order != list(groups):
        merged.changes.append("cells were put in the course's new order")
    unchanged = {j for i, j in to_new.items() if old[i].lines == new[j].lines}
    for j, cell in enumerate(theirs):
        if j not in groups and j not in unchanged:  # what the student deleted returns only if it changed
            previous = max(other for other in order if other < j)
            order.insert(order.index(previous) + 1, j)
            groups[j] = [copy.deepcopy(cell)]
            merged.changes.append(f"{places[j]}: a cell was added")
    merged.cells = [cell for j in order for cell in groups[j]]
    _give_ids(merged.cells)
    return merged


def _merge_cell(cell: Json, old: Fingerprint, teacher: Json) -> tuple[list[Json], str]:
    """What takes the place of one of the student's cells, and a few words on any change."""
    new, nbgrader = fingerprint_of(teacher), nbgrader_metadata(teacher)
    if not _is_edited(cell, new) or (old.kind, old.lines) == (new.kind, new.lines):
        before = nbgrader_metadata(cell).get("points"), cell.get("attachments") or {}
        cell = _standing_for(teacher, cell)
        is_same = before == (nbgrader_metadata(cell).get("points"), cell.get("attachments") or {})
        return [cell], "" if is_same else "its points or its picture changed"
    if not _is_edited(cell, old):
        return [_standing_for(teacher, copy.deepcopy(teacher))], "updated"
    if nbgrader.get("solution") or is_practice(teacher):
        note = _note(f"{_NEW_START}\n\n{_as_code_block(text_of(teacher))}")
        return [note, _standing_for(teacher, cell)], "your answer is kept, below the new starting text"

    lines = merge_lines(old.lines.split(), lines_of(cell), lines_of(teacher))
    if lines and cell["cell_type"] == new.kind and (new.kind != "code" or _is_python("\n".join(lines))):
        cell["source"] = "\n".join(lines).splitlines(keepends=True)
        return [_standing_for(teacher, cell)], "updated, and your lines are kept in it"
    # The student's cell goes first, so that the teacher's definitions replace theirs when the notebook runs.
    both = [_note(_BOTH), _as_own(cell), _standing_for(teacher, copy.deepcopy(teacher))]
    return both, "updated, and your version is kept above it"


def _is_edited(cell: Json, given: Fingerprint) -> bool:
    return (cell["cell_type"], fingerprint_of(cell).lines) != (given.kind, given.lines)


def _standing_for(teacher: Json, cell: Json) -> Json:
    """Give a cell the teacher's ids, by which the next merge and the grader will know it."""
    given, metadata = teacher.get("metadata", {}), cell.setdefault("metadata", {})
    metadata |= {key: value for key, value in given.items() if key == "nbgrader" or key not in metadata}
    if "attachments" in teacher and cell["cell_type"] != "code":
        # If two pictures have the same name, the student's is kept only in a cell that they have edited.
        own = cell.get("attachments", {})
        if text_of(cell) == text_of(teacher):
            cell["attachments"] = own | teacher["attachments"]
        else:
            cell["attachments"] = teacher["attachments"] | own
    cell["id"] = teacher.get("id", "")
    return cell


def _as_own(cell: Json) -> Json:
    """Make a cell the student's own. An outdated check could fail a right answer, so it becomes raw text."""
    nbgrader = nbgrader_metadata(cell)
    metadata = {key: value for key, value in cell.get("metadata", {}).items() if key not in (*_LOCKS, "tags")}
    if cell["cell_type"] == "code" and nbgrader.get("grade") and not nbgrader.get("solution"):
        return {"cell_type": "raw", "metadata": {}, "source": cell["source"]}
    return cell | {"id": "", "metadata": metadata}


def _note(text: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": f"**Course update.** {text}"}


def _as_code_block(text: str) -> str:
    """In Markdown, the fence must be longer than any run of backticks inside it."""
    longest_run = max((len(run) for run in re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}\n{text}\n{fence}"


def _give_ids(cells: list[Json]) -> None:
    """Jupyter needs every cell to have an id of its own."""
    used: set[str] = set()
    for cell in cells:
        while not cell.get("id") or cell["id"] in used:
            cell["id"] = hash_of(f"{cell.get('id')}{len(used)}{text_of(cell)}")
        used.add(cell["id"])


def _guess_original(student: Json, teacher: Json) -> list[Fingerprint]:
    """With no record, any difference outside an answer may be either's, so both sides are to be kept."""
    mine, new = fingerprints_of(student), fingerprints_of(teacher)
    original = []
    for i, j in sorted(pair_versions(mine, new, by_place=False).items()):
        cell = teacher["cells"][j]
        is_answer = nbgrader_metadata(cell).get("solution") or is_practice(cell)
        is_settled = is_answer or mine[i].lines == new[j].lines
        original.append(mine[i]._replace(lines=new[j].lines if is_settled else "unknown"))
    return original


def _places(cells: list[Json]) -> list[str]:
    """What to call each cell: its name, or else the heading that it is under."""
    places, heading = [], "at the top"
    for cell in cells:
        if cell["cell_type"] == "markdown" and (found := re.search(r"(?m)^#+ +(.+)", text_of(cell))):
            heading = f'under "{found[1][:60]}"'
        places.append(fingerprint_of(cell).name or heading)
    return places


def _is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(re.sub(r"(?m)^[%!]", "#", source))
    except (SyntaxError, ValueError):
        return False
    return True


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
    for change in sorted(changes, key=lambda change: (change.start, change.stop)):
        if change.start < done:
            return None
        merged += [text.get(line, "") for line in original[done : change.start]]
        merged += change.lines
        done = change.stop
    return merged + [text[line] for line in original[done:]]


def _changes(original: list[str], lines: list[str]) -> list[_Change]:
    matcher = SequenceMatcher(a=original, b=[hash_of(line) for line in lines], autojunk=False)
    return [
        _Change(start, stop, tuple(lines[new_start:new_stop]))
        for kind, start, stop, new_start, new_stop in matcher.get_opcodes()
        if kind != "equal"
    ]
