import dataclasses

import numpy as np
import pytest
from pytest import approx

import grasp_edu as ge
from grasp_edu import planning, shapes, simulation
from grasp_edu.shapes import parts
from grasp_edu.shapes.modelling import as_mesh
from grasp_edu.simulation import stage
from grasp_edu.simulation.rig import Rig
from tests.cases import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"
PLANK, CAN = shapes.Box(0.03, 0.2, 0.04), shapes.Cylinder(0.066, 0.06)
PLANNED = planning.parallel_jaw(PLANK, planning.Gripper(), 0.5, 2)


def from_above(opening, *origin):
    pose = np.diag([1.0, -1, -1, 1])
    pose[:3, 3] = origin
    return dataclasses.replace(PLANNED[0], poses=pose[None], openings=np.array([opening]))


MIDDLE = from_above(0.04, 0, 0, 0)


def outcomes(part, pick, weights, **options):
    return [simulation.pick_up(part, pick, 10, mass=weight / 9.81, **options).outcome for weight in weights]


@pytest.mark.parametrize("solid", [PLANK, CAN], ids=["box", "cylinder"])
def test_pads_carry_what_friction_allows_on_a_solid_and_on_its_mesh(solid):
    for part in (solid, as_mesh(solid, "")):
        assert outcomes(part, from_above(solid.extents[0] + 0.008, 0, 0, 0), (9.5, 10.5)) == [
            "holds",
            "escapes",
        ]


def test_a_plank_that_is_held_off_its_middle_swings_down_and_hangs():
    for part in (PLANK, as_mesh(PLANK, "")):
        assert outcomes(part, from_above(0.04, 0, 0.05, 0), (2.5, 5, 11)) == ["holds", "reseats", "escapes"]
    assert outcomes(PLANK, MIDDLE, [5], center=(0, 0.05, 0)) == ["reseats"]


def test_the_pads_close_together_and_centre_the_part():
    trial = simulation.pick_up(PLANK, MIDDLE, 10, error=(0.003, 0, 0, 0, 0, 0.05))
    assert trial.outcome == "holds"
    assert trial.poses[-1, [0, 5]] == approx([0.003, -0.05], rel=0.01)  # the gripper's z points down
    assert trial.fingers[-1].mean(axis=0) == approx([0.003, 0, 0], abs=1e-5)
    assert np.linalg.norm(trial.fingers[-1, 1] - trial.fingers[-1, 0]) == approx(0.03, abs=1e-4)
    assert trial.forces[-1].sum(axis=0) == approx([0, 0, 0.981], abs=0.01)
    assert trial.forces[-1] @ (np.cos(0.05), -np.sin(0.05), 0) == approx([10, -10], rel=0.01)
    assert trial.final.points[:, 0] == approx([-0.015, 0.015], abs=1e-4)
    assert trial.final.normals == approx(np.array([(1, 0, 0), (-1, 0, 0)]), abs=0.01)


def test_a_finger_that_lands_on_the_part_stops_the_gripper_there():
    trial = simulation.pick_up(PLANK, MIDDLE, 10, error=(0.007, 0, 0, 0, 0, 0))
    assert trial.outcome == "escapes"
    assert trial.fingers[0, :, 2] == approx(0.02 + 0.01, abs=2e-4)


def test_a_gripper_that_misses_lifts_nothing():
    trial = simulation.pick_up(parts.nut(), from_above(0.04, 0.5, 0, 0), 10)
    assert (trial.outcome, trial.final) == ("escapes", None)


def test_a_shake_uses_up_the_friction_left_over():
    spare = 2 * 0.5 * 1.5 / 0.1 - 9.81
    found = [
        simulation.pick_up(PLANK, MIDDLE, 1.5, shake=share * spare, seconds=1).outcome for share in (0.9, 5)
    ]
    assert found == ["holds", "escapes"]


def test_a_trial_does_not_depend_on_those_before_it():
    mug = parts.mug()
    picks = planning.parallel_jaw(mug, planning.Gripper(), 0.5, 3, table=True)
    first, _, again = (simulation.pick_up(mug, picks[i], 3) for i in (0, 1, 0))
    assert np.array_equal(first.poses, again.poses)


@pytest.mark.parametrize("too_little", [30_000, 45_000, 60_000])
def test_the_engine_gets_more_memory_when_the_contacts_need_it(monkeypatch, too_little):
    nut = parts.nut()
    pick = planning.parallel_jaw(nut, planning.Gripper(), 0.5, 5, table=True)[0]
    expected = simulation.pick_up(nut, pick, 10)
    mjcf = Rig.mjcf
    monkeypatch.setattr(Rig, "mjcf", lambda *given, memory: mjcf(*given, memory=memory or too_little))
    trial = simulation.pick_up(nut, pick, 10)
    assert np.array_equal(trial.poses, expected.poses)
    assert f'memory="{too_little}"' not in trial.mjcf

    monkeypatch.setattr(stage, "_MOST_MEMORY", too_little)
    with pytest.raises(ge.SolverError, match="fewer triangles"):
        simulation.pick_up(nut, pick, 10)


@pytest.mark.sweep
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample files")
def test_pads_on_a_face_with_lettering_carry_what_friction_allows():
    cube = shapes.load(SAMPLES / "20mm-xyz-cube.stl", units="mm")
    best = planning.parallel_jaw(cube, planning.Gripper(), 0.5, 20, table=True)[0]
    assert [simulation.pick_up(cube, best, force).outcome for force in (1.1, 0.9)] == ["holds", "escapes"]


def test_the_best_poses_lift_more_than_the_worst():
    hammer = parts.hammer()
    picks = planning.parallel_jaw(hammer, planning.Gripper(), 0.5, 18, table=True)
    best, worst = (
        sum(simulation.pick_up(hammer, pick, 10, mass=0.7).outcome != "escapes" for pick in third)
        for third in (picks[:6], picks[-6:])
    )
    assert best >= worst + 3


@pytest.mark.parametrize(
    "change, words",
    [
        ({"pick": PLANNED}, r"these are 2. Choose one, such as picks\[0\]"),
        ({"pick": PLANNED.grasp[0]}, "use simulation.lift"),
        ({"part": shapes.Circle(0.02)}, "takes a Mesh"),
        ({"part": shapes.rectangle(0.03, 0.02)}, r"part.extruded\("),
        ({"part": shapes.Cloud(np.eye(3))}, "only points"),
        ({"part": shapes.Box(30, 200, 40)}, "Check its units"),
        ({"force": -1}, "force is -1 N"),
        ({"force": [1, 2]}, "force"),
        ({"mass": 0}, "mass is 0 kg"),
        ({"error": 0.002}, "6 numbers"),
        ({"error": (2, 0, 0, 0, 0, 0)}, "Check its units"),
        ({"center": (0, 0)}, "3 numbers"),
        ({"shake": -1}, "shake is"),
        ({"weight": 1}, "weight"),
    ],
)
def test_bad_input_is_refused(change, words):
    with pytest.raises(ge.GraspError, match=words):
        simulation.pick_up(**{"part": PLANK, "pick": MIDDLE, "force": 10} | change)
