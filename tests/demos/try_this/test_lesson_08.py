import re

import numpy as np

import grasp_edu as ge
from grasp_edu import demos
from grasp_edu.plots.hulls import view_matrix
from tests.demos.try_this.reader import KEYS, Reader, by_mouse_and_keyboard


def on_screen(reader, finger):
    """The middle of a finger's disc, in the picture's units."""
    marks = reader.demo._shown.scenes[0].marks
    return np.array(next(mark.at for mark in marks if getattr(mark, "name", None) == f"finger {finger}"))


def nudge(reader, key, mouse):
    if mouse:
        reader.drag("finger 1", on_screen(reader, 1) + 0.003 * np.array(KEYS[key]))
    else:
        reader.tap("finger 1", key)
    assert np.allclose(reader.demo.grasp.normals[1], (-1, 0, 0)), "the finger has left its face"


def line_of_the_pinch(reader):
    first, second = reader.demo.grasp.points
    return (second - first) / np.linalg.norm(second - first)


def shown_epsilon(reader):
    return float(re.search(r"ε\s=\s(\S+)\.$", reader.words)[1].replace("−", "-"))


@by_mouse_and_keyboard
def test_step_1_the_free_spin_follows_the_fingers_at_any_friction(mouse):
    for key in KEYS:
        reader = Reader(demos.SpaceDemo())
        for _ in range(2):
            nudge(reader, key, mouse)
        assert line_of_the_pinch(reader)[0] < 0.9995
        for mu in (0.5, 1.5):
            reader.slide("Friction", mu)
            assert reader.verdict == "marginal"
            axis = re.search(r"axis along \((.*?)\)", reader.words)[1].replace("−", "-").split(",")
            assert np.linalg.norm(np.cross(np.array(axis, dtype=float), line_of_the_pinch(reader))) < 0.01


@by_mouse_and_keyboard
def test_step_2_closure_is_lost_as_the_line_leaves_the_cones(mouse):
    reader = Reader(demos.SpaceDemo())
    reader.choose("Hand", "two soft fingers")
    reader.slide("Friction", 0.2)
    slopes = []
    while reader.verdict == "closed":
        assert len(slopes) < 20
        nudge(reader, "up", mouse)
        slopes.append(np.tan(np.arccos(line_of_the_pinch(reader)[0])))
    assert slopes[-2] < 0.2
    assert slopes[-1] > 0.2


@by_mouse_and_keyboard
def test_step_3_epsilon_falls_as_two_fingers_meet(mouse):
    reader = Reader(demos.SpaceDemo())
    reader.choose("Hand", "three hard fingers")
    reader.slide("Friction", 0.5)
    apart = shown_epsilon(reader)
    if mouse:
        reader.drag("finger 1", on_screen(reader, 2))
    else:
        screen = view_matrix(reader.demo.view.yaw, reader.demo.view.pitch)[:2]
        for _ in range(30):
            gap = screen @ np.diff(reader.demo.grasp.points[1:], axis=0)[0]
            reader.tap("finger 1", max(KEYS, key=lambda key: gap @ KEYS[key]))
    assert apart > 0.08
    assert 0 <= shown_epsilon(reader) == round(ge.epsilon(reader.demo.grasp), 3) < 0.015
