"""The 3-D view, which k3d draws and turns in the browser."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._validation import Floats, Indices
from ...planning import Picks
from ...plots.hulls import view_matrix
from ...plots.palette import color
from ...plots.picks import VIEW, gripper_triangles, grouped, table_triangles
from ...shapes import Cloud, Mesh

_HEIGHT = 400
_MOST_POINTS = 200_000
# The gripper is larger than many a part, so the part must show through it.
_GRIPPER_OPACITY = 0.55
_NO_TRIANGLES, _NO_POINTS = np.empty((0, 3, 3)), np.empty((0, 3))
# k3d needs at least one of each, and these cannot be seen.
_ONE_POINT, _FLAT_FACE = np.zeros((1, 3), dtype=np.float32), np.zeros((1, 3), dtype=np.uint32)


class Viewer:
    """The browser works in single precision, so each part is centred on the origin and scaled to radius 1.

    k3d can lose an object that is added to a plot on show. So every object is made now, and filled in later.
    """

    def __init__(self, on_click: Callable[[Floats], None]) -> None:
        import k3d

        self._center, self._radius = np.zeros(3), 1.0
        self.plot = k3d.plot(
            height=_HEIGHT,
            mode="callback",
            camera_mode="orbit",
            camera_up_axis="z",
            camera_fov=30,
            camera_auto_fit=False,
            grid_visible=False,
            menu_visibility=False,
            lighting=1.5,
        )
        self.mesh, self.table, self.gripper = (
            k3d.mesh(_ONE_POINT, _FLAT_FACE, color=_rgb("body"), side="double", roughness=0.9)
            for _ in range(3)
        )
        self.gripper.opacity, self.gripper.side = _GRIPPER_OPACITY, "front"
        self.cloud, self.contact = (
            k3d.points(_ONE_POINT, color=_rgb(role), shader="3d") for role in ("hull", "motion")
        )
        for layer in (self.mesh, self.cloud, self.table, self.gripper, self.contact):
            self.plot += layer
        for layer in (self.mesh, self.cloud):
            layer.click_callback = lambda event: on_click(
                self._center + self._radius * np.array(event["position"])
            )
        self._drawn: dict[str, Any] = {}

    def show(
        self, body: Mesh | Cloud, table: bool, picks: Picks | None, row: int, contact: Floats | None
    ) -> None:
        """Show the part and the pose in ``row``. The browser is sent only what has changed."""
        if body is not self._drawn.get("body"):
            self._drawn = {"body": body}
            self._center, self._radius = body.centroid, body.radius
            self._show_body(body)
        groups = grouped(picks)
        if self._is_new("table", table):
            self._set_triangles(self.table, table_triangles(body, table), "grid")
        if self._is_new("gripper", (picks, row)):
            role = next((group.role for group in groups if row in group.rows), "body")
            self._set_triangles(self.gripper, gripper_triangles(picks[row]) if picks else _NO_TRIANGLES, role)
        if self._is_new("contact", None if contact is None else tuple(contact)):
            self._set_points(self.contact, _NO_POINTS if contact is None else contact[None], 0.1)

    def clear(self) -> None:
        self._drawn = {}
        for layer in (self.mesh, self.table, self.gripper):
            self._set_triangles(layer, _NO_TRIANGLES)
        for layer in (self.cloud, self.contact):
            self._set_points(layer, _NO_POINTS, 0.1)

    def _show_body(self, body: Mesh | Cloud) -> None:
        # Emptying a layer first makes k3d forget where the last part could be clicked.
        self._set_triangles(self.mesh, _NO_TRIANGLES)
        self._set_points(self.cloud, _NO_POINTS, 0.1)
        if isinstance(body, Cloud):
            points = body.points[:: 1 + len(body.points) // _MOST_POINTS]
            point_size = np.clip(3 / np.sqrt(len(points)), 0.012, 0.05)
            self._set_points(self.cloud, points, float(point_size))
        else:
            self._set_mesh(self.mesh, body.vertices, body.faces)
        reach = 1 + min(0.04 / body.radius, 3)  # with room for a gripper
        position = 3.4 * reach * view_matrix(*VIEW)[2]
        looks_at, up = [0, 0, 0], [0, 0, 1]
        self.plot.camera = [*position.tolist(), *looks_at, *up]

    def _is_new(self, layer: str, content: object) -> bool:
        is_new = layer not in self._drawn or self._drawn[layer] != content
        self._drawn[layer] = content
        return is_new

    def _set_triangles(self, layer: Any, triangles: Floats, role: str = "body") -> None:
        layer.color = _rgb(role)
        self._set_mesh(layer, triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))

    def _set_mesh(self, layer: Any, vertices: Floats, faces: Indices) -> None:
        # The browser redraws after each line, and at no moment may a face name a corner that is not there.
        if len(layer.vertices) != len(vertices):
            layer.indices = _FLAT_FACE
        layer.vertices = self._scaled(vertices)
        if len(faces) and not np.array_equal(layer.indices, faces):
            layer.indices = faces.astype(np.uint32)

    def _set_points(self, layer: Any, points: Floats, size: float) -> None:
        layer.positions = self._scaled(points)
        layer.point_size = size
        layer.visible = len(points) > 0

    def _scaled(self, points: Floats) -> np.ndarray:
        return ((points - self._center) / self._radius).astype(np.float32) if len(points) else _ONE_POINT


def _rgb(role: str) -> int:
    return int(color(role)[1:], 16)
