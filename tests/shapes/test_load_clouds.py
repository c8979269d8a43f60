import io

import numpy as np
import pypcd4
import pytest

from grasp_edu import GraspError, shapes
from tests.shapes.meshes import saved

POINTS, INWARD = shapes.Sphere(0.0405).sample(30)
TABLE = np.hstack([1000 * POINTS, -INWARD])
COLOURS = np.arange(90).reshape(30, 3)


def rows(table=TABLE, between=" ", number="{:.6f}"):
    return "".join(between.join(map(number.format, row)) + "\n" for row in table)


def ply(table, form="ascii"):
    names = ["x", "y", "z", "nx", "ny", "nz"][: table.shape[1]]
    properties = "".join(f"property float {name}\n" for name in names)
    header = f"ply\nformat {form} 1.0\nelement vertex {len(table)}\n{properties}"
    header += "element face 0\nproperty list uchar int vertex_indices\nend_header\n"
    body = (
        rows(table).encode() if form == "ascii" else table.astype(">f4" if "big" in form else "<f4").tobytes()
    )
    return header.encode() + body


def pcd(table, encoding="ascii", **metadata):
    names = ["x", "y", "z", "normal_x", "normal_y", "normal_z"][: table.shape[1]]
    cloud = pypcd4.PointCloud.from_points(table, names, [np.float32] * len(names))
    cloud.metadata = cloud.metadata.model_copy(update=metadata)
    cloud.save(stream := io.BytesIO(), pypcd4.Encoding(encoding))
    return stream.getvalue()


WITH_NORMALS = {
    "ascii.pcd": pcd(TABLE),
    "windows.pcd": pcd(TABLE).replace(b"\n", b" \r\n"),
    "binary.pcd": pcd(TABLE, "binary"),
    "compressed.pcd": pcd(np.vstack([TABLE, np.full((300, 6), np.nan)]), "binary_compressed"),
    "normals.off": "NOFF\n30 0 0\n" + rows(),
    "spaces.xyz": rows(),
    "tabs.XYZ": rows(between="\t"),
    "commas.xyz": rows(between=","),
    "commas and spaces.xyz": rows(between=", "),
    "quoted.xyz": rows(between=",", number='"{:.6f}"'),
    "exponents.xyz": rows(number="{:+.7E}"),
    "german.xyz": rows(between=";").replace(".", ","),
    "decimal commas.xyz": rows().replace(".", ","),
    "windows.xyz": "\ufeff" + rows().replace("\n", "\r\n") + "\r\n",
    "titled.xyz": ("# Größe, scan 2\n\n30\n//X Y Z Nx Ny Nz\n" + rows()).encode("latin-1"),
    "numbered.xyz": "id,x (mm),y (mm),z (mm),nx,ny,nz\n" + rows(np.c_[range(30), TABLE], ","),
    "numbered with no heading.xyz": rows(np.c_[range(1, 31), TABLE]),
    "pandas.xyz": ",x,y,z,nx,ny,nz\n" + rows(np.c_[range(30, 0, -1), TABLE], ","),
    "pandas with no names.xyz": ",0,1,2,3,4,5\n" + rows(np.c_[range(30), TABLE], ","),
    "pandas with no names or index.xyz": "0,1,2,3,4,5\n" + rows(between=","),
    "paraview.xyz": '"Normals:0","Normals:1","Normals:2","Points:0","Points:1","Points:2"\n'
    + rows(np.roll(TABLE, 3, axis=1), ","),
    "unseen pixels as zeros.xyz": "0 0 0 0 0 1\n" * 10 + rows(),
    "colours between.xyz": rows(np.c_[TABLE[:, :3], COLOURS, TABLE[:, 3:]]),
    "unseen pixels.xyz": "nan nan nan nan nan nan\n" + rows(),
    "ascii.ply": ply(TABLE),
    "little.ply": ply(TABLE, "binary_little_endian"),
    "big.ply": ply(TABLE, "binary_big_endian"),
    "one has no normal.ply": ply(np.vstack([TABLE, [1, 2, 3, 0, 0, 0]])),
}
WITHOUT = {
    "bare.pcd": pcd(TABLE[:, :3]),
    "bare.xyz": rows(TABLE[:, :3]),
    "brightness.xyz": rows(np.c_[TABLE[:, :3], range(30)]),
    "colours.xyz": rows(np.c_[TABLE[:, :3], COLOURS]),
    "all red.xyz": rows(np.c_[TABLE[:, :3], [[1, 0, 0]] * 30]),
    "bare.ply": ply(TABLE[:, :3]),
    "zero normals.ply": ply(TABLE * [1, 1, 1, 0, 0, 0]),
}


