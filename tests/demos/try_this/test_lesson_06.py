import numpy as np

import grasp_edu as ge
from grasp_edu import demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def with_a_fourth_pin():
    reader = Reader(demos.EscapeDemo())
    reader.push("Add pin")
    return reader


def with_a_pin_on_each_face(mouse):
    reader = with_a_fourth_pin()
    reader.move_finger(1, (0.04, 0.02), mouse)
    reader.move_finger(3, (-0.035, 0.03), mouse)
    return reader


@by_mouse_and_keyboard
def test_step_1_only_the_corner_stops_both_slides(mouse):
    reader = with_a_fourth_pin()
    for point in [(0, 0.03), (0.04, 0)]:
        reader.move_finger(3, point, mouse)
        assert "slide" in reader.frame["headline"]
    if mouse:
        reader.drag("finger 3", np.array([0.046, 0.034]))
    else:
        reader.tap("finger 3", "up", times=25)
    assert np.allclose(reader.demo.grasp.points[3], (0.04, 0.03))
    assert reader.words.startswith("Form closure")


@by_mouse_and_keyboard
def test_step_2_closure_takes_pins_that_turn_the_block_both_ways(mouse):
    reader = with_a_pin_on_each_face(mouse)
    assert reader.verdict != "closed"
    reader.move_finger(3, (0.02, 0.03), mouse)
    assert reader.words.startswith("Form closure")
    moments = ge.primitive_wrenches(reader.demo.grasp)[:, 2]
    assert moments.min() < 0 < moments.max()


@by_mouse_and_keyboard
def test_step_3_the_discs_one_free_centre_is_named(mouse):
    for reader in (Reader(demos.EscapeDemo()), with_a_pin_on_each_face(mouse)):
        reader.choose("Shape", "disc")
        while len(reader.demo.positions) < 8:
            reader.push("Add pin")
        assert "The only free motion is a rotation, either way, about (0, 0) mm." in reader.words
