"""How often does the planner's first choice get in without touching, and lift the part?

    python -m benchmarks.first_choice [--tries 6] [--generated SEED] [--units m] [SCAN ...]

The part stands on a table. Each try has its own seed, its own error of pose, and its own view from 30° to
75° above the table. A refusal counts as a failure. With no parts named, it uses the course's own.
"""

import argparse

import numpy as np
from scipy.spatial.transform import Rotation

from benchmarks import objects
from grasp_edu import planning, shapes
from grasp_edu._validation import Floats
from grasp_edu.planning.clearance import ANGLE_ERROR, POSITION_ERROR

MU, SQUEEZE, MASS, POSES = 0.5, 20.0, 0.2, 20
GRIPPER = planning.Gripper()
COLUMNS = ["gets in", "gets in and lifts", "and does not move"]


def one_view(part: shapes.Mesh, rng: np.random.Generator, pixels: int) -> shapes.Cloud:
    bearing, slope, distance = rng.uniform([0, np.radians(30), 0.35], [2 * np.pi, np.radians(75), 0.5])
    outward = np.array([np.cos(slope) * np.cos(bearing), np.cos(slope) * np.sin(bearing), np.sin(slope)])
    size = pixels, pixels * 3 // 4
    camera = planning.Camera(part.centroid + distance * outward, part.centroid, 150 * pixels / 96, size)
    return camera.cloud(camera.render(part, seed=rng))


def one_try(part: shapes.Mesh, given: shapes.Mesh | shapes.Cloud, error: Floats, seed: int) -> list[bool]:
    """The figures of COLUMNS for the first pose that is planned on what is given."""
    table = float(part.vertices[:, 2].min())
    try:
        pick = planning.parallel_jaw(given, GRIPPER, MU, POSES, seed, table=table)[0]
    except planning.TooFewPoses:
        return [False] * len(COLUMNS)
    motion = np.eye(4)
    motion[:3, :3], motion[:3, 3] = Rotation.from_rotvec(error[3:]).as_matrix(), error[:3]
    if not planning.is_clear(part, GRIPPER, pick.poses[0] @ motion, pick.openings[0], table=table):
        return [False] * len(COLUMNS)
    outcome = objects.outcome(part, pick, SQUEEZE, mass=MASS, center=part.centroid, error=error)
    return [True, outcome != "escapes", outcome == "holds"]


def measure(part: shapes.Mesh, tries: int, pixels: int, rng: np.random.Generator) -> Floats:
    """The share of the tries that pass each of COLUMNS on the mesh, and then from one view."""
    rows = []
    for seed in range(tries):
        error = rng.uniform(-1, 1, 6) * np.repeat([POSITION_ERROR, ANGLE_ERROR], 3)
        rows.append([one_try(part, given, error, seed) for given in (part, one_view(part, rng, pixels))])
    return np.mean(rows, axis=0).ravel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    objects.add_arguments(parser)
    parser.add_argument("--tries", type=int, default=6, help="how many on each part, each way")
    parser.add_argument("--pixels", type=int, default=96, help="the width of the camera's image")
    options, rng = parser.parse_args(), np.random.default_rng(0)

    def show(name: str, shares: Floats) -> None:
        print("|", " | ".join([name, *(f"{share:.0%}" for share in shares)]), "|", flush=True)

    print("| Part |", " | ".join(f"{way}: {column}" for way in ("Mesh", "View") for column in COLUMNS), "|")
    rows = []
    for name, part in objects.chosen(options).items():
        rows.append(measure(part, options.tries, options.pixels, rng))
        show(name, rows[-1])
    show("mean", np.mean(rows, axis=0))


if __name__ == "__main__":
    main()
