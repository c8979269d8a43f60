import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

import grasp_edu as ge
from grasp_edu import planning, shapes
from grasp_edu.planning.clearance import Envelope
from grasp_edu.planning.collision import hits_mesh
from grasp_edu.shapes import parts
from tests.planning.independent import collides_on_the_way, corners, worst_errors

SIZES = st.floats(0.005, 0.06)


@settings(max_examples=12)
@given(st.sampled_from(list(parts.PARTS)), SIZES, SIZES, st.floats(0.01, 0.03), st.integers(0, 1000))
def test_both_collision_tests_agree_with_an_independent_one(name, depth, width, thickness, seed):
    part, gripper = parts.PARTS[name](), planning.Gripper(0.1, depth, width, thickness)
    rng = np.random.default_rng(seed)
    poses = np.tile(np.eye(4), (40, 1, 1))
    poses[:, :3, :3] = Rotation.from_quat(rng.normal(size=(40, 4))).as_matrix()
    poses[:, :3, 3] = part.centroid + rng.normal(0, 0.7 * part.radius, (40, 3))
    openings = rng.uniform(0.005, 0.1, 40)
    wanted = collides_on_the_way(part, gripper, poses, openings)
    assume(0 < wanted.sum() < 40)
    assert (planning.is_clear(part, gripper, poses, openings) == ~wanted).all()
    for pose, opening, hit in zip(poses, openings, wanted, strict=True):
        assert hits_mesh(part, pose, gripper.boxes(opening, 2 * part.radius)) == hit


@settings(max_examples=12)
@given(SIZES, SIZES, st.floats(0, 0.005), st.floats(0, 0.2), st.integers(0, 1000))
def test_the_envelope_holds_the_gripper_under_the_worst_errors(depth, width, position, angle, seed):
    gripper, rng = planning.Gripper(0.1, depth, width), np.random.default_rng(seed)
    envelope, opening = Envelope(gripper, 0.2, position, angle), np.array(0.07)
    errors, swept = worst_errors(position, angle), corners(gripper, opening, 0.2).reshape(3, 8, 3)
    points = (rng.dirichlet(np.full(8, 0.1), (3, 60)) @ swept).reshape(-1, 3)
    moved = (points @ errors[:, :3, :3].mT + errors[:, None, :3, 3]).reshape(-1, 1, 3)
    low, high = envelope.boxes(opening).swapaxes(0, 1)
    assert ((low - 1e-12 <= moved) & (moved <= high + 1e-12)).all(axis=2).any(axis=1).all()

    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_quat(rng.normal(size=4)).as_matrix()
    heights = (pose @ errors)[:, 2] @ np.insert(swept.reshape(-1, 3), 3, 1, axis=1).T
    assert 0 <= heights.min() - envelope.lowest_points(pose, opening) + 1e-12 <= angle**2 + 2e-12


@settings(max_examples=8)
@given(st.sampled_from(list(parts.PARTS)), SIZES, SIZES, st.floats(0, 0.2), st.integers(0, 1000))
def test_the_tuned_test_agrees_with_the_plain_one_under_errors(name, depth, width, angle, seed):
    part, gripper = parts.PARTS[name](), planning.Gripper(0.1, depth, width)
    rng = np.random.default_rng(seed)
    poses = np.tile(np.eye(4), (60, 1, 1))
    poses[:, :3, :3] = Rotation.from_quat(rng.normal(size=(60, 4))).as_matrix()
    poses[:, :3, 3] = part.sample(60, rng)[0] - 0.02 * poses[:, :3, 2]
    boxes = Envelope(gripper, 2 * part.radius, 0.002, angle).boxes(np.array(0.06))
    clear = planning.is_clear(part, gripper, poses, 0.06, position=0.002, angle=angle)
    assert clear.tolist() == [not hits_mesh(part, pose, boxes) for pose in poses]


def test_a_gripper_that_is_buried_in_a_part_is_not_clear():
    assert not planning.is_clear(shapes.Box(1, 1, 1), planning.Gripper(), np.eye(4), 0.05)


def test_a_wire_that_no_sampled_point_lies_on_is_still_in_the_way():
    ball = shapes.modelling.revolved([(0, -0.03), (0.03, 0), (1e-5, 0.03), (0, 0.3)])
    from_above = np.diag([1.0, -1, -1, 1])
    assert not planning.is_clear(ball, planning.Gripper(), from_above, 0.08)
    assert planning.is_clear(ball, planning.Gripper(), np.eye(4), 0.08)
    assert not planning.is_clear(ball, planning.Gripper(), np.eye(4), 0.08, table=True)


@pytest.mark.parametrize("past", [0.1, 0.2, 1, 100])
def test_a_pose_beyond_the_part_is_not_reached_through_it(past):
    poses = np.tile(np.eye(4), (3, 1, 1))
    poses[:, :3, 3] = (0, 0, past), (0, 0.05, past), (0, 0, -past)
    clear = planning.is_clear(shapes.Box(0.04, 0.04, 0.04), planning.Gripper(), poses, 0.08)
    assert clear.tolist() == [False, True, True]


def test_no_poses_give_no_answers():
    assert planning.is_clear(parts.nut(), planning.Gripper(), np.empty((0, 4, 4)), 0.05).shape == (0,)


@pytest.mark.parametrize(
    ("pose", "opening", "message"),
    [
        (np.eye(3), 0.05, "4 × 4"),
        (2 * np.eye(4), 0.05, "unit axes"),
        ([np.eye(4), np.diag([1, 1, -1, 1])], 0.05, "left-handed"),
        (np.eye(4), [1, 2], "one for each"),
        ([np.eye(4), np.eye(4)], [0.05, 0.086], "0.086 m, but this gripper opens only to 0.085 m"),
    ],
)
def test_bad_poses(pose, opening, message):
    with pytest.raises(ge.GraspError, match=message):
        planning.is_clear(parts.nut(), planning.Gripper(), pose, opening)
    with pytest.raises(ge.GraspError, match=message):
        planning.lift_scores(parts.nut(), planning.Gripper(), 0.5, pose, opening)


def test_picks_in_place_of_their_poses_are_explained():
    picks = planning.parallel_jaw(parts.nut(), planning.Gripper(), 0.5, 1)
    with pytest.raises(ge.GraspError, match=r"picks\.poses"):
        planning.is_clear(parts.nut(), planning.Gripper(), picks, picks.openings)


def test_the_widest_opening_is_taken_with_its_rounding():
    assert planning.is_clear(shapes.Sphere(0.03), planning.Gripper(), np.eye(4), np.float32(0.085))


def test_a_gripper_needs_real_sizes():
    with pytest.raises(ge.GraspError, match="depth is 0"):
        planning.Gripper(depth=0)
