"""The one reader of class lists: a plain list, a spreadsheet, or an export from Canvas or Moodle."""

import re
from dataclasses import dataclass, field
from email.utils import parseaddr
from pathlib import Path

from ...errors import GraspError
from .identity import CANVAS, MOODLE, Identity, is_address, letters_of
from .tables import Table, filled_cells, read_table

MAX_ROWS = 5000
#: The headers that name each part of an identity, in lower case and without spaces or signs.
_TITLES = {
    "login": {"sisloginid", "loginid", "login", "logins", "username", "usernames", "user", "netid"}
    | {"anmeldename", "benutzername", "nomdutilisateur", "nombredeusuario", "usuario"},
    "email": {"email", "emails", "emailaddress", "emailaddresses", "mail", "address", "studentemail"}
    | {"emailadresse", "courriel", "adressedecourriel", "direcciondecorreo", "correo"},
    "number": {"sisuserid", "userid", "idnumber", "studentid", "studentnumber", "matrikelnummer", "idnummer"},
    "name": {"student", "students", "name", "names", "fullname", "studentname"},
    "first": {"firstname", "givenname", "forename", "vorname", "prenom", "nombre"},
    "last": {"lastname", "surname", "familyname", "nachname", "nom", "nomdefamille", "apellidos"},
    "group": {"groupname", "group", "team"},
    "canvas": {"canvasuserid"},
    "id": {"id"},
}
_EVERY_TITLE = {title for titles in _TITLES.values() for title in titles}
#: Moodle's "Participant 12", in any language.
_PARTICIPANT = re.compile(r"\D{4,}[^\d\s]\s?\d+")
_HOW = "Give it a header with a column named Login or Email, or export the grades from Canvas or Moodle."


@dataclass
class Roster:
    #: "canvas" for a gradebook export, "moodle" for a grading worksheet, and "" for any other list.
    platform: str
    header: list[str]
    #: One for each student.
    rows: Table
    people: list[Identity]
    #: Each student's group, if a column gives it.
    groups: list[str] = field(default_factory=list)
    #: Canvas's row of points possible.
    points: list[str] = field(default_factory=list)


def read_roster(path: Path, encoding: str | None = None, assignment: str = "") -> Roster:
    """``assignment`` is the one whose Moodle worksheet this may be, since Moodle's ids hold only there."""
    table = read_table(path, encoding)
    if len(table) > MAX_ROWS:
        raise GraspError(f"{path} has over {MAX_ROWS} rows. Export only this course's students.")
    header, rows = _header_and_rows(path, table)
    header, *rows = _with_the_usual_first_column([header, *rows])
    if _is_canvas_gradebook(header):
        roster = _canvas_gradebook(header, rows)
    elif _is_moodle_worksheet(header, rows):
        roster = _moodle_worksheet(header, rows, assignment)
    else:
        roster = _plain_list(path, header, rows)
    if not roster.people:
        raise GraspError(f"{path} has a header, but no students. Download it again.")
    return roster


def _header_and_rows(path: Path, table: Table) -> tuple[list[str], Table]:
    """Skip any title above the table. A table with no header gets an empty one."""
    # A title fills fewer cells than a row of the table does. Three cells are taken to be too many for one.
    fullest = max(filled_cells(row) for row in table)
    enough = min(fullest, 3)
    start = next(place for place, row in enumerate(table) if filled_cells(row) >= enough or _has_person(row))
    titled = [place for place, row in enumerate(table[:10]) if _is_known_header(row)]
    if titled and (titled[0] < start or fullest == 1):
        start = titled[0]
    above, first, below = table[:start], table[start], table[start + 1 :]
    if any(map(_has_person, above)):
        raise GraspError(f"In {path}, the header {first[0]!r} is below some students. Move it to the top.")
    if _is_known_header(first) or (len(first) > 1 and not _has_person(first)):
        width = max(place for place, title in enumerate(first) if title.strip()) + 1
        for row in below:
            if filled_cells(row[width:]):
                raise GraspError(
                    f"In {path}, the row {row[0]!r} is longer than the header. Complete the header, or put "
                    "quotes around any name that has a comma in it."
                )
        return first[:width], [row[:width] for row in below]
    if above or _is_unlike_the_rest(first[0], [row[0] for row in below]):
        raise GraspError(
            f"In {path}, {table[0][0].strip()!r} could be a header or a student. "
            "Put a header on the first line, with a column named Login or Email."
        )
    return [""] * len(first), table


