import numpy as np
import pytest

from grasp_edu import holds
from grasp_edu.demos import holds as demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def move(reader, mouse, contact, place):
    """Slide a contact along its side of the square, to a place in millimetres."""
    if mouse:
        reader.drag(f"finger {contact}", np.array(place) / 1000)
    else:
        right, up = np.round(place - 1000 * reader.demo.grasp.points[contact]).astype(int)
        reader.tap(f"finger {contact}", "right" if right > 0 else "left", abs(right) // 2)
        reader.tap(f"finger {contact}", "up" if up > 0 else "down", abs(up) // 2)
    assert str(place).replace("-", "−") in reader.words


def test_coupling_step_1_no_slope_or_turn_stops_the_lift():
    reader = Reader(demos.CouplingDemo())
    for slope in (15, 75):
        reader.slide("Wall slope", slope)
        for turn in range(0, 90, 5):
            reader.slide("Groove turn", turn)
            assert reader.headline == "6 contacts, rank 6: the plate can lift straight out."


@pytest.mark.parametrize("slope", [15, 45, 75])
def test_coupling_step_2_a_spin_keeps_all_six_touching(slope):
    reader = Reader(demos.CouplingDemo())
    reader.slide("Wall slope", slope)
    reader.slide("Groove turn", 90)
    assert "rank 5" in reader.headline
    assert "start to spin" in reader.words
    assert holds.contact_rows(reader.demo.grasp) @ [0, 0, 0, 0, 0, 1] == pytest.approx(np.zeros(6))


@by_mouse_and_keyboard
@pytest.mark.parametrize("slope", [15, 75])
def test_coupling_step_3_the_clamp_holds_between_the_balls(mouse, slope):
    reader = Reader(demos.CouplingDemo())
    reader.slide("Wall slope", slope)
    reader.choose("Clamp", "on")
    assert "start to tip" in reader.headline
    if mouse:
        reader.drag("clamp", (0, 0))
    else:
        reader.tap("clamp", "left", 13)
        reader.tap("clamp", "down", 8)
    assert reader.headline == "7 contacts, rank 6: the plate is held."


def test_scatter_step_1_more_trials_narrow_the_interval():
    reader = Reader(demos.ScatterDemo())
    low, high = reader.numbers(r"from (\S+)% to (\S+)%")
    for _ in range(4):
        reader.push("Run 1,000 more")
    assert "of 5,000 trials" in reader.headline
    assert np.ptp(reader.numbers(r"from (\S+)% to (\S+)%")) < 0.6 * (high - low)


def test_scatter_step_2_fifteen_contacts_hold_more_often_than_not():
    reader, rates = Reader(demos.ScatterDemo()), {}
    for count in range(8, 16):
        reader.slide("Contacts", count)
        (rates[count],) = reader.numbers(r"trials: (\S+)%")
    assert [count for count, rate in rates.items() if rate > 50] == [15]


def test_scatter_step_3_twenty_contacts_seldom_hold_the_tile():
    reader = Reader(demos.ScatterDemo())
    reader.choose("Box", "tile")
    reader.slide("Contacts", 20)
    assert 10 < reader.numbers(r"trials: (\S+)%")[0] < 25


@by_mouse_and_keyboard
def test_pinwheel_step_1_the_region_vanishes_as_soon_as_contact_2_moves(mouse):
    reader = Reader(demos.PinwheelDemo())
    move(reader, mouse, 0, (-10, -30))
    assert reader.headline.startswith("Marginal")
    for x in range(-8, 11, 2):
        move(reader, mouse, 2, (x, 30))
        assert reader.headline.startswith("Form closure")
    assert "singular values are 1.41, 1.41, 0.47" in reader.words


@by_mouse_and_keyboard
def test_pinwheel_step_2_mirroring_neighbours_loses_a_rank(mouse):
    reader = Reader(demos.PinwheelDemo())
    move(reader, mouse, 2, (10, 30))
    reader.push("Start again")
    move(reader, mouse, 0, (-10, -30))
    move(reader, mouse, 1, (30, -10))
    assert "The rank is 2" in reader.words


@by_mouse_and_keyboard
def test_pinwheel_step_3_contact_0_must_pass_contact_2(mouse):
    reader = Reader(demos.PinwheelDemo())
    for x in range(8, -30, -2):
        move(reader, mouse, 0, (x, -30))
        assert reader.headline.startswith("Form closure") == (x < -10)
