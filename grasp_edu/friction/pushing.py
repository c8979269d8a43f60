"""Quasi-static pushing with one finger."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_non_negative, as_vector, brief, explains_options, read_only, tuple_text
from ..errors import GraspError
from .surface import LimitSurface, velocity_matrices

#: A finger that slides at less than this share of its own speed is taken to stick.
_NO_SLIP = 1e-6
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Push:
    """How a slider moves at the instant of a push.

    Attributes
    ----------
    mode : str
        ``"sticking"``, ``"sliding"``, or ``"no push"`` if the finger does not move into the slider.
    twist : (3,) array
        The slider's twist at the origin, in metres and radians a second.
    force : (2,) array
        The finger's force on the slider, in newtons.
    """

    mode: Literal["sticking", "sliding", "no push"]
    twist: Floats
    force: Floats

    def __repr__(self) -> str:
        return f"<Push: {self.mode}, twist {tuple_text(self.twist)}, force {tuple_text(self.force)} N>"


@explains_options
def push(surface: LimitSurface, point: ArrayLike, normal: ArrayLike, velocity: ArrayLike, mu: float) -> Push:
    """Return the motion of a slider that one finger pushes so slowly that inertia does not matter.

    We first suppose that the finger sticks. If that needs a force outside the finger's friction cone,
    the finger slides instead, and its force lies on the nearer edge of the cone. See lesson 19.

    Parameters
    ----------
    surface : Patch or Ellipsoid
        The friction between the slider and the table.
    point, normal : (2,) array
        Where the finger touches, in metres, and the normal there, which points into the slider.
    velocity : (2,) array
        The finger's velocity, in metres a second.
    mu : float
        The friction coefficient between the finger and the slider.

    Returns
    -------
    Push

    Examples
    --------
    >>> from grasp_edu.friction import Ellipsoid
    >>> push(Ellipsoid(2, 0.2), point=(-0.1, 0.1), normal=(1, 0), velocity=(0.03, 0), mu=1)
    <Push: sticking, twist (0.02, -0.01, -0.1), force (1.633, -0.8165) N>
    """
    if not isinstance(surface, LimitSurface):
        raise GraspError(f"push takes a Patch or an Ellipsoid, not {brief(surface)}. Try Patch.uniform.")
    contact = velocity_matrices(as_vector(point, "point", 2, "(x, y)"))
    normal = as_vector(normal, "normal", 2, "(x, y)")
    velocity = as_vector(velocity, "velocity", 2, "(x, y)")
    mu = as_non_negative(mu, "mu")
    if not normal.any():
        raise GraspError("normal is zero. Give the direction that points into the slider at the finger.")
    normal = normal / np.hypot(*normal)
    tangent = np.array([-normal[1], normal[0]])
    if velocity @ normal <= 0:
        return Push("no push", read_only(np.zeros(3)), read_only(np.zeros(2)))

    speed = np.hypot(*velocity)
    direction = velocity / speed
    # If the finger sticks, the contact point moves with it. We solve for a unit speed, as a batch of one.
    twists, forces = surface._least_power(contact[None], direction[None])
    twist, force = twists[0], forces[0]

    is_outside_cone = abs(force @ tangent) > mu * (force @ normal) + _ROUNDING * surface.max_force
    if is_outside_cone:
        edge = normal + np.copysign(mu, force @ tangent) * tangent
        twist, load_factor = surface._slip(edge @ contact)
        force = load_factor * edge
        # The slider moves just fast enough to stay in contact with the finger.
        twist = twist * (direction @ normal) / (contact @ twist @ normal)

    slip_speed = abs((direction - contact @ twist) @ tangent)
    return Push(
        mode="sliding" if slip_speed > _NO_SLIP else "sticking",
        twist=read_only(speed * twist + 0.0),
        force=read_only(force + 0.0),
    )
