import pickle

import numpy as np
import pytest

from grasp_edu import GraspError, hands
from tests.hands.differences import slopes
from tests.hands.files import mjcf, urdf

OURS = hands.THREE_FINGERS.read_text(encoding="utf-8")
PLANAR = hands.Finger([0.06, 0.04])


def test_our_hand_has_three_fingers_whose_jacobians_agree_with_finite_differences():
    hand = pickle.loads(pickle.dumps(hands.load(hands.THREE_FINGERS)))
    assert hand.tip_names == ("tip_0", "tip_1", "tip_2")
    assert hand.torque_limits.tolist() == [0.4, 0.6, 0.3] * 3
    for q in np.random.default_rng(0).uniform(*hand.ranges.T, (4, 9)):
        assert hand.jacobian(q)[:, :3] == pytest.approx(slopes(hand.tips, q), abs=1e-8)
        assert hand.tips(hand.reach(hand.tips(q))) == pytest.approx(hand.tips(q), abs=1e-6)
        for finger, (_, _, middle, tip) in enumerate(hand.skeleton(q)):
            swing = slopes(lambda q, finger=finger: np.diff(hand.skeleton(q)[finger], axis=0)[-1], q)
            assert np.cross(hand.jacobian(q)[finger, 3:].T, tip - middle) == pytest.approx(swing.T, abs=1e-8)


def test_a_point_out_of_reach_names_its_finger():
    hand = hands.load(hands.THREE_FINGERS, ["tip_1", "tip_0"])
    with pytest.raises(GraspError, match=r"'tip_0' at \(0.05, 0, 0.11\).* missed by 10 mm"):
        hand.reach([hand.tips(np.full(9, 0.3))[0], (0.05, 0, 0.11)])


@pytest.mark.parametrize(("text", "order"), [(urdf(), [1, 0]), (mjcf(), [0, 1])], ids=["urdf", "mjcf"])
def test_a_file_with_no_meshes_or_masses_moves_like_the_planar_finger(load, text, order):
    hand, q = load(text), np.array([0.3, 0.8])
    assert hand.joints == tuple("ab"[index] for index in order)
    assert hand.tips(q[order])[0] == pytest.approx([*PLANAR.tip(q), 0])
    expected = np.vstack([PLANAR.jacobian(q), np.zeros((3, 2)), np.ones(2)])
    assert hand.jacobian(q[order])[0] == pytest.approx(expected[:, order])


@pytest.mark.parametrize(
    ("kind", "limit", "span", "effort"),
    [
        ("continuous", "", [-np.inf, np.inf], np.inf),
        ("continuous", '<limit lower="0" upper="1" effort="2"/>', [-np.inf, np.inf], 2),
        ("revolute", '<limit lower="0" upper="1"/>', [0, 1], np.inf),
        ("revolute", '<limit upper="1" effort="0" velocity="0"/>', [0, 1], np.inf),
        ("prismatic", '<limit lower="0" upper="0.04" effort="20"/>', [0, 0.04], 20),
    ],
)
def test_a_joint_has_only_the_limits_that_it_states(load, kind, limit, span, effort):
    hand = load(urdf(second=limit, kind=kind))
    assert (hand.ranges.tolist(), hand.torque_limits.tolist()) == ([span, [-1, 2]], [effort, 0.5])
    q = np.array([0.02, 0.4])
    assert hand.jacobian(q)[:, :3] == pytest.approx(slopes(hand.tips, q), abs=1e-8)


@pytest.mark.parametrize(
    ("actuators", "joint", "limit"),
    [
        ("", "", np.inf),
        ("", 'actuatorfrcrange="-0.7 0.9"', 0.7),
        ('<motor joint="b" ctrlrange="-1 1" gear="0.4"/>', "", 0.4),
        ('<motor joint="b" ctrlrange="-1 1"/>' * 2, 'actuatorfrcrange="-3 3"', 2),
        ('<position joint="b" ctrlrange="-1 1"/>', "", np.inf),
        ('<position joint="b" ctrlrange="-1 1" forcerange="-2 2" gear="-3"/>', "", 6),
        ('<motor tendon="cord" ctrlrange="-1 1"/>', "", 1),
    ],
)
def test_an_mjcf_takes_its_limits_from_joints_and_actuators(load, actuators, joint, limit):
    tendon = '<tendon><fixed name="cord"><joint joint="b" coef="1"/></fixed></tendon>'
    hand = load(mjcf(f"{tendon}<actuator>{actuators}</actuator>", joint))
    assert hand.torque_limits.tolist() == [np.inf, limit]
    assert hand.ranges[0] == pytest.approx([-np.pi / 2, np.pi / 2])


@pytest.mark.parametrize(
    "text",
    [
        urdf(second='<mimic joint="a" multiplier="0.5" offset="0.1"/>'),
        mjcf('<equality><joint joint1="b" joint2="a" polycoef="0.1 0.5 0 0 0"/></equality>', 'ref="20"'),
    ],
    ids=["urdf", "mjcf"],
)
def test_a_mimic_follows_its_leader(load, text):
    hand, q = load(text), np.array([0.6])
    assert hand.joints == ("a",)
    assert hand.tips(q)[0, :2] == pytest.approx(PLANAR.tip([0.6, 0.4]))
    assert hand.jacobian(q)[:, :3] == pytest.approx(slopes(hand.tips, q), abs=1e-8)


