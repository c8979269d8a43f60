"""Starting a teacher's own assignment, from the working one in starter/."""

import re
from pathlib import Path

from ..errors import GraspError
from .files import PACKAGE, course_files, write_whole
from .outline import OUTLINE, Outline, Unit, read_outline

_STARTER = "starter"


def start_assignment(checkout: Path, name: str) -> list[Path]:
    """Write solutions/NAME, and list it last in course.toml. Return the new files."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", name):
        raise GraspError(
            f"{name!r} cannot name an assignment. Begin with a letter, and use up to 40 letters, "
            "digits, - and _, as in quiz1."
        )
    outline, folder = read_outline(checkout), checkout / "solutions" / name
    if name.lower() in map(str.lower, outline.lessons + outline.assignments) or folder.is_file():
        raise GraspError(f"The course already has {name}. Choose another name.")
    starter = checkout / _STARTER
    if not starter.is_dir():
        starter = PACKAGE.parent / _STARTER
    if not starter.is_dir():
        raise GraspError(f"{checkout} has no {_STARTER}/ folder. Copy it from a newer clone of the project.")

    written = []
    for path in course_files(starter):
        target = folder / path.as_posix().replace(_STARTER, name)
        content = (starter / path).read_bytes()
        write_whole(target, content.replace(_STARTER.encode(), name.encode()))
        written.append(target)
    listing = checkout / OUTLINE
    before = listing.read_bytes().rstrip() + b"\n\n" if listing.exists() else b""
    addition = Outline(units=(Unit(assignments=(name,)),))
    write_whole(listing, before + addition.as_toml().encode())
    return written
