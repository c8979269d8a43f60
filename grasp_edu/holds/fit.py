"""Contacts that are slightly out of place: whether the part still fits, and which of them it rests on."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_positive, explains_options, read_only
from ..analysis.grasp import Grasp
from ..convex import TOLERANCE
from ..errors import SolverError
from .motions import check_arrangement, contact_rows
from .poses import per_contact

# Conditions are found among all subsets of up to seven contacts.
MAX_FIT_CONTACTS = 16


@explains_options
def fit_conditions(g: Grasp) -> Floats:
    """Return a matrix W, with one condition in each row: a part fits if and only if ``W @ gaps >= 0``.

    ``gaps`` lists the gap at each contact when the part is in its ideal pose. A negative gap is an
    interference. Each row is a set of internal forces from which no contact can be left out, scaled so
    that its sum is 1. If the contacts have no internal forces, there are no conditions, and every part fits.

    Lesson 11 uses them to count the parts that fit.

    Parameters
    ----------
    g : Grasp
        One grasp, in the plane or in space.

    Returns
    -------
    (j, k) array
        A row for each condition, and a column for each contact.

    Examples
    --------
    >>> fit_conditions(Grasp([[-1, 0], [1, 0], [0, -1]], [[1, 0], [-1, 0], [0, 1]])).round(9).tolist()
    [[0.5, 0.5, 0.0]]
    """
    check_arrangement(g, "fit_conditions", MAX_FIT_CONTACTS, planar=False)
    rows = contact_rows(g)
    conditions = [np.empty((0, len(rows)))]
    for size in range(2, min(len(rows), rows.shape[1] + 1) + 1):
        subsets = np.array(list(combinations(range(len(rows)), size)))
        vectors, sizes, _ = np.linalg.svd(rows[subsets])
        weights = vectors[:, :, -1]  # for each subset, the weights with which its rows most nearly cancel
        weights = weights * np.sign(weights[:, :1])
        one_way_to_cancel = (sizes > TOLERANCE * sizes[:, :1]).sum(axis=1) == size - 1
        kept = one_way_to_cancel & (weights > TOLERANCE).all(axis=1)
        found = np.zeros((kept.sum(), len(rows)))
        np.put_along_axis(found, subsets[kept], weights[kept], axis=1)
        conditions.append(found / found.sum(axis=1, keepdims=True))
    return np.vstack(conditions)


@dataclass(frozen=True, eq=False)
class Seat:
    """Where a part comes to rest among elastic contacts.

    Attributes
    ----------
    pose : (3,) or (6,) array
        The displacement, with angles times ``length``. If the part has play, this is one of many poses.
    forces : (k,) array
        The normal force at each contact.
    gaps : (k,) array
        The remaining gap at each contact. It is 0 wherever there is a force.
    touching : tuple of int
        The contacts that push.
    stiffness : (3, 3) or (6, 6) array
        The stiffness matrix: its product with a small change of pose is the scaled wrench that is needed.
    """

    pose: Floats
    forces: Floats
    gaps: Floats
    touching: tuple[int, ...]
    stiffness: Floats


@explains_options
def seat(g: Grasp, gaps: ArrayLike, stiffness: float = 1.0) -> Seat:
    """Find the equilibrium of an unloaded part, if its contacts are equal springs that cannot pull.

    Lesson 11 writes down the model. The equilibrium pose minimises the energy in the springs.

    Parameters
    ----------
    g : Grasp
        One grasp, in the plane or in space.
    gaps : float or (k,) array
        The gap at each contact in the part's ideal pose, in metres. A negative gap is an interference.
    stiffness : float
        The stiffness of each contact, in newtons per metre.

    Returns
    -------
    Seat
        With ``pose``, ``forces``, ``gaps``, ``touching`` and ``stiffness``.

    Examples
    --------
    >>> pinch = Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]])
    >>> seat(pinch, [-0.003, 0.001], stiffness=1000).forces.round(9).tolist()
    [1.0, 1.0]
    """
    import scipy

    check_arrangement(g, "seat", planar=False)
    rows = contact_rows(g)
    given = per_contact(gaps, "gaps", g)
    stiffness = as_positive(stiffness, "stiffness")
    scale = np.abs(given).max() or 1.0
    count, freedoms = rows.shape
    # Only negative gaps store energy. So the energy is proportional to the squared distance from the gaps to
    # the nearest vector with no negative entry, and minimising it is a bounded least-squares problem.
    lowest = np.append(np.full(freedoms, -np.inf), np.zeros(count))
    system = np.hstack([rows, -np.eye(count)])  # the unknowns are the pose, and then that vector
    best = scipy.optimize.lsq_linear(
        system, -given / scale, bounds=(lowest, np.inf), method="bvls", tol=1e-13
    )
    pose = best.x[:freedoms]
    final_gaps = rows @ pose + given / scale
    final_gaps[np.abs(final_gaps) <= TOLERANCE] = 0.0
    compression = np.maximum(-final_gaps, 0.0) + 0.0
    if np.abs(compression @ rows).max() > 1e-6 * np.abs(rows).max():
        raise SolverError(
            "The solver did not find the equilibrium. If two contacts are almost identical, remove one."
        )
    pushing = rows[compression > 0]
    return Seat(
        pose=read_only(scale * pose),
        forces=read_only(stiffness * scale * compression),
        gaps=read_only(scale * np.maximum(final_gaps, 0.0)),
        touching=tuple(np.flatnonzero(compression).tolist()),
        stiffness=read_only(stiffness * pushing.T @ pushing),
    )
