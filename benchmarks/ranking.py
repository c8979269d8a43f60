"""How well does the lift score predict the heaviest weight that the simulation lifts?

    python -m benchmarks.ranking [--poses 12] [--generated SEED] [--units m] [SCAN ...]

With no parts named, it uses the course's own. Each pose takes four trials, and each trial about 0.2 s of CPU.
"""

import argparse
import bisect

import numpy as np
from scipy.stats import spearmanr

from benchmarks import objects
from grasp_edu import planning, shapes
from grasp_edu._constants import GRAVITY
from grasp_edu._validation import Floats

MU, SQUEEZE = 0.5, 10.0
#: The weights to try, in newtons. Friction alone can carry 2μS = 10 N.
WEIGHTS = np.geomspace(0.15, 9.6, 15)


def heaviest_lifted(part: shapes.Mesh, pick: planning.Picks) -> float:
    """The part may slip or swing, so long as it stays in the gripper."""

    def is_dropped(weight: float) -> bool:
        return objects.outcome(part, pick, SQUEEZE, mass=weight / GRAVITY) == "escapes"

    lifted = bisect.bisect(WEIGHTS, False, key=is_dropped)
    return float(WEIGHTS[lifted - 1]) if lifted else 0.0


def measure(part: shapes.Mesh, count: int) -> Floats:
    """Three rows: each pose's score, its nearness to the centroid, and the heaviest weight that it lifts."""
    picks = planning.parallel_jaw(part, planning.Gripper(), MU, count, table=True)
    nearness = -np.linalg.norm(picks.poses[:, :3, 3] - part.centroid, axis=1)
    return np.array([picks.scores, nearness, [heaviest_lifted(part, picks[row]) for row in range(count)]])


def correlations(results: Floats) -> list[float]:
    """Spearman's, of the score and of nearness with the weight. There is none if all weights tie."""
    *predictions, weights = results
    return [float(spearmanr(each, weights).statistic) if np.ptp(weights) else np.nan for each in predictions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    objects.add_arguments(parser)
    parser.add_argument("--poses", type=int, default=12, help="how many on each part")
    options = parser.parse_args()
    if options.poses < 3:
        parser.error("--poses must be at least 3")

    def show(name: str, figures: list[float], weights: Floats) -> None:
        cells = [
            name,
            *(f"{figure:z.2f}" for figure in figures),
            f"{weights.min():.1f} to {weights.max():.1f}",
        ]
        print("|", " | ".join(cells), "|", flush=True)

    print("| Part | Score | Nearness | Weights lifted (N) |")
    measured = []
    for name, part in objects.chosen(options).items():
        measured.append(measure(part, options.poses))
        show(name, correlations(measured[-1]), measured[-1][2])
    scores, _, weights = together = np.hstack(measured)
    show("mean of the parts", np.nanmean([correlations(each) for each in measured], axis=0).tolist(), weights)
    show("all poses together", correlations(together), weights)
    ratios = np.percentile(weights / (SQUEEZE * scores.clip(1e-9)), [10, 50, 90])
    print("The 10th, 50th and 90th percentiles of the weight ÷ (score × squeeze):", ratios.round(2))


if __name__ == "__main__":
    main()
