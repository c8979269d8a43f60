"""3MF files: a zip archive of XML models, whose objects are meshes or placed copies of other objects.

Neither of the usual libraries will do. trimesh drops some copies of nested components. lib3mf, the format's
reference, expands every copy before they can be counted, and rejects a whole file for one triangle that
repeats a corner. The tests compare this reader with lib3mf.
"""

import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from lxml import etree

from ..._validation import Floats
from ...errors import GraspError
from ..uniting import Piece
from .contents import Triangles, check_faces, placed, together, total_of_copies
from .files import MAX_BYTES, too_large, unreadable
from .slicers import SlicerSettings, printed
from .units import METRES

_UNITS = {
    "micron": 1e-6,
    "millimeter": METRES["mm"],
    "centimeter": METRES["cm"],
    "inch": METRES["in"],
    "foot": 12 * METRES["in"],
    "meter": METRES["m"],
}
_PATH = "{http://schemas.microsoft.com/3dmanufacturing/production/2015/06}path"
# The extensions that only add colours, spread the objects over several models, or group the triangles.
_HARMLESS = ("/core/", "/material/", "/production/2015/", "/trianglesets/")
# The elements of other extensions that add to a mesh or replace it, whether or not the file requires them.
_SHAPING = ("beamlattice", "booleanshape", "displacementmesh", "levelset", "mirrormesh")

#: An object's model within the archive, and its id there.
_Key = tuple[str, int]


@dataclass
class _Object:
    mesh: Piece | None = None
    components: list[tuple[_Key, Floats]] = field(default_factory=list)
    is_support: bool = False

    @property
    def face_count(self) -> int:
        """The faces of its own mesh, without those of its components."""
        return len(self.mesh[1]) if self.mesh else 0


@dataclass
class _ModelFile:
    metres: float
    objects: dict[int, _Object]
    build: list[tuple[_Key, Floats]]


def read_3mf(path: Path) -> Triangles:
    with zipfile.ZipFile(path) as archive:
        if (size := sum(member.file_size for member in archive.infolist())) > MAX_BYTES:
            raise too_large(path, size, MAX_BYTES, "bytes when unpacked")
        return _Package(path, archive).triangles()


class _Package:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.path, self.archive = path, archive
        self.members = {_member(name): name for name in archive.namelist()}
        self.root = self._root_model()
        self.models: dict[str, _ModelFile] = {}
        self.settings = SlicerSettings(archive)
        self.pieces: dict[_Key, list[Piece]] = {}

    def triangles(self) -> Triangles:
        models = (name for member, name in self.members.items() if member.endswith(".model"))
        check_faces(self.path, sum(self.archive.read(name).count(b"<triangle ") for name in models))
        model = self._model(self.root)
        faces = total_of_copies(
            [key for key, _ in model.build],
            children=lambda key: [child for child, _ in self._object(key).components],
            size=lambda key: self._object(key).face_count,
        )
        check_faces(self.path, faces)
        objects = [piece for key, matrix in model.build for piece in self._placed(key, matrix)]
        return Triangles(*together(self.path, objects), model.metres, winding_is_reliable=True)

    def _root_model(self) -> str:
        name = "3d/3dmodel.model"
        if "_rels/.rels" in self.members:
            parser = etree.XMLParser(resolve_entities=False)
            links = etree.fromstring(self.archive.read(self.members["_rels/.rels"]), parser)
            models = (link.get("Target") for link in links if link.get("Type", "").endswith("/3dmodel"))
            name = _member(next(models, name))
        if name not in self.members:
            raise unreadable(self.path, "it is a zip archive with no 3MF model in it")
        return name

    def _model(self, name: str) -> _ModelFile:
        if name not in self.models:
            with self.archive.open(self.members[name]) as stream:
                self.models[name] = _read_model(self.path, name, stream)
        return self.models[name]

    def _object(self, key: _Key) -> _Object:
        model, number = key
        return self._model(model).objects[number]

    def _placed(self, key: _Key, matrix: Floats) -> list[Piece]:
        if key not in self.pieces:
            self.pieces[key] = self._expanded(key)
        return [placed(piece, matrix) for piece in self.pieces[key]]

    def _expanded(self, key: _Key) -> list[Piece]:
        """The object's meshes in its own axes, and in the root model's units."""
        found = self._object(key)
        if found.is_support:
            return []
        # Slicers describe only the objects of the root model.
        number = key[1] if key[0] == self.root else None
        if found.mesh:
            scale = self._model(key[0]).metres / self._model(self.root).metres
            vertices, faces = together(self.path, [found.mesh])
            parts = self.settings.volumes(number, (scale * vertices, faces))
        else:
            parts = [
                (self.settings.role(number, child[1]), piece)
                for child, matrix in found.components
                for piece in self._placed(child, matrix)
            ]
        parts = [(role, piece) for role, piece in parts if len(piece[1])]
        return printed(self.path, parts) if self.settings.describes(number) else [piece for _, piece in parts]


