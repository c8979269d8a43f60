"""What every object can do, whether it is a planar shape or a solid."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Bools,
    Floats,
    Indices,
    Seed,
    as_count,
    as_floats,
    brief,
    explains_options,
    random_source,
    tuple_text,
)
from ..analysis.grasp import Grasp, check_grasp
from ..errors import GraspError

MAX_SAMPLES = 10_000_000

#: A point within this share of the radius of a corner is on it.
CORNER_WIDTH = 1e-6


class Body(ABC):
    """A rigid object. Its *boundary* is a `Shape`'s outline, or a `Solid`'s surface.

    A new kind of object sets the attributes and writes the abstract methods. Their input is already checked.

    Attributes
    ----------
    dimension : int
        2 or 3. It is the d below.
    centroid : (d,) array
        The centre of mass, if the density is even.
    radius : float
        The distance from the centroid to the farthest point.
    extents : (d,) array
        The object's size along each axis.
    area : float
        That which a shape covers, or that of a solid's surface.
    """

    dimension: int
    centroid: Floats
    radius: float
    extents: Floats
    area: float
    _boundary: str

    @explains_options
    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Return the boundary's nearest point to each of ``(..., d)`` points, and the inward normal there."""
        nearest, normals = self._project(self._as_points(points))
        return nearest, normals + 0.0  # adding zero turns −0.0 into 0.0

    @explains_options
    def grasp_near(
        self,
        points: ArrayLike,
        mu: ArrayLike = 0.0,
        *,
        torsion: ArrayLike = 0.0,
        center: ArrayLike | None = None,
    ) -> Grasp:
        """Return the grasp whose contacts are the boundary's nearest points to ``(..., k, d)`` given ones.

        ``center`` is the centroid unless you give another, such as a real part's centre of mass.
        The grasp's ``length`` is always the radius, so that grasps on one object compare.
        """
        nearest, normals = self.project(np.atleast_2d(self._as_points(points)))
        return self._grasp(nearest, normals, mu, torsion=torsion, center=center)

    @explains_options
    def sample(self, shape: int | tuple[int, ...], seed: Seed = 0) -> tuple[Floats, Floats]:
        """Return ``(*shape, d)`` random points spread evenly over the boundary, and their inward normals."""
        sizes = [as_count(size, "shape", 0, MAX_SAMPLES) for size in np.atleast_1d(shape).tolist()]
        count = as_count(math.prod(sizes), "The number of samples", 0, MAX_SAMPLES)
        points, normals = self._sample_contacts(count, random_source(seed))
        return points.reshape(*sizes, self.dimension), normals.reshape(*sizes, self.dimension)

    @explains_options
    def on_corner(self, points: ArrayLike) -> bool | Bools:
        """Say whether each of ``(..., d)`` points is on a corner or a sharp edge, which has no normal."""
        array = self._as_points(points)
        distances = self._distance_to_corner(array.reshape(-1, self.dimension)).reshape(array.shape[:-1])
        near = distances < CORNER_WIDTH * self.radius
        return near if near.ndim else bool(near)

    def check(self, g: Grasp) -> None:
        """Raise GraspError unless every contact is on the boundary and pushes along its inward normal.

        Flipping every normal can leave ε as it was, so only the object can reveal that mistake.
        """
        check_grasp(g, "check", single=True, planar=self.dimension == 2)
        if g.dimension != self.dimension:
            raise GraspError("This object is a solid, so give points and normals three coordinates.")
        points, normals = self._contacts_around(g.points)
        check_contacts(g, points[:, 0], normals, self.radius, self._boundary)

    def _as_points(self, points: ArrayLike) -> Floats:
        array = as_floats(points, "points")
        if array.shape[-1:] != (self.dimension,):
            wanted = "two numbers, x and y" if self.dimension == 2 else "three coordinates, x, y and z"
            raise GraspError(f"Each point must be {wanted}, but the array has shape {array.shape}.")
        return array

    def _grasp(
        self,
        points: Floats,
        normals: Floats,
        mu: ArrayLike,
        torsion: ArrayLike = 0.0,
        center: ArrayLike | None = None,
    ) -> Grasp:
        center = self.centroid if center is None else center
        return Grasp(points, normals, mu, torsion=torsion, center=center, length=self.radius)

    @abstractmethod
    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        """`project`, for ``(..., d)`` points."""

    @abstractmethod
    def _sample_contacts(self, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """``(count, d)`` points and normals."""

    @abstractmethod
    def _distance_to_corner(self, points: Floats) -> Floats:
        """From each of ``(n, d)`` points to the nearest corner or sharp edge. It is inf if there is none."""

    @abstractmethod
    def _contacts_around(self, points: Floats) -> tuple[Floats, Floats]:
        """``(k, j, d)`` points and normals: the nearest to each of k points, then some just beside that."""

    @abstractmethod
    def _cast(self, starts: Floats, directions: Floats) -> tuple[Indices, Floats, Floats]:
        """Each place where an inward ray meets the boundary again: the ray's index, the point, the normal."""


def check_contacts(g: Grasp, nearest: Floats, inward: Floats, radius: float, skin: str) -> None:
    """Compare contacts with an object's nearest points, and its ``(k, j, d)`` normals at and around them.

    ``skin`` is the word that messages use for the boundary: "outline" or "surface".
    """
    for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        if np.linalg.norm(nearest[index] - point) > 1e-4 * radius:
            raise GraspError(
                f"Contact {index} at {tuple_text(point)} is not on the {skin}. "
                f"Its nearest point is {tuple_text(nearest[index])}."
            )
        # At a corner, any direction between the faces' normals will do.
        here = inward[index, 0]
        widest_angle = np.arccos(min((inward[index] @ here).min(), 1))
        if normal @ here < np.cos(widest_angle + 1e-2):
            fault = "points out of the object" if normal @ here < 0 else f"is not perpendicular to the {skin}"
            raise GraspError(
                f"The normal {tuple_text(normal)} of contact {index} {fault}. "
                f"The inward normal there is {tuple_text(here)}."
            )


def check_body(body: Any, caller: str) -> None:
    if not isinstance(body, Body):
        raise GraspError(
            f"{caller} takes a planar shape or a solid, not {brief(body)}. Make one: shapes.Circle(0.04)."
        )


def sides_text(extents: ArrayLike) -> str:
    """Write bare numbers as ``30 × 20``."""
    return " × ".join(f"{extent:.4g}" for extent in np.ravel(extents))
