"""How good a grasp is."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, brief, check_choice, explains_options
from ..convex import TOLERANCE, hull_margin
from ..convex.batch import margins
from ..convex.hull import volume
from ..convex.support import minkowski_radius
from ..errors import GraspError, Infeasible
from .batches import WrenchRows, one_by_one, over_blocks
from .forces import contact_forces
from .grasp import Grasp, check_grasp, wrench_size
from .matrix import grasp_matrix, scale_moments
from .wrenches import as_edges, primitive_wrenches


@explains_options
def epsilon(g: Grasp, edges: int = 8, normalize: str = "normal", limit: str = "total") -> float | Floats:
    """Return the exact ε of Ferrari and Canny: the largest load that is resisted in every direction.

    Lesson 07: ε is the radius of the largest ball about the origin, among the wrenches that the fingers
    can make. It is the least, over unit directions u, of the greatest w · u.

    In space, ε is computed for pyramids inside the cones, so it is a lower bound on the ε of the round cones.
    A grasp that is barely closed may therefore have ε <= 0. `force_closure` decides that case.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    edges : int
        In space, the number of edges of each friction pyramid.
    normalize : "normal" or "edge"
        Whether each cone edge has a normal force of 1, or a length of 1.
    limit : "total" or "each"
        With "total" the normal forces sum to 1, and ε is signed: negative if the hull misses the origin.
        With "each" every normal force is at most 1, and ε is 0 unless the grasp is closed.

    Returns
    -------
    float, or (...) array
        Newtons of load for each newton of normal force, with moments divided by ``g.length``.

    Raises
    ------
    SolverError
        With "each", if many evenly spread fingers make the search too long. The message brackets ε.

    Examples
    --------
    >>> round(epsilon(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5)), 6)
    0.333333
    """
    check_grasp(g, "epsilon")
    check_choice(limit, "limit", ("total", "each"))
    if g.batch_shape:
        return _epsilon_of_batch(g, edges, normalize, limit)

    wrenches = primitive_wrenches(g, edges, normalize)
    if limit == "total":
        # The fingers share one unit of normal force, so they can make any wrench in these rows' hull.
        return hull_margin(wrenches)
    # Each finger has a unit of its own, so they can make any sum of one wrench from each finger's hull.
    by_finger = wrenches.reshape(len(g.points), -1, wrenches.shape[1])
    return minkowski_radius(by_finger)


@explains_options
def epsilon_bounds(g: Grasp, edges: int = 16, limit: str = "total") -> tuple[float | Floats, float | Floats]:
    """Return a lower and an upper bound on ε for the true, round friction cones.

    They come from the pyramid inside each cone and the pyramid around it. Their gap falls as
    1 / edges². In the plane the cones are exact, and both bounds are ε.

    Lesson 08: the outer pyramid is the inner one for a friction of μ / cos(π / edges).

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    edges : int
        In space, the number of edges of each friction pyramid.
    limit : "total" or "each"
        As for `epsilon`.

    Returns
    -------
    lower, upper : floats, or (...) arrays

    Examples
    --------
    >>> g = Grasp([[-1, 0, 0], [1, 0, 0]], [[1, 0, 0], [-1, 0, 0]], mu=0.5, torsion=0.5)
    >>> [round(bound, 3) for bound in epsilon_bounds(g)]
    [0.328, 0.333]
    """
    lower = epsilon(g, edges, limit=limit)
    if g.dimension == 2:
        return lower, lower
    with_outer_pyramids = g.replace(mu=g.mu / np.cos(np.pi / edges))
    return lower, epsilon(with_outer_pyramids, edges, limit=limit)


@explains_options
def hull_volume(g: Grasp, edges: int = 8) -> float | Floats:
    """Return the volume of the hull of the primitive wrenches: strength on average, not in the worst case.

    An open grasp can have a large volume, so check closure as well.

    Lesson 09 compares it with the other scores.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    edges : int
        In space, the number of edges of each friction pyramid.

    Returns
    -------
    float, or (...) array
        It has no units, and is 0 for a flat hull.

    Examples
    --------
    >>> round(hull_volume(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5)), 6)
    0.666667
    """
    check_grasp(g, "hull_volume")
    if g.batch_shape:
        return one_by_one(hull_volume, g, edges)
    return volume(primitive_wrenches(g, edges))


@explains_options
def min_singular_value(g: Grasp) -> float | Floats:
    """Return the smallest singular value of G, with its moments divided by ``g.length``.

    It measures how far G is from losing rank, and is 0 without full rank. It ignores the friction cones.
    A soft finger's twisting moment is divided by ``g.length`` too, so the result has no units.

    Lesson 09 compares it with the other scores.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.

    Returns
    -------
    float, or (...) array

    Examples
    --------
    >>> round(min_singular_value(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]])) ** 2, 6)
    2.0
    """
    check_grasp(g, "min_singular_value")
    return over_blocks(g, _smallest_singular_values, size=1 + 8192 // g.points.shape[-2])


@explains_options
def task_quality(g: Grasp, wrenches: ArrayLike, edges: int | str = "round") -> float | Floats:
    """Return how far a task's loads can be scaled and still be resisted, if the normal forces sum to 1.

    Its reciprocal is the total normal force that the hardest load needs. It is 0 if one cannot be resisted.

    Lesson 09 builds it from `contact_forces`.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    wrenches : (j, 3) or (j, 6) array, or one such row
        The loads **on** the object, in N and N·m, about ``g.center``, as for `contact_forces`.
    edges : "round" or int
        In space, Coulomb's round cones, or pyramids inside them with this many edges.

    Returns
    -------
    float, or (...) array
        In 1/N.

    Raises
    ------
    SolverError
        If the solver gives up. A score of 0 always rests on a proof.

    Examples
    --------
    >>> round(task_quality(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5), [[0, -10, 0]]), 6)
    0.05
    """
    check_grasp(g, "task_quality")
    loads = np.atleast_2d(as_floats(wrenches, "wrenches"))
    size = wrench_size(g)
    if loads.ndim != 2 or loads.shape[1] != size or not loads.any():
        raise GraspError(
            f"wrenches must have one row of {size} numbers for each load, force first, and not all be zero. "
            f"It is {brief(loads.tolist())}."
        )
    edges = as_edges(edges, g)
    if g.batch_shape:
        return one_by_one(task_quality, g, loads, edges)

    try:
        needs = [contact_forces(g, load, edges).normal_forces.sum() for load in loads]
    except Infeasible:
        return 0.0
    return float(1 / max(needs))


def _epsilon_of_batch(g: Grasp, edges: int, normalize: str, limit: str) -> Floats:
    rows = WrenchRows(g, edges, normalize)
    if limit == "total":
        return rows.measure(margins)
    return one_by_one(epsilon, g, edges, normalize, limit)


def _smallest_singular_values(g: Grasp) -> Floats:
    """For a flat batch of n grasps."""
    columns = scale_moments(np.swapaxes(grasp_matrix(g), -1, -2), g)  # (n, G's columns, 3 or 6)
    count, column_count, freedoms = columns.shape
    if column_count < freedoms:
        return np.zeros(count)
    if g.is_soft:
        by_contact = columns.reshape(count, -1, 4, freedoms)  # a normal, two tangents and a torsion
        pushes, twists = by_contact[:, :, :3], by_contact[:, :, 3:]
        # A twist's input is a moment too, so the length cancels. A hard finger has no twist at all.
        twist_scales = np.where(g.torsion > 0, g.length[:, None], 0.0)  # (n, k)
        twists = twists * twist_scales[:, :, None, None]
        columns = np.concatenate([pushes, twists], axis=2).reshape(columns.shape)
    values = np.linalg.svd(columns, compute_uv=False)
    largest, smallest = values[:, 0], values[:, -1]
    return np.where(smallest > TOLERANCE * largest, smallest, 0.0)
