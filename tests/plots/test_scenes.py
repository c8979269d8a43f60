import base64
import io

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

import grasp_edu as ge
from grasp_edu import plots
from grasp_edu.demos.canvas import Canvas
from grasp_edu.demos.frames import from_pixels
from grasp_edu.plots.marks import Dot, Handle, Path
from tests.cases import BLOCK, any_grasps, pinch, repeats, tripod


def marks(scene, kind):
    return [mark for mark in scene.marks if isinstance(mark, kind)]


@settings(max_examples=repeats(60))
@given(any_grasps)
def test_any_grasp_can_be_drawn_with_one_colour_for_each_contact(g):
    verdict = ge.force_closure(g)
    body, hull = plots.grasp_scene(g, verdict=verdict), plots.hull_scene(g, verdict)
    fingers = {handle.color for handle in marks(body, Handle)}
    assert len(fingers) == len(g.points)
    assert {dot.fill for dot in marks(hull, Dot)} - {"ink", "paper"} == fingers
    canvas = Canvas()
    canvas.show(plots.Picture([body, hull]))
    assert len(canvas.frame["scenes"][1]["marks"]) == len(hull.marks)


def test_the_ball_has_radius_epsilon_and_hidden_edges_are_dashed():
    g = pinch(0, 0.5)
    paths = marks(plots.hull_scene(g, ge.force_closure(g)), Path)
    (ball,) = (path for path in paths if path.fill == "closed")
    assert np.linalg.norm(ball.points, axis=1) == pytest.approx(1 / 3)
    edges = [path for path in paths if path.stroke in ("ink", "hull")]
    assert len(edges) == 6
    assert 0 < sum(edge.dashed for edge in edges) <= 3


def test_both_renderers_put_a_mark_in_the_same_place():
    scene = plots.Scene((5, 5), 2)
    scene.dot((6, 4), "contact1", radius=6)
    data, _ = scene._repr_mimebundle_()
    image = np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"))
    rows, columns = np.nonzero((image == np.round(255 * np.array(to_rgb(plots.color(1))))).all(axis=-1))
    canvas = Canvas()
    canvas.show(plots.Picture([scene]))
    pixels = canvas.frame["scenes"][0]["marks"][0]["at"]
    assert [columns.mean() / 2, rows.mean() / 2] == pytest.approx(pixels, abs=1)
    assert from_pixels(scene, pixels) == pytest.approx([6, 4])


def test_a_scene_draws_on_given_axes_and_keeps_text_as_text():
    ax = Figure().add_subplot()
    assert plots.grasp_scene(pinch(0, 0.5), BLOCK, title=r"$\oops$").draw(ax) is ax
    ax.figure.savefig(io.BytesIO())
    assert ax.get_aspect() == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plots.grasp_scene(tripod()), "in the plane"),
        (lambda: plots.grasp_scene(pinch(0, 0), "block"), "takes a planar shape"),
        (lambda: plots.grasp_scene(pinch(0, 0), forces=[1, 2]), "one row a contact"),
        (lambda: plots.grasp_scene(ge.Grasp([[0.04, 0]], [[1, 0]]), BLOCK), "points out"),
        (lambda: plots.hull_scene(pinch(0, 0), "closed"), "verdict"),
    ],
)
def test_the_error_names_the_cause(call, words):
    with pytest.raises(ge.GraspError, match=words):
        call()


@pytest.mark.parametrize("degrees", range(0, 360, 25))
@pytest.mark.parametrize("pushes", [[(1, 0.2), (-0.5, 0.9)], [(1, 0), (-0.5, 0.9), (-0.8, 0)]])
def test_the_name_of_an_escape_is_written_clear_of_the_hull(pushes, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    tips = np.array(pushes) @ [[cos, sin], [-sin, cos]]
    scene = plots.push_scene(tips)
    (label,) = (mark for mark in scene.marks if getattr(mark, "text", "") == "escape")
    half_size = scene.pixel * np.array([28, 8])
    lettering = shapely.box(*(label.at - half_size), *(label.at + half_size))
    assert not lettering.intersects(shapely.MultiPoint([(0, 0), *tips]).convex_hull)
