"""Reading the file names in a Canvas download: name[_LATE]_user_attachment_file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

ANONYMOUS = "anon"
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]+)_(?:(?P<attachment>\d+)_)?(?P<file>.+)")
_IDS = re.compile(r"(?P<user>\d+)_(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)")


@dataclass(frozen=True)
class Reading:
    name: str
    user: str
    attachment: str | None
    file: str | None
    late: bool


def readings(file_name: str) -> list[Reading]:
    """Every way to read it. There are several if the name ends in a number, or the file starts with one."""
    if match := _ANONYMOUS.fullmatch(file_name):
        return [Reading(ANONYMOUS, match["user"], match["attachment"], match["file"], bool(match["late"]))]
    found: list[Reading] = []
    for start in [0, *(gap.end() for gap in re.finditer("_", file_name))]:
        if match := _IDS.fullmatch(file_name, start):
            name, late = re.subn(r"(?:^|_)LATE$", "", file_name[:start].removesuffix("_"))
            found.append(Reading(name, match["user"], match["attachment"], match["file"], bool(late)))
    # Canvas puts LATE between the name and the ids, so that word shows where the name ends.
    marked_late = [reading for reading in found if reading.late]
    return marked_late[:1] or found


@dataclass(frozen=True)
class CanvasNames:
    """What is known of the class's Canvas ids, which settles a file name that can be read in several ways."""

    #: The ids in the exports that the course has seen.
    users: frozenset[str] = frozenset()
    #: The beginnings, such as "doejane_4821", of file names that had only one reading.
    beginnings: frozenset[str] = frozenset()

    @property
    def remedy(self) -> str:
        if self.users:
            return "Give --canvas a fresh export, or take the other numbers out of the file's name."
        return "Run the same command again with --canvas and the gradebook that you export from Canvas."

    def with_files(self, file_names: Iterable[str]) -> "CanvasNames":
        clear = (found[0] for found in map(readings, file_names) if len(found) == 1)
        return replace(self, beginnings=self.beginnings | {f"{one.name}_{one.user}" for one in clear})

    def read(self, file_name: str) -> list[Reading]:
        """The readings that remain possible."""
        found = readings(file_name)
        known = [reading for reading in found if f"{reading.name}_{reading.user}" in self.beginnings]
        return known or [reading for reading in found if reading.user in self.users] or found
