"""A pinhole depth camera: from a part to an image, and from an image to points."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Floats,
    Indices,
    Seed,
    as_count,
    as_floats,
    as_non_negative,
    as_number,
    as_vector,
    brief,
    explains_options,
    random_source,
    read_only,
)
from ..errors import GraspError
from ..shapes import Cloud, Solid
from ..shapes.cloud import NEIGHBOURS, View
from ..shapes.modelling import as_mesh
from .unread import UNSEEN_REACH

MAX_SIDE = 2200
#: The depth at which `Camera.render`'s noise has its stated size, in metres.
NOISE_DEPTH = 0.5
#: A face that is tilted from a ray by less than the first angle is always read. Past the second, it never is.
GRAZING = np.radians(65), np.radians(80)
# No depth camera that looks at a part reads more, in metres.
_FARTHEST = 20
# The points below `above` are a table if they fill this share of the rest of the image. Fewer may be the
# part's own foot.
_LEAST_BACKGROUND = 0.25


class Camera:
    """A pinhole camera that measures depth. Its axes are x to the right, y down and z forward.

    Lesson 18: the pixel in column u and row v, at depth z, is at x = (u − cx) z / f and y = (v − cy) z / f.

    Parameters
    ----------
    position, target : (3,) array
        Where it is, and a point that it looks straight at, in the part's axes and in metres.
    focal : float or (2,) array
        The focal length f in pixels, or one for x and one for y.
    size : (int, int)
        The image's width and height, each up to 2,200 pixels.
    principal : (2,) array
        The pixel (cx, cy) that looks straight ahead. The default is the middle of the image.
    up : (3,) array
        A direction that is up in the image. The default is z, or y for a camera that looks along z.

    Attributes
    ----------
    pose : (4, 4) array
        Its x, y and z axes and its position as columns, in the part's axes.

    Examples
    --------
    >>> from grasp_edu.shapes import parts
    >>> camera = Camera((0.3, -0.2, 0.3), target=(0, 0, 0.04))
    >>> depth = camera.render(parts.mug())
    >>> depth.shape, camera.cloud(depth).points.shape[1]
    ((72, 96), 3)
    """

    @explains_options
    def __init__(
        self,
        position: ArrayLike,
        target: ArrayLike = (0, 0, 0),
        focal: ArrayLike = 150,
        size: tuple[int, int] = (96, 72),
        principal: ArrayLike | None = None,
        up: ArrayLike | None = None,
    ) -> None:
        self.position = read_only(as_vector(position, "position", 3, "x, y and z"))
        self.target = read_only(as_vector(target, "target", 3, "x, y and z"))
        self.focal = read_only(as_floats(focal, "focal"))
        if self.focal.shape not in ((), (2,)) or (self.focal <= 0).any():
            raise GraspError("focal is in pixels, and greater than 0: one number, or one each for x and y.")
        as_vector(size, "size", 2, "the width and the height in pixels")
        self.size = as_count(size[0], "The width", 1, MAX_SIDE), as_count(size[1], "The height", 1, MAX_SIDE)
        principal = (np.array(self.size) - 1) / 2 if principal is None else principal
        self.principal = read_only(as_vector(principal, "principal", 2, "a column and a row"))

        forward = self.target - self.position
        if not forward.any():
            raise GraspError(
                "The camera is at its target, so it has no viewing direction. Move it back from the part."
            )
        forward /= np.linalg.norm(forward)
        if up is None:
            up = (0, 0, 1) if np.hypot(*forward[:2]) > 1e-6 else (0, 1, 0)
        self.up = read_only(as_vector(up, "up", 3, "x, y and z"))
        right = np.cross(forward, self.up)
        if np.linalg.norm(right) <= 1e-9 * np.linalg.norm(self.up):
            raise GraspError("up must point across the camera's line of sight, not along it.")
        right /= np.linalg.norm(right)
        columns = np.column_stack([right, np.cross(forward, right), forward, self.position])
        self.pose = read_only(np.vstack([columns, (0, 0, 0, 1)]))

    @explains_options
    def render(self, part: Solid, noise: float = 0.001, seed: Seed = 0) -> Floats:
        """Return the ``(height, width)`` depths of a part in metres, with NaN where there is no reading.

        ``noise`` is the standard deviation at a depth of 0.5 m, and it grows with the depth squared.
        Faces that are tilted by 65° to 80° from a ray lose more and more of their pixels. No table is drawn.
        """
        mesh = as_mesh(part, "render")
        noise = as_non_negative(noise, "noise")
        rng = random_source(seed)
        rows, columns = np.indices(self.size[::-1]).reshape(2, -1)
        rays = self._rays(np.array([columns, rows]).T)
        # Every pixel gets its random numbers, hit or not, so the image does not depend on the rays cast.
        errors = rng.normal(size=len(rays))
        steepest = rng.uniform(*GRAZING, len(rays))
        aimed = np.flatnonzero(self._within_outline(mesh.vertices))
        directions = rays[aimed] / np.linalg.norm(rays[aimed], axis=1, keepdims=True)
        hit, points, normals = mesh._surface.first_hits(np.tile(self.position, (len(aimed), 1)), directions)
        read = (normals * directions[hit]).sum(axis=1) > np.cos(steepest[aimed[hit]])

        depth = np.full(len(rays), np.nan)
        depth[aimed[hit[read]]] = (points[read] - self.position) @ self.pose[:3, 2]
        depth += noise * (depth / NOISE_DEPTH) ** 2 * errors
        return depth.reshape(self.size[::-1])

    @explains_options
    def cloud(self, depth: ArrayLike, neighbours: int = NEIGHBOURS, *, above: float | None = None) -> Cloud:
        """Return a depth image's points in the part's axes, with normals from `Cloud.with_normals`.

        ``depth`` is ``(height, width)``, in metres along the camera's z axis. 0, NaN and infinity mean
        no reading. ``above`` keeps only the points that are higher than this z, which removes a table.
        The cloud remembers this view, so the planner knows which space was hidden. Leave the table in the
        image if you can, because the planner can then tell glass from empty space.
        """
        depth = self._checked(depth)
        rows, columns = np.nonzero(depth)
        pixels, depths = np.column_stack([columns, rows]), depth[rows, columns]
        points = self._points(pixels, depths)
        kept = points[:, 2] > (-np.inf if above is None else as_number(above, "above"))
        if not kept.any():
            raise GraspError(f"No point is above z = {above:g}. Check the camera's position and target.")
        cloud = Cloud(points[kept]).with_normals(neighbours, self.position)

        if (~kept).sum() > _LEAST_BACKGROUND * (depth.size - kept.sum()):
            return cloud._seen_in([View(self.position, cloud.points, background=points[~kept])])
        unseen = self._past_the_frame(pixels[kept], depths[kept])
        return cloud._seen_in([View(self.position, np.vstack([cloud.points, unseen]))])

    def _past_the_frame(self, pixels: Indices, depths: Floats) -> Floats:
        """Where the image's border cuts the part off, points that continue it outward and to the camera."""
        outward = (pixels == np.array(self.size) - 1).astype(int) - (pixels == 0)
        cut = outward.any(axis=1)
        if not cut.any():
            return np.empty((0, 3))
        pixel_size = np.median(depths[cut]) / self.focal.mean()
        steps = np.arange(1, UNSEEN_REACH / pixel_size)[:, None]
        beyond = pixels[cut] + steps[..., None] * outward[cut]
        nearer = np.maximum(depths[cut] - steps * pixel_size, depths[cut] / 2)
        return self._points(beyond.reshape(-1, 2), nearer.ravel())

    def _points(self, pixels: Indices | Floats, depths: Floats) -> Floats:
        return self.position + depths[:, None] * self._rays(pixels)

    def _rays(self, pixels: Indices | Floats) -> Floats:
        """For each of ``(n, 2)`` columns and rows, the step in the part's axes that adds 1 to its depth."""
        return (pixels - self.principal) / self.focal @ self.pose[:3, :2].T + self.pose[:3, 2]

    def _within_outline(self, corners: Floats) -> Floats:
        """An image that is 1 in the rectangle round some corners. Rays through other pixels would miss."""
        local = (corners - self.position) @ self.pose[:3, :3]
        if (local[:, 2] <= 0).any():  # a corner behind the camera has no pixel
            return np.ones(self.size[::-1])
        pixels = (local[:, :2] / local[:, 2:] * self.focal + self.principal).clip(0, MAX_SIDE).astype(int)
        (left, top), (right, bottom) = pixels.min(axis=0), pixels.max(axis=0)
        inside = np.zeros(self.size[::-1])
        inside[top : bottom + 1, left : right + 1] = 1
        return inside

    def _checked(self, depth: Any) -> Floats:
        """The image, with 0 wherever there is no reading."""
        try:
            image: Floats = np.ma.filled(np.ma.asarray(depth, dtype=float), 0)
        except (TypeError, ValueError):
            raise GraspError(f"depth must be an array of numbers, but it is {brief(depth)}.") from None
        if image.shape != self.size[::-1]:
            fix = f"size={image.shape[::-1]}" if image.ndim == 2 else "one depth for each pixel, not colours"
            raise GraspError(
                f"This camera's images have {self.size[1]} rows and {self.size[0]} columns, "
                f"but depth has shape {image.shape}. Give the camera {fix}."
            )
        image = np.nan_to_num(image, nan=0, posinf=0, neginf=0)
        if (image < 0).any():
            raise GraspError(
                "Some depths are negative. Depth is measured forward from the camera. Use 0 for a pixel "
                "with no reading."
            )
        if not image.any():
            raise GraspError("No pixel has a reading. Aim the camera at the part, from outside it.")
        if (usual := np.median(image[image > 0])) > _FARTHEST:
            raise GraspError(
                f"The depths are about {usual:.4g}, which is too far to be metres. "
                "If they are millimetres, give depth / 1000."
            )
        return image

    def __repr__(self) -> str:
        place = ", ".join(f"{value:z.3g}" for value in self.position)
        return f"<Camera: {self.size[0]} × {self.size[1]} pixels, at ({place})>"
