import numpy as np
import pytest
import trimesh
from pytest import approx

from grasp_edu import GraspError, shapes
from tests.shapes.meshes import indexed, mesh_of, saved, scrambled, stl, triangles_of


def coil(degrees, rise=0.0):
    """A square bar that is bent round a circle of radius 20. Past 360°, its ends pass through each other."""
    angles = np.radians(np.linspace(0, degrees, 90))
    section = np.array([(15, -5), (25, -5), (25, 5), (15, 5)], dtype=float)
    swell = 1 + angles / 100  # so that no corners of the two ends coincide
    x, y = np.outer(swell * np.cos(angles), section[:, 0]), np.outer(swell * np.sin(angles), section[:, 0])
    loops = np.stack([x, y, section[:, 1] + (rise + 1) * angles[:, None] / (2 * np.pi)], axis=-1)
    ahead = np.roll(loops, -1, axis=1)
    walls = np.stack([loops[:-1], ahead[:-1], ahead[1:], loops[1:]], axis=2).reshape(-1, 4, 3)
    quads = np.concatenate([walls, [loops[0, ::-1], loops[-1]]])
    return quads[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3, 3)


def dented(depth):
    """A ball of radius 20, whose top is pressed down. Past a depth of 40, it comes out at the bottom."""
    ball = trimesh.creation.icosphere(3, 20)
    corners = ball.vertices.copy()
    corners[:, 2] -= depth * (corners[:, 2] > 0) * np.exp(-((np.hypot(*corners[:, :2].T) / 12) ** 2))
    return corners[ball.faces]


def turned(triangles, seed):
    return (
        triangles
        @ trimesh.transformations.random_rotation_matrix(np.random.default_rng(seed).random(3))[:3, :3]
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("faulty", [coil(375), coil(540), dented(55)], ids=["ends", "half a turn", "dent"])
def test_a_surface_that_passes_through_itself_is_refused(faulty, seed):
    with pytest.raises(GraspError, match="passes through itself"):
        mesh_of(scrambled(turned(faulty, seed), 0.3, seed))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("sound", [coil(355), coil(540, rise=10), dented(35)], ids=["gap", "spring", "dent"])
def test_a_surface_that_only_comes_close_to_itself_is_kept(sound, seed):
    assert mesh_of(turned(sound, seed)).volume == approx(abs(trimesh.Trimesh(*indexed(sound)).volume))


def test_the_refusal_of_a_file_names_a_place_in_the_overlap(tmp_path):
    with pytest.raises(GraspError, match=r"ring.stl cannot be made into one solid.*passes through") as error:
        shapes.load(saved(tmp_path, "ring.stl", stl(coil(380))), units="mm")
    x, y, _ = map(float, str(error.value).split("near (")[1].split(")")[0].split(","))
    assert -1 < np.degrees(np.arctan2(y, x)) < 21


@pytest.mark.parametrize("name", ["mug", "bowl", "spool"])
@pytest.mark.parametrize("seed", range(5))
def test_the_holes_of_a_scan_are_not_taken_for_an_overlap(name, seed):
    triangles = turned(triangles_of(getattr(shapes.parts, name)()), seed)
    kept = np.random.default_rng(seed).random(len(triangles)) > 0.03
    assert not mesh_of(triangles[kept]).watertight
