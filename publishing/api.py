"""Writes the pages of the API reference, which Sphinx fills from the docstrings."""

import importlib
import inspect
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

MODULES = (
    "grasp_edu",
    "grasp_edu.shapes",
    "grasp_edu.shapes.parts",
    "grasp_edu.plots",
    "grasp_edu.demos",
    "grasp_edu.holds",
    "grasp_edu.demos.holds",
    "grasp_edu.cubesat",
    "grasp_edu.demos.cubesat",
    "grasp_edu.hands",
    "grasp_edu.simulation",
    "grasp_edu.planning",
    "grasp_edu.friction",
    "grasp_edu.friction.measured",
    "grasp_edu.problems",
    "grasp_edu.feedback",
)
# Users meet these classes as results or constants, so the packages do not export them.
_RESULTS = {
    "grasp_edu.cubesat": ["closing.Attempt", "standards.Requirements", "standards.Satellite"],
    "grasp_edu.hands": ["spatial.Hand"],
}
# A demo's canvas calls these methods, and a user of the demo has no need to.
_EVENT_HANDLERS = "picture, press, drag, step, update, receive"


def write_api_pages(folder: Path) -> None:
    folder.mkdir()
    for module in MODULES:
        (folder / f"{module}.rst").write_text(_page(module), encoding="utf-8")


def public_names(module_name: str) -> list[str]:
    """The classes and functions that a module exports. Its own docstring describes any constants."""
    module = importlib.import_module(module_name)
    members = inspect.getmembers(module, lambda item: inspect.isclass(item) or inspect.isfunction(item))
    if hasattr(module, "__all__"):
        return [name for name, _ in members if name in module.__all__]
    return [name for name, item in members if item.__module__ == module_name and not name.startswith("_")]


def _page(module: str) -> str:
    """The module's docstring, a table with one line for each name, and then each name in full."""
    names = public_names(module)
    summary = ".. autosummary::\n   :nosignatures:\n\n" + "\n".join(f"   {name}" for name in names)
    parts = [f"{module}\n{'=' * len(module)}", f".. automodule:: {module}", summary]
    parts += [_entry(module, name) for name in names]
    parts += [f".. autoclass:: {module}.{name}()\n   :members:" for name in _RESULTS.get(module, [])]
    return "\n\n".join(parts) + "\n"


def _entry(module: str, name: str) -> str:
    item = getattr(importlib.import_module(module), name)
    if inspect.isfunction(item):
        return f".. autofunction:: {name}"
    lines = [f".. autoclass:: {name}", "   :members:"]
    if module.startswith("grasp_edu.demos"):
        lines[0] += _constructor_signature(item)
        lines.append(f"   :exclude-members: {_EVENT_HANDLERS}")
    elif item.__base__.__name__ in public_names(module):
        lines.append("   :show-inheritance:")
    return "\n".join(lines)


def _constructor_signature(widget: Any) -> str:
    """Left to itself, Sphinx shows the signature of a widget's ``__new__``, which takes any arguments."""
    _, *parameters = inspect.signature(widget.__init__).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def _link_to_the_manual(
    _app: Sphinx, _kind: str, _name: str, _item: Any, _options: Any, lines: list[str]
) -> None:
    """A docstring names a page by its path, for readers of help(). On the site that becomes a link."""
    lines[:] = [re.sub(r"\b(docs/[\w/-]+)\.md\b", r":doc:`/\1`", line) for line in lines]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _link_to_the_manual)
