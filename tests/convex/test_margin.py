import numpy as np
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull, QhullError

import grasp_edu as ge
from grasp_edu.convex import locate_origin
from grasp_edu.convex.faces import hull_faces
from tests.cases import any_grasps, pinch, rotation

CUBE = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], dtype=float)


@pytest.mark.parametrize(
    ("points", "margin"),
    [
        (np.eye(6), -1 / np.sqrt(6)),
        (np.vstack([np.eye(6), -np.eye(6)]), 1 / np.sqrt(6)),
        ([[3, 4]], -5),
        ([[0, 0, 0]], 0),
        ([[-2], [3]], 2),
        ([[2], [3]], -2),
        ([[-1, 0], [1, 0]], 0),
        ([[-1, 1], [1, 1]], -1),
        ([[1, 0, 0], [-1, 1, 0], [-1, -1, 0]], 0),
        (CUBE, 1),
        (np.add(CUBE, [1, 0, 0]), 0),
        (np.add(CUBE, [2, 2, 2]), -np.sqrt(3)),
    ],
)
@pytest.mark.parametrize("scale", [1e-90, 1e-6, 1, 1e9])
def test_known_margins_at_any_scale(points, margin, scale):
    points = np.multiply(points, scale)
    found = [locate_origin(points).margin, ge.hull_margin(points), *ge.hull_margin([points] * 4)]
    assert found == pytest.approx([margin * scale] * 6, rel=1e-12, abs=0)


@pytest.mark.parametrize(("gap", "sign"), [(1e-8, 1), (1e-10, 0), (-1e-10, 0), (-1e-8, -1)])
def test_the_boundary_is_one_part_in_a_billion_thick(gap, sign):
    assert np.sign(ge.hull_margin(np.add(CUBE, [1 - gap, 0, 0]))) == sign


def test_a_thin_hull_keeps_its_margin():
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    assert ge.hull_margin(CUBE * [1, 1, 1e-8] @ turn) == pytest.approx(1e-8, rel=1e-6)


def test_outside_the_hull_the_facet_offset_is_not_the_distance():
    rows = ge.primitive_wrenches(pinch(0.02, 0.2), normalize="edge")
    assert -ConvexHull(rows).equations[:, -1].max() == pytest.approx(-0.206, abs=1e-3)
    assert ge.hull_margin(rows) == pytest.approx(-0.294174203)


def test_points_that_nearly_coincide():
    rng = np.random.default_rng(1)
    for dimension in (3, 6):
        corners = np.vstack([np.eye(dimension), -np.eye(dimension)])
        crowd = np.vstack([corners + 1e-13 * rng.normal(size=corners.shape) for _ in range(4)])
        assert ge.hull_margin(crowd) == pytest.approx(1 / np.sqrt(dimension))


def test_joggling_does_not_close_a_marginal_hull(monkeypatch):
    def only_when_joggled(points, qhull_options=None):
        if qhull_options is None:
            raise QhullError("precision trouble")
        return ConvexHull(points, qhull_options=qhull_options)

    monkeypatch.setattr(scipy.spatial, "ConvexHull", only_when_joggled)
    assert locate_origin(ge.primitive_wrenches(pinch(0.02, 0.5)), exhaustive=False).margin == 0
    assert locate_origin(CUBE, exhaustive=False).margin == pytest.approx(1)


def test_the_set_on_which_nnls_errs():
    turn = rotation(0.7).T
    points = np.array([(-1, -1), (0, -1), (-0.5, -1), (-1, -1)]) @ turn
    normals = np.array([(1, 0), (0, 1), (0, 1), (0, 1)]) @ turn
    g = ge.Grasp(points, normals)
    assert [ge.epsilon(g), ge.force_closure(g).margin] == pytest.approx([-1 / np.sqrt(2)] * 2)


@given(any_grasps, st.booleans())
def test_a_wrong_or_failing_solver_is_caught(g, gives_up):
    def broken(system, target):
        if gives_up:
            raise RuntimeError("Maximum number of iterations reached.")
        return np.arange(1.0, system.shape[1] + 1), 0.0

    right = ge.epsilon(g)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scipy.optimize, "nnls", broken)
        found = locate_origin(ge.primitive_wrenches(g), exhaustive=False)
        assert found.margin == pytest.approx(right, abs=1e-10)


@given(any_grasps)
def test_no_direction_has_less_support_than_the_margin(g):
    rows = ge.primitive_wrenches(g)
    margin, direction = locate_origin(rows)
    others = np.random.default_rng(0).normal(size=(3000, 3))
    others /= np.linalg.norm(others, axis=1, keepdims=True)
    assert (rows @ direction).max() == pytest.approx(margin, abs=1e-8)
    assert (others @ rows.T).max(axis=1).min() >= margin - 1e-12


def test_a_tetrahedron_has_four_outward_faces():
    points = np.random.default_rng(0).normal(size=(4, 3))
    faces = hull_faces(points)
    assert len({tuple(ring) for _, ring in faces}) == 4
    for normal, ring in faces:
        assert points[ring] @ normal == pytest.approx([(points @ normal).max()] * 3)


def test_faces_are_whole_polygons():
    assert [len(ring) for _, ring in hull_faces(CUBE)] == [4] * 6
    assert [len(ring) for _, ring in hull_faces(CUBE * [1, 1, 0])] == [4, 4]
    assert [len(ring) for _, ring in hull_faces(CUBE * [1, 0, 0])] == [2, 2]


def test_a_face_lists_its_corners_in_order_round_it():
    for _, ring in hull_faces(CUBE):
        assert np.linalg.norm(CUBE[ring] - np.roll(CUBE[ring], 1, axis=0), axis=1).tolist() == [2] * 4
