import itertools

import pytest

from grasp_edu.checks import hw6
from tests.checks.marking import grader_tests, mark


def design(*choices):
    return f"def my_design(): return dict(zip(['style', 'tip', 'closing_time', 'damping'], {choices}))"


BUGGY_TIME = "def time_to_leave(a, tip, speed, spin): return tip / 2 / (speed + a / 2 * spin)"
ONE_SIDE = """
def side_captures(a, b, tip, opening, pose):
    x, y, alpha = pose
    cos, sin = np.cos(alpha), np.sin(alpha)
    across = [(u * opening / 2 - x) * cos + (v * tip / 2 - y) * sin for u in (-1, 1) for v in (-1, 1)]
    return abs(y) < (b * cos - a * abs(sin) - tip) / 2 and min(np.abs(across)) > a / 2
"""
POSE = "def bad_pose(c): return np.array(c.limits()) * "

WRONG = [
    ("q1", ("corners_clear and tips_clear", "corners_clear"), "tips are not tested"),
    ("q1", ("a * abs(sin) - tip", "a * abs(sin)"), "zone has no height"),
    ("q1", ("a * abs(sin)", "a * sin"), "clockwise rotation increases the limit"),
    ("q1", ("+ y * sin", "- y * sin"), "lean the wrong way"),
    ("q1", (" - tip * abs(sin)", ""), "treated as a point"),
    ("q1", ("b * cos - a", "a * cos - b"), "cannot tell why"),
    ("q1", ONE_SIDE, "on one side of the body"),
    ("q2", BUGGY_TIME, "wrong width"),
    ("q2", ("a / np.sqrt(2)", "a / 2"), "wrong distance from the centre"),
    ("q2", ("abs(spin)", "spin"), "depends on the sign"),
    ("q2", ("abs(speed)", "speed"), "depends on the sign"),
    ("q3", POSE + "0.9", "too large"),
    ("q3", POSE + "[0.55, 0, 0]", "pose is captured"),
    ("q3", POSE + "0.55", "the direction that has more room"),
    ("q3", POSE + "[0, 550, 0.55]", "Give metres"),
    ("q3", POSE + "[0, 0.55, np.degrees(0.55)]", "Give radians"),
    ("q4", ("max(enters - closing_time, 0)", "enters - closing_time"), "in the past"),
    ("q4", (" - closing_time", ""), "closing time is ignored"),
    ("q4", (" - closing_time", " + closing_time"), "closing time is added"),
    ("q4", ("enters, leaves =", "leaves, enters ="), "swapped"),
    ("q5", ("stiffness * s + c * rate", "stiffness * s"), "only the spring"),
    ("q5", ("2 * damping * np.sqrt(stiffness * mass)", "damping"), "damping force is too small"),
    ("q5", ("2 * damping", "damping"), "damping coefficient is halved"),
    ("q5", ("s.max()", "s[-1]"), "The force is right"),
    ("q5", ("2 * np.sqrt(mass / stiffness)", "0.045"), "time span"),
    ("q5", "def pad_response(*pad): return cubesat.impact(*pad)", "the library did the work"),
    # The obvious designs: the paper's three, then the longest tips at the slowest and the fastest.
    ("q6", design("corner", 0.01, 1, 0.3), "too few catches"),
    ("q6", design("corner", 0.01, 0.353, 0.3), "too few catches"),
    ("q6", design("side", 0.01, 1, 0.3), "Hold: "),
    ("q6", design("corner", 0.017, 1, 0.3), "too few catches"),
    ("q6", design("corner", 0.017, 0.05, 0.3), "fingers are too fast"),
    ("q6", design("side", 0.06, 1, 1), "peak force is too high"),
    ("q6", design("corner", 0.05, 0.5, 0.3), "fingertip is too long"),
    ("q6", design("corner", 16, 0.2, 0.3), "in metres"),
    ("q6", "def my_design(): return 'corner', 0.016, 0.2, 0.7", "Return a dict"),
]

RIGHT = {
    "q1": """
def side_captures(a, b, tip, opening, pose):
    ends = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) @ [opening / 2, 0.5j * tip]
    turn, center = np.exp(1j * pose[2]), complex(*pose[:2])
    across = ((ends - center) / turn).real
    heights = (center + turn * np.array([a + 1j * b, -a + 1j * b, a - 1j * b, -a - 1j * b]) / 2).imag
    return all(across * [1, 1, -1, -1] > a / 2) and all(heights * [1, 1, -1, -1] > tip / 2)
""",
    "q2": """
from scipy.optimize import brentq
def time_to_leave(a, tip, speed, spin):
    late = tip / max(abs(speed), a * abs(spin) / 2)
    return brentq(lambda t: abs(speed * t) + (a * abs(np.sin(spin * t)) - tip / 2) / 2**0.5, 0, late)
""",
    "q3": POSE + "[0, -0.54, 0.54 if c.a > c.b else -0.54]",
    "q4": "def start_window(d, v, dy, T): return np.clip((d - v * T + np.array([-dy, dy])) / v, 0, None)",
    "q5": """
def pad_response(mass, speed, stiffness, damping):
    s, rate, force, stroke, dt = 0, 1, 0, 0, 0.001
    while rate > 0:
        push = s + 2 * damping * rate
        force, rate = max(force, push), rate - push * dt
        s += rate * dt
    return [force * speed * (stiffness * mass) ** 0.5, s * speed * (mass / stiffness) ** 0.5]
""",
    "q6": design("side", 0.04, 1, 0.42),
}

TestGraders = grader_tests("hw6", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q1", "def side_captures(*_): return True"),
        ("q1", "def side_captures(*_): return False"),
        ("q2", BUGGY_TIME),
        ("q3", "def bad_pose(c): return 1, 1, 1"),
        ("q6", design("corner", 0.01, 0.353, 0.3)),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw6", question, source)[0] == 0


def test_many_designs_of_both_styles_pass():
    corners = itertools.product(["corner"], [0.015, 0.017], [0.17, 0.2], [0.4, 1.5])
    sides = itertools.product(["side"], [0.035, 0.06], [0.98, 1], [0.39, 0.45])
    for choices in [*corners, *sides]:
        assert not hw6.review(*choices).failed, choices


def test_a_design_is_told_every_margin_whether_it_passes_or_fails(capsys):
    complaint = mark("hw6", "q6", design("side", 0.07, 1, 0.42))[1]
    assert "-10.000  NOT MET" in complaint.replace("−", "-")
    assert complaint.count("  met") == 6
    mark("hw6", "q6", RIGHT["q6"])
    assert capsys.readouterr().out.count("  met") == 7
