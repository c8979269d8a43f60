import numpy as np
import pytest

from grasp_edu.demos.cubesat import ZoneDemo
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def headlines_on_the_way(reader, mouse, arrow):
    """Move the satellite as far as it goes, and list each new headline with the pose that gave it."""
    seen, start = {}, reader.demo.pose[:2]
    for step in range(1, 21):
        if mouse:
            reader.drag("satellite", start + 0.0035 * step * np.array([arrow == "right", arrow == "up"]))
        else:
            reader.tap("satellite", arrow)
        seen.setdefault(reader.headline, reader.demo.pose)
    return seen


@by_mouse_and_keyboard
def test_step_1_the_lower_right_corner_enters_as_the_dot_leaves_the_portrait(mouse):
    reader = Reader(ZoneDemo())
    headline, pose = list(headlines_on_the_way(reader, mouse, "up").items())[1]
    assert headline == "Not captured: a corner in the zone."
    c = reader.demo.capture
    (corner,) = [corner for corner in c.outline(*pose) if abs(corner[1]) < c.tip / 2]
    assert corner[0] > 0
    assert 0 < pose[1] - c.portrait(pose[2])[1] < 0.005


@by_mouse_and_keyboard
def test_step_2_there_are_three_more_reasons_to_fail(mouse):
    reader = Reader(ZoneDemo())
    assert list(headlines_on_the_way(reader, mouse, "up"))[2] == "Not captured: adjacent faces."
    for arrow, reason in [("up", "outside the zone"), ("right", "a tip inside the body")]:
        reader.push("Centre the body")
        assert list(headlines_on_the_way(reader, mouse, arrow))[-1] == f"Not captured: {reason}."


def test_step_3_the_sixth_half_degree_loses_the_corners():
    reader = Reader(ZoneDemo())
    reader.choose("Grasp", "corner")
    reader.push("Centre the body")
    reader.drag("turn", (44 * reader.demo._shown.scenes[1].pixel, 0))
    reader.tap("turn", "up", 5)
    assert reader.headline == "Captured."
    reader.tap("turn", "up")
    assert reader.headline.startswith("Not captured")
    assert "θ = 3.0°" in reader.words


@by_mouse_and_keyboard
def test_step_4_a_6u_turns_twice_as_far_counter_clockwise(mouse):
    reader, lost_at = Reader(ZoneDemo(style="corner")), []
    reader.choose("Satellite", "6U")
    reader.slide("Fingertip", 50)
    pixel = reader.demo._shown.scenes[1].pixel
    for sense, arrow in [(1, "up"), (-1, "down")]:
        reader.push("Centre the body")
        for step in range(1, 30):
            if mouse:
                reader.drag("turn", (44 * pixel, sense * step * pixel))
            else:
                reader.tap("turn", arrow)
            if reader.headline != "Captured.":
                lost_at += reader.numbers(r"θ = (\S+)°")
                break
    assert lost_at == pytest.approx([11, -5], abs=1)
    assert lost_at[0] > -2 * lost_at[1]
