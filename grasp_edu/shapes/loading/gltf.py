"""GLB files, which trimesh reads.

A feature that changes the geometry, but that trimesh ignores, is refused.
"""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import trimesh

from ...errors import GraspError
from .contents import Triangles, check_faces, placed, together, total_of_copies
from .files import unreadable
from .units import METRES

_TRIANGLES, _STRIP, _FAN = 4, 5, 6

# These extensions describe appearance, sound, behaviour or metadata. The last two are checked separately.
_HARMLESS = re.compile(
    r"\w+?_(materials_(?!displace)|texture_|lights_|xmp|audio|physics_|animation_pointer|interactivity)\w*"
    r"|EXT_(mesh_features|instance_features|structural_metadata|mesh_manifold)|MSFT_lod|CESIUM_primitive_outline"
    r"|KHR_(implicit_shapes|node_hoverability|node_selectability|node_visibility|mesh_quantization)"
)
_COMPRESSED = "is compressed with Draco or meshopt. Export it without compression"
_KNOWN_TO_CHANGE = {
    "KHR_draco_mesh_compression": _COMPRESSED,
    "EXT_meshopt_compression": _COMPRESSED,
    "KHR_meshopt_compression": _COMPRESSED,
    "EXT_mesh_gpu_instancing": "places copies with EXT_mesh_gpu_instancing. Export it without GPU instances",
    "CESIUM_RTC": "is moved by the extension CESIUM_RTC. Export it without that extension",
    "KHR_materials_displacement": "is shaped by KHR_materials_displacement. Export it as STL",
}


def read_glb(path: Path) -> Triangles:
    return glb_triangles(path, path.read_bytes())


def glb_triangles(path: Path, data: bytes) -> Triangles:
    """The triangles in the bytes of a GLB. The path only names the file in errors."""
    file_length = int.from_bytes(data[8:12], "little")
    if not data.startswith(b"glTF") or file_length > len(data):
        raise unreadable(path, "it is cut short, or is not binary glTF")
    json_length = int.from_bytes(data[12:16], "little")
    header = json.loads(data[20 : 20 + json_length])
    check_faces(path, _count_faces(header))
    reasons = [*_unsupported_extensions(header), *_unsupported_features(header)]
    if reasons:
        raise GraspError(f"{path.name} {reasons[0]}.")

    # trimesh is handed bytes and no path, so that the file cannot lead it to another.
    scene = trimesh.load_scene(
        io.BytesIO(data), "glb", process=False, skip_materials=True, merge_primitives=True
    )
    objects = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        mesh = scene.geometry.get(name)
        if isinstance(mesh, trimesh.Trimesh):
            objects.append(placed((mesh.vertices, mesh.faces), matrix))
    # An object inside another object is no cavity, but a single mesh is often wound carelessly.
    return Triangles(*together(path, objects), METRES["m"], winding_is_reliable=len(objects) > 1)


def _count_faces(header: dict[str, Any]) -> int:
    """The faces that the meshes define or that the scene shows, whichever is more."""

    def faces_of(primitive: dict[str, Any]) -> int:
        accessor = primitive.get("indices", primitive["attributes"]["POSITION"])
        corners = header["accessors"][accessor]["count"]
        faces_by_mode = {_TRIANGLES: corners // 3, _STRIP: corners - 2}
        return faces_by_mode.get(primitive.get("mode", _TRIANGLES), 0)

    faces = [sum(map(faces_of, mesh["primitives"])) for mesh in header.get("meshes", [])]
    nodes = header.get("nodes", [])
    shown = total_of_copies(
        header.get("scenes", [{}])[header.get("scene", 0)].get("nodes", []),
        children=lambda node: nodes[node].get("children", []),
        size=lambda node: faces[nodes[node]["mesh"]] if "mesh" in nodes[node] else 0,
    )
    return max(sum(faces), shown)


def _primitives(header: dict[str, Any]) -> list[dict[str, Any]]:
    return [primitive for mesh in header.get("meshes", []) for primitive in mesh["primitives"]]


def _unsupported_extensions(header: dict[str, Any]) -> Iterator[str]:
    """An unknown extension may change the geometry if it is required, or is attached to the geometry."""
    kinds = ("scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers")
    owners = [owner for kind in kinds for owner in header.get(kind, [])] + _primitives(header)
    names = [name for owner in owners for name in owner.get("extensions", {})]
    names += header.get("extensionsRequired", [])
    names += [name for name in header.get("extensionsUsed", []) if name in _KNOWN_TO_CHANGE]
    for name in dict.fromkeys(names):
        if not _HARMLESS.fullmatch(name):
            unknown = (
                f"uses the extension {name!r}, which may change its shape. Export it without that extension"
            )
            yield _KNOWN_TO_CHANGE.get(name, unknown)


def _unsupported_features(header: dict[str, Any]) -> Iterator[str]:
    save_again = "Open it in Blender, and export it as STL"
    if not all(buffer.get("uri", "data:").startswith("data:") for buffer in header.get("buffers", [])):
        yield "keeps its triangles in another file. Export it as one whole GLB"

    nodes = header.get("nodes", [])
    parent_counts = Counter(child for node in nodes for child in node.get("children", []))
    if any(count > 1 for count in parent_counts.values()):
        yield f"has a node with two parents, which glTF does not allow. {save_again}"
    for node in nodes:
        mesh = header["meshes"][node["mesh"]] if "mesh" in node else {}
        if "skin" in node:
            yield f"is posed by a skeleton (a skin). {save_again}"
        if any(node.get("weights", mesh.get("weights", []))):
            yield f"is shaped by morph targets (shape keys). {save_again}"
        if "camera" in node and (mesh or node.get("children")):
            yield "has an object that is attached to a camera. Export it without cameras"
        if not node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible", True):
            yield "hides an object with KHR_node_visibility. Export only the visible objects"

    for primitive in _primitives(header):
        if primitive.get("mode") == _FAN:
            yield "holds triangle fans. Open it in Blender, and export it again"
        for index in (primitive["attributes"]["POSITION"], primitive.get("indices")):
            accessor = header["accessors"][index] if index is not None else {}
            if "sparse" in accessor:
                yield f"moves some of its corners with a sparse accessor. {save_again}"
            if accessor.get("normalized"):
                yield "packs its corners with KHR_mesh_quantization. Export it without quantization"
