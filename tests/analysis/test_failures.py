"""A refusal rests on a proof, and a solver that gives up says so."""

import dataclasses
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import QhullError

import grasp_edu as ge
from grasp_edu import holds
from grasp_edu.convex import conic, linear, nearest
from tests.cases import any_grasps, pinch, random_grasps, repeats, tripod


def gives_up(*args, **options):
    return SimpleNamespace(status=4, success=False)


def refusal(g, load):
    with pytest.raises(ge.Infeasible) as caught:
        ge.contact_forces(g, load)
    return caught.value


def test_a_frictionless_pinch_lets_the_weight_slide_down():
    error = refusal(pinch(0, 0), [0, -1, 0])
    assert error.proof.twist == pytest.approx([0, -1, 0])
    assert error.verify()
    assert not dataclasses.replace(error.proof, twist=-error.proof.twist).verify()
    assert not dataclasses.replace(error.proof, twist=np.array([0.1, -1, 0])).verify()
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), twin.verify()) == (str(error), True)


@settings(max_examples=repeats(80))
@given(any_grasps | random_grasps(1, 3, dimension=3), st.integers(0, 99), st.sampled_from([1e-6, 1, 1e6]))
def test_each_load_gets_forces_or_a_motion_that_it_drives_and_no_cone_resists(g, seed, scale):
    g, d = g.replace(points=scale * g.points), g.dimension
    load = np.random.default_rng(seed).normal(size=3 * d - 3)
    load[d:] *= scale
    try:
        assert ge.contact_forces(g, load).forces.sum(axis=0) == pytest.approx(-load[:d], abs=1e-5)
    except ge.Infeasible as error:
        local, twist = error.proof.grasp, error.proof.twist
        # In space, so that one cross product serves. The plane's turn is about z.
        velocity, arm = (np.pad(vector, (0, 3 - d)) for vector in (twist[:d], g.center - local.center))
        spin = np.pad(twist[d:], (6 - 2 * d, 0)) / local.length
        at_center = velocity + np.cross(spin, arm)
        assert load[:d] @ at_center[:d] + load[d:] @ twist[d:] / local.length > 0
        assert (ge.primitive_wrenches(local) @ twist).min() > -1e-8


@pytest.mark.parametrize("excess", [1e-3, 1e-6, 1e-8])
def test_a_load_just_outside_the_cone_is_proved_impossible(excess):
    finger = ge.Grasp([[0, 0]], [[0, 1]], 0.5)
    assert refusal(finger, [0.5 + excess, -1, 0]).verify()
    assert ge.contact_forces(finger, [0.5 - excess, -1, 0]).normal_forces == pytest.approx([1])


def stops_at_once(cost, rows, *rest, **options):
    return conic.LastIterate(np.zeros(len(cost)), np.zeros(len(rows)))


@pytest.mark.parametrize("most_unknowns", [0, linear.MOST_UNKNOWNS], ids=["SciPy", "NumPy"])
def test_a_solver_that_gives_up_is_no_verdict_on_the_grasp(monkeypatch, most_unknowns):
    monkeypatch.setattr(linear, "MOST_UNKNOWNS", most_unknowns)
    monkeypatch.setattr(scipy.optimize, "linprog", gives_up)
    for solver in (linear, conic):
        monkeypatch.setattr(solver, "minimise", stops_at_once)
    for ask in (ge.contact_forces, ge.task_quality):
        with pytest.raises(ge.SolverError, match="does not show whether the grasp"):
            ask(pinch(0, 0.5), [0, -1, 0])
    assert ge.task_quality(pinch(0, 0), [0, -1, 0]) == 0  # this proof needs no linear program


def test_a_solver_is_not_taken_at_its_word(monkeypatch):
    monkeypatch.setattr(linear, "MOST_UNKNOWNS", 0)  # so that SciPy is asked
    monkeypatch.setattr(conic, "minimise", stops_at_once)
    monkeypatch.setattr(scipy.optimize, "nnls", lambda system, target: (np.zeros(system.shape[1]), 0.0))
    assert refusal(pinch(0, 0), [1, -1, 0]).verify()
    for status in (2, 0):  # "there are none", and then "these will do"

        def mistaken(costs, status=status, **options):
            return SimpleNamespace(status=status, x=np.ones(len(costs)))

        monkeypatch.setattr(scipy.optimize, "linprog", mistaken)
        with pytest.raises(ge.SolverError):
            ge.contact_forces(pinch(0, 0.5), [0, -1, 0])


def no_hull(*args, **options):
    raise QhullError("precision trouble")


@pytest.mark.parametrize(
    ("module", "name", "broken", "call"),
    [
        (
            linear,
            "minimise",
            stops_at_once,
            lambda: holds.curvature_test(*holds.arrangement("ellipse"), "flat"),
        ),
        (
            scipy.optimize,
            "lsq_linear",
            lambda *a, **k: SimpleNamespace(x=np.zeros(5)),
            lambda: holds.seat(pinch(0, 0), [-1, 0]),
        ),
        (scipy.spatial, "ConvexHull", no_hull, lambda: ge.epsilon(tripod())),
        (nearest, "_on_face", lambda face, weights: face[0], lambda: ge.epsilon(tripod())),
    ],
)
def test_other_solvers_say_when_they_give_up(monkeypatch, module, name, broken, call):
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(ge.SolverError):
        call()
