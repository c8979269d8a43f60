import math
import sys

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import ConvexHull

import grasp_edu as ge
from grasp_edu import shapes, simulation
from grasp_edu._mujoco import engine
from grasp_edu.shapes.gallery import GALLERY
from grasp_edu.simulation.pieces import convex_parts
from grasp_edu.simulation.rig import FREE_SPEED, Rig, spread
from tests.cases import BLOCK, pinch

LEVEL = pinch(0, 0.5)
SOLIDS = [shapes.Box(0.08, 0.06, 0.05), shapes.Sphere(0.04), shapes.Cylinder(0.06, 0.1)]


class Channel(shapes.Solid):
    """The gallery's cup, 60 mm deep, as triangles. It answers only for its walls."""

    cup = GALLERY["cup"]
    centroid, radius, extents = np.append(cup.centroid, 0), 0.06, np.array([0.08, 0.06, 0.06])
    vertices = np.array([(x, y, z) for z in (-0.03, 0.03) for x, y in GALLERY["cup"].vertices])
    faces = np.array([f for i in range(8) for j in [(i + 1) % 8] for f in [(i, j, j + 8), (i, j + 8, i + 8)]])
    _sample_contacts = _distance_to_corner = wires = None

    def _project(self, points):
        nearest, normals = self.cup.project(points[..., :2])
        return np.append(nearest, points[..., 2:], -1), np.append(normals, 0 * points[..., 2:], -1)

    def _cast(self, starts, directions):
        rays, points, normals = self.cup._cast(starts[:, :2], directions[:, :2])
        return rays, np.append(points, starts[rays, 2:], -1), normals


@pytest.mark.parametrize("shape", [*GALLERY.values(), *SOLIDS], ids=[*GALLERY, "box", "sphere", "cylinder"])
def test_the_squeeze_that_the_analysis_finds_holds_any_object(shape):
    rng, tried = np.random.default_rng(0), 0
    while tried < 3:
        g = shape.grasp_near(shape.sample(4, rng)[0], 0.8)
        if ge.epsilon(g) > 0.1:
            tried += 1
            # What is left of a push of 1 N from each finger, once the contacts have cancelled its wrench.
            pushes = ge.grasp_matrix(g)[:, :: g.dimension].sum(axis=1)
            force = 1 + ge.contact_forces(g.replace(mu=0.7), pushes).normal_forces
            trial = simulation.squeeze(g, shape, force, seconds=0.3)
            assert trial.outcome == "holds"
            assert (trial.forces[-1] * g.normals).sum(axis=1) == approx(force, rel=0.02)
            assert trial.final.points == approx(g.points, abs=2e-4)


@pytest.mark.parametrize("shape", [GALLERY["cup"], Channel()], ids=["shape", "solid"])
def test_fingers_can_spread_inside_a_hollow(shape):
    d = shape.dimension
    g = shape.grasp_near(np.array([(-0.022, 0.005, 0), (0.022, 0.005, 0)])[:, :d], 0.5)
    pull = -np.eye(3 * (d - 1))[1]
    assert simulation.squeeze(g, shape, 10).outcome == "holds"
    assert simulation.slip_load(g, shape, 10, pull) == approx(10, rel=0.02)


def test_convex_parts_fill_an_outline_exactly():
    rng = np.random.default_rng(0)
    outlines = [GALLERY[name].outline() for name in ("block", "bracket", "cup")]
    for count in rng.integers(5, 60, 40):
        angles = 2 * np.pi * np.arange(count) / count
        outlines.append(rng.integers(1, 4, (count, 1)) * np.column_stack([np.cos(angles), np.sin(angles)]))
    for outline in outlines:
        parts = [shapes.Polygon(part) for part in convex_parts(outline)]
        hulls = [ConvexHull(part.vertices).volume for part in parts]
        assert sum(hulls) == approx(shapes.Polygon(outline).area)


def test_moments_of_inertia():
    assert spread(BLOCK)[2, 2] == approx((0.08**2 + 0.06**2) / 12)
    assert spread(shapes.Circle(2))[2, 2] == approx(2, rel=1e-3)
    assert spread(shapes.Sphere(1)) == approx(0.4 * np.eye(3))
    assert spread(shapes.Cylinder(2, 3)) == approx(np.diag([1, 1, 0.5]))


def test_the_load_acts_about_the_grasps_centre_and_in_fixed_axes():
    g = LEVEL.replace(center=(0.02, 0))
    assert simulation.squeeze(g, BLOCK, 10, load=(0, -4, 0)).forces[-1, :, 1] == approx([1, 3], rel=1e-2)
    turned = simulation.squeeze(pinch(0.02, 0.3), BLOCK, 10, load=(0, -0.1, 0))
    assert turned.forces[-1].sum(axis=0) == approx([0, 0.1], abs=5e-3)


def test_a_backstop_keeps_the_stronger_finger_from_carrying_the_object_off():
    assert simulation.squeeze(LEVEL, BLOCK, [10, 5]).outcome == "escapes"
    assert simulation.squeeze(LEVEL, BLOCK, [10, 5], backstop=True).outcome == "holds"
    assert simulation.slip_load(LEVEL, BLOCK, 10, (1, 0, 0), backstop=True) == math.inf


