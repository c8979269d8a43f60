import numpy as np
import pytest

from grasp_edu.demos import holds as demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def widen_until_open(reader, start):
    for tenths in range(10 * start, 361):
        reader.slide("Ring radius R", tenths / 10)
        if reader.headline.startswith("Not caged"):
            return tenths / 10
    return None


def test_pocket_step_1_half_the_turn_is_a_quarter_of_the_penetration():
    reader, depths = Reader(demos.PocketDemo()), []
    for turn in (20, 10, 5, 1):
        reader.slide("Turn θ", turn)
        depths += reader.numbers(r"(\S+) mm inside the wall")
    assert 3.7 < depths[0] / depths[1] < depths[1] / depths[2] < 4
    assert depths[3] > 0


def test_pocket_step_2_the_circle_fits_with_the_same_rank():
    reader = Reader(demos.PocketDemo())
    assert "The rank is 2" in reader.words
    reader.slide("Half-width a", 27)
    for turn in (5, 45):
        reader.slide("Turn θ", turn)
        assert reader.headline.startswith("The part fits")
        assert "The rank is 2" in reader.words


@by_mouse_and_keyboard
def test_cage_step_1_the_disc_moves_but_cannot_leave(mouse):
    reader = Reader(demos.CageDemo())
    for arrow, place in {"down": (0, -60), "left": (-52, 30), "up": (0, 60), "right": (52, 30)}.items():
        if mouse:
            reader.drag("disc", np.array(place) / 1000)
        else:
            reader.tap("disc", arrow, 10)
        assert reader.headline.startswith("Caged")
        assert 0.001 < np.linalg.norm(reader.demo.center) < 0.011


@by_mouse_and_keyboard
@pytest.mark.parametrize("further", [0, 12.9])
def test_cage_step_2_the_disc_leaves_downward_once_the_cage_opens(mouse, further):
    reader = Reader(demos.CageDemo())
    reader.push("Back to the middle")
    assert widen_until_open(reader, 22) == 23.1
    reader.slide("Ring radius R", 23.1 + further)
    if mouse:
        reader.drag("disc", (0.001, -0.04))
    else:
        reader.tap("disc", "down", 15)
    assert reader.headline == "The disc has left the ring."


def test_cage_step_3_four_pins_open_at_root_two_radii():
    reader = Reader(demos.CageDemo())
    reader.slide("Ring radius R", 24)
    reader.drag("disc", (0, -0.04))
    reader.push("Back to the middle")
    reader.choose("Pins", "4")
    assert reader.headline.startswith("Caged")
    assert widen_until_open(reader, 27) == 28.3


def test_tolerance_step_1_no_clearance_pins_only_the_twin():
    reader = Reader(demos.ToleranceDemo())
    reader.slide("Clearance c", 0)
    assert "twin 0, 0, 0; pinwheel ∞, ∞, ∞" in reader.words


def test_tolerance_step_2_the_channel_is_always_free_along_x():
    reader = Reader(demos.ToleranceDemo())
    reader.choose("Compare with", "channel")
    for clearance in (0, 50, 100):
        reader.slide("Clearance c", clearance)
        ranges = reader.numbers(r"channel ∞, (\d+), (\d+)")
        assert ranges == pytest.approx([2 * clearance, 4 * np.sqrt(2) * clearance], abs=0.5)
