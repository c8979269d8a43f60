"""A copy of the library for students, without the teacher's code or the checks of what is not out yet."""

import ast
import functools
import importlib.util
import json
import re
import tomllib
from importlib import metadata
from pathlib import PurePosixPath

from ...problems.printable import generator_module, recorded_drills
from ..files import PACKAGE, library_files
from ..hub.site import is_class_server
from ..running.python_source import statements
from .later import Later
from .sheets import public_kinds

_PROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "grasp-edu"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}

[project.scripts]
grasp-edu = "grasp_edu.cli:main"

# If this hand-out is unpacked over an older one, the files that are left over must not be installed.
[tool.hatch.build]
only-include = {files}
"""

# Of the files whose paths begin like this, students get only what their commands and notebooks import.
# That leaves out grading, exams, releasing, the class server's administration and the generators.
_MOSTLY_THE_TEACHERS = (
    "grasp_edu/checks/planar_mistakes",
    "grasp_edu/checks/releasing",
    "grasp_edu/cli/",
    "grasp_edu/course/",
    "grasp_edu/problems/",
)
# These are started by name, so no import statement leads to them.
_STARTING_POINTS = (
    "cli.__main__",
    "cli.opening",
    "cli.studying",
    "course.reopening",
    "course.report_tab",
    "course.running.worker.__main__",
    "problems.lessons",
    "problems.sheet",
)
_ON_A_CLASS_SERVER = ("course.hub.assignment_list", "course.hub.session")


def library_copy(later: Later, material: dict[str, bytes]) -> dict[str, bytes]:
    """The library that the notebooks in ``material`` need, by its paths in the hand-out."""
    files = {f"grasp_edu/{path.as_posix()}": (PACKAGE / path).read_bytes() for path in library_files(PACKAGE)}
    # For each file, the module that must be imported for it to go out, or "" if it always goes out.
    parts = {
        name: _later_part(name, content, later) or _module_of(name, files) for name, content in files.items()
    }
    withheld = set(parts.values()) - {""}
    # A module that is out may build on one that is not, which then has to go out too.
    unread = material | {name: content for name, content in files.items() if not parts[name]}
    imports = [f"import {module}\n" for module in _starting_points(material)]
    unread["starting_points.py"] = "".join(imports).encode()
    while unread:
        needed = {part for name, content in unread.items() for part in _imported(name, content, withheld)}
        withheld -= needed
        unread = {name: content for name, content in files.items() if parts[name] in needed}
    files = {name: content for name, content in files.items() if parts[name] not in withheld}
    files |= {
        f"grasp_edu/problems/{name}": content for name, content in recorded_drills(later.numbers).items()
    }
    files["pyproject.toml"] = _project(sorted(files)).encode()
    if (licence := PACKAGE.parent / "LICENSE").is_file():
        files["LICENSE"] = licence.read_bytes()
    return {f"library/{name}": content for name, content in files.items()}


def _starting_points(material: dict[str, bytes]) -> list[str]:
    modules = list(_STARTING_POINTS)
    if is_class_server():
        modules += _ON_A_CLASS_SERVER
    generators = [generator_module(kind) for kind in public_kinds(material)]
    return [f"grasp_edu.{module}" for module in modules] + generators


def _module_of(name: str, files: dict[str, bytes]) -> str:
    """The module that must be imported for a file to go out, if any. A data file goes with its package."""
    if not name.startswith(_MOSTLY_THE_TEACHERS):
        return ""
    path = PurePosixPath(name)
    if path.suffix == ".py" and path.stem != "__init__":
        return ".".join(path.with_suffix("").parts)
    package = next(folder for folder in path.parents if f"{folder}/__init__.py" in files)
    return ".".join(package.parts)


def _later_part(name: str, content: bytes, later: Later) -> str:
    """The module or package of later checks that a file is part of, if any."""
    match name.removesuffix(".py").split("/"):
        case [_, "checks", "lessons", module]:
            # The keys of its JUDGES, such as "07.2", begin with the numbers of its lessons.
            numbers = set(re.findall(r'"(\d\d)\.\d+":', content.decode(errors="replace")))
            return f"grasp_edu.checks.lessons.{module}" if numbers and numbers <= later.numbers else ""
        case [_, "checks", module, *_] if {module, module.partition("_")[0]} & later.assignments:
            return f"grasp_edu.checks.{module}"
    return ""


def _imported(name: str, content: bytes, modules: set[str]) -> set[str]:
    """Those of the modules that a source file or a notebook imports."""
    text = content.decode(errors="replace")
    mentioned = {module for module in modules if module.rpartition(".")[2] in text}
    if not mentioned or not name.endswith((".py", ".ipynb")):
        return set()
    if name.endswith(".ipynb"):
        cells = (cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code")
        sources = ["".join(cell["source"]) for cell in cells]
    else:
        sources = [text]
    package = ".".join(name.split("/")[:-1])
    targets = [f"{target}." for source in sources for target in _imports(source, package)]
    return {module for module in mentioned if any(target.startswith(f"{module}.") for target in targets)}


@functools.cache  # parsing the library takes most of the time of each later hand-out
def _imports(source: str, package: str) -> tuple[str, ...]:
    names: list[str] = []
    waiting: list[ast.AST] = list(statements(source))
    while waiting:
        node = waiting.pop()
        # No expression holds an import, and walking through them all would take most of a release's time.
        waiting += [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return tuple(names)


def _project(files: list[str]) -> str:
    """A clone's own pyproject.toml may be newer than what its install recorded."""
    if (path := PACKAGE.parent / "pyproject.toml").is_file():
        project = tomllib.loads(path.read_text(encoding="utf-8"))["project"]
        version, python, needs = project["version"], project["requires-python"], project["dependencies"]
    else:
        installed = metadata.distribution("grasp-edu")
        version, python = installed.version, installed.metadata["Requires-Python"]
        needs = [need for need in installed.requires or [] if "extra ==" not in need]
    return _PROJECT.format(
        version=version,
        python=python,
        dependencies=json.dumps(needs, indent=4),
        files=json.dumps(files, indent=4, ensure_ascii=False),
    )
