"""Time the planner against its plain loop on the same tries, and then on a 640 × 480 depth image.

    python -m benchmarks.planning [--share 1] [SCAN ...]

Each SCAN is a mesh file in metres. The plain loop takes minutes. With a share below 1 it is given only that
share of each round's tries, and its time is divided by the share.
"""

import argparse
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import trimesh

from grasp_edu import planning, shapes
from grasp_edu.planning import plain, tuned
from grasp_edu.planning.search import Finds, Task, Tries, search
from grasp_edu.planning.tasks import make_task
from grasp_edu.shapes.modelling import as_mesh

POSES, MU, TARGET = 200, 0.5, 50
GRIPPER = planning.Gripper()


def scanned_mug() -> shapes.Mesh:
    """The course's mug as a scanner would give it: about 14,000 small faces, a little rough."""
    mug = shapes.parts.mug(0.085, 0.08)
    vertices, faces = trimesh.remesh.subdivide_to_size(mug.vertices, mug.faces, 0.0085)[:2]
    mesh = shapes.Mesh(vertices, faces)
    return shapes.Mesh(
        mesh.vertices + np.random.default_rng(0).normal(0, 2e-5, mesh.vertices.shape), mesh.faces
    )


def timed(call: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return call(*arguments, **options), time.process_time() - start


def plain_seconds(part: shapes.Mesh, share: float) -> float:
    """Follow the tuned search, and give each round's tries to the plain loop too. Both must find the same."""
    seconds = []

    def both(task: Task, tries: Tries, ruled_out: Counter[str]) -> Finds:
        some = Tries(*(column[:: round(1 / share)] for column in tries))
        wanted, taken = timed(plain.find, task, some, Counter())
        seconds.append(taken * len(tries.starts) / len(some.starts))
        np.testing.assert_allclose(tuned.find(task, some, Counter()).poses, wanted.poses, atol=1e-9)
        return tuned.find(task, tries, ruled_out)

    search(make_task(part, GRIPPER, MU), POSES, np.random.default_rng(0), both)
    return sum(seconds)


def compare(name: str, part: shapes.Mesh, share: float) -> None:
    # Each run gets a new copy, so that building the ray engine's tree counts.
    ours = np.median([timed(planning.parallel_jaw, part.moved(), GRIPPER, MU, POSES)[1] for _ in range(3)])
    baseline = plain_seconds(part, share)
    print(
        f"{name}, {len(part.faces):,} faces: plain {baseline:.1f} s, tuned {ours:.2f} s, "
        f"ratio {baseline / ours:.0f}, target {TARGET}",
        flush=True,
    )


def large_image(part: shapes.Mesh) -> None:
    camera = planning.Camera(part.centroid + np.array([0.25, -0.15, 0.25]), part.centroid, 1000, (640, 480))
    depth = camera.render(part)

    def plan() -> None:
        planning.parallel_jaw(camera.cloud(depth), GRIPPER, MU, POSES, table=part.vertices[:, 2].min())

    _, normals = timed(camera.cloud, depth)
    _, seconds = timed(plan)
    tracemalloc.start()
    plan()
    print(
        f"A 640 × 480 image with {np.isfinite(depth).sum():,} readings: {seconds:.1f} s in all, "
        f"which is {seconds / normals:.1f} times the normals' share, "
        f"and at most {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB of arrays"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scans", nargs="*", metavar="SCAN")
    parser.add_argument("--share", type=float, default=1.0, help="of the tries, for the plain loop")
    options, mug = parser.parse_args(), scanned_mug()
    scans = {path: as_mesh(shapes.load(path, units="m"), "The benchmark") for path in options.scans}
    for name, part in (scans or {"a rough mug": mug}).items():
        compare(name, part, options.share)
    large_image(mug)


if __name__ == "__main__":
    main()
