"""A file that is not one solid, or not what it claims, gets an error with the cause and the way on."""

import pickle
import zipfile

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from grasp_edu import GraspError, shapes
from grasp_edu.shapes.loading import contents, files, gltf, meshes, threemf
from grasp_edu.shapes.loading.choosing_a_body import SeveralBodiesError
from grasp_edu.shapes.loading.units import UnitsNeededError
from tests.cases import repeats
from tests.shapes.meshes import ball, box, saved, stl

BLOCK = trimesh.creation.box((10, 20, 30))
FILES = {f"a.{kind}": BLOCK.export(file_type=kind) for kind in ("stl", "ply", "3mf", "glb")}
FILES["a.off"] = BLOCK.export(file_type="off").encode()
FILES["a.obj"] = BLOCK.export(file_type="obj").encode()
FILES["text.stl"] = BLOCK.export(file_type="stl_ascii").encode()
FILES["text.ply"] = BLOCK.export(file_type="ply", encoding="ascii")
LOOSE = np.random.default_rng(0).random((50, 3, 3))


def refusal(path, *args, **options):
    with pytest.raises(GraspError) as caught:
        shapes.load(path, *args, **options)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    return caught.value


def test_missing_units_are_asked_for_with_the_size_that_each_gives(tmp_path):
    error = refusal(saved(tmp_path, "a.stl", FILES["a.stl"]))
    assert isinstance(error, UnitsNeededError) and error.sizes["in"] == pytest.approx((0.254, 0.508, 0.762))
    assert "units='mm' gives 10 × 20 × 30 mm" in str(error) and "10 × 20 × 30 m\n" in str(error)
    for units, size in error.sizes.items():
        assert shapes.load(tmp_path / "a.stl", units).extents == pytest.approx(size)


def test_a_wrong_path_or_option_is_explained(tmp_path):
    path = saved(tmp_path, "Bracket.STL", FILES["a.stl"])
    assert "Did you mean 'Bracket.STL'?" in str(refusal(tmp_path / "braket.stl"))
    assert "There is no file" in str(refusal(tmp_path / "nowhere" / "a.stl"))
    assert "backslash" in str(refusal("models\bracket.stl"))
    assert "hands.load" in str(refusal(saved(tmp_path, "hand.urdf", b"<robot/>")))
    assert "is a folder" in str(refusal(tmp_path))
    assert "file's name" in str(refusal(FILES["a.stl"]))
    assert "Did you mean 'in'?" in str(refusal(path, "inch"))
    assert "Did you mean 'units'?" in str(refusal(path, unit="mm"))
    assert "whole number" in str(refusal(path, "mm", body=-1))
    assert "body=0 gives" in str(refusal(path, "mm", body=1))


