"""Does a learned scorer rank poses better than the estimated score, on kinds of object that it never saw?

    python -m benchmarks.scorer [--seeds 3] [SCAN ...]

Each SCAN is a mesh file in metres. The scorer is lesson 18's.
docs/explanation/measurements.md has the results.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, cross_val_predict

from grasp_edu import planning, shapes
from grasp_edu._validation import Bools, Floats, Indices
from grasp_edu.shapes.parts import PARTS

VIEWS = 10
COLUMNS = [
    "AUC, estimated",
    "AUC, learned",
    "AUC within a view, estimated",
    "AUC within a view, learned",
    "A random pose works",
    "The best estimate works",
    "The learned choice works",
]


class Examples(NamedTuple):
    features: Floats
    works: Bools
    kinds: Indices
    views: Indices


def examples(parts: list[shapes.Mesh], rng: np.random.Generator) -> Examples:
    seen = [planning.labelled_view(part, rng) for part in parts for _ in range(VIEWS)]
    features, works = zip(*seen, strict=True)
    views = np.repeat(np.arange(len(seen)), [len(labels) for labels in works])
    return Examples(np.vstack(features), np.concatenate(works), views // VIEWS, views)


def mean_auc(works: Bools, score: Floats, groups: list[Indices]) -> float:
    """A group in which every pose works, or none does, has no AUC."""
    aucs = [roc_auc_score(works[rows], score[rows]) for rows in groups if 0 < works[rows].mean() < 1]
    return float(np.mean(aucs)) if aucs else np.nan


def measure(data: Examples, learned: Floats, rows: Bools) -> list[float]:
    """The figures of COLUMNS, for some rows."""
    scores = data.features[:, 0], learned
    views = [np.flatnonzero(data.views == view) for view in np.unique(data.views[rows])]
    aucs = [
        mean_auc(data.works, score, groups) for groups in ([np.flatnonzero(rows)], views) for score in scores
    ]
    chance = np.mean([data.works[view].mean() for view in views])
    firsts = [np.mean([data.works[view[score[view].argmax()]] for view in views]) for score in scores]
    return [float(figure) for figure in (*aucs, chance, *firsts)]


def one_run(scans: dict[str, shapes.Mesh], seed: int) -> dict[str, list[float]]:
    rng = np.random.default_rng(seed)
    data = examples([make() for make in PARTS.values()], rng)
    forest = RandomForestClassifier(60, min_samples_leaf=3, random_state=seed)
    splits = {
        "split by pose": KFold(len(PARTS), shuffle=True, random_state=seed).split(data.works),
        "split by view": GroupKFold(len(PARTS)).split(data.works, groups=data.views),
        "split by kind": LeaveOneGroupOut().split(data.works, groups=data.kinds),
    }
    results = {}
    for name, folds in splits.items():
        learned = cross_val_predict(forest, data.features, data.works, cv=folds, method="predict_proba")[:, 1]
        results[name] = measure(data, learned, data.kinds >= 0)
    for kind, name in enumerate(PARTS):  # the last split was by kind
        results[f"{name}, left out"] = measure(data, learned, data.kinds == kind)
    if scans:
        real = examples(list(scans.values()), rng)
        learned = forest.fit(data.features, data.works).predict_proba(real.features)[:, 1]
        results["all the scans"] = measure(real, learned, real.kinds >= 0)
        for kind, name in enumerate(scans):
            results[name] = measure(real, learned, real.kinds == kind)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", nargs="*", type=Path, metavar="SCAN")
    parser.add_argument("--seeds", type=int, default=3, help="how many times to repeat the whole test")
    options = parser.parse_args()
    scans = {path.name: shapes.load(path, units="m") for path in options.scans}
    meshes = {name: scan for name, scan in scans.items() if isinstance(scan, shapes.Mesh)}
    if others := scans.keys() - meshes.keys():
        parser.error(f"Only a mesh can judge poses. Leave out {', '.join(sorted(others))}.")
    runs = [one_run(meshes, seed) for seed in range(options.seeds)]
    print(f"The mean (least to most) of {options.seeds} seeds, each with {VIEWS} views of every part.\n")
    print("|", " | ".join(["Test", *COLUMNS]), "|")
    print("|---" * (1 + len(COLUMNS)) + "|")
    for name in runs[0]:
        columns = np.transpose([run[name] for run in runs])
        cells = [f"{column.mean():.2f} ({column.min():.2f} to {column.max():.2f})" for column in columns]
        print("|", " | ".join([name, *cells]), "|")


if __name__ == "__main__":
    main()
