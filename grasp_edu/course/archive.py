"""The files in a folder or a zip, listed without unpacking or changing anything."""

import contextlib
import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..errors import GraspError
from .notebooks import MAX_MEGABYTES, plain_text

MAX_ZIP_MEGABYTES = 2000
MAX_ZIP_FILES = 50_000
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "$recycle.bin", "site-packages"}
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1


@dataclass(frozen=True)
class ArchiveFile:
    """A file, or with no ``load`` a folder: an empty one may be all that a student handed in."""

    parts: tuple[str, ...]
    size: int = 0
    load: Callable[[], bytes] | None = None

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self) -> bytes:
        if self.size > MAX_MEGABYTES * 1_000_000:
            raise GraspError(f"{self.name} is over {MAX_MEGABYTES} MB. Clear its outputs, and save it again.")
        try:
            return self.load() if self.load else b""
        except GraspError:
            raise
        except Exception as error:  # each kind of compression has errors of its own
            raise GraspError(f"{self.name} cannot be read: {error}.") from None


@contextlib.contextmanager
def open_download(path: Path) -> Iterator[list[ArchiveFile]]:
    if path.is_dir():
        yield list(_folder_entries(path))
        return
    if not path.is_file():
        raise GraspError(f"{path} does not exist. Name the folder or the zip that holds the submissions.")
    if path.suffix.lower() == ".ipynb":
        yield [ArchiveFile((_tidy(path.name),), path.stat().st_size, path.read_bytes)]
        return
    with _open_zip(path, str(path)) as archive:
        yield _zip_entries(archive, str(path), MAX_ZIP_MEGABYTES)


def unzip(entry: ArchiveFile) -> list[ArchiveFile]:
    """The files of a zip that one student handed in."""
    inner = _zip_entries(_open_zip(io.BytesIO(entry.read()), entry.name), entry.name, MAX_MEGABYTES)
    return [replace(file, parts=entry.parts + file.parts) for file in inner if file.load]


def is_clutter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


def _folder_entries(root: Path) -> Iterator[ArchiveFile]:
    for folder, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for name in folders + sorted(name for name in files if not is_clutter(name)):
            path = Path(folder, name)
            parts = tuple(map(_tidy, path.relative_to(root).parts))
            if path.is_symlink():  # it could point at the master, or at another student's work
                yield ArchiveFile(parts, 0, _refuse_link)
            elif path.is_file():
                yield ArchiveFile(parts, path.stat().st_size, path.read_bytes)
            elif path.is_dir():
                yield ArchiveFile(parts)


def _refuse_link() -> bytes:
    raise OSError("it is a link, and links are not followed")


def _open_zip(file: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise GraspError(f"{name} is not a folder or a whole zip. Download it again, or unpack it.") from None


def _zip_entries(archive: zipfile.ZipFile, name: str, megabytes: int) -> list[ArchiveFile]:
    members = archive.infolist()
    if len(members) > MAX_ZIP_FILES or sum(member.file_size for member in members) > megabytes * 1_000_000:
        raise GraspError(
            f"{name} is too large: the limits are {megabytes} MB unpacked and {MAX_ZIP_FILES} files. "
            "Take out what is not homework."
        )
    entries = []
    for member in members:
        path = _member_name(member).replace("\\", "/")
        parts = tuple(_tidy(part) for part in path.split("/") if part not in ("", "."))
        if re.match(r"/|[A-Za-z]:", path) or ".." in parts:
            raise GraspError(f"{name} has a path that leaves its folder: {path!r}. Do not unpack it.")
        if member.flag_bits & _ENCRYPTED:
            raise GraspError(f"{name} needs a password. Unpack it first.")
        if parts and not any(map(is_clutter, parts)):
            load = None if path.endswith("/") else partial(_read_member, archive, member)
            entries.append(ArchiveFile(parts, member.file_size, load))
    return sorted(entries, key=lambda entry: entry.parts)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # with no size, all is inflated first, whatever was declared


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 names without saying so."""
    if not member.flag_bits & _UTF8_NAMES:
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _tidy(part: str) -> str:
    return unicodedata.normalize("NFC", plain_text(part))  # macOS splits an accent from its letter
