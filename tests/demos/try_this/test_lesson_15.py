import numpy as np
import pytest

from grasp_edu import demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def rise_to(reader, millimetres, mouse):
    if mouse:
        reader.click("block", reader.demo.place)
        reader.demo.update(lambda: reader.demo.drag("block", np.array([0, millimetres / 1000])))
    else:
        taps = round((millimetres - 1000 * reader.demo.place[1]) / 2)
        reader.tap("block", "up" if taps > 0 else "down", abs(taps))


def torques(reader):
    return [label for label in reader.labels(1) if " of ±" in label]


def overloaded(reader):
    return [label.startswith("over the limit") for label in torques(reader)]


@by_mouse_and_keyboard
def test_step_1_the_base_joints_give_out_above_80_mm(mouse):
    reader = Reader(demos.HandDemo())
    for height, verdict in [(70, "closed"), (80, "closed"), (82, "open"), (120, "open")]:
        rise_to(reader, height, mouse)
        assert (reader.verdict, reader.numbers(r"squeeze of (\S+) N")) == (verdict, [5])
    assert overloaded(reader) == [True, False, True, False]
    assert "Both fingers are straight" in reader.words


@by_mouse_and_keyboard
def test_step_2_lowering_the_block_overloads_the_bends(mouse):
    reader = Reader(demos.HandDemo())
    rise_to(reader, 90, mouse)
    reader.push("Put the block back")
    reader.slide("Weight", 7)
    for height, fails in [(60, False), (54, False), (46, True), (0, True)]:
        rise_to(reader, height, mouse)
        assert overloaded(reader) == [False, fails, False, fails]
        assert (reader.verdict == "open") == fails


def test_step_3_friction_loads_only_the_base_joints():
    reader = Reader(demos.HandDemo())
    reader.tap("block", "left", 3)
    reader.push("Put the block back")
    for mu, fails in [(0.5, False), (0.4, False), (0.35, True), (0.1, True)]:
        reader.slide("Friction", mu)
        assert overloaded(reader) == [fails, False, fails, False]
        assert (reader.verdict == "open") == fails
        assert torques(reader)[1::2] == ["0.100 of ±0.2", "−0.100 of ±0.2"]


def test_the_verdict_matches_the_bars_wherever_the_block_is_dragged():
    reader, random = Reader(demos.HandDemo()), np.random.default_rng(0)
    for point in random.uniform((-0.06, 0.02), (0.06, 0.11), (30, 2)):
        reader.slide("Weight", random.integers(2, 31) / 2)
        reader.slide("Friction", random.integers(2, 21) / 20)
        reader.drag("block", point)
        assert any(overloaded(reader)) == (reader.verdict == "open")


def test_the_block_does_not_jump_when_it_is_taken_by_a_corner():
    reader = Reader(demos.HandDemo())
    reader.click("block", np.array([0.03, 0.08]))
    assert reader.demo.place == pytest.approx([0, 0.06])
