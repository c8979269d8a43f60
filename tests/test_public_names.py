"""What every public function and class owes to a reader of help(), and to the grader."""

import inspect
import pickle
import re

import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import cubesat, friction, hands, holds, planning, plots, shapes, simulation
from tests.cases import BLOCK, pinch

PACKAGES = (ge, shapes, holds, cubesat, hands, friction, simulation, planning, plots)
PUBLIC = [getattr(package, name) for package in PACKAGES for name in package.__all__]


def is_built_by_users(item):
    """Errors, results and abstract classes are not."""
    if not inspect.isclass(item) or issubclass(item, Exception) or inspect.isabstract(item):
        return False
    return "__init__" in vars(item) and item.__init__.__code__.co_filename != "<string>"


CALLED = [item for item in PUBLIC if inspect.isfunction(item) or is_built_by_users(item)]


def section(text, heading):
    found = re.search(rf"^{heading}\n-+\n(.*?)(?=\n\n\w+\n-+\n|\Z)", text, re.S | re.M)
    return found[1] if found else ""


@pytest.mark.parametrize("item", CALLED, ids=lambda item: item.__name__)
def test_help_is_short_and_complete(item):
    signature, text = inspect.signature(item), inspect.getdoc(item)
    assert len(str(signature)) < 300, "start the file with `from __future__ import annotations`"
    entries = re.findall(r"^(\w[\w, ]*) : \S", section(text, "Parameters"), re.M)
    assert sorted(", ".join(entries).split(", ")) == sorted(signature.parameters)
    assert f"{item.__name__}(" in section(text, "Examples")
    if inspect.isfunction(item):
        assert section(text, "Returns")
        assert signature.return_annotation is not signature.empty
        assert "Any" not in str(signature.return_annotation)
    if not item.__module__.startswith("grasp_edu.plots"):
        assert re.search(r"[Ll]essons? \d\d", text), "name the lesson that teaches it"


G, (TWIN, SQUARE) = pinch(0, 0.5), holds.arrangement("twin")
VALUES = [
    G,
    ge.force_closure(G),
    ge.form_closure(BLOCK.grasp(np.random.default_rng(0).random((50, 5)))),
    ge.contact_forces(G, [0, -1, 0]),
    ge.escape_region(G),
    ge.Estimate(3, 10),
    BLOCK,
    shapes.Circle(1),
    shapes.Ellipse(2, 1),
    shapes.Box(1, 2, 3),
    shapes.Sphere(1),
    shapes.Cylinder(1, 2),
    shapes.parts.nut(),
    shapes.Cloud(np.eye(3), -np.eye(3)),
    planning.Gripper(),
    planning.Camera((0.3, 0, 0.2), focal=(140, 150)),
    planning.parallel_jaw(shapes.Box(0.03, 0.04, 0.05), planning.Gripper(), 0.5, 3),
    holds.arrangement("vee"),
    holds.four_questions(TWIN, 1e-4),
    holds.curvature_test(TWIN, SQUARE),
    holds.pose_set(TWIN, 1e-4),
    holds.seat(TWIN, -1e-4),
    cubesat.Capture(0.1, 0.1, 0.01),
    hands.Finger([0.06, 0.04]),
    hands.PlanarHand([hands.Finger([0.06], torque_limits=0.5)]),
    hands.SliderCrank(),
    friction.Patch([(0, 0), (1, 0)], [2, 3], 0.5),
    friction.Ellipsoid(2, 0.1),
    friction.push(friction.Ellipsoid(2, 0.1), (0.1, -0.1), (0, 1), (0, 1), 0.5),
    simulation.squeeze(G, BLOCK, 10),
    simulation.catch(cubesat.Capture(0.1, 0.1, 0.01), 0.2),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_can_be_rebuilt_from_its_attributes_and_pickled(value):
    arguments = {name: getattr(value, name) for name in inspect.signature(type(value)).parameters}
    assert repr(type(value)(**arguments)) == repr(pickle.loads(pickle.dumps(value))) == repr(value)


def test_every_value_type_is_among_those():
    kinds = {
        item for item in PUBLIC if inspect.isclass(item) and not item.__module__.startswith("grasp_edu.plots")
    }
    values = {kind for kind in kinds if not issubclass(kind, Exception) and not inspect.isabstract(kind)}
    assert values == {type(value) for value in VALUES}
