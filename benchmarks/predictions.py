"""The analysis against the engine, on 500 seeded random grasps."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import linprog
from scipy.stats import spearmanr

import grasp_edu as ge
from grasp_edu import shapes, simulation
from grasp_edu._validation import Floats
from grasp_edu.analysis.proofs import balancing_squeeze
from grasp_edu.shapes.gallery import GALLERY

COUNT, PUSH, TOTAL = 500, 10.0, 20.0
SOLIDS = [shapes.Box(0.08, 0.06, 0.05), shapes.Sphere(0.04), shapes.Cylinder(0.06, 0.1)]
OUTCOMES, BANDS = ("holds", "reseats", "escapes"), [(0, 0.05), (0.05, 0.1), (0.1, 0.2), (0.2, 1)]
Case = tuple[ge.Grasp, shapes.Body]


def random_grasps(count: int) -> Iterator[Case]:
    """Planar and spatial in turn. Half of the spatial ones have soft fingers."""
    rng = np.random.default_rng(0)
    for index in range(count):
        objects: list[shapes.Body] = [*SOLIDS] if index % 2 else [*GALLERY.values()]
        shape = objects[rng.integers(len(objects))]
        points, _ = shape.sample(int(rng.integers(2, 5)), rng)
        yield shape.grasp_near(points, rng.uniform(0.3, 1), torsion=0.005 * (index % 4 == 3)), shape


def most_load(
    g: ge.Grasp, pushes: Floats, load: Floats | None = None, backstop: bool = False
) -> float | None:
    """By statics: the largest multiple of a scaled load that these very pushes balance, or None."""
    wrenches = ge.primitive_wrenches(g, edges=64)
    load = np.zeros(wrenches.shape[1]) if load is None else load
    # The unknowns are the amount of each edge, and then the multiple. An edge's normal force is 1.
    balance = np.column_stack([wrenches.T, load])
    by_finger = np.repeat(np.eye(len(pushes)), len(wrenches) // len(pushes), axis=1)
    normal = np.column_stack([by_finger, np.zeros(len(pushes))])
    cost = np.append(np.zeros(len(wrenches)), -float(load.any()))
    if backstop:  # it can add to a push
        best = linprog(cost, -normal, -pushes, balance, np.zeros(len(balance)))
    else:
        best = linprog(cost, A_eq=np.vstack([balance, normal]), b_eq=[*np.zeros(len(balance)), *pushes])
    return float(best.x[-1]) if best.success else None


def table(heading: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    lines = [[str(cell) for cell in row] for row in (heading, *rows)]
    lines.insert(1, ["---"] * len(lines[0]))
    print("\n".join(f"| {' | '.join(line)} |" for line in lines), end="\n\n")


def verdicts_and_outcomes(cases: list[Case], backstop: bool) -> None:
    counts: Counter[tuple[str, bool, str]] = Counter()
    for number, (g, shape) in enumerate(cases):
        status = ge.force_closure(g, edges=8).status  # the pyramids for which ε is computed
        balances = most_load(g, np.full(len(g.points), PUSH), backstop=backstop) is not None
        trial = simulation.squeeze(g, shape, PUSH, backstop=backstop)
        counts[status, balances, trial.outcome] += 1
        if balances != (trial.outcome == "holds") and (balances or status != "closed"):
            print(f"grasp {number}, {g}, ε {ge.epsilon(g):.3f}, {balances=}: {trial.outcome}", end=", ")
            print(f"{1000 * trial.shift:.2f} mm and {np.degrees(trial.turn):.2f}°")
    table(
        ["Verdict", "These pushes can balance", *OUTCOMES],
        (
            [
                status,
                "yes" if balances else "no",
                *(counts[status, balances, outcome] for outcome in OUTCOMES),
            ]
            for status, balances in sorted({key[:2] for key in counts}, key=lambda key: (key[0], not key[1]))
        ),
    )


def epsilon_and_strength(cases: list[Case]) -> None:
    """Give each closed grasp the squeeze from its proof, and load it in its weakest direction."""
    rows, outcomes = [], Counter[str]()
    for g, shape in cases:
        verdict = ge.force_closure(g, edges=8)  # whose margin is ε
        if not verdict.closed:
            continue
        pushes = (balancing_squeeze(g, verdict) * g.normals).sum(axis=1)
        pushes *= TOTAL / pushes.sum()
        outcome = simulation.squeeze(g, shape, pushes).outcome
        outcomes[outcome] += 1
        if outcome != "holds":
            print(f"{g}, ε {verdict.margin:.3f}, with its own squeeze: {outcome}")
            continue
        load = -verdict.weakest * np.where(np.arange(len(verdict.weakest)) < g.dimension, 1, g.length)
        free, stopped = (
            simulation.slip_load(g, shape, pushes, load, backstop=stop) for stop in (False, True)
        )
        survives = simulation.lift(g, shape, pushes, mass=0.3, shake=10).outcome == "holds"
        statics = most_load(g, pushes, -verdict.weakest) or 0.0
        rows.append((verdict.margin, free, stopped, statics, survives, g.is_soft))
    print("Closed grasps with their own squeeze:", dict(outcomes), end="\n\n")

    epsilon, free, stopped, statics, survived, soft = np.array(rows).T
    bands = [(low, high, (low < epsilon) & (epsilon <= high)) for low, high in BANDS]
    table(
        ["ε", "Grasps", f"ε × {TOTAL:g} N", "Slips at", "With backstops", "Unmoved by a lift"],
        (
            [f"{low:g} to {high:g}", inside.sum()]
            + [f"{np.median(loads[inside]):.2f} N" for loads in (TOTAL * epsilon, free, stopped)]
            + [f"{survived[inside].mean():.0%}"]
            for low, high, inside in bands
        ),
    )
    for name, loads in [("free", free), ("backstops", stopped)]:
        shares = loads / (TOTAL * epsilon)
        print(f"{name}: rank correlation with ε {spearmanr(epsilon, loads).statistic:.2f};", end=" ")
        print(f"{(shares < 0.95).sum()} below ε's load, {(shares > 1.05).sum()} above", end=" ")
        print(f"({(soft * (shares > 1.05)).sum():.0f} of them soft), {np.isinf(loads).sum()} never slip")
    for name, group in [("hard", soft == 0), ("soft", soft == 1)]:
        excess = np.percentile((free - statics)[group], [0, 10, 50, 90, 100]).round(2)
        print(f"{group.sum()} {name}: slip load less statics, at 0, 10, 50, 90 and 100%: {excess} N")


def main() -> None:
    cases = list(random_grasps(COUNT))
    for backstop in (False, True):
        print(f"Equal pushes, {backstop=}")
        verdicts_and_outcomes(cases, backstop)
    epsilon_and_strength(cases)


if __name__ == "__main__":
    main()
