import pytest

from tests.checks.marking import grader_tests, mark

LOCK = "def three_point_lock(v): return "
FIFTH = "def harmful_fifth(w, h): return np.array([w / 2, h / 2]) * "
CENTROID_FEET = ("np.roll(lengths, -1) @ vertices / lengths.sum()", "vertices.mean(axis=0)")

WRONG = [
    ("q1", ("(0.3, 0.7)", "(-0.5, 0.5)"), "the block is held"),
    ("q1", ("(0.3, 0.7)", "(0, 0.5)"), "only marginal"),
    ("q1", ("(0.3, 0.7)", "(0.5, 0.5)"), "too close"),
    ("q1", ("(-s, 1)", "(-s, -1)"), "two on each side"),
    ("q2", ("bounds=(1, None)", "bounds=(0, None)"), "weights of zero are accepted"),
    ("q2", ("np.linalg.matrix_rank(rows, tol=1e-9)", "len(rows)"), "contacts are counted"),
    ("q2", ("] - points", "] + points"), "terms are added"),
    ("q2", "def diagnose(p, n): return True", "three words"),
    ("q2", "def diagnose(p, n): return ge.form_closure(ge.Grasp(p, n)).status", "library did the work"),
    ("q3", "def place_clamp(v, p): return -p[0]", "can still move with the clamp"),
    ("q3", ('return "impossible"', "return points[0]"), "can still move with the clamp"),
    ("q3", ('return "impossible"', "return None"), 'the word "impossible"'),
    ("q3", ("(np.arange(401) + 0.3) / 401", "(np.arange(20) + 0.3) / 20"), "evenly spaced points"),
    ("q3", "def place_clamp(v, p): return 'impossible'", "continue after a place that fails"),
    ("q3", "def place_clamp(v, p): return 0.4", "Return the point that lies there"),
    ("q3", "def place_clamp(v, p): return 0, -0.03", "marginal fixture does not hold"),
    ("q4", LOCK + "(v + np.roll(v, 1, axis=0) * 2) / 3", "do not meet"),
    ("q4", LOCK + "[v[0] + s * (v[1] - v[0]) for s in (0.2, 0.5, 0.8)]", "a side has no contact"),
    ("q4", LOCK + "v", "corner"),
    ("q4", CENTROID_FEET, "aimed at the centroid"),
    ("q5", ("0.999 * ", ""), "can leave the cage"),
    ("q5", ("0.999", "0.9"), "too tight"),
    ("q5", ("0.999", "0.4"), "inside the disc"),
    ("q5", ("0.999", "1.98"), "twice as large"),
    ("q6", ("(stops[0].fun + stops[1].fun)", "stops[1].fun"), "only one direction"),
    ("q6", ("(stops[0].fun + stops[1].fun)", "(2 * stops[1].fun)"), "separately"),
    ("q6", ("return 0.0", "return play"), "even with no clearance"),
    ("q6", ("if not all(", "if np.linalg.matrix_rank(rows) < 3 or not all("), "can leave by sliding"),
    ("q5", ("0.999", "999"), "not in metres"),
    ("q5", ("0.999", "0.99"), "99.0% of the disc's diameter"),
    ("q6", (", bounds=(None, None)", ""), "default bounds"),
    ("q6", ("play / -", "np.radians(play) / -"), "treated as degrees"),
    ("q7", FIFTH + "[(0.5, -1), (1, 0.5), (-0.5, 1), (-1, -0.5), (-0.9, -1)]", "first four do not hold"),
    ("q7", FIFTH + "[(-0.5, -1), (1, 0.5), (0.5, 1), (-1, -0.5), (-0.25, -1)]", "still fit"),
    ("q7", FIFTH + "[(-1, -0.9), (0.3, -1), (0.9, 1), (1, 0.5), (-0.5, -1)]", "fifth contact helps"),
]

RIGHT = {
    "q1": """
def surrounded(w, h):
    pairs = [[(-s * w, -h / 2), (w / 2, -s * h), (s * w, h / 2), (-w / 2, s * h)] for s in (0.05, 0.2)]
    return pairs[0] + pairs[1]
""",
    "q2": """
def diagnose(points, normals):
    A = np.array([[*n, np.linalg.det([p, n])] for p, n in zip(points, normals)])
    if np.linalg.matrix_rank(A) < 3:
        return "neither"
    opening = linprog(-A.sum(axis=0), -A, np.zeros(len(A)), bounds=(-1, 1))
    return "located" if opening.fun < -1e-9 else "held"
""",
    "q3": """
def place_clamp(vertices, points):
    part = ge.shapes.Polygon(vertices)
    fixed = [part.locate(point) for point in points]
    tries = part.grasp([[*fixed, s] for s in np.linspace(0.0013, 0.9971, 150)])
    margins = ge.form_closure(tries).margin
    return tuple(tries.points[margins.argmax(), -1]) if margins.max() > 0 else "impossible"
""",
    "q4": """
def three_point_lock(v):
    a, b, c = (np.linalg.norm(v[i - 1] - v[i - 2]) for i in range(3))
    s = (a + b + c) / 2
    shares = [(s - a) / c, (s - b) / a, (s - c) / b]
    return [v[i] + share * (v[i - 2] - v[i]) for i, share in enumerate(shares)]
""",
    "q5": """
def roomy_cage(radius, count, area):
    turns = np.exp(2j * np.pi * np.arange(count) / count + 0.4j)
    for size in np.arange(1.01, 4, 0.01) * radius:
        pins = size * np.column_stack([turns.real, turns.imag])
        if holds.cage_area(pins, radius) >= area:
            return pins
""",
    "q6": """
def largest_clearance(points, normals, play):
    # Two poses at once, as far apart in angle as they can be.
    A = np.array([[*n, np.linalg.det([p, n])] for p, n in zip(points, normals)])
    best = linprog([0, 0, 1, 0, 0, -1], -np.kron(np.eye(2), A), np.ones(2 * len(A)), bounds=(None, None))
    return -play / best.fun if best.success else 0
""",
    "q7": FIFTH + "[(0.7, -1), (1, -0.7), (-0.7, 1), (-1, 0.7), (0.8, 1)]",
}

TestGraders = grader_tests("hw5", WRONG, RIGHT)


@pytest.mark.parametrize(
    ("question", "source"),
    [
        *[("q2", f"def diagnose(*_): return {word!r}") for word in ("held", "located", "neither")],
        ("q3", "def place_clamp(*_): return 'impossible'"),
        ("q6", "def largest_clearance(*_): return 0"),
        (
            "q6",
            "largest_clearance = lambda p, n, a: a / holds.pose_set(ge.Grasp(p, n, length=1), 1).extents[2]",
        ),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw5", question, source)[0] == 0


@pytest.mark.parametrize(
    ("layout", "points"),
    [
        ("[(0.5, -1), (1, 0.5), (-0.5, 1), (-1, -0.5), (-0.9, -1)]", 0),
        ("[(-0.5, -1), (1, 0.5), (0.5, 1), (-1, -0.5), (-0.25, -1)]", 4),
    ],
)
def test_a_fifth_contact_earns_credit_for_each_condition_that_it_meets(layout, points):
    assert mark("hw5", "q7", FIFTH + layout)[0] == pytest.approx(points / 12)
