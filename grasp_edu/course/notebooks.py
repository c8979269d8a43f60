"""Reading notebooks as people really save them."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import GraspError

MAX_MEGABYTES = 100
#: Of the files that come with a notebook.
MAX_MEGABYTES_BESIDE = 50


@dataclass(frozen=True)
class Cell:
    source: str
    #: nbgrader's id for the cell, if it still has one.
    grade_id: str | None = None
    is_test: bool = False
    is_code: bool = True
    #: Jupyter's id for the cell, which often outlives its metadata.
    id: str | None = field(default=None, compare=False)
    attachments: dict[str, Any] = field(default_factory=dict, compare=False)
    #: All of nbgrader's metadata.
    nbgrader: dict[str, Any] = field(default_factory=dict, compare=False)

    @cached_property
    def code(self) -> str:
        """The source without comment lines, blank lines or indentation."""
        lines = (line.strip() for line in self.source.splitlines())
        return "\n".join(line for line in lines if line and not line.startswith("#"))

    @cached_property
    def words(self) -> str:
        """The source with its spacing evened out."""
        return " ".join(self.source.split())


def read_cells(path: Path) -> list[Cell]:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise GraspError(f"{path} is over {MAX_MEGABYTES} MB. Clear its outputs, and save it again.")
        raw = path.read_bytes()
    except OSError as error:
        raise GraspError(
            f"Cannot read {path}: {error.strerror}. Name a notebook, such as exercises/hw1/hw1.ipynb."
        ) from None
    return parse_cells(raw, str(path))


def parse_cells(raw: bytes, name: str) -> list[Cell]:
    try:
        return [_cell(cell) for cell in json.loads(raw)["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise GraspError(
            f"{name} is not a whole Jupyter notebook: {_fault(raw)}. "
            "Save it again from JupyterLab, as .ipynb."
        ) from None


def is_readable(path: Path) -> bool:
    try:
        read_cells(path)
    except GraspError:
        return False
    return True


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    """A notebook's JSON, laid out as Jupyter writes it."""
    # Only a lone surrogate fails to encode, and the escape that replaces it is valid JSON.
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def plain_text(text: str) -> str:
    """Replace any lone surrogates. JSON and file names can hold them, but UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _fault(raw: bytes) -> str:
    if raw.startswith(b"%PDF"):
        return "it is a PDF"
    return "it is cut short, not Unicode or not a notebook's JSON" if raw.strip() else "it is empty"


def _cell(cell: dict) -> Cell:
    metadata = _member(cell, "metadata", dict) or {}
    nbgrader = _member(metadata, "nbgrader", dict) or {}
    source = "".join(cell.get("source") or "")
    return Cell(
        source=plain_text(source).replace("\r\n", "\n"),
        grade_id=_member(nbgrader, "grade_id", str),
        is_test=bool(nbgrader.get("grade") and not nbgrader.get("solution")),
        is_code=cell["cell_type"] == "code",
        id=_member(cell, "id", str),
        attachments=_member(cell, "attachments", dict) or {},
        nbgrader=nbgrader,
    )


def _member(parent: dict, key: str, kind: type) -> Any:
    value = parent.get(key)
    return value if isinstance(value, kind) else None
