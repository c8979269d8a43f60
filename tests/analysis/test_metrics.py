import numpy as np
import pytest
from hypothesis import given, settings
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

import grasp_edu as ge
from tests.cases import any_grasps, pinch, random_grasps, repeats, tripod


@settings(max_examples=10)
@given(random_grasps(3, 4, dimension=3))
def test_coarse_bounds_enclose_fine_ones_however_the_pyramids_are_turned(g):
    turn = Rotation.from_rotvec([0.3, 0.5, 0.7]).as_matrix()
    lower, upper = ge.epsilon_bounds(g, edges=5)
    fine = ge.epsilon_bounds(g.replace(points=g.points @ turn, normals=g.normals @ turn), edges=12)
    assert lower <= fine[1] + 1e-9
    assert fine[0] <= upper + 1e-9


def test_the_bounds_close_in_and_are_exact_in_the_plane():
    assert ge.epsilon_bounds(tripod(), 32) == pytest.approx((0.2867563, 0.288), abs=3e-4)
    assert ge.epsilon_bounds(pinch(0, 0.5)) == pytest.approx((1 / 3, 1 / 3))


def test_volume():
    assert ge.hull_volume(pinch(0, 0.3)) == pytest.approx(8 * 0.3**2 / 3)
    assert ge.hull_volume(pinch(0.02, 0)) == 0
    assert ge.hull_volume(tripod()) == pytest.approx(ConvexHull(ge.primitive_wrenches(tripod())).volume)


@pytest.mark.parametrize("scale", [1e-3, 1e3])
def test_metrics_do_not_depend_on_units(scale):
    g = tripod().replace(torsion=[0.1, 0, 0.2])
    other = g.replace(points=scale * g.points, torsion=scale * g.torsion, length=scale)
    for metric in (ge.hull_volume, ge.min_singular_value, ge.epsilon):
        assert metric(other) == pytest.approx(metric(g))
    load = np.array([1, 2, 3, 0.1, 0.2, 0.3])
    assert ge.task_quality(other, load * np.repeat([1, scale], 3)) == pytest.approx(ge.task_quality(g, load))


def test_the_singular_value_is_zero_without_full_rank():
    hard = ge.Grasp([[-1, 0, 0], [1, 0, 0]], [[1, 0, 0], [-1, 0, 0]], 0.5)
    assert ge.min_singular_value(hard) == ge.min_singular_value(ge.Grasp([[1, 0]], [[-1, 0]])) == 0
    assert ge.min_singular_value(hard.replace(torsion=0.1)) == pytest.approx(np.sqrt(2))


@settings(max_examples=repeats(60))
@given(any_grasps)
def test_the_task_of_resisting_the_hardest_load_scores_epsilon(g):
    verdict = ge.force_closure(g)
    score = ge.task_quality(g, -verdict.weakest * [1, 1, g.length])
    assert score == pytest.approx(max(verdict.margin, 0), abs=1e-7)


def test_a_task_needs_a_load():
    for loads in ([0, 0, 0], [[1, 2]], np.zeros((0, 3))):
        with pytest.raises(ge.GraspError, match="one row of 3 numbers"):
            ge.task_quality(pinch(0, 0.5), loads)


def test_a_hull_that_is_too_large_is_refused_before_any_work():
    g = ge.Grasp(*ge.shapes.Sphere(1).sample(100), 0.5)
    for measure in (ge.epsilon, ge.force_closure, ge.hull_volume):
        with pytest.raises(ge.GraspError, match="fewer contacts or fewer edges"):
            measure(g)


def test_the_textbook_grasps_of_a_box():
    """After Murray, Li and Sastry: a planar pinch, a soft pinch in space, and four frictionless contacts."""
    assert ge.force_closure(pinch(0, 0.1))
    soft = ge.Grasp([[0, -1, 0], [0, 1, 0]], [[0, 1, 0], [0, -1, 0]], 0.3, torsion=0.1)
    assert ge.grasp_matrix(soft).shape == (6, 8)
    assert ge.force_closure(soft)
    normals = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert ge.form_closure(ge.Grasp([(-2, 0.5), (1, -1), (2, -0.5), (-1, 1)], normals))
    assert not ge.form_closure(ge.Grasp([(-2, -0.5), (1, -1), (2, 0.5), (-1, 1)], normals))


def test_a_task_is_as_hard_as_its_hardest_load():
    assert ge.task_quality(pinch(0, 0.5), [[0, -10, 0], [0, 1, 0]]) == pytest.approx(0.05)
    assert ge.task_quality(pinch(0, 0), [[1, 0, 0], [0, 1, 0]]) == 0


def test_only_a_soft_finger_adds_a_twist_to_the_singular_value():
    g = ge.Grasp([[-1, 0, 0], [1, 0, 0]], [[1, 0, 0], [-1, 0, 0]], torsion=[0.1, 0])
    assert ge.min_singular_value(g) == pytest.approx(1)
