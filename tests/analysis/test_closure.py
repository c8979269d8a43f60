import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog

import grasp_edu as ge
from grasp_edu.analysis.proofs import balancing_squeeze, moved, screw_axis, turning_center, velocities
from grasp_edu.convex import cancelling_weights
from tests.cases import BLOCK, any_grasps, pinch, random_grasps, repeats, round_grasps


@given(any_grasps)
def test_every_verdict_carries_a_proof(g):
    for verdict in (ge.force_closure(g), ge.form_closure(g)):
        assert verdict.verify()
        if verdict:
            assert verdict.escape is None
            assert verdict.weights.min() > 0
            assert verdict.weights @ verdict.wrenches == pytest.approx(0, abs=1e-12)
        else:
            assert verdict.weights is None
            assert np.linalg.norm(verdict.escape) == pytest.approx(1)
            assert (verdict.wrenches @ verdict.escape).min() >= -1e-9


@settings(max_examples=repeats(30))
@given(random_grasps(most=4, dimension=3))
def test_proofs_hold_in_space(g):
    assert ge.force_closure(g, edges=4).verify()


@pytest.mark.parametrize("extra", [1e-8, 1e-6, 0, -1e-8])
def test_proofs_hold_next_to_the_boundary(extra):
    verdict = ge.force_closure(pinch(0.02, 0.5 + extra))
    assert np.sign(verdict.margin) == np.sign(extra)
    assert verdict.verify()


def test_a_false_proof_does_not_verify():
    closed, opened = ge.force_closure(pinch(0, 0.5)), ge.force_closure(pinch(0.02, 0.1))
    vars(closed)["weights"] = np.array([0.4, 0.2, 0.2, 0.2])
    vars(opened)["escape"] = -opened.escape
    assert not closed.verify()
    assert not opened.verify()


def exact_status(g):
    """Classify in whole numbers. Scaling a row or a column does not change the verdict."""
    normals, points, mu = (
        np.sign(g.normals.round(9)).astype(int),
        (2 * g.points).astype(int),
        int(4 * g.mu[0]),
    )
    rows = []
    for (x, y), (nx, ny) in zip(points, normals, strict=True):
        for sign in (1, -1):
            fx, fy = 4 * nx - sign * mu * ny, 4 * ny + sign * mu * nx
            rows.append((fx, fy, x * fy - y * fx))
    rows = np.array(rows)
    pairs = itertools.combinations([*rows, *np.eye(3, dtype=int)], 2)
    candidates = [sign * np.cross(a, b) for a, b in pairs for sign in (1, -1)]
    escapes = [twist for twist in candidates if twist.any() and (rows @ twist >= 0).all()]
    if not escapes:
        return "closed"
    return "open" if (rows @ sum(escapes) > 0).all() else "marginal"


@settings(max_examples=repeats(500))
@given(round_grasps())
def test_degenerate_grasps_match_exact_arithmetic(g):
    assert ge.force_closure(g).status == exact_status(g)


def test_positive_weights_without_rank_are_not_closure():
    verdict = ge.form_closure(pinch(0, 0))
    assert linprog([0, 0], A_eq=verdict.wrenches.T, b_eq=np.zeros(3), bounds=(1, None)).status == 0
    assert verdict.status == "marginal"


def test_full_rank_is_not_closure():
    g = ge.Grasp([(-1, 0, 0), (1, 0, 0), (0, 1, 0)], [(1, 0, 0), (-1, 0, 0), (0, -0.6, 0.8)], 0.5, length=1)
    assert np.linalg.matrix_rank(ge.grasp_matrix(g)) == 6
    assert ge.force_closure(g).status == "marginal"


def test_lynch_and_park_example_12_7():
    holds = np.array([[0, 0, -1, 2], [-1, 0, 1, 0], [0, -1, 0, 1]], dtype=float).T
    assert ge.hull_margin(holds) > 0
    assert 6 * cancelling_weights(holds) == pytest.approx([2, 1, 2, 1])
    assert ge.hull_margin(np.transpose([[0, 0, 0, 2], [-1, 0, 1, 0], [0, -1, 0, -1]])) <= 0


