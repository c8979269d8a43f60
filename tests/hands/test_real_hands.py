"""Two real hands, whose files are not ours to ship. yourdfpy finds the same tips."""

import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import hands
from tests.cases import ROOT
from tests.hands.differences import slopes

SAMPLES = ROOT.parent / "shared" / "samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real hands' files are absent")


@pytest.mark.parametrize(
    ("name", "tip", "place", "effort"),
    [
        ("allegro", "link_7.0_tip", (0.06492, 0.020082, 0.124437), 10),
        ("leap", "thumb_tip_head", (0.072366, 0.152294, 0.061133), 0.95),
    ],
)
def test_a_real_hand_loads_without_its_meshes(name, tip, place, effort):
    path = SAMPLES / f"{name}_hand_right.urdf"
    assert hands.load(path, [tip]).tips(np.full(16, 0.3))[0] == pytest.approx(place, abs=1e-6)
    hand = hands.load(path)
    assert (len(hand.tip_names), hand.torque_limits.tolist()) == (4, [effort] * 16)
    for q in np.random.default_rng(0).uniform(*hand.ranges.T, (5, 16)):
        assert hand.jacobian(q)[:, :3] == pytest.approx(slopes(hand.tips, q), abs=1e-8)
        assert hand.tips(hand.reach(hand.tips(q))) == pytest.approx(hand.tips(q), abs=1e-6)


def test_lesson_15_says_that_the_leap_hand_holds_about_1_7_kg():
    hand = hands.load(
        SAMPLES / "leap_hand_right.urdf", ["index_tip_head", "middle_tip_head", "thumb_tip_head"]
    )
    g = ge.shapes.Sphere(0.03).grasp_near([(0, 3**0.5, 1), (0, -(3**0.5), 1), (0, 0, -2)], mu=0.5)
    q = hand.reach(g.points + np.array([0.09, 0.02, 0.09]))
    joints = {"jacobian": hand.jacobian(q), "torque_limits": hand.torque_limits}
    assert ge.contact_forces(g, [1.65 * 9.81, 0, 0, 0, 0, 0], "round", **joints).verify()
    with pytest.raises(ge.Infeasible):
        ge.contact_forces(g, [1.75 * 9.81, 0, 0, 0, 0, 0], "round", **joints)
