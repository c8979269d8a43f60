"""The methods that need only NumPy give what SciPy's, Clarabel's and Matplotlib's give."""

import itertools

import numpy as np
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.ticker import MaxNLocator

import grasp_edu as ge
from grasp_edu import holds
from grasp_edu.analysis.matrix import rotations_by
from grasp_edu.convex import batch, linear, locate_origin
from grasp_edu.convex.faces import hull_corners
from grasp_edu.holds import triangulation
from grasp_edu.plots.scene import round_ticks
from tests.cases import any_grasps

seeds = st.integers(0, 2**32 - 1)


def tied_points(rng, count, dimension):
    """Points of a coarse grid, which share lines and planes, turned and perhaps moved a very little."""
    turn = np.linalg.qr(rng.normal(size=(dimension, dimension)))[0]
    jitter = rng.choice([0, 0, 1e-15, 1e-13, 1e-11, 1e-7, 1e-4]) * rng.normal(size=(count, dimension))
    return (rng.integers(-1, 2, (count, dimension)) + jitter) @ turn


def assert_same_location(points):
    ours, theirs = (locate_origin(points, exhaustive) for exhaustive in (True, False))
    assert np.sign(ours.margin) == np.sign(theirs.margin)
    assert ours.margin == pytest.approx(theirs.margin, abs=1e-10)
    assert (points @ ours.direction).max() == pytest.approx(ours.margin, abs=4e-9)


@given(any_grasps)
def test_the_margin_of_a_grasp(g):
    assert_same_location(ge.primitive_wrenches(g))


@given(seeds, st.sampled_from([(5, 2), (4, 3), (7, 3), (16, 3), (7, 6), (12, 6)]))
def test_the_margin_of_a_degenerate_set(seed, shape):
    assert_same_location(tied_points(np.random.default_rng(seed), *shape))


@pytest.mark.parametrize("gap", [1e-8, 0, -1e-8])
def test_a_batch_settles_a_near_tie_among_twenty_points_without_scipy(gap, monkeypatch):
    points = np.random.default_rng(3).normal(size=(20, 6))
    margin, direction = locate_origin(points - points.mean(axis=0))
    points -= points.mean(axis=0) + (margin - gap) * direction
    monkeypatch.setattr(batch, "closed_or_not", lambda sets: np.full(len(sets), np.nan))
    monkeypatch.setattr(scipy.optimize, "nnls", None)
    monkeypatch.setattr(scipy.spatial, "ConvexHull", None)
    assert batch.signs(points[None]).tolist() == [np.sign(gap)]


@given(seeds)
def test_a_linear_program_and_its_multipliers(seed):
    rng = np.random.default_rng(seed)
    rows, cost = rng.integers(-2, 3, (6, 7)).astype(float), rng.integers(0, 3, 7).astype(float)
    sides = np.append(rng.integers(-2, 3, 3), rng.integers(0, 4, 3)).astype(float)
    x, multipliers = linear.minimise(cost, rows, sides, equalities=3)
    theirs = scipy.optimize.linprog(cost, rows[3:], sides[3:], rows[:3], sides[:3])
    assert multipliers[3:].min() >= -1e-9
    if theirs.success:
        assert rows[:3] @ x == pytest.approx(sides[:3], abs=1e-9)
        assert (rows[3:] @ x <= sides[3:] + 1e-9).all()
        assert [cost @ x, -multipliers @ sides] == pytest.approx([theirs.fun] * 2, abs=1e-9)
        assert (cost + multipliers @ rows).min() >= -1e-9
    else:
        assert (multipliers @ rows).min() >= -1e-9
        assert multipliers @ sides < -1e-6


@given(any_grasps, seeds, st.sampled_from(["total", "largest"]), st.sampled_from([None, 1.0, 3.0]))
def test_the_best_forces_in_the_plane(g, seed, objective, cap):
    load = np.random.default_rng(seed).integers(-2, 3, 3) * [1, 1, g.length]

    def outcome():
        try:
            found = ge.contact_forces(g, load, objective=objective, max_normal=cap)
        except ge.Infeasible as refusal:
            assert refusal.proof.verify()
            return refusal.proof.blame
        assert found.verify()
        return found.normal_forces.sum() if objective == "total" else found.normal_forces.max()

    ours = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(linear, "MOST_UNKNOWNS", 0)
        theirs = outcome()
    assert ours == (theirs if isinstance(theirs, str) else pytest.approx(theirs, rel=1e-5, abs=1e-7))


def test_among_minimax_forces_no_finger_pushes_for_nothing():
    g = ge.shapes.rectangle(0.08, 0.06).grasp_near([(-0.04, 0), (0.04, 0), (0, -0.03)], mu=0)
    assert ge.contact_forces(g, [0, -6, 0], objective="largest").normal_forces == pytest.approx([0, 0, 6])


@given(seeds, st.integers(3, 6), st.sampled_from([0, 1e-15, 1e-12, 1e-8, 0.05, 0.3]))
def test_the_area_of_a_cage_whose_pins_may_lie_on_one_circle(seed, count, scatter):
    rng = np.random.default_rng(seed)
    angles = 2 * np.pi * np.arange(count) / count + rng.uniform(0, 7)
    pins = np.column_stack([np.cos(angles), np.sin(angles)]) + scatter * rng.normal(size=(count, 2))
    radius = rng.uniform(0.5, 1) * np.linalg.norm(pins, axis=1).min()
    ours = holds.cage_area(pins, radius)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triangulation, "_FEW_POINTS", 0)
        assert ours == pytest.approx(holds.cage_area(pins, radius), abs=1e-9)


@pytest.mark.parametrize("a", [1e-6, 0.01, 0.6, 1 - 1e-9, 1, 1.5, 40, 1e6])
def test_the_length_along_an_ellipse(a):
    angles = np.append(np.random.default_rng(0).uniform(-7, 7, 200), np.pi / 2 * np.arange(-4, 5))
    theirs = scipy.special.ellipeinc(angles, 1 - a**2)
    assert ge.shapes.Ellipse(a, 1)._arc(angles) == pytest.approx(theirs, abs=1e-10 * max(a, 1))


@given(seeds)
def test_the_corners_of_a_planar_hull(seed):
    points = np.random.default_rng(seed).integers(-3, 4, (12, 2)).astype(float)
    points[:3] = [(0, 0), (1, 0), (0, 1)]
    ours, theirs = points[hull_corners(points)], points[scipy.spatial.ConvexHull(points).vertices]
    assert any(np.array_equal(np.roll(ours, shift, axis=0), theirs) for shift in range(len(ours)))


def test_rotations():
    vectors = np.random.default_rng(0).normal(size=(5, 3)) * [[0], [1e-9], [0.1], [1], [10]]
    theirs = scipy.spatial.transform.Rotation.from_rotvec(vectors).as_matrix()
    assert rotations_by(vectors) == pytest.approx(theirs, abs=1e-14)


def test_round_ticks():
    rng = np.random.default_rng(0)
    for most, _ in itertools.product((1, 3, 4, 6, 8), range(60)):
        width = 10 ** rng.uniform(-4, 4)
        low = width * rng.choice([0, -0.5, rng.normal()])
        theirs = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, low + width)
        assert round_ticks(low, low + width, most) == pytest.approx(theirs, abs=1e-9 * width)
