import numpy as np
import pytest

from grasp_edu import demos
from grasp_edu.plots.marks import Path
from tests.demos.try_this.reader import Reader


def slope_of_the_forces(reader):
    marks = reader.demo._shown.scenes[0].marks
    lines = [np.diff(mark.points, axis=0)[0] for mark in marks if isinstance(mark, Path) and mark.dashed]
    return [abs(up / across) for across, up in lines]


def test_step_1_the_block_holds_just_as_the_forces_enter_their_cones():
    reader = Reader(demos.SqueezeDemo())
    reader.slide("Squeeze", 2.4)
    assert reader.words.startswith("It slips")
    assert min(slope_of_the_forces(reader)) > 0.4
    reader.tap("squeeze", "right")
    assert reader.words.startswith("It holds")
    assert 0.39 < max(slope_of_the_forces(reader)) < 0.4


def test_step_2_a_squeeze_that_is_safe_at_rest_slips_under_acceleration():
    reader = Reader(demos.SqueezeDemo())
    reader.slide("Squeeze", 5)
    for acceleration, words in [(0, "It holds"), (10, "It holds"), (10.5, "It slips"), (20, "It slips")]:
        reader.slide("Upward", acceleration)
        assert reader.words.startswith(words)


@pytest.mark.parametrize("acceleration", [0, 10.5, 20])
def test_step_3_low_friction_closes_the_window(acceleration):
    reader = Reader(demos.SqueezeDemo())
    reader.slide("Upward", acceleration)
    assert not reader.words.startswith("No squeeze can hold")
    reader.slide("Friction", 0.1)
    assert reader.words.startswith("No squeeze can hold")
    assert "holds" not in reader.labels(1)
