"""A gripper with one motor: a crank that draws two sliding jaws together."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_floats, as_number, as_positive, explains_options
from ..errors import GraspError


class SliderCrank:
    """A motor turns a bar about its middle. A rod joins each end of the bar to a jaw on a rail.

    Lesson 15. At the angle 0 the bar lies along the rail, and the jaws are widest. They close as it turns
    to π. The links are rigid and weightless, and have no friction. Each method takes one angle or an array.

    Titov, Russo and Ceccarelli's CubeSat gripper is a double slider-crank. This layout and the default
    lengths are ours, chosen so that the jaws clear a 1U by 30 mm on each side.

    Parameters
    ----------
    crank : float
        From the motor's axis to each end of the bar, in metres.
    rod : float
        Each rod's length, in metres. It must be longer than the crank.

    Attributes
    ----------
    dead_points : (float, float)
        The angles at which crank and rod lie in line, so that the jaws stand still as the motor turns.

    Examples
    --------
    >>> gripper = SliderCrank(crank=0.02, rod=0.06)
    >>> angle = gripper.angle(opening=0.1)
    >>> print(f"{gripper.force(angle, torque=0.3):.2f} N, {gripper.speed(angle, rate=2):.4f} m/s")
    9.13 N, 0.0329 m/s
    """

    dead_points = (0.0, np.pi)

    @explains_options
    def __init__(self, crank: float = 0.02, rod: float = 0.06) -> None:
        self.crank, self.rod = as_positive(crank, "crank"), as_positive(rod, "rod")
        if self.rod <= self.crank:
            raise GraspError(
                f"rod is {self.rod:g} and crank is {self.crank:g}. Make the rod longer than the crank, or "
                "the crank cannot turn all the way."
            )

    def opening(self, angle: ArrayLike) -> Floats:
        """The distance between the jaws, in metres."""
        along, across = self._pin(angle)
        return 2 * (along + np.sqrt(self.rod**2 - across**2))

    def angle(self, opening: ArrayLike) -> Floats:
        """The angle, from 0 to π, at which the jaws are this far apart."""
        x = as_floats(opening, "opening") / 2
        nearest, farthest = self.rod - self.crank, self.rod + self.crank
        outside = (x < nearest * (1 - 1e-12)) | (x > farthest * (1 + 1e-12))
        if outside.any():
            raise GraspError(
                f"These jaws open from {2 * nearest:g} to {2 * farthest:g} m, and never to "
                f"{2 * x[outside][0]:g}. Give the opening in metres, or change the crank or the rod."
            )
        cosine = (x**2 + self.crank**2 - self.rod**2) / (2 * x * self.crank)  # the law of cosines
        return np.arccos(np.clip(cosine, -1, 1))

    def lever(self, angle: ArrayLike) -> Floats:
        """The Jacobian: how far each jaw moves inward for each radian that the motor turns, in metres."""
        along, across = self._pin(angle)
        return across * (1 + along / np.sqrt(self.rod**2 - across**2))

    def speed(self, angle: ArrayLike, rate: float) -> Floats:
        """Each jaw's inward speed in m/s, when the motor turns at ``rate`` rad/s."""
        return self.lever(angle) * as_number(rate, "rate")

    def force(self, angle: ArrayLike, torque: float) -> Floats:
        """Each jaw's inward push in N, for the motor's ``torque`` in N·m. It is infinite at a dead point."""
        torque, lever = as_number(torque, "torque"), self.lever(angle)
        if torque == 0:
            return 0 * np.abs(lever)
        with np.errstate(divide="ignore"):
            return torque / (2 * lever)  # the motor's power is shared by two jaws

    def _pin(self, angle: ArrayLike) -> tuple[Floats, Floats]:
        """The end of the crank: along the rail, and across it."""
        angles = as_floats(angle, "angle")
        sines = np.sin(angles)
        sines = np.where(np.abs(sines) < 1e-15, 0.0, sines)  # np.sin(np.pi) is not quite 0
        return self.crank * np.cos(angles), self.crank * sines

    def __repr__(self) -> str:
        return f"<SliderCrank: crank {self.crank:g}, rod {self.rod:g}>"
