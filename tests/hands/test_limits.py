"""Every limit in a hand's file is applied, or else the file is refused."""

import numpy as np
import pytest

from grasp_edu import GraspError, hands
from grasp_edu._mujoco import engine
from tests.hands.files import mjcf, urdf

CORD = '<fixed name="cord" {}><joint joint="b" coef="-0.5"/></fixed>'
BOTH = '<fixed name="both" {}><joint joint="a" coef="1"/><joint joint="b" coef="{}"/></fixed>'
FOLLOWING = '<equality><joint joint1="b" joint2="a" polycoef="0 2 0 0 0"/></equality>'


def driven(actuators, tendons="", more="", joint=""):
    return mjcf(f"<tendon>{tendons}</tendon><actuator>{actuators}</actuator>{more}", joint)


def stall_torque(actuators, tendons):
    """The oracle: MuJoCo's own torque on a joint that is held still, at the extremes of every control."""
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_string(
            '<mujoco><worldbody><body><joint name="b"/><geom size="1"/></body></worldbody>'
            f"<tendon>{tendons}</tendon><actuator>{actuators}</actuator></mujoco>"
        )
        torques = []
        for signs in np.ndindex((2,) * model.nu):
            data = mujoco.MjData(model)
            data.ctrl[:] = 1e6 * (2 * np.array(signs) - 1)
            for _ in range(200):  # long enough for any activation to settle
                data.qpos[:] = data.qvel[:] = 0
                mujoco.mj_step(model, data)
            torques.append(data.qfrc_actuator[0])
    return min(-min(torques), max(torques))


@pytest.mark.parametrize(
    ("actuators", "tendon", "limit"),
    [
        ('<motor tendon="cord" ctrlrange="-0.1 0.1" gear="4"/>', "", 0.2),
        ('<position tendon="cord" forcerange="-3 3"/>', "", 1.5),
        ('<motor tendon="cord"/><motor tendon="cord"/>', 'actuatorfrcrange="-1 1"', 0.5),
        ('<motor tendon="cord" ctrlrange="-1 1"/><motor joint="b" ctrlrange="-2 2"/>', "", 2.5),
        ('<motor joint="b" ctrlrange="0 3"/><motor joint="b" ctrlrange="0 2" gear="-1"/>', "", 2),
        ('<motor jointinparent="b" ctrlrange="-4 4" forcerange="-3 3"/>', "", 3),
        ('<velocity joint="b" kv="0.5" ctrlrange="-4 4"/>', "", 2),
        ('<intvelocity joint="b" actrange="-9 9" forcerange="-2 2"/>', "", 2),
        ('<cylinder joint="b" area="2" timeconst="0.01" ctrlrange="-3 3" bias="1 0 0"/>', "", 5),
        ('<general joint="b" dyntype="integrator" ctrlrange="-50 50" actrange="-2 2" gainprm="3"/>', "", 6),
        ('<damper joint="b" ctrlrange="0 1"/><motor joint="b" ctrlrange="-1 1"/>', "", 1),
        ('<pid joint="b" kp="5" forcerange="-1 1"/><motor joint="b" ctrlrange="-2 2"/>', "", 3),
        ('<pid joint="b" kp="0" kv="2" input="vel ff" velrange="-1 1" ffrange="-3 3"/>', "", 5),
        ('<dcmotor joint="b" resistance="2" motorconst="0.5" ctrlrange="-12 12"/>', "", 3),
        ('<dcmotor joint="b" resistance="2" motorconst="0.5" saturation="0.7"/>', "", 0.7),
        ('<dcmotor joint="b" resistance="2" motorconst="0.5" input="pos" controller="9 0 0 0 0 8"/>', "", 2),
    ],
)
def test_each_kind_of_actuator_gives_its_stall_torque(load, actuators, tendon, limit):
    assert load(driven(actuators, CORD.format(tendon))).torque_limits[1] == pytest.approx(limit)
    assert stall_torque(actuators, CORD.format(tendon)) == pytest.approx(limit, rel=1e-3)


