"""Each demo of lessons 10 and 11 does what its lesson tells the student to try."""

import numpy as np
import pytest

from grasp_edu.demos import holds as demos


def words(demo):
    demo.update()
    return f"{demo._canvas.frame['headline']} {demo._canvas.frame['caption']}"


def test_only_a_clamp_between_the_balls_holds_the_coupling():
    demo = demos.CouplingDemo()
    assert "rank 6: the plate can lift" in words(demo)
    demo.clamp_menu.value = "on"
    assert "the plate can start to tip" in words(demo)
    demo.drag("clamp", np.zeros(2))
    assert "the plate is held" in words(demo)
    demo.skew.value = 90
    assert "rank 5: the plate is not held" in words(demo)


def test_trials_add_up_and_are_kept_for_each_count():
    demo = demos.ScatterDemo()
    demo.run_more()
    demo.contacts.value = 6
    assert "6 contacts held the box in 0 of 1,000" in words(demo)
    assert demo.tallies["cube", 7].trials == 2000


def test_the_pinwheel_becomes_its_twin_with_the_same_singular_values():
    demo = demos.PinwheelDemo()
    assert "singular values are 1.41, 1.41, 0.47" in words(demo)
    assert "Open" in words(demo)
    demo.drag("finger 0", np.array([-0.0101, -0.03]))
    demo.drag("finger 2", np.array([0.0101, 0.03]))
    assert "Form closure" in words(demo)
    assert "singular values are 1.41, 1.41, 0.47" in words(demo)
    demo.drag("finger 2", np.array([-0.0101, 0.03]))
    demo.drag("finger 1", np.array([0.03, -0.0101]))
    assert "The rank is 2" in words(demo)


def test_only_the_circle_turns_in_its_pocket():
    demo = demos.PocketDemo()
    assert "inside the wall" in words(demo)
    demo.half_width.value = 27
    assert "The part fits" in words(demo)


@pytest.mark.parametrize(
    ("ring", "outcome"), [(20, "Caged"), (22, "Caged"), (23.09, "Caged"), (23.1, "has left")]
)
def test_the_disc_can_be_dragged_out_just_when_a_gap_is_wide_enough(ring, outcome):
    demo = demos.CageDemo()
    demo.ring.value = ring
    demo.drag("disc", np.array([0.003, -0.04]))
    assert outcome in words(demo)


def test_no_clearance_pins_only_the_twin():
    demo = demos.ToleranceDemo()
    demo.clearance.value = 0
    assert "twin 0, 0, 0; pinwheel ∞, ∞, ∞" in words(demo)
