"""Shaded pictures of triangles and points, drawn with a depth buffer.

A "dot" is one pixel of the image, which is finer than the scene. It shows whatever is nearest to the viewer.
"""

import base64
import io

import numpy as np

from .._validation import Bools, Floats, Indices
from .marks import Pixels
from .palette import color
from .scene import Scene

#: Dots along each side of one of a scene's pixels.
SHARPNESS = 2
_LIGHT = np.array([-0.4, 0.55, 0.73])
# Faces whose normals differ by more than 40° meet in a crease, which is drawn as a line.
_CREASE = np.cos(np.radians(40))
# A picture with few shades compresses well.
_SHADES = 24
_DOTS_AT_ONCE = 2_000_000
_MOST_POINTS = 100_000


class Raster:
    """Covers a scene's whole panel. The camera's rows are right, up, and toward the viewer."""

    def __init__(self, scene: Scene, camera: Floats) -> None:
        self._scene, self._camera = scene, camera
        self._width, self._height = (SHARPNESS * side for side in scene.size)
        self._nearness = np.full(self._width * self._height, -np.inf)
        # Each dot holds a row of the three tables below. Row 0 is the empty background.
        self._rows = np.zeros(self._width * self._height, dtype=np.intp)
        self._normals = [np.array([[0.0, 0.0, 1.0]])]
        self._colors = [np.zeros((1, 4), dtype=np.uint8)]
        self._outlined = [np.zeros(1, dtype=bool)]

    def add_triangles(self, triangles: Floats, role: str, outlined: bool = True) -> None:
        """Draw ``(m, 3, 3)`` triangles, from either side."""
        corners = self._in_dots(triangles)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        limits = self._width, self._height
        low = _first_dot(corners[..., :2].min(axis=1), limits)
        high = _first_dot(corners[..., :2].max(axis=1), limits)
        areas = (high - low).prod(axis=1)
        seen = (areas > 0) & (np.abs(normals[:, 2]) > 1e-9)
        corners, normals, low, high = corners[seen], normals[seen], low[seen], high[seen]
        normals *= np.sign(normals[:, 2:]) / np.linalg.norm(normals, axis=1, keepdims=True)
        rows = self._new_rows(normals, normals @ _LIGHT, role, outlined)
        # The triangles are filled in blocks, to limit the memory that is needed.
        cuts = np.flatnonzero(np.diff(areas[seen].cumsum() // _DOTS_AT_ONCE)) + 1
        for block in np.split(np.arange(len(corners)), cuts):
            owners, x, y = _covered(corners[block], low[block, 1], high[block, 1], self._width)
            # The equation of each triangle's plane gives its nearness at the middle of each dot.
            x0, y0, z0 = corners[block, 0].T
            nx, ny, nz = normals[block].T
            nearness = z0[owners] - (nx / nz)[owners] * (x + 0.5 - x0[owners])
            nearness -= (ny / nz)[owners] * (y + 0.5 - y0[owners])
            self._keep_nearest(x, y, nearness, rows[block][owners])

    def add_points(self, points: Floats, normals: Floats | None, role: str) -> None:
        """Draw points as discs, lit by their normals. With none, nearer points are lighter."""
        some = np.random.default_rng(0).permutation(len(points))[:_MOST_POINTS]
        x, y, nearness = self._in_dots(points[some]).T
        if normals is None:
            light = (nearness - nearness.min()) / (np.ptp(nearness) or 1)
        else:
            light = np.abs(normals[some] @ self._camera.T @ _LIGHT)
        rows = self._new_rows(np.tile([0.0, 0.0, 1.0], (len(some), 1)), light, role, outlined=False)
        radius = np.clip(0.4 * np.sqrt(np.ptp(x) * np.ptp(y) / len(some)), 1.5, 5)
        for right, up in np.mgrid[-5:6, -5:6].reshape(2, -1).T:
            if np.hypot(right, up) <= radius:
                columns, lines = (x + right).astype(np.intp), (y + up).astype(np.intp)
                on = (columns >= 0) & (columns < self._width) & (lines >= 0) & (lines < self._height)
                self._keep_nearest(columns[on], lines[on], nearness[on], rows[on])

    def draw(self, every_side: bool = False) -> None:
        """Add the picture to the scene, with dark outlines and creases, or with every triangle's sides."""
        rows = self._rows.reshape(self._height, self._width)
        image = np.concatenate(self._colors)[rows]
        if every_side:
            sides = (rows != np.roll(rows, 1, axis=0)) | (rows != np.roll(rows, 1, axis=1))
            image[sides & np.concatenate(self._outlined)[rows]] = _rgba("muted")
        image[self._outlines()] = _rgba("ink")
        self._add_to_scene(image)

    def draw_outlines(self, role: str, dashed: bool = False) -> None:
        """Add only the outlines and creases to the scene."""
        lines = self._outlines()
        if dashed:
            y, x = np.ogrid[: self._height, : self._width]
            lines &= (x // 9 + y // 9) % 2 == 0
        self._add_to_scene(lines[..., None] * _rgba(role))

    def hides(self, point: Floats) -> bool:
        """Say whether what has been added covers a point, which must be inside the panel."""
        x, y, nearness = self._in_dots(point)
        around = self._nearness.reshape(self._height, self._width)[int(y) - 1 :, int(x) - 1 :][:3, :3]
        # A point on a sloping face is a little behind some of that face's dots, but not behind all.
        return bool(around.min() > nearness + 2 * SHARPNESS)

    def _in_dots(self, points: Floats) -> Floats:
        origin = np.append(self._scene.bounds[0], 0)
        return (points @ self._camera.T - origin) * (SHARPNESS / self._scene.pixel)

    def _new_rows(self, normals: Floats, light: Floats, role: str, outlined: bool) -> Indices:
        first = sum(map(len, self._colors))
        colors = np.tile(_rgba(role), (len(light), 1))
        brightness = 0.58 + 0.46 * np.round(_SHADES * light.clip(0, 1)) / _SHADES
        colors[:, :3] = (colors[:, :3] * brightness[:, None]).clip(0, 255)
        self._normals.append(normals)
        self._colors.append(colors)
        self._outlined.append(np.full(len(light), outlined))
        return first + np.arange(len(light))

    def _keep_nearest(self, x: Indices, y: Indices, nearness: Floats, rows: Indices) -> None:
        dots = y * self._width + x
        np.maximum.at(self._nearness, dots, nearness)
        in_front = nearness == self._nearness[dots]
        self._rows[dots[in_front]] = rows[in_front]

    def _outlines(self) -> Bools:
        """The dots on either side of a crease, or of a step from one surface to another behind it."""
        normals, outlined = np.concatenate(self._normals), np.concatenate(self._outlined)
        lines = np.zeros(len(self._rows), dtype=bool)
        for axis, step in enumerate((1, self._width)):
            here = np.flatnonzero(self._rows[:-step] != self._rows[step:])
            one, other = self._rows[here], self._rows[here + step]
            rise = self._nearness[here + step] - self._nearness[here]
            slopes = np.abs(normals[:, axis] / normals[:, 2])
            is_step = np.abs(rise) > np.maximum(slopes[one], slopes[other]) + 4
            is_crease = (normals[one] * normals[other]).sum(axis=1) < _CREASE
            nearer_is_outlined = outlined[np.where(rise > 0, other, one)]
            either_is_outlined = outlined[one] | outlined[other]
            marked = here[np.where(is_step, nearer_is_outlined, is_crease & either_is_outlined)]
            lines[marked] = lines[marked + step] = True
        return lines.reshape(self._height, self._width)

    def _add_to_scene(self, image: np.ndarray) -> None:
        from PIL import Image

        file = io.BytesIO()
        Image.fromarray(image[::-1]).save(file, "png", compress_level=3)
        (left, _), (_, top) = self._scene.bounds.tolist()
        png = base64.b64encode(file.getvalue()).decode()
        self._scene.marks.append(Pixels((left, top), self._scene.size, png))


def _covered(corners: Floats, low: Indices, high: Indices, width: int) -> tuple[Indices, Indices, Indices]:
    """Each dot whose middle is in a triangle: the triangle's index, and the dot's x and y."""
    triangles, y = _ranges(low, high)
    left, right = np.full(len(y), np.inf), np.full(len(y), -np.inf)
    for side in range(3):
        (x0, y0), (x1, y1) = corners[triangles, side, :2].T, corners[triangles, side - 1, :2].T
        crosses = (y0 <= y + 0.5) != (y1 <= y + 0.5)
        x = x0 + (y + 0.5 - y0) * (x1 - x0) / np.where(crosses, y1 - y0, 1)
        left = np.where(crosses & (x < left), x, left)
        right = np.where(crosses & (x > right), x, right)
    strips, x = _ranges(_first_dot(left, width), _first_dot(right, width))
    return triangles[strips], x, y[strips]


def _first_dot(places: Floats, limit: int | tuple[int, int]) -> Indices:
    """The first dot whose middle is at or past each place."""
    return np.ceil(places - 0.5).clip(0, limit).astype(np.intp)


def _ranges(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Join every ``range(start, stop)``. Return the index of each number's range, and the numbers."""
    counts = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    count_before = counts.cumsum() - counts
    return owners, np.arange(len(owners)) + (starts - count_before)[owners]


def _rgba(role: str) -> np.ndarray:
    return np.array([*bytes.fromhex(color(role)[1:]), 255], dtype=np.uint8)
