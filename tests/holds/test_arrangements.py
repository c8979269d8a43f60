"""Arrangements of any kind, against linear programs and finite motions."""

import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx
from scipy.optimize import linprog

import grasp_edu as ge
from grasp_edu import holds
from grasp_edu.shapes import Circle, Ellipse, Polygon, rectangle
from tests.cases import any_grasps, repeats, rotation

TWIN, SQUARE = holds.arrangement("twin")


@settings(max_examples=repeats(60))
@given(any_grasps)
def test_extents_agree_with_linear_programs(g):
    gaps = np.arange(len(g.points)) % 3 / 2
    answers, rows = holds.four_questions(g, gaps), holds.contact_rows(g)
    for axis, extent in zip(np.eye(3), answers.poses.extents, strict=True):
        ends = [linprog(sign * axis, -rows, gaps, bounds=(None, None)) for sign in (1, -1)]
        assert extent == approx(
            -sum(end.fun for end in ends) if all(end.success for end in ends) else np.inf, abs=1e-7
        )
    assert answers.poses.bounded == answers.hold.closed
    assert answers.rank == np.linalg.matrix_rank(rows, tol=1e-9)
    assert rows @ answers.candidates.T == approx(0, abs=1e-9)
    assert "nan" not in repr(answers)


@settings(max_examples=repeats(80))
@given(any_grasps)
def test_a_part_fits_just_when_a_pose_exists_and_no_spring_is_squashed(g):
    rows, gaps = holds.contact_rows(g), np.random.default_rng(len(g.points)).normal(-0.3, 1, len(g.points))
    fits = linprog(np.zeros(3), -rows, gaps, bounds=(None, None)).success
    seat = holds.seat(g, gaps, stiffness=7)
    assert (holds.fit_conditions(g) @ gaps >= 0).all() == fits == (not seat.touching)
    assert seat.forces @ rows == approx(0, abs=1e-6)
    assert rows @ seat.pose + gaps == approx(seat.gaps - seat.forces / 7, abs=1e-7)


@pytest.mark.parametrize(("name", "volume"), [("twin", 0), ("channel", 0), ("pinwheel", np.inf)])
def test_with_no_clearance_only_an_open_arrangement_keeps_a_volume(name, volume):
    assert holds.pose_set(holds.arrangement(name).grasp, 0).volume == volume


@pytest.mark.parametrize(
    ("middle", "touching", "rocks"),
    [(5, (0, 1, 2, 3), False), (-1, (0, 1, 2, 3, 4), False), (-9, (2, 3, 4), True)],
)
def test_a_redundant_contact_may_not_touch(middle, touching, rocks):
    g = holds.arrangement("crowded hexagon").grasp
    seat = holds.seat(g, 1e-6 * np.array([-1, -1, -1, -1, middle]))
    assert seat.touching == touching
    assert (holds.pose_set(g, seat.gaps).extents[2] > 1e-9) == rocks == (seat.stiffness[2, 2] < 1e-9)


@pytest.mark.parametrize("name", holds.GALLERY)
def test_a_clamp_holds_where_the_hull_says_so(name):
    g, shape = holds.arrangement(name)
    positions = np.linspace(0.003, 0.99, 60)
    placed = [shape.locate(point) for point in g.points]
    clamped = shape.grasp([[*placed, position] for position in positions])
    assert holds.clamp_holds(g, shape, positions).tolist() == ge.form_closure(clamped).closed.tolist()


OVAL, TRIANGLE = Ellipse(1.4, 0.9), Polygon([(0, 0), (4, 0), (0, 3)])


@pytest.mark.parametrize(
    ("g", "shape", "pads", "status"),
    [
        (TWIN, SQUARE, "points", "held"),
        (*holds.arrangement("pinwheel"), "points", "free"),
        (*holds.arrangement("channel"), "points", "undecided"),
        (*holds.arrangement("ellipse"), "points", "blocked"),
        (OVAL.grasp([0, 0.5]), OVAL, "flat", "free"),
        (OVAL.grasp([0.25, 0.75]), OVAL, "flat", "undecided"),
        (OVAL.grasp([0.25, 0.75]), OVAL, "points", "free"),
        (OVAL.grasp([0, 0.25, 0.5]), OVAL, "flat", "free"),
        (Circle(2).grasp([0, 0.3, 0.6]), Circle(2), "points", "undecided"),
        (SQUARE.grasp([0.125, 0.625]), SQUARE, "points", "undecided"),
        (SQUARE.grasp([0, 0.25, 0.5, 0.75]), SQUARE, "flat", "free"),
    ],
)
def test_the_curvature_test(g, shape, pads, status):
    assert holds.curvature_test(g, shape, pads).status == status


def test_three_points_block_a_triangle_by_what_a_finite_turn_shows():
    g = TRIANGLE.grasp_near([(1, 0), (0, 1), (1.6, 1.8)])
    turned = (g.points - 1) @ rotation(1e-3) + 1
    depths = ((turned - g.points) * g.normals).sum(axis=1)
    for same in (g, g.replace(center=(7, -2), length=0.3)):
        assert holds.curvature_test(same, TRIANGLE).growth * 1e-6 == approx(depths.max(), rel=1e-5)