def test_along_the_rails_the_slip_load_is_only_the_dampers_drag_at_a_millimetre_a_second():
    drag = 2 * 10 * 0.001 / (FREE_SPEED * BLOCK.radius)
    assert simulation.slip_load(LEVEL, BLOCK, 10, (1, 0, 0)) == approx(drag, rel=0.02)


def test_a_finger_that_loses_the_object_is_left_out_of_the_final_grasp():
    g = BLOCK.grasp_near([(-0.04, 0), (0.04, 0), (0, 0.03)], 0.5)
    assert len(simulation.squeeze(g, BLOCK, [10, 10, 0]).final.points) == 2


@pytest.mark.parametrize("shape", [BLOCK, SOLIDS[0]], ids=["planar", "spatial"])
def test_a_lift_survives_a_shake_up_to_the_friction_left_over(shape):
    g = shape.grasp_near(np.array([(-0.04, 0, 0), (0.04, 0, 0)])[:, : shape.dimension], 0.5)
    spare = 2 * 0.5 * 1.5 / 0.1 - 9.81
    outcomes = [simulation.lift(g, shape, 1.5, shake=share * spare).outcome for share in (0.98, 1.3, 5)]
    assert outcomes == ["holds", "reseats", "escapes"]
    assert simulation.lift(g, shape, 0.95).outcome == "escapes"


def test_the_same_input_gives_the_same_record_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = (simulation.squeeze(pinch(0.02, 0.3), BLOCK, 10) for _ in range(2))
    assert np.array_equal(first.poses, second.poses)
    assert np.array_equal(first.forces, second.forces)
    assert len(first.times) == len(first.poses) == len(first.forces) == len(first.fingers)
    assert first.times[-1] == approx(first.settled + 1)
    assert not list(tmp_path.iterdir())


def test_an_unstable_run_is_an_error(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Rig, "step", lambda *_: 0.001)  # without the limit that refuses this load
    with pytest.raises(ge.SolverError, match="unstable"):
        simulation.squeeze(LEVEL, BLOCK, 10, mass=0.001, load=(0, -1e9, 0))
    assert not list(tmp_path.iterdir())
    assert capfd.readouterr() == ("", "")


def test_the_written_model_replays_the_trial(tmp_path):
    trial = simulation.squeeze(pinch(0.02, 0.3), BLOCK, 10, load=(0, -20, 0))
    path = trial.write_mjcf(tmp_path / "trial.xml")
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_path(str(path))
        data = mujoco.MjData(model)
        mujoco.mj_step(model, data, round(trial.settled / model.opt.timestep))
        assert data.qpos[:3] == approx(trial.poses[round(100 * trial.settled)], abs=1e-9)
        mujoco.mj_resetDataKeyframe(model, data, 0)
        mujoco.mj_step(model, data, 100)
        assert data.qpos[1] < -0.05

    assert trial.write_mjcf(path) == path
    path.write_text("my own changes")
    for bad, words in [(path, "exists already"), (tmp_path, "could not be written"), (3, "file's name")]:
        with pytest.raises(ge.GraspError, match=words):
            trial.write_mjcf(bad)
    assert path.read_text() == "my own changes"


@pytest.mark.parametrize(
    "change, words",
    [
        ({"mass": 0}, "mass is 0 kg"),
        ({"mass": 1e9}, "mass is 1e"),
        ({"force": 1e9}, "force is 1e"),
        ({"force": [10, -1]}, "only push"),
        ({"force": [1, 2, 3]}, "each of the 2 fingers"),
        ({"force": np.nan}, "finite"),
        ({"force": 10_000, "mass": 0.001}, "steps"),
        ({"load": (0, 1e12, 0)}, "steps"),
        ({"load": (0, 1)}, "3 numbers"),
        ({"seconds": 1e6}, "seconds is"),
        ({"seconds": 0}, "seconds is"),
        ({"shape": "block"}, "planar shape or a solid"),
        ({"shape": shapes.Circle(0.01)}, "not on the outline"),
        ({"shape": SOLIDS[0]}, "three coordinates"),
        ({"shape": shapes.Circle(40), "g": shapes.Circle(40).grasp([0, 0.5])}, "units"),
        ({"g": BLOCK.grasp([[0.1, 0.6]] * 2)}, "one grasp"),
        ({"g": BLOCK.grasp(np.arange(40) / 40)}, "at most 32"),
        ({"g": pinch(0, 1e6)}, "mu up to 10"),
        ({"second": 2}, "Did you mean 'seconds'"),
    ],
)
def test_absurd_input_is_refused(change, words):
    with pytest.raises(ge.GraspError, match=words):
        simulation.squeeze(**{"g": LEVEL, "shape": BLOCK, "force": 10} | change)


def test_slip_load_needs_a_direction_and_a_hold():
    with pytest.raises(ge.GraspError, match="direction is zero"):
        simulation.slip_load(LEVEL, BLOCK, 10, (0, 0, 0))
    with pytest.raises(ge.GraspError, match="escapes with no load"):
        simulation.slip_load(BLOCK.grasp([0.1]), BLOCK, 10, (0, 1, 0))


def test_without_the_engine_it_says_why_it_cannot_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    with pytest.raises(ge.GraspError, match="Intel Macs"):
        simulation.squeeze(LEVEL, BLOCK, 10)
