"""What the homeworks' cases share: arrays, pictures, and the library code that would answer them."""

from typing import Any

import numpy as np

from .._validation import Floats, tuple_text
from ..analysis import antipodal, closure, forces, quality, round_closure
from ..analysis.grasp import Grasp
from ..convex import batch, cones, discs, facets, hull, margin, nearest, weights
from ..convex.batch import discs as batch_discs
from ..errors import Infeasible
from ..plots.hulls import hull_scene
from ..plots.objects import grasp_scene
from ..plots.scene import Picture, Scene
from ..shapes import Shape
from ..shapes.gallery import GALLERY

FAILING = "The case that fails"
BLOCK = GALLERY["block"]
#: Widths and heights, from the flattest block that a statement allows to the tallest.
BLOCK_SIZES = [(0.08, 0.06), (0.05, 0.05), (0.2, 0.12), (0.03, 0.045)]

#: Every module that can decide closure or measure a margin.
JUDGING_MODULES = (
    antipodal,
    closure,
    forces,
    quality,
    round_closure,
    batch,
    batch_discs,
    cones,
    discs,
    facets,
    hull,
    margin,
    nearest,
    weights,
)


def arrays(*values: Any) -> tuple[Floats, ...]:
    return tuple(np.array(value, dtype=float) for value in values)


def drawn(count: int, *ranges: tuple[float, float]) -> Floats:
    """Return ``count`` random rows, with one column for each range. They are the same in every NumPy."""
    low, high = np.transpose(ranges)
    return np.random.RandomState(0).uniform(low, high, (count, len(ranges)))


def heading(angle: Any) -> Floats:
    """The unit vector at an angle from the x axis, or one row for each of several angles."""
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def cross(r: Floats, f: Floats) -> Floats:
    return r[..., 0] * f[..., 1] - r[..., 1] * f[..., 0]


def on_block(millimetres: Any, mu: float = 0.0) -> Grasp:
    return BLOCK.grasp_near(np.divide(millimetres, 1000), mu)


def listed(rows: Any) -> str:
    return ", ".join(map(tuple_text, rows))


def describe(g: Grasp) -> str:
    return f"contacts at {listed(g.points)} with mu {g.mu.max():g}"


def draw_with_hull(g: Grasp, shape: Shape = BLOCK) -> Picture:
    verdict = closure.force_closure(g)
    return Picture(
        [grasp_scene(g, shape, verdict=verdict, title=FAILING), hull_scene(g, verdict, title="Its hull")]
    )


def draw_forces(points: Floats, pushes: Floats, center: Any = None) -> Scene:
    # Each finger is drawn behind its force. A zero force has no direction, so that finger points up.
    normals = np.where(pushes.any(axis=1, keepdims=True), pushes, [0, 1])
    g = Grasp(points, normals, center=center)
    scene = grasp_scene(g, forces=pushes, cones=0, title=FAILING)
    scene.dot(g.center)
    scene.label(g.center, "center", shift=(0, -14), size=13)
    return scene


def balance(g: Grasp, load: Any) -> forces.ContactForces | None:
    """Return contact forces that balance the load, or None if there are none."""
    try:
        return forces.contact_forces(g, load)
    except Infeasible:
        return None


def same_rows(answer: Floats, right: Floats) -> bool:
    """Compare two sets of rows, in any order."""
    if answer.shape != right.shape:
        return False
    matches = np.abs(answer[:, None] - right).max(axis=-1) <= 1e-6 * np.abs(right).max()
    return bool(matches.any(axis=0).all() and matches.any(axis=1).all())
