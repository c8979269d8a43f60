"""Finding a student's copy of the course, and the hand-out that updates it, when they name neither."""

import json
import os
from pathlib import Path

from ..errors import GraspError
from .commands import course_command
from .copy_record import MANIFEST, enclosing_copy
from .files import write_whole
from .installing import HAND_OUT_VARIABLE, SCRIPT_VARIABLE, settings_folder

_NAME = "my-course"


def started_hand_out() -> Path | None:
    """The hand-out whose start.py ran this command, unless the student has a newer one."""
    folder = os.environ.get(HAND_OUT_VARIABLE)
    return Path(folder) if folder else None


def find_copy() -> Path:
    """The copy that the student is in, or else their usual one, which may not exist yet."""
    if enclosing := enclosing_copy(Path.cwd()):
        return enclosing
    if SCRIPT_VARIABLE not in os.environ:
        return Path(_NAME)
    top = Path(os.environ[SCRIPT_VARIABLE]).parent
    is_clone = (top / "grasp_edu").is_dir()
    return top / _NAME if is_clone else _copy_for_hand_out(top)


def check_new_copy(folder: Path) -> None:
    """Refuse a place that was surely named by mistake, as in `lab hw1`, and where work would get lost."""
    place, hand_out = folder.resolve(), started_hand_out()
    outer = enclosing_copy(place)
    if outer and any(place.is_relative_to(outer / top) for top in ("lessons", "exercises")):
        raise GraspError(
            f"{folder} is a part of your copy of the course. "
            f"Open the whole copy: {course_command('lab', outer)}"
        )
    if hand_out and place.is_relative_to(hand_out):
        raise GraspError(
            f"{place} is in the hand-out, which you will replace or delete, so your work cannot go there. "
            f"Name a folder outside the hand-out, or open your usual copy: {course_command('lab')}"
        )


def last_copy() -> Path | None:
    """The copy that a hand-out opened last, if it is still there."""
    return next((folder for folder in _known_copies()[-1:] if (folder / MANIFEST).is_file()), None)


def remember_copy(folder: Path) -> None:
    """Let next week's hand-out find this copy, wherever that is unpacked."""
    folder = folder.resolve()
    copies = [str(known) for known in _known_copies() if known != folder]
    copies.append(str(folder))
    write_whole(_list_of_copies(), json.dumps(copies).encode())


def _copy_for_hand_out(hand_out: Path) -> Path:
    """A new copy goes in the home folder, since students delete old hand-outs and the folders round them."""
    known, beside, at_home = _known_copies(), hand_out.parent / _NAME, Path.home() / _NAME
    candidates = [*known[-1:], beside, at_home]
    if beside.resolve() not in known:  # the student made it without start.py, or moved it there
        candidates.insert(0, beside)
    for folder in candidates:
        if (folder / MANIFEST).is_file():
            return folder
    if known and not known[-1].is_dir():
        raise GraspError(
            f"Your copy of the course was in {known[-1]}, and is no longer there.\n"
            f"If you moved it, name its new folder once: {course_command('lab', 'FOLDER')}\n"
            f"To begin a new copy, run: {course_command('lab', at_home)}"
        )
    return known[-1] if known else at_home


def _known_copies() -> list[Path]:
    """The one that was opened last comes last."""
    try:
        return [Path(folder) for folder in json.loads(_list_of_copies().read_bytes())]
    except (FileNotFoundError, ValueError, TypeError):
        return []


def _list_of_copies() -> Path:
    return settings_folder() / "copies.json"
