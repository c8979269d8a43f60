import sys

import numpy as np
import pytest
from matplotlib.path import Path

from grasp_edu import demos
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard

CENTRE = r"is at \((\S+), (\S+)\) mm"


def move_finger(reader, millimetres, mouse):
    if mouse:
        reader.drag("finger", np.array([millimetres / 1000, -0.08]))
    else:
        key = "right" if millimetres / 1000 > reader.demo.offset else "left"
        reader.tap_until("finger", key, lambda: abs(reader.demo.offset - millimetres / 1000) < 1e-6)


def marks(reader, kind, **fields):
    found = reader.frame["scenes"][1]["marks"]
    return [mark for mark in found if mark["kind"] == kind and fields.items() <= mark.items()]


def load_place(reader):
    return np.array(marks(reader, "Dot", radius=7)[0]["at"])


def surface_size(reader):
    """The width and the height of the limit surface's outline, in pixels."""
    return np.ptp(marks(reader, "Path", fill="hull")[0]["points"], axis=0)


def face_of_foot_0(reader):
    return np.array(marks(reader, "Path", stroke="contact1")[0]["points"])


@by_mouse_and_keyboard
def test_step_1_the_centre_of_rotation_comes_in_and_the_push_gets_easier(mouse):
    reader = Reader(demos.LimitSurfaceDemo())
    move_finger(reader, 0, mouse)
    assert "without turning" in reader.headline
    assert reader.numbers(r"is (\S+) N") == [2]
    seen = []
    for offset in (5, 30, 60, 115):
        move_finger(reader, offset, mouse)
        seen.append([reader.numbers(CENTRE)[0], -reader.numbers(r"is (\S+) N")[0], -load_place(reader)[1]])
    assert (np.diff(seen, axis=0) > 0).all()
    assert seen[0][0] < -1000
    assert seen[-1][1] == pytest.approx(-1.7, abs=0.05)


def test_step_2_the_supports_set_the_height_and_not_the_width():
    reader = Reader(demos.LimitSurfaceDemo())
    move_finger(reader, 115, mouse=True)
    sizes, turns = [], []
    for supports in ("the rim", "the whole cover", "the middle"):
        reader.choose("Rests on", supports)
        sizes.append(surface_size(reader))
        turns += reader.numbers(r"turns by (\S+)°")
    widths, heights = np.transpose(sizes)
    assert widths == pytest.approx(widths[0], rel=0.005)
    assert heights[0] > heights[1] > heights[2]
    assert turns[0] < turns[1] < turns[2]


@by_mouse_and_keyboard
def test_step_3_a_sliding_finger_keeps_its_centre_of_rotation(mouse):
    reader = Reader(demos.LimitSurfaceDemo())
    move_finger(reader, 115, mouse)
    reader.slide("Finger's μ", 0.2)
    center, turns = reader.numbers(CENTRE), set()
    for heading in (10, 40, 80):
        if mouse:
            angle = np.radians(heading)
            reader.drag("direction", reader.demo.finger + 0.06 * np.array([np.sin(angle), -np.cos(angle)]))
        else:
            reader.tap_until("direction", "right", lambda heading=heading: reader.demo.heading == heading)
        assert reader.demo.velocity[0] < 0
        assert reader.headline.startswith("The finger slides")
        assert reader.numbers(CENTRE) == center
        turns.update(reader.numbers(r"turns by (\S+)°"))
    assert len(turns) == 3


@by_mouse_and_keyboard
@pytest.mark.parametrize("heading", [0, 40])
def test_step_4_the_load_crosses_a_flat_face(mouse, heading):
    reader = Reader(demos.LimitSurfaceDemo())
    reader.tap("direction", "right", heading // 5)
    reader.choose("Rests on", "three feet")
    reader.slide("Finger's μ", 0)
    places = []
    for offset in (10, 60, 110):
        move_finger(reader, offset, mouse)
        assert reader.numbers(CENTRE) == [-90, 0]
        places.append(load_place(reader))
    assert Path(face_of_foot_0(reader)).contains_points(places).all()
    assert np.linalg.norm(places[0] - places[-1]) > 30


@by_mouse_and_keyboard
def test_step_5_a_loaded_foot_has_a_larger_face_until_the_book_tips(mouse):
    reader = Reader(demos.LimitSurfaceDemo("three feet", mu=0))

    def move_foot(x):
        if mouse:
            reader.drag("foot 0", np.array([x, 0]))
        else:
            reader.tap_until("foot 0", "right", lambda: reader.demo.feet[0, 0] > x - 1e-6)

    width = np.ptp(face_of_foot_0(reader)[:, 0])
    move_foot(-0.02)
    assert np.ptp(face_of_foot_0(reader)[:, 0]) > 1.5 * width
    move_foot(0.01)
    assert reader.headline == "The book tips over."


def test_the_picture_needs_only_numpy():
    demo, called = demos.LimitSurfaceDemo(), set()
    for supports in demo.supports.options:
        for model in demo.model.options:
            demo.supports.value, demo.model.value = supports, model
            demo.view.yaw += 0.1
            sys.setprofile(lambda frame, *_: called.add(frame.f_globals["__name__"].partition(".")[0]))
            try:
                demo.picture()
            finally:
                sys.setprofile(None)
    assert "numpy" in called
    assert not called & {"scipy", "matplotlib", "shapely", "PIL"}
