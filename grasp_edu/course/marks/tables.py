"""Reading and writing CSV files that pass through spreadsheet programs."""

import codecs
import csv
import hashlib
import io
import itertools
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from bs4 import UnicodeDammit

from ...errors import GraspError
from ..files import write_whole

MAX_MEGABYTES = 20
Table = list[list[str]]


def read_table(path: Path, encoding: str | None = None) -> Table:
    """Return the rows of a CSV file or a plain list, all of one width, without empty lines or comments."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise GraspError(f"{path} is over {MAX_MEGABYTES} MB. Name the CSV file from your platform.")
        raw = path.read_bytes()
        encodings = [codecs.lookup(encoding).name] if encoding else ["utf-8", "cp1252"]
    except OSError as error:
        raise GraspError(
            f"Cannot read {path}: {error.strerror}. Name the CSV file from your platform."
        ) from None
    except LookupError:
        raise GraspError(f"--encoding {encoding} is not an encoding. An example is cp1251.") from None
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # the first bytes of .xlsx or .ods, and of .xls
        raise GraspError(f"{path} is a workbook. Save it as CSV.")
    text = UnicodeDammit(raw, user_encodings=encodings).unicode_markup or ""
    csv.field_size_limit(MAX_MEGABYTES * 1_000_000)  # Moodle puts a whole online answer in one cell
    rows = max((_parse(text, delimiter) for delimiter in "\t;,"), key=_regularity)
    used = [index for row in rows for index, cell in enumerate(row) if cell.strip()]
    if not used:
        raise GraspError(f"{path} is empty. Download it again.")
    first, last = min(used), max(used)
    return [(row + [""] * last)[first : last + 1] for row in rows]


def filled_cells(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _parse(text: str, delimiter: str) -> Table:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    kept: Table = []
    for row in rows:
        is_remark = filled_cells(row) == 1 and row[0].strip().startswith(("#", "sep="))
        if not filled_cells(row) or is_remark:
            continue
        # Above the table, a comment is skipped even if the delimiter has split it into several cells.
        if kept or not row[0].startswith("# "):
            kept.append(row)
    return kept


def _regularity(rows: Table) -> int:
    """The right delimiter splits most rows into the same number of cells, so that is what scores highest."""
    widths = Counter(len(row) for row in rows)
    return max((count**2 * (width - 1) for width, count in widths.items()), default=0)


def read_number(cell: str) -> float | None:
    """Read 87.5, 87,5 or 8.75E+01."""
    text = unicodedata.normalize("NFKC", cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"-?\d+(\.\d*)?([eE][+-]?\d\d?)?", text) else None


def number_text(value: float | None) -> str:
    return "" if value is None else f"{value:z.2f}".rstrip("0").rstrip(".")


def table_bytes(rows: Iterable[Iterable[str]], encoding: str = "utf-8", verbatim: int | None = None) -> bytes:
    """No cell can run as a formula, except in the column ``verbatim``, which is the teacher's own text."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow([cell if column == verbatim else _inert(cell) for column, cell in enumerate(row)])
    return text.getvalue().encode(encoding)


def _inert(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and cell.strip() != "-"
    return f"'{cell}" if is_formula and read_number(cell) is None else cell


def write_table(path: Path, content: bytes) -> Path | None:
    """Write a CSV file. If the old one was edited, it may hold marks: set it aside, and return where."""
    manifest = path.with_name(".grasp-edu.json")  # the hash of each file, as it was last written here
    try:
        written = dict(json.loads(manifest.read_bytes()))
    except (OSError, ValueError, TypeError):
        written = {}
    old = path.read_bytes() if path.exists() else content
    kept = None
    if old != content and hashlib.sha256(old).hexdigest() != written.get(path.name):
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in itertools.count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
    write_whole(path, content)
    written[path.name] = hashlib.sha256(content).hexdigest()
    write_whole(manifest, json.dumps(written).encode())
    return kept
