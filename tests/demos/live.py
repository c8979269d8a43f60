"""The lessons' live demos, and random actions to perform on one in a notebook and on the website alike."""

import importlib
import json

import numpy as np

from grasp_edu import demos
from grasp_edu.demos import page
from grasp_edu.demos.controls import Button, Menu, Slider
from tests.cases import ROOT

DIRECTIONS = [[-1, 0], [1, 0], [0, 1], [0, -1]]


def lesson_demos():
    """For each cell of a lesson that makes a demo: the lesson's name, the call, and the cell's outputs."""
    for path in sorted(ROOT.glob("lessons/*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code" and (call := page.call_in("".join(cell["source"]))):
                yield path.stem, call, cell["outputs"]


LIVE_CALLS = {
    f"{lesson[:2]}-{call['name']}": call for lesson, call, _ in lesson_demos() if not page.why_not_live(call)
}


def in_a_notebook(call):
    packages = [demos, *(importlib.import_module(f"grasp_edu.demos.{name}") for name in ("holds", "cubesat"))]
    (home,) = (package for package in packages if call["name"] in package.__all__)
    return getattr(home, call["name"])(*call["args"], **call["keywords"])


def random_session(call, count, seed=0):
    """Yield the messages of a reader who tries everything, each with what a notebook then draws."""
    demo, rng = in_a_notebook(call), np.random.default_rng(seed)
    yield {"kind": "start", "call": call}, demo._canvas.frame
    for _ in range(count):
        for action in random_gesture(demo, rng):
            if action["kind"] == "set" and action["value"] == demo.controls[action["target"]].value:
                continue  # a browser reports only a change
            perform(demo, action)
            yield action, demo._canvas.frame


def random_gesture(demo, rng):
    """The messages for one use of a control, one arrow key, or one press and drag."""
    if rng.random() < 0.4:
        return _by_control(demo, rng)
    return _on_the_picture(demo._canvas.frame, rng) or _by_control(demo, rng)


def _by_control(demo, rng):
    number = int(rng.choice([n for n, control in enumerate(demo.controls) if not control.needs_mujoco]))
    match control := demo.controls[number]:
        case Slider():
            notches = round((control.max - control.min) / control.step)
            notch = rng.choice([0, notches]) if rng.random() < 0.3 else rng.integers(notches + 1)
            return [{"kind": "set", "target": number, "value": round(control.min + notch * control.step, 9)}]
        case Menu():
            return [{"kind": "set", "target": number, "value": str(rng.choice(control.options))}]
        case Button():
            return [{"kind": "click", "target": number}]


def _on_the_picture(frame, rng):
    targets = [
        (panel, name, at)
        for panel, scene in enumerate(frame["scenes"])
        for name, at in [
            (scene["surface"], [100, 100]),
            *((m.get("name"), m.get("at")) for m in scene["marks"]),
        ]
        if name
    ]
    if not targets:
        return []
    panel, target, start = targets[rng.integers(len(targets))]
    if rng.random() < 0.5:
        return [{"kind": "step", "target": target, "direction": DIRECTIONS[rng.integers(4)]}]
    end = rng.integers(frame["scenes"][panel]["size"]).tolist()
    return [
        {"kind": kind, "target": target, "panel": panel, "at": at}
        for kind, at in (("press", start), ("drag", end))
    ]


def perform(demo, action):
    """Act through the ipywidgets, as JupyterLab does."""
    if action["kind"] not in ("set", "click"):
        demo._on_message(None, action, [])
        return
    widget = [widget for row in demo.children[:-1] for widget in row.children][action["target"]]
    if action["kind"] == "click":
        widget.click()
    elif isinstance(action["value"], str):
        widget.set_state({"index": widget.options.index(action["value"])})
    else:
        widget.set_state({"value": action["value"]})
