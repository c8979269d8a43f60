import pytest

from tests.checks.marking import grader_tests, mark

BUGGY = """
def antipodal(points, normals, mu):
    return (points[1] - points[0]) @ normals[0] > np.cos(np.arctan(mu))
"""
TRIPOD = "def true_tripod(w, h): return "
PINS = "def fixture_pins(_): return 0.001 * np.array"

WRONG = [
    ("q3", ("np.cos(np.arctan(mu))", "np.sin(np.arctan(mu))"), "sin is used instead of cos"),
    ("q1", (" / length", ""), "not scaled"),
    ("q1", (" / length", " * length"), "multiplied by length"),
    ("q1", ("mu[:, None]", "mu[0]"), "one mu"),
    ("q1", (" / np.linalg.norm(normals, axis=1, keepdims=True)", ""), "unit vector"),
    ("q1", ("/ length", "/ -length"), "opposite sign"),
    ("q2", ("tol=1e-9) < 3", "tol=1e-9) < 0"), "rank is not checked"),
    ("q2", ("bounds=(1, None)", "bounds=(0, None)"), "may all be zero"),
    ("q2", ("False, escape.x", "False, -escape.x"), "reversed"),
    ("q2", ("False, escape.x", "False, np.zeros(3)"), "rules out the zero twist"),
    ("q2", ("True, squeeze.x", "True, np.ones(len(W))"), "do not cancel"),
    ("q2", "def prove(g): v = ge.force_closure(g); return v.closed, v.weights", "library did the work"),
    ("q2", (", bounds=(None, None)", ""), "bounds=(None, None)"),
    ("q5", TRIPOD + "[(-w/2, 0), (w/2, 0.3*h), (w/2, -0.3*h)]", "pair is antipodal"),
    ("q3", BUGGY, "distance between the fingers"),
    ("q3", ("-d @ normals[1]", "d @ normals[1]"), "the same direction is used for both"),
    ("q3", (" or all(-cosines > limit)", ""), "outward grip"),
    ("q3", ("all(cosines > limit) or all(-cosines > limit)", "all(abs(cosines) > limit)"), "same way"),
    ("q3", ("all(cosines > limit)", "cosines[0] > limit"), "only one cone"),
    ("q4", ("points - center", "center - points"), "swapped"),
    ("q4", ("np.all", "np.any"), "any one pin allows it"),
    ("q4", (">= 0", "> 0"), "exactly 0"),
    ("q5", TRIPOD + "[(-w/2, 0), (w/2, 0), (0, h/2)]", "pair is antipodal"),
    ("q5", TRIPOD + "[(-w/2, -0.4*h), (w/2, 0.4*h), (w/2, 0.3*h)]", "not closed"),
    ("q5", TRIPOD + "[(-w/2, 0), (w/2, h/2), (w/2, -h/2)]", "corner"),
    ("q6", PINS + "([(-30, -25), (0, -25), (-45, 0), (40, 5)])", "no form closure"),
    ("q6", PINS + "([(-30, -25), (35, -25), (-45, 20), (20, 25)])", "margin is too small"),
    ("q6", PINS + "([(-30, -25), (0, 30), (-45, 20), (45, -10)])", "cutter"),
]

RIGHT = {
    "q1": """
def cone_wrenches(points, normals, mu, length):
    rows = []
    for p, n, m in zip(points, normals, mu):
        for side in (-1, 1):
            angle = np.arctan2(n[1], n[0]) + side * np.arctan(m)
            e = np.hypot(1, m) * np.array([np.cos(angle), np.sin(angle)])
            rows.append([*e, np.linalg.det([p, e]) / length])
    return rows
""",
    "q2": """
def prove(g):
    W = ge.primitive_wrenches(g)
    for a in [*W, *np.eye(3)]:
        for b in [*W, *np.eye(3)]:
            v = np.cross(a, b)
            if np.linalg.norm(v) > 1e-6 and (W @ v).min() > -1e-12:
                return [0, list(v)]
    return 1, linprog(np.arange(len(W)), A_eq=W.T, b_eq=[0, 0, 0], bounds=(5, None)).x
""",
    "q3": """
def antipodal(points, normals, mu):
    d = points[1] - points[0]
    inside = all(abs(np.linalg.det([d, n])) < mu * abs(d @ n) for n in normals)
    return inside and (d @ normals[0]) * (d @ normals[1]) < 0
""",
    "q4": """
def free_turns(points, normals, center):
    sides = [np.dot(center - p, (-n[1], n[0])) for p, n in zip(points, normals)]
    return [min(sides) > -1e-12, max(sides) < 1e-12]
""",
    "q5": TRIPOD + "[(0, h/2), (0.48*w, -h/2), (-0.48*w, -h/2)]",
    "q6": PINS + "([(45, -20), (18, 27), (35, -25), (-45, 10)])",
}

TestGraders = grader_tests("hw2", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q2", "def prove(g): return False, np.zeros(3)"),
        ("q3", BUGGY),
        ("q3", "def antipodal(*_): return True"),
        ("q4", "def free_turns(*_): return False, False"),
        ("q4", "def free_turns(*_): return True, True"),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw2", question, source)[0] == 0
