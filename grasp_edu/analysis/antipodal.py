"""The angle test for a grasp with two contacts."""

from __future__ import annotations

import numpy as np

from .._validation import Bools, Floats, explains_options
from ..convex import TOLERANCE
from ..errors import GraspError
from .grasp import Grasp, check_grasp
from .matrix import moment


@explains_options
def is_antipodal(g: Grasp) -> bool | Bools:
    """Say whether the line through two contacts is strictly inside both friction cones.

    The fingers may squeeze the object, or press outward inside a hollow. In the plane this
    is the same as force closure. In space it is not enough: the object can spin about the line.
    Two contacts at one point have no line, and are not antipodal.

    Lesson 05: the angle θ from each normal to the line must be less than arctan μ.

    Parameters
    ----------
    g : Grasp
        One grasp with two contacts, or a batch of them.

    Returns
    -------
    bool, or (...) array of them

    Examples
    --------
    >>> is_antipodal(Grasp([[-2, -1], [2, 1]], [[1, 0], [-1, 0]], mu=0.6))
    True
    """
    tilts = _tilts(g, "is_antipodal")
    inside = (tilts < np.arctan(g.mu) - TOLERANCE).all(axis=-1)
    return np.asarray(inside) if g.batch_shape else bool(inside)


@explains_options
def least_friction(g: Grasp) -> float | Floats:
    """Return the friction coefficient above which two contacts are antipodal. ``g.mu`` plays no part.

    At exactly this value the pinch is marginal. It is infinite if no friction is enough.

    Lesson 05: it is tan θ, for the larger of the two angles from a normal to the line.

    Parameters
    ----------
    g : Grasp
        One grasp with two contacts, or a batch of them.

    Returns
    -------
    float, or (...) array

    Examples
    --------
    >>> round(least_friction(Grasp([[-2, -1], [2, 1]], [[1, 0], [-1, 0]])), 9)
    0.5
    """
    tilt = _tilts(g, "least_friction").max(axis=-1)
    friction = np.where(tilt < np.pi / 2 - TOLERANCE, np.tan(tilt), np.inf)
    return friction if g.batch_shape else float(friction)


def _tilts(g: Grasp, caller: str) -> Floats:
    """The angle from each normal to the line, ``(..., 2)``. It is 90° or more if no friction can help."""
    check_grasp(g, caller)
    if g.points.shape[-2] != 2:
        raise GraspError(
            f"{caller} needs exactly 2 contacts, and this grasp has {g.points.shape[-2]}. "
            "Use force_closure, which takes any number."
        )
    to_other = g.points[..., ::-1, :] - g.points
    along = (to_other * g.normals).sum(axis=-1)
    across = np.linalg.norm(moment(to_other, g.normals), axis=-1)
    # Both fingers push toward each other or both away. The first contact decides which.
    tilts = np.arctan2(across, along * np.sign(along[..., :1]))
    reach = np.linalg.norm(g.points - g.center[..., None, :], axis=-1).max(axis=-1, keepdims=True)
    are_apart = np.linalg.norm(to_other, axis=-1) > TOLERANCE * reach
    return np.where(are_apart, tilts, np.pi)
