"""Reading when work was handed in, from nbgrader's timestamps and from Moodle's worksheets."""

import functools
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from ...errors import GraspError

_TIMESTAMP = re.compile(r"(?P<time>\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(?P<zone>\S*)")
_OFFSET = re.compile(r"(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?")
_SECONDS_IN = {"year": 365 * 86_400, "day": 86_400, "hour": 3600, "min": 60, "sec": 1}


@dataclass(frozen=True)
class Timing:
    """What is known of when a copy was handed in."""

    #: Moodle's times have no zone. They are taken to be in the course's.
    handed_in: datetime | None = None
    #: Whether the platform says that it is late, and by how many seconds, if it says that too.
    marked_late: bool = False
    late_by: float | None = None
    #: The platform's own words about lateness or an extension.
    remark: str = ""


def read_time(text: str, course_zone: tzinfo | None, default: tzinfo | None = UTC) -> datetime:
    """Read a date and a time. Its zone may be an offset, an abbreviation or a place, or else is ``default``.

    >>> read_time("2027-06-04 16:30:00.5 CEST", None).astimezone(UTC).isoformat()
    '2027-06-04T14:30:00.500000+00:00'
    """
    match = _TIMESTAMP.fullmatch(text.strip())
    try:
        local = datetime.fromisoformat(match["time"] if match else "")
    except ValueError:
        raise GraspError(f"{text.strip()!r} is not a date and time like 2027-02-05 17:00.") from None
    name = match["zone"] if match else ""
    if name.upper() in ("AM", "PM"):
        raise GraspError(f"Write {text.strip()!r} with the 24-hour clock, like 2027-02-05 17:00.")
    zone = _zone_named(name, local.year, course_zone) if name else default
    return local.replace(tzinfo=zone)


def _zone_named(name: str, year: int, course_zone: tzinfo | None) -> tzinfo:
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        return timezone(-offset if match["sign"] == "-" else offset)
    if "/" in name and name in _places():
        return ZoneInfo(name)
    # CST means different things in Chicago and in Shanghai, so the course's own zone is tried first.
    offsets = _offsets_called(name, year, course_zone) if course_zone else set()
    if not offsets:
        offsets = set().union(*(_offsets_called(name, year, zone) for zone in _places().values()))
    if len(offsets) != 1:
        raise GraspError(
            f"The time zone {name} is {'ambiguous' if offsets else 'not known'}. "
            "Set time_zone in course.toml, or write the zone as an offset such as +02:00."
        )
    return timezone(offsets.pop())


@functools.cache
def _places() -> dict[str, ZoneInfo]:
    return {name: ZoneInfo(name) for name in available_timezones()}


def _offsets_called(abbreviation: str, year: int, zone: tzinfo) -> set[timedelta]:
    seasons = (datetime(year, month, 15, tzinfo=zone) for month in (1, 7))
    return {day.utcoffset() or timedelta() for day in seasons if day.tzname() == abbreviation.upper()}


def moodle_timing(status: str, modified: str) -> Timing:
    """Read a worksheet's cells "Status" and "Last modified (submission)".

    In every language, the parts of a status are joined by dashes. One that holds a year is about an
    extension, and any other that holds a number says how late the work is.

    >>> moodle_timing("Submitted for grading - 3 days 2 hours late - Graded", "-").late_by / 3600
    74.0
    """
    remarks = [part.strip() for part in status.split(" - ") if re.search(r"\d", part)]
    delays = [part for part in remarks if not re.search(r"\d{4}", part) and "overdue" not in part]
    amounts = re.findall(rf"(\d+) ({'|'.join(_SECONDS_IN)})", " ".join(delays))
    late_by = sum(int(amount) * _SECONDS_IN[unit] for amount, unit in amounts)
    is_english = bool(amounts) and delays[0].endswith("late")
    return Timing(
        handed_in=_moodle_date(modified),
        marked_late=bool(delays),
        late_by=late_by if is_english else None,
        remark="; ".join(remarks),
    )


def looks_like_a_date(cell: str) -> bool:
    return len(cell) < 80 and bool(re.search(r"\d{4}.*\d[:.h]\d\d", cell))


def _moodle_date(cell: str) -> datetime | None:
    """A date of numbers alone, such as 02/03/2027, could be read in two ways, so it stays unknown."""
    if not looks_like_a_date(cell) or re.match(r"\s*\d\d?[./-]\d\d?[./-]\d", cell):
        return None
    import dateparser  # it takes a while to load

    return dateparser.parse(cell, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
