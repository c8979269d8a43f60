"""One assignment's column in a Canvas gradebook export or a Moodle grading worksheet."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import GraspError
from .identity import CANVAS, MOODLE, Identity, folded, letters_of, words_of
from .rosters import Roster
from .tables import Table, number_text, read_number
from .timing import Timing, looks_like_a_date, moodle_timing

_CANVAS_IDENTITY = [
    "Student",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
]
_CANVAS_ASSIGNMENT_ID = re.compile(r"\(\d+\)\s*$")


@dataclass
class Export:
    """It is kept in the record, so that the file to upload can be filled in again after any change."""

    platform: str
    #: When the file was last changed, in seconds. An older export never replaces a newer one.
    saved: float
    #: The header, and Canvas's row of points.
    top: Table
    rows: Table
    people: list[Identity]
    #: The column that takes the marks.
    column: int
    #: What the platform marks this assignment out of, or None if the export does not say.
    points: float | None

    @property
    def titles(self) -> list[str]:
        return [folded(title) for title in self.top[0]]

    @property
    def comments_column(self) -> int | None:
        """Moodle's column of the teacher's own comments, which it sends to the students as they stand."""
        if "feedback comments" in self.titles:
            return self.titles.index("feedback comments")
        last = len(self.titles) - 1
        return last if self.platform == MOODLE and last > self.column else None

    def is_participant(self, sender: Identity) -> bool:
        """Whether a Moodle folder bears the id and the name of a row. A group's id may also be a row's."""
        for row, person in zip(self.rows, self.people, strict=True):
            if person.site_id == sender.site_id:
                names = (person.name, re.sub(r"\d", "", row[0]))
                has_name = any(name and set(words_of(name)) <= set(words_of(sender.name)) for name in names)
                return has_name or not sender.name
        return False

    def members_of(self, sender: Identity) -> list[Identity]:
        """The people in the Moodle group that a folder is named after, if it is named after one."""
        if not letters_of(sender.name) or self.is_participant(sender):
            return []
        # Moodle drops some signs from a folder's name, but "Team 1" and "Team-1" may both exist.
        for spelling in (folded, letters_of):
            members = [
                person
                for row, person in zip(self.rows, self.people, strict=True)
                if spelling(sender.name) in map(spelling, row[2 : self.column])
            ]
            if members:
                return members
        return []

    def timing_of(self, person: Identity, group: str) -> Timing:
        """What a Moodle worksheet says of when a person, or their group, handed in."""
        row = self.rows[self.people.index(person)]
        titles = self.titles
        if "status" in titles:
            status = row[titles.index("status")]
        else:  # in another language, the status is the first cell with a dash, other than the group's name
            cells = (cell for cell in row[1 : self.column] if letters_of(cell) != letters_of(group))
            status = next((cell for cell in cells if " - " in cell), "")
        if "grade" in titles:
            dates = [place for place, title in enumerate(titles) if title == "last modified (submission)"]
        else:  # the submission's date is the first one after the grade
            dates = [
                at for at in range(self.column, len(row)) if row[at] == "-" or looks_like_a_date(row[at])
            ]
        return moodle_timing(status, row[dates[0]] if dates else "")


def export_of(
    roster: Roster,
    path: Path,
    platform: str,
    assignment: str,
    column: str | None,
    known: Export | None = None,
) -> Export:
    """Find an assignment's column in the teacher's file. ``known`` is the export that was named before."""
    if roster.platform != platform:
        raise GraspError(
            f"{path} has no Student and ID columns. In Canvas, choose Grades, then Export."
            if platform == CANVAS
            else f'{path} has no identifiers such as "Participant 12". In the Moodle assignment, '
            "choose Download grading worksheet."
        )
    if platform == MOODLE:
        return _moodle_export(roster, path, column)
    assignments = [at for at, title in enumerate(roster.header) if _CANVAS_ASSIGNMENT_ID.search(title)]
    found = (columns_as_before(roster, known) if known else []) or canvas_columns(roster, assignment)
    return canvas_export(roster, path, _chosen_column(path, roster.header, column, found, assignments))


def columns_as_before(roster: Roster, known: Export) -> list[int]:
    """A Canvas column's title may have been edited since the known export, but it ends in the same id."""
    ending = known.top[0][known.column].rpartition("(")[2]
    return [place for place, title in enumerate(roster.header) if title.rpartition("(")[2] == ending]


