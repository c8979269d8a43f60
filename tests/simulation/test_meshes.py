"""Meshes and intricate outlines, which the engine gets only piece by piece."""

import numpy as np
import pytest
import trimesh
from pytest import approx
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from grasp_edu import shapes, simulation
from grasp_edu._mujoco import engine
from grasp_edu.shapes import parts
from grasp_edu.shapes.modelling import as_mesh, extruded, revolved
from grasp_edu.shapes.triangles import area_vectors
from grasp_edu.simulation.patches import Patches, cut
from grasp_edu.simulation.rig import spread
from tests.cases import BLOCK, ROOT, first_of

SAMPLES = ROOT.parent / "shared" / "samples"
BOX, CAN = shapes.Box(0.08, 0.06, 0.05), shapes.Cylinder(0.06, 0.1)
FRAME = shapes.Polygon(BLOCK.vertices, [BLOCK.vertices / 2])


def finer(solid, times):
    vertices, faces = as_mesh(solid, "").vertices, as_mesh(solid, "").faces
    for _ in range(times):
        vertices, faces = trimesh.remesh.subdivide(vertices, faces)
    return shapes.Mesh(vertices, faces)


@pytest.mark.parametrize("solid, times", first_of([(BOX, 0), (BOX, 5), (CAN, 0), (CAN, 2)]))
def test_a_mesh_slips_at_the_load_that_the_built_in_solid_does(solid, times):
    mesh, across = finer(solid, times), np.array([1, 0.0245, 0]) if solid is CAN else np.eye(3)[0]
    for direction in [(0, 0, -1, 0, 0, 0), (0, 0, 0, *across)]:
        points = np.outer([-1, 1], across) * solid.extents[0] / 2  # on the can, the middles of two facets
        loads = [
            simulation.slip_load(body.grasp_near(points, 0.5, torsion=0.005), body, 10, direction)
            for body in (solid, mesh)
        ]
        assert loads[1] == approx(loads[0], rel=0.02)


@pytest.mark.parametrize("shape, twin", [(BOX, finer(BOX, 0)), (BOX, finer(BOX, 5)), (BLOCK, FRAME)])
def test_fingers_slide_over_the_seams_between_pieces(shape, twin):
    points = np.array([(-0.04, -0.02, 0), (0.04, 0.02, 0)])[:, : shape.dimension]
    first, second = (simulation.squeeze(body.grasp_near(points, 0.3), body, 10) for body in (shape, twin))
    assert second.outcome == first.outcome == "reseats"
    assert second.turn == approx(first.turn, abs=np.radians(0.5))
    assert second.final.points == approx(first.final.points, abs=5e-4)


def test_a_finger_meets_a_ledge_that_was_far_from_it_and_the_written_model_has_that_too(tmp_path):
    heights = [*np.linspace(0, 0.08, 20), 0.08, 0.09]
    profile = np.column_stack([[0.01] * 20 + [0.02] * 2, heights])
    bolt = revolved([(0, 0), *profile, (0, 0.09)]).moved(turn=(0, 0, np.pi / 48), shift=(3, 0, 0))
    trial = simulation.lift(bolt.grasp_near([(2.99, 0, 0.06), (3.01, 0, 0.06)], 0.5), bolt, 0.9, seconds=0.2)
    assert trial.outcome == "reseats"
    assert trial.shift == approx(0.02, abs=5e-4)
    with engine() as mujoco:
        model = mujoco.MjModel.from_xml_path(str(trial.write_mjcf(tmp_path / "bolt.xml")))
        data = mujoco.MjData(model)
        mujoco.mj_resetDataKeyframe(model, data, 0)
        mujoco.mj_step(model, data, round(1 / model.opt.timestep))
    assert data.qpos[2] == approx(-0.02, abs=5e-4)


