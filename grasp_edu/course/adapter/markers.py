"""Finding a mistyped marker in a master. nbgrader passes over it, and releases what it was to hide."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions
from rapidfuzz import fuzz

from ..notebooks import Cell, read_cells
from .settings import load_config


def marker_faults(checkout: Path, master: Path) -> Iterator[str]:
    config = load_config(checkout)
    tests = ClearHiddenTests(config=config)
    solutions = ClearSolutions(config=config)
    scheme = ClearMarkScheme(config=config)
    pairs = [
        (tests.begin_test_delimeter, tests.end_test_delimeter),
        (solutions.begin_solution_delimeter, solutions.end_solution_delimeter),
        (scheme.begin_mark_scheme_delimeter, scheme.end_mark_scheme_delimeter),
    ]
    markers = [marker for pair in pairs for marker in pair]
    for number, cell in enumerate(read_cells(master), 1):
        place = cell.grade_id or f"cell {number}"
        for line in cell.source.splitlines():
            if any(marker in line for marker in markers):
                continue
            for marker in markers:
                if _resembles(line, marker, cell):
                    yield f"in {place}, `{line.strip()}` should be `### {marker.lstrip('# ')}`"
        for begin, end in pairs:
            if cell.source.count(end) > cell.source.count(begin):
                yield f"in {place}, `{end}` has no `{begin}` above it"


def _resembles(line: str, marker: str, cell: Cell) -> bool:
    if cell.is_code and not line.lstrip().startswith("#"):
        return False
    typed, meant = (re.sub(r"[^A-Z]", "", text.upper()) for text in (line, marker))
    typed = re.sub("^(STOP|ENDOF)", "END", typed)
    typed = re.sub("^(START|BEGINNING|BEGIN)(OF)?", "BEGIN", typed)
    # "# Hidden tests" alone is a remark, so the first word must be about right too.
    return fuzz.ratio(typed, meant) >= 80 and fuzz.ratio(typed[:3], meant[:3]) > 60
