import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grasp_edu.checks import hw4
from grasp_edu.feedback import NotYet
from tests.checks.marking import grader_tests, mark, master_source

BUGGY = """
def survival(shape, aims, mu, misses):
    _, normals = shape.project(aims)
    closed = 0
    for miss in misses:
        points, _ = shape.project(aims + miss[0])
        closed += ge.epsilon(ge.Grasp(points, normals, mu)) >= 0
    return closed / len(misses)
"""
CAN = "def can_fingers(*_): return 0.001 * np.array"

WRONG = [
    ("q1", ("np.eye(3)[np.argmin(np.abs(n))]", "np.eye(3)[2]"), "tangent vanishes"),
    ("q1", ("np.eye(3)[np.argmin(np.abs(n))]", "np.array([0.3, 0.5, 0.81])"), "tangent vanishes"),
    ("q1", ("np.eye(3)[np.argmin(np.abs(n))]", "np.roll(n, 1)"), "tangent vanishes"),
    ("q1", (", endpoint=False", ""), "appears twice"),
    ("q1", ("np.cross(point, e)", "np.cross(e, point)"), "opposite sign"),
    ("q1", (" / np.linalg.norm(normal)", ""), "not made a unit vector"),
    ("q1", ("n + mu *", "n + np.arctan(mu) *"), "angle is used for mu"),
    ("q1", (" / np.linalg.norm(t1)", ""), "not a unit vector"),
    ("q2", ("-np.cross(omega, p0)", "np.zeros(3)"), "through the origin"),
    ("q2", ("-np.cross", "np.cross"), "opposite sign"),
    ("q2", ("[-np.cross(omega, p0), omega]", "[omega, -np.cross(omega, p0)]"), "comes first"),
    ("q3", ("b_eq=-load", "b_eq=load"), "sign is reversed"),
    ("q3", (" / [1, 1, g.length]", ""), "not scaled"),
    ("q3", ("max(needs)", "sum(needs)"), "different loads are added"),
    ("q3", ("else np.inf", "else 0"), "impossible load"),
    ("q4", BUGGY, "the same error"),
    ("q4", ("> 0", ">= 0"), "marginal counts"),
    ("q4", ("Grasp(points, normals", "Grasp(points, shape.project(aims)[1]"), "planned normals"),
    ("q5", ("return a, b", "return b, a"), "grasp A is closed and B is not"),
    ("q5", ("return a, b", "return b, b"), "A is closed"),
    ("q5", ("return a, b", "return a, a"), "B is not closed"),
    ("q5", ("return a, b", "return a, [(0, 0.03), (-0.03, -0.03), (0.03, -0.03)]"), "twice as large"),
    ("q6", CAN + "([(-30, 0, 21), (30, 0, 59), (30, 0, -30)])", "not robust"),
    ("q6", CAN + "([(-30, 0, 0), (30, 0, 40), (30, 0, -40)])", "on the label or an end"),
    ("q6", CAN + "([(-30, 0, 30), (30, 0, 30), (30, 0, 35)])", "too small"),
    ("q6", CAN + "([(-30, 0, 30), (0, 30, 30), (0, 30, -30)])", "no force closure"),
]

RIGHT = {
    "q1": """
from scipy.linalg import null_space
def pyramid(point, normal, mu, edges):
    turns = 1 - 2 * np.pi * np.arange(edges) / edges
    forces = normal / np.linalg.norm(normal) + mu * (null_space([normal]) @ [np.cos(turns), np.sin(turns)]).T
    return [[*f, *np.cross(point, f)] for f in forces]
""",
    "q2": "def free_spin(p0, p1): return [*np.cross(p1, p0) * 50, *(p0 - p1) * 50]",
    "q3": """
def task_force(g, loads):
    A = (ge.primitive_wrenches(g) * [1, 1, g.length]).T
    results = [linprog([1] * A.shape[1], A_eq=-A, b_eq=load) for load in loads]
    return float("inf") if any(r.status for r in results) else max(r.x.sum() for r in results)
""",
    "q4": """
def survival(shape, aims, mu, misses):
    return ge.force_closure(shape.grasp_near(aims + misses, mu)).closed.mean()
""",
    "q5": """
def big_and_small(mu):
    return np.array([[(-40, 27), (40, -27), (30, 30)], [(5, 30), (5, -30), (6, -30)]]) / 1000
""",
    "q6": CAN + "([(-30, 0, 20), (30, 0, 45), (30, 0, -20)])",
}

TestGraders = grader_tests("hw4", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q2", "def free_spin(*_): return np.zeros(6)"),
        ("q3", "def task_force(*_): return np.inf"),
        ("q4", BUGGY),
        ("q4", "def survival(*_): return 0"),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw4", question, source)[0] == 0


def test_a_repeated_edge_is_named_whichever_way_the_first_leans():
    source = RIGHT["q1"].replace("np.arange(edges) / edges", "np.linspace(0, 1, edges)")
    assert "appears twice" in mark("hw4", "q1", source)[1]


def test_a_twist_may_be_the_pair_that_the_question_writes():
    assert mark("hw4", "q2", "def free_spin(p0, p1): return np.cross(p0, p1), p1 - p0") == (1, None)


def pyramid_from(first_tangent, start):
    def pyramid(point, normal, mu, edges):
        n = normal / np.linalg.norm(normal)
        first = first_tangent(n) / np.linalg.norm(first_tangent(n))
        turns = start + 2 * np.pi * np.arange(edges)[:, None] / edges
        forces = n + mu * (np.cos(turns) * first + np.sin(turns) * np.cross(n, first))
        return np.hstack([forces, np.cross(point, forces)])

    return pyramid


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.tuples(*[st.floats(0.1, 3) | st.floats(-3, -0.1)] * 3), st.floats(0, 6), st.booleans())
def test_any_fixed_helper_vector_is_caught_and_one_with_a_fallback_is_not(helper, start, is_projected):
    def tangent(n, helper=helper):
        return helper - (n @ helper) * n if is_projected else np.cross(helper, n)

    def guarded(n):
        return tangent(n) if np.linalg.norm(tangent(n)) > 1e-3 else tangent(n, (1, 0, 0))

    with pytest.raises(NotYet):
        hw4.q1.check(pyramid_from(tangent, start))
    hw4.q1.check(pyramid_from(guarded, start))


def test_a_helper_along_an_axis_and_any_other_cost_the_same():
    master = master_source("hw4", "q1")
    sources = [master.replace("np.eye(3)[np.argmin(np.abs(n))]", h) for h in ("(0, 0, 1)", "(1, 7, 3)")]
    assert [mark("hw4", "q1", source)[0] for source in sources] == [9 / 16, 9 / 16]