def _has_person(row: list[str]) -> bool:
    return any(is_address(parseaddr(cell)[1]) for cell in row)


def _is_known_header(row: list[str]) -> bool:
    if _has_person(row) or any(cell.isdigit() for cell in row):
        return False
    known = sum(letters_of(cell) in _EVERY_TITLE for cell in row)
    return known >= min(len(row), 2)


def _is_unlike_the_rest(first: str, rest: list[str]) -> bool:
    """Whether a word stands alone above addresses, or above logins that all have digits."""
    if "@" in first or not rest:
        return False
    all_have_digits = len(rest) > 1 and all(re.search(r"\d", text) for text in rest)
    return all("@" in text for text in rest) or (all_have_digits and not re.search(r"\d", first))


def _column(header: list[str], part: str) -> int | None:
    return next((place for place, title in enumerate(header) if letters_of(title) in _TITLES[part]), None)


def _cell(header: list[str], row: list[str], part: str) -> str:
    place = _column(header, part)
    return "" if place is None else row[place].strip()


def _with_the_usual_first_column(table: Table) -> Table:
    """Someone may have moved the columns of a platform's export in a spreadsheet."""
    titles = [letters_of(title) for title in table[0]]
    leading = ["identifier", "fullname"] if "identifier" in titles else ["student"]  # Moodle's, or Canvas's
    first = [titles.index(title) for title in leading if title in titles]
    order = [*first, *(place for place in range(len(titles)) if place not in first)]
    return [[row[place] for place in order] for row in table]


def _is_canvas_gradebook(header: list[str]) -> bool:
    """A teacher's own list may also have the columns Student and ID, but its ids are not Canvas's."""
    titles = [letters_of(title) for title in header]
    is_from_canvas = "section" in titles or any(re.search(r"^SIS |\(\d+\)\s*$", title) for title in header)
    return titles[0] in ("student", "lastname") and "id" in titles and is_from_canvas


def _canvas_gradebook(header: list[str], rows: Table) -> Roster:
    if letters_of(header[0]) == "lastname":  # with Split Student Names on, two columns replace Student
        header = ["Student", *header[2:]]
        rows = [[", ".join(filter(str.strip, row[:2])), *row[2:]] for row in rows]
    # The row "Points Possible" is the first that has a name and no id.
    points = next((row for row in rows if row[0].strip() and not _cell(header, row, "id")), [])
    rows = [row for row in rows if _cell(header, row, "id") and not _is_student_view(row[0])]
    people = [
        Identity(
            **{part: _cell(header, row, part) for part in ("name", "login", "email", "number")},
            site=CANVAS,
            site_id=_digits(_cell(header, row, "id")),
        )
        for row in rows
    ]
    return Roster(CANVAS, header, rows, people, points=points)


def _is_student_view(name: str) -> bool:
    return name.strip() in ("Student, Test", "Test Student")


def _is_moodle_worksheet(header: list[str], rows: Table) -> bool:
    """Moodle translates its headers, but in any language each row begins like "Participant 12"."""
    identifiers = [row[0].strip() for row in rows if _PARTICIPANT.fullmatch(row[0].strip())]
    words = {letters_of(identifier).rstrip("0123456789") for identifier in identifiers}
    is_titled_otherwise = 0 in (_column(header, part) for part in ("login", "email", "name"))
    has_one_word = len(words) == 1 and 2 * len(identifiers) >= len(rows)
    return len(header) > 3 and any(header) and has_one_word and not is_titled_otherwise


