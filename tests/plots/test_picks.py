"""Shaded pictures, compared with rays cast at the same parts."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

import grasp_edu as ge
from grasp_edu import planning, shapes
from grasp_edu.demos.canvas import Canvas
from grasp_edu.plots import Picture, solid_scene
from grasp_edu.plots.hulls import view_matrix
from grasp_edu.plots.marks import Handle, Label, Pixels
from grasp_edu.plots.picks import gripper_triangles, picks_scene
from grasp_edu.shapes.modelling import from_triangles

MUG = shapes.parts.mug()
PICKS = planning.parallel_jaw(MUG, planning.Gripper(), 0.5, 30, table=True)


def image_of(scene):
    mark = next(mark for mark in scene.marks if isinstance(mark, Pixels))
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(mark.png)))).astype(int)


def words_of(scene):
    return [mark.text for mark in scene.marks if isinstance(mark, Label)]


@pytest.mark.parametrize("seed", range(4))
def test_each_dot_shows_what_a_ray_meets_first(seed):
    rng = np.random.default_rng(seed)
    yaw, pitch = rng.uniform(0, 6), rng.uniform(-1, 1)
    camera = view_matrix(yaw, pitch)
    pick = PICKS[int((PICKS.poses[:, :3, 3] @ camera[2]).argmax())]  # the mug cannot hide the nearest one
    scene = picks_scene(MUG, pick, yaw=yaw, pitch=pitch)
    image = image_of(scene)[::-1]
    y, x = rng.integers(image.shape[:2], size=(600, 2)).T
    places = scene.bounds[0] + (np.column_stack([x, y]) + 0.5) * scene.pixel / 2
    starts, distances = places @ camera[:2] + 0.3 * camera[2], np.full((3, 600), np.inf)
    distances[0] = 1  # the background
    for row, mesh in ((1, MUG), (2, from_triangles(gripper_triangles(pick)))):
        rays, ends, _ = mesh._surface.first_hits(starts, np.tile(-camera[2], (600, 1)))
        distances[row, rays] = np.linalg.norm(ends - starts[rays], axis=1)
    red, _, blue, opacity = image[y, x].T
    drawn = np.where(opacity == 0, 0, np.where(blue > red, 2, 1))
    is_outline = (image[y, x] == (27, 27, 27, 255)).all(axis=1)
    assert set(drawn) == {0, 1, 2}
    assert (drawn == distances.argmin(axis=0))[~is_outline].all()


def test_the_legend_gives_names_scores_and_thirds():
    named = words_of(picks_scene(MUG, PICKS[[0, 29]], names=["best", "worst"]))
    assert {f"best: score {PICKS.scores[0]:.2f}", f"worst: score {PICKS.scores[29]:.2f}"} <= set(named)
    thirds = words_of(picks_scene(MUG, PICKS[::-1]))
    assert f"best third: {PICKS.scores[0]:.2f} to {PICKS.scores[9]:.2f}" in thirds


@pytest.mark.parametrize(
    "part",
    [
        shapes.Sphere(0.03),
        MUG.moved(shift=(40, -7, 3)),
        shapes.Cloud(*MUG.sample(2000)),
        shapes.Cloud(MUG.sample(2000)[0]),
    ],
    ids=repr,
)
def test_any_part_fills_the_panel_and_stays_inside_it(part):
    covered = image_of(picks_scene(part, table=True))[..., 3] > 0
    assert covered.mean() > 0.2
    assert not covered[[0, -1]].any()
    assert not covered[:, [0, -1]].any()


def test_one_point_and_no_poses_can_be_drawn():
    assert image_of(picks_scene(shapes.Cloud([(1, 2, 3)])))[..., 3].any()
    assert picks_scene(MUG, PICKS[:0]).marks == picks_scene(MUG).marks


def test_both_renderers_draw_it_and_the_still_is_small():
    scene, canvas = picks_scene(MUG, PICKS, table=True), Canvas()
    canvas.show(Picture([scene]))
    assert canvas.frame["scenes"][0]["marks"][0]["at"] == [0, 0]
    still = base64.b64decode(scene._repr_mimebundle_()[0]["image/png"])
    assert len(still) < 60_000
    drawn, source = np.asarray(Image.open(io.BytesIO(still)).convert("RGB")), image_of(scene)
    opaque = source[..., 3] == 255
    assert (np.abs(drawn - source[..., :3])[opaque].max(axis=1) < 12).mean() > 0.97


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ([shapes.Circle(0.04)], {}, "use grasp_scene"),
        ([MUG, PICKS.poses], {}, "must come from planning.parallel_jaw"),
        ([MUG, PICKS[:2]], {"names": "ab"}, "one name for each pose"),
        ([MUG], {"table": "yes"}, "table"),
    ],
)
def test_bad_input_is_named(arguments, options, words):
    with pytest.raises(ge.GraspError, match=words):
        picks_scene(*arguments, **options)


def test_a_grasp_on_a_mesh_looks_the_same_wherever_the_mesh_is():
    def drawn(shift):
        part = shapes.parts.bracket().moved(shift=shift)
        g = part.grasp_near(np.add([(0.06, -0.01, 0.02), (0.06, 0.02, 0.02)], shift), 0.5)
        scene = solid_scene(g, part, verdict=ge.force_closure(g))
        fingers = np.array([mark.at for mark in scene.marks if isinstance(mark, Handle)])
        return image_of(scene), (fingers - scene.center) / scene.pixel

    (here, fingers), (there, far_fingers) = drawn((0, 0, 0)), drawn((3, -2, 1))
    assert (here[..., 3] > 0).mean() > 0.1
    assert (here != there).any(axis=2).mean() < 0.002
    assert fingers == pytest.approx(far_fingers)


@pytest.mark.parametrize(
    ("yaw", "pitch", "names"),
    [(0, 0.5, "xz"), (0, 0.9, "xz"), (0, 1.5, "xy"), (0.5, 0.5, "xyz"), (-np.pi / 2, 0.5, "yz")],
)
def test_an_axis_that_is_behind_another_is_left_out(yaw, pitch, names):
    assert "".join(words_of(picks_scene(MUG, yaw=yaw, pitch=pitch))[:-1]) == names
