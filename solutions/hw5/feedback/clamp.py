"""The right answer and the common mistakes of question 3."""

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.holds import clamp_holds
from grasp_edu.shapes import Polygon


def expected(vertices: Floats, points: Floats) -> float:
    """The share of the outline on which a clamp holds the part."""
    shape = Polygon(vertices)
    return float(np.mean(clamp_holds(shape.grasp_near(points), shape, (np.arange(2000) + 0.382) / 2000)))
