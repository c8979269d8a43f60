"""STL, OBJ and OFF files. trimesh is handed bytes and no path, so that a file cannot lead it to another.

Each reader checks the size first, and tidies what trimesh would trip over or misread.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import trimesh

from ..._validation import Floats, Indices
from ..cloud import MAX_POINTS
from .contents import Points, Triangles, check_faces, plain_text, together
from .files import STL_FACE, STL_HEADER, stl_faces, too_large, unreadable
from .polygons import triangulated


def read_stl(path: Path) -> Triangles:
    data = path.read_bytes()
    # A binary file may start with "solid" too, but only it has zero bytes.
    if b"\0" in data[:STL_HEADER]:
        promised, present = stl_faces(data), (len(data) - STL_HEADER) // STL_FACE
        if promised != present:
            raise unreadable(path, f"its header promises {promised:,} faces, but it has {max(present, 0):,}")
        check_faces(path, promised)
        return _stl_triangles(path, data[: STL_HEADER + STL_FACE * promised])

    check_faces(path, data.count(b"endfacet"))
    text = plain_text(data).lower()
    if "endsolid" not in text[-1000:].rpartition("endfacet")[2]:
        raise unreadable(path, "it does not finish with 'endsolid', so it may be cut short")
    return _stl_triangles(path, re.sub("solid.*", "solid", text).encode())


def _stl_triangles(path: Path, data: bytes) -> Triangles:
    found = trimesh.exchange.stl.load_stl(io.BytesIO(data))
    solids = found["geometry"].values() if "geometry" in found else [found]
    return Triangles(*together(path, [(solid["vertices"], solid["faces"]) for solid in solids]))


def read_obj(path: Path) -> Triangles:
    data = path.read_bytes()
    check_faces(path, data.count(b"\nf "))
    # Only corners and faces matter. Textures, normals and materials are where files go wrong.
    lines = re.findall(r"\n *([vf] [^#\n]*)", "\n" + plain_text(data).replace("\\\n", " "))
    # The format has no end marker, so an unfinished last face is the only sign that a download broke off.
    last = lines[-1].split()[1:] if lines and lines[-1][0] == "f" else None
    if last is not None and (len(last) < 3 or last[0].count("/") != last[-1].count("/")):
        raise unreadable(path, "it is cut short in the middle of a face")
    text = re.sub(r"/\S*", "", "\n".join([*lines, ""]))
    if re.search(r"\nf(?: .*)? 0\s", text):
        raise unreadable(path, "a face uses corner 0, but OBJ's corners count from 1")
    # A negative index counts back from its own line, but trimesh counts from the end of what it is given.
    blocks = re.findall(r"(?:v .*\n)+(?:f .*\n)*", text) if re.search(r"\nf +-", text) else [text]
    pieces = [piece for block in blocks for piece in _obj_pieces(block.splitlines())]
    if not pieces:
        raise unreadable(
            path, "it has no faces, and points alone are read only from formats such as PLY or XYZ"
        )
    return Triangles(*together(path, pieces))


def _obj_pieces(lines: list[str]) -> Iterator[tuple[Floats, Indices]]:
    """trimesh keeps polygons whole only if all have the same number of corners, so they are grouped by it."""
    corners = [line for line in lines if line[0] == "v"]
    kinds = defaultdict(list)
    for line in lines:
        if line[0] == "f":
            kinds[len(line.split())].append(line)
    for polygons in kinds.values():
        found = trimesh.exchange.obj.load_obj(io.StringIO("\n".join(corners + polygons)), skip_materials=True)
        (mesh,) = found["geometry"].values()
        yield mesh["vertices"], triangulated(mesh["vertices"], mesh["faces"])


def read_off(path: Path) -> Triangles | Points:
    """trimesh is not used, because it covers notches, and does not notice a file that is cut short."""
    text = re.sub("#.*", "", plain_text(path.read_bytes()))
    # The letters before OFF announce further columns, such as colours. The counts may share its line.
    header = re.match(r"\s*(?:(?:ST)?C?(N?)OFF)?\s*(\d+) +(\d+)(?: +\d+)? *\n", text)
    if not header:
        raise unreadable(path, "it does not start with OFF and the numbers of its corners and faces")
    has_normals = bool(header[1])
    corners, faces = int(header[2]), int(header[3])
    check_faces(path, faces)
    if corners > MAX_POINTS and not faces:
        raise too_large(path, corners, MAX_POINTS, "points")
    rows = [row for row in text[header.end() :].splitlines() if row.strip()]
    if len(rows) != corners + faces:
        raise unreadable(path, f"its header promises {corners + faces:,} rows, not {len(rows):,}")
    table = np.loadtxt(rows[:corners], usecols=range(6 if has_normals else 3), ndmin=2)
    vertices = table[:, :3]
    if not faces:
        return Points(vertices, table[:, 3:] if has_normals else None)
    kinds = defaultdict(list)
    for row in rows[corners:]:
        kinds[int(row.split(maxsplit=1)[0])].append(row)
    polygons = (
        np.loadtxt(same, np.intp, usecols=range(1, size + 1), ndmin=2) for size, same in kinds.items()
    )
    triples = np.vstack([triangulated(vertices, same) for same in polygons])
    return Triangles(*together(path, [(vertices, triples)]))
