import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from grasp_edu import planning, shapes
from grasp_edu.checks import hw8
from grasp_edu.checks.answers import Mistake
from tests.cases import ROOT
from tests.checks.marking import grader_tests, mark, master_cells, master_source

BUGGY = """
def next_velocity(v, acceleration, mass, limit, dt):
    load = mass * (np.array([0, -9.81]) + acceleration)
    to_stick = -load
    friction = np.clip(to_stick, -limit, limit)
    return v + dt * (load + friction) / mass
"""
BY_THE_LIBRARY = """
def room_ahead(points, pose, opening):
    return 0.04 * planning.is_clear(shapes.Sphere(0.001), planning.Gripper(), pose, opening)
"""
SHORTENED = "to_stick * limit / max(np.linalg.norm(to_stick), limit)"
RESCALED = "to_stick / np.linalg.norm(to_stick) * min(np.linalg.norm(to_stick), limit)"
POINT_BY_POINT = """
def seen_empty(points, depth, f, cx, cy, margin):
    verdicts, (rows, columns) = [], depth.shape
    for x, y, z in points:
        exact_u, exact_v = f * x / z + cx, f * y / z + cy
        u, v = {}
        verdicts.append(z > 0 and {} and z + margin < depth[v, u])
    return verdicts
"""
ROUNDED, IN_IMAGE = "round(exact_u), round(exact_v)", "0 <= u < columns and 0 <= v < rows"
TILT = "least + np.radians(1)"

WRONG = [
    ("q1", ("2 * mu", "mu"), "one finger"),
    ("q1", ("+ way * 9.81", "- 9.81"), "always acts against friction"),
    ("q1", ("1 / slowing - 1 / braking", "(braking - slowing) / braking**2"), "when the hand stops"),
    ("q1", ("max(1 / slowing - 1 / braking, 0)", "(1 / slowing - 1 / braking)"), "never sticks"),
    ("q1", ("return way *", "return"), "has no sign"),
    ("q2", BUGGY, "acceleration has the wrong sign"),
    ("q2", (" + mass * v / dt", ""), "ignores the sliding"),
    ("q2", (SHORTENED, "np.clip(to_stick, -limit, limit)"), "its own limit"),
    ("q2", (SHORTENED, "limit * to_stick / np.linalg.norm(to_stick)"), "always at its limit"),
    ("q2", (SHORTENED, RESCALED), "divided by its length"),
    ("q3", ("@ pose[:3, :3]", "@ pose[:3, :3].T"), "applied in the wrong direction"),
    ("q3", ("np.abs(y)", "y"), "test the absolute value of y"),
    ("q3", ("(np.abs(x) < opening / 2 + ", "(x < opening / 2 + "), "test the absolute value of x"),
    ("q3", (" & (gaps > 0)", ""), "behind the gripper"),
    ("q3", ("-0.04, 0.01", "0.01, 0.01"), "treated as solid"),
    ("q3", (" & (np.abs(y) < 0.01)", ""), "y is ignored"),
    ("q3", BY_THE_LIBRARY, "the library did the work"),
    ("q4", (TILT, "np.arcsin(bite / 0.04)"), "hits the box"),
    ("q4", (TILT, "np.pi / 4"), "hits the shelf"),
    ("q4", (TILT, "-least"), "hits the table"),
    ("q4", ("np.cross(z, x)", "np.cross(x, z)"), "left-handed"),
    ("q4", ("0.05 - bite", "0.05"), "too shallow"),
    ("q4", ("(0, 0, 0.05", "(0, -0.03, 0.05"), "off centre"),
    ("q4", ("0.05 - bite", "40"), "not in metres"),
    ("q4", ("return pose", "pose[:3, :3] = pose[:3, :3].T.copy(); return pose"), "axes are in rows"),
    ("q4", ("return pose", "return pose.T"), "last row"),
    ("q4", ("[x, np.cross(z, x), z,", "[z, x, np.cross(z, x),"), "close in the wrong direction"),
    ("q5", ("np.rint", "np.array"), "are truncated"),
    (
        "q5",
        ("(u >= 0) & (u < depth.shape[1]) & (v >= 0)", "(u < depth.shape[1])"),
        "a negative index is used",
    ),
    ("q5", POINT_BY_POINT.format("int(exact_u + 0.5), int(exact_v + 0.5)", IN_IMAGE), "rounds towards zero"),
    ("q5", POINT_BY_POINT.format(ROUNDED, "u < columns and 0 <= v < rows"), "Test that u is at least 0"),
    ("q5", POINT_BY_POINT.format(ROUNDED, "0 <= u < columns and v < rows"), "Test that v is at least 0"),
    ("q5", POINT_BY_POINT.format(ROUNDED, "0 <= u <= columns and 0 <= v <= rows"), "beyond the image"),
    (
        "q5",
        POINT_BY_POINT.format(ROUNDED, "0 <= exact_u <= columns - 1 and 0 <= exact_v <= rows - 1"),
        "tested before rounding",
    ),
    (
        "q5",
        POINT_BY_POINT.format(
            "np.clip(np.rint([exact_u, exact_v]), 0, [columns - 1, rows - 1]).astype(int)", True
        ),
        "Do not clip",
    ),
    ("q5", ("(z > 0) & ", ""), "behind the camera are counted"),
    ("q5", ("z + margin <", "np.linalg.norm(points, axis=1) + margin <"), "along the ray"),
    ("q5", ("z + margin < readings", "in_view & ~(z + margin >= readings)"), "no reading counts"),
    ("q5", ("depth[v[in_view], u[in_view]]", "depth[u[in_view], v[in_view]]"), "columns are swapped"),
    (
        "q6",
        (
            "np.concatenate([[-span / 2], -inner, inner, [span / 2]])",
            "np.linspace(-span, span, count) / 2",
        ),
        "too small",
    ),
    ("q6", ("[-span / 2], -inner", "[-span / 8], -inner"), "too close together"),
    ("q6", ("error * np.sign", "2 * error * np.sign"), "error of a depth is too large"),
    ("q6", ("count // 2 - 1", "count // 2"), "wrong number of points"),
]