def _member(name: str) -> str:
    """The names in an archive are addresses, in which letter case does not matter."""
    return unquote(name).lstrip("/").lower()


def _read_model(path: Path, name: str, stream: Any) -> _ModelFile:
    objects: dict[int, _Object] = {}
    vertices, faces = np.empty((0, 3)), np.empty((0, 3), dtype=np.intp)
    tags = [f"{{*}}{tag}" for tag in ("vertices", "triangles", "object", *_SHAPING)]
    events = etree.iterparse(stream, tag=tags, resolve_entities=False, remove_blank_text=True)
    for _, element in events:
        match element.tag.rpartition("}")[2]:
            case "vertices":
                vertices = _table(element, ("x", "y", "z"), float)
            case "triangles":
                faces = _table(element, ("v1", "v2", "v3"), int)
            case "object":
                objects[int(element.get("id"))] = _Object(
                    mesh=(vertices, faces) if len(faces) else None,
                    components=[
                        _reference(name, each) for each in element.iterfind("{*}components/{*}component")
                    ],
                    is_support=element.get("type") in ("support", "solidsupport"),
                )
                vertices, faces = vertices[:0], faces[:0]
            case extension:
                raise _unsupported(path, extension)
        element.clear()  # as XML, a large mesh would fill the memory

    root = events.root
    for prefix in root.get("requiredextensions", "").split():
        if not any(harmless in root.nsmap[prefix] for harmless in _HARMLESS):
            raise _unsupported(path, root.nsmap[prefix])
    # The standard says that a model which names no unit is in millimetres.
    if (unit := root.get("unit", "millimeter").removesuffix("s")) not in _UNITS:
        raise unreadable(path, f"its unit, {unit!r}, is not one of the standard's")
    build = [_reference(name, item) for item in root.iterfind("{*}build/{*}item")]
    return _ModelFile(_UNITS[unit], objects, build)


def _table(element: Any, names: tuple[str, ...], kind: type) -> Any:
    """A row for each of the element's children, and a column for each of these attributes."""
    columns = (element.xpath(f"*/@{name}", smart_strings=False) for name in names)
    return np.column_stack([np.fromiter(map(kind, column), kind) for column in columns])


def _reference(model: str, element: Any) -> tuple[_Key, Floats]:
    """The object that a component or a build item names, and the matrix that places it."""
    matrix = np.eye(4)
    if numbers := element.get("transform", "").split():
        matrix[:3] = np.array(numbers, dtype=float).reshape(4, 3).T
    return (_member(element.get(_PATH, model)), int(element.get("objectid"))), matrix


def _unsupported(path: Path, extension: str) -> GraspError:
    return GraspError(
        f"{path.name} uses the 3MF extension {extension!r}, which may change its shape. "
        "Export it as a plain mesh, or as STL."
    )
