"""Where a student's course comes from: a teacher's folder or zip, or else the installed package."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..errors import GraspError
from .archive import ArchiveFile, open_download
from .commands import course_command
from .files import course_files, library_files, material_root
from .installing import listed_files
from .outline import OUTLINE, listed_order

MAX_MEGABYTES = 500
LIBRARY = "library"
_MATERIAL = ("lessons", "exercises")


@dataclass(frozen=True)
class Source:
    #: By path, as in "lessons/00_start.ipynb".
    files: dict[str, bytes]

    @property
    def material(self) -> dict[str, bytes]:
        return {name: content for name, content in self.files.items() if name.split("/")[0] in _MATERIAL}

    @property
    def library(self) -> dict[str, bytes]:
        """Without what an older hand-out left behind, if this one was unpacked over it."""
        files, listed = self.under(LIBRARY), []
        with contextlib.suppress(ValueError):  # pip will say what is wrong with the file
            listed = listed_files(files.get("pyproject.toml", b""))
        return {name: files[name] for name in files if not listed or name in listed or "/" not in name}

    @property
    def homework(self) -> list[str]:
        """The path of each assignment's notebooks, in the course's order."""
        return self._in_order("exercises", depth=2)

    @property
    def first_lesson(self) -> str | None:
        return next(iter(self._in_order("lessons", depth=1)), None)

    def under(self, folder: str) -> dict[str, bytes]:
        inside = (name for name in self.files if name.startswith(f"{folder}/"))
        return {name.removeprefix(f"{folder}/"): self.files[name] for name in inside}

    def _in_order(self, top: str, depth: int) -> list[str]:
        order = listed_order(self.files.get(OUTLINE, b""))

        def place(path: str) -> tuple[int, str]:
            name = path.split("/")[1].removesuffix(".ipynb")
            return order.index(name) if name in order else len(order), path

        paths = (f"{top}/{name}" for name in self.under(top) if name.endswith(".ipynb"))
        return sorted((path for path in paths if path.count("/") == depth), key=place)


def read_source(path: Path | None) -> Source:
    """Read a folder or a zip, which may wrap the course in another folder. None is the installed course."""
    if path is None:
        if not any((material_root() / top).is_dir() for top in _MATERIAL):
            raise GraspError(
                "This install holds no lessons. Name the folder or zip that your teacher posted: "
                + course_command("lab", "--from", "SOURCE")
            )
        path = material_root()
    try:
        if path.is_dir():
            return _read(path, _folder_entries(_unwrapped(path)))
        if not path.is_file():
            raise GraspError(f"{path} does not exist. Name the folder or zip that your teacher posted.")
        with open_download(path) as entries:
            return _read(path, _zip_entries(path, entries))
    except OSError as error:
        raise GraspError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def _read(path: Path, entries: dict[str, ArchiveFile]) -> Source:
    if not any(name.split("/")[0] in _MATERIAL for name in entries):
        raise GraspError(
            f"{path} holds no course. Name the folder or zip that has lessons/ and exercises/ in it."
        )
    if sum(entry.size for entry in entries.values()) > MAX_MEGABYTES * 1_000_000:
        raise GraspError(f"The course in {path} is over {MAX_MEGABYTES} MB. Ask for one with less data.")
    return Source({name: entry.read() for name, entry in entries.items()})


def _unwrapped(folder: Path) -> Path:
    """Unpacking a zip often puts the course's folder inside another."""
    if any((folder / top).is_dir() for top in _MATERIAL):
        return folder
    inner = {path.parent for top in _MATERIAL for path in folder.glob(f"[!._]*/{top}")}
    return folder / _only_one(folder, (path.name for path in inner))


def _folder_entries(root: Path) -> dict[str, ArchiveFile]:
    paths = [root / top / name for top in _MATERIAL for name in course_files(root / top)]
    paths += [root / LIBRARY / name for name in library_files(root / LIBRARY)]
    paths += [root / OUTLINE] if (root / OUTLINE).is_file() else []
    entries = (
        ArchiveFile(path.relative_to(root).parts, path.stat().st_size, path.read_bytes) for path in paths
    )
    return {entry.name: entry for entry in entries}


def _zip_entries(path: Path, entries: list[ArchiveFile]) -> dict[str, ArchiveFile]:
    files = [entry for entry in entries if entry.load]
    # The course is in the outermost folder that holds lessons/ or exercises/.
    roots = {file.parts[:i] for file in files for i, part in enumerate(file.parts[:-1]) if part in _MATERIAL}
    depth = min(map(len, roots), default=0)
    root = _only_one(path, ("/".join(parts) for parts in roots if len(parts) == depth))
    inside = {"/".join(file.parts[depth:]): file for file in files if "/".join(file.parts[:depth]) == root}
    return {
        name: file for name, file in inside.items() if name.split("/")[0] in (*_MATERIAL, LIBRARY, OUTLINE)
    }


def _only_one(path: Path, roots: Iterable[str]) -> str:
    first, *others = sorted(roots) or [""]
    if others:
        raise GraspError(f"{path} holds several courses: {first} and {others[0]}. Name the folder of one.")
    return first
