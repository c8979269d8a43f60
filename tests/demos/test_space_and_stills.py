import base64
import io

import numpy as np
import pytest
from PIL import Image

from grasp_edu import demos, shapes
from grasp_edu.demos.widget import _still_with_notice
from grasp_edu.plots.marks import Handle


def disc(demo, name):
    marks = demo.picture().scenes[0].marks
    return next(np.array(mark.at) for mark in marks if isinstance(mark, Handle) and mark.name == name)


@pytest.mark.parametrize(("solid", "pixels"), [("sphere", 0.5), ("box", 12), ("cylinder", 12)])
def test_a_dragged_finger_stays_under_the_pointer_from_any_view(solid, pixels):
    """Beside an edge a disc must choose a face, so it may move aside by up to its own radius."""
    demo, rng = demos.SpaceDemo(), np.random.default_rng(0)
    demo.solid_menu.value = solid
    misses = []
    for _ in range(25):
        demo.view.yaw, demo.view.pitch = rng.uniform([-np.pi, -np.pi / 2], [np.pi, np.pi / 2])
        pointer = rng.uniform(-0.017, 0.017, 2)  # inside each solid's outline
        demo.press("finger 1", disc(demo, "finger 1"))
        demo.drag("finger 1", pointer)
        misses.append(np.linalg.norm(disc(demo, "finger 1") - pointer) / demo.picture().scenes[0].pixel)
    assert max(misses) < pixels
    assert np.median(misses) < 0.5


@pytest.mark.parametrize("finger", [0, 1])
def test_a_small_drag_keeps_a_finger_on_its_face_whether_in_front_or_behind(finger):
    demo, name = demos.SpaceDemo(), f"finger {finger}"
    before, held = demo.grasp, disc(demo, name) + 0.002
    demo.press(name, held)
    demo.drag(name, held + np.array([0, 0.003]))
    assert demo.grasp.normals == pytest.approx(before.normals)
    assert 0.003 <= np.linalg.norm(demo.grasp.points - before.points) < 0.004


def test_a_still_is_the_picture_under_a_line_that_says_to_run_the_cell():
    demo = demos.Playground()
    assert "run its cell" in _still_with_notice(demo.picture()).figure.texts[-1].get_text()
    still, plain = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L"), dtype=float)
        for data, _ in (demo._repr_mimebundle_(), demo.picture()._repr_mimebundle_())
    )
    assert len(still) > len(plain)
    assert np.abs(still[-len(plain) :] - plain).mean() < 1


def test_a_finger_follows_the_pointer_and_the_keys_over_a_mesh_far_from_the_origin():
    part = shapes.parts.bracket().moved(shift=(2, 1, -3))
    demo, goal = demos.SpaceDemo("two soft fingers", solid=part), np.array([2.05, 1, -2.98])
    screen = demo._camera[:2]
    demo._aims[0] = (2.09, 1, -2.99)
    demo.press("finger 0", screen @ demo._aims[0])
    demo.drag("finger 0", screen @ goal)
    assert demo.grasp.points[0] == pytest.approx(goal)
    demo.step("finger 0", np.array([0, 1]))
    assert screen @ (demo.grasp.points[0] - goal) == pytest.approx([0, 0.08 * part.radius])
    assert demo.picture().scenes[0].shows(disc(demo, "finger 0"))
