"""Updating a posted folder. It may be a git repository, and may hold the teacher's own files."""

import contextlib
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from ...errors import GraspError
from ..copy_record import MANIFEST
from ..files import digest_of, remove_partial_files, write_whole
from ..installing import RELEASE_TIME
from ..source import LIBRARY

#: The hashes of each file as written here. Only a file that still matches is ever replaced or withdrawn.
WRITTEN = ".grasp-edu-release.json"


@dataclass
class FolderReport:
    written: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    #: The teacher's own or edited files, where a released one would go.
    in_the_way: list[str] = field(default_factory=list)
    #: Files that are no longer released, but that the teacher has edited.
    left: list[str] = field(default_factory=list)


def check_folder(folder: Path, checkout: Path) -> None:
    place, checkout = folder.resolve(), checkout.resolve()
    originals = (checkout / top for top in ("lessons", "exercises", "solutions", "grasp_edu", "sheet-secret"))
    if (
        checkout.is_relative_to(place)
        or (place / "solutions").is_dir()
        or any(map(place.is_relative_to, originals))
    ):
        fault = "holds masters or originals"
    elif (place / MANIFEST).exists():
        fault = "is a student's copy of the course"
    elif place.is_file() or place.suffix == ".zip":
        fault = "names a file, not a folder"
    else:
        return
    raise GraspError(f"{folder} {fault}. Name a folder that is only for handing out, such as ../hand-out.")


def check_private(folder: Path) -> None:
    """Refuse a folder that students receive, as a place for something that they must not see."""
    for place in (folder.resolve(), *folder.resolve().parents):
        if (place / WRITTEN).is_file():
            raise GraspError(
                f"{folder} is in the hand-out {place}, which students can read. Name another folder."
            )


def written_files(folder: Path) -> list[str]:
    """The files that earlier releases wrote, or would have written but for a file of the teacher's."""
    return list(_read_written(folder))


def update_folder(folder: Path, files: dict[str, bytes], *, write: bool, within: str = "") -> FolderReport:
    """Write the files, and withdraw those of earlier releases whose paths begin with ``within``."""
    ours = _read_written(folder)
    report = FolderReport()
    others = {name: hashes for name, hashes in ours.items() if not name.startswith(within)}
    fresh = {name: digest_of(content) for name, content in files.items()}
    for name in sorted({*files, *ours} - set(others)):
        path = folder / name
        present = digest_of(path.read_bytes()) if path.is_file() else None
        if present == fresh.get(name):
            continue
        is_ours = (present in ours.get(name, []) or not path.exists()) and _is_inside(path, folder)
        if name in files and is_ours:
            report.written.append(name)
        elif name in files:
            report.in_the_way.append(name)
        elif is_ours:
            report.withdrawn.append(name)
        else:
            report.left.append(name)
    if write:
        remove_partial_files(folder)
        # Both versions count as ours until the end, so that a run that was killed can be repeated.
        _write_written(folder, ours | {name: [*ours.get(name, []), fresh[name]] for name in report.written})
        for name in report.written:
            write_whole(folder / name, files[name])
        for name in report.withdrawn:
            _withdraw(folder, name)
        edited = {name: ours.get(name, []) for name in report.in_the_way + report.left}
        _write_written(folder, others | {name: [digest] for name, digest in fresh.items()} | edited)
    return report


def record_release_time(folder: Path, report: FolderReport) -> None:
    """A student's start.py compares these times, so that an old hand-out never undoes a correction."""
    stamp = folder / LIBRARY / RELEASE_TIME
    if report.written or report.withdrawn or not stamp.is_file():
        write_whole(stamp, datetime.now(UTC).isoformat(timespec="microseconds").encode())


def _is_inside(path: Path, folder: Path) -> bool:
    """Whether no link or .. leads elsewhere, and the path is not git's."""
    if not path.is_relative_to(folder):
        return False
    relative = path.relative_to(folder)
    return path.resolve() == folder.resolve() / relative and ".git" not in relative.parts


def _withdraw(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with contextlib.suppress(OSError):  # at the first folder that is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _read_written(folder: Path) -> dict[str, list[str]]:
    try:
        return {name: list(hashes) for name, hashes in json.loads((folder / WRITTEN).read_bytes()).items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def _write_written(folder: Path, hashes: dict[str, list[str]]) -> None:
    write_whole(folder / WRITTEN, json.dumps(hashes, indent=1, sort_keys=True).encode())
