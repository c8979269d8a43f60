"""Bodies that overlap load as their union, and a surface with no wall is never silently filled."""

import pickle

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.transform import Rotation

from grasp_edu import GraspError, shapes
from grasp_edu.shapes import shells, uniting
from grasp_edu.shapes.loading.choosing_a_body import SeveralBodiesError
from grasp_edu.shapes.modelling import rings, skin
from tests.shapes.meshes import ball, box, saved, scrambled, stl


@pytest.fixture
def load(tmp_path):
    return lambda *pieces, **options: shapes.load(saved(tmp_path, "a.stl", stl(*pieces)), "m", **options)


@pytest.mark.parametrize("seed", range(12))
def test_the_union_has_the_volume_of_the_cells_that_boxes_fill_and_no_buried_contact(load, seed):
    rng, filled, boxes = np.random.default_rng(seed), np.zeros((24, 24, 24), dtype=bool), []
    for number in range(4):
        # No two boxes have a face in one plane.
        low = 4 * rng.integers(0, 2, 3) + number
        high = low + 4 * rng.integers(2, 4, 3)
        filled[tuple(map(slice, low, high))] = True
        boxes.append(box(high - low, (low + high) / 2))
    turn = Rotation.random(random_state=seed).as_matrix()
    part = load(scrambled(np.vstack(boxes) @ turn, 0.5 * (seed % 2)), body="all")
    assert part.watertight and part.volume == approx(filled.sum(), rel=1e-5)
    points, normals = part.sample(300)
    just_outside = np.floor((points - 1e-4 * normals) @ turn.T).astype(int)
    assert not filled[tuple(just_outside.T)].any()
    assert pickle.loads(pickle.dumps(part)).volume == approx(part.volume)


@pytest.mark.parametrize("seed", range(6))
def test_a_body_that_stands_on_another_leaves_no_hidden_face_after_rounding(load, seed):
    turn = Rotation.random(random_state=seed).as_matrix()
    part = load(np.vstack([box(4), box(2, (0.3, 0.1, 3))]) @ turn + 7, body="all")
    assert (part.volume, part.area) == approx((72, 96 + 24 - 8), rel=1e-4)


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_boxes_that_share_corners_edges_and_faces_leave_no_wall_inside(load, seed, is_turned):
    rng, filled, boxes = np.random.default_rng(seed), np.zeros((7, 7, 7), dtype=bool), []
    for _ in range(8):
        low = rng.integers(1, 4, 3)
        high = low + rng.integers(1, 2 + seed % 3, 3)
        filled[tuple(map(slice, low, high))] = True
        boxes.append(box(high - low, (low + high) / 2))
    area = sum(np.diff(filled, axis=axis).sum() for axis in range(3))
    turn = Rotation.random(random_state=seed).as_matrix() if is_turned else np.eye(3)
    part = load(np.vstack(boxes) @ turn, body="all")
    assert part.watertight and (part.volume, part.area) == approx((filled.sum(), area), rel=1e-3)


def test_scans_with_holes_are_united_too(load):
    whole = load(ball(), ball(at=(1, 0.1, 0)), body="all")
    holed = load(ball()[np.arange(320) % 40 > 0], ball(at=(1, 0.1, 0)), body="all")
    assert not holed.watertight and holed.volume == approx(whole.volume)
    assert whole.volume < 0.9 * 2 * load(ball()).volume


def test_bodies_that_cannot_be_united_are_refused(load, monkeypatch):
    fin = np.array([[(2, 2, 2), (2, 2, -2), (3, 3, 0)]])
    with pytest.raises(GraspError, match=r"a\.stl .*more than two faces"):
        load(box(4), fin, box(2, (-2, 0, 0)), body="all")
    monkeypatch.setattr(uniting, "MOST_UNITED", 2)
    with pytest.raises(GraspError, match="too many to unite"):
        load(*(box(2, (step, step, step)) for step in range(3)), body="all")


def turned(*profile):
    return skin(rings(profile, np.linspace(0, 2 * np.pi, 32, endpoint=False))).reshape(-1, 3, 3).round(9)


CUP = turned((0, 0), (3, 0), (3, 10))
OPEN = {
    "cup": CUP,
    "tube": turned((1, 0), (1, 20)),
    "bottle": turned((0, 0), (4, 0), (4, 15), (1, 18), (1, 20)),
    "square vase": box((2, 2, 20))[box()[:, :, 2].min(axis=1) < 0],
}


@pytest.mark.parametrize("name", OPEN)
def test_a_vessel_with_no_wall_is_filled_only_on_request(load, caplog, name):
    with pytest.raises(SeveralBodiesError, match=r"(?s)no wall thickness.*body=0 .*filled up to its opening"):
        load(OPEN[name])
    assert not load(OPEN[name], body=0).watertight
    assert caplog.text.count("taken to be full") == 1


def test_a_scan_with_a_wide_ragged_hole_loads_with_a_notice(load, caplog):
    load(ball()[np.arange(320) % 40 > 0])
    assert not caplog.text
    load(ball()[ball()[:, :, 2].min(axis=1) > -0.8])
    assert "taken to be full" in caplog.text


def test_the_whole_has_an_open_lid_and_no_floor(load, caplog):
    lid, floor = turned((3, 10), (1, 11), (0, 11)) + np.array([0, 0, 0.1]), box((90, 90, 0), (0, 0, -1))
    assert load(CUP, lid, floor, body="all").extents == approx([6, 6, 11.1])
    assert "an open sheet is left out" in caplog.text


def test_every_cavity_is_found_however_many_there_are(load):
    places = np.array(list(np.ndindex(13, 13, 13))) + 0.5
    cavity = box(0.3)[:, ::-1]
    part = load(box(13, (6.5, 6.5, 6.5)), *(cavity + place for place in places))
    assert part.volume == pytest.approx(13**3 * (1 - 0.3**3))


def test_too_many_closed_surfaces_are_refused(load, monkeypatch):
    monkeypatch.setattr(shells, "MOST_SHELLS", 3)
    with pytest.raises(GraspError, match=r"a.stl .*4 separate closed surfaces, and the limit is 3"):
        load(*(box(at=(2 * step, 0, 0)) for step in range(4)), body="all")
