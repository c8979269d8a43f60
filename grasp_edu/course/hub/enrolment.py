"""The logins that a class server gives the people on a roster."""

import re
from pathlib import Path

from ...errors import GraspError
from ..marks.identity import login_of
from ..marks.rosters import read_roster

MAX_PEOPLE = 2000


def listed_logins(path: Path) -> list[str]:
    """Each student's login or address, as it is written on a roster."""
    people = read_roster(path).people
    if len(people) > MAX_PEOPLE:
        raise GraspError(f"{path} lists over {MAX_PEOPLE} people, which is too many for one machine.")
    listed = [person.login or person.email or person.label for person in people]
    if not any(listed):
        raise GraspError(
            f"{path} has no column of logins or email addresses. Export the grades from Canvas or Moodle as "
            "CSV, or list one login or address on each line."
        )
    for person, login in zip(people, listed, strict=True):
        if not login:
            raise GraspError(
                f"In {path}, {person.name or person.number!r} has no login or address. Fill it in."
            )
    return listed


def by_login(listed: list[str]) -> dict[str, str]:
    """Someone may be listed twice, but two people must never get one account."""
    people: dict[str, str] = {}
    for entry in listed:
        login = login_of(entry)
        if not re.fullmatch(r"[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9])?", login):
            raise GraspError(
                f"{entry!r} cannot be a login. Give an email address, or up to 64 letters and digits, "
                "with only dots, hyphens or underscores between them."
            )
        earlier = people.setdefault(login, entry)
        if "@" in earlier and "@" in entry and earlier.casefold() != entry.casefold():
            raise GraspError(f"{earlier} and {entry} would both be {login}. List one under another login.")
        people[login] = earlier if "@" in earlier else entry
    return people
