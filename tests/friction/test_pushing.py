"""Pushing with one finger, against the ellipsoid's formula, the laws of contact, and MuJoCo."""

import numpy as np
import pytest

from grasp_edu import GraspError, shapes
from grasp_edu._mujoco import engine
from grasp_edu.friction import Ellipsoid, Patch, push
from grasp_edu.friction.measured.logs import rotated
from tests.friction.test_patch import quickly, random_patch, seeds

BOOK = Patch.uniform(shapes.rectangle(0.24, 0.16), 5, 0.4)


def test_a_sticking_finger_turns_an_ellipsoid_at_the_lessons_rate():
    result = push(Ellipsoid(2, 0.16), (0.06, -0.08), (0, 1), (0, 0.01), mu=1)
    assert result.mode == "sticking"
    assert result.twist[2] == pytest.approx(0.06 * 0.01 / (0.08**2 + 0.06**2 + 0.08**2))


def test_a_frictionless_finger_slides_and_pushes_along_the_normal():
    result = push(Ellipsoid(2, 0.16), (0.06, -0.08), (0, 5), (0, 0.01), mu=0)
    assert result.mode == "sliding"
    assert result.force == pytest.approx([0, 1.6])
    assert result.twist == pytest.approx([0, 0.0064, 0.06])


def test_a_push_through_the_centre_of_friction_translates():
    result = push(BOOK, (0.06, -0.08), (0, 1), (-0.03, 0.04), mu=1)
    assert result.twist == pytest.approx([-0.03, 0.04, 0], abs=1e-9)
    assert result.force == pytest.approx([-1.2, 1.6])


@pytest.mark.parametrize("velocity", [(0, 0), (1, 0), (0.3, -1)])
def test_a_finger_that_does_not_move_into_the_slider_does_nothing(velocity):
    result = push(BOOK, (0.06, -0.08), (0, 1), velocity, mu=1)
    assert (result.mode, result.twist.any(), result.force.any()) == ("no push", False, False)


@quickly
@seeds
def test_every_push_obeys_the_laws_of_contact(seed):
    rng = np.random.default_rng(seed)
    surface = random_patch(rng) if seed % 3 else Ellipsoid(*rng.uniform(0.1, 2, 2), rng.normal(size=2))
    (x, y), mu = surface.center + rng.normal(size=2), rng.choice([0, 0.3, 1])
    normal, tangent = rotated(np.eye(2), rng.uniform(0, 7))
    velocity = normal + 2 * rng.normal() * tangent
    result = push(surface, (x, y), normal, velocity, mu)
    (vx, vy, omega), (fx, fy) = result.twist, result.force
    slip = velocity - (vx - omega * y, vy + omega * x)
    assert slip @ normal == pytest.approx(0, abs=1e-7)
    assert abs(result.force @ tangent) <= mu * result.force @ normal + 1e-7
    assert (result.mode == "sticking") == (np.linalg.norm(slip) < 1e-5)
    assert result.force @ slip == pytest.approx(mu * result.force @ normal * np.linalg.norm(slip), abs=1e-6)
    lost = -surface.wrench(result.twist) @ result.twist
    assert result.twist @ (fx, fy, x * fy - y * fx) == pytest.approx(lost, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((shapes.Circle(1), (0, -1), (0, 1), (0, 1), 1), "Patch or an Ellipsoid"),
        ((BOOK, (0, -1), (0, 0), (0, 1), 1), "normal is zero"),
        ((BOOK, (0, -1), (0, 1), (0, 1), -1), "mu is -1"),
    ],
)
def test_bad_input_is_explained(arguments, words):
    with pytest.raises(GraspError, match=words):
        push(*arguments)


FEET = np.array([(-0.09, -0.05), (0.1, -0.04), (0.0, 0.07)])
SPEED, RADIUS = 0.005, 0.002


def pushed_in_mujoco(offset, velocity, mu):
    """A plate of 0.5 kg on three feet, and a ball that pushes its near edge. Return the plate's twist.

    The contacts are soft, because on stiff ones a sliding foot hops, and its load is not steady.
    """
    feet = "".join(f'<geom name="foot{i}" size="0.002" pos="{x} {y} 0"/>' for i, (x, y) in enumerate(FEET))
    pairs = "".join(f'<pair geom1="table" geom2="foot{i}" friction="0.4 0.4 0 0 0"/>' for i in range(3))
    xml = f"""<mujoco>
      <option timestep="0.001" cone="elliptic" impratio="1000"/>
      <default><geom contype="0" conaffinity="0"/><pair solref="0.02 1" solimp="0.8 0.8 0.001"/></default>
      <worldbody>
        <geom name="table" type="plane" size="1 1 1"/>
        <body pos="0 0 0.002">
          <freejoint/><inertial pos="0 0 0" mass="0.5" diaginertia="0.001 0.002 0.003"/>
          <geom name="plate" type="box" size="0.12 0.08 0.0015"/>{feet}
        </body>
        <body pos="{offset} {-0.08 - RADIUS} 0.002">
          <joint type="slide" axis="{velocity[0]} {velocity[1]} 0"/>
          <geom name="finger" size="{RADIUS}" mass="1e5"/>
        </body>
      </worldbody>
      <contact>{pairs}<pair geom1="plate" geom2="finger" friction="{mu} {mu} 0 0 0"/></contact>
    </mujoco>"""
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_string(xml)
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, 100)
        data.qvel[6] = SPEED
        poses = []
        for steps in (250, 100):
            mujoco.mj_step(model, data, steps)
            poses.append([*data.qpos[:2], 2 * np.arctan2(data.qpos[6], data.qpos[3])])
        assert not any(warning.number for warning in data.warning)
    return (np.array(poses[1]) - poses[0]) / 0.1


@pytest.mark.parametrize(
    ("offset", "heading", "mu", "mode"),
    [
        (0.06, 0, 1.0, "sticking"),
        (-0.1, 0, 1.5, "sticking"),
        (0.0, 0.5, 1.0, "sticking"),
        (0.08, 0, 0.1, "sliding"),
        (-0.03, -0.9, 0.2, "sliding"),
    ],
)
def test_mujoco_pushes_a_plate_on_three_feet_the_same_way(offset, heading, mu, mode):
    pytest.importorskip("mujoco")
    velocity = SPEED * rotated(np.array([0.0, 1.0]), heading)
    patch = Patch(FEET, np.linalg.solve([np.ones(3), *FEET.T], [0.5 * 9.81, 0, 0]), 0.4)
    result = push(patch, (offset, -0.08), (0, 1), velocity, mu)
    assert result.mode == mode
    difference = (pushed_in_mujoco(offset, velocity, mu) - result.twist) * [1, 1, 0.1] / SPEED
    assert np.abs(difference).max() < 0.03
