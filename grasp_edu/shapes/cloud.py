"""Points on an object's surface, as a scanner or a depth camera gives them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .._validation import Floats, as_count, as_floats, as_vector, brief, explains_options, read_only
from ..errors import GraspError
from .body import sides_text
from .normals import inward_of_a_scan, plane_normals

MAX_POINTS = 5_000_000
NEIGHBOURS = 20


class View(NamedTuple):
    """Where a camera stood, and ``(n, 3)`` points that blocked its view of the space behind them."""

    position: Floats
    points: Floats
    #: The points that it read on the table round the part. Many views have none.
    background: Floats = np.empty((0, 3))


class Cloud:
    """Points on a surface, with nothing between them. It has no inside, so it is not a `Solid`.

    Lesson 18 plans on clouds.

    Parameters
    ----------
    points : (n, 3) array
        In metres.
    normals : (n, 3) array
        The direction **into** the object at each point, if it is known.
    viewpoint : (3,) array
        The camera's position, if the points are one view. The planner keeps out of what they hid from it.

    Attributes
    ----------
    views : tuple
        The ``position`` and the ``points`` of each view that the cloud was made from. It may be empty.
    centroid : (3,) array
        The mean of the points, which is only an estimate of the centre of mass.
    extents, radius
        As for a `Body`.

    Examples
    --------
    >>> Cloud([(0, 0, 0), (0.03, 0, 0), (0, 0.02, 0.01)])
    <Cloud: 3 points, 30 × 20 × 10 mm>
    """

    @explains_options
    def __init__(
        self, points: ArrayLike, normals: ArrayLike | None = None, viewpoint: ArrayLike | None = None
    ) -> None:
        self.points = read_only(as_floats(points, "points"))
        if self.points.ndim != 2 or self.points.shape[1] != 3 or not 1 <= len(self.points) <= MAX_POINTS:
            raise GraspError(
                f"points must have from 1 to {MAX_POINTS:,} rows of x, y and z, "
                f"but its shape is {self.points.shape}."
            )
        self.normals = None
        if normals is not None:
            directions = as_floats(normals, "normals")
            if directions.shape != self.points.shape or not directions.any(axis=1).all():
                raise GraspError("Give every point a normal that is not zero, or leave normals out.")
            self.normals = read_only(directions / np.linalg.norm(directions, axis=1, keepdims=True))
        self.views: tuple[View, ...] = ()
        if viewpoint is not None:
            self.views = (View(read_only(as_vector(viewpoint, "viewpoint", 3, "x, y and z")), self.points),)
        self.extents = read_only(np.ptp(self.points, axis=0))
        self.centroid = read_only(self.points.mean(axis=0))
        self.radius = float(np.linalg.norm(self.points - self.centroid, axis=1).max())

    @property
    def viewpoint(self) -> Floats | None:
        """The camera's position, if the cloud was made from exactly one view."""
        return self.views[0].position if len(self.views) == 1 else None

    @explains_options
    def with_normals(self, neighbours: int = NEIGHBOURS, viewpoint: ArrayLike | None = None) -> Cloud:
        """Return a copy with new normals, each across the plane that best fits a point's nearest points.

        ``neighbours`` counts the point itself. The normals point away from ``viewpoint``, the camera's
        position, which the copy remembers. With no viewpoint they keep the side that the old normals had, or
        point away from the camera that the cloud remembers.
        Failing all of these, the points must be a scan from all round. The two faces of a thin wall are
        fitted separately. A scan shows them apart if the wall is about five times as thick as its noise.
        """
        neighbours = as_count(neighbours, "neighbours", 3, 1000)
        # Files often repeat each point, and copies would use up its neighbours.
        points, first, copy_of = np.unique(self.points, axis=0, return_index=True, return_inverse=True)
        if len(points) < max(neighbours, 5):
            raise GraspError(
                f"{len(points)} different points are too few to fit planes to {neighbours} neighbours. "
                "Move the camera closer, or use more pixels."
            )
        inward = None if self.normals is None else self.normals[first]
        views = self.views if viewpoint is None else Cloud(self.points, viewpoint=viewpoint).views
        if viewpoint is not None or (inward is None and views):
            inward = points - views[0].position
        if inward is None:
            inward = inward_of_a_scan(points, neighbours)
        normals = plane_normals(points, neighbours, inward)
        return Cloud(self.points, normals[copy_of.ravel()])._seen_in(views)

    @explains_options
    def moved(self, turn: ArrayLike = (0, 0, 0), shift: ArrayLike = (0, 0, 0)) -> Cloud:
        """Return a copy, turned about the origin by a rotation vector in radians, and then shifted.

        The cameras that saw it move with it.
        """
        turn = as_vector(turn, "turn", 3, "an axis times an angle in radians")
        rotation = scipy.spatial.transform.Rotation.from_rotvec(turn).as_matrix()
        shift = as_vector(shift, "shift", 3, "x, y and z")
        normals = None if self.normals is None else self.normals @ rotation.T
        views = [View(*(places @ rotation.T + shift for places in view)) for view in self.views]
        return Cloud(self.points @ rotation.T + shift, normals)._seen_in(views)

    def merged(self, *others: Cloud) -> Cloud:
        """Return one cloud with the points of this one and the others, which must be in the same axes."""
        for other in others:
            if not isinstance(other, Cloud):
                raise GraspError(f"Give each Cloud in turn, as in a.merged(b, c), not {brief(other)}.")
        clouds: tuple[Cloud, ...] = (self, *others)
        if all(cloud.views for cloud in clouds):
            # Only now is it known which camera saw each point, and so which side of it is inside.
            clouds = tuple(cloud.with_normals() if cloud.normals is None else cloud for cloud in clouds)
        normals = [cloud.normals for cloud in clouds if cloud.normals is not None]
        if 0 < len(normals) < len(clouds):
            raise GraspError("Only some of these clouds have normals. Call with_normals on the rest first.")
        joined = Cloud(np.vstack([cloud.points for cloud in clouds]), np.vstack(normals) if normals else None)
        return joined._seen_in([view for cloud in clouds for view in cloud.views])

    def _seen_in(self, views: Iterable[View]) -> Cloud:
        """Set the views of a newly made cloud, and return that cloud."""
        self.views = tuple(views)
        return self

    def __repr__(self) -> str:
        return f"<Cloud: {len(self.points):,} points, {sides_text(1000 * self.extents)} mm>"
