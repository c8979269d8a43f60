"""Drives every demo through its whole range, with the messages that the browser would send."""

import importlib
import itertools
import pkgutil

import ipywidgets as widgets
import numpy as np
import pytest

from grasp_edu import demos
from grasp_edu.demos.demo import Demo
from tests.cases import repeats, sweep


def exported_demos():
    subjects = [found.name for found in pkgutil.iter_modules(demos.__path__) if found.ispkg]
    packages = [demos, *(importlib.import_module(f"grasp_edu.demos.{name}") for name in subjects)]
    exported = [getattr(package, name) for package in packages for name in getattr(package, "__all__", ())]
    return list(dict.fromkeys(item for item in exported if isinstance(item, type) and issubclass(item, Demo)))


# `make test` reaches the other demos through nbval and test_headlines.py.
EVERY_DEMO = pytest.mark.parametrize("make", sweep(exported_demos(), keep=("Playground", "SpaceDemo")))


def controls(demo, kind):
    return [control for row in demo.children[:-1] for control in row.children if isinstance(control, kind)]


def targets(demo):
    for panel, scene in enumerate(demo._canvas.frame["scenes"]):
        names = [mark.get("name") for mark in scene["marks"]] + [scene["surface"]]
        yield from ((panel, name) for name in names if name)


def assert_drawn(demo):
    frame = demo._canvas.frame
    assert frame["headline"] != "That did not work.", frame["caption"]
    assert "nan" not in frame["caption"].split()


@EVERY_DEMO
def test_every_corner_of_the_controls(make):
    demo = make()
    sliders = controls(demo, widgets.FloatSlider)
    menus = controls(demo, widgets.Dropdown)
    ranges = [(slider.min, slider.max) for slider in sliders] + [menu.options for menu in menus]
    settings = list(itertools.product(*ranges))
    pictures = set()
    count = 3 if make in (demos.PickDemo, demos.CameraDemo) else repeats(24)  # each change is a search
    for index in sorted(np.random.default_rng(0).permutation(len(settings))[:count]):
        for control, value in zip(sliders + menus, settings[index], strict=True):
            control.value = value
            assert_drawn(demo)
        pictures.add(demo._canvas.frame_json)
    for button in controls(demo, widgets.Button):
        button.click()
        assert_drawn(demo)
        pictures.add(demo._canvas.frame_json)
    assert len(pictures) > 1


@EVERY_DEMO
def test_every_handle_can_be_dragged_anywhere_and_moved_by_keyboard(make):
    demo = make()
    for panel, target in list(targets(demo)):
        by_pointer, by_key = set(), set()
        for direction in ([1, 0], [0, 1], [-1, 0], [0, -1]):
            demo._on_message(None, {"kind": "step", "target": target, "direction": direction}, [])
            assert_drawn(demo)
            by_key.add(demo._canvas.frame_json)
        places = [(-900, -900), (215, 175), (100, 300), (330, 60), (2000, 175), (237, 160)]
        for kind, at in itertools.product(("press", "drag"), places):
            demo._on_message(None, {"kind": kind, "target": target, "panel": panel, "at": at}, [])
            assert_drawn(demo)
            by_pointer.add(demo._canvas.frame_json)
        assert len(by_pointer) > 1, target
        assert len(by_key) > 1, target


@EVERY_DEMO
def test_one_output_holds_the_widget_and_a_still(make):
    data, metadata = make()._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} <= set(data)
    assert len(metadata["image/png"]["alt"]) > 40


@EVERY_DEMO
def test_an_error_in_a_callback_is_shown_and_then_cleared(make):
    demo = make()
    demo.update(lambda: 1 / 0)
    assert "ZeroDivisionError" in demo._canvas.frame["caption"]
    demo.update()
    assert_drawn(demo)
