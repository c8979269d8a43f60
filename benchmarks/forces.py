"""Time round-cone forces, from a Grasp to the checked result, against a bare linear program on pyramids."""

import contextlib
import time

import numpy as np
from scipy.optimize import linprog

import grasp_edu as ge

PROBLEMS, ROUNDS, TARGET = 200, 9, 3.0


def problems() -> list[tuple[ge.Grasp, np.ndarray, bool]]:
    """Four fingers at random on a unit sphere, a random load, and whether the fingers can carry it.

    Half of the loads are feasible.
    """
    rng = np.random.default_rng(0)
    found: list[tuple[ge.Grasp, np.ndarray, bool]] = []
    while len(found) < PROBLEMS:
        points = rng.normal(size=(4, 3))
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        g, load = ge.Grasp(points, -points, 0.5, length=1), rng.normal(size=6)
        try:
            assert ge.contact_forces(g, load).verify()
            feasible = True
        except ge.Infeasible as refusal:
            assert refusal.verify()
            feasible = False
        if feasible == (len(found) % 2 == 0):
            found.append((g, load, feasible))
    return found


def seconds(g: ge.Grasp, load: np.ndarray) -> np.ndarray:
    """The median times of the baseline and of ours."""
    cost, edges = np.ones(32), ge.primitive_wrenches(g).T
    # They take turns, and only processor time counts, so a busy machine favours neither.
    rounds = []
    for _ in range(ROUNDS):
        start = time.process_time()
        linprog(cost, A_eq=edges, b_eq=-load)
        middle = time.process_time()
        with contextlib.suppress(ge.Infeasible):
            ge.contact_forces(g, load)
        rounds.append((middle - start, time.process_time() - middle))
    return np.median(rounds, axis=0)


def main() -> None:
    cases = problems()
    times = np.array([seconds(g, load) for g, load, _ in cases])
    feasible = np.array([is_feasible for *_, is_feasible in cases])
    print("| Loads | `linprog` on pyramids | Round cones | Ratio |\n|---|---|---|---|")
    for name, chosen in (("feasible", times[feasible]), ("infeasible", times[~feasible]), ("all", times)):
        baseline, ours = chosen.mean(axis=0)
        print(f"| {name} | {baseline * 1e3:.2f} ms | {ours * 1e3:.2f} ms | {baseline / ours:.1f}× |")
    print(f"The target for all the loads is {TARGET:g}×.")


if __name__ == "__main__":
    main()
