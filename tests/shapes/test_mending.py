"""A Mesh finds the solid that faulty triangles stand for."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from grasp_edu.shapes import parts
from tests.cases import repeats
from tests.shapes.meshes import ball, box, mesh_of, quartered, scrambled, triangles_of

PART, SEED = st.sampled_from(list(parts.PARTS.values())), st.integers(0, 999)
SHARE = st.sampled_from([0, 0.5, 1])


def tumbled(triangles, seed):
    return triangles @ Rotation.random(random_state=seed).as_matrix() + 3


@settings(max_examples=repeats(25))
@given(PART, SHARE, SEED)
def test_t_junctions_and_hairline_cracks_are_closed(make, share, seed):
    part, rng = make(), np.random.default_rng(seed)
    triangles = triangles_of(part)
    fine = rng.permutation(len(triangles)) % 3 == 0
    triangles = np.vstack([triangles[~fine], quartered(triangles[fine])])
    triangles += rng.uniform(-3e-7, 3e-7, triangles.shape)
    mesh = mesh_of(scrambled(tumbled(triangles, seed), share, seed))
    assert mesh.watertight
    assert (mesh.volume, mesh.area) == pytest.approx((part.volume, part.area), rel=1e-3)
    assert (pickle.loads(pickle.dumps(mesh)).faces == mesh.faces).all()


def test_a_face_is_cut_at_many_junctions_on_every_side():
    cube = box()
    mesh = mesh_of(cube[:1], quartered(quartered(quartered(cube[1:]))))
    assert mesh.watertight and (mesh.volume, mesh.area) == pytest.approx((1, 6))


@settings(max_examples=repeats(25))
@given(SHARE, SHARE, SHARE, SEED)
def test_cavities_are_taken_away_however_each_shell_winds(outer, first, second, seed):
    shells = [(box(4), outer), (box(1, (1, 0, 0)), first), (box(0.5, (-1, 0, 0)), second)]
    mesh = mesh_of(*(scrambled(tumbled(shell, seed), share, seed) for shell, share in shells))
    assert mesh.volume == pytest.approx(64 - 1 - 0.125) and "bodies" not in repr(mesh)
    assert mesh.centroid == pytest.approx(tumbled(np.array([-0.875 / 62.875, 0, 0]), seed))


@pytest.mark.parametrize("share", [0, 1])
def test_normals_point_into_the_material_on_every_shell(share):
    mesh = mesh_of(
        box(4), scrambled(box(2), share), scrambled(box(1), share), scrambled(box(1, (4, 0, 0)), share)
    )
    _, normals = mesh.project([(x, 0.1, 0.2) for x in (0.5, 1, 2, 3.5)])
    assert normals[:, 0] == pytest.approx([-1, 1, -1, 1])
    assert mesh.volume == pytest.approx(64 - 8 + 1 + 1) and "3 bodies" in repr(mesh)


def test_a_scan_with_holes_keeps_its_cavity():
    mesh = mesh_of(ball(2)[np.arange(320) % 40 > 0], ball(1))
    assert mesh.volume == pytest.approx(7 * mesh_of(ball()).volume, rel=0.01)


@pytest.mark.parametrize(
    ("other", "volume", "area"),
    [
        (box(0.5, (0.3, 0, 0)), 1.0125, 6.1),
        (box(0.5, (0.25, 0, 0)), 1, 6),
        (box(0.5, (0.75, 0, 0)), 1.125, 7),
        (box(1, (1, 1, 0)), 2, 12),
        (box(1, (1, 1, 1)), 2, 12),
    ],
    ids=["sticking out", "flush", "standing on it", "sharing an edge", "sharing a corner"],
)
def test_a_shell_that_touches_or_overlaps_is_no_cavity_and_is_united(other, volume, area):
    mesh = mesh_of(box(), other[:, ::-1])
    assert mesh.watertight and (mesh.volume, mesh.area) == pytest.approx((volume, area))


def test_a_rung_whose_corners_are_all_buried_is_no_cavity():
    nut, rung = parts.nut(), box((0.05, 0.004, 0.004), (0, 0, 0.015))
    assert mesh_of(triangles_of(nut), rung).volume - nut.volume == pytest.approx(0.0385 * 0.004**2, rel=0.01)


@pytest.mark.parametrize("share", [0, 0.5, 1])
@pytest.mark.parametrize("second", [box() * (-1, 1, 1), box() * (-1, -1, 1)], ids=["one diagonal", "two"])
def test_solids_that_share_a_face_become_one(second, share):
    mesh = mesh_of(box(), scrambled(second + np.array([1, 0, 0]), share))
    assert mesh.watertight and (mesh.volume, mesh.area) == pytest.approx((2, 10))


@pytest.mark.parametrize("seed", range(5))
def test_surfaces_that_meet_only_at_their_corners_are_each_turned_outward(seed):
    walls = quartered(box())
    centers = walls.mean(axis=1)
    axis = np.abs(centers).argmax(axis=1)
    wall = 2 * axis + (centers[np.arange(len(axis)), axis] > 0)
    # Each wall's edges bow in a little, as when a CAD program cuts each surface into triangles alone.
    mid_edge = (np.abs(walls) < 0.1).sum(axis=2, keepdims=True) == 1
    walls = np.where(mid_edge & (np.arange(3) != axis[:, None, None]), 0.99 * walls, walls)
    turned = np.random.default_rng(seed).random(6) < 0.5
    mesh = mesh_of(np.where(turned[wall, None, None], walls[:, ::-1], walls))
    points, normals = mesh.sample(100)
    assert (points * normals).sum(axis=1) == pytest.approx(-0.5)
    assert not mesh.watertight and mesh.volume == pytest.approx(1, rel=0.02)


def test_a_fin_and_a_second_side_change_no_volume():
    fin = np.array([[(0.5, 0.5, 0.5), (0.5, 0.5, -0.5), (0.7, 0.7, 0)]])
    assert mesh_of(scrambled(box(), 0.5), fin).volume == pytest.approx(1)
    assert mesh_of(box(), box()[:, ::-1]).volume == pytest.approx(1)


def test_a_scan_with_no_underside_is_measured_with_a_lid():
    cube = box()
    mesh = mesh_of(cube[cube[:, :, 2].max(axis=1) > 0])
    assert not mesh.watertight and (mesh.volume, *mesh.centroid) == pytest.approx((1, 0, 0, 0))
