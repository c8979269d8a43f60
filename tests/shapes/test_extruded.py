"""A polygon, with its holes, becomes a plate."""

import numpy as np
import pytest
from pytest import approx

from grasp_edu import GraspError, shapes


def star(rng, count, radius, centre=(0, 0)):
    angles = (np.arange(count) + rng.uniform(0, 0.5, count)) * 2 * np.pi / count
    return centre + radius * rng.uniform(0.7, 1, (count, 1)) * np.c_[np.cos(angles), np.sin(angles)]


@pytest.mark.parametrize("seed", range(8))
def test_the_plate_has_the_polygons_area_times_its_thickness(seed):
    rng = np.random.default_rng(seed)
    centre, thickness = rng.uniform(-1, 1, 2), 10 ** rng.uniform(-4, 0)
    holes = [
        star(rng, 9, 0.008, centre + offset) for offset in np.array([(0.012, 0), (-0.012, 0)])[: seed % 3]
    ]
    drawing = shapes.Polygon(star(rng, 40, 0.05, centre), holes)
    plate = drawing.extruded(thickness)
    assert plate.watertight
    assert plate.volume == approx(drawing.area * thickness)
    assert plate.area == approx(2 * drawing.area + drawing.perimeter * thickness)
    assert plate.centroid == approx([*drawing.centroid, thickness / 2])
    assert plate.vertices[:, 2].min() == 0


@pytest.mark.parametrize("thickness", [0, -0.003, float("nan"), "3 mm"])
def test_the_thickness_must_be_a_positive_number(thickness):
    with pytest.raises(GraspError, match="thickness"):
        shapes.rectangle(0.05, 0.02).extruded(thickness)
