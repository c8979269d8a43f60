"""What every model of a friction patch offers, and the planar twists that it works with."""

from __future__ import annotations

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_count, as_floats, as_vector, first_index, subscript
from ..errors import GraspError


class LimitSurface(ABC):
    """The loads that make a slider slip on a table, and the twist that goes with each of them.

    Twists are ``(vx, vy, omega)`` at the origin, and wrenches are ``(fx, fy, moment)`` about the origin.
    Every method takes one of them, or an array of shape ``(..., 3)``. Lesson 19 explains the model.

    Attributes
    ----------
    center : (2,) array
        The centre of friction, in metres. A force through this point makes the slider translate.
    max_force : float
        The friction force in a translation, in newtons.
    max_moment : float
        The friction moment in a rotation about ``center``, in newton metres.
    """

    max_force: float

    @property
    @abstractmethod
    def center(self) -> Floats: ...

    @property
    @abstractmethod
    def max_moment(self) -> float: ...

    @property
    def mean_radius(self) -> float:
        """``max_moment / max_force``: the supports' mean distance from ``center``, weighted by friction."""
        return self.max_moment / self.max_force

    def wrench(self, twist: ArrayLike) -> Floats:
        """Return the friction wrench on the slider while it moves with a twist. The speed does not matter."""
        advice = "A slider at rest can feel any friction wrench inside its limit surface, so give a motion."
        twists, _ = _as_directions(twist, "twist", "(vx, vy, omega)", advice)
        return self._friction(twists.reshape(-1, 3)).reshape(twists.shape) + 0.0

    def twist(self, load: ArrayLike) -> Floats:
        """Return the twist, of length 1, with which the slider slips when a load grows large enough.

        The load is the wrench that is applied to the slider, so it is opposite to the friction wrench.
        Only its direction matters here. `load_factor` says whether it is large enough.
        """
        twists, _ = self._slip(load)
        return twists / np.linalg.norm(twists, axis=-1, keepdims=True) + 0.0

    def load_factor(self, load: ArrayLike) -> Floats:
        """Return the multiple of a load that lies on the limit surface. Above 1, friction holds the load."""
        return self._slip(load)[1]

    def limit_surface(self, rings: int = 41, spokes: int = 72) -> Floats:
        """Return a ``(rings, spokes, 3)`` grid of loads on the limit surface, those of `grid_twists`."""
        return -self.wrench(self.grid_twists(rings, spokes))

    def grid_twists(self, rings: int = 41, spokes: int = 72) -> Floats:
        """Return a ``(rings, spokes, 3)`` grid of twists that covers every direction of motion.

        The rings run from a clockwise rotation about ``center``, through the translations, to a
        counter-clockwise one. Along a ring, the velocity of ``center`` goes once round the circle.
        """
        latitudes = np.linspace(-np.pi / 2, np.pi / 2, as_count(rings, "rings", 2, 1000))[:, None]
        headings = np.linspace(0, 2 * np.pi, as_count(spokes, "spokes", 3, 1000))
        vx, vy = np.cos(latitudes) * np.cos(headings), np.cos(latitudes) * np.sin(headings)
        scaled_twists = np.stack(np.broadcast_arrays(vx, vy, np.sin(latitudes)), axis=-1)
        return scaled_twists @ self._from_scaled_twist().T

    def _slip(self, load: ArrayLike) -> tuple[Floats, Floats]:
        """Return the twist with which each load makes the slider slip, and the load factor.

        Of all twists to which the load delivers unit power, it is the one that loses least power to friction.
        """
        advice = "No multiple of it makes the slider slip, so give a force or a moment."
        loads, sizes = _as_directions(load, "load", "(fx, fy, moment)", advice)
        rows = loads.reshape(-1, 1, 3)
        twists, factors = self._least_power(rows, np.ones((len(rows), 1)))
        return twists.reshape(loads.shape), np.maximum(factors.reshape(sizes.shape), 0) / sizes

    def _from_scaled_twist(self) -> Floats:
        """The matrix that turns (velocity of the centre, omega × mean radius) into a twist at the origin."""
        x, y = self.center
        radius = self.mean_radius or 1.0  # a single support has no size of its own
        return np.array([[1, 0, y / radius], [0, 1, -x / radius], [0, 0, 1 / radius]])

    @abstractmethod
    def _friction(self, twists: Floats) -> Floats:
        """The friction wrench for each of ``(n, 3)`` twists."""

    @abstractmethod
    def _least_power(self, rows: Floats, values: Floats) -> tuple[Floats, Floats]:
        """Minimise the power lost to friction subject to ``rows @ twist == values``, for n problems.

        ``rows`` is ``(n, m, 3)``. Return the twists, and the ``(n, m)`` multipliers for which
        ``multipliers @ rows`` is the load that balances friction.
        """


