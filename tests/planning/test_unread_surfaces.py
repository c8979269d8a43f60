"""Surfaces that give no reading must not be taken for empty space, and real holes must stay open."""

import numpy as np
import pytest

from grasp_edu.planning import Camera, Gripper, TooFewPoses, is_clear, lift_scores, parallel_jaw
from grasp_edu.shapes import Box, Cloud, parts
from grasp_edu.shapes.modelling import as_mesh, revolved

GRIPPER = Gripper()
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in (1, 2, 3))]


def standing(solid):
    mesh = as_mesh(solid, "test")
    return mesh.moved(shift=(0, 0, -mesh.vertices[:, 2].min()))


def camera_at(part, elevation, seed):
    bearing, slope = np.random.default_rng(seed).uniform(0, 2 * np.pi), np.radians(elevation)
    outward = np.array([np.cos(slope) * np.cos(bearing), np.cos(slope) * np.sin(bearing), np.sin(slope)])
    return Camera(part.centroid + 0.4 * outward, part.centroid)


def photographed(part, camera, is_glass=None, with_table=False):
    """The cloud from an image in which the surface gives no reading wherever `is_glass(x, y, z)`."""
    depth = camera.render(part)
    v, u = np.indices(depth.shape)
    local = np.dstack([(u - camera.principal[0]) / 150, (v - camera.principal[1]) / 150, np.ones(u.shape)])
    rays = local @ camera.pose[:3, :3].T
    if is_glass:
        depth[is_glass(*np.moveaxis(camera.position + depth[..., None] * rays, -1, 0))] = np.nan
    if not with_table:
        return camera.cloud(depth)
    hit, _, _ = part._surface.first_hits(np.tile(camera.position, (u.size, 1)), rays.reshape(-1, 3))
    sees_the_table = rays[..., 2] < 0
    sees_the_table.flat[hit] = False
    return camera.cloud(np.where(sees_the_table, -camera.position[2] / rays[..., 2], depth), above=0.004)


def poses_that_hit(part, cloud):
    try:
        picks = parallel_jaw(cloud, GRIPPER, 0.5, 10, table=0.0)
    except TooFewPoses as refusal:
        picks = refusal.picks
    return int((~is_clear(part, GRIPPER, picks.poses, picks.openings, table=True)).sum()) if picks else 0


WINDOW = standing(Box(0.1, 0.12, 0.05)), lambda x, y, z: (abs(x) < 0.035) & (abs(y) < 0.045)
SCREEN = standing(Box(0.07, 0.14, 0.009)), lambda x, y, z: (abs(x) < 0.025) & (abs(y) < 0.06)
CLEAR_MIDDLE = standing(Box(0.16, 0.05, 0.04)), lambda x, y, z: abs(x) < 0.035
CLEAR_TOP = standing(Box(0.06, 0.06, 0.14)), lambda x, y, z: z > 0.08
CLEAR_END = standing(Box(0.14, 0.05, 0.04)), lambda x, y, z: x > -0.03


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", [WINDOW, SCREEN, CLEAR_MIDDLE], ids=["window", "screen", "middle"])
def test_glass_between_readings_is_not_empty(case, seed):
    part, is_glass = case
    cloud = photographed(part, camera_at(part, 70 - 10 * seed, seed), is_glass)
    assert poses_that_hit(part, cloud) == 0


def test_the_same_holds_for_a_view_that_came_from_a_file():
    part, is_glass = WINDOW
    camera = camera_at(part, 70, 0)
    assert (
        poses_that_hit(part, Cloud(photographed(part, camera, is_glass).points, None, camera.position)) == 0
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", [WINDOW, CLEAR_TOP, CLEAR_END], ids=["window", "top", "end"])
def test_glass_that_hides_the_table_is_not_empty(case, seed):
    part, is_glass = case
    cloud = photographed(part, camera_at(part, 60 - 10 * seed, seed), is_glass, with_table=True)
    assert poses_that_hit(part, cloud) == 0


@pytest.mark.parametrize("with_table", [False, True])
@pytest.mark.parametrize("half_angle", [5, 9])
def test_a_steep_cone_that_is_seen_from_above_is_missed(half_angle, with_table):
    cone = revolved([(0, 0), (0.015 + 0.1 * np.tan(np.radians(half_angle)), 0), (0.015, 0.1), (0, 0.1)])
    assert poses_that_hit(cone, photographed(cone, camera_at(cone, 90, 0), with_table=with_table)) == 0


@pytest.mark.parametrize("with_table", [False, True])
@pytest.mark.parametrize("elevation", [45, 70])
def test_a_ring_that_is_too_wide_to_span_is_gripped_through_its_hole(elevation, with_table):
    ring = standing(revolved([(0.045, 0), (0.06, 0), (0.06, 0.025), (0.045, 0.025), (0.045, 0)]))
    cloud = photographed(ring, camera_at(ring, elevation, 0), with_table=with_table)
    picks = parallel_jaw(cloud, GRIPPER, 0.5, 5, table=0.0)
    assert is_clear(ring, GRIPPER, picks.poses, picks.openings, table=True).all()
    assert lift_scores(ring, GRIPPER, 0.5, picks.poses[0], picks.openings[0]) > 0.2


@pytest.mark.parametrize("with_table", [False, True])
def test_cutting_off_the_table_or_only_the_parts_foot_leaves_a_good_grip(with_table):
    bottle = parts.bottle()
    camera = camera_at(bottle, 50, 0)
    if with_table:
        cloud = photographed(bottle, camera, with_table=True)
    else:
        cloud = camera.cloud(camera.render(bottle), above=0.02)
    picks = parallel_jaw(cloud, GRIPPER, 0.5, 10, table=0.0)
    assert is_clear(bottle, GRIPPER, picks.poses, picks.openings, table=True).all()
    assert lift_scores(bottle, GRIPPER, 0.5, picks.poses[0], picks.openings[0]) > 0.6
