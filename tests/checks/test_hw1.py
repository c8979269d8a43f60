import pytest

from tests.checks.marking import grader_tests, mark, master_source

BUGGY_STICKS = """
def sticks(force, normal, mu):
    cosine = force @ normal / np.linalg.norm(force)
    angle = np.arccos(abs(cosine))
    return angle <= mu
"""
PAIR_SQUEEZES = """
def squeeze_patterns(points):
    patterns = []
    for i in range(len(points)):
        for j in range(i):
            pattern = np.zeros_like(points)
            pattern[i], pattern[j] = points[j] - points[i], points[i] - points[j]
            patterns.append(pattern)
    return patterns
"""
ONE_WAY = "def one_way_grasp(w, h): return "
BRACKET = "def bracket_fingers(loads): return "

WRONG = [
    ("q1", ("moments.sum()", "-moments.sum()"), "opposite sign"),
    ("q1", ("points - center", "points"), "center is ignored"),
    ("q1", ("forces.sum(axis=0), moments.sum()", "moments.sum(), forces.sum(axis=0)"), "moment comes first"),
    ("q1", ("forces.sum(axis=0), moments.sum()", "forces[-1], moments[-1]"), "only the last contact"),
    ("q1", ("] - arms", "] + arms"), "two terms are added"),
    ("q1", ("return ", ""), "return statement"),
    ("q2", BUGGY_STICKS, "a pull is accepted"),
    ("q2", ("np.arctan(mu)", "mu"), "mu is used as an angle"),
    ("q2", (" * np.linalg.norm(normal)", ""), "normal's length"),
    ("q2", ("np.clip(cosine, -1, 1)", "abs(cosine)"), "a pull is accepted"),
    ("q2", "def sticks(force, normal, mu): return abs(force[0]) <= mu * force[1]", "taken to be level"),
    ("q2", ("<= np.arctan(mu)", "<= np.degrees(np.arctan(mu))"), "degrees"),
    ("q3", (").T", ")"), "transposed"),
    ("q3", ("(-n[1], n[0])", "(n[1], -n[0])"), "tangent is reversed"),
    ("q3", (" / np.linalg.norm(normal)", ""), "unit vector"),
    ("q3", ("if rough", "if True"), "every contact gets a tangent"),
    ("q3", ("points - center", "points"), "center is ignored"),
    ("q3", ("r[0] * d[1] - r[1] * d[0]", "r[1] * d[0] - r[0] * d[1]"), "opposite sign"),
    ("q4", PAIR_SQUEEZES, "you squeeze pairs"),
    ("q4", ("[-y, x]", "[0, 0]"), "moment is not balanced"),
    ("q4", ("[rank:]", "[-1:]"), "only one null vector"),
    ("q4", ("[rank:]", "[:rank]"), "row space"),
    ("q4", (".reshape(-1, len(points), 2)", ".T"), "left as columns"),
    ("q5", ONE_WAY + "[(0, -h/2), (-w/2, 0), (w/2, 0)]", "cannot be lifted out"),
    ("q5", ONE_WAY + "[(0, -h/2), (-w/4, -h/2), (w/4, -h/2)]", "share a face"),
    ("q5", ONE_WAY + "[(0, h/2), (-w/2, -0.4*h), (w/2, 0.4*h)]", "falls"),
    ("q5", ONE_WAY + "[(0, -h/2), (-w/2, -h/2), (w/2, -h/2)]", "corner"),
    ("q5", ONE_WAY + "[(0, -0.03), (-0.04, -0.024), (0.04, 0.024)]", "not on the outline"),
    ("q6", ("9.81 + accel", "9.81"), "acceleration is ignored"),
    ("q6", ("return ", "return 2 * "), "twice"),
    ("q6", ("offset / width", "-offset / width"), "swapped"),
    ("q6", ("/ mu", "/ mu.mean()"), "averaged"),
    ("q6", ("np.abs(friction)", "friction"), "friction that points down"),
    ("q6", ("9.81", "9.8"), "g is rounded"),
    ("q6", ("mass *", "1000 * mass *"), "a thousand times too large"),
    ("q7", BRACKET + "[(-0.04, -0.015), (0.04, -0.015)]", "too much force"),
    ("q7", BRACKET + "[(-0.03, -0.03), (0.03, -0.03)]", "cannot be balanced"),
    ("q7", BRACKET + "[(10, -30), (-20, 40), (-40, 25)]", "not millimetres"),
    ("q7", BRACKET + "[(0.01, -0.03), (-0.02, 0.04), (-0.04, 0.025), (0.02, 0)]", "Use 2 to 3"),
]

RIGHT = {
    "q1": """
def net_wrench(points, forces, center):
    points -= center
    tz = sum(np.linalg.det([p, f]) for p, f in zip(points, forces))
    return (*sum(forces), tz)
""",
    "q2": """
def sticks(force, normal, mu):
    return bool(abs(normal[0] * force[1] - normal[1] * force[0]) <= mu * np.dot(force, normal))
""",
    "q3": """
def build_matrix(points, normals, has_friction, center):
    rows = [[], [], []]
    for p, n, rough in zip(points, normals, has_friction):
        arm, d = complex(*(p - center)), complex(*n) / abs(complex(*n))
        for push in [d, 1j * d][: 1 + rough]:
            for row, value in zip(rows, (push.real, push.imag, (arm.conjugate() * push).imag)):
                row.append(value)
    return rows
""",
    "q4": """
from scipy.linalg import null_space
def squeeze_patterns(points):
    k = len(points)
    G = [[1, 0] * k, [0, 1] * k, (points[:, ::-1] * [-1, 1]).ravel()]
    return list(1000 * np.cumsum(null_space(G).T, axis=0).reshape(-1, k, 2))
""",
    "q5": ONE_WAY + "[[w / 2, -0.45 * h], [-w / 2, 0.45 * h], [0.01 * w, -h / 2]]",
    "q6": """
def least_squeeze(mass, accel, width, offset, mu):
    arms = [-width / 2 - offset, width / 2 - offset]
    left, right = np.linalg.solve([[1, 1], arms], [mass * (9.81 + accel), 0])
    return max(abs(left) / mu[0], abs(right) / mu[1])
""",
    "q7": BRACKET + "[(-0.004, 0), (0.018, -0.03), (-0.04, 0.036)]",
}

TestGraders = grader_tests("hw1", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q2", BUGGY_STICKS),
        ("q2", "def sticks(*_): return True"),
        ("q2", "def sticks(*_): return False"),
        ("q4", "def squeeze_patterns(points): return np.zeros((2 * len(points) - 3, len(points), 2))"),
        ("q6", "def least_squeeze(*_): return np.nan"),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw1", question, source)[0] == 0


def test_the_library_cannot_answer_under_another_name():
    source = """
helper = ge.grasp_matrix
def build_matrix(points, normals, has_friction, center):
    return helper(ge.Grasp(points, normals, center=center))
"""
    share, complaint = mark("hw1", "q3", source)
    assert share == 0
    assert "calls grasp_edu's grasp_matrix" in complaint


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("q1", "moments.sum()", "moments.max()"),  # resembles "only the last moment counts"
        ("q6", "0.5 + offset / width", "offset / width"),  # resembles "only the left finger is tested"
    ],
)
def test_an_unlisted_mistake_is_not_told_the_cause_of_a_similar_one(question, old, new):
    _, complaint = mark("hw1", question, master_source("hw1", question).replace(old, new))
    assert "only the" not in complaint


def test_one_repair_of_three_earns_its_share():
    assert mark("hw1", "q2", BUGGY_STICKS.replace("abs(cosine)", "cosine"))[0] == 3 / 12
