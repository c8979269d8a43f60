"""PLY files, whose header describes tables that NumPy can read directly.

trimesh is not used, because it cannot read a binary file that mixes polygons of several sizes, which is
what Blender writes, and because it covers the notches of concave polygons.
"""

import re
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import GraspError
from ..cloud import MAX_POINTS
from .contents import Points, Triangles, check_faces, plain_text, together
from .files import too_large, unreadable
from .polygons import triangulated

# The `struct` code for each of PLY's types of number.
_TYPES = {
    "char": "b",
    "uchar": "B",
    "short": "h",
    "ushort": "H",
    "int": "i",
    "uint": "I",
    "float": "f",
    "double": "d",
    "int8": "b",
    "uint8": "B",
    "int16": "h",
    "uint16": "H",
    "int32": "i",
    "uint32": "I",
    "int64": "q",
    "uint64": "Q",
    "float16": "e",
    "float32": "f",
    "float64": "d",
}
_BYTE_ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}


class _Column(NamedTuple):
    name: str
    value: struct.Struct
    #: For a list, the type of the number before it, which gives its length.
    length: struct.Struct | None = None


class _Element(NamedTuple):
    rows: int
    columns: list[_Column]


def read_ply(path: Path) -> Triangles | Points:
    parts = re.split(rb"[\r\n][ \t]*end_header[ \t]*(?:\r\n|\n|\r)", path.read_bytes(), maxsplit=1)
    if len(parts) < 2:
        raise unreadable(path, "it has no complete header")
    encoding, elements = _header(plain_text(parts[0]))
    counts = defaultdict(int, {name: element.rows for name, element in elements.items()})
    check_faces(path, counts["face"])
    if counts["tristrips"]:
        raise GraspError(f"{path.name} holds triangle strips. Open it in MeshLab, and save it again.")
    if counts["vertex"] > MAX_POINTS and not counts["face"]:
        raise too_large(path, counts["vertex"], MAX_POINTS, "points")
    if not counts["vertex"]:
        return Points(np.empty((0, 3)))

    data = _text_as_doubles(path, parts[1], sum(counts.values())) if encoding == "ascii" else parts[1]
    tables, offset = {}, 0
    for name, element in elements.items():
        tables[name], offset = _tables(data, offset, element)
    left_over = data[offset:] if encoding == "ascii" else data[offset:].strip()
    if left_over:
        raise unreadable(path, "it holds more numbers than its header describes")

    (table,) = tables["vertex"]
    vertices = np.column_stack([table[axis] for axis in "xyz"]).astype(float)
    if not counts["face"]:
        if not {"nx", "ny", "nz"} <= set(table.dtype.names or ()):
            return Points(vertices)
        return Points(vertices, np.column_stack([table[f"n{axis}"] for axis in "xyz"]).astype(float))
    lists = [column.name for column in elements["face"].columns if column.length]
    corners = next((name for name in lists if name.startswith("vertex_ind")), lists[0])
    faces = [triangulated(vertices, table[corners].astype(np.intp)) for table in tables["face"]]
    return Triangles(*together(path, [(vertices, np.vstack(faces))]))


def _header(text: str) -> tuple[str, dict[str, _Element]]:
    """The file's encoding, and its elements in order. In a text file, every number is read as a double."""

    def number(kind: str) -> struct.Struct:
        return struct.Struct(_BYTE_ORDERS[encoding] + ("d" if encoding == "ascii" else _TYPES[kind]))

    encoding, elements = "", {}
    for line in text.splitlines():
        match line.split():
            case ["format", encoding, _]:
                pass
            case ["element", name, rows]:
                element = elements[name] = _Element(int(rows), [])
            case ["property", "list", length, kind, name]:
                element.columns.append(_Column(name, number(kind), number(length)))
            case ["property", kind, name]:
                element.columns.append(_Column(name, number(kind)))
    return encoding, elements


def _text_as_doubles(path: Path, body: bytes, promised: int) -> bytes:
    text = plain_text(body)
    if (rows := sum(1 for row in text.splitlines() if row.strip())) != promised:
        raise unreadable(path, f"its header promises {promised:,} rows, not {rows:,}")
    return np.fromstring(text, sep=" ").tobytes()


def _tables(data: bytes, offset: int, element: _Element) -> tuple[list[NDArray[Any]], int]:
    """An element's rows, and the offset after them. There is a table for each length of their lists."""
    if not element.rows:
        return [], offset
    # Usually every row is laid out like the first, and then NumPy can read them all at once.
    lengths, size = _measure_row(data, offset, element.columns)
    if offset + element.rows * size <= len(data):
        table = np.frombuffer(data, _row_type(element.columns, lengths), element.rows, offset)
        lists = [column.name for column in element.columns if column.length]
        if all(
            (table[f"{name} length"] == length).all() for name, length in zip(lists, lengths, strict=True)
        ):
            return [table], offset + table.nbytes

    rows = defaultdict(list)
    for _ in range(element.rows):
        lengths, size = _measure_row(data, offset, element.columns)
        end = offset + size
        rows[lengths].append(data[offset:end])
        offset = end
    return [np.frombuffer(b"".join(rows[key]), _row_type(element.columns, key)) for key in rows], offset


def _measure_row(data: bytes, start: int, columns: list[_Column]) -> tuple[tuple[int, ...], int]:
    """The length of each list in the row that starts here, and the row's size in bytes."""
    lengths, end = [], start
    for column in columns:
        if column.length:
            lengths.append(int(column.length.unpack_from(data, end)[0]))
            end += column.length.size + lengths[-1] * column.value.size
        else:
            end += column.value.size
    if not start < end <= len(data):
        raise EOFError("A row reaches past the end of the file.")
    return tuple(lengths), end - start


def _row_type(columns: list[_Column], lengths: tuple[int, ...]) -> np.dtype[Any]:
    fields: list[Any] = []
    remaining = iter(lengths)
    for name, value, length in columns:
        if length:
            fields += [(f"{name} length", length.format), (name, value.format, (next(remaining),))]
        else:
            fields.append((name, value.format))
    return np.dtype(fields)
