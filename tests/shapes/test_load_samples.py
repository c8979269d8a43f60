"""Real files from other people, against their published sizes."""

from functools import cache

import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import shapes
from tests.cases import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"
INCH = 0.0254
SCANS = {
    "mug.obj": (0.11698, 0.09313, 0.0813),
    "mustard_bottle.obj": (0.0972, 0.06662, 0.1913),
    "power_drill.obj": (0.18421, 0.18752, 0.05729),
}

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not here")


@cache
def sample(name, units=None):
    return shapes.load(SAMPLES / name, units)


@pytest.mark.parametrize("name", SCANS)
def test_a_scan_has_its_size_and_says_that_its_volume_is_an_estimate(name):
    assert sample(name, "m").extents == pytest.approx(SCANS[name], abs=1e-5)
    assert "estimates" in repr(sample(name, "m"))


@pytest.mark.parametrize(
    ("name", "units", "volume", "error"),
    [
        ("banana.obj", "m", 1.7153e-4, 5e-5),
        ("featuretype.STL", "in", 11.6277 * INCH**3, 1e-5),
        ("featuretype.3MF", None, 11.6277 * INCH**3, 1e-3),  # its holes have fewer sides
        ("featuretype.STEP", None, 11.6277 * INCH**3, 1e-3),
        ("20mm-xyz-cube.stl", "mm", 7938.68e-9, 1e-6),
    ],
)
def test_a_closed_part_has_its_volume(name, units, volume, error):
    part = sample(name, units)
    assert part.watertight and part.volume == pytest.approx(volume, rel=error)
    if name.startswith("featuretype"):
        assert part.extents / INCH == pytest.approx((5, 2.5, 1.375))


@pytest.mark.parametrize(
    ("name", "units", "message"),
    [
        ("20mm-xyz-cube.stl", None, "units='mm' gives 20 × 20 × 20 mm"),
        ("featuretype.3MF", "mm", "states its own units"),
        ("multibody.stl", "m", "2 separate bodies"),
        ("soup.stl", "m", "100 loose triangles"),
        ("empty.stl", None, "is empty"),
    ],
)
def test_the_others_are_refused(name, units, message):
    with pytest.raises(ge.GraspError, match=message):
        sample(name, units)


def test_the_whole_teapot_has_its_lid(caplog):
    teapot = shapes.load(SAMPLES / "teapot.stl", "mm", body="all")
    assert teapot.extents[2] == pytest.approx(0.02948, abs=1e-5)
    assert "taken to be full" in caplog.text and "left out" not in caplog.text


def test_a_cloud_from_the_point_cloud_library():
    can = sample("krylon.pcd", "m")
    assert len(can.points) == 4467 and not can.views
    assert can.extents == pytest.approx((0.056546, 0.055106, 0.104992), abs=1e-6)


@pytest.mark.parametrize("name", SCANS)
def test_a_scan_works_as_a_built_in_solid_does(name):
    scan = sample(name, "m")
    points, normals = scan.sample(100)
    assert np.array(scan.project(points)) == pytest.approx(np.array([points, normals]), abs=1e-9)
    assert not scan.on_corner(points).any() and scan.on_corner(scan.wires()[0].mean(axis=0))

    pinches = shapes.sample_antipodal(scan, 0.5, 20)
    assert ge.is_antipodal(pinches).all()
    for pinch in pinches:
        scan.check(pinch)
    with pytest.raises(ge.GraspError, match="points out of"):
        scan.check(ge.Grasp(pinch.points, -pinch.normals, 0.5))

    soft = scan.grasp_near(pinch.points, 1.0, torsion=0.005)
    chances = [
        ge.closure_probability(soft, scan, placement=miss, trials=40).probability for miss in (0, 0.03)
    ]
    assert chances[0] == 1 > chances[1]
