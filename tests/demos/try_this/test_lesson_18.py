import re

import pytest

from grasp_edu import demos, shapes
from tests.demos.try_this.reader import Reader

SCORE, HIT, TILT = r"true lift score of (\d\.\d+)", r"(\d+) would hit", r"normals is (\d+)°.* (\d+)°"
BOX = shapes.Box(0.066, 0.11, 0.08)


def shown_score(reader, panel):
    return float(re.search(r"score ([\d.]+)", " ".join(reader.labels(panel)))[1])


def test_step_1_a_low_camera_leaves_only_a_weak_grip_and_a_high_one_a_good_grip():
    reader = Reader(demos.CameraDemo(BOX))
    assert reader.numbers(SCORE)[0] < 0.2
    assert reader.numbers(HIT) == [0]
    reader.slide("Elevation", 75)
    assert reader.numbers(SCORE)[0] > 0.6
    assert shown_score(reader, 2) == reader.numbers(SCORE)[0] != shown_score(reader, 0)


@pytest.mark.parametrize("apart", [90, 180])
def test_step_2_a_second_camera_need_only_see_the_space_behind_the_box(apart):
    assert Reader(demos.CameraDemo(BOX, apart=apart)).numbers(SCORE)[0] > 0.8


def test_step_3_bad_normals_cause_no_collisions():
    reader = Reader(demos.CameraDemo(BOX, apart=180, noise=3))
    reader.slide("Neighbours", 4)
    tilt, cone = reader.numbers(TILT)
    assert tilt > cone
    assert reader.numbers(HIT) == [0]
