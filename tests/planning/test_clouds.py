"""Planning on what is seen, with the true mesh as the judge."""

import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import planning, simulation
from grasp_edu.demos import figures
from grasp_edu.planning import Camera, Gripper, TooFewPoses, is_clear, lift_scores, parallel_jaw
from grasp_edu.shapes import Box, Cloud, Cylinder, load, parts
from grasp_edu.shapes.modelling import as_mesh
from tests.cases import first_of
from tests.planning.independent import corners, worst_errors

GRIPPER, BOX, CAN = Gripper(), Box(0.03, 0.1, 0.06), Cylinder(0.06, 0.1)


def view(part, position, noise=0.001):
    camera = Camera(position, part.centroid)
    return camera.cloud(camera.render(part, noise))


def test_a_bare_scan_from_a_file_gives_clear_poses_and_nearly_the_true_scores(tmp_path):
    nut = parts.nut()
    np.savetxt(tmp_path / "nut.xyz", 1000 * nut.sample(8000, 0)[0])
    picks = parallel_jaw(load(tmp_path / "nut.xyz", units="mm"), GRIPPER, 0.5, 40, table=True)
    assert ge.is_antipodal(picks.grasp).all()
    assert (np.diff(picks.scores) <= 0).all()
    assert is_clear(nut, GRIPPER, picks.poses, picks.openings, table=True).mean() >= 0.95
    assert np.abs(picks.scores - lift_scores(nut, GRIPPER, 0.5, picks.poses, picks.openings)).mean() < 0.08


def test_no_point_is_in_the_grippers_way():
    cloud = view(parts.spool(), (0.3, 0.1, 0.25))
    picks = parallel_jaw(cloud, GRIPPER, 0.5, 60, table=0.0)
    for pose, boxes in zip(picks.poses, GRIPPER.boxes(picks.openings, travel=1), strict=True):
        local = (cloud.points - pose[:3, 3]) @ pose[:3, :3]
        assert not any(((low <= local) & (local <= high)).all(axis=1).any() for low, high in boxes)


def is_hidden(points, camera, part):
    """Whether the true part lies between the camera and each point."""
    rays = points - camera
    hit, ends, _ = as_mesh(part, "test")._surface.first_hits(np.tile(camera, (len(points), 1)), rays)
    hidden = np.zeros(len(points), dtype=bool)
    hidden[hit] = np.linalg.norm(ends - camera, axis=1) < np.linalg.norm(rays[hit], axis=1)
    return hidden


@pytest.mark.parametrize(
    ("part", "camera"),
    first_of([(CAN, (0.3, 0.1, 0.2)), (parts.bowl(), (0.1, -0.2, 0.35)), (parts.hammer(), (0.1, 0.3, 0.25))]),
    ids=["can", "bowl", "hammer"],
)
def test_from_one_view_the_gripper_keeps_out_of_the_part_and_of_what_it_hides(part, camera):
    table = as_mesh(part, "test").vertices[:, 2].min()
    picks = parallel_jaw(view(part, camera), GRIPPER, 0.5, 20, table=table)
    missed = picks.poses @ worst_errors()[np.random.default_rng(0).integers(64, size=20)]
    assert is_clear(part, GRIPPER, missed, picks.openings, table=True).all()
    for pose, opening in zip(picks.poses, picks.openings, strict=True):
        points = corners(GRIPPER, opening, 0) @ pose[:3, :3].T + pose[:3, 3]
        assert not is_hidden(points, np.array(camera), part).any()
    trial = simulation.pick_up(part, picks[0], 20, mass=0.2, center=part.centroid)
    assert trial.outcome != "escapes"


def test_two_parts_that_look_the_same_are_both_missed():
    plate, wedge = figures.twins()
    camera = Camera((0.35, 0.002, 0.22), target=(0, 0, 0.02))
    picks = parallel_jaw(camera.cloud(camera.render(plate)), GRIPPER, 0.5, 40, table=0.0)
    for part in (plate, wedge):
        assert is_clear(part, GRIPPER, picks.poses, picks.openings, table=True).all()


@pytest.mark.sweep  # lesson 18's steps to try show this too
def test_a_second_view_frees_the_space_that_the_first_could_not_see():
    box = Box(0.075, 0.12, 0.08)
    front, back = view(box, (0.4, 0.01, 0.2)), view(box, (-0.4, 0.01, 0.2))
    assert parallel_jaw(front, GRIPPER, 0.5, 1, table=-0.04).scores[0] < 0.1
    picks = parallel_jaw(front.merged(back), GRIPPER, 0.5, 20, table=-0.04)
    assert is_clear(box, GRIPPER, picks.poses, picks.openings, table=True).all()
    assert lift_scores(box, GRIPPER, 0.5, picks.poses[0], picks.openings[0]) > 0.6