def test_the_pinwheel_escapes_counter_clockwise_and_its_twin_holds():
    points = np.array([(1 / 3, -1), (1, 1 / 3), (-1 / 3, 1), (-1, -1 / 3)])
    g = ge.Grasp(points, [(0, 1), (-1, 0), (0, -1), (1, 0)], mu=2, length=np.sqrt(2))
    assert ge.form_closure(g).margin == pytest.approx(-0.2357023)
    assert ge.form_closure(g).escape == pytest.approx([0, 0, 1])
    twin = g.replace(points=points * [[-1, 1], [1, 1], [-1, 1], [1, 1]])
    assert ge.form_closure(twin).margin == pytest.approx(0.2132007)


@given(round_grasps(2, 2) | random_grasps(2, 2))
def test_in_the_plane_antipodal_means_closed(g):
    assert ge.is_antipodal(g) is ge.force_closure(g).closed


def test_fingers_may_expand_inside_a_hollow():
    assert ge.is_antipodal(ge.Grasp([[-1, 0], [1, 0]], [[-1, 0], [1, 0]], 0.1))
    assert not ge.is_antipodal(ge.Grasp([[-1, 0], [1, 0]], [[1, 0], [1, 0]], 100))


@given(any_grasps)
def test_proofs_translate_to_forces_and_motions(g):
    verdict = ge.force_closure(g)
    if verdict:
        forces = balancing_squeeze(g, verdict)
        pushes = (forces * g.normals).sum(axis=1)
        assert forces.sum(axis=0) == pytest.approx(0, abs=1e-9)
        assert (np.linalg.norm(forces, axis=1) <= pushes * np.hypot(1, g.mu) + 1e-12).all()
        return
    speeds = velocities(g, verdict.escape, g.points)
    assert ((speeds * g.normals).sum(axis=1) >= -1e-8).all()
    assert (moved(g, verdict.escape, g.points, 1e-5) - g.points) / 1e-5 == pytest.approx(speeds, abs=1e-3)
    if (pivot := turning_center(g, verdict.escape)) is not None:
        assert velocities(g, verdict.escape, pivot) == pytest.approx(0, abs=1e-9)


def test_a_batch_gives_the_same_answers_as_one_at_a_time():
    positions = np.random.default_rng(0).random((4, 5, 2))
    batch = BLOCK.grasp(positions, mu=0.8)
    verdict = ge.force_closure(batch)
    assert verdict.verify()
    assert 0 < verdict.closed.sum() < 20
    for index in np.ndindex(4, 5):
        g = BLOCK.grasp(positions[index], mu=0.8)
        assert verdict.status[index] == ge.force_closure(g).status
        assert ge.epsilon(batch)[index] == pytest.approx(ge.epsilon(g))
        assert ge.is_antipodal(batch)[index] == ge.is_antipodal(g)
        assert np.isnan((verdict.escape if verdict.closed[index] else verdict.weights)[index]).all()
    with pytest.raises(ge.GraspError, match="many verdicts"):
        bool(verdict)


def test_a_line_on_the_edge_of_a_cone_is_not_antipodal():
    assert [ge.is_antipodal(pinch(0.02, mu)) for mu in (0.5, 0.5 + 1e-6)] == [False, True]


def test_the_axis_of_a_screw():
    g = ge.Grasp([[1, 0, 0]], [[-1, 0, 0]], center=(0, 0, 5), length=2)
    # Turning at 1 rad/s about the upright line through (3, 0, 5), and rising at 0.5 m/s.
    point, direction, advance = screw_axis(g, np.array([0, -3, 0.5, 0, 0, 2]))
    assert [*point, *direction, advance] == pytest.approx([3, 0, 5, 0, 0, 1, 0.5])
