import pickle
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import grasp_edu as ge
from grasp_edu import planning, shapes, simulation
from grasp_edu.planning import plain, tuned
from grasp_edu.planning.search import draw
from grasp_edu.planning.tasks import make_task
from grasp_edu.shapes import parts
from tests.cases import ROOT, sweep
from tests.planning.independent import collides_on_the_way, corners, worst_errors

GRIPPER, MUG = planning.Gripper(), parts.mug()
SAMPLES = ROOT.parent / "shared" / "samples"


def assert_sound(part, picks, mu):
    contacts, origins, axes = picks.grasp.points, picks.poses[:, :3, 3], picks.poses[:, :3, :3]
    chords = contacts[:, 1] - contacts[:, 0]
    distances = np.linalg.norm(chords, axis=1)
    x, y, z = np.einsum("ni,nij->jn", contacts.mean(axis=1) - origins, axes)
    assert np.abs([x, y]).max() < 1e-9
    assert ((z > -1e-9) & (z < GRIPPER.width / 2)).all(), "the contacts are between the origin and the tips"
    assert axes[:, :, 0] == pytest.approx(chords / distances[:, None])
    assert np.cross(axes[:, :, 0], axes[:, :, 1]) == pytest.approx(axes[:, :, 2])
    assert ((distances < picks.openings) & (picks.openings <= GRIPPER.opening)).all()
    nearest, normals = part.project(contacts)
    assert nearest == pytest.approx(contacts, abs=1e-6)
    assert ((normals * axes[:, None, :, 0]).sum(axis=-1) * [1, -1]).min() > np.cos(np.arctan(mu))
    assert (np.diff(picks.scores) <= 0).all()


@pytest.mark.parametrize("name", ["mug", "power_drill", "mustard_bottle"])
def test_200_poses_on_a_real_scan_pass_an_independent_check(name):
    if not SAMPLES.is_dir():
        pytest.skip("the sample scans are not here")
    part = shapes.load(SAMPLES / f"{name}.obj", units="m")
    picks = planning.parallel_jaw(part, GRIPPER, 0.5, 200)
    assert len(picks) == 200
    assert_sound(part, picks, 0.5)
    missed = picks.poses @ worst_errors()[np.arange(200) % 64]
    assert not collides_on_the_way(part, GRIPPER, missed, picks.openings).any()


@pytest.mark.parametrize("name", sweep(parts.PARTS, keep=("mug", "hammer")))
def test_poses_on_the_courses_parts_clear_the_part_and_the_table(name):
    part = parts.PARTS[name]().moved(shift=(3, -2, 0.7))
    picks = planning.parallel_jaw(part, GRIPPER, 0.6, 30, table=True)
    assert_sound(part, picks, 0.6)
    missed = picks.poses @ worst_errors()[np.random.default_rng(0).integers(64, size=30)]
    assert not collides_on_the_way(part, GRIPPER, missed, picks.openings).any()
    for pose, opening in zip(picks.poses, picks.openings, strict=True):
        rises = (pose @ worst_errors())[:, 2]
        assert (corners(GRIPPER, opening, 2 * part.radius) @ rises[:, :3].T + rises[:, 3]).min() > 0.7


@pytest.mark.parametrize(
    "part",
    [
        shapes.Box(0.15, 0.015, 0.007),
        shapes.Box(0.077, 0.12, 0.05),
        shapes.Cylinder(0.077, 0.1),
        parts.bowl(),
    ],
    ids=["flat tool", "wide box", "wide can", "bowl"],
)
def test_the_first_choice_on_a_hard_part_gets_in_under_any_error_and_lifts(part):
    best = planning.parallel_jaw(part, GRIPPER, 0.5, 20, table=True)[0]
    assert planning.is_clear(part, GRIPPER, best.poses @ worst_errors(), best.openings[0], table=True).all()
    error = [0.002, -0.002, -0.001, 0.05, -0.03, 0.05]
    assert simulation.pick_up(part, best, 20, mass=0.2, error=error).outcome != "escapes"


def test_a_part_with_no_room_for_the_errors_is_refused_unless_the_aim_is_better():
    ball = shapes.Sphere(0.041)
    with pytest.raises(planning.TooFewPoses, match="margin for errors"):
        planning.parallel_jaw(ball, GRIPPER, 0.05, 3)
    assert len(planning.parallel_jaw(ball, GRIPPER, 0.05, 3, position=0.0005, angle=0.01)) == 3


@pytest.mark.parametrize(
    "solid", [shapes.Box(0.03, 0.1, 0.2), shapes.Sphere(0.03), shapes.Cylinder(0.05, 0.1)]
)
def test_poses_on_a_built_in_solid_are_on_its_true_surface(solid):
    picks = planning.parallel_jaw(solid, GRIPPER, 0.4, 20)
    assert_sound(solid, picks, 0.4)
    assert ge.force_closure(picks.grasp).closed.any()
    assert planning.is_clear(solid, GRIPPER, picks.poses, picks.openings).all()


