"""Promises about the project as a whole: its layers, its packaging and its docstrings."""

import ast
import doctest
import graphlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from collections import defaultdict
from importlib.metadata import packages_distributions

import pytest
import yaml

from tests.cases import ROOT

LAYERS = [
    {"errors", "_validation", "_progress", "_files", "_constants", "_calls", "_ids", "_mujoco", "_lazy"},
    {"feedback"},
    {"convex"},
    {"analysis"},
    {"shapes", "holds", "cubesat", "hands", "friction"},
    {"__init__"},
    {"simulation", "planning"},
    {"plots"},
    {"problems"},
    {"demos", "checks"},
    {"course"},
    {"cli"},
]
KNOWS_NO_MECHANICS = LAYERS[0] | {"feedback", "course", "cli"}
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
FIRST_ALLOWED = {"matplotlib": "plots", "ipywidgets": "demos", "anywidget": "demos", "nbgrader": "course"}
FRONT_DOORS = [["problems", "printable"], ["checks", "releasing"]]  # they hand out only text and pictures
SOURCES = sorted(ROOT.glob("grasp_edu/**/*.py"))


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*module.split("."), alias.name] for alias in node.names)


def test_imports_point_down():
    for path in SOURCES:
        layer = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for top, *rest in imports(path):
            other = rest[0] if top == "grasp_edu" else FIRST_ALLOWED.get(top, "errors")
            assert LEVEL[other] <= LEVEL[layer], f"{path} imports {top}.{rest}"
            if layer in KNOWS_NO_MECHANICS and rest[:2] not in FRONT_DOORS:
                assert other in KNOWS_NO_MECHANICS, f"{path} must know no mechanics"


def test_only_the_adapter_touches_nbgrader():
    users = {
        path.parent.name for path in SOURCES for top, *_ in imports(path) if top in ("nbgrader", "sqlalchemy")
    }
    assert users == {"adapter"}


def import_graph():
    """For each module, the library's modules that it imports, even inside a function or for type checking."""
    paths = {
        tuple(part for part in path.relative_to(ROOT).with_suffix("").parts if part != "__init__"): path
        for path in SOURCES
    }

    def module_of(name):
        return max((tuple(name[:end]) for end in range(len(name) + 1)), key=lambda m: (m in paths, len(m)))

    return {
        module: {module_of(name) for name in imports(path) if name[0] == "grasp_edu"} - {module}
        for module, path in paths.items()
    }


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph()
    graphlib.TopologicalSorter(graph).prepare()  # raises CycleError, naming the circle

    # The graph must reach the upper layers, and a package's __init__.py.
    assert ("grasp_edu", "feedback") in graph["grasp_edu", "problems", "judging"]
    graph["grasp_edu", "problems", "judging"].add(("grasp_edu", "problems", "problem"))
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(graph).prepare()


def test_no_packages_of_one_layer_import_each_other_in_a_circle():
    packages = defaultdict(set)
    for module, needs in import_graph().items():
        packages[module[:2]] |= {need[:2] for need in needs} - {module[:2]}
    assert ("grasp_edu", "course") in packages["grasp_edu", "cli"]
    graphlib.TopologicalSorter(packages).prepare()


def test_no_two_public_classes_have_the_same_name():
    """A name in a traceback, a search or a conversation must mean one thing."""
    homes = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert "Question" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_feedback_needs_only_numpy():
    """IPython is imported only to show a picture, when a mistake has one."""
    graph, reached, waiting = (
        import_graph(),
        set(),
        [("grasp_edu", "feedback"), ("grasp_edu", "feedback", "units")],
    )
    while waiting:
        reached.add(module := waiting.pop())
        waiting += graph[module] - reached
    paths = [path for path in SOURCES if path.relative_to(ROOT).with_suffix("").parts in reached]
    used = {top for path in paths for top, *_ in imports(path)} - sys.stdlib_module_names
    assert used == {"grasp_edu", "numpy", "IPython"}


def test_every_kind_of_check_reports_through_the_feedback_package():
    reporters = [
        "checks/question.py",
        "checks/lessons/__init__.py",
        "problems/drills.py",
        "problems/sheet.py",
        "checks/project/verdicts.py",
    ]
    for name in reporters:
        assert ["grasp_edu", "feedback", "report"] in list(imports(ROOT / "grasp_edu" / name)), name
    for path in [*ROOT.glob("grasp_edu/checks/**/*.py"), *ROOT.glob("grasp_edu/problems/**/*.py")]:
        assert not re.search(r"Not yet[:.]|Not answered yet|sys\.audit", path.read_text(encoding="utf-8")), (
            path
        )


