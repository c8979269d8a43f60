"""Faults in a teacher's assignment that nbgrader would release without a word."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from .notebooks import read_cells
from .running.source import statements

_MARKER = re.compile(rb"### *BEGIN +(SOLUTION|HIDDEN +TESTS|MARK +SCHEME)")


def points_faults(master: Path) -> Iterator[str]:
    """A test that ends in `Question.score` must share out just the points that its cell is worth."""
    for cell in (cell for cell in read_cells(master) if cell.is_test and cell.is_code):
        match list(statements(cell.source))[-1:]:
            case [ast.Expr(ast.Call(ast.Attribute(attr="score"), arguments, keywords))]:
                given = [*arguments[1:2], *(word.value for word in keywords if word.arg == "points")]
                worth = cell.marks.get("points")
                for points in (node.value for node in given if isinstance(node, ast.Constant)):
                    if points != worth:
                        yield f"{cell.grade_id} is worth {worth} points, but score() gives out {points!r}."


def helper_faults(released: Mapping[Path, bytes]) -> Iterator[str]:
    for path, content in released.items():
        if path.suffix != ".ipynb" and _MARKER.search(content):
            yield (
                f"{path.name} marks a part as hidden, but only notebooks can hide anything, and students "
                "get every other file whole. Move that part into the notebook, or into the folder feedback/."
            )
