"""The cells of an assignment: which are answers, which are tests, and which the student may not change."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..notebooks import Cell
from .python_source import is_import, statements, used_names


@dataclass(frozen=True)
class Slot:
    """One cell of a master. Where only the released notebook is at hand, its three sources are alike."""

    released: Cell
    #: With its hidden tests, and without its solution, as nbgrader's gradebook holds it.
    source: str
    #: With its solution in.
    solved: str
    #: The cell's metadata, as nbgrader's gradebook holds it.
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.released.grade_id or ""

    @property
    def is_answer(self) -> bool:
        return bool(self.released.nbgrader.get("solution"))

    @property
    def is_test(self) -> bool:
        return self.released.is_test and self.released.is_code

    @property
    def needs_judge_files(self) -> bool:
        return self.is_test and "teacher_module" in used_names(self.source)

    @property
    def is_task(self) -> bool:
        return bool(self.released.nbgrader.get("task"))

    @property
    def is_fixed(self) -> bool:
        """Whether the master's version replaces the student's."""
        return not self.is_answer and any(map(self.released.nbgrader.get, ("grade", "locked", "task")))

    @property
    def points(self) -> float | None:
        points = self.released.nbgrader.get("points")
        is_graded = self.is_task or self.released.nbgrader.get("grade")
        return float(points) if is_graded and isinstance(points, int | float) else None

    @property
    def takes_comment(self) -> bool:
        return self.is_answer or self.is_task


def released_slots(cells: Iterable[Cell]) -> list[Slot]:
    return [Slot(cell, cell.source, cell.source) for cell in cells]


def imports_of(slots: Iterable[Slot]) -> list[str]:
    """The import statements that every student's notebook has."""
    found = (node for slot in slots if slot.released.is_code for node in statements(slot.released.source))
    return list(dict.fromkeys(ast.unparse(node) for node in found if is_import(node)))
