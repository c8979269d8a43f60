"""Grasps and paths that several tests share."""

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

import grasp_edu as ge

ROOT = Path(__file__).parents[1]
BLOCK = ge.shapes.rectangle(0.08, 0.06)


def repeats(count):
    """How many random cases to try. `make test` tries a tenth of them, and `make test-all` tries all."""
    return max(count // 10, 2) if os.environ.get("GRASP_EDU_FEWER_REPEATS") else count


def sweep(cases, keep):
    """Parameters for a slow test. `make test` runs those whose names start with ``keep``."""
    named = {_name_of(case): case for case in cases}
    assert any(name.startswith(keep) for name in named)
    return [
        pytest.param(case, id=name, marks=[] if name.startswith(keep) else [pytest.mark.sweep])
        for name, case in named.items()
    ]


def first_of(cases, count=1):
    """Parameters for a slow test that does the same to each. `make test` runs the first ``count`` of them."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*row, marks=[] if n < count else [pytest.mark.sweep]) for n, row in enumerate(rows)]


def _name_of(case):
    if isinstance(case, Path):
        return case.stem
    return case.__name__ if isinstance(case, type) else case


def pinch(rise, mu):
    return ge.Grasp([[-0.04, -rise], [0.04, rise]], [[1, 0], [-1, 0]], mu, length=0.04)


def tripod(mu=0.5):
    angles = 2 * np.pi * np.arange(3) / 3
    points = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(3)])
    return ge.Grasp(points, -points, mu, length=1)


def rotation(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@st.composite
def round_grasps(draw, least=1, most=5):
    """Grasps on a coarse grid, where ties, repeats and flat hulls are the rule."""
    count = draw(st.integers(least, most))
    pairs = st.tuples(st.integers(-2, 2), st.integers(-2, 2))
    directions = st.sampled_from([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
    points, normals = (draw(st.lists(kind, min_size=count, max_size=count)) for kind in (pairs, directions))
    return ge.Grasp(np.array(points) / 2, normals, draw(st.sampled_from([0, 0.25, 0.5, 1, 2])))


@st.composite
def random_grasps(draw, least=1, most=6, dimension=2):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    count = draw(st.integers(least, most))
    points = rng.normal(size=(count, dimension))
    return ge.Grasp(points, 0.5 * rng.normal(size=points.shape) - points, rng.uniform(0, 1.2, count))


any_grasps = round_grasps() | random_grasps()