def test_a_thin_wall_can_be_pinched():
    cup = revolved([(0, 0), (0.04, 0), (0.04, 0.08), (0.0395, 0.08), (0.0395, 0.001), (0, 0.001)])
    g = cup.grasp_near([(0.039, 0.0026, 0.06), (0.04, 0.0026, 0.06)], 0.5, center=(0.0396, 0.0026, 0.06))
    assert [simulation.lift(g, cup, force, seconds=0.2).outcome for force in (1.05, 0.9)] == [
        "holds",
        "escapes",
    ]


@pytest.mark.parametrize("count", [4, 3000])
def test_fingers_spread_inside_a_hole(count):
    angles = 2 * np.pi * (np.arange(count) + 0.5) / count
    plate = shapes.Polygon(BLOCK.vertices + 5, [0.02 * np.column_stack([np.cos(angles), np.sin(angles)]) + 5])
    g = plate.grasp_near([(4.985, 5), (5.015, 5)], 0.5)
    assert simulation.squeeze(g, plate, 10).outcome == "holds"
    if count == 4:
        assert simulation.slip_load(g, plate, 10, (0, -1, 0)) == approx(10, rel=0.02)


def test_inertia_is_that_of_the_material():
    assert spread(FRAME)[2, 2] == approx(1.25 * spread(BLOCK)[2, 2])
    assert spread(extruded(FRAME.vertices, 1, FRAME.holes))[2, 2] == approx(spread(FRAME)[2, 2])
    turn = Rotation.from_rotvec([0.3, 0.5, 0.7])
    moved = finer(BOX, 0).moved(turn.as_rotvec(), shift=(9, 9, 9))
    assert spread(moved) == approx(turn.as_matrix() @ spread(BOX) @ turn.as_matrix().T)
    mug = parts.mug()
    assert spread(mug) == approx(
        trimesh.Trimesh(mug.vertices, mug.faces).moment_inertia / mug.volume, abs=1e-12
    )


def test_a_cut_loses_no_area_and_turns_no_face_over():
    triangles = np.random.default_rng(0).integers(-2, 3, (500, 3, 3)).astype(float)
    total = np.zeros((500, 3))
    for sign, (halves, rows) in zip((-1, 1), cut(triangles, 1, 0.0), strict=True):
        assert (sign * halves[:, :, 1]).min() > -1e-12
        np.add.at(total, rows, area_vectors(halves))
    assert total == approx(area_vectors(triangles))


@pytest.mark.parametrize("name", parts.PARTS)
def test_the_pieces_cover_the_surface_and_fill_no_hollow(name):
    part, tolerance = parts.PARTS[name]().moved(turn=(0.2, 0.1, 0.4)), 1e-5
    points, inward = part.sample(15, seed=0)
    pieces = Patches(part, tolerance).near(points, 0.002).values()
    hulls = [ConvexHull(piece + part.centroid).equations for piece in pieces]

    def outside_by(points):
        return np.min([(points @ hull[:, :3].T + hull[:, 3]).max(axis=1) for hull in hulls], axis=0)

    assert outside_by(points).max() < 1e-9
    assert outside_by(points - 5 * tolerance * inward).min() > 0


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the sample files")
@pytest.mark.parametrize(
    "name, units", [("mug.obj", "m"), ("featuretype.STL", "in"), ("wrench.dxf", None), ("MIL.svg", "mm")]
)
def test_a_square_pinch_on_a_real_part_holds_what_friction_allows(name, units):
    part = shapes.load(SAMPLES / name, units=units)
    starts, normals = part.sample(300, seed=0)
    rays, ends, others = part._cast(starts, normals)
    best = (normals[rays] * others).sum(axis=1).argmin()
    points, line = np.array([starts[rays[best]], ends[best]]), normals[rays[best]]
    g = part.grasp_near(points, 0.5, torsion=0.005 * (part.dimension == 3), center=points.mean(axis=0))
    across = np.cross(np.append(line, 0)[:3], (0, 0, 1) if part.dimension == 2 else (0.3, 0.5, 0.8))
    pull = np.pad(across / np.linalg.norm(across), (0, 3 * (part.dimension - 2)))
    assert simulation.slip_load(g, part, 10, pull) == approx(10, rel=0.1)
