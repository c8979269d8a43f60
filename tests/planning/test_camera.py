import numpy as np
import pytest

from grasp_edu import GraspError
from grasp_edu.planning import Camera
from grasp_edu.shapes import Box, Sphere, parts

WALL = Box(4, 4, 0.02)  # its top is at z = 0.01


def test_a_pixel_gives_the_point_of_the_pinhole_formula():
    camera = Camera((0, 0, 0), (0, 0, 1), focal=(100, 200), size=(8, 6), principal=(2, 1), up=(0, -1, 0))
    np.testing.assert_allclose(camera.pose, np.eye(4))
    points = camera.cloud(np.full((6, 8), 0.5)).points.reshape(6, 8, 3)
    np.testing.assert_allclose(points[5, 7], (0.025, 0.01, 0.5))


def test_what_is_higher_and_to_the_right_is_so_in_the_image():
    depth = Camera((0, -0.5, 0)).render(parts.nut().moved(shift=(0.08, 0, 0.05)))
    rows, columns = np.nonzero(np.isfinite(depth))
    assert rows.max() < 36
    assert columns.min() > 48


@pytest.mark.parametrize("seed", range(4))
def test_clean_points_lie_on_the_part_with_inward_normals(seed):
    rng = np.random.default_rng(seed)
    outward = rng.normal(size=3)
    camera = Camera(0.3 * outward / np.linalg.norm(outward), rng.normal(0, 0.02, 3), up=rng.normal(size=3))
    cloud = camera.cloud(camera.render(Sphere(0.04), noise=0))
    np.testing.assert_allclose(np.linalg.norm(cloud.points, axis=1), 0.04, atol=1e-4)
    assert (-cloud.points / 0.04 * cloud.normals).sum(axis=1).min() > np.cos(np.radians(12))


def test_skipping_the_pixels_outside_the_outline_changes_nothing(monkeypatch):
    camera = Camera((0.2, 0.1, 0.2), (0.05, -0.04, 0), size=(48, 36), focal=75)
    quick = camera.render(parts.bracket())
    monkeypatch.setattr(Camera, "_within_outline", lambda *_: np.ones((36, 48)))
    np.testing.assert_array_equal(quick, camera.render(parts.bracket()))


@pytest.mark.parametrize(("depth", "deviation"), [(0.25, 0.0005), (0.5, 0.002), (1, 0.008)])
def test_noise_grows_with_the_depth_squared(depth, deviation):
    image = Camera((0, 0, depth + 0.01), size=(40, 30)).render(WALL, noise=0.002)
    assert image.mean() == pytest.approx(depth, abs=deviation / 5)
    assert image.std() == pytest.approx(deviation, rel=0.07)


@pytest.mark.parametrize(("tilt", "share"), [(60, 1), (72.5, 0.5), (83, 0)])
def test_pixels_drop_out_at_grazing_angles(tilt, share):
    position = 0.5 * np.array([np.sin(np.radians(tilt)), 0, np.cos(np.radians(tilt))]) + (0, 0, 0.01)
    image = Camera(position, (0, 0, 0.01), focal=2000, size=(30, 30)).render(WALL)
    assert np.isfinite(image).mean() == pytest.approx(share, abs=0.06)


def test_one_seed_gives_one_image():
    first, again, other = (Camera((0, 0, 0.5), size=(8, 6)).render(WALL, seed=seed) for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).all()


def test_every_usual_mark_for_no_reading_reads_alike():
    camera = Camera((0.2, 0.1, 0.2))
    depth = camera.render(parts.nut())
    zeros = np.nan_to_num(depth)
    images = [zeros, zeros.tolist(), zeros.astype(np.float32), np.nan_to_num(depth, nan=np.inf)]
    for image in [*images, np.ma.array(np.nan_to_num(depth, nan=9), mask=np.isnan(depth))]:
        np.testing.assert_allclose(camera.cloud(image).points, camera.cloud(depth).points, atol=1e-6)
    assert np.isnan(depth).any()


def test_a_table_can_be_left_out():
    camera = Camera((0.2, 0.1, 0.2), size=(48, 36), focal=75)
    nut, table = (camera.render(part, noise=0) for part in (parts.nut().moved(shift=(0, 0, 0.01)), WALL))
    kept = camera.cloud(np.fmin(nut, table), above=0.012)
    np.testing.assert_allclose(kept.points, camera.cloud(nut, above=0.012).points)


@pytest.mark.parametrize(
    ("depth", "words"),
    [
        (np.full((6, 8), 450, dtype=np.uint16), "depth / 1000"),
        (np.ones((8, 6)), r"size=\(6, 8\)"),
        (np.ones((6, 8, 3)), "not colours"),
        (np.zeros((6, 8)), "No pixel has a reading"),
        (-np.ones((6, 8)), "negative"),
        (np.eye(6, 8), "too few"),
        ("depth.png", "array of numbers"),
    ],
)
def test_a_bad_image_is_explained(depth, words):
    with pytest.raises(GraspError, match=words):
        Camera((0, 0, 1), size=(8, 6)).cloud(depth)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": (0, 0, 1)}, "no viewing direction"),
        ({"up": (0, 0, 1)}, "across"),
        ({"focal": 0}, "in pixels"),
        ({"size": (5000, 10)}, "width"),
        ({"size": 64}, "width and the height"),
    ],
)
def test_a_bad_camera_is_explained(options, words):
    with pytest.raises(GraspError, match=words):
        Camera((0, 0, 1), **options)
