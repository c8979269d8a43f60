"""The grasp matrix beside the object, each column linked to its arrow."""

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, explains_options, tuple_text
from ..analysis.grasp import Grasp
from ..analysis.matrix import grasp_matrix
from ..plots.objects import add_fingers, add_lever_arm, shape_scene
from ..plots.palette import contact_role
from ..plots.scene import Picture, Scene
from ..plots.tables import column_at, column_name, matrix_scene
from ..shapes import Shape
from .fingers import FingerDemo


class MatrixDemo(FingerDemo):
    """Pick a column of G or its arrow. Drag the fingers, or the point that moments are taken about.

    Attributes
    ----------
    column : int
        The column that is picked.
    center : (2,) array
        The reference point.
    """

    most_fingers = 4
    _usual_fingers = ((-0.04, -0.01), (0.04, 0.01))

    @explains_options
    def __init__(self, shape: str | Shape = "block", fingers: ArrayLike | None = None) -> None:
        self._place_fingers(shape, fingers)
        self.center = np.array(self.shape.centroid)
        self.column = 1
        super().__init__([self.shape_menu, *self._finger_buttons()])

    @property
    def grasp(self) -> Grasp:
        return super().grasp.replace(center=self.center)

    def remove_finger(self) -> None:
        super().remove_finger()
        self.column = min(self.column, 2 * len(self.positions) - 1)

    def picture(self) -> Picture:
        g = self.grasp
        matrix = grasp_matrix(g)
        body = shape_scene(self.shape, "Drag a finger, or the reference point +")
        body.alt = "Each finger on the object has an arrow along its normal and one along its tangent"
        body.surface = "arrows"
        add_lever_arm(body, g.center, g.points[self.column // 2], matrix[:2, self.column])
        add_column_arrows(body, g, self.shape.radius, self.column)
        body.handle(self.center, "reference point", "ink", "+", radius=9)

        table = matrix_scene(matrix, self.column, "The grasp matrix G: click a column")
        table.surface = "columns"
        rank = np.linalg.matrix_rank(matrix / [[1], [1], [g.length]], tol=1e-9)
        table.label((251, 50), f"rank {rank} of 3", size=17, bold=True)
        headline, caption = self._words(matrix[:, self.column])
        return Picture([body, table], headline, caption, contact_role(self.column // 2))

    def _words(self, wrench: Floats) -> tuple[str, str]:
        finger, is_tangent = divmod(self.column, 2)
        direction = "tangent" if is_tangent else "normal"
        headline = f"Column {self.column}: 1 N along finger {finger}'s {direction}."
        arm = round(1000 * wrench[2])
        if arm:
            sense = "counter-clockwise" if arm > 0 else "clockwise"
            effect = (
                f"Its lever arm (the solid line) is {abs(arm)} mm, and it turns the object "
                f"{sense}: a moment of {arm:+d} N·mm."
            )
        else:
            effect = "Its line passes through the reference point, so it has no moment."
        return headline, f"The force is {tuple_text(wrench[:2].round(2))} N. {effect}"

    def press(self, target: str, at: Floats) -> None:
        starts, arrows = column_arrows(self.grasp, self.shape.radius)
        if target == "columns":
            self.column = column_at(at[0], len(starts))
        elif target == "arrows":
            self.column = int(np.argmin(np.linalg.norm(starts + 0.7 * arrows - at, axis=1)))

    def drag(self, target: str, at: Floats) -> None:
        if target in ("columns", "arrows"):
            self.press(target, at)
        elif target == "reference point":
            self._move_center(at)
        else:
            super().drag(target, at)

    def step(self, target: str, direction: Floats) -> None:
        if target in ("columns", "arrows"):
            self.column = (self.column + int(direction.sum())) % (2 * len(self.positions))
        elif target == "reference point":
            self._move_center(self.center + direction * self.shape.radius / 25)
        else:
            super().step(target, direction)

    def _move_center(self, at: Floats) -> None:
        radius, centroid = self.shape.radius, self.shape.centroid
        place = at.clip(centroid - radius, centroid + radius)
        self.center = np.round(place * 50 / radius) * radius / 50  # on the same grid as the fingers


def column_arrows(g: Grasp, radius: float) -> tuple[Floats, Floats]:
    """Where the arrow for each column of G starts, and its vector."""
    return np.repeat(g.points, 2, axis=0), 0.42 * radius * grasp_matrix(g)[:2].T


def add_column_arrows(scene: Scene, g: Grasp, radius: float, chosen: int | None = None) -> None:
    for column, (start, arrow) in enumerate(zip(*column_arrows(g, radius), strict=True)):
        role = contact_role(column // 2)
        scene.arrow(start, arrow, role, 5 if column == chosen else 2.2)
        # A tangent lies along the outline, so its name goes to one side.
        inward = 16 * g.normals[column // 2]
        scene.label(start + arrow, column_name(column), role, shift=inward, size=16, bold=True)
    add_fingers(scene, g)
