"""Finding a student's work on a homework, even in a notebook that they have renamed, copied or moved."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from ..errors import GraspError
from .copy_record import read_record
from .merging.fingerprints import Fingerprint, hashed_lines
from .notebooks import Cell, is_readable, parse_cells, read_cells
from .source import Source


class Attempts:
    """The notebooks in a student's copy of the course. A homework is named by its path in the course."""

    def __init__(self, folder: Path, course: Source) -> None:
        self._folder, self._course = folder, course
        self._versions = read_record(folder).versions.values()
        self._own_notebooks = _own_notebooks(folder, course)

    def at(self, homework: str) -> list[Path]:
        """The notebooks that have work on it: the one with the usual name, and then the latest first."""
        names = _cell_names(self._blank(homework))
        candidates = _readable([self._folder / homework])
        for path, cells in self._own_notebooks.items():
            is_a_copy = len(names & _cell_names(cells)) > len(names) / 2
            if is_a_copy:
                candidates[path] = cells
        return [path for path, cells in candidates.items() if self.is_started(homework, cells)]

    def main_notebook(self, homework: str) -> Path:
        """The usual notebook, unless it is blank or missing and the work is in another."""
        usual = self._folder / homework
        is_damaged = usual.exists() and not is_readable(usual)
        return usual if is_damaged else next(iter(self.at(homework)), usual)

    def is_started(self, homework: str, cells: list[Cell]) -> bool:
        return not _is_untouched(cells, self._blank(homework), self._versions)

    def _blank(self, homework: str) -> list[Cell]:
        return parse_cells(self._course.files[homework], homework)


def _own_notebooks(folder: Path, course: Source) -> dict[Path, list[Cell]]:
    """Those that the course does not have, the latest first, without backups or Jupyter's checkpoints."""
    if not (folder / "exercises").is_dir():
        return {}
    paths = []
    for path in folder.rglob("*.ipynb"):
        name = path.relative_to(folder)
        is_spare = name.parts[0] == "backups" or any(part.startswith(".") for part in name.parts)
        if not is_spare and name.as_posix() not in course.files and path.is_file():
            paths.append(path)
    return _readable(sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True))


def _readable(paths: list[Path]) -> dict[Path, list[Cell]]:
    notebooks = {}
    for path in paths:
        with contextlib.suppress(GraspError):
            notebooks[path] = read_cells(path)
    return notebooks


def _cell_names(cells: list[Cell]) -> set[str]:
    return {cell.grade_id for cell in cells if cell.grade_id}


def _is_untouched(cells: list[Cell], blank: list[Cell], versions: Iterable[list[Fingerprint]]) -> bool:
    """Whether it is as released, now or at any time before. A class server fills in the id."""
    cells, blank = _with_content(cells), _with_content(blank)
    if [cell.words for cell in cells] == [cell.words for cell in blank]:
        return True
    present = [hashed_lines(cell.source) for cell in cells]
    for version in versions:
        released = [cell.lines for cell in version if not cell.name.endswith("-id")]
        if present == [lines for lines in released if lines != hashed_lines("")]:
            return True
    return False


def _with_content(cells: list[Cell]) -> list[Cell]:
    """Leave out the empty cells, and the one that holds the student's id."""
    return [cell for cell in cells if cell.words and not (cell.grade_id or "").endswith("-id")]
