"""A default fingertip is one through which a force loads the finger's last joint."""

import numpy as np
import pytest

from grasp_edu import GraspError, hands
from tests.hands.files import mjcf, urdf

SITE = '<site name="tip" pos="0.04 0 0"/>'


def frame(name, parent, place):
    return (
        f'<link name="{name}"/><joint name="to_{name}" type="fixed"><parent link="{parent}"/>'
        f'<child link="{name}"/><origin xyz="{place}"/></joint>'
    )


@pytest.mark.parametrize(
    "text",
    [
        urdf(),
        urdf(more=frame("imu", "inner", "0.01 0.02 0") + frame("tool", "palm", "0 0 0.1")),
        urdf(more=frame("tactile_cell", "outer", "0.05 0 0")),
        urdf(more=frame("nail", "tip", "0.01 0 0")),
        urdf(more=frame("tip_camera", "outer", "0.09 0 0")),
        urdf().replace('"tip"', '"pad"'),
        mjcf(),
        mjcf().replace(SITE, '<body name="finger_tip"><site name="pad" pos="0.04 0 0"/></body>'),
    ],
    ids=range(8),
)
def test_the_default_is_one_frame_beyond_each_last_joint(load, text):
    assert load(text, None).tips([0, 0]) == pytest.approx(np.array([[0.1, 0, 0]]))


@pytest.mark.parametrize(
    "text",
    [
        mjcf().replace(SITE, ""),
        mjcf().replace(SITE, '<body name="finger_tip"/>'),
        mjcf().replace(SITE, '<site name="tip" pos="0 0 0.02"/>'),  # along the joint's own axis
        mjcf(joint='type="slide"').replace(SITE, ""),
        urdf().replace('xyz="0.04 0 0"', 'xyz="0 0 0"'),
    ],
    ids=range(5),
)
def test_a_finger_that_ends_at_its_last_joint_needs_its_tip_given(load, text):
    with pytest.raises(GraspError, match=r"fingertip is on 'outer'.*tips=\{'outer': \(x, y, z\)\}"):
        load(text, None)
    assert load(text, {"outer": (0.04, 0, 0)}).tips([0, 0])[0] == pytest.approx([0.1, 0, 0])


def test_several_possible_tips_are_listed(load):
    with pytest.raises(GraspError, match="could be any of left, right"):
        load(mjcf().replace(SITE, '<site name="left" pos="1 1 0"/><site name="right" pos="1 -1 0"/>'), None)


def test_a_given_tip_turns_with_its_link_or_site(load):
    q, finger = [0.3, 0.8], hands.Finger([0.06, 0.05])
    turned = mjcf().replace(SITE, '<site name="tip" pos="0.04 0 0" euler="0 0 90"/>')
    for tips in ({"outer": (0.05, 0, 0)}, {"tip": (0, -0.01, 0)}):
        assert load(turned, tips).jacobian(q)[0, :2] == pytest.approx(finger.jacobian(q))
    with pytest.raises(GraspError, match=r"tips\['outer'\]"):
        load(turned, {"outer": 0.05})
