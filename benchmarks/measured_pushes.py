"""Compares the friction models with the measured pushes, and stores what lesson 19 shows of the result.

Run it as `python -m benchmarks.measured_pushes [FOLDER]`. With no folder, it downloads the logs.
"""

import io
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from grasp_edu import plots
from grasp_edu._validation import Floats
from grasp_edu.demos.friction.figures import SCATTER, SUMMARY
from grasp_edu.friction import Patch, measured

SCALES = np.arange(60, 181, 5) / 100
Measurements = dict[str, tuple[Floats, Floats]]


def measure_all(folder: Path | str | None) -> Measurements:
    logs = measured.fetch_logs(folder)
    return {name: measured.measure(measured.read_log(path)) for name, path in logs.items()}


def summarise(measurements: Measurements) -> dict[str, Any]:
    return {name: _summary(measured.EXPERIMENTS[name].patch(), *pair) for name, pair in measurements.items()}


def _summary(patch: Patch, twists: Floats, wrenches: Floats) -> dict[str, Any]:
    errors = measured.prediction_errors(patch, twists, wrenches)
    scaled = (Patch(scale * patch.points, patch.normal_forces, patch.mu) for scale in SCALES)
    by_scale = np.array([measured.angles_between(-each.wrench(twists), wrenches) for each in scaled])
    # Each half of the pushes is predicted with the scale that suits the other half best.
    halves = by_scale[:, ::2], by_scale[:, 1::2]
    held_out = [test[np.median(train, axis=1).argmin()] for train, test in (halves, halves[::-1])]
    return {
        "pushes": len(twists),
        "median error": {model: round(float(np.median(angles)), 1) for model, angles in errors.items()},
        "scales": SCALES.tolist(),
        "median error by scale": np.median(by_scale, axis=1).round(1).tolist(),
        "held-out error": round(float(np.median(np.concatenate(held_out))), 1),
    }


def _tilts(wrenches: Floats) -> Floats:
    return np.degrees(np.arctan2(wrenches[:, 2] / measured.LENGTH, np.hypot(*wrenches[:, :2].T)))


def _scatter(measurements: Measurements) -> bytes:
    figure = Figure(figsize=(860 / 72, 340 / 72), layout="constrained")
    for ax, (name, (twists, wrenches)) in zip(figure.subplots(1, 3), measurements.items(), strict=True):
        predicted = -measured.EXPERIMENTS[name].patch().wrench(twists)
        ax.axline((0, 0), slope=1, color=plots.color("muted"), linewidth=1)
        ax.plot(_tilts(predicted), _tilts(wrenches), "o", color=plots.color(0), markersize=5)
        ax.set(xlim=(-80, 80), ylim=(-80, 80), xticks=range(-60, 61, 30), yticks=range(-60, 61, 30))
        ax.set_aspect("equal")
        ax.set_title(name.capitalize(), size=15)
        ax.set_xlabel("predicted tilt (°)", size=14)
        ax.tick_params(labelsize=13)
        ax.grid(color=plots.color("grid"), linewidth=0.6)
    figure.axes[0].set_ylabel("measured tilt (°)", size=14)
    # Sixteen colours are enough for this plot, and they keep the lesson light.
    drawn, small = io.BytesIO(), io.BytesIO()
    figure.savefig(drawn, dpi=144)
    Image.open(drawn).convert("RGB").quantize(16, Image.Quantize.MAXCOVERAGE).save(
        small, "png", optimize=True
    )
    return small.getvalue()


def main() -> None:
    measurements = measure_all(sys.argv[1] if len(sys.argv) > 1 else None)
    summary = summarise(measurements)
    lines = (f" {json.dumps(name)}: {json.dumps(entries)}" for name, entries in summary.items())
    SUMMARY.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    SCATTER.write_bytes(_scatter(measurements))
    for name, entries in summary.items():
        print(f"{name}: {entries['median error']}, and {entries['held-out error']} with a fitted size")


if __name__ == "__main__":
    main()
