import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grasp_edu as ge
from tests.cases import any_grasps, pinch, random_grasps, repeats, rotation, round_grasps, tripod


@pytest.mark.parametrize(
    ("rise", "mu", "total", "unit_edges", "each", "status"),
    [
        (0, 0, 0, 0, 0, "marginal"),
        (0, 0.2, 0.140028008, 0.137308759, 0.272165527, "closed"),
        (0, 0.5, 1 / 3, 0.298142397, 0.577350269, "closed"),
        (0.02, 0, -0.5, -0.5, 0, "open"),
        (0.02, 0.2, -0.3, -0.294174203, 0, "open"),
        (0.02, 0.5, 0, 0, 0, "marginal"),
        (0.02, 0.6, 0.065094455, 0.055818035, 0.12674485, "closed"),
    ],
)
def test_pinches(rise, mu, total, unit_edges, each, status):
    g = pinch(rise, mu)
    found = ge.epsilon(g), ge.epsilon(g, normalize="edge"), ge.epsilon(g, limit="each")
    assert found == pytest.approx((total, unit_edges, each), abs=1e-8)
    assert ge.force_closure(g).status == status


def test_pyramids_approach_the_cone_from_below():
    found = [ge.epsilon(tripod(), edges) for edges in (4, 8, 16, 32)]
    assert found == pytest.approx([0.2579036, 0.2759252, 0.2849073, 0.2867563], abs=1e-7)


def test_a_coarse_pyramid_can_call_a_closed_grasp_open():
    lean = 0.45 * np.array([np.cos(np.pi / 4), np.sin(np.pi / 4)])
    g = ge.Grasp([[-1, *-lean], [1, *lean]], [[1, 0, 0], [-1, 0, 0]], 0.5, torsion=0.1)
    assert [ge.force_closure(g, edges).status for edges in (4, 32)] == ["open", "closed"]


def test_two_hard_fingers_in_space_are_marginal_though_sampling_says_closed():
    g = ge.Grasp([[-1, 0, 0], [1, 0, 0]], [[1, 0, 0], [-1, 0, 0]], 0.5)
    directions = np.random.default_rng(0).normal(size=(20_000, 6))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    assert (directions @ ge.primitive_wrenches(g).T).max(axis=1).min() > 0.05
    assert ge.epsilon(g) == 0
    assert np.abs(ge.force_closure(g).escape) == pytest.approx([0, 0, 0, 1, 0, 0])
    assert ge.epsilon(g.replace(torsion=0.1)) == pytest.approx(0.0977361, abs=1e-7)


def test_the_default_length_scores_wide_and_narrow_pinches_alike():
    wide, narrow = (ge.Grasp([[-x, 0], [x, 0]], [[1, 0], [-1, 0]], 0.5) for x in (1, 0.1))
    assert ge.epsilon(wide) == pytest.approx(ge.epsilon(narrow))
    assert ge.epsilon(wide) > 2 * ge.epsilon(narrow.replace(length=1))


@given(any_grasps, st.sampled_from([1e-6, 1e-3, 25.4, 1e3]), st.floats(0, 7), st.randoms())
def test_units_order_and_orientation_change_nothing(g, scale, angle, random):
    order = random.sample(range(len(g.points)), len(g.points))
    turn = rotation(angle)
    other = ge.Grasp(scale * g.points[order] @ turn, 3 * g.normals[order] @ turn, g.mu[order])
    assert ge.force_closure(other).status == ge.force_closure(g).status
    assert ge.form_closure(other).status == ge.form_closure(g).status
    for limit in ("total", "each"):
        assert ge.epsilon(other, limit=limit) == pytest.approx(ge.epsilon(g, limit=limit), abs=1e-9)


@given(any_grasps, st.floats(0, 1))
def test_more_friction_never_lowers_epsilon(g, extra):
    assert ge.epsilon(g.replace(mu=g.mu + extra)) >= ge.epsilon(g) - 1e-8


@settings(max_examples=repeats(60))
@given(round_grasps(2, 4) | random_grasps(2, 4))
def test_a_limit_for_each_finger_matches_the_whole_minkowski_sum(g):
    choices = [[np.zeros(3), *pair] for pair in ge.primitive_wrenches(g).reshape(-1, 2, 3)]
    sums = [sum(picks) for picks in itertools.product(*choices)]
    assert ge.epsilon(g, limit="each") == pytest.approx(ge.hull_margin(sums), abs=1e-9)
