import re

import pytest

from grasp_edu import demos
from grasp_edu.shapes.robustness import perturbed_grasps
from tests.demos.try_this.reader import Reader


@pytest.fixture
def reader():
    """Every step starts with no position error."""
    reader = Reader(demos.RobustnessDemo())
    reader.slide("Object position", 0)
    return reader


def percent_closed(reader):
    """For the tips, then the waist."""
    return [float(re.search(r"closed in (\S+)%", " ".join(reader.labels(panel)))[1]) for panel in (0, 1)]


def test_step_1_the_tips_fail_at_a_fraction_of_their_width(reader):
    for error in (0, 0.7):
        reader.slide("Object position", error)
        assert "cannot tell" in reader.words
    for error in (0.8, 8):
        reader.slide("Object position", error)
        assert "lower ε stays closed more often" in reader.words


def test_step_2_the_tips_suffer_first_from_an_angle(reader):
    reader.slide("Object angle", 2)
    tips, waist = percent_closed(reader)
    assert tips < 95
    assert waist == 100
    reader.slide("Object angle", 15)
    tips, waist = percent_closed(reader)
    assert tips < waist < 95


def test_step_3_both_fail_only_when_a_finger_has_no_friction(reader):
    reader.slide("Friction error", 0.3)
    tips, waist = percent_closed(reader)
    assert tips == waist < 95
    trials = perturbed_grasps(reader.demo.plans["by the tips"], demos.SPINDLE, friction=0.3, trials=4000)
    assert tips == pytest.approx(100 * (trials.mu > 0).all(axis=1).mean(), abs=0.06)