@pytest.mark.parametrize(
    ("part", "table"),
    [
        (parts.hammer(), True),
        pytest.param(MUG, True, marks=pytest.mark.sweep),
        pytest.param(parts.spool(), None, marks=pytest.mark.sweep),
    ],
)
def test_the_tuned_search_finds_what_the_plain_one_does(part, table):
    task = make_task(part, GRIPPER, 0.5, table=table)
    rng = np.random.default_rng(1)
    tries, plain_count, tuned_count = draw(task, *part.sample(150, rng), rng), Counter(), Counter()
    wanted, found = plain.find(task, tries, plain_count), tuned.find(task, tries, tuned_count)
    assert len(wanted.poses) > 2
    assert plain_count == tuned_count
    for one, other in zip(wanted, found, strict=True):
        assert one == pytest.approx(other, abs=1e-9)


def test_one_seed_gives_one_result():
    first, again, other = (planning.parallel_jaw(MUG, GRIPPER, 0.5, 5, seed) for seed in (3, 3, 4))
    assert (first.poses == again.poses).all()
    assert (first.poses != other.poses).any()


def test_poses_are_spread_although_the_best_crowd_about_the_centre_of_mass():
    bar = shapes.Box(0.3, 0.02, 0.02)
    picks = planning.parallel_jaw(bar, GRIPPER, 0.5, 8)
    assert np.ptp(picks.poses[:, 0, 3]) > 0.2
    assert np.median(pdist(picks.poses[:, :3, 3])) > 0.05
    assert abs(picks.poses[0, 0, 3]) < 0.01
    # The table rules out a finger under the bar, which would support it even a little off its centre.
    heavy_end = planning.parallel_jaw(bar, GRIPPER, 0.5, 8, center=(0.1, 0, 0), table=True)
    assert heavy_end.poses[0, 0, 3] == pytest.approx(0.1, abs=0.01)
    assert heavy_end.grasp.center[0].tolist() == [0.1, 0, 0]


@pytest.mark.parametrize(
    ("part", "gripper", "mu", "reason", "cure"),
    [
        (shapes.Sphere(0.06), GRIPPER, 0.5, "too wide", "opens wider"),
        (parts.cone(0.4, 0.1), GRIPPER, 0, "not antipodal", "Raise mu"),
        (shapes.Box(0.2, 0.2, 0.004), GRIPPER, 0.3, "table", "Stand the part another way"),
        (shapes.Sphere(0.035), planning.Gripper(depth=0.01), 0.2, "no room", "longer fingers"),
    ],
)
def test_when_there_are_too_few_it_says_what_ruled_the_rest_out(part, gripper, mu, reason, cure):
    with pytest.raises(planning.TooFewPoses, match=cure) as caught:
        planning.parallel_jaw(part, gripper, mu, 5, table=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert max(error.ruled_out, key=error.ruled_out.get) == reason
    assert f"{error.ruled_out[reason]:,}" in str(error)
    assert error.picks is None


def test_a_small_knob_is_searched_closely_and_a_shortfall_keeps_what_was_found(monkeypatch):
    lid = shapes.modelling.revolved([(0, 0), (0.3, 0), (0.3, 0.6), (0.005, 0.6), (0.005, 0.63), (0, 0.63)])
    assert len(planning.parallel_jaw(lid, GRIPPER, 0.5, 500)) == 500
    monkeypatch.setattr("grasp_edu.planning.search._RAYS_NEAR_FINDS", 0)
    with pytest.raises(planning.TooFewPoses, match="found only") as caught:
        planning.parallel_jaw(lid, GRIPPER, 0.5, 500)
    assert 0 < len(caught.value.picks) < 500


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"part": shapes.Circle(1)}, "takes a Mesh"),
        ({"gripper": 0.085}, "must be a Gripper"),
        ({"mu": -1}, "cannot be negative"),
        ({"count": 10**6}, "from 1 to 10,000"),
        ({"table": 5.0}, "whole part is below"),
        ({"center": (0, 0)}, "3 numbers"),
        ({"tabel": True}, "Did you mean 'table'"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ge.GraspError, match=message):
        planning.parallel_jaw(**{"part": MUG, "gripper": GRIPPER, "mu": 0.5, "count": 3} | change)


@pytest.mark.parametrize(
    "change, words",
    [
        ({"gripper": planning.Gripper(85, 40, 20, 10)}, "opening is 85 m"),
        ({"position": 2}, "position is 2 m"),
        ({"angle": 3}, "172°"),
        ({"part": parts.nut().scaled(0.001)}, "only 0.07 mm long"),
    ],
)
def test_a_search_that_fails_because_of_units_says_so(change, words):
    arguments = {"part": parts.nut(), "gripper": GRIPPER, "mu": 0.5, "count": 5, "table": True}
    with pytest.raises(planning.TooFewPoses, match=words) as caught:
        planning.parallel_jaw(**arguments | change)
    assert "Raise mu" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
