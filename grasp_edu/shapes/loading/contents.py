"""What the readers of solids and clouds share: their results, counting faces, and joining the pieces."""

import functools
import io
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from ..._validation import Floats, Indices
from ..mesh import MAX_FACES
from ..uniting import Piece
from .files import too_large, unreadable

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Triangles:
    vertices: Floats
    faces: Indices
    #: The metres in one of the file's units, if it says.
    stated: float | None = None
    #: If true, a shell inside another is a cavity only if it is wound like one. If false, it always is.
    winding_is_reliable: bool = False


@dataclass(frozen=True)
class Points:
    points: Floats
    #: They point out of the object, as every scanner writes them.
    outward: Floats | None = None
    #: The position of the camera that saw them, if the file says.
    viewpoint: Floats | None = None


def plain_text(data: bytes) -> str:
    """The text, with plain line ends and spaces. In these formats a comma can only be a decimal point."""
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace").read()
    return text.replace("\t", " ").replace(",", ".")


def check_faces(path: Path, count: int) -> None:
    if count > MAX_FACES:
        raise too_large(path, count, MAX_FACES, "faces")


def total_of_copies(
    roots: Iterable[Node], children: Callable[[Node], Iterable[Node]], size: Callable[[Node], int]
) -> int:
    """Add up the sizes in a tree without expanding it, since copies of copies can stand for billions."""

    @functools.cache
    def total(node: Node) -> int:
        return size(node) + sum(map(total, children(node)))

    return sum(map(total, roots))


def placed(piece: Piece, matrix: Floats) -> Piece:
    """The piece, moved by a 4 × 4 matrix. The normals of a mirror image still point outward."""
    vertices, faces = piece
    is_mirrored = np.linalg.det(matrix[:3, :3]) < 0
    return vertices @ matrix[:3, :3].T + matrix[:3, 3], faces[:, ::-1] if is_mirrored else faces


def together(path: Path, pieces: Sequence[Piece]) -> Piece:
    """Check the pieces, and put them into one list of vertices and one list of faces."""
    check_faces(path, sum(len(faces) for _, faces in pieces))
    vertices = [np.empty((0, 3))]
    faces = [np.empty((0, 3), dtype=np.intp)]
    count = 0
    for corners, triples in pieces:
        if triples.size and not 0 <= triples.min() <= triples.max() < len(corners):
            raise unreadable(path, "a face uses a corner that is not in the file")
        vertices.append(np.asarray(corners).reshape(-1, 3))
        faces.append(np.asarray(triples, dtype=np.intp).reshape(-1, 3) + count)
        count += len(corners)
    return np.vstack(vertices), np.vstack(faces)