def test_a_turned_square_sinks_into_a_wall_at_first_order():
    assert holds.penetration(TWIN, SQUARE, 0.2) == approx(0.03 * (np.cos(0.2) + np.sin(0.2) - 1))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pinwheel", ["Yes: the rank is 3", "None.", "counter-clockwise about (0, 0) mm", "angle unbounded"]),
        ("twin", ["Yes: closed, margin 0.2132", "x 0.2 mm", "angle 0.573°"]),
        ("channel", ["No: the rank is 2", "slide along ±(1, 0)", "x unbounded, y 0.1 mm"]),
        ("ellipse", ["turn either way about (0, 0) mm", "marginal"]),
    ],
)
def test_the_report_names_each_question(name, words):
    report = " ".join(repr(holds.four_questions(holds.arrangement(name).grasp, 50e-6)).split())
    for part in [*words, "(the rank)", "(the null space)", "hull of the rows)", "(the pose set)"]:
        assert part in report


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: holds.cage_area([(3, 0), (0.5, 0)], 1), "Obstacle 1.*overlaps the disc"),
        (lambda: holds.cage_area([(3, 0)], 0), "greater than 0"),
        (lambda: holds.cage_area([3, 0], 1), "one row"),
        (lambda: holds.cage_area([(3, np.nan)], 1), "finite"),
        (lambda: holds.cage_area(np.full((2001, 2), 5), 1), "2,000 obstacles"),
        (lambda: holds.pose_set(TWIN, -1e-6), "clearance is -1e-06.*negative"),
        (lambda: holds.four_questions(TWIN, [0, 0, -1, 0]), r"clearance\[2\]"),
        (lambda: holds.pose_set(TWIN, [1, 2]), "each of the 4 contacts"),
        (lambda: holds.pose_set(holds.maxwell_coupling(), 1), "in the plane"),
        (lambda: holds.pose_set(SQUARE.grasp(np.linspace(0, 1, 101)), 1), "up to 100"),
        (lambda: holds.fit_rate(SQUARE.grasp(np.linspace(0, 1, 17))), "up to 16"),
        (lambda: holds.fit_rate(TWIN, 0), "trials"),
        (lambda: holds.hold_rate(SQUARE, 7), "takes a box"),
        (lambda: holds.maxwell_coupling(slope=45), "radians"),
        (lambda: holds.maxwell_coupling(ball=1), "overlap"),
        (lambda: holds.arrangement("pinweel"), "Did you mean 'pinwheel'"),
        (lambda: holds.curvature_test(TWIN, OVAL), "not on the outline"),
        (lambda: holds.curvature_test(TWIN, SQUARE, "flat"), "flat wall cannot"),
        (lambda: holds.curvature_test(SQUARE.grasp([0]), SQUARE), "corner"),
        (lambda: holds.contacts_between(SQUARE, OVAL), "two polygons"),
        (lambda: holds.contacts_between(SQUARE, SQUARE), "overlap"),
        (lambda: holds.contacts_between(SQUARE, rectangle(0.01, 1)), "overlap"),
        (lambda: holds.contacts_between(SQUARE, Polygon(SQUARE.vertices + 1)), "do not touch"),
        (lambda: holds.contacts_between(SQUARE, Polygon(SQUARE.vertices + SQUARE.extents)), "tip to tip"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ge.GraspError, match=words):
        call()


VEE = np.array([(-3, -1), (3, -1), (3, 3), (0, 0), (-3, 3)])


@pytest.mark.parametrize("angle", [0, 0.7, 4])
@pytest.mark.parametrize(
    ("corners", "expected"),
    [
        ([(-1, 1), (1, 1), (1, 2), (-1, 2)], [(-1, 1, 1, 1), (1, 1, -1, 1)]),
        ([(0, 0), (1, 4), (-1, 4)], [(0, 0, -1, 1), (0, 0, 1, 1)]),
        ([(0, 0), (2, 2), (0, 2)], [(0, 0, -1, 1), (0, 0, 1, 1), (2, 2, -1, 1)]),
        ([(-4, 3), (4, 3), (0, 5)], [(-3, 3, 0, 1), (3, 3, 0, 1)]),
    ],
    ids=["a block on two corners", "a tip in the groove", "a side and a tip", "a lid on the two ridges"],
)
def test_a_corner_that_rests_on_a_side_is_a_contact(corners, expected, angle):
    turn = rotation(angle)
    part, vee = Polygon(np.array(corners) @ turn.T), Polygon(VEE @ turn.T)
    for g, sign in [(holds.contacts_between(part, vee), 1), (holds.contacts_between(vee, part), -1)]:
        directions = np.sign((sign * g.normals @ turn).round(6))
        assert sorted(map(tuple, np.hstack([(g.points @ turn).round(6), directions]))) == expected
