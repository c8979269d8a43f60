import nbformat
import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import hands
from grasp_edu.checks import hw7
from grasp_edu.checks.teacher import teacher_module
from tests.cases import ROOT
from tests.checks.marking import grader_tests, mark

BUGGY = """
def most_out(points, normals, mu, caps, twist):
    v, omega = twist[:3], twist[3:]
    total = 0
    for p, n, cap in zip(points, normals, caps, strict=True):
        u = v + np.cross(p, omega)
        un = u @ n
        total += cap * (mu * np.linalg.norm(u) - un)
    return total
"""
BY_THE_LIBRARY = """
def most_push(g, steady, push, caps):
    return ge.contact_forces(g, steady + 0 * push, "round", max_normal=caps).normal_forces.sum()
"""
TILT = "mu * (kept - (1 - kept) / 2)"

WRONG = [
    ("q1", ("b_eq=-steady", "b_eq=steady"), "steady load's sign"),
    ("q1", ("push / scale", "push"), "not scaled"),
    ("q1", ("np.repeat(np.eye(len(caps)), 2, axis=1)", "np.tile(np.eye(len(caps)), 2)"), "paired wrongly"),
    ("q1", ("result.x[-1]", "result.fun"), "objective is returned"),
    ("q1", ("(len(W)), -1)", "(len(W)), 1)"), "linprog minimises"),
    ("q1", BY_THE_LIBRARY, "the library did the work"),
    ("q2", BUGGY, "whole speed"),
    ("q2", ("cross(omega, p)", "cross(p, omega)"), "rotation is reversed"),
    ("q2", ("max(0, ", "("), "removes a negative power"),
    ("q2", ("max(0, ", "abs("), "made positive"),
    ("q3", (TILT, "mu / 2"), "less than twice the force"),
    ("q3", (TILT, "mu * (1 + kept) / 2"), "pyramids cannot balance"),
    ("q3", (TILT, "1.1 * mu"), "even round cones"),
    ("q3", ("0.04 * ", ""), "off the surface"),
    ("q3", ("-(first + second)", "0 * first"), "no load"),
    ("q4", ("tip - origins", "origins - tip"), "rotating joints' signs"),
    ("q4", ("tip - origins", "tip"), "about the palm's origin"),
    ("q4", ("slides[:, None]", "False"), "treated as a rotating joint"),
    ("q4", ("@ force", "@ -force"), "every sign"),
    ("q5", ("[0] - line @", "[0] + line @"), "same way"),
    ("q5", (" / np.linalg.norm(tips[1] - tips[0])", ""), "not a unit vector"),
    ("q5", ("np.abs(", "("), "sign is kept"),
    ("q5", ("[0] - line @ jacobian[1])", "[0]) + np.abs(line @ jacobian[1])"), "magnitudes are added"),
    ("q6", ("-0.03 - 0.05 / mu", "-0.1"), "base joint is overloaded"),
    ("q6", ("farthest - 0.025 + 0.001, 0.025", "0.07, 0.07"), "between the links is overloaded"),
    ("q6", (" + 0.001", " + 0.0001"), "nearly singular"),
    ("q6", (" + 0.001", " - 0.001"), "out of reach"),
    ("q6", (", 0.025", ", 0.02"), "too short"),
    ("q6", "def finger_for(mu): return -130, 100, 25", "not in metres"),
]

RIGHT = {
    "q1": """
def most_push(g, steady, push, caps):
    G, k = ge.grasp_matrix(g), len(caps)
    cones = np.vstack([np.kron(np.eye(k), [-g.mu[0], side]) for side in (1, -1)])
    bounds = [pair for cap in caps for pair in [(0, cap), (None, None)]]
    cost, A = np.eye(2 * k + 1)[-1], np.c_[G, push]
    zeros = np.zeros(2 * k)
    return -linprog(-cost, np.c_[cones, zeros], zeros, A, -steady, [*bounds, (0, None)]).fun
""",
    "q2": """
def most_out(points, normals, mu, caps, twist):
    u = twist[:3] - np.cross(points, twist[3:])
    sliding = np.linalg.norm(np.cross(u, normals), axis=1)
    return caps @ np.clip(mu * sliding - np.einsum("ij,ij->i", u, normals), 0, None)
""",
    "q3": """
def costly(mu, edges):
    a, c = 3 * np.pi / edges, np.cos(np.pi / edges)
    chord = 2 * np.arctan(mu * (1.2 * c - 0.2))
    points = np.array([(1, 0, 0), (-np.cos(chord), np.sin(chord) * np.cos(a), np.sin(chord) * np.sin(a))])
    return [(points / 25).tolist(), -7 * points.sum(axis=0)]
""",
    "q4": """
def joint_torques(origins, axes, slides, tip, force):
    return [a @ (force if s else np.cross(tip - o, force)) for o, a, s in zip(origins, axes, slides)]
""",
    "q5": """
def strongest_pinch(tips, jacobian, limits):
    gap = tips[0] - tips[1]
    torques = np.einsum("kdj,kd->j", jacobian, [-gap, gap]) / np.sqrt(gap @ gap)
    return min([limit / abs(t) for limit, t in zip(limits, torques) if abs(t) > 1e-12], default=float("inf"))
""",
    "q6": """
def finger_for(mu):
    x = -0.028 - 0.05 / mu
    return np.array([x, np.hypot(x + 0.02, 0.05) - 0.0245, 0.0255])
""",
}

TestGraders = grader_tests("hw7", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q1", "def most_push(*_): return 0"),
        ("q2", BUGGY),
        ("q2", "def most_out(*_): return 0"),
        ("q5", "def strongest_pinch(*_): return np.inf"),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw7", question, source)[0] == 0


def test_the_greatest_push_is_where_the_library_starts_to_refuse():
    for g, steady, push, caps in hw7.q1.cases:
        most = teacher_module("hw7/most_push").expected(g, steady, push, caps)
        assert ge.contact_forces(g, steady + 0.9999 * most * push, max_normal=caps).verify()
        with pytest.raises(ge.Infeasible):
            ge.contact_forces(g, steady + 1.0001 * most * push, max_normal=caps)


def test_the_strongest_pinch_is_where_a_whole_hand_reaches_a_limit():
    hand = hands.PlanarHand(
        [hands.Finger((0.06, 0.04), (x, 0), torque_limits=(0.3, 0.2)) for x in (-0.08, 0.08)]
    )
    q = hand.reach([(-0.04, 0.06), (0.04, 0.06)])
    tips, jacobian = (
        np.pad(hand.tips(q), [(0, 0), (0, 1)]),
        np.pad(hand.jacobian(q), [(0, 0), (0, 1), (0, 0)]),
    )
    strongest = teacher_module("hw7/strongest_pinch").expected(tips, jacobian, hand.torque_limits)
    assert strongest == pytest.approx(0.3 / 0.06)


@pytest.mark.parametrize(
    ("file", "words"), [("hands.THREE_FINGERS", "strongest pinch"), ("'gone.urdf'", "gone.urdf")]
)
def test_the_cell_for_a_students_own_hand_runs_with_or_without_the_file(file, words, capsys):
    cells = nbformat.read(ROOT / "solutions/hw7/hw7.ipynb", 4).cells
    (cell,) = (cell for cell in cells if cell.source.startswith("my_file = None"))
    exec(RIGHT["q5"] + cell.source.replace("None", file, 1), {"np": np, "ge": ge, "hands": hands})
    assert words in capsys.readouterr().out
    assert "nbgrader" not in cell.metadata
