import numpy as np
import pytest

from grasp_edu import demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard

FORCES = r"total ([\d.]+) N, and the largest is ([\d.]+) N"


def with_load(load, mouse):
    reader = Reader(demos.BestForcesDemo())
    if mouse:
        reader.drag("load", 0.0045 * np.array(load))
    else:
        for change, keys in zip(load - reader.demo.load, [("left", "right"), ("down", "up")], strict=True):
            reader.tap("load", keys[int(change > 0)], round(2 * abs(change)))
    assert reader.demo.load.tolist() == load
    return reader


@by_mouse_and_keyboard
def test_step_1_only_least_squares_asks_for_a_pull(mouse):
    reader = with_load([6, 0], mouse)
    reader.choose("Objective", "least squares")
    assert "Finger 0 would have to pull" in reader.words
    reader.choose("Objective", "minimum total")
    assert reader.numbers(FORCES) == [6, 6]
    assert reader.labels(1)[-3:] == ["0.00 N", "6.00 N", "0.00 N"]


@by_mouse_and_keyboard
def test_step_2_a_falling_limit_turns_the_minimum_total_into_the_minimax(mouse):
    reader = with_load([0, -6], mouse)
    assert reader.numbers(FORCES) == [9, 3]
    reader.choose("Objective", "minimum total")
    for cap, forces in [(6, [6, 6]), (4, [8, 4]), (3, [9, 3])]:
        reader.slide("Limit", cap)
        assert reader.numbers(FORCES) == forces
    reader.slide("Limit", 2.5)
    assert "The force limit is too low. Imagine that the block starts to slide down" in reader.words
    assert reader.numbers(r"(\d+)%") == [83]


@by_mouse_and_keyboard
@pytest.mark.parametrize("aim", ["minimum total", "minimax"])
def test_step_3_the_blame_passes_from_the_cap_to_friction(mouse, aim):
    reader = with_load([0, 6], mouse)
    reader.choose("Objective", aim)
    for mu, words in [
        (0.5, "It holds"),
        (0.3, "It holds"),
        (0.25, "force limit"),
        (0, "too little friction"),
    ]:
        reader.slide("Friction", mu)
        assert words in reader.headline


def test_least_squares_claims_no_balance_that_it_lacks():
    reader = Reader(demos.BestForcesDemo())
    reader.demo.positions = [reader.demo.positions[0]] * 3
    reader.choose("Objective", "least squares")
    assert "cannot balance" in reader.headline
