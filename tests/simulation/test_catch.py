import numpy as np
import pytest
from pytest import approx

import grasp_edu as ge
from grasp_edu import cubesat, simulation
from grasp_edu._mujoco import engine

FLAT, VEES = cubesat.Capture(0.1, 0.1, 0.01), cubesat.Capture(0.1, 0.1, 0.01, "corner")


@pytest.mark.parametrize("c", [FLAT, VEES, cubesat.Capture(0.1, 0.2263, 0.02, "corner")])
@pytest.mark.parametrize("start", [-0.2, 0, 0.1])
def test_it_flies_freely_until_the_first_touch_and_is_then_seated(c, start):
    motion = {"velocity": (0.001, 0.002, 0.005), "pose": (0.001, 0.0005, 0), "start": start}
    touch, run = cubesat.attempt(c, 0.6, **motion), simulation.catch(c, 0.6, **motion)
    assert run.times[run.forces.any(axis=1)][0] == approx(touch.time + 0.005, abs=0.008)
    (pose, opening), (free_pose, free_opening) = run.at(touch.time - 0.02), touch.at(touch.time - 0.02)
    assert pose == approx(free_pose, abs=1e-5)
    assert opening == approx(free_opening, abs=3e-4)
    assert run.outcome == "seated"


def test_the_first_finger_knocks_the_body_as_lesson_13_says():
    run = simulation.catch(FLAT, 1, pose=(0.01, 0.02, 0), mu=0, damping=5)
    slide, _, spin = (run.at(0.8)[0] - run.at(0.7)[0]) / 0.1
    assert (1000 * slide, np.degrees(spin)) == approx((-22, -11.4), rel=0.06)


def test_a_springy_pad_bounces_the_body_with_the_force_of_the_impact_formula():
    run = simulation.catch(FLAT, 1, pose=(0.01, 0, 0), damping=0)
    assert run.forces[run.times < 0.7].max() == approx(cubesat.impact(2, 0.025, 10_000).force, rel=0.1)
    assert (run.at(0.8)[0] - run.at(0.7)[0])[0] / 0.1 == approx(-0.05, rel=0.1)


def test_a_pad_that_gives_lets_a_corner_slip_past_the_end_of_a_leg():
    drift = (0, 0.019, 0)
    assert cubesat.attempt(VEES, 1, drift).captured
    assert simulation.catch(VEES, 1, drift).outcome == "lost"
    assert simulation.catch(VEES, 1, (0, 0.016, 0)).outcome == "seated"


def test_friction_can_jam_a_crooked_body_between_flat_tips():
    outcomes = [simulation.catch(FLAT, 1, pose=(0, 0, 0.15), mu=mu).outcome for mu in (0, 0.6)]
    assert outcomes == ["seated", "jammed"]


@pytest.mark.parametrize("seed", range(8))
def test_a_tilted_body_jams_when_the_line_between_the_contacts_is_inside_the_cones(seed):
    rng = np.random.default_rng(seed)
    mu, tilt = rng.uniform(0.3, 0.45), np.radians(rng.uniform(2, 5))
    longest_that_jams = 0.1 * np.tan(np.arctan(mu) - tilt)
    for tip, outcome in [(0.7 * longest_that_jams, "jammed"), (1.1 * mu * 0.1, "seated")]:
        run = simulation.catch(cubesat.Capture(0.1, 0.1, tip), 1, pose=(0, 0, tilt), mu=mu)
        assert run.outcome == outcome


def test_a_body_that_starts_inside_a_fingertip_is_refused():
    with pytest.raises(ge.GraspError, match="overlaps an open fingertip"):
        simulation.catch(VEES, 1, pose=(0.01, 0, 0))


def test_the_written_model_replays_the_catch(tmp_path):
    run = simulation.catch(VEES, 1, (0, 0.01, 0))
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_path(str(run.write_mjcf(tmp_path / "catch.xml")))
        data = mujoco.MjData(model)
        mujoco.mj_resetDataKeyframe(model, data, 0)
        mujoco.mj_step(model, data, round(0.6 / model.opt.timestep))
        assert data.qpos[:3] == approx(run.at(0.6)[0], abs=1e-5)


@pytest.mark.parametrize(
    "change",
    [
        {"c": None},
        {"closing_time": 1e5},
        {"mass": -1},
        {"velocity": (0, 900, 0)},
        {"stiffness": 0},
        {"mu": -1},
    ],
)
def test_absurd_input_is_refused(change):
    with pytest.raises(ge.GraspError):
        simulation.catch(**{"c": FLAT, "closing_time": 1} | change)