def test_a_mimic_may_follow_a_mimic(load):
    text = OURS
    for link, leader in [("inner_0", "sway_0"), ("outer_0", "knuckle_0")]:
        child = f'<child link="{link}"/>'
        text = text.replace(child, f'{child}<mimic joint="{leader}" multiplier="2" offset="0.1"/>')
    expected = load(OURS, None).tips([0.2, 0.5, 1.1, *np.zeros(6)])
    assert load(text, None).tips([0.2, *np.zeros(6)]) == pytest.approx(expected)


def test_includes_and_attached_models_are_found_from_the_files_own_folder(load, tmp_path):
    (tmp_path / "my händ/parts").mkdir(parents=True)
    (tmp_path / "my händ/parts/finger.xml").write_text(mjcf(), encoding="utf-8-sig")
    (tmp_path / "my händ/parts/all.xml").write_text('<mujoco><include file="finger.xml"/></mujoco>')
    (tmp_path / "my händ/other.xml").write_text(
        mjcf()
        .replace("<freejoint/>", "")
        .replace('<site material="skin"/>', "")
        .replace("0 0 0 1 0 0 0 ", "")
    )
    included = '<mujoco><include file="parts/all.xml"/></mujoco>'
    attached = """<mujoco><asset><model name="m" file="other.xml"/></asset>
        <worldbody><body><attach model="m" body="palm" prefix="left_"/></body></worldbody></mujoco>"""
    for text, tip in [(included, "tip"), (attached, "left_tip")]:
        hand = load(text, tip, "my händ/scene.xml")
        assert hand.tips([0.3, 0.8])[0, :2] == pytest.approx(PLANAR.tip([0.3, 0.8]))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OURS.replace("\n", "\r\n"), "utf-8-sig"),
        (OURS, "utf-16"),
        ("\n  " + OURS, "utf-8"),
        (OURS.replace('"1.0"', '"1.0" encoding="ISO-8859-1"').replace("palm", "Handfläche"), "latin-1"),
        (OURS.replace("<robot ", '<robot xmlns:xacro="http://www.ros.org/wiki/xacro" '), "utf-8"),
        (OURS.replace("<robot ", '<robot xmlns="http://www.ros.org" '), "utf-8"),
    ],
    ids=["windows", "utf-16", "blank line", "latin-1", "written by xacro", "namespace"],
)
def test_however_the_file_was_saved(load, text, encoding):
    q = np.linspace(0, 0.5, 9)
    assert (
        load(text, None, "HAND.URDF.txt", encoding).tips(q) == hands.load(hands.THREE_FINGERS).tips(q)
    ).all()


BAD_FILES = {
    "xacro template": urdf(more="<xacro:finger/>"),
    "xacro tool": urdf(more='<x:finger xmlns:x="http://ros.org/wiki/xacro"/>'),
    "macros to expand": urdf().replace("0.06", "${length}"),
    r"not well-formed XML \(mismatched tag: line 11": urdf(more="<link>"),
    "not well-formed XML": "",
    "starts with <sdf>": "<sdf/>",
    "limit of 5 MB": urdf(more=" " * 5_000_000),
    "20,000 links": '<mujoco><worldbody><replicate count="20000"><body/></replicate></worldbody></mujoco>',
    "too deeply": f"<mujoco><worldbody>{'<body>' * 5000}{'</body>' * 5000}</worldbody></mujoco>",
    "runs from 1 to -1": urdf('<limit lower="1" upper="-1"/>'),
    "numbers for lower": urdf('<limit lower="-pi" upper="pi"/>'),
    "604 links": urdf(more="<link/>" * 600),
    "joints that turn or slide": '<robot name="r"><link name="palm"/></robot>',
    "does not describe a hand": urdf().replace('<parent link="inner"/>', '<parent link="gone"/>'),
    "MuJoCo says": urdf().replace("0.06", "six"),
    "nan|NaN": urdf().replace("0.06", "nan"),
    "mimics 'gone'": urdf(second='<mimic joint="gone"/>'),
    "mimics it in turn": urdf('<mimic joint="b"/>', '<mimic joint="a"/>'),
    "needs numbers": urdf(second='<mimic joint="a" offset="half"/>'),
    "Copy that file too": mjcf('<include file="gone.xml"/>'),
    "include each other": mjcf('<include file="hand.xml"/>'),
    "three hinges": mjcf(joint='type="ball"'),
    "closes a loop": mjcf('<equality><connect body1="outer" body2="palm" anchor="0 0 0"/></equality>'),
    "by a curve": mjcf('<equality><joint joint1="b" joint2="a" polycoef="0 1 1 0 0"/></equality>'),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_explained(load, words):
    with pytest.raises(GraspError, match=words):
        load(BAD_FILES[words])


def test_an_unknown_fingertip_lists_the_links_and_a_missing_file_is_named(load):
    with pytest.raises(GraspError, match=r"no link 'thumb'.* end in: tip\..*: palm, inner, outer, tip\."):
        load(urdf(), ["thumb"])
    with pytest.raises(GraspError, match=r"no file gone\.urdf"):
        hands.load("gone.urdf")


@pytest.mark.parametrize(
    "right, wrong, words",
    [
        ('parent link="palm"', 'parent link="Palm"', "joint 'sway_0' .* Did you mean 'palm'"),
        ('parent link="palm"', 'parent link="world"', 'Add <link name="world"/>'),
        ('xyz="0.05 0 0"', 'xyz="0,05 0 0"', "joint 'sway_0' .* decimal points"),
    ],
)
def test_a_mistake_in_a_joint_names_that_joint(tmp_path, right, wrong, words):
    path = tmp_path / "hand.urdf"
    path.write_text(OURS.replace(right, wrong, 1))
    with pytest.raises(GraspError, match=words):
        hands.load(path)
