"""Whether a student has the library that their teacher handed out, and how they get it."""

import io
import zipfile
from pathlib import Path

from .commands import python_command
from .files import PACKAGE, digest_of
from .source import Source

#: In the student's folder, so that one command installs it whether the source is a folder or a zip.
LIBRARY_ZIP = ".grasp-edu-library.zip"


def is_teachers_library() -> bool:
    """Whether this is the full library, and not the part of it that a teacher hands out."""
    return (PACKAGE / "course" / "handing_out" / "__init__.py").is_file()


def lacks_library(source: Source) -> bool:
    """An install may hold more. The full library generates its drills, so it needs no recorded ones."""
    files = Source(source.library).under("grasp_edu")
    if is_teachers_library():
        files = {
            name: content for name, content in files.items() if not name.startswith("problems/recorded/")
        }
    return any(
        not (PACKAGE / name).is_file() or digest_of((PACKAGE / name).read_bytes()) != digest_of(content)
        for name, content in files.items()
    )


def zipped_library(source: Source) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(source.library.items()):
            archive.writestr(zipfile.ZipInfo(f"grasp-edu/{name}"), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def install_command(folder: Path) -> str:
    return python_command("pip", "install", folder.resolve() / LIBRARY_ZIP)
