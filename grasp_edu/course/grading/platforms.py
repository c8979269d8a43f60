"""The sheets that take marks back to Canvas and Moodle."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ...errors import GraspError
from .master import Master
from .results import Row
from .sheets import Table, number_text, read_number, read_table, table_bytes
from .students import Student

_CANVAS_IDENTITY = [
    "Student",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
]


@dataclass(frozen=True)
class Roster:
    """A platform's sheet, with the place for each student's mark."""

    platform: str
    #: The header, and Canvas's row of points.
    top: Table
    rows: Table
    column: int
    #: What the platform marks this assignment out of.
    points: float
    #: The index in ``rows`` of each student who was found.
    places: dict[str, int]

    @property
    def excused(self) -> list[str]:
        """The students whom the teacher has excused, which Canvas writes as EX."""
        return [student for student, at in self.places.items() if _folded(self.rows[at][self.column]) == "ex"]

    def filled(self, results: list[Row], out_of: float) -> bytes:
        rows, excused, marked = [list(row) for row in self.rows], self.excused, []
        for result in results:
            place = self.places.get(result.student.id)
            if place is not None and result.score is not None and result.student.id not in excused:
                rows[place][self.column] = number_text(result.score * self.points / out_of)
                marked.append(place)
        if self.platform == "moodle":
            return table_bytes(self.top + rows, "utf-8-sig")
        # Canvas imports an empty or old cell too, which would undo a mark given there since.
        return table_bytes(self.top + [rows[place] for place in sorted(marked)])


def canvas_from_names(students: list[Student], master: Master) -> Roster | None:
    """The file names in a Canvas zip hold all that an import needs, unless marking is anonymous."""
    known = [student for student in students if student.platform == "canvas" and student.name != "anon"]
    top = [["Student", "ID", "Section", master.name], ["Points Possible", "", "", number_text(master.points)]]
    rows = [[student.name, student.platform_id or "", "", ""] for student in known]
    places = {student.id: place for place, student in enumerate(known)}
    return Roster("canvas", top, rows, 3, master.points, places) if known else None


def read_canvas(
    path: Path, column: str | None, encoding: str | None, students: list[Student], master: Master
) -> Roster:
    header, *rows = _with_whole_names(read_table(path, encoding))
    titles = [_folded(title) for title in header]
    if not {"student", "id"} <= set(titles):
        raise GraspError(f"{path} has no Student and ID columns. In Canvas, choose Grades, then Export.")
    identity = {title: titles.index(_folded(title)) for title in _CANVAS_IDENTITY if _folded(title) in titles}
    assignments = [index for index, title in enumerate(header) if re.search(r"\(\d+\)\s*$", title)]
    alike = [index for index in assignments if _is_title_of(header[index], master.name)]
    marks = _column(path, header, column, alike, assignments)
    header, rows = [*identity, header[marks]], [[row[i] for i in [*identity.values(), marks]] for row in rows]
    points = [row for row in rows if row[0].strip() and not row[1].strip()][:1]
    rows = [[row[0], _number_in(row[1]), *row[2:]] for row in rows if row[1].strip()]
    out_of = _maximum(path, {points[0][-1]}) if points else master.points
    top = [header, *([*row[:-1], number_text(out_of)] for row in points)]
    places = _places(path, "canvas", [row[1] for row in rows], [row[:-1] for row in rows], students)
    return Roster("canvas", top, rows, len(header) - 1, out_of, places)


def read_moodle(
    path: Path, column: str | None, encoding: str | None, students: list[Student], master: Master
) -> Roster:
    header, *rows = read_table(path, encoding)
    titles = [_folded(title) for title in header]
    identifier = titles.index("identifier") if "identifier" in titles else 0
    people = [row for row in rows if re.fullmatch(r"\D+\d+\s*", row[identifier])]
    if not people:
        raise GraspError(
            f'{path} has no identifiers such as "Participant 12". In the Moodle assignment, '
            "choose Download grading worksheet."
        )
    # Headers are translated. In every language the maximum, alike in each row, follows the grade.
    numbers = [{read_number(row[index]) for row in people} for index in range(len(header))]
    maxima = [index for index, found in enumerate(numbers) if len(found) == 1 and all(found)]
    alike = [
        index - 1
        for index in maxima
        if index + 1 not in maxima
        and index > 1
        and all(read_number(row[index - 1]) is not None or not row[index - 1].strip() for row in people)
    ]
    marks = _column(path, header, column, [titles.index("grade")] if "grade" in titles else alike, [])
    maximum = titles.index("maximum grade") if "maximum grade" in titles else marks + 1
    ids = [_number_in(row[identifier]) for row in people]
    places = _places(path, "moodle", ids, [row[: max(marks, 3)] for row in people], students)
    out_of = _maximum(path, {"".join(row[maximum : maximum + 1]) for row in people})
    return Roster("moodle", [header], people, marks, out_of, places)


def _with_whole_names(table: Table) -> Table:
    """With Split Student Names on, Canvas exports two columns in place of Student."""
    header, *rows = table
    if [_folded(title) for title in header[:2]] != ["lastname", "firstname"]:
        return table
    return [["Student", *header[2:]], *([", ".join(filter(str.strip, row[:2])), *row[2:]] for row in rows)]


def _maximum(path: Path, cells: set[str]) -> float:
    """Marks are scaled to this, so it is never assumed."""
    value, *others = map(read_number, cells)
    if value is None or value <= 0 or any(other != value for other in others):
        raise GraspError(
            f"{path} gives the assignment's maximum as {' and '.join(map(repr, sorted(cells)[:3]))}, "
            "not as one positive number. Mark the assignment in points, and download the sheet again."
        )
    return value


def _column(path: Path, header: list[str], asked: str | None, found: list[int], choices: list[int]) -> int:
    if asked:
        names = [(_folded(title), _folded(_without_id(title))) for title in header]
        found = [index for index, pair in enumerate(names) if _folded(asked) in pair]
    if len(found) != 1:
        listed = ", ".join(repr(header[index]) for index in choices or range(len(header)))
        raise GraspError(
            f"Cannot tell which column of {path} takes the marks. Give --column one of: {listed}."
        )
    return found[0]


def _places(
    path: Path, platform: str, ids: list[str], names: Table, students: list[Student]
) -> dict[str, int]:
    """Find each student by the platform's id. One from a plain folder is found by name, login or address."""
    index: dict[tuple[str | None, str], set[int]] = {}
    for place, (number, cells) in enumerate(zip(ids, names, strict=True)):
        index.setdefault((platform, number), set()).add(place)
        for name in {_folded(text) for cell in cells for text in (cell, cell.partition("@")[0])}:
            index.setdefault((None, name), set()).add(place)
    found = {s.id: index.get((s.platform, s.platform_id or _folded(s.name)), set()) for s in students}
    claims = [place for places in found.values() if len(places) == 1 for place in places]
    places = {
        student: min(at) for student, at in found.items() if len(at) == 1 and claims.count(min(at)) == 1
    }
    if not places:
        raise GraspError(
            f"None of these students is in {path}. Download the sheet and the submissions from the same "
            "assignment. For Canvas, turn off anonymous marking first."
        )
    return places


def _is_title_of(title: str, assignment: str) -> bool:
    """Whether a title such as "Homework 1: Contacts (482)" is that of hw1."""
    words = _folded(_without_id(title)).replace("homework", "hw")
    parts = re.findall(r"[^\W\d_]+|\d+", _folded(assignment))
    return bool(re.search(r"(?<![^\W_])" + r"[\W_]*0*".join(parts) + r"(?![^\W_])", words))


def _without_id(title: str) -> str:
    return re.sub(r"\(\d+\)\s*$", "", title)


def _number_in(cell: str) -> str:
    """The digits of an id, which a spreadsheet may have turned into 1,234 or 1234.0."""
    return re.sub(r"\D", "", re.sub(r"[.,]00?\s*$", "", cell))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