@pytest.mark.parametrize(
    "first",
    [
        '<pid joint="a" kp="1" ctrlrange="-10 10" forcerange="-1 1"/>',
        '<pid joint="a" kp="1" input="pos vel ff" forcerange="-1 1"/>',
        '<dcmotor joint="a" resistance="1" input="none"/><motor joint="a" ctrlrange="-1 1"/>',
        '<adhesion body="outer" ctrlrange="0 9"/><motor joint="a" ctrlrange="-1 1"/>',
        '<plugin joint="a" plugin="absent.pid" actdim="2" forcerange="-1 1"><config key="k"/></plugin>',
        '<motor joint="a" group="3" ctrlrange="-9 9"/><motor joint="a" ctrlrange="-1 1"/>',
    ],
)
def test_an_actuator_does_not_disturb_those_after_it(load, first):
    text = driven(first + '<motor joint="b" ctrlrange="-2 2"/>', more='<option actuatorgroupdisable="3"/>')
    assert load(text).torque_limits.tolist() == [1, 2]


SPATIAL = '<spatial name="wire" {}><site site="anchor"/><geom geom="h"/><site site="tip"/></spatial>'


def with_anchor(text):
    return text.replace('<body name="inner">', '<body name="inner"><site name="anchor"/>')


@pytest.mark.parametrize(
    ("text", "words", "given"),
    [
        (driven('<motor tendon="both" ctrlrange="-1 1"/>', BOTH.format("", 1)), "several joints", "ab"),
        (driven('<motor tendon="wire" ctrlrange="-1 0"/>', SPATIAL.format("")), "'wire' changes", "b"),
        (driven('<muscle joint="b"/>'), "changes with the pose", "b"),
        (driven('<motor site="tip" ctrlrange="-1 1"/>'), "changes with the pose", "ab"),
        (
            driven('<motor cranksite="tip" slidersite="anchor" cranklength="0.2" ctrlrange="-1 1"/>'),
            "changes with the pose",
            "b",
        ),
        (driven('<motor tendon="cord" ctrlrange="0 1"/>', CORD.format("")), "only one direction", "b"),
    ],
)
def test_a_limit_that_is_no_fixed_torque_must_be_given(load, text, words, given):
    blanks = ", ".join(f"'{name}': ..." for name in given)
    with pytest.raises(GraspError, match=f"{words}.*torque_limits={{{blanks}}}"):
        load(with_anchor(text))
    hand = load(with_anchor(text), torque_limits=dict.fromkeys(given, 0.3))
    assert hand.torque_limits.tolist() == [0.3 if name in given else np.inf for name in "ab"]


def test_limits_of_your_own_are_checked(load):
    assert load(urdf(), torque_limits=2).torque_limits.tolist() == [2, 2]
    with pytest.raises(GraspError, match="must be 'b' or 'a'"):
        load(urdf(), torque_limits={"c": 1})
    with pytest.raises(GraspError, match="0 or more"):
        load(urdf(), torque_limits={"a": -1})


@pytest.mark.parametrize(("coefficient", "limit"), [(1, 3), (-1, 1)])
def test_a_tendon_over_a_joint_and_its_follower_drives_one_joint(load, coefficient, limit):
    text = driven('<motor tendon="both" ctrlrange="-1 1"/>', BOTH.format("", coefficient), FOLLOWING)
    assert load(text).torque_limits.tolist() == [limit]


@pytest.mark.parametrize(
    ("multiplier", "limit", "span", "effort"),
    [
        (2, 'lower="0.1" upper="1.1" effort="0.1"', [0, 0.5], 0.2),
        (-0.5, 'lower="-0.4" upper="9" effort="0.1"', [-1, 1], 0.05),
        (1, 'lower="-9" upper="9" effort="9"', [-1, 2], 0.5),
    ],
)
def test_a_mimic_passes_its_range_and_effort_to_its_leader(load, multiplier, limit, span, effort):
    mimic = f'<limit {limit}/><mimic joint="a" multiplier="{multiplier}" offset="0.1"/>'
    hand = load(urdf(second=mimic, kind="revolute"))
    assert hand.ranges[0] == pytest.approx(span)
    assert hand.torque_limits == pytest.approx([effort])


def test_a_follower_in_an_mjcf_has_its_own_limits_too(load):
    follower = 'range="0 90" actuatorfrcrange="-0.1 0.1"'
    hand = load(driven('<motor joint="a" ctrlrange="-1 1"/>', more=FOLLOWING, joint=follower))
    assert (hand.ranges[0], hand.torque_limits) == (pytest.approx([0, np.pi / 4]), pytest.approx([0.2]))
    both = '<motor joint="a" ctrlrange="-1 1"/><motor joint="b"/>'
    assert load(driven(both, more=FOLLOWING, joint=follower)).torque_limits == pytest.approx([1.2])
    with pytest.raises(GraspError, match="joint 'b' leaves joint 'a' no room"):
        load(mjcf(FOLLOWING, 'range="190 200"'))


