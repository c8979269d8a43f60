"""STEP files, whose curved surfaces Open CASCADE cuts into triangles, by way of cascadio."""

import importlib.util
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...errors import GraspError
from .contents import Triangles, total_of_copies
from .files import unreadable
from .gltf import glb_triangles

MAX_BYTES = 50_000_000
MAX_COMPONENTS = 10_000
MAX_SECONDS = 120

# A curved surface turns by at most 0.15 rad from one triangle to the next, whatever the part's size.
_CONVERT = """
import pathlib, sys, cascadio
source, target = map(pathlib.Path, sys.argv[1:])
target.write_bytes(cascadio.load(source.read_bytes(), tol_linear=0.01, tol_relative=True, tol_angular=0.15))
"""
_COMMENT_OR_STRING = re.compile(rb"'[^']*'|/\*.*?(?:\*/|\Z)", re.DOTALL)
_COMPONENT = re.compile(rb"NEXT_ASSEMBLY_USAGE_OCCURRENCE\s*\([^#;]{0,999}#(\d+)\s*,\s*#(\d+)")
_EXTERNAL = re.compile(rb"DOCUMENT_FILE\s*\(")


def read_step(path: Path) -> Triangles:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise GraspError(
            f"{path.name} has {size:,} bytes, and the limit for STEP is {MAX_BYTES:,}. "
            "Export the one part alone, or export it as STL."
        )
    _check_structure(path, _COMMENT_OR_STRING.sub(b"", path.read_bytes()))
    return replace(glb_triangles(path, _as_glb(path)), winding_is_reliable=True)


def _check_structure(path: Path, records: bytes) -> None:
    if b"END-ISO-10303-21" not in records:
        raise unreadable(path, "it does not finish with 'END-ISO-10303-21', so it may be cut short")
    if _EXTERNAL.search(records):
        raise GraspError(
            f"{path.name} keeps its components in other files. Export it as one whole STEP file."
        )
    components = defaultdict(list)
    for parent, child in _COMPONENT.findall(records):
        components[parent].append(child)
    roots = set(components).difference(*components.values())
    count = total_of_copies(
        roots,
        children=lambda part: components.get(part, []),
        size=lambda part: 0 if part in components else 1,  # a subassembly is not itself a component
    )
    if count > MAX_COMPONENTS:
        raise GraspError(
            f"{path.name} is an assembly of {count:,} components, and the limit is {MAX_COMPONENTS:,}. "
            "Export the one part alone."
        )


def _as_glb(path: Path) -> bytes:
    """Convert in a separate process, where Open CASCADE can print, crash or hang without harm."""
    if importlib.util.find_spec("cascadio") is None:
        raise GraspError(
            f"Reading {path.name} needs the package cascadio, which is not installed. It is not built for "
            "Windows on Arm. Export the part as STL or 3MF, or run `grasp-edu doctor`, which gives the "
            "command that installs it."
        )
    with TemporaryDirectory() as folder:
        target = Path(folder, "part.glb")
        # -P keeps the reader's own files from being imported in place of Python's modules.
        command = [sys.executable, "-P", "-c", _CONVERT, str(path), str(target)]
        try:
            result = subprocess.run(command, capture_output=True, timeout=MAX_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise GraspError(
                f"{path.name} was not converted within {MAX_SECONDS} seconds. "
                "Export the one part alone, or export it as STL."
            ) from None
        # After an error in one record, Open CASCADE goes on, and leaves out the faces that depend on it.
        if result.returncode or b"ERR" in result.stdout or not (data := target.read_bytes()):
            raise unreadable(path, "it is damaged, or holds no surfaces")
    return data