def test_every_package_that_the_library_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    providers = packages_distributions()
    for path in SOURCES:
        on_the_server = project["optional-dependencies"]["hub"] if path.parent.name == "hub" else []
        declared = {spec.split(">")[0].replace("-", "_") for spec in project["dependencies"] + on_the_server}
        used = {top for top, *_ in imports(path)} - sys.stdlib_module_names - {"grasp_edu"}
        assert {providers.get(top, [top])[0].lower().replace("-", "_") for top in used} <= declared, path


def test_importing_the_library_loads_no_plotting_or_jupyter():
    code = "import sys, grasp_edu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = (
        "scipy matplotlib IPython ipywidgets nbformat PIL traitlets mujoco trimesh shapely ezdxf sklearn k3d"
    )
    assert not set(heavy.split()) & set(loaded)


def test_homework_1_starts_without_scipys_slow_parts():
    """Each submission starts a Python. Write scipy.optimize.linprog in full, to load it on first use."""
    code = "import sys; from grasp_edu.checks import hw1; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy.optimize", "scipy.spatial", "scipy.special", "scipy.linalg"} & set(loaded)


def test_marking_a_homework_loads_no_matplotlib():
    code = "import sys; from grasp_edu.checks import hw1, hw2, hw3, hw4, hw5, hw6; print(*sys.modules)"
    assert "matplotlib" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_the_examples_in_docstrings_are_right():
    results = []
    for path in SOURCES:
        module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        results.append(doctest.testmod(module))
    assert sum(result.attempted for result in results) > 10
    assert sum(result.failed for result in results) == 0


@pytest.mark.skipif(shutil.which("make") is None, reason="make is not on the PATH")
@pytest.mark.parametrize(("target", "leaves_out_repeats"), [("test", True), ("test-all", False)])
def test_only_make_test_leaves_out_the_repeats(target, leaves_out_repeats):
    # The make that runs this test would pass its own settings on through the environment.
    only_the_path = {"PATH": os.environ["PATH"]}
    shown = subprocess.check_output(["make", "--dry-run", target], cwd=ROOT, env=only_the_path, text=True)
    (command,) = (line for line in shown.splitlines() if "bin/pytest" in line)
    assert ("not sweep" in command) == leaves_out_repeats


def test_the_conda_environment_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    runners = [
        spec for spec in project["optional-dependencies"]["test"] if spec.startswith(("nbval>", "pytest>"))
    ]
    wanted = {"python" + project["requires-python"], "pip", *project["dependencies"], *runners}
    on_conda = {"matplotlib": "matplotlib-base"}
    from_pip = ("cascadio", "embreex", "k3d", "manifold3d", "mujoco", "pypcd4")
    wanted = {spec for spec in wanted if not spec.startswith(from_pip)}
    without_markers = (spec.split(";")[0].partition(">") for spec in wanted)
    assert set(conda) == {on_conda.get(name, name) + "".join(version) for name, *version in without_markers}
    assert pip == {"pip": ["--editable ."]}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel's files, unpacked as an installer would."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_a_wheel_holds_no_solutions_or_hidden_tests(installed):
    for path in filter(lambda path: path.is_file(), installed.rglob("*")):
        assert "solutions" not in path.parts
        assert not re.search(rb"BEGIN (SOLUTION|HIDDEN TESTS)", path.read_bytes())


def test_a_wheel_gives_a_working_course_outside_the_checkout(installed, tmp_path):
    def run(*words):
        command = [sys.executable, "-m", "grasp_edu.cli", *words]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert (installed / "grasp_edu/course/material/course.toml").is_file()
    assert (installed / "grasp_edu/course/material/start.py").is_file()
    assert (installed / "grasp_edu/hands/three_fingers.urdf").is_file()
    assert run("lab", "--copy-only").returncode == 0
    for folder in ("lessons", "exercises"):
        assert len(list((tmp_path / "my-course" / folder).rglob("*.ipynb"))) == len(
            [path for path in (ROOT / folder).rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts]
        )
    assert "Not answered yet" in run("check", "my-course/exercises/hw1/hw1.ipynb").stdout
    assert "needs the homework masters" in run("teach").stderr
