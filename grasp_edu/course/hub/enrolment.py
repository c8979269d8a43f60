"""The logins and passwords that a class server gives the people on a roster."""

import re
import secrets
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import GraspError
from ..marks.identity import login_of
from ..marks.rosters import read_roster
from .site import HubUser, Settings, hashed

MAX_PEOPLE = 2000
#: The characters of a password. It has no i, l, o, 0 or 1, which are easily misread.
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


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


class ClassList:
    """The people of a class server, with the changes that one run of the setup makes to them."""

    def __init__(self, people: dict[str, HubUser], settings: Settings) -> None:
        self.people, self._settings = dict(people), settings
        self._before = people
        #: The passwords that were drawn in this run, by login.
        self.passwords: dict[str, str] = {}
        #: Those whose sign-ins must end.
        self.signed_out: list[str] = []
        #: Those who are on the roster, but were removed.
        self.left_out: list[str] = []

    def enrol(self, students: list[str], teachers: list[str]) -> None:
        known = [person.listed_as for person in self.people.values()]
        for login, listed_as in by_login([*known, *teachers, *students]).items():
            person = self.people.get(login)
            if person is None:
                person = HubUser(self._account(login), teacher=False, listed_as=listed_as, password_hash="")
            self.people[login] = replace(person, listed_as=listed_as)
        for login in map(login_of, teachers):
            if not self.people[login].teacher:
                self._change(login, account=self._settings.staff, teacher=True)
        self.left_out = [login for login in by_login([*teachers, *students]) if self.people[login].removed]

    def reset(self, listed_as: str) -> None:
        login = self._known(listed_as, "--reset")
        self._change(login, password_hash="", removed=False)
        self.left_out = [other for other in self.left_out if other != login]

    def remove(self, listed_as: str) -> None:
        self._change(self._known(listed_as, "--remove"), password_hash="", removed=True)

    def draw_missing_passwords(self) -> None:
        for login, person in self.people.items():
            if not person.password_hash and not person.removed:
                groups = ("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))
                self.passwords[login] = "-".join(groups)
                self.people[login] = replace(person, password_hash=hashed(self.passwords[login]))

    def teachers(self) -> list[str]:
        return _teachers(self.people)

    def new_teachers(self) -> list[str]:
        return [login for login in self.teachers() if login not in _teachers(self._before)]

    def _account(self, login: str) -> str:
        """The name of a Unix account may have only 32 characters."""
        account = f"{self._settings.name}-{login}"
        return account if len(account) <= 32 else f"{account[:23]}-{hashed(login)[:8]}"

    def _known(self, listed_as: str, option: str) -> str:
        if (login := login_of(listed_as)) not in self.people:
            raise GraspError(f"Nobody has the login {login}. Check its spelling after {option}.")
        return login

    def _change(self, login: str, **fields: Any) -> None:
        self.people[login] = replace(self.people[login], **fields)
        if login in self._before and login not in self.signed_out:
            self.signed_out.append(login)


def _teachers(people: dict[str, HubUser]) -> list[str]:
    return [login for login, person in people.items() if person.teacher and not person.removed]
