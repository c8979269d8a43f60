"""A Maxwell coupling: three balls in three V-shaped grooves."""

from __future__ import annotations

import numpy as np

from .._validation import as_number, as_positive, explains_options
from ..analysis.grasp import Grasp
from ..errors import GraspError


@explains_options
def maxwell_coupling(
    radius: float = 0.05, ball: float = 0.008, slope: float = np.pi / 4, skew: float = 0.0
) -> Grasp:
    """Return the six contacts on a plate whose three balls rest in three grooves, with z upward.

    Contacts 2i and 2i + 1 are on ball i. The balls' centres lie in the plane z = 0, with ball 0 on +y.

    Lesson 10 shows that six contacts can locate a part without holding it.

    Parameters
    ----------
    radius : float
        The distance from the plate's axis to each ball's centre, in metres. It is the grasp's ``length``.
    ball : float
        Each ball's radius, in metres.
    slope : float
        The angle of each groove's walls above the horizontal, between 0 and π/2.
    skew : float
        The angle in radians between each groove and the line from its ball to the plate's axis.

    Returns
    -------
    Grasp

    Examples
    --------
    >>> maxwell_coupling()
    <Grasp: 6 contacts in space, mu 0, length 0.05>
    """
    radius, ball = as_positive(radius, "radius"), as_positive(ball, "ball")
    slope, skew = as_number(slope, "slope"), as_number(skew, "skew")
    if not 0 < slope < np.pi / 2:
        raise GraspError(f"slope is {slope:g}, but it must be between 0 and π/2. Give the angle in radians.")
    if ball > radius * np.sqrt(3) / 2:
        raise GraspError(
            f"Balls of radius {ball:g} would overlap on a circle of radius {radius:g}. Use smaller balls."
        )
    bearings = np.repeat(np.pi / 2 + 2 * np.pi / 3 * np.arange(3), 2)
    centers = radius * np.column_stack([np.cos(bearings), np.sin(bearings), np.zeros(6)])
    across = np.column_stack([-np.sin(bearings + skew), np.cos(bearings + skew), np.zeros(6)])
    walls = np.array([1, -1, 1, -1, 1, -1])[:, None]  # one side of each groove, and then the other
    normals = np.sin(slope) * walls * across + [0, 0, np.cos(slope)]
    return Grasp(centers - ball * normals, normals, length=radius)
