"""The one reader of course.toml: the order of lessons and assignments, with due dates and weights."""

import difflib
import json
import math
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .._ids import tidy_id
from ..errors import GraspError
from .files import course_files
from .lateness import LateRule

OUTLINE = "course.toml"


@dataclass(frozen=True)
class Unit:
    """Some lessons, and the assignments that cover them and go out together."""

    lessons: tuple[str, ...] = ()
    assignments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outline:
    """A lesson is named by its file, as in "07_epsilon", and an assignment by its folder."""

    units: tuple[Unit, ...] = ()
    #: What the folders hold and the file does not list. It comes last, and `through` never includes it.
    unlisted: Unit = Unit()
    #: Each has its time zone.
    due: Mapping[str, datetime] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)
    late: LateRule = field(default_factory=LateRule)
    #: By assignment, the later due dates of single students. They are private, so `through` drops them.
    extensions: Mapping[str, Mapping[str, datetime]] = field(default_factory=dict)
    time_zone: ZoneInfo | None = None

    @property
    def lessons(self) -> list[str]:
        return [name for unit in (*self.units, self.unlisted) for name in unit.lessons]

    @property
    def assignments(self) -> list[str]:
        return [name for unit in (*self.units, self.unlisted) for name in unit.assignments]

    def through(self, name: str) -> "Outline":
        """The course up to a lesson, or to the end of an assignment's unit. A lesson's number will do."""
        numbered = [lesson for lesson in self.lessons if lesson.partition("_")[0] == name]
        if len(numbered) == 1 and name not in self.assignments:
            name = numbered[0]
        for place, unit in enumerate(self.units):
            if name in unit.lessons:
                return self._only(*self.units[:place], Unit(unit.lessons[: unit.lessons.index(name) + 1]))
            if name in unit.assignments:
                return self._only(*self.units[: place + 1])
        names = self.lessons + self.assignments
        if name in names:
            raise GraspError(f"{OUTLINE} does not say where {name} comes. List it there, in a [[unit]].")
        raise GraspError(f"The course has no lesson or assignment named {name}. {_hint(name, names)}")

    def as_toml(self) -> str:
        tables = [f"time_zone = {_quoted(self.time_zone.key)}\n"] if self.time_zone else []
        tables += [
            f"[[unit]]\nlessons = {_quoted(unit.lessons)}\nassignments = {_quoted(unit.assignments)}\n"
            for unit in self.units
        ]
        for name in self.assignments:
            due = f"due = {self.due[name].isoformat()}\n" if name in self.due else ""
            weight = f"weight = {self.weights[name]}\n" if name in self.weights else ""
            if due or weight:
                tables.append(f"[assignment.{_quoted(name)}]\n{due}{weight}")
        if self.late != LateRule():
            rule = (f"{key} = {value}\n" for key, value in vars(self.late).items() if value < math.inf)
            tables.append(f"[late]\n{''.join(rule)}")
        return "\n".join(tables)

    def _only(self, *units: Unit) -> "Outline":
        kept = Outline(units).assignments
        due = {name: when for name, when in self.due.items() if name in kept}
        weights = {name: weight for name, weight in self.weights.items() if name in kept}
        return Outline(units, Unit(), due, weights, self.late, time_zone=self.time_zone)