@pytest.mark.parametrize("name", WITH_NORMALS | WITHOUT)
def test_points_load_alike_and_their_normals_are_turned_inward(tmp_path, name):
    cloud = shapes.load(saved(tmp_path, name, (WITH_NORMALS | WITHOUT)[name]), "mm")
    assert cloud.points == pytest.approx(POINTS, abs=1e-8)
    assert cloud.normals == (None if name in WITHOUT else pytest.approx(INWARD, abs=1e-5))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xyz", "x y z\n1 2 3\n\n4 5\n", "Line 4 of a.xyz should hold 3 numbers, but it is '4 5'"),
        ("a.xyz", "1 2 3\n4 five 6\n", "Line 2 .* '4 five 6'"),
        ("a.xyz", "1 2\n3 4\n", "rows of x, y and z"),
        ("a.xyz", "3\nwater\nO 0 0 0\nH 1 0 0\nH 0 1 0\n", "rows of x, y and z"),
        ("a.xyz", "1 2 oops\n1 2 3\n4 5 6\n", "Line 1 "),
        ("a.xyz", "x,y,z\n#REF!,2,3\n4,5,6\n", "Line 2 "),
        ("a.xyz", ",2,3\n4,5,6\n", "Line 1 "),
        ("a.xyz", "nan nan nan\n", "no points"),
        ("a.ply", ply(TABLE[:0]), "no points"),
        ("a.ply", ply(TABLE)[:-200], "promises 30 rows"),
        ("a.xyz", rows(), "states no units"),
        ("a.pcd", pcd(TABLE), "states no units"),
        ("a.pcd", pcd(TABLE, "binary")[:-48], "promises 30 points, not 28"),
        ("a.pcd", pcd(TABLE).replace(b"POINTS 30", b"POINTS 31"), "promises 31 points, not 30"),
        ("a.pcd", pcd(TABLE).replace(b"POINTS 30", b"POINTS 6000000"), "limit is 5,000,000"),
        ("a.pcd", pcd(TABLE).replace(b"FIELDS x", b"FIELDS u"), "do not include x, y and z"),
        ("a.pcd", pcd(TABLE)[:50], "no complete header"),
    ],
    ids=range(17),
)
def test_what_is_no_cloud_is_refused(tmp_path, name, content, message):
    with pytest.raises(GraspError, match=message):
        shapes.load(saved(tmp_path, name, content))


@pytest.mark.parametrize(
    ("shift", "metadata", "camera"),
    [
        (0, {"viewpoint": (100, 0, 500, 0, 1, 0, 0)}, [0.1, 0, 0.5]),
        (500, {"width": 6, "height": 5}, [0, 0, 0]),
        (0, {"width": 6, "height": 5}, None),
        (500, {}, None),
    ],
    ids=["a stated pose", "a depth image", "points all round the origin", "only the default pose"],
)
def test_a_pcd_file_says_where_its_camera_was(tmp_path, shift, metadata, camera):
    cloud = shapes.load(saved(tmp_path, "a.pcd", pcd(TABLE[:, :3] + [0, 0, shift], **metadata)), "mm")
    assert [view.position.tolist() for view in cloud.views] == ([camera] if camera else [])
