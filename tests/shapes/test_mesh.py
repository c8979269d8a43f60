import pickle

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

import grasp_edu as ge
from grasp_edu import shapes
from grasp_edu.shapes import parts
from grasp_edu.shapes.modelling import as_mesh
from tests.cases import repeats

BOX = shapes.Box(0.02, 0.04, 0.06)
BOX_MESH, MUG = as_mesh(BOX, "a test"), parts.mug()
PART = st.sampled_from(list(parts.PARTS.values()))


def test_a_mesh_of_a_box_answers_as_the_box_does():
    for name in ("area", "volume", "radius", "extents", "centroid"):
        assert getattr(BOX_MESH, name) == pytest.approx(getattr(BOX, name))
    points, normals = BOX_MESH.sample(300)
    for body in (BOX, BOX_MESH):
        assert np.array(body.project(points - 0.01 * normals)) == pytest.approx(np.array([points, normals]))
    assert (np.abs(normals[:, 0]) == 1).mean() == pytest.approx(6 / 11, abs=0.08)
    assert BOX_MESH.on_corner([(0.01, 0.02, 0), (0.01, 0, 0)]).tolist() == [True, False]
    assert len(BOX_MESH.wires()) == 12


@settings(max_examples=repeats(30))
@given(PART, st.floats(0.01, 0.5), st.floats(0.01, 0.5))
def test_a_part_of_any_size_is_a_sound_solid_on_the_floor(make, across, height):
    part = make(across, height)
    other = trimesh.Trimesh(part.vertices, part.faces)
    assert part.watertight and other.is_volume
    assert (part.volume, *part.centroid) == pytest.approx((other.volume, *other.center_mass))
    assert (part.vertices[:, 2].min(), part.extents[2]) == pytest.approx((0, height))


@settings(max_examples=repeats(30))
@given(PART, st.floats(0, 1), st.integers(0, 99))
def test_winding_and_copies_of_corners_make_no_difference(make, share, seed):
    part = make()
    triangles = np.array(part.vertices[part.faces])
    turned = np.random.default_rng(seed).random(len(triangles)) < share
    triangles[turned] = triangles[turned, ::-1]
    triangles = np.vstack([triangles, triangles[:3]])
    again = shapes.Mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    assert (again.vertices[again.faces] == part.vertices[part.faces]).all()


@settings(max_examples=repeats(20))
@given(PART, st.sampled_from([0, 0.002, 0.05, 100]), st.integers(0, 99))
def test_a_projection_is_the_nearest_point_of_any_face(make, spread, seed):
    part = make()
    points = part.sample(20, seed)[0] + np.random.default_rng(seed).normal(0, spread, (20, 3))
    # In millimetres, since trimesh's tolerances are absolute.
    every_face = trimesh.Trimesh(1000 * part.vertices, part.faces)
    _, least, _ = trimesh.proximity.closest_point_naive(every_face, 1000 * points)
    assert np.linalg.norm(part.project(points)[0] - points, axis=1) == pytest.approx(least / 1000, abs=1e-9)


def test_beyond_an_edge_a_mesh_takes_the_same_face_as_a_box():
    points = np.random.default_rng(0).choice([-1, 1], (50, 3)) * np.random.default_rng(1).uniform(
        0.03, 0.06, (50, 3)
    )
    assert np.array(BOX_MESH.project(points)) == pytest.approx(np.array(BOX.project(points)))


def test_a_mesh_with_holes_says_that_its_volume_is_an_estimate():
    bottle = parts.bottle().moved(shift=(5, 5, 5))
    scan = shapes.Mesh(bottle.vertices, np.delete(bottle.faces, [3, 500, 900], axis=0))
    assert not scan.watertight and "estimates" in repr(scan) and "estimates" not in repr(bottle)
    assert scan.volume == pytest.approx(bottle.volume, rel=0.01)
    assert scan.centroid == pytest.approx(bottle.centroid, abs=5e-4)


@pytest.mark.parametrize("scale", [1e-4, 1, 1e3])
def test_a_ray_meets_every_wall_at_any_scale_and_far_from_the_origin(scale):
    mug = shapes.Mesh(scale * (MUG.vertices + 100), MUG.faces)
    start, _ = mug.project(scale * (np.array([[0.001, -0.05, 0.05]]) + 100))
    _, ends, normals = mug._cast(start, np.array([[0.0, 1, 0]]))
    assert ends[:, 1] / scale - 100 == pytest.approx([-0.0405, 0.0405, 0.045], abs=2e-4)
    assert np.sign(normals[:, 1]).tolist() == [-1, 1, -1]


def test_both_of_trimeshs_ray_engines_give_the_same_pinches():
    slow = pickle.loads(pickle.dumps(MUG))
    slow._surface._mesh.ray = trimesh.ray.ray_triangle.RayMeshIntersector(slow._surface._mesh)
    found, wanted = (shapes.sample_antipodal(mug, 0.5, 50) for mug in (slow, MUG))
    assert found.points == pytest.approx(wanted.points)


def test_robustness_works_on_a_mesh():
    pinch = MUG.grasp_near([(0.001, 0.05, 0.08), (0.001, 0.04, 0.08)], 0.5, torsion=0.002)
    assert ge.closure_probability(pinch, MUG, position=0.0005, trials=50).probability > 0.9


@pytest.mark.parametrize(
    ("vertices", "faces", "message"),
    [
        (np.eye(3), [(0, 1, 2)], "enclose no volume"),
        (np.eye(3), [(0, 1, 1)], "any area"),
        (np.eye(3), [(0, 1, 3)], "from 0 to 2"),
        (np.eye(3), np.empty((0, 3)), "three corners"),
        (np.eye(2), [(0, 1, 1)], "x, y and z"),
    ],
)
def test_what_is_no_solid_is_refused(vertices, faces, message):
    with pytest.raises(ge.GraspError, match=message):
        shapes.Mesh(vertices, faces)