RIGHT = {
    "q1": """
def slide(mass, mu, squeeze, velocity, braking):
    hand, block, moved, dt, most = velocity, velocity, 0, 1e-5, 2 * mu * squeeze / mass
    while hand or abs(block) > 1e-9:
        hand -= min(max(hand, -braking * dt), braking * dt)
        block += dt * (min(max((hand - block) / dt + 9.81, -most), most) - 9.81)
        moved += dt * (block - hand)
    return moved
""",
    "q2": """
def next_velocity(v, acceleration, mass, limit, dt):
    free = v - dt * (acceleration + (0, 9.81))
    speed = np.hypot(*free)
    return [0, 0] if speed <= limit * dt / mass else list(free * (1 - limit * dt / mass / speed))
""",
    "q3": """
def room_ahead(points, pose, opening):
    best = float("inf")
    for point in points:
        *across, z, _ = np.linalg.solve(pose, [*point, 1])
        for low, high in planning.Gripper().boxes(opening):
            if all(low[:2] < across) and all(across < high[:2]) and z > high[2]:
                best = min(best, z - high[2])
    return best
""",
    "q4": """
def reach_in(bite, gap):
    tilts = np.radians(np.arange(0, 90, 0.1))
    t = tilts[0.06 * np.tan(tilts) + 0.01 / np.cos(tilts) < bite + gap][-3]
    s, c = np.sin(t), np.cos(t)
    return [[-1, 0, 0, 0], [0, s, c, 0], [0, c, -s, 0.05 - bite], [0, 0, 0, 1]]
""",
    "q5": """
def seen_empty(points, depth, f, cx, cy, margin):
    read = {(u, v): reading for (v, u), reading in np.ndenumerate(depth)}
    found = [read.get((round(cx + f * x / z), round(cy + f * y / z)), 0) for x, y, z in points]
    return [0 < z < reading - margin for z, reading in zip(points[:, 2], found)]
""",
    "q6": """
def misleading(count, span, error):
    half = [(0, 0.5 + error)] + [(0.39 * span, 0.5 + error)] * (count // 2 - 1)
    return half + [(span - x, 1 - z) for x, z in half]
""",
}

