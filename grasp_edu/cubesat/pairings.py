"""The six ways to put two fingertips, corner (C) or side (S), on a body, each as a Grasp."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_positive, check_choice, explains_options
from ..analysis.grasp import Grasp
from ..errors import GraspError
from .inputs import check_tip

# Where each fingertip's middle is, in half-sides from the centre. A corner has no zero.
_PLACES = {
    "C-C opposite": ((-1, -1), (1, 1)),
    "C-C adjacent": ((-1, 1), (1, 1)),
    "C-S far": ((-1, 0), (1, 1)),
    "C-S near": ((0, 1), (1, 1)),
    "S-S opposite": ((-1, 0), (1, 0)),
    "S-S adjacent": ((0, 1), (1, 0)),
}
PAIRINGS = tuple(_PLACES)


@explains_options
def pairing(name: str, a: float, b: float, tip: float, mu: ArrayLike = 0.0) -> Grasp:
    """Return two fingertips on an a × b body, in the body's axes, with ``length`` half its diagonal.

    A flat tip sits in the middle of a face, and has a contact at each end. A V has one at each end of
    each leg. Lesson 12 compares the six.

    Parameters
    ----------
    name : str
        One of `PAIRINGS`.
    a, b : float
        The body's sides, in metres.
    tip : float
        A fingertip's length, in metres.
    mu : float or (k,) array
        The friction coefficient.

    Returns
    -------
    Grasp

    Examples
    --------
    >>> pairing("C-S far", 0.1, 0.1, 0.01, mu=0.3)
    <Grasp: 6 contacts in the plane, mu 0.3, length 0.07071>
    """
    check_choice(name, "name", PAIRINGS)
    sides = np.array([as_positive(a, "a"), as_positive(b, "b")])
    tip = as_positive(tip, "tip")
    contacts = [contact for place in _PLACES[name] for contact in _contacts(np.array(place), sides, tip)]
    # In two of the pairings, both tips rest on the same face.
    longest_tip = {"C-C adjacent": sides[0], "C-S near": sides[0] / 2}.get(name, np.inf)
    if tip > longest_tip:
        raise GraspError(
            f"In the pairing {name}, tips that are {tip:g} m long would overlap each other. "
            f"Use a tip of at most {longest_tip:g} m."
        )
    points, normals = zip(*contacts, strict=True)
    return Grasp(points, normals, mu, length=np.hypot(*sides) / 2)


def _contacts(place: Floats, sides: Floats, tip: float) -> list[tuple[Floats, Floats]]:
    """The point and the normal of each contact of one fingertip."""
    middle = place * sides / 2
    is_corner = place.all()
    if is_corner:
        check_tip(tip, sides.min(), "corner")
        inward = -np.diag(place)
        # The leg that pushes along one axis runs along the other.
        return [
            (middle + reach * inward[1 - axis], inward[axis]) for axis in (0, 1) for reach in (0, tip / 2)
        ]
    along = 1 - np.abs(place)
    check_tip(tip, float(along @ sides), "side")
    return [(middle + reach * along, -place) for reach in (-tip / 2, tip / 2)]
