"""No feature or extension of glTF changes the geometry without being applied or refused."""

import json
import struct

import numpy as np
import pytest
from pytest import approx

from grasp_edu import GraspError, shapes
from tests.shapes.meshes import box, saved

# A cube of 2 m, whose corners are 16-bit integers with padding, as KHR_mesh_quantization stores them.
CORNERS = np.pad(box(2).reshape(-1, 3), [(0, 0), (0, 1)]).astype("<i2").tobytes()


@pytest.fixture
def glb(tmp_path):
    def write(node=None, mesh=None, primitive=None, accessor=None, **entries):
        positions = {"bufferView": 0, "componentType": 5122, "count": 36, "type": "VEC3"}
        header = {
            "asset": {"version": "2.0"},
            "extensionsRequired": ["KHR_mesh_quantization"],
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": [0.01, 0.02, 0.03]} | (node or {})],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}} | (primitive or {})]} | (mesh or {})],
            "accessors": [positions | (accessor or {})],
            "bufferViews": [{"buffer": 0, "byteLength": len(CORNERS), "byteStride": 8}],
            "buffers": [{"byteLength": len(CORNERS)}],
        }
        text = json.dumps(header | entries).encode()
        chunks = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(CORNERS), b"BIN")
            + CORNERS
        )
        return saved(tmp_path, "part.glb", struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)

    return write


def extension(name, **content):
    return {"extensions": {name: content}}


HARMLESS = {
    "nothing": {},
    "appearance": {
        "extensionsRequired": ["KHR_materials_unlit", "KHR_texture_transform", "EXT_texture_webp"]
    },
    "a light": {"node": extension("KHR_lights_punctual", light=0)},
    "variants": {"primitive": extension("KHR_materials_variants", mappings=[])},
    "an optional one that is not on the geometry": {
        "extensionsUsed": ["ACME_notes"],
        **extension("ACME_notes"),
    },
    "a visible node": {"node": extension("KHR_node_visibility", visible=True)},
    "unused shape keys": {"mesh": {"weights": [0]}, "primitive": {"targets": [{"POSITION": 0}]}},
    "an absent texture": {"images": [{"uri": "absent.png"}]},
    "a solid inside": {
        "node": {},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "scale": [0.01, 0.02, 0.03]}, {"mesh": 0, "scale": [-0.005, 0.005, 0.005]}],
    },
}


@pytest.mark.parametrize("name", HARMLESS)
def test_what_leaves_the_shape_alone_loads(glb, name):
    part = shapes.load(glb(**HARMLESS[name]))
    assert (*part.extents, part.volume) == approx((0.02, 0.04, 0.06, 48e-6))


DOUBLING = [{"children": [level + 1] * 2} for level in range(40)] + [{"mesh": 0}]
REFUSED = {
    "without compression": {"extensionsRequired": ["KHR_draco_mesh_compression"]},
    "Draco": {"primitive": extension("KHR_draco_mesh_compression")},
    "meshopt": {"extensionsUsed": ["EXT_meshopt_compression"]},
    "GPU instances": {"node": extension("EXT_mesh_gpu_instancing", attributes={"TRANSLATION": 0})},
    "CESIUM_RTC": {"extensionsUsed": ["CESIUM_RTC"]},
    "KHR_node_visibility": {"node": extension("KHR_node_visibility", visible=False)},
    "without quantization": {"accessor": {"normalized": True}},
    "'ACME_required'": {"extensionsRequired": ["ACME_required"]},
    "'ACME_bend'": {"mesh": extension("ACME_bend")},
    "sparse accessor": {"accessor": {"sparse": {"count": 1}}},
    "morph targets": {"mesh": {"weights": [0.5]}},
    "shape keys": {"mesh": {"weights": [0]}, "node": {"weights": [1]}},
    "skeleton": {"node": {"skin": 0}},
    "triangle fans": {"primitive": {"mode": 6}},
    "attached to a camera": {"node": {"camera": 0}},
    "in another file": {"buffers": [{"uri": "other.bin", "byteLength": 1000}]},
    "two parents": {"nodes": DOUBLING[:1] + DOUBLING[-1:]},
    "faces, and the limit": {"nodes": DOUBLING},
    "contains itself": {"node": {"children": [0]}},
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_would_change_the_shape_is_refused_by_name(glb, words):
    with pytest.raises(GraspError, match=f"part.glb .*{words}"):
        shapes.load(glb(**REFUSED[words]))
