"""XYZ files: a table with a point in each row, which NumPy reads. The format has no standard."""

import io
import re
import statistics
from pathlib import Path

import numpy as np

from ..._validation import Floats, brief
from ...errors import GraspError
from ..cloud import MAX_POINTS
from .contents import Points
from .files import too_large, unreadable

_NUMBER = r"[-+]?(?:[.,]?\d[\d.]*(?:,\d+)?(?:e[-+]?\d+)?|nan|inf)"
_ROW = re.compile(rf"^[ \t]*{_NUMBER}[ \t,;]+{_NUMBER}(?:[ \t,;].*)?$", re.I | re.M)
_HEADING_LENGTH = 2000
_MANY_ROWS = 20
_PARAVIEW_NAMES = {
    "points:0": "x",
    "points:1": "y",
    "points:2": "z",
    "normals:0": "nx",
    "normals:1": "ny",
    "normals:2": "nz",
}


def read_xyz(path: Path) -> Points:
    text = path.read_text("utf-8-sig", errors="replace").replace('"', "")
    if (rows := text.count("\n")) > MAX_POINTS + _HEADING_LENGTH:
        raise too_large(path, rows, MAX_POINTS, "points")
    start = text[: 2 * _HEADING_LENGTH]
    first = _ROW.search(start)
    # Among rows of whole numbers, 0,1,2 may be a point. Among decimals, it is a heading.
    if first and _numbers_the_columns(first[0]) and "." in start[first.end() :]:
        first = _ROW.search(start, first.end())
    if not first:
        raise unreadable(path, "it does not start with rows of x, y and z")
    heading, body = text[: first.start()], text[first.start() :]

    # If something else separates the columns, as in "1,5;2,5;0", a comma is a decimal point.
    fields = first[0].replace(";", " ").split()
    decimal_commas = len(fields) >= 3 and all(field == field.strip(",") for field in fields)
    body = body.replace(",", "." if decimal_commas else " ").replace(";", " ")
    try:
        table = np.loadtxt(io.StringIO(body), ndmin=2)
    except ValueError:
        raise _bad_row(path, text, body) from None
    if table.shape[1] < 3:
        raise unreadable(path, "it does not start with rows of x, y and z")

    # A heading may name the columns.
    above = heading.rstrip().split("\n")
    names = re.findall(r"[^\s,;/#]+", re.sub(r"[(\[].*?[)\]]", "", above[-1].lower()))
    numbers = sum(bool(re.fullmatch(_NUMBER, name)) for name in names)
    is_title = above[-1].startswith(("# ", "//")) or _numbers_the_columns(above[-1])
    if numbers >= max(2, len(names) - 1) and not is_title:
        raise _bad_line(path, len(above), above[-1], table.shape[1])  # it is a faulty row, and no title
    first_has_no_name = above[-1].startswith((",", ";")) and len(names) == table.shape[1] - 1
    if table.shape[1] > 3 and (first_has_no_name or _numbers_the_rows(table[:, 0])):
        table = table[:, 1:]
        names = names[-table.shape[1] :]
    names = [_PARAVIEW_NAMES.get(name, name) for name in names]
    if len(names) == table.shape[1] and {"x", "y", "z"} <= set(names):
        table = table[:, [names.index(name) for name in ("x", "y", "z", "nx", "ny", "nz") if name in names]]
    return Points(table[:, :3], _normals(table))


def _numbers_the_columns(line: str) -> bool:
    """Whether a line is 0,1,2 and so on, which is the heading that pandas gives to columns with no names."""
    fields = line.removeprefix(",").split(",")
    return len(fields) >= 3 and fields == [str(index) for index in range(len(fields))]


def _numbers_the_rows(column: Floats) -> bool:
    """Whether a column holds many whole numbers that keep rising. The x of a scan never does."""
    is_rising = (np.diff(column) > 0).all()
    return bool(len(column) >= _MANY_ROWS and is_rising and (column == column.round()).all())


def _normals(table: Floats) -> Floats | None:
    """Three columns after the point that hold unit vectors. Colours do not, unless all are one pure hue."""
    for columns in (table[:, 3:6], table[:, 3:][:, -3:]):
        unit = np.abs(np.linalg.norm(columns, axis=1) - 1) < 0.01
        if columns.shape[1] == 3 and unit.mean() > 0.9 and np.ptp(columns[unit], axis=0).any():
            return columns
    return None


def _bad_row(path: Path, text: str, body: str) -> GraspError:
    """The error for the first row that does not hold as many numbers as most rows do."""
    rows = body.split("\n")
    width = max(3, statistics.mode(len(row.split()) for row in rows[:20] if row.strip()))
    sound = re.compile(
        rf"\s*(?:(?:[-+]?(?:\d+\.?\d*|\.\d+|nan|inf)(?:e[-+]?\d+)?(?:\s+|$)){{{width}}})?", re.I
    )
    bad = next((index for index, row in enumerate(rows) if not sound.fullmatch(row.partition("#")[0])), 0)
    lines = text.split("\n")
    line = len(lines) - len(rows) + bad
    return _bad_line(path, line + 1, lines[line], width)


def _bad_line(path: Path, number: int, line: str, width: int) -> GraspError:
    return GraspError(
        f"Line {number} of {path.name} should hold {width} numbers, but it is {brief(line)}. "
        "Correct or delete it."
    )