def canvas_columns(roster: Roster, assignment: str) -> list[int]:
    """The columns whose title fits an assignment, as "Homework 1: Contacts (482)" fits hw1."""
    parts = re.findall(r"[^\W\d_]+|\d+", folded(assignment).replace("homework", "hw"))
    # Signs and leading zeros may come between the words and numbers, but no letter or digit may touch an end.
    name = re.compile(r"(?<![^\W_])" + r"[\W_]*0*".join(parts) + r"(?![^\W_])")
    return [
        place
        for place, title in enumerate(roster.header)
        if _CANVAS_ASSIGNMENT_ID.search(title) and name.search(_without_id(title).replace("homework", "hw"))
    ]


def canvas_export(roster: Roster, path: Path, marks: int) -> Export:
    titles = [folded(title) for title in roster.header]
    kept = {title: titles.index(folded(title)) for title in _CANVAS_IDENTITY if folded(title) in titles}
    after_name_and_id = list(kept.values())[2:]
    rows = [
        [row[0], person.site_id, *(row[place] for place in after_name_and_id), row[marks]]
        for row, person in zip(roster.rows, roster.people, strict=True)
    ]
    top = [[*kept, roster.header[marks]]]
    points = None
    if roster.points:
        points = _maximum(path, {roster.points[marks]})
        top.append([*(roster.points[place] for place in kept.values()), number_text(points)])
    return Export(CANVAS, path.stat().st_mtime, top, rows, roster.people, column=len(kept), points=points)


def _moodle_export(roster: Roster, path: Path, column: str | None) -> Export:
    header, rows = roster.header, roster.rows
    titles = [folded(title) for title in header]
    found = [titles.index("grade")] if "grade" in titles else _possible_grade_columns(rows, len(header))
    marks = _chosen_column(path, header, column, found, choices=[])
    maximum = titles.index("maximum grade") if "maximum grade" in titles else marks + 1
    points = _maximum(path, {row[maximum] if maximum < len(row) else "" for row in rows})
    return Export(MOODLE, path.stat().st_mtime, [header], rows, roster.people, column=marks, points=points)


def _possible_grade_columns(rows: Table, width: int) -> list[int]:
    """Moodle translates its headers. In every language, the grade is followed by the maximum grade.

    The maximum is the same number in every row, and a grade is a number or is blank.
    """
    numbers = [{read_number(row[index]) for row in rows} for index in range(width)]
    constant = [index for index, found in enumerate(numbers) if len(found) == 1 and all(found)]
    # If everyone has the same grade, two such columns stand side by side, and the second is the maximum.
    maxima = [index for index in constant if index > 1 and index + 1 not in constant]
    columns = []
    for maximum in maxima:
        grades = [row[maximum - 1] for row in rows]
        if all(read_number(cell) is not None or not cell.strip() for cell in grades):
            columns.append(maximum - 1)
    return columns


def _maximum(path: Path, cells: set[str]) -> float:
    """Marks are scaled to this, so it is never assumed."""
    value, *others = map(read_number, cells)
    if value is None or value <= 0 or any(other != value for other in others):
        raise GraspError(
            f"{path} gives the assignment's maximum as {' and '.join(map(repr, sorted(cells)[:3]))}, "
            "not as one positive number. Mark the assignment in points, and download the file again."
        )
    return value


def _chosen_column(
    path: Path, header: list[str], asked: str | None, found: list[int], choices: list[int]
) -> int:
    """The column that --column names, or else the only one ``found``. An error lists the ``choices``."""
    if asked:
        found = [
            at for at, title in enumerate(header) if folded(asked) in (folded(title), _without_id(title))
        ]
    if len(found) != 1:
        listed = ", ".join(repr(header[index]) for index in choices or range(len(header)))
        raise GraspError(
            f"Cannot tell which column of {path} takes the marks. Give --column one of: {listed}."
        )
    return found[0]


def _without_id(title: str) -> str:
    return folded(_CANVAS_ASSIGNMENT_ID.sub("", title))
