"""Where the course's files are, and how to read and write them safely."""

import contextlib
import hashlib
import os
import re
import secrets
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import psutil

from ..errors import GraspError

PACKAGE = Path(__file__).parents[1]
_PACKAGED = Path(__file__).parent / "material"
_CHECKOUT = PACKAGE.parent
_PARTIAL = re.compile(r"\..+\.[0-9a-f]{8}(?:-(?P<writer>\d{1,9}))?\.partial")


def material_root() -> Path:
    """The folder that holds lessons/ and exercises/: inside an installed wheel, or the checkout."""
    return _PACKAGED if _PACKAGED.is_dir() else _CHECKOUT


def find_checkout() -> Path:
    """The checkout that the user is in, or else the one that this package runs from."""
    for folder in (Path.cwd(), *Path.cwd().parents, _CHECKOUT):
        if (folder / "solutions").is_dir() and (folder / "nbgrader_config.py").is_file():
            return folder
    raise GraspError(
        "This command needs the homework masters, which an installed package does not hold. "
        "Clone the project, and run the command in the folder that has solutions/ and nbgrader_config.py."
    )


def find_masters() -> Path:
    """For grading, a folder with solutions/ will do, even with no nbgrader_config.py."""
    return Path.cwd() if Path("solutions").is_dir() else find_checkout()


def put_scripts_on_path() -> None:
    """nbgrader runs alembic by name to make a gradebook, and the environment may not be activated."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if path.split(os.pathsep)[0] != scripts:
        os.environ["PATH"] = os.pathsep.join([scripts, path])


def course_files(folder: Path) -> list[Path]:
    """The files under a folder, relative to it, without checkpoints, caches or other hidden clutter."""
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if not _is_clutter(path))


def _is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part in ("__pycache__", "__MACOSX") for part in path.parts)


def read_released(path: Path) -> bytes:
    """Git on Windows changes a notebook's line endings, which does not count as a change."""
    content = path.read_bytes()
    return content.replace(b"\r\n", b"\n") if path.suffix == ".ipynb" else content


def library_files(package: Path) -> list[Path]:
    """A library's own files, relative to it, without caches or the lessons that a wheel carries."""
    return [path for path in course_files(package) if not path.is_relative_to("course/material")]


def digest_of(content: bytes) -> str:
    # Git on Windows changes line endings, which does not count as an edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    with writing_whole(path) as partial:
        partial.write_bytes(content)


@contextlib.contextmanager
def writing_whole(path: Path) -> Iterator[Path]:
    """Lend a file that then replaces ``path``, so that an interruption leaves the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}-{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        with contextlib.suppress(OSError):  # it is gone, or the folder is read-only
            partial.unlink()


def remove_partial_files(folder: Path) -> None:
    """Delete what `writing_whole` left under a folder when its process was killed."""
    for path in folder.rglob(".*.partial"):
        match = _PARTIAL.fullmatch(path.name)
        if match and not (match["writer"] and psutil.pid_exists(int(match["writer"]))):
            with contextlib.suppress(OSError):  # another run was quicker, or the folder is read-only
                path.unlink()
