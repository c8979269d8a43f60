"""Turning the points of a view back into a depth image.

A view keeps only its camera's position and its points. So the image is that of a pinhole camera which stands
at that position and looks at the middle of the points. A ray is given by its two slopes, x / z and y / z.
"""

import numpy as np
import scipy

from .._validation import Bools, Floats, Indices
from ..shapes.cloud import View
from ..shapes.normals import spacing_of


class Projection:
    """The ray and the depth of each of a view's points, before they are sorted into pixels."""

    def __init__(self, view: View) -> None:
        self.position = view.position
        #: As columns, any two axes across the view, and then the mean direction of its rays.
        self.axes = _camera_axes(view)
        self.slopes, self.depths = self.project(view.points)
        self.median_depth = np.median(self.depths)
        #: The usual difference in slope between neighbouring rays, and the largest one along either axis.
        self.spacing = spacing_of(self.slopes)
        self.span = np.ptp(self.slopes, axis=0).max()

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """For each point in front of the camera, the two slopes of its ray, and its depth."""
        local = (points - self.position) @ self.axes
        local = local[local[:, 2] > 0]
        return local[:, :2] / local[:, 2:], local[:, 2]


class DepthImage:
    """``depths`` holds the depth of the nearest point in each pixel, and infinity where there is no point.

    ``pitch`` is the difference in slope between neighbouring pixels. The image has ``border`` empty pixels
    on each side of the points.
    """

    def __init__(self, projection: Projection, pitch: float, border: int) -> None:
        self._projection, self._pitch = projection, pitch
        self._corner = projection.slopes.min(axis=0) - border * pitch
        pixels = self._pixels_of(projection.slopes)
        self.depths = np.full(pixels.max(axis=0) + border + 1, np.inf)
        np.minimum.at(self.depths, tuple(pixels.T), projection.depths)

    def covered_by(self, points: Floats) -> Bools:
        """Whether each pixel holds any of these ``(n, 3)`` points."""
        slopes, _ = self._projection.project(points)
        pixels = self._pixels_of(slopes)
        inside = ((pixels >= 0) & (pixels < self.depths.shape)).all(axis=1)
        covered = np.zeros(self.depths.shape, dtype=bool)
        covered[tuple(pixels[inside].T)] = True
        return covered

    def points_at(self, pixels: Indices, depths: Floats) -> Floats:
        """The point at a given depth on the ray of each of ``(n, 2)`` pixels."""
        slopes = self._corner + self._pitch * pixels
        rays = np.column_stack([slopes, np.ones(len(pixels))]) @ self._projection.axes.T
        return self._projection.position + depths[:, None] * rays

    def locate(self, x: Floats, y: Floats, z: Floats) -> tuple[Indices, Indices, Floats]:
        """The row, column and depth of each point. A point outside the image gets the nearest pixel.

        The coordinates are separate arrays that broadcast together, which is faster for a grid of points.
        """
        position, axes = self._projection.position, self._projection.axes
        x, y, z = x - position[0], y - position[1], z - position[2]
        *across, depths = (x * axis[0] + y * axis[1] + z * axis[2] for axis in axes.T)
        scale = 1 / (np.maximum(depths, 1e-9) * self._pitch)
        rows, columns = (
            (offset * scale - (start / self._pitch - 0.5)).clip(0, size - 1).astype(np.intp)
            for offset, start, size in zip(across, self._corner, self.depths.shape, strict=True)
        )
        return rows, columns, depths

    def _pixels_of(self, slopes: Floats) -> Indices:
        return np.rint((slopes - self._corner) / self._pitch).astype(np.intp)


def _camera_axes(view: View) -> Floats:
    rays = view.points - view.position
    forward = (rays / np.linalg.norm(rays, axis=1, keepdims=True)).mean(axis=0)
    across = scipy.linalg.null_space(forward[None])
    return np.column_stack([across, forward / np.linalg.norm(forward)])