def read_outline(root: Path) -> Outline:
    """Read the outline of a clone, a hand-out or a wheel's material. With no file, all is unlisted."""
    path = root / OUTLINE
    try:
        # Notepad may begin a file with a byte order mark, which TOML does not allow.
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        return _outline(tomllib.loads(text), _present(root))
    except UnicodeDecodeError:
        raise GraspError(f"{path} is not UTF-8 text. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise GraspError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    except GraspError as error:
        raise GraspError(f"In {path}, {error}") from None


def listed_order(content: bytes) -> list[str]:
    """The names in a course.toml, in order. A student cannot fix a faulty one, so that gives none."""
    names: list[str] = []
    try:
        for unit in tomllib.loads(content.decode("utf-8-sig"))["unit"]:
            names += unit.get("lessons", [])
            names += unit.get("assignments", [])
    except (ValueError, KeyError, TypeError, AttributeError):
        return []
    return names


def handed_out_outline(content: bytes) -> Outline:
    """The due dates and the late rule in a student's course.toml. A faulty file gives none."""
    try:
        settings = tomllib.loads(content.decode("utf-8-sig"))
        settings.pop("unit", None)
        return _outline(settings, Unit(assignments=tuple(settings.get("assignment", ()))))
    except (ValueError, TypeError, GraspError):
        return Outline()


def assignments_in(folder: Path) -> list[str]:
    return sorted({path.parts[0] for path in course_files(folder) if path.parent.name})


def _present(root: Path) -> Unit:
    notebooks = (path for path in course_files(root / "lessons") if path.suffix == ".ipynb")
    lessons = [path.stem for path in notebooks if not path.parent.name]
    assignments = {*assignments_in(root / "solutions"), *assignments_in(root / "exercises")}
    return Unit(tuple(lessons), tuple(sorted(assignments)))


def _outline(settings: dict[str, Any], present: Unit) -> Outline:
    _check_keys(settings, ("time_zone", "unit", "assignment", "late"), "the top of the file")
    tables = settings.get("unit", [])
    if not isinstance(tables, list):
        raise GraspError("each unit must begin with [[unit]], in double brackets.")
    listed = Outline(tuple(_unit(table, number, present) for number, table in enumerate(tables, 1)))
    names = listed.lessons + listed.assignments
    for name in names:
        if names.count(name) > 1:
            raise GraspError(f"{name} is listed twice. Keep one.")
    unlisted = Unit(
        tuple(name for name in present.lessons if name not in listed.lessons),
        tuple(name for name in present.assignments if name not in listed.assignments),
    )

    zone, terms = _zone(settings.get("time_zone")), settings.get("assignment", {})
    _check_keys(terms, present.assignments, "[assignment]")
    for name, table in terms.items():
        _check_keys(table, ("due", "weight", "extensions"), f"[assignment.{name}]")
    due = {name: _due(name, table["due"], zone) for name, table in terms.items() if "due" in table}
    weights = {
        name: _amount(f"the weight of {name}", table["weight"])
        for name, table in terms.items()
        if "weight" in table
    }
    extensions = {
        name: _extensions(name, table, zone) for name, table in terms.items() if "extensions" in table
    }
    late = _late(settings.get("late", {}))
    return Outline(listed.units, unlisted, due, weights, late, extensions, zone)


def _unit(table: Any, number: int, present: Unit) -> Unit:
    _check_keys(table, ("lessons", "assignments"), f"unit {number}")
    for key, names in table.items():
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise GraspError(f'the {key} of unit {number} must be a list of names, as in {key} = ["a", "b"].')
        known = getattr(present, key)
        for name in names:
            if name not in known:
                hint = _hint(name, known)
                raise GraspError(f"unit {number} lists {name}, which is none of the {key}. {hint}")
    return Unit(**{key: tuple(names) for key, names in table.items()})


def _zone(name: Any) -> ZoneInfo | None:
    try:
        return None if name is None else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
        raise GraspError(f'{name} is not a known time zone. Write one like "Europe/Berlin".') from None


def _due(name: str, when: Any, zone: ZoneInfo | None) -> datetime:
    if not isinstance(when, datetime):
        raise GraspError(f"{name} needs a date and a time with no quotes, as in due = 2027-02-05 17:00:00.")
    if when.tzinfo:
        return when
    if zone is None:
        raise GraspError(f'{name} is due in no time zone. Begin the file with time_zone = "Europe/Berlin".')
    when = when.replace(tzinfo=zone)
    if when.utcoffset() != when.replace(fold=1).utcoffset():
        raise GraspError(f"{name} is due in the hour when the clocks change. Choose another time.")
    return when


def _extensions(name: str, table: dict[str, Any], zone: ZoneInfo | None) -> dict[str, datetime]:
    dates = table["extensions"]
    if "due" not in table or not isinstance(dates, dict) or any(isinstance(v, dict) for v in dates.values()):
        raise GraspError(
            f"{name} needs a due date, and each extension a quoted id, "
            'as in extensions."a.b" = 2027-02-08 17:00:00.'
        )
    return {tidy_id(who): _due(f"{who}'s {name}", when, zone) for who, when in dates.items()}


def _late(table: Any) -> LateRule:
    _check_keys(table, [key.name for key in fields(LateRule)], "[late]")
    return LateRule(**{key: _amount(key, value) for key, value in table.items()})


def _amount(what: str, value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise GraspError(f"{what} must be a number, 0 or more, with no quotes.")
    return float(value)


def _check_keys(table: Any, known: Collection[str], place: str) -> None:
    if not isinstance(table, dict):
        raise GraspError(f"{place} must be a table, with the keys {', '.join(known)}.")
    for key in (key for key in table if key not in known):
        hint = "Move it to the top of the file." if key == "time_zone" else _hint(key, known)
        raise GraspError(f"{place} has the unknown key {key}. {hint}")


def _quoted(value: str | tuple[str, ...]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _hint(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name.lower(), known, 2, cutoff=0.7)
    return f"Did you mean {close[0]}?" if len(close) == 1 else f"Choose from: {', '.join(known) or 'none'}."
