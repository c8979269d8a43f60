"""What a slicer's 3MF project says about its meshes, some of which are not material.

A modifier or a support blocker only changes the print settings within it, and a negative part is cut away.
PrusaSlicer stores an object's parts as ranges of the triangles of one mesh. Bambu Studio and OrcaSlicer store
them as components. Both describe the parts in a settings file of their own.
"""

import enum
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from ...errors import GraspError
from ..mesh import Mesh
from ..uniting import Piece, combined


class Role(enum.Enum):
    MATERIAL = enum.auto()
    CUTTER = enum.auto()
    SETTINGS = enum.auto()


_ROLES = {
    **dict.fromkeys(["NegativeVolume", "negative_part"], Role.CUTTER),
    **dict.fromkeys(["ParameterModifier", "SupportBlocker", "SupportEnforcer"], Role.SETTINGS),
    **dict.fromkeys(["modifier_part", "support_blocker", "support_enforcer"], Role.SETTINGS),
}
_FILES = ("metadata/slic3r_pe_model.config", "metadata/model_settings.config")


class SlicerSettings:
    """The parts of each object, which is named by its id. A file from any other program describes none."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._objects = {
            int(element.attrib["id"]): element
            for name in archive.namelist()
            if name.lower() in _FILES
            for element in ElementTree.fromstring(archive.read(name)).iterfind("object")
        }

    def describes(self, number: int | None) -> bool:
        return number in self._objects

    def volumes(self, number: int | None, mesh: Piece) -> list[tuple[Role, Piece]]:
        """Split a mesh into PrusaSlicer's parts."""
        vertices, faces = mesh
        parts = []
        for volume in self._find(number, "volume"):
            values = {entry.get("key"): entry.get("value", "") for entry in volume.iterfind("metadata")}
            # Old versions wrote only the key "modifier".
            default = Role.SETTINGS if values.get("modifier") == "1" else Role.MATERIAL
            first, last = int(volume.attrib["firstid"]), int(volume.attrib["lastid"])
            role = _ROLES.get(values.get("volume_type", ""), default)
            parts.append((role, (vertices, faces[first : last + 1])))
        return parts or [(Role.MATERIAL, mesh)]

    def role(self, number: int | None, component: int) -> Role:
        """The role of one of Bambu Studio's parts."""
        kinds = {part.get("id"): part.get("subtype", "") for part in self._find(number, "part")}
        return _ROLES.get(kinds.get(str(component), ""), Role.MATERIAL)

    def _find(self, number: int | None, tag: str) -> list[ElementTree.Element]:
        return [] if number is None or number not in self._objects else self._objects[number].findall(tag)


def printed(path: Path, parts: list[tuple[Role, Piece]]) -> list[Piece]:
    """The solid that a slicer prints for one object: the union of its parts, without its negative parts."""
    material = [piece for role, piece in parts if role is Role.MATERIAL]
    cutters = [piece for role, piece in parts if role is Role.CUTTER]
    if not material or (len(material) == 1 and not cutters):
        return material
    try:
        return [combined([_sound(piece) for piece in material], [_sound(piece) for piece in cutters])]
    except GraspError as error:
        if not cutters:
            return material  # the user can still choose among them
        raise GraspError(f"{path.name} has a negative part that cannot be cut away. {error}") from None


def _sound(piece: Piece) -> Piece:
    mesh = Mesh(*piece)
    return mesh.vertices, mesh.faces