def _moodle_worksheet(header: list[str], rows: Table, assignment: str) -> Roster:
    rows = [row for row in rows if _PARTICIPANT.fullmatch(row[0].strip())]
    # Under anonymous marking, the status stands where the name would.
    has_names = _column(header, "name") == 1 or (
        letters_of(header[1]) != "status" and 2 * len({row[1] for row in rows}) > len(rows)
    )
    people = [
        Identity(
            name=row[1].strip() if has_names else "",
            login=_cell(header, row, "login"),
            email=next(filter(is_address, row[1:5]), "").strip(),
            number=_cell(header, row, "number"),
            site=f"{MOODLE}/{assignment}" if assignment else "",
            site_id=_digits(row[0]) if assignment else "",
        )
        for row in rows
    ]
    return Roster(MOODLE, header, rows, people)


def _plain_list(path: Path, header: list[str], rows: Table) -> Roster:
    rows = [row for row in rows if not _is_student_view(row[0])]
    if len(header) == 1:
        return Roster("", header, rows, [_from_one_cell(path, row[0]) for row in rows])
    email = _email_column(path, header, rows)
    if email is None and all(_column(header, part) is None for part in ("login", "number", "canvas", "id")):
        raise GraspError(f"{path} has no column of logins or email addresses. {_HOW}")
    people = []
    for row in rows:
        canvas_id = _digits(_cell(header, row, "canvas"))
        person = Identity(
            name=_name(header, row, email),
            login=_cell(header, row, "login"),
            email="" if email is None else row[email].strip(),
            number=_cell(header, row, "number") or _cell(header, row, "id"),
            site=CANVAS if canvas_id else "",
            site_id=canvas_id,
        )
        if not (person.login or person.email or person.number or canvas_id):
            title = "login" if email is None else header[email] or "email address"
            raise GraspError(f"In {path}, the row {row[0]!r} has no {title}. Fill it in.")
        people.append(person)
    has_groups = _column(header, "group") is not None
    groups = [_cell(header, row, "group") for row in rows] if has_groups else []
    return Roster("", header, rows, people, groups)


def _from_one_cell(path: Path, cell: str) -> Identity:
    """A line of a plain list may be a login, an address, or "Ada Lovelace <ada@example.edu>"."""
    if "@" not in cell:
        return Identity(label=cell.strip())
    name, address = parseaddr(cell)
    if not is_address(address) or cell.count("@") > 1:
        raise GraspError(f"In {path}, {cell!r} is not one email address. List one student on each line.")
    return Identity(name=name, email=address)


def _email_column(path: Path, header: list[str], rows: Table) -> int | None:
    """Headers may be in any language, so a column of addresses is also known by its contents."""
    if (titled := _column(header, "email")) is not None and any(is_address(row[titled]) for row in rows):
        return titled
    found = [place for place in range(len(header)) if any(is_address(row[place]) for row in rows)]
    found = [place for place in found if place != _column(header, "login")]
    if len(found) > 1:
        raise GraspError(
            f"{path} has email addresses in {len(found)} columns. List one student on each line, and give "
            "the column of their own addresses the header Email."
        )
    return found[0] if found else None


def _name(header: list[str], row: list[str], email: int | None) -> str:
    first, last, whole = (_cell(header, row, part) for part in ("first", "last", "name"))
    if first or last or whole:
        return f"{first} {last or whole}".strip()
    if any(header):
        return ""
    words = [cell.strip() for place, cell in enumerate(row) if place != email and not re.search(r"\d", cell)]
    return " ".join(words[:2]).strip()


def _digits(cell: str) -> str:
    """The digits of an id, which a spreadsheet may have turned into 1,234 or 1234.0."""
    return re.sub(r"\D", "", re.sub(r"[.,]00?\s*$", "", cell))