def test_a_spool_that_is_seen_from_above_is_pinched_by_its_flange():
    spool = parts.spool()
    picks = parallel_jaw(view(spool, (0.12, 0.14, 0.42)), GRIPPER, 0.5, 20, table=0.0)
    assert is_clear(spool, GRIPPER, picks.poses, picks.openings, table=True).all()
    assert simulation.pick_up(spool, picks[0], 20, mass=0.2, center=spool.centroid).outcome != "escapes"


def test_a_refusal_for_hidden_space_asks_for_another_view():
    with pytest.raises(TooFewPoses, match="Add a view"):
        parallel_jaw(view(Box(0.077, 0.12, 0.08), (0.4, 0.01, 0.2)), GRIPPER, 0.1, 5, table=-0.04)


def test_what_lies_past_the_images_border_is_unknown():
    post = Box(0.03, 0.03, 0.3)
    camera = Camera((0.3, 0.02, 0.05), (0, 0, -0.06))
    picks = parallel_jaw(camera.cloud(camera.render(post)), GRIPPER, 0.5, 40, table=-0.15)
    assert is_clear(post, GRIPPER, picks.poses, picks.openings, table=True).all()


def test_a_cloud_keeps_its_views_through_new_normals_a_merge_and_a_move():
    front, back = view(BOX, (0.3, 0, 0.2)), view(BOX, (-0.3, 0, 0.2))
    bare = Cloud(back.points, viewpoint=(-0.3, 0, 0.2))
    both = front.merged(bare).with_normals(10).moved((0, 0, np.pi / 2), (0, 0, 1))
    np.testing.assert_allclose(
        [each.position for each in both.views], [(0, 0.3, 1.2), (0, -0.3, 1.2)], atol=1e-9
    )
    np.testing.assert_allclose(bare.with_normals().normals, back.normals)


def test_one_view_that_has_normals_but_no_viewpoint_is_solid_behind_its_points():
    cloud = view(CAN, (0.3, 0.1, 0.2))
    picks = parallel_jaw(Cloud(cloud.points, cloud.normals), GRIPPER, 0.5, 20, table=-0.05)
    assert is_clear(CAN, GRIPPER, picks.poses, picks.openings, table=True).all()


def test_a_stray_point_below_the_table_does_not_lower_it():
    cloud = view(Box(0.03, 0.1, 0.012), (0.3, 0.1, 0.25))
    with_a_stray = Cloud(np.vstack([cloud.points, (0.015, 0, -0.016)]), viewpoint=cloud.viewpoint)
    picks = parallel_jaw(with_a_stray, GRIPPER, 0.5, 20, table=True)
    assert is_clear(Box(0.03, 0.1, 0.012), GRIPPER, picks.poses, picks.openings, table=True).all()


def test_one_seed_gives_one_result():
    cloud = view(BOX, (0.3, 0.1, 0.2))
    first, again = (parallel_jaw(cloud, GRIPPER, 0.5, 5, seed=3) for _ in range(2))
    np.testing.assert_array_equal(first.poses, again.poses)


def test_a_cloud_that_cannot_be_planned_on_says_why():
    cloud = view(BOX, (0.3, 0.1, 0.2))
    for bad, words in [
        (Cloud(cloud.points), "viewpoint="),
        (Cloud(1000 * cloud.points, cloud.normals), "in metres"),
        (Cloud(cloud.points[:2], cloud.normals[:2]), "more pixels"),
    ]:
        with pytest.raises(ge.GraspError, match=words):
            parallel_jaw(bad, GRIPPER, 0.5, 5)
    with pytest.raises(TooFewPoses, match="wider than the opening"):
        parallel_jaw(Cloud(*ge.shapes.Sphere(0.03).sample(600, 0)), Gripper(opening=0.045), 0.5, 5)


def test_features_do_not_depend_on_where_the_part_stands():
    cloud = view(BOX, (0.3, 0.1, 0.2))
    moved = cloud.moved(shift=(1, 2, 3))
    here, there = (planning.pose_features(c, parallel_jaw(c, GRIPPER, 0.5, 10)) for c in (cloud, moved))
    np.testing.assert_allclose(here, there, atol=1e-6)
    assert (here[:, 9:].sum(axis=1) <= 1 + 1e-9).all()


def test_a_labelled_view_is_seeded_and_has_both_labels():
    (features, works), (again, _), (other, _) = (
        planning.labelled_view(parts.bracket(), seed) for seed in (0, 0, 1)
    )
    np.testing.assert_array_equal(features, again)
    assert not np.array_equal(features, other)
    assert 0 < works.sum() < len(works) == 40
