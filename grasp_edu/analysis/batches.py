"""Running a measure over a batch of grasps, a block at a time, so that memory stays bounded."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .._progress import blocks
from .._validation import Floats, as_count, check_choice
from ..convex.batch import block_size
from .grasp import Grasp, wrench_size
from .wrenches import MAX_EDGES, normal_wrenches, primitive_wrenches


def over_blocks(g: Grasp, measure: Callable[[Grasp], Floats], size: int) -> Any:
    """Apply ``measure`` to flat batches of at most ``size`` grasps. One grasp gives a float."""
    axes, count = len(g.batch_shape), math.prod(g.batch_shape)
    names = ("points", "normals", "mu", "torsion", "center", "length")
    arrays = {name: np.asarray(getattr(g, name)) for name in names}
    arrays = {name: array.reshape(count, *array.shape[axes:]) for name, array in arrays.items()}
    results = np.empty(count)
    for block in blocks(count, size, "grasps"):
        part = object.__new__(Grasp)  # these arrays were checked when g was made
        part.__dict__.update(vars(g), **{name: array[block] for name, array in arrays.items()})
        results[block] = measure(part)
    return results.reshape(g.batch_shape) if axes else float(results[0])


def one_by_one(measure: Callable[..., Any], g: Grasp, *options: Any) -> Floats:
    """Return ``measure(one, *options)`` for each grasp of a batch, where there is no quicker way."""
    return over_blocks(g, lambda part: np.array([measure(part[0], *options)]), size=1)


class WrenchRows:
    """A batch's primitive wrenches, built a block at a time. Without friction, they are the normals' rows."""

    def __init__(self, g: Grasp, edges: int = 8, normalize: str = "normal", friction: bool = True) -> None:
        check_choice(normalize, "normalize", ("normal", "edge"))
        edges = as_count(edges, "edges", g.dimension, MAX_EDGES)
        self.grasp, self._edges, self._normalize, self._friction = g, edges, normalize, friction
        if not friction:
            rows_per_contact = 1
        elif g.dimension == 2:
            rows_per_contact = 2
        else:
            rows_per_contact = edges + 2 if g.is_soft else edges
        self.shape = (g.points.shape[-2] * rows_per_contact, wrench_size(g))
        block_size(*self.shape, exact=True)  # refuses a hull that is too large before any work starts

    def whole(self) -> Floats:
        return self._plain(self.grasp)

    def measure(self, function: Callable[[Floats], Floats], *, exact: bool = True, size: int = 0) -> Floats:
        """Apply a function from ``(n, m, w)`` rows to ``(n,)`` numbers to the whole batch."""
        rows = self._planar if self.grasp.dimension == 2 and self._friction else self._plain
        size = size or block_size(*self.shape, exact)
        return over_blocks(self.grasp, lambda part: function(rows(part)), size)

    def _plain(self, g: Grasp) -> Floats:
        return primitive_wrenches(g, self._edges, self._normalize) if self._friction else normal_wrenches(g)

    def _planar(self, g: Grasp) -> Floats:
        """`primitive_wrenches` for a flat batch, several times quicker: the grasps are NumPy's inner loop."""
        x, y = np.ascontiguousarray(g.points.T)
        nx, ny = np.ascontiguousarray(g.normals.T)
        mu = g.mu.T
        x = (x - g.center[:, 0]) / g.length
        y = (y - g.center[:, 1]) / g.length
        rows = np.empty((3, len(x), 2, len(g.points)))  # (fx, fy, moment), contact, edge, grasp
        rows[0, :, 0], rows[0, :, 1] = nx - mu * ny, nx + mu * ny
        rows[1, :, 0], rows[1, :, 1] = ny + mu * nx, ny - mu * nx
        rows[2] = x[:, None] * rows[1] - y[:, None] * rows[0]
        if self._normalize == "edge":
            rows /= np.hypot(1, mu)[:, None]
        return rows.reshape(3, -1, len(g.points)).T
