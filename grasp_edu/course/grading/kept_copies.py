"""The files of every copy that has been seen, so that a regrade does not depend on which paths are named."""

import functools
import io
import json
import zipfile
from pathlib import Path

from ...errors import GraspError
from ..archive import ArchiveFile
from ..files import writing_whole

_INDEX = "files.json"


class KeptCopies:
    """One zip for each copy, named by its digest. Its members are numbered, and an index names them."""

    def __init__(self, autograded: Path, assignment: str) -> None:
        self._folder = autograded / ".copies" / assignment

    def keep(self, digest: str, files: list[ArchiveFile]) -> None:
        if self.has(digest):
            return
        with (
            writing_whole(self._path(digest)) as partial,
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            index = []
            for number, file in enumerate(files):
                try:
                    archive.writestr(str(number), file.read())
                    index.append([file.parts, file.size, ""])
                except GraspError as error:
                    index.append([file.parts, file.size, str(error)])
            archive.writestr(_INDEX, json.dumps(index))

    def has(self, digest: str) -> bool:
        return self._path(digest).is_file()

    def files(self, digest: str) -> list[ArchiveFile]:
        path = self._path(digest)
        with zipfile.ZipFile(path) as archive:
            index = json.loads(archive.read(_INDEX))
        return [
            ArchiveFile(tuple(parts), size, functools.partial(_read, path, str(number), fault))
            for number, (parts, size, fault) in enumerate(index)
        ]

    def _path(self, digest: str) -> Path:
        return self._folder / f"{digest}.zip"


def _read(path: Path, member: str, fault: str) -> bytes:
    if fault:
        raise GraspError(fault)
    return _opened(path).read(member)


@functools.lru_cache(maxsize=2)
def _opened(path: Path) -> zipfile.ZipFile:
    """In memory, so that a large class leaves no files open."""
    return zipfile.ZipFile(io.BytesIO(path.read_bytes()))
