import numpy as np
import pytest

from grasp_edu import demos, planning
from tests.demos.try_this.reader import Reader


def test_step_1_the_worst_poses_are_on_the_wall_where_the_weight_tips_the_mug():
    reader = Reader(demos.PickDemo("mug"))
    reader.click("ranking", np.array([170, 20]))
    reader.tap_until("ranking", "right", lambda: reader.headline.startswith("Pose 30 of 30"))
    worst = reader.demo.picks[-3:].poses
    assert np.hypot(*worst[:, :2, 3].T) == pytest.approx(0.043, abs=0.005)
    along_the_line = ((reader.demo.part.centroid - worst[:, :3, 3]) * worst[:, :3, 0]).sum(axis=1)
    assert np.abs(along_the_line).min() > 0.025


def test_step_2_low_on_the_wall_only_longer_fingers_have_room():
    reader = Reader(demos.PickDemo("mug"))
    for depth, start in [(40, "No pose found"), (90, "Pose 1 of")]:
        reader.slide("Depth", depth)
        for point in [(0, -0.045, 0.03), (0.022, -0.039, 0.018), (-0.026, -0.036, 0.024)]:
            reader.demo.touch(point)
            assert reader.headline.startswith(start)
            assert ("no room" in reader.words) == (depth == 40)


def test_step_3_the_margins_keep_a_narrower_gripper_off_the_bottles_body():
    reader = Reader(demos.PickDemo("bottle"))
    assert reader.demo.picks.grasp.points[:, :, 2].min() < 0.1
    reader.slide("Opening", 70)
    assert reader.demo.picks.grasp.points[:, :, 2].max(axis=1).min() > 0.1


def test_step_4_a_slippery_cone_has_no_antipodal_pinch():
    reader = Reader(demos.PickDemo("cone"))
    assert reader.headline.startswith("Pose 1 of 30")
    reader.slide("Friction", 0.2)
    assert reader.headline == "No pose found."
    with pytest.raises(planning.TooFewPoses) as caught:
        reader.demo.picks  # noqa: B018
    tries = caught.value.ruled_out
    assert tries["not antipodal"] > 0.9 * sum(tries.values())
    assert f"{tries['not antipodal']:,} found no second contact" in reader.words
