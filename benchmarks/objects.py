"""What the planner's benchmarks share: the parts to measure it on, and the outcome of a lift."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

from grasp_edu import SolverError, planning, shapes, simulation
from grasp_edu.shapes import Mesh, parts
from grasp_edu.shapes.modelling import as_mesh, extruded, revolved


def wrench(rng: np.random.Generator) -> Mesh:
    """A flat tool with a head at one end."""
    length, handle, head, thickness = rng.uniform([0.12, 0.012, 0.03, 0.007], [0.22, 0.025, 0.06, 0.014])
    side = np.array([(0, handle), (0.75 * length, 0.8 * handle), (0.85 * length, head), (length, head)])
    side[:, 1] /= 2
    return extruded(np.vstack([side * (1, -1), side[::-1]]), thickness)


def screwdriver(rng: np.random.Generator) -> Mesh:
    """A round handle and a thin shaft, lying down."""
    length, radius = rng.uniform([0.12, 0.008], [0.2, 0.016])
    profile = [(0, 0), (0.7, 0), (1, 0.04), (1, 0.4), (0.6, 0.5), (0.25, 0.52), (0.25, 1), (0, 1)]
    return revolved(np.array(profile) * (radius, length), 24).moved((0, np.pi / 2, 0))


def bowl(rng: np.random.Generator) -> Mesh:
    return parts.bowl(*rng.uniform([0.11, 0.04], [0.18, 0.07]))


def cup(rng: np.random.Generator) -> Mesh:
    """A thin, tapered cup."""
    radius, height = rng.uniform([0.035, 0.06], [0.05, 0.09])
    profile = [(0, 0), (0.75, 0), (1, 1), (0.95, 1), (0.71, 0.04), (0, 0.04)]
    return revolved(np.array(profile) * (radius, height))


def wide_can(rng: np.random.Generator) -> Mesh:
    return as_mesh(shapes.Cylinder(*rng.uniform([0.066, 0.04], [0.076, 0.12])), "wide_can")


def wide_box(rng: np.random.Generator) -> Mesh:
    return as_mesh(shapes.Box(*rng.uniform([0.06, 0.09, 0.03], [0.075, 0.13, 0.09])), "wide_box")


def ball(rng: np.random.Generator) -> Mesh:
    slopes = np.linspace(0, np.pi, 25)
    return revolved(rng.uniform(0.02, 0.038) * np.column_stack([np.sin(slopes), -np.cos(slopes)]))


def plate(rng: np.random.Generator) -> Mesh:
    """A shallow dish with a wide, sloping rim."""
    radius, height = rng.uniform([0.08, 0.022], [0.11, 0.032])
    profile = [(0, 0), (0.6, 0), (0.72, 0.6), (1, 0.87), (1, 1), (0.7, 0.75), (0.58, 0.15), (0, 0.15)]
    return revolved(np.array(profile) * (radius, height))


def pear(rng: np.random.Generator) -> Mesh:
    """A fruit that lies on its side."""
    radius, length = rng.uniform([0.026, 0.08], [0.035, 0.11])
    angles = np.linspace(0, np.pi, 25)
    radii = radius * np.sin(angles) * (0.9 + 0.4 * np.cos(angles))
    return revolved(np.column_stack([radii, -length / 2 * np.cos(angles)]), 32).moved((0, np.pi / 2, 0))


def clamp(rng: np.random.Generator) -> Mesh:
    """A flat tool in the shape of a C."""
    length, width, bar, thickness = rng.uniform([0.08, 0.05, 0.012, 0.01], [0.13, 0.075, 0.02, 0.02])
    inside = [(length - bar, width), (length - bar, bar), (bar, bar), (bar, width)]
    return extruded([(0, 0), (length, 0), (length, width), *inside, (0, width)], thickness)


def stone(rng: np.random.Generator) -> Mesh:
    """A convex lump with no parallel faces."""
    directions = rng.normal(size=(60, 3))
    corners = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    hull = trimesh.convex.convex_hull(corners * rng.uniform([0.04, 0.025, 0.018], [0.06, 0.036, 0.03]))
    return Mesh(hull.vertices, hull.faces)


def dumbbell(rng: np.random.Generator) -> Mesh:
    """Two unequal discs on a bar, lying down."""
    radius, length = rng.uniform([0.02, 0.11], [0.03, 0.16])
    radii, heights = [0, 1, 1, 0.4, 0.4, 0.9, 0.9, 0], [0, 0, 0.25, 0.25, 0.85, 0.85, 1, 1]
    return revolved(np.column_stack([radii, heights]) * (radius, length), 24).moved((0, np.pi / 2, 0))


#: No part of the last five kinds was used for tuning.
KINDS: list[Callable[[np.random.Generator], Mesh]] = [
    wrench,
    screwdriver,
    bowl,
    cup,
    wide_can,
    wide_box,
    ball,
    plate,
    pear,
    clamp,
    stone,
    dumbbell,
]


def generated(seed: int) -> dict[str, Mesh]:
    """One part of each kind, at a random size. The first seven of seed 0 were used for tuning."""
    rng = np.random.default_rng(seed)
    return {f"generated {kind.__name__.replace('_', ' ')}": kind(rng) for kind in KINDS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scans", nargs="*", type=Path, help="mesh files, each with its z axis up")
    parser.add_argument("--units", default="m", help="those of the files, if they state none")
    parser.add_argument("--generated", type=int, metavar="SEED", help="add twelve parts of random sizes")


def chosen(options: argparse.Namespace) -> dict[str, Mesh]:
    """The parts that the command line names. If it names none, the course's own."""
    named = {path.name: as_mesh(shapes.load(path, options.units), "A benchmark") for path in options.scans}
    if options.generated is not None:
        named |= generated(options.generated)
    return named or {name: make() for name, make in parts.PARTS.items()}


def outcome(part: Mesh, pick: planning.Picks, force: float, **options: Any) -> str:
    """That of `simulation.pick_up`. A trial that the engine cannot finish counts against the planner."""
    try:
        return simulation.pick_up(part, pick, force, **options).outcome
    except SolverError:
        print("One trial became unstable, and counts as dropped.", file=sys.stderr)
        return "escapes"
