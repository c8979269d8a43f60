"""Drawings that other programs saved. They are not part of the project, so these tests may skip."""

import numpy as np
import pytest
from pytest import approx

from grasp_edu import GraspError
from grasp_edu.shapes import load
from tests.cases import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")


def test_the_wrench_is_in_inches_and_far_from_the_origin():
    wrench = load(SAMPLES / "wrench.dxf")
    assert wrench.extents / 0.0254 == approx([3.2509, 0.9368], abs=5e-5)
    assert (wrench.area / 0.0254**2, len(wrench.holes)) == approx((1.6669, 1), rel=2e-4)
    assert np.linalg.norm(wrench.centroid) > 3 * wrench.radius


def test_a_plate_is_found_among_its_dimensions():
    plate = load(SAMPLES / "LM2.dxf")
    assert (*plate.extents, len(plate.holes)) == approx((0.410, 0.409, 39))


def test_a_sheet_of_parts_that_is_all_in_paper_space():
    with pytest.raises(GraspError, match=r"(?s)several bodies.*body=0 gives 203.2 × 215.9 mm with 16 holes"):
        load(SAMPLES / "tray-easy1.dxf")


def test_ends_that_overlap_do_not_close_an_outline():
    with pytest.raises(GraspError, match=r"no closed outline.*\(1, 0\).*\(1.1, 0\)"):
        load(SAMPLES / "broken_loop.dxf")


def test_a_page_in_millimetres():
    part = load(SAMPLES / "polygon.svg")
    assert (*1000 * part.extents, 1e6 * part.area) == approx((137.583, 193.524, 11398.38))
    assert 1000 * part.vertices[:, 1].max() == approx(297 - 67.19, abs=0.01)


def test_pieces_that_were_drawn_twice_with_no_units(caplog):
    with pytest.raises(GraspError, match="states no units"):
        load(SAMPLES / "MIL.svg")
    part = load(SAMPLES / "MIL.svg", units="mm")
    assert len(part.holes) == 8
    assert "a small open line at (964.77," in caplog.text
    assert len(part.vertices) + sum(map(len, part.holes)) > 2000
