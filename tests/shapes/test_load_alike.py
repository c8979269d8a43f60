"""One part, saved in every ordinary way, loads as that part."""

import io
import logging
import re
import struct
import zipfile

import numpy as np
import pytest
import trimesh

from grasp_edu import GraspError, shapes
from grasp_edu.shapes import parts
from tests.shapes.meshes import saved, stl, triangles_of

PART = parts.bracket(0.1005, 0.0405).moved(shift=(0.0105, -0.02, 0.03))
MM = trimesh.Trimesh(1000 * PART.vertices, PART.faces, process=False)
BINARY, ASCII = stl(1000 * triangles_of(PART)), MM.export(file_type="stl_ascii")
PLY = MM.export(file_type="ply", encoding="ascii").decode()
# The bracket is an L at two heights: as polygons, it is two concave hexagons and six quads.
OUTLINE = np.array([(1, 0.12), (0.12, 0.12), (0.12, 0.7), (0, 0.7), (0, 0), (1, 0)]) * 100.5 + (10.5, -20)
CORNERS = [(x, y, z) for z in (30, 70.5) for x, y in OUTLINE.tolist()]
POLYGONS = [[0, 5, 4, 3, 2, 1], list(range(6, 12))]
POLYGONS += [[k, (k + 1) % 6, (k + 1) % 6 + 6, k + 6] for k in range(6)]


def obj(corner="{}", vertices=MM.vertices, faces=MM.faces, first=1):
    lines = ["v {:.6f} {:.6f} {:.6f}".format(*vertex) for vertex in vertices]
    lines += ["f " + " ".join(corner.format(index + first) for index in face) for face in faces]
    return "\n".join(lines) + "\n"


def ply_of_polygons():
    header = re.sub(r"face \d+", "face 8", PLY.partition("end_header")[0])
    rows = [*CORNERS, *([len(polygon), *polygon] for polygon in POLYGONS)]
    return header + "end_header\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def binary_ply_of_polygons(order="<", name="little"):
    """As Blender writes it, but with texture coordinates and a flag on each face too."""
    header = (
        f"ply\nformat binary_{name}_endian 1.0\nelement vertex 12\nproperty double x\nproperty double y\n"
        "property double z\nelement face 8\nproperty uchar flag\nproperty list uchar uint vertex_indices\n"
        "property list int float texcoord\nelement edge 1\nproperty short a\nend_header\n"
    )
    faces = [
        struct.pack(f"{order}BB{n}Ii{2 * n}f", 7, n, *polygon, 2 * n, *[0.5] * 2 * n)
        for polygon in POLYGONS[::-1]
        for n in [len(polygon)]
    ]
    return header.encode() + np.array(CORNERS, f"{order}f8").tobytes() + b"".join(faces) + bytes(2)


def off(start="OFF\n", after_corner="", after_face=""):
    rows = ["{} {} {}".format(*corner) + after_corner for corner in CORNERS]
    rows += [" ".join(map(str, [len(polygon), *polygon])) + after_face for polygon in POLYGONS]
    return f"{start}12 8 0\n" + "\n".join(rows) + "\n"


def in_groups():
    lines = obj().splitlines()
    return "\n".join([*lines[:20], "o lid", "g top", "usemtl red", *lines[20:26], "usemtl blue", *lines[26:]])


WAYS = {
    "binary.stl": BINARY,
    "UPPER.STL": BINARY,
    "größe (1).v2.Stl": BINARY,
    "header says solid.stl": b"solid bracket".ljust(80) + BINARY[80:],
    "a newline after.stl": BINARY + b"\r\n",
    "ascii.stl": ASCII,
    "capitals.stl": ASCII.upper(),
    "awkward name.stl": ASCII.replace("solid", "solid solid vertex normal, 2"),
    "two solids.stl": ASCII.replace("endfacet", "endfacet\nendsolid a\nsolid b", 1),
    "latin-1.stl": ASCII.replace("solid", "solid Größe").encode("latin-1"),
    "plain.obj": obj(),
    "textured.obj": "mtllib absent.mtl\nusemtl a\nvt 0 0\nvn nan nan nan\n" + obj("{}/1/1"),
    "normals.obj": "vn 0 0 1\n" + obj("{}//1"),
    "coloured.obj": re.sub(r"(?m)^(v .*)", r"\1 0.5 0.5 1", obj()),
    "groups.obj": in_groups(),
    "comments.obj": ("# Größe, f 1 2 3\n" + obj().replace("\n", " # é\n")).encode("latin-1"),
    "continued.obj": obj().replace("\nf ", "\nf \\\n"),
    "polygons.obj": obj(vertices=CORNERS, faces=POLYGONS),
    "counting back.obj": "".join(obj("{}", triangle, [[0, 1, 2]], first=-3) for triangle in MM.triangles),
    "binary.ply": MM.export(file_type="ply"),
    "latin-1.ply": MM.export(file_type="ply").replace(b"ply\n", b"ply\ncomment Gr\xf6\xdfe\n", 1),
    "textured.ply": PLY.replace("element", "comment TextureFile absent.png\nelement", 1),
    "polygons.ply": ply_of_polygons(),
    "little polygons.ply": binary_ply_of_polygons(),
    "big polygons.ply": binary_ply_of_polygons(">", "big"),
    "triangles.off": MM.export(file_type="off"),
    "polygons.off": off(),
    "coloured.off": off("# a comment\nCOFF\n# another\n", " 255 0 0 255", " 0.5 0.5 0.5"),
    "one line.off": off("OFF"),
    "no keyword.off": off(""),
}
HABITS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: text.replace("\n", " \n\n"),
    "indented": lambda text: text.replace("\n", "\n  "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "decimal commas": lambda text: text.replace(".", ","),
    "no last newline": str.strip,
}
for suffix, text in {"stl": ASCII, "obj": obj(), "ply": PLY, "off": off()}.items():
    WAYS |= {f"{name}.{suffix}": habit(text) for name, habit in HABITS.items()}


