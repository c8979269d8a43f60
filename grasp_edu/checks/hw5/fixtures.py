"""What homework 5's questions share: fixtures on a square, in millimetres, and reading a student's own."""

from typing import Any

import numpy as np

from ..._validation import Floats
from ...analysis.grasp import Grasp
from ...plots.objects import grasp_scene
from ...plots.scene import Scene
from ...shapes import Polygon, Shape
from ..answers import Mistake, read_fingers, refuse_corners
from ..cases import FAILING

SQUARE = [(-30, -30), (30, -30), (30, 30), (-30, 30)]
WEDGE = [(0, 0), (80, 0), (0, 60)]
PINWHEEL = [(10, -30), (30, 10), (-10, 30), (-30, -10)]
TWIN = [(-10, -30), (30, 10), (10, 30), (-30, -10)]
CROSS = [(0, -30), (30, 0), (0, 30), (-30, 0)]
NEST = [(-15, -30), (15, -30), (-30, 10)]
CHANNEL = [(-15, -30), (15, -30), (15, 30), (-15, 30)]

TOO_CLOSE = "two contacts are too close"


def metres(millimetres: Any) -> Floats:
    return np.array(millimetres) / 1000


def contacts(millimetres: Any, outline: Any = SQUARE) -> tuple[Floats, Floats]:
    g = Polygon(metres(outline)).grasp_near(metres(millimetres))
    return g.points.copy(), g.normals.copy()


def draw_contacts(points: Floats, normals: Floats, *_: Any) -> Scene:
    return grasp_scene(Grasp(points, normals), cones=0.3, title=FAILING)


def read_contacts(answer: Any, shape: Shape, count: int, apart: float = 0.0) -> Grasp:
    g = read_fingers(answer, shape, 0.0, range(count, count + 1))
    refuse_corners(g, shape)
    for later in range(1, count):
        distances = np.linalg.norm(g.points[:later] - g.points[later], axis=1)
        if distances.min() < apart * (1 - 1e-9):
            advice = f"Contacts {distances.argmin()} and {later} must be at least {1000 * apart:g} mm apart."
            raise Mistake(TOO_CLOSE, advice, grasp_scene(g, shape, cones=0.3))
    return g


def read_on_block(answer: Any, block: Shape, width: float, height: float, count: int) -> Grasp:
    """Read contacts that must be a tenth of the shorter side apart, and name the block in any complaint."""
    try:
        return read_contacts(answer, block, count, min(width, height) / 10)
    except Mistake as mistake:
        advice = f"The block is {1000 * width:g} × {1000 * height:g} mm. {mistake.advice}"
        raise Mistake(mistake.kind, advice, mistake.picture) from None
