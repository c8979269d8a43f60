import pytest

from tests.checks.marking import grader_tests, mark, master_source

BUGGY = (
    master_source("hw3", "q3")
    .replace("points - center", "points")
    .replace("np.max", "np.min")
    .replace("rows.append(", "e = e / np.linalg.norm(e); rows.append(")
)
FACETS = "def signed_epsilon(g): return min(-ConvexHull(ge.primitive_wrenches(g)).equations[:, -1])"
SAMPLED = """
def signed_epsilon(g):
    u = np.random.default_rng(0).normal(size=(20000, 3))
    return ((u @ ge.primitive_wrenches(g).T).max(axis=1) / np.linalg.norm(u, axis=1)).min()
"""
LENS = "def lens_fingers(_): return hw3.LENS.project"

WRONG = [
    ("q3", ("[-n[1], n[0]]", "[n[1], n[0]]"), "lacks its minus sign"),
    ("q1", (" / np.linalg.norm(direction)", ""), "direction's length"),
    ("q1", ("np.maximum(best, 0)", "best"), "can apply no force"),
    ("q1", ("np.maximum(best, 0)", "np.maximum(heights, 0)"), "both edges"),
    ("q1", ("heights.max()", "abs(heights).max()"), "counted as positive"),
    ("q2", FACETS, "facet's plane"),
    ("q2", (" / x.sum()", ""), "do not add up to 1"),
    ("q2", ("distance > 1e-9", "distance >= 0"), "closed grasp gets 0"),
    ("q2", SAMPLED, "too high"),
    ("q2", ("return -distance", "return 0"), "gets 0"),
    ("q2", ("return -distance", "return distance"), "gets a positive value"),
    ("q2", ("tol=1e-9) < 3", "tol=1e-9) < 0"), "QhullError"),
    ("q2", "def signed_epsilon(g): return ge.hull_margin(ge.primitive_wrenches(g))", "library did the work"),
    ("q2", ("tol=1e-9", "tol=0.01"), "thin hull counts as flat"),
    ("q3", BUGGY, "unit length"),
    ("q3", ("points - center", "points"), "center is ignored"),
    ("q3", ("np.max", "np.min"), "farthest facet"),
    ("q4", ("return a, b", "return b, a"), "A does not win"),
    ("q4", ("return a, b", "return [(0, 0.03), (-0.03, -0.03), (0.03, -0.03)], b"), "B does not win"),
    ("q4", ("return a, b", "return a, [(-0.04, 0), (-0.04, 0.01), (0, 0.03)]"), "not closed"),
    ("q5", LENS + "([(0, 1), (0.03, -0.03), (-0.03, -0.03)])[0]", "polished band"),
    ("q5", LENS + "([(-0.05, 0), (0.05, 0), (0.05, 0.001)])[0]", "too small"),
    ("q5", LENS + "([(-0.03, 0.03), (0.03, 0.03), (0.04, 0.02)])[0]", "no force closure"),
]

RIGHT = {
    "q1": """
import itertools
def reach(g, direction, limit):
    W = ge.primitive_wrenches(g)
    if limit == "each":
        options = [(np.zeros(3), a, b) for a, b in zip(W[::2], W[1::2])]
        W = [sum(picks) for picks in itertools.product(*options)]
    return max(np.dot(w, direction) for w in W) / np.linalg.norm(direction)
""",
    "q2": """
import itertools
def signed_epsilon(g):
    W = ge.primitive_wrenches(g)
    directions = list(np.eye(3))
    for a, b, c in itertools.product(W, repeat=3):
        foot = a - (b - a) * (a @ (b - a)) / max((b - a) @ (b - a), 1e-30)
        directions += [np.cross(b - a, c - a), -foot]
    return min(max(W @ u) / np.linalg.norm(u) for u in directions if np.linalg.norm(u) > 1e-9)
""",
    "q3": """
def closed_epsilon(points, normals, mu, center, length):
    e = np.vstack([normals + side * mu * normals[:, ::-1] * [-1, 1] for side in (1, -1)])
    r = np.tile(points - center, (2, 1)) / length
    hull = ConvexHull(np.column_stack([e, r[:, 0] * e[:, 1] - r[:, 1] * e[:, 0]]))
    return abs(hull.equations[:, 3]).min()
""",
    "q4": """
def rivals(mu):
    return np.array([[(0, -30), (2, 30), (-2, 30)], [(-40, -24), (40, -24), (1, -30)]]) / 1000
""",
    "q5": LENS + "([(0.05, 0), (-0.027, 0.0252), (-0.0487, -0.0068)])[0]",
}

TestGraders = grader_tests("hw3", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"), [("q2", "def signed_epsilon(g): return 0"), ("q2", SAMPLED), ("q3", BUGGY)]
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw3", question, source)[0] == 0
