"""Batches against a Python loop over SciPy, on the same grasps in the same run.

Our time runs from a `Grasp` to the answer. The baseline is handed its wrenches ready made.
Each time is the median of seven runs, and the answers are compared before any is reported.
"""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

import grasp_edu as ge


@dataclass(frozen=True)
class Job:
    name: str
    batch: int
    target: int
    make: Callable[[int], ge.Grasp]
    ours: Callable[[ge.Grasp], Any]
    rows: Callable[[ge.Grasp], np.ndarray]
    baseline: Callable[[np.ndarray], Any]


def qhull_epsilon(rows: np.ndarray) -> float:
    return -ConvexHull(rows).equations[:, -1].max()


def linprog_closed(rows: np.ndarray) -> bool:
    cancels = linprog(np.ones(len(rows)), A_eq=rows.T, b_eq=np.zeros(6), bounds=(1, None)).status == 0
    return cancels and np.linalg.matrix_rank(rows) == 6


def planar(contacts: int, target: int) -> Job:
    def make(count: int) -> ge.Grasp:
        return ge.shapes.Ellipse(0.05, 0.03).grasp(np.random.default_rng(0).random((count, contacts)), mu=0.5)

    name = f"planar ε, {contacts} contacts"
    return Job(name, 10_000, target, make, ge.epsilon, ge.primitive_wrenches, qhull_epsilon)


def fixture(contacts: int) -> Job:
    return Job(
        f"form closure in space, {contacts} contacts",
        10_000,
        100,
        lambda count: ge.Grasp(*ge.shapes.Box(1, 1, 1).sample((count, contacts))),
        lambda g: ge.form_closure(g).status == "closed",
        lambda g: ge.form_closure(g).wrenches,
        linprog_closed,
    )


def spatial(edges: int, target: int) -> Job:
    return Job(
        f"ε in space, 4 contacts, {edges} edges",
        300,
        target,
        lambda count: ge.Grasp(*ge.shapes.Sphere(1).sample((count, 4)), mu=0.5),
        lambda g: ge.epsilon(g, edges),
        lambda g: ge.primitive_wrenches(g, edges),
        qhull_epsilon,
    )


def seconds(work: Callable[[], Any], runs: int) -> float:
    return float(np.median(timeit.repeat(work, number=1, repeat=runs)))


def report(job: Job) -> None:
    g, tenfold = job.make(job.batch), job.make(10 * job.batch)
    # The baseline's time for each grasp does not depend on the batch, so a tenth of the batch is enough.
    share = job.batch // 10
    rows, singles = job.rows(g)[:share], [g[index] for index in range(share)]
    expected = np.maximum([job.baseline(one) for one in rows], 0)
    np.testing.assert_allclose(np.maximum(job.ours(g)[:share], 0), expected, atol=1e-8)

    # Taking turns spreads any drift in the machine's speed over all three.
    works = (
        lambda: [job.baseline(one) for one in rows],
        lambda: [job.ours(one) for one in singles],
        lambda: job.ours(g),
    )
    looped, single, batched = np.median([[seconds(work, 1) for work in works] for _ in range(7)], axis=0)
    baseline, single = looped / share, single / share
    growth = seconds(lambda: job.ours(tenfold), 3) / batched
    each = batched / job.batch
    print(
        f"| {job.name} | {job.batch:,} | {1e6 * baseline:,.0f} µs | {1e6 * each:,.1f} µs "
        f"| **{baseline / each:.0f}×** | {job.target}× | {single / baseline:.1f} | {growth:.1f} |",
        flush=True,
    )


def report_round_cones() -> None:
    """Verdicts for round cones against those for 8-edge pyramids. The target is at most twice the time."""
    print("\n| Fingers on a sphere | 8-edge pyramids | Round cones | Round ÷ pyramids |\n|---|---|---|---|")
    for contacts, torsion in ((2, 0), (2, 0.1), (3, 0), (4, 0), (4, 0.1), (8, 0)):
        g = ge.Grasp(*ge.shapes.Sphere(1).sample((10_000, contacts)), mu=0.6, torsion=torsion)
        assert (ge.force_closure(g).closed >= ge.force_closure(g, 8).closed).all()
        rounds = [[_verdict_seconds(g, edges) for edges in (8, "round")] for _ in range(7)]
        pyramids, cones = 1e6 * np.median(rounds, axis=0) / 10_000
        kind = "soft" if torsion else "hard"
        print(f"| {contacts} {kind} | {pyramids:.1f} µs | {cones:.1f} µs | {cones / pyramids:.2f} |")


def _verdict_seconds(g: ge.Grasp, edges: int | str) -> float:
    return timeit.timeit(lambda: ge.force_closure(g, edges).status, timer=time.process_time, number=1)


def peak_megabytes() -> float:
    tracemalloc.start()
    points = np.random.default_rng(0).normal(size=(1_000_000, 4, 2))
    g = ge.Grasp(points, -points, mu=0.5)
    ge.epsilon(g)
    assert len(ge.force_closure(g).status) == len(points)
    return tracemalloc.get_traced_memory()[1] / 1e6


def main() -> None:
    print("| Job | Batch | Baseline | Ours | Ratio | Target | One call ÷ baseline | Tenfold batch ÷ batch |")
    print("|---|---|---|---|---|---|---|---|")
    for job in (
        planar(2, 50),
        planar(3, 25),
        planar(4, 10),
        fixture(7),
        fixture(10),
        spatial(8, 12),
        spatial(16, 50),
    ):
        report(job)
    print(
        f"A million planar grasps of 4 contacts peak at {peak_megabytes():.0f} MB of arrays, inputs included."
    )
    report_round_cones()


if __name__ == "__main__":
    main()