def rotation_twist(center: ArrayLike, omega: ArrayLike = 1.0) -> Floats:
    """Return the twist at the origin of a rotation about a point. See lesson 19.

    Parameters
    ----------
    center : (..., 2) array
        The centre of rotation, in metres.
    omega : float or (...) array
        The angular velocity, counter-clockwise, in radians a second.

    Returns
    -------
    (..., 3) array

    Examples
    --------
    >>> rotation_twist((0, 0.5), omega=2).tolist()
    [1.0, 0.0, 2.0]
    """
    centers = as_floats(center, "center")
    if centers.shape[-1:] != (2,):
        raise GraspError(f"center must be a point (x, y), or rows of them, but it has shape {centers.shape}.")
    omegas = as_floats(omega, "omega")
    x, y = centers[..., 0], centers[..., 1]
    try:
        np.broadcast_shapes(x.shape, omegas.shape)
    except ValueError:
        raise GraspError(
            f"center has shape {centers.shape}, but omega has shape {omegas.shape}. "
            "Give one omega for all the centres, or one for each."
        ) from None
    return omegas[..., None] * np.stack([y, -x, np.ones_like(x)], axis=-1) + 0.0


def rotation_center(twist: ArrayLike) -> Floats:
    """Return the point that a twist leaves at rest, its centre of rotation. See lesson 19.

    Parameters
    ----------
    twist : (3,) array
        ``(vx, vy, omega)`` at the origin. It must not be a translation, which leaves no point at rest.

    Returns
    -------
    (2,) array

    Examples
    --------
    >>> rotation_center((1, 0, 2)).tolist()
    [0.0, 0.5]
    """
    vx, vy, omega = as_vector(twist, "twist", 3, "(vx, vy, omega)")
    if omega == 0:
        raise GraspError("This twist has omega = 0. It does not rotate, so it has no centre of rotation.")
    return np.array([-vy, vx]) / omega + 0.0


def velocity_matrices(points: Floats) -> Floats:
    """For each of ``(..., 2)`` points, the 2 × 3 matrix that turns a twist into the point's velocity.

    Its transpose turns a force at the point into a wrench.
    """
    matrices = np.zeros((*points.shape, 3))
    matrices[..., :2] = np.eye(2)
    matrices[..., 0, 2] = -points[..., 1]
    matrices[..., 1, 2] = points[..., 0]
    return matrices


def _as_directions(value: ArrayLike, name: str, meaning: str, advice: str) -> tuple[Floats, Floats]:
    """Rows of three numbers, divided by their largest so that no square underflows, and the divisors."""
    rows = as_floats(value, name)
    if rows.shape[-1:] != (3,):
        raise GraspError(f"{name} must be {meaning}, or rows of them, but it has shape {rows.shape}.")
    sizes = np.abs(rows).max(axis=-1)
    if not sizes.all():
        raise GraspError(f"{subscript(name, first_index(sizes == 0))} is zero. {advice}")
    return rows / sizes[..., None], sizes
