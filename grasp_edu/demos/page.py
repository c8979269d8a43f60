"""A demo on the website, where Pyodide runs it with NumPy alone. page.js is the other side.

`answer` runs in the browser. The other functions serve the program that builds the site.
"""

import ast
import importlib
import json
from typing import Any

from . import HOMES, cubesat, holds
from .controls import Button, Control, Menu, Slider
from .demo import Demo
from .frames import browser_file, colours, frame_json, json_with

__all__ = ["answer", "call_in", "files", "frame_json", "live_modules", "why_not_live"]

# The module of each demo, by its name.
_MODULES = {
    name: f"{package}.{home}"
    for package, homes in (
        (__package__, HOMES),
        (holds.__name__, holds.HOMES),
        (cubesat.__name__, cubesat.HOMES),
    )
    for name, home in homes.items()
    if name.endswith(("Demo", "Playground"))
}
_NO_MUJOCO = "This button simulates the motion with MuJoCo, which does not run in a browser."
_NEEDS_ITS_NOTEBOOK = "This demo uses values that its notebook computes."

# The demos that one page has started. A demo's place in the list is its number in the messages.
_started: list[Demo] = []


def answer(message: str) -> str:
    """Start a demo, or pass it a reader's action. Return its controls and its picture. Both are JSON."""
    event = json.loads(message)
    if event["kind"] == "start":
        call = event["call"]
        demo_class = _demo_class(call["name"])
        _started.append(demo_class(*call["args"], **call["keywords"]))
    number = event.get("demo", len(_started) - 1)
    demo = _started[number]

    needs_install = ""
    if event["kind"] in ("press", "drag", "step"):
        demo._follow_event(event)
    elif event["kind"] in ("set", "click"):
        control = demo.controls[event["target"]]
        if control.needs_mujoco:
            needs_install = _NO_MUJOCO
        elif isinstance(control, Button):
            demo.update(control.action)
        else:
            demo.update(lambda: setattr(control, "value", event["value"]))

    state = {"demo": number, "controls": _controls(demo), "needsInstall": needs_install}
    return json_with(state, "frame", demo._frame_json)


def files() -> dict[str, str]:
    """The scripts and the style sheet that show a demo, by name. They must be served side by side."""
    themes = colours(".ge-canvas, .ge-page", 'html[data-theme="dark"] :is(.ge-canvas, .ge-page)')
    return {
        "page.js": browser_file("page.js"),
        "canvas.js": browser_file("canvas.js"),
        "demo.css": themes + browser_file("canvas.css") + browser_file("page.css"),
    }


def call_in(source: str) -> dict[str, Any] | None:
    """The demo that a cell makes, as its ``name``, ``args`` and ``keywords``. None if it makes no demo.

    The last two are None if the demo depends on more than numbers and text that are written in the call.
    """
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:  # such as an IPython magic
        return None
    for node in nodes:
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func).split(".")[-1]
        if name in _MODULES:
            arguments = None if _is_changed_later(node, nodes) else _literal_arguments(node)
            args, keywords = arguments or (None, None)
            return {"name": name, "args": args, "keywords": keywords}
    return None


def why_not_live(call: dict[str, Any]) -> str | None:
    """A sentence on why the demo that `call_in` found cannot run on the website, or None if it can."""
    if reason := _demo_class(call["name"]).why_not_live:
        return reason
    return _NEEDS_ITS_NOTEBOOK if call["args"] is None else None


def live_modules() -> list[str]:
    """The modules that `answer` may import by name."""
    return sorted({module for name, module in _MODULES.items() if not _demo_class(name).why_not_live})


def _demo_class(name: str) -> type[Demo]:
    return getattr(importlib.import_module(_MODULES[name]), name)


def _literal_arguments(call: ast.Call) -> tuple[list[Any], dict[str, Any]] | None:
    if not all(keyword.arg for keyword in call.keywords):
        return None
    try:
        args = [ast.literal_eval(argument) for argument in call.args]
        return args, {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    except ValueError:
        return None


def _is_changed_later(call: ast.Call, nodes: list[ast.AST]) -> bool:
    """Whether the cell gives the demo a name, and then uses one of its attributes."""
    assignments = [node for node in nodes if isinstance(node, ast.Assign) and node.value is call]
    names = {ast.unparse(target) for assignment in assignments for target in assignment.targets}
    return any(isinstance(node, ast.Attribute) and ast.unparse(node.value) in names for node in nodes)


def _controls(demo: Demo) -> list[dict[str, Any]]:
    """Of a simulation's controls, the page has only the button, which says why nothing happens."""
    placed = [(place, control) for place, row in enumerate(demo.rows) for control in row]
    return [
        {"number": number, "row": row, "kind": type(control).__name__} | _state(control)
        for number, (row, control) in enumerate(placed)
        if isinstance(control, Button) or not control.needs_mujoco
    ]


def _state(control: Control) -> dict[str, Any]:
    names = ["description"]
    if isinstance(control, Slider):
        names += ["value", "min", "max", "step", "decimals"]
    elif isinstance(control, Menu):
        names += ["value", "options"]
    return {name: getattr(control, name) for name in names}