def test_the_range_of_a_tendon_limits_its_joints(load):
    assert load(driven("", CORD.format('range="-0.5 0"'))).ranges[1].tolist() == [0, 1]
    hand, finger = load(driven("", BOTH.format('range="-3 0"', 1))), hands.Finger([0.06, 0.04])
    # Two poses reach this point, and the tendon allows only the one whose angles sum to less than 0.
    assert hand.reach([[*finger.tip([0.4, -1]), 0]], start=[-0.4, 1]) == pytest.approx([0.4, -1], abs=1e-4)
    with pytest.raises(GraspError, match="No pose"):
        hand.reach([[*finger.tip([1, 0.1]), 0]])
    with pytest.raises(GraspError, match="spatial tendon 'wire' has a range"):
        load(with_anchor(driven("", SPATIAL.format('range="0 1"'))))


def scene(world, more=""):
    return f"<mujoco>{more}<worldbody>{world}</worldbody></mujoco>"


def attaching(file):
    return f'<asset><model name="m" file="{file}"/></asset>'


SOFT = '<flexcomp name="f" count="100 100 100"/>'
DOUBLING = '<body name="b0"/>' + "".join(
    f'<body name="b{n + 1}"><attach body="b{n}" prefix="x"/><attach body="b{n}" prefix="y"/></body>'
    for n in range(60)
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (scene(SOFT), "<flexcomp>.*limit of 500"),
        (scene('<composite type="cable" count="999999 1 1"/>'), "<composite>"),
        ('<mujoco><include file="soft.xml"/></mujoco>', "<flexcomp>"),
        (scene("", attaching("soft.xml")), "soft.xml has a <flexcomp>"),
        (scene("", attaching("hand.xml")), "include each other"),
        (scene('<attach model="m" prefix="a"/>' * 3, attaching("many.xml")), "1,200 links"),
        (
            scene('<replicate count="9"><attach model="m" prefix="a"/></replicate>', attaching("many.xml")),
            "3,600",
        ),
        (scene('<replicate count="99"><replicate count="99"><site/></replicate></replicate>'), "9,801 links"),
        (scene('<replicate count="+999999"><body/></replicate>'), "needs a count"),
        (scene(f'<replicate count="400">{"<site/>" * 400}</replicate>'), "elements, and the limit"),
        (scene(DOUBLING), "links, and the limit"),
        (scene('<body name="b"><attach body="b" prefix="x"/></body>'), "nothing that can be attached"),
    ],
    ids=range(12),
)
def test_a_small_file_cannot_ask_for_a_huge_model(load, tmp_path, monkeypatch, text, words):
    (tmp_path / "soft.xml").write_text(scene(SOFT))
    (tmp_path / "many.xml").write_text(scene("<body/>" * 400))
    monkeypatch.delattr("grasp_edu.hands.loading.engine")  # the refusal must come before MuJoCo parses it
    with pytest.raises(GraspError, match=words):
        load(text)


def test_large_things_that_move_no_finger_are_never_built(load):
    huge = """<size nuserdata="2000000000" nkey="999999999" nuser_body="99999999"/>
        <custom><numeric name="n" size="2000000000"/></custom>
        <asset><hfield name="ground" nrow="99999" ncol="99999" size="1 1 1 1"/></asset>
        <actuator><motor joint="b" ctrlrange="-2 2" nsample="999999999" delay="1"/></actuator>"""
    assert load(mjcf(huge)).torque_limits.tolist() == [np.inf, 2]


def test_fingers_may_be_replicated_or_attached(load):
    finger = '<body name="f"><joint name="j"/><site name="tip" pos="0.04 0 0"/></body>'
    motor = '<actuator><motor joint="j" ctrlrange="-2 2"/></actuator>'
    for world in (
        f'<replicate count="2" euler="0 0 180">{finger}</replicate>',
        f'{finger}<frame euler="0 0 180"><attach body="f" prefix="other_"/></frame>',
    ):
        hand = load(scene(world, motor), None)
        assert hand.torque_limits.tolist() == [2, 2]
        assert sorted(hand.tips([0, 0])[:, 0]) == pytest.approx([-0.04, 0.04])
