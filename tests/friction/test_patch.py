"""Friction wrenches and limit surfaces, against closed forms and the laws that every patch obeys."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ellipe, ellipk

from grasp_edu import GraspError, shapes
from grasp_edu.friction import Ellipsoid, Patch, rotation_center, rotation_twist
from tests.cases import repeats

TWO_FEET = Patch([(-0.1, 0), (0.1, 0)], [2.5, 2.5], 0.4)
DISC = Patch.uniform(shapes.Circle(0.03), 10, 0.5)
seeds = given(st.integers(0, 10**6))
quickly = settings(max_examples=repeats(60), deadline=None, derandomize=True)


def random_patch(rng):
    """Supports on a coarse grid are often in line or on top of each other, which is the hard case."""
    count = rng.choice([1, 2, 3, 4, 30])
    points = rng.integers(-2, 3, (count, 2)) if rng.random() < 0.5 else rng.normal(size=(count, 2))
    return Patch(points * 10.0 ** rng.integers(-3, 2), rng.random(count) ** 3, rng.uniform(0.1, 1, count))


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_the_lessons_two_feet():
    twists = [(0, 3, 0), (0, 0, 2), rotation_twist((0, 0.075))]
    assert TWO_FEET.wrench(twists) == pytest.approx(np.array([(0, -2, 0), (0, 0, -0.2), (-1.2, 0, -0.16)]))


def test_a_disc_slides_at_mu_n_and_twists_at_two_thirds_mu_n_r():
    assert DISC.wrench((3, 4, 0)) == pytest.approx([-3, -4, 0], abs=1e-9)
    assert DISC.wrench((0, 0, -1)) == pytest.approx([0, 0, 2 / 3 * 5 * 0.03], rel=1e-3, abs=1e-9)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_disc_that_turns_about_an_inner_point_follows_the_elliptic_integrals(share):
    m = share**2
    force = 4 / (3 * np.pi * share) * ((m + 1) * ellipe(m) + (m - 1) * ellipk(m))
    moment = 4 / (9 * np.pi) * ((4 - 2 * m) * ellipe(m) + (m - 1) * ellipk(m))
    wrench = DISC.wrench((share * 0.03, 0, 1)) / [5, 5, 5 * 0.03]
    assert wrench == pytest.approx([-force, 0, -moment], abs=1e-3)


def by_the_outline(shape, center):
    """The divergence theorem turns both integrals over the area into integrals of |r - center| round it."""
    force, moment = np.zeros(2), 0.0
    shares = (np.arange(2000)[:, None] + 0.5) / 2000
    for loop in (shape.outline(), *shape.holes):
        for start, side in zip(loop - center, np.roll(loop, -1, axis=0) - loop, strict=True):
            distance = np.linalg.norm(start + shares * side, axis=1).mean()
            force -= distance * side
            moment -= distance * (start[0] * side[1] - start[1] * side[0]) / 3
    return np.append(force, moment + center[0] * force[1] - center[1] * force[0]) / shape.area


SQUARE = shapes.rectangle(2, 2).vertices
OUTLINES = {
    "a thin frame": shapes.Polygon(SQUARE, [0.99 * SQUARE]),
    "a hole off centre, far from the origin": shapes.Polygon(SQUARE + 3, [0.3 * SQUARE + 3.5]),
    "an L": shapes.Polygon([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]),
    "a slanting sliver": shapes.Polygon([(0, 0), (1, 1), (1, 1.001)]),
    "a comb": shapes.Polygon([(0, -0.1), (2, -0.1), *((2 - i / 10, 0.01 + i % 2) for i in range(21))]),
}


@pytest.mark.parametrize("shape", OUTLINES.values(), ids=OUTLINES)
def test_even_pressure_on_any_outline_is_right_to_a_thousandth(shape):
    patch = Patch.uniform(shape, 2, 0.5)
    assert patch.center == pytest.approx(shape.centroid)
    centers = shape.centroid + shape.radius * np.random.default_rng(0).normal(size=(12, 2))
    exact = np.array([by_the_outline(shape, center) for center in centers])
    scale = [1, 1, np.linalg.norm(shape.centroid) + shape.radius]
    assert patch.wrench(rotation_twist(centers)) / scale == pytest.approx(exact / scale, abs=1e-3)


@quickly
@seeds
def test_each_twist_loses_the_most_power_to_its_own_wrench(seed):
    rng = np.random.default_rng(seed)
    patch, twists = random_patch(rng), rng.normal(size=(30, 3))
    powers = -twists @ patch.wrench(twists).T
    assert (powers.max(axis=1) <= powers.diagonal() + 1e-12).all()
    assert patch.wrench(-1e-200 * twists) == pytest.approx(-patch.wrench(twists))


@quickly
@seeds
def test_a_load_slips_with_the_twist_that_resists_it_least(seed):
    rng = np.random.default_rng(seed)
    patch, load = random_patch(rng), rng.choice([-2, -1, 0, 1, 3], 3) + np.array([1e-3 * (seed % 2), 0, 0.5])
    twist, factor = patch.twist(load), patch.load_factor(load)
    assert factor * load @ twist == pytest.approx(-patch.wrench(twist) @ twist, abs=1e-7)
    rivals = twist + rng.normal(size=(200, 3)) * 10 ** rng.uniform(-4, 1, (200, 1))
    assert (factor * rivals @ load <= -(patch.wrench(rivals) * rivals).sum(axis=1) + 1e-7).all()


@pytest.mark.parametrize("surface", [DISC, Ellipsoid(5, 0.1, (0.2, -0.1))], ids=repr)
def test_twist_undoes_wrench_for_a_whole_batch(surface):
    twists = unit(np.random.default_rng(0).normal(size=(4, 10, 3)) * [0.03, 0.03, 1])
    loads = -surface.wrench(twists)
    assert surface.twist(loads) == pytest.approx(twists, abs=1e-6)
    assert surface.load_factor(loads / 4) == pytest.approx(np.full((4, 10), 4))
    assert surface.load_factor(surface.limit_surface(5, 4)) == pytest.approx(np.ones((5, 4)))


def test_a_support_at_the_centre_of_rotation_gets_no_force():
    patch = Patch([(0.1, 0.7), (0.3, 0.7)], 1, 1)
    assert patch.wrench(rotation_twist((0.1, 0.7), 0.3)) == pytest.approx([0, -1, -0.3])


def test_a_whole_range_of_loads_turns_a_slider_about_one_foot():
    for held in ([0, 0], [0.6, -0.5], [-0.9, 0.1]):
        load = (held[0], 1 + held[1], 0.1 - 0.1 * held[1])
        assert rotation_center(TWO_FEET.twist(load)) == pytest.approx([-0.1, 0], abs=1e-8)
        assert TWO_FEET.load_factor(load) == pytest.approx(1)


def test_a_single_support_resists_a_force_and_no_moment():
    point = Patch([(0.1, 0.2)], [3], 0.5)
    assert point.load_factor([(1, 0, -0.2), (0, 0, 1)]) == pytest.approx([1.5, 0], abs=1e-8)
    assert rotation_center(point.twist((1, 0, 0))) == pytest.approx([0.1, 0.2])


def test_the_ellipsoid_shares_the_patchs_centre_and_extremes():
    patch = Patch([(1, 1), (4, 1), (1, 5)], [1, 2, 3], 0.5)
    ellipsoid = patch.ellipsoid()
    spin = rotation_twist(patch.center)
    assert ellipsoid.wrench((1, 2, 0)) == pytest.approx(patch.wrench((1, 2, 0)))
    assert ellipsoid.wrench(spin) @ spin == pytest.approx(patch.wrench(spin) @ spin)


def test_a_patch_without_friction_feels_none():
    assert Patch([(0, 0), (1, 0)], [1, 1], 0).wrench((1, 2, 3)).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: DISC.wrench((0, 0, 0)), "twist is zero. A slider at rest"),
        (lambda: DISC.wrench([(1, 0, 0), (0, 0, 0)]), r"twist\[1\] is zero"),
        (lambda: DISC.wrench((1, 0)), r"must be \(vx, vy, omega\)"),
        (lambda: DISC.wrench((1, 0, np.nan)), "finite"),
        (lambda: DISC.twist((0, 0, 0)), "load is zero"),
        (lambda: Patch([], [], 0.5), "at least one support"),
        (lambda: Patch([(0, 0, 0)], 1, 0.5), "rows of"),
        (lambda: Patch([(0, 0), (1, 0)], [1, -2], 0.5), r"normal_forces\[1\] is -2.*cannot pull"),
        (lambda: Patch([(0, 0), (1, 0)], [1, 2, 3], 0.5), "each of the 2 supports"),
        (lambda: Patch([(0, 0)], 1, -0.5), "mu is -0.5"),
        (lambda: Patch([(0, 0)], 0, 0.5).twist((1, 0, 0)), "no friction"),
        (lambda: Patch([(0.1, 0.3)], 3, 0.7).ellipsoid(), "single point"),
        (lambda: Patch.uniform(shapes.Box(1, 1, 1), 1, 0.5), "planar shape"),
        (lambda: Patch.uniform(shapes.Circle(1), -1, 0.5), "normal_force is -1"),
        (lambda: rotation_center((1, 0, 0)), "does not rotate"),
        (lambda: rotation_twist([(0, 0), (1, 1)], omega=[1, 2, 3]), "one omega for all the centres"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(GraspError, match=words):
        call()
