from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from grasp_edu import planning, shapes, simulation
from grasp_edu.shapes import parts
from grasp_edu.shapes.modelling import as_mesh, extruded

GRIPPER, PLANK = planning.Gripper(), shapes.Box(0.03, 0.2, 0.04)
EXACT = {"position": 0, "angle": 0}


def at(*origin):
    pose = np.diag([1.0, -1, -1, 1])
    pose[:3, 3] = origin
    return pose


def score(part, pose, opening=0.04, mu=0.5, **options):
    return planning.lift_scores(part, GRIPPER, mu, pose, opening, **options)


@pytest.mark.parametrize("mu", [0, 0.3, 0.8])
def test_a_deep_central_pinch_lifts_what_friction_can_carry(mu):
    assert score(PLANK, at(0, 0, -0.01), mu=mu) == pytest.approx(2 * mu, rel=0.02)
    assert score(PLANK, at(0, 0.2, 0), mu=mu) == 0


@pytest.mark.parametrize(("turn", "exact"), [(0, 0.2302), (np.pi / 2, 0.644)], ids=["taper", "sideways"])
def test_a_slope_of_20_degrees_gives_exact_statics(turn, exact):
    rise = np.tan(np.radians(20))
    outline = [(-0.006 - 0.01 * rise, -0.01), (0.006 + 0.01 * rise, -0.01), (0.006 - 0.01 * rise, 0.01)]
    outline = np.array([*outline, (0.01 * rise - 0.006, 0.01)]) * 1.2
    wedge = extruded(outline, 0.024).moved(shift=(0, 0, -0.012)).moved((np.pi / 2 - turn, 0, 0))
    # The wedge's short overlap takes a few per cent more.
    assert 0.93 * exact < score(wedge, at(0, 0, 0), center=(0, 0, -0.01), **EXACT) <= exact


def test_the_pads_straighten_a_part_that_is_a_little_askew():
    assert score(shapes.Box(0.01, 0.2, 0.04), at(0, 0, 0)) == pytest.approx(
        score(as_mesh(shapes.Box(0.01, 0.2, 0.04), "test").moved((0, 0, 0.2)), at(0, 0, 0)), rel=0.02
    )


@pytest.mark.parametrize("offset", [0.05, 0.1])
def test_a_weight_far_along_the_pinchs_line_pries_the_pads_apart_at_the_lessons_limit(offset):
    lever, width = 0.02, 0.03
    limit = (lever + 0.5 * width) / (offset + width / 2)
    estimate = score(PLANK, at(0, 0, 0.01), center=(offset, 0, 0.01), **EXACT)
    assert estimate == pytest.approx(limit, rel=0.06)


def test_a_deep_line_of_contact_carries_an_offset_along_the_pinchs_line_at_no_cost():
    assert score(shapes.Box(0.005, 0.2, 0.1), at(0, 0, 0.011), center=(0.02, 0, 0)) > 0.98


def test_friction_locks_a_wide_part_askew_so_it_lifts_less():
    can, askew = shapes.Cylinder(0.074, 0.05), at(0, 0, 0.02)
    askew[:3, :3] = askew[:3, :3] @ Rotation.from_rotvec((0, 0.1, 0)).as_matrix()
    poses = np.array([at(0, 0, 0.02), askew])
    square_score, askew_score = score(can, poses, 0.085)
    assert askew_score < 0.85 * square_score
    pick = planning.parallel_jaw(can, GRIPPER, 0.5, 1)
    picks = [replace(pick, poses=pose[None], openings=np.array([0.085])) for pose in poses]
    assert [simulation.pick_up(can, each, 10, mass=0.9).outcome == "escapes" for each in picks] == [
        False,
        True,
    ]


def test_the_corner_of_a_box_is_squeezed_out():
    box = as_mesh(shapes.Box(0.08, 0.08, 0.04), "test").moved((0, 0, np.pi / 4))
    assert score(box, at(0, 0.05, 0), 0.06) == 0


def test_an_offset_matters_little_in_a_deep_grip_and_much_in_a_shallow_one():
    deep, shallow = (score(PLANK, [at(0, 0, z), at(0, 0.08, z)], 0.04) for z in (0, 0.026))
    assert deep[1] > 0.85 * deep[0]
    assert shallow[1] < 0.6 * shallow[0] < 0.6 * deep[0]


def test_errors_lower_the_score_of_a_shallow_grip_most():
    poses = [at(0, 0, 0), at(0, 0, 0.026)]
    deep, shallow = score(PLANK, poses) / score(PLANK, poses, **EXACT)
    assert shallow < 0.9 < 0.99 < deep


@settings(max_examples=10)
@given(st.sampled_from(list(parts.PARTS)), st.floats(-3, 3), st.floats(0, 2), st.integers(0, 1000))
def test_a_score_is_bounded_and_does_not_depend_on_where_the_part_stands(name, turn, mu, seed):
    part, rng, poses = parts.PARTS[name](), np.random.default_rng(seed), np.tile(np.eye(4), (20, 1, 1))
    poses[:, :3, :3] = Rotation.from_quat(rng.normal(size=(20, 4))).as_matrix()
    poses[:, :3, 3] = part.sample(20, rng)[0]
    motion = np.eye(4)
    motion[:3, :3], motion[:3, 3] = Rotation.from_rotvec((0, 0, turn)).as_matrix(), (1, 2, 3)
    here = score(part, poses, 0.08, mu)
    assert ((here >= 0) & (here <= 2 * mu + 1e-9)).all()
    assert score(part.moved((0, 0, turn), (1, 2, 3)), motion @ poses, 0.08, mu) == pytest.approx(
        here, abs=1e-4
    )


def test_a_finger_that_starts_inside_the_part_scores_nothing():
    assert planning.lift_scores(PLANK, GRIPPER, 0.5, at(0, 0, 0), 0.02) == 0


def test_picks_carry_these_scores():
    picks = planning.parallel_jaw(parts.mug(), GRIPPER, 0.5, 10, position=0.001)
    again = planning.lift_scores(parts.mug(), GRIPPER, 0.5, picks.poses, picks.openings, position=0.001)
    assert picks.scores == pytest.approx(again)
