import numpy as np
import pytest

from grasp_edu import GraspError
from grasp_edu.shapes import Box, Cloud, Sphere, parts
from grasp_edu.shapes.modelling import as_mesh

BALL, INWARD = Sphere(0.03).sample(2000, 0)
HALF = BALL[:, 2] > 0


def agreement(cloud, normals):
    return (cloud.normals * normals).sum(axis=1)


@pytest.mark.sweep
@pytest.mark.parametrize("make", [parts.mug, parts.spool])
def test_a_whole_scan_finds_its_own_inside_even_at_thin_walls(make):
    points, inward = make().moved(turn=(0.3, 0.5, 0), shift=(5, -2, 1)).sample(30_000, 0)
    assert (agreement(Cloud(points).with_normals(), inward) > 0).mean() > 0.98


@pytest.mark.parametrize("noise", [0, 0.0002])
@pytest.mark.parametrize(
    "part", [parts.mug(), parts.bowl(), Box(0.1, 0.06, 0.002)], ids=["mug", "bowl", "sheet"]
)
def test_normals_are_right_on_a_wall_that_is_thinner_than_a_patch_of_neighbours(part, noise):
    points, inward = part.sample(5000, 0)
    cloud = Cloud(points + np.random.default_rng(0).normal(0, noise, points.shape)).with_normals()
    assert (agreement(cloud, inward) > 0).mean() > 0.98
    assert (agreement(cloud, inward) > 0.9).mean() > 0.88  # the rest are at edges


def test_new_normals_for_merged_views_keep_to_their_own_face_of_a_thin_wall():
    points, inward = Box(0.1, 0.06, 0.003).sample(4000, 0)
    on_a_face = (np.abs(points[:, :2]) < (0.045, 0.025)).all(axis=1)
    assert agreement(Cloud(points, inward).with_normals(), inward)[on_a_face].min() > 0.99


def test_a_face_with_rounded_coordinates_is_not_taken_for_a_thin_wall():
    points, inward = as_mesh(Box(0.1, 0.06, 0.04), "test").moved(turn=(0.03, 0.05, 0)).sample(8000, 0)
    assert (agreement(Cloud(points.round(3)).with_normals(), inward) > 0).mean() > 0.995


def test_one_view_needs_its_viewpoint_or_its_old_normals():
    with pytest.raises(GraspError, match="viewpoint="):
        Cloud(BALL[HALF]).with_normals()
    cap = BALL[:, 2] > 0.01
    assert agreement(Cloud(BALL[cap]).with_normals(viewpoint=(0, 0, 1)), INWARD[cap]).min() > 0.95
    rough = np.tile((0, 0, -1), (cap.sum(), 1))
    assert agreement(Cloud(BALL[cap], rough).with_normals(), INWARD[cap]).min() > 0.95


def test_repeated_points_get_the_same_normals():
    repeated = Cloud(np.repeat(BALL, 25, axis=0)).with_normals()
    np.testing.assert_allclose(repeated.normals[::25], Cloud(BALL).with_normals().normals)


def test_merging_keeps_each_views_normals():
    top, bottom = Cloud(BALL[HALF], INWARD[HALF]), Cloud(BALL[~HALF], INWARD[~HALF])
    both = top.merged(bottom)
    assert len(both.points) == len(BALL)
    np.testing.assert_allclose(both.normals, -both.points / 0.03, atol=1e-9)
    with pytest.raises(GraspError, match="Only some"):
        top.merged(Cloud(BALL))
    with pytest.raises(GraspError, match="in turn"):
        top.merged([bottom])
