"""Fingerprints of cells: enough to tell who changed which line, and too little to read."""

import functools
import hashlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]


class Fingerprint(NamedTuple):
    id: str
    kind: str
    #: nbgrader's id, or a practice question's number. Unlike Jupyter's id, it is never given to another cell.
    name: str
    #: The hash of each line, with spaces between.
    lines: str


def text_of(cell: Json) -> str:
    return "".join(cell.get("source") or "").replace("\r\n", "\n")


def lines_of(cell: Json) -> list[str]:
    return text_of(cell).rstrip().split("\n")


def hash_of(line: str) -> str:
    return hashlib.sha256(line.rstrip().encode(errors="replace")).hexdigest()[:8]


def hashed_lines(text: str) -> str:
    """A cell's text as `Fingerprint.lines` holds it."""
    lines = text.rstrip().split("\n")
    return " ".join(hash_of(line) for line in lines)


def nbgrader_metadata(cell: Json) -> Json:
    """nbgrader's metadata, which says whether the cell is an answer or a test, and gives its points."""
    return cell.get("metadata", {}).get("nbgrader") or {}


def is_practice(cell: Json) -> bool:
    return "practice" in cell.get("metadata", {}).get("tags", [])


def fingerprint_of(cell: Json) -> Fingerprint:
    number = re.search(r"""practice\(\s*["']([\w.]+)""", text_of(cell)) if is_practice(cell) else None
    name = nbgrader_metadata(cell).get("grade_id") or (number[1] if number else "")
    lines = hashed_lines(text_of(cell))
    return Fingerprint(id=cell.get("id") or "", kind=cell["cell_type"], name=name, lines=lines)


def fingerprints_of(notebook: Json) -> list[Fingerprint]:
    return [fingerprint_of(cell) for cell in notebook["cells"]]


@functools.cache
def first_release() -> dict[str, list[Fingerprint]]:
    """The notebooks that format 1 handed out, by the SHA-256 that is all it recorded of them."""
    versions = json.loads(Path(__file__).with_name("first_release.json").read_bytes())
    return {digest: [Fingerprint(*cell) for cell in cells] for digest, cells in versions.items()}
