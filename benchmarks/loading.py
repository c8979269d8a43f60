"""Time and peak memory of shapes.load, against bare trimesh. Add --million for one huge scan."""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from grasp_edu import planning, shapes
from grasp_edu.shapes.modelling import rings, skin

USUAL = 16_000


def write_scan(path: Path, faces: int) -> None:
    """A lumpy ring, 100 mm across, with a few faces missing, as a scanner would give it."""
    steps = round(np.sqrt(faces / 8))
    around = np.linspace(0, 2 * np.pi, steps + 1)
    profile = np.column_stack([0.035 + 0.015 * np.cos(around), 0.015 * np.sin(around)])
    corners = skin(rings(profile, np.linspace(0, 2 * np.pi, 4 * steps, endpoint=False))).reshape(-1, 3)
    corners += 0.0005 * np.sin(300 * np.roll(corners, 1, axis=1))
    triples = np.delete(np.arange(len(corners)).reshape(-1, 3), np.s_[::1000], axis=0)
    trimesh.Trimesh(corners, triples).export(path)


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return call(), time.process_time() - start


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(path: Path, ours: bool) -> tuple[float, float]:
    """The time of a second load, and how far the first raised the peak of memory."""
    units = None if path.suffix == ".3mf" else "m"
    load = (lambda: shapes.load(path, units)) if ours else (lambda: trimesh.load_mesh(path))
    before = peak_megabytes()
    load()
    rise = peak_megabytes() - before
    return timed(load)[1], rise


def use(path: Path) -> str:
    part, loading = timed(lambda: shapes.load(path, "m"))
    _, first = timed(lambda: part.project([0.05, 0, 0]))
    _, far = timed(lambda: part.project([0.3, 0.1, 0.2]))
    _, poses = timed(lambda: planning.parallel_jaw(part, planning.Gripper(), 0.5, 20))
    return (
        f"load {loading:.2f} s, first projection {first:.2f} s, a far one {far:.3f} s, "
        f"20 poses {poses:.2f} s, the whole process {peak_megabytes():,.0f} MB"
    )


def afresh(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run in a new process, since a process's peak of memory never falls."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    cases = [(faces, suffix) for faces in (USUAL, 10 * USUAL) for suffix in (".stl", ".obj", ".3mf")]
    with tempfile.TemporaryDirectory() as folder:
        for faces, suffix in [(1_000_000, ".stl")] if "--million" in sys.argv else cases:
            path = Path(folder, "scan").with_suffix(suffix)
            afresh(write_scan, path, faces)
            (ours, our_peak), (bare, bare_peak) = (afresh(measure, path, which) for which in (True, False))
            print(
                f"{faces:,} faces, {suffix}: {ours:.3f} s and {our_peak:.0f} MB, against trimesh's "
                f"{bare:.3f} s and {bare_peak:.0f} MB: {ours / bare:.1f} times as long"
            )
            if suffix == ".stl":
                print("   ", afresh(use, path))


if __name__ == "__main__":
    main()