REFUSED = {
    "part.STEP": ("ISO-10303-21;", "may be cut short"),
    "part.sldprt": ("1 2 3", "CAD program as STEP or STL"),
    "step.stl": ("ISO-10303-21;\nHEADER;", "Rename it to end in .step"),
    "part": ("1 2 3", "load reads .stl, .obj"),
    "nothing.obj": ("", "is empty"),
    "no faces.stl": (bytes(84), "is empty"),
    "no facets.stl": ("solid a\nendsolid a\n", "is empty"),
    "pointer.glb": ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"),
    "page.stl": ("\n\n<!DOCTYPE html>\n<html>", "web page"),
    "ply.stl": (FILES["a.ply"], "Rename it to end in .ply"),
    "obj.stl": (FILES["a.obj"], "Rename it to end in .obj"),
    "glb.obj": (FILES["a.glb"], "Rename it to end in .glb"),
    "3mf.stl": (FILES["a.3mf"], "Rename it to end in .3mf"),
    "text stl.ply": (FILES["text.stl"], "Rename it to end in .stl"),
    "binary stl.obj": (FILES["a.stl"], "Rename it to end in .stl"),
    "wide.obj": (FILES["a.obj"].decode().encode("utf-16"), "as UTF-8"),
    "wide.stl": (FILES["text.stl"].decode().encode("utf-16"), "as UTF-8"),
    "short.stl": (FILES["a.stl"][:-100], "promises 12 faces, but it has 10"),
    "short.obj": (FILES["a.obj"].rstrip()[:-2], "cut short"),
    "short textured.obj": (FILES["a.obj"] + b"\nf 1/1 2/2 3", "cut short"),
    "points.obj": ("v 0 0 0\nv 1 0 0\n", "PLY or XYZ"),
    "from zero.obj": (FILES["a.obj"].replace(b"f 2 ", b"f 0 "), "count from 1"),
    "stray index.ply": (FILES["text.ply"].replace(b"\n3 1 ", b"\n3 99 "), "not in the file"),
    "nan.stl": (stl(box()).replace(np.float32(0.5).tobytes(), np.float32("nan").tobytes()), "not a number"),
    "flat.stl": (stl(box() * (1, 0, 0)), "has any area"),
    "loose.stl": (stl(LOOSE), "50 loose triangles"),
    "rubble.stl": (stl(np.random.default_rng(0).random((2000, 3, 3)), box(1, 5)), "2,012 loose triangles"),
    "triangle.stl": (stl(LOOSE[:1]), "open sheet"),
    "dome.stl": (stl(ball()[ball()[:, :, 2].min(axis=1) >= 0]), "open sheet"),
    "two sides.stl": (stl(box() * (1, 1, 0)), "open sheet"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_cause_is_named(tmp_path, name):
    content, cause = REFUSED[name]
    message = str(refusal(saved(tmp_path, name, content), "mm"))
    assert name in message and cause in message


@pytest.mark.parametrize("name", [name for name in FILES if name != "a.obj"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, name):
    for length in np.linspace(1, len(FILES[name]) - 15, 12).astype(int):
        assert "cannot be read as" in str(refusal(saved(tmp_path, name, FILES[name][:length])))


@settings(max_examples=repeats(150))
@given(st.sampled_from(list(FILES)), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 4))
def test_damage_gives_a_mesh_or_our_own_error(tmp_path_factory, name, where, put, removed):
    data, at = FILES[name], int(where * len(FILES[name]))
    path = saved(tmp_path_factory.getbasetemp(), name, data[:at] + put + data[at + removed :])
    try:
        part = shapes.load(path, "m" if name == "a.glb" else "mm")
    except GraspError as error:
        assert name in str(error)
    else:
        assert np.isfinite(part.centroid).all()


def test_several_bodies_are_listed_and_each_can_be_chosen(tmp_path):
    path = saved(tmp_path, "kit.stl", stl(box(10, (40, 0, 0)), box(20), box(5)[:, ::-1]))
    error = refusal(path, "mm")
    assert isinstance(error, SeveralBodiesError) and list(error.choices) == [0, 1, "all"]
    assert "2 separate bodies" in str(error) and "body=1 gives 10 × 10 × 10 mm" in str(error)
    assert "10 × 10 × 10 in the file's units" in str(refusal(path))
    volumes = [1e9 * shapes.load(path, "mm", body=body).volume for body in error.choices]
    assert volumes == pytest.approx([7875, 1000, 8875])


def test_a_floor_under_the_part_is_not_dropped_unasked(tmp_path):
    path = saved(tmp_path, "scene.stl", stl(box(10), box((90, 90, 0), (0, 0, -5))))
    assert "one body, and" in str(refusal(path, "mm"))
    assert shapes.load(path, "mm", body=0).extents == pytest.approx([0.01] * 3)


def test_a_scans_specks_are_left_out_and_a_small_cavity_is_not(tmp_path, caplog):
    path = saved(tmp_path, "scan.stl", stl(box(50), LOOSE + 900, ball(1, (70, 0, 0)), box(1)))
    part = shapes.load(path, "mm")
    assert (1e9 * part.volume, *part.extents) == pytest.approx((50**3 - 1, 0.05, 0.05, 0.05), rel=1e-9)
    assert refusal(path).sizes["mm"] == pytest.approx(part.extents)
    assert caplog.text.count("taken to be a cavity") == 1
    assert shapes.load(path, "mm", body="all").extents[0] > 0.09
    assert caplog.text.count("scan.stl: a tiny body is left out") == 1


@pytest.mark.parametrize("name", FILES)
def test_too_many_faces_are_refused_before_they_are_parsed(tmp_path, monkeypatch, name):
    monkeypatch.setattr(contents, "MAX_FACES", 11)
    for module, parser in ((meshes, "trimesh"), (gltf, "trimesh"), (threemf, "_read_model")):
        monkeypatch.setattr(module, parser, None)
    assert "12 faces, and the limit is 11" in str(refusal(saved(tmp_path, name, FILES[name])))


def test_too_many_bytes_or_points_are_refused(tmp_path, monkeypatch):
    header = "ply\nformat ascii 1.0\nelement vertex 6000000\nend_header\n"
    assert "limit is 5,000,000" in str(refusal(saved(tmp_path, "a.ply", header)))
    with zipfile.ZipFile(tmp_path / "a.3mf", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("3D/3dmodel.model", bytes(1000))
    for module in (files, threemf):
        monkeypatch.setattr(module, "MAX_BYTES", 500)
    assert "1,000 bytes when unpacked" in str(refusal(tmp_path / "a.3mf"))
    assert "684 bytes" in str(refusal(saved(tmp_path, "a.stl", FILES["a.stl"])))
