"""Finding the file that a user means, and telling them when it is not what its name says."""

import difflib
import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..._validation import brief
from ...errors import GraspError

MAX_BYTES = 500_000_000
#: The sizes in bytes of the header and of one face, in a binary STL file.
STL_HEADER, STL_FACE = 84, 50

_CAD = ".iges .igs .sldprt .sldasm .ipt .f3d .fcstd .prt .x_t .3dm .skp .scad"
_ADVICE = {
    **dict.fromkeys(_CAD.split(), "Export the part from your CAD program as STEP or STL."),
    **dict.fromkeys([".gltf", ".fbx", ".dae", ".usdz", ".blend"], "Export it as GLB or STL."),
    **dict.fromkeys([".las", ".laz", ".e57"], "Export the points as PLY."),
    **dict.fromkeys(
        [".csv", ".txt", ".asc", ".pts"], "If its rows are x, y and z, rename it to end in .xyz."
    ),
    **dict.fromkeys([".zip", ".gz", ".tgz"], "Unpack it first."),
    ".dwg": "Export the drawing as DXF.",
    ".urdf": "A robot hand is read by hands.load.",
    ".mtl": "It holds only colours: load the .obj file beside it.",
}

# The first bytes of files that people often download by mistake, in place of a model.
_STAND_INS = {
    rb"version https://git-lfs": "only a Git LFS pointer to the real file. Run `git lfs pull`",
    rb"\s*<(!doctype )?html": "a web page. Download the file itself, with the page's Raw or Download button",
}
_SIGNATURES = {
    ".ply": rb"ply\s",
    ".glb": rb"glTF",
    ".step": rb"ISO-10303-21;",
    ".off": rb"C?N?OFF\s",
    ".pcd": rb"(#.*\n)*VERSION .*\nFIELDS ",
    ".3mf": rb"PK\x03\x04",
    ".stl": rb"\s*solid.*\s+facet",
    ".obj": rb"(?s:.*\n)?v -?\d",
}


def checked_file(path: Any, suffixes: Collection[str]) -> Path:
    """The path of a file that exists, can be read, has one of the suffixes, and is of a tolerable size."""
    if not isinstance(path, str | os.PathLike):
        raise GraspError(f"path must be a file's name, in quotes, but it is {brief(path)}.")
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise GraspError(f"{file} is a folder. Name one file in it.")
        if not file.is_file():
            raise GraspError(f"There is no file {file.absolute()}. {_near_miss(file)}")
        size, start = file.stat().st_size, _start(file)
    except (OSError, RuntimeError) as error:  # the second, for the ~ of an unknown user
        raise GraspError(f"{path} could not be opened: {getattr(error, 'strerror', error)}.") from None

    if (suffix := file.suffix.lower()) not in suffixes:
        advice = _ADVICE.get(suffix, "Export it as one of those.")
        raise GraspError(f"{file.name} cannot be loaded: load reads {', '.join(suffixes)}. {advice}")
    if not size:
        raise GraspError(f"{file.name} is empty. Export or download it again.")
    if size > MAX_BYTES:
        raise too_large(file, size, MAX_BYTES, "bytes")
    for pattern, what in _STAND_INS.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise GraspError(f"{file.name} is {what}.")
    return file


def too_large(path: Path, count: int, limit: int, things: str) -> GraspError:
    return GraspError(
        f"{path.name} has {count:,} {things}, and the limit is {limit:,}. "
        "Export it more coarsely, or simplify it in MeshLab or Blender."
    )


def unreadable(path: Path, reason: str) -> GraspError:
    """The error for a file that breaks its format's rules, which may be because it is of another format."""
    start, suffix = _start(path), path.suffix.lower().replace(".stp", ".step")
    kind = suffix[1:].upper()
    likely = [other for other, signature in _SIGNATURES.items() if re.match(signature, start)]
    if path.stat().st_size == STL_HEADER + STL_FACE * stl_faces(start):
        likely = [".stl"]
    if likely and suffix not in likely:
        real = likely[0]
        return GraspError(f"{path.name} looks like {real[1:].upper()}. Rename it to end in {real}.")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return GraspError(f"{path.name} is saved as UTF-16 text. Save it as UTF-8.")
    return GraspError(f"{path.name} cannot be read as {kind}: {reason}. Export or download it again.")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a reader's error into a GraspError. On a damaged file, the libraries can raise any kind."""
    try:
        yield
    except (GraspError, MemoryError):
        raise
    except RecursionError:
        raise unreadable(path, "a group or block contains itself, or is nested hundreds deep") from None
    except Exception as error:
        raise unreadable(path, "it is damaged or cut short") from error


def stl_faces(data: bytes) -> int:
    """How many faces the header of a binary STL promises."""
    return int.from_bytes(data[STL_HEADER - 4 : STL_HEADER], "little")


def _start(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(1000)


def _near_miss(file: Path) -> str:
    if re.search(r"[\a\b\f\n\r\t\v]", str(file)):
        return "Python reads a backslash before some letters as one special character. Write / in its place."
    names = {other.name.lower(): other.name for other in file.parent.glob("*")}
    close = difflib.get_close_matches(file.name.lower(), names, n=1)
    return f"Did you mean {names[close[0]]!r}?" if close else "Put the file there, or give its whole path."