TestGraders = grader_tests("hw8", WRONG, RIGHT)


def solved(question, name):
    names = {"np": np}
    exec(master_source("hw8", question), names)
    return names[name]


@pytest.mark.parametrize(
    ("question", "source"),
    [
        ("q1", "def slide(*_): return 0"),
        ("q2", BUGGY),
        ("q2", "def next_velocity(*_): return 0, 0"),
        ("q3", "def room_ahead(*_): return np.inf"),
        ("q5", "def seen_empty(points, *_): return [False] * len(points)"),
        ("q5", "def seen_empty(points, *_): return [True] * len(points)"),
    ],
)
def test_no_effort_earns_nothing(question, source):
    assert mark("hw8", question, source)[0] == 0


def test_the_shelfs_judge_agrees_with_the_side_view_and_leaves_the_two_degrees_that_it_promises():
    names = {}
    exec(master_cells("hw8")["hw8-q4-hidden"].source.partition("hw8.q4.score")[0], names)
    reach_in = solved("q4", "reach_in")

    def passes(pose, case):
        try:
            hw8.q4.judge(pose, *case)
        except Mistake:
            return False
        return True

    for case in [*hw8.q4.cases, *(case for group in names["_hidden_cases"]().values() for case in group)]:
        verdicts = []
        # The master's pose is 1° steeper than the least that clears the box.
        for degrees in (-1.05, -0.95, 1.05, 3):
            pose = reach_in(*case)
            pose[:3, :3] = Rotation.from_euler("x", -degrees, degrees=True).as_matrix() @ pose[:3, :3]
            verdicts.append(passes(pose, case))
        assert verdicts == [False, True, True, False], case


def test_the_planner_finds_the_same_room_ahead():
    speck, room_ahead = shapes.Box(2e-5, 2e-5, 2e-5), solved("q3", "room_ahead")
    for points, pose, opening in hw8.q3.cases:
        if (room := room_ahead(points, pose, opening)) < np.inf:
            # is_clear also looks back along the way in, where the question does not.
            ahead = points[(points - pose[:3, 3]) @ pose[:3, 2] > -planning.Gripper().depth]
            for further, clear in [(-1e-4, True), (1e-4, False)]:
                poses = np.tile(pose, (len(ahead), 1, 1))
                poses[:, :3, 3] += (room + further) * pose[:3, 2] - ahead
                assert planning.is_clear(speck, planning.Gripper(), poses, opening).all() == clear


WITHOUT_ENGINES = """
import sys

# Importing any of these now fails.
sys.modules.update(dict.fromkeys(["mujoco", "trimesh", "embreex", "rtree", "sklearn"]))
import nbformat

for name in ("hw8", "own8"):
    names, total = {}, 0
    for cell in nbformat.read(f"solutions/{name}/{name}.ipynb", 4).cells:
        if cell.id.endswith("-hidden"):
            *building, scoring, _ = cell.source.splitlines()
            exec("\\n".join(building), names)
            total += eval(scoring, names)
        elif cell.cell_type == "code":
            exec(cell.source, names)
            total += cell.metadata.get("nbgrader", {}).get("points", 0)
    print("total", total)
"""


def test_the_masters_earn_full_marks_with_no_simulator_ray_engine_or_learner():
    run = subprocess.run([sys.executable, "-c", WITHOUT_ENGINES], cwd=ROOT, capture_output=True, text=True)
    totals = [line for line in run.stdout.splitlines() if line.startswith("total")]
    assert totals == ["total 90.0", "total 100.0"], run.stderr