def assert_is_the_part(mesh):
    assert mesh.watertight
    assert mesh.centroid == pytest.approx(PART.centroid, abs=1e-7)
    for name in ("volume", "area", "extents"):
        assert getattr(mesh, name) == pytest.approx(getattr(PART, name), rel=1e-6)


@pytest.mark.parametrize("name", WAYS)
def test_a_file_with_no_units_loads_alike(tmp_path, caplog, capfd, name):
    caplog.set_level(logging.DEBUG)
    assert_is_the_part(shapes.load(saved(tmp_path, name, WAYS[name]), "mm"))
    assert not caplog.records and capfd.readouterr() == ("", "")


def test_a_polygon_with_a_slit_to_its_hole_keeps_the_hole(tmp_path):
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    corners = [(*point, z) for z in (0, 1) for point in (*(2 * square), *square)]
    face = np.array([0, 1, 2, 3, 0, 4, 7, 6, 5, 4])
    walls = [np.add(ring, [k, (k + 1) % 4, (k + 1) % 4 + 8, k + 8]) for ring in (0, 4) for k in range(4)]
    mesh = shapes.load(saved(tmp_path, "washer.obj", obj("{}", corners, [face, face + 8, *walls])), "m")
    assert mesh.watertight and (mesh.volume, mesh.area) == pytest.approx((12, 48))


def scene(metres):
    """The part, mirrored and turned in its own node, and put right by that node and its parent."""
    inner = trimesh.transformations.euler_matrix(0.3, 0.5, 0.7) @ np.diag([-2, 2, 2, 1])
    outer = trimesh.transformations.translation_matrix(np.array([0.1, 0.2, 0.3]) / metres)
    mesh = trimesh.Trimesh(PART.vertices / metres, PART.faces).apply_transform(np.linalg.inv(outer @ inner))
    whole = trimesh.Scene()
    whole.graph.update("parent", matrix=outer)
    whole.add_geometry(mesh, parent_node_name="parent", transform=inner)
    return whole


@pytest.mark.parametrize(
    ("unit", "metres"),
    [("micron", 1e-6), ("centimeter", 0.01), ("inch", 0.0254), ("foot", 0.3048), ("", 0.001)],
)
def test_3mf_states_its_units_and_places_its_objects(tmp_path, unit, metres):
    exported = zipfile.ZipFile(io.BytesIO(scene(metres).export(file_type="3mf")))
    with zipfile.ZipFile(tmp_path / "part.3MF", "w") as archive:
        for name in exported.namelist():
            archive.writestr(
                name, exported.read(name).decode().replace('unit="millimeter"', unit and f'unit="{unit}"')
            )
    assert_is_the_part(shapes.load(tmp_path / "part.3MF"))


def test_glb_is_in_metres_and_places_its_nodes(tmp_path):
    path = saved(tmp_path, "part.glb", scene(1).export(file_type="glb"))
    assert_is_the_part(shapes.load(path))
    assert_is_the_part(shapes.load(path, "m"))
    with pytest.raises(GraspError, match=r"100.5 × 70.35 × 40.5 mm, but .* Leave units out.*scaled\(0.01\)"):
        shapes.load(path, "cm")
    assert shapes.load(path).scaled(0.01).extents == pytest.approx(PART.extents / 100)


def test_a_written_stl_comes_back_and_never_replaces_another_file(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert PART.to_stl("~/part.stl") == PART.to_stl(tmp_path / "part.stl") == tmp_path / "part.stl"
    with pytest.raises(GraspError, match="exists already"):
        parts.nut().to_stl("~/part.stl")
    with pytest.raises(GraspError, match=r"must end in \.stl"):
        PART.to_stl("~/part.obj")
    assert_is_the_part(shapes.load("~/part.stl", units="mm"))
