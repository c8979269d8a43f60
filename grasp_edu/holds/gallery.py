"""The named arrangements that the lessons discuss."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .._validation import as_positive, check_choice, explains_options
from ..analysis.grasp import Grasp
from ..shapes import Circle, Ellipse, Polygon, Shape, rectangle

GALLERY = ("pinwheel", "twin", "vee", "channel", "ellipse", "circle", "hexagon", "crowded hexagon")

_THIRD, _ROOT3 = 1 / 3, np.sqrt(3)
_ON_SQUARE = {
    "pinwheel": [(_THIRD, -1), (1, _THIRD), (-_THIRD, 1), (-1, -_THIRD)],
    "twin": [(-_THIRD, -1), (1, _THIRD), (_THIRD, 1), (-1, -_THIRD)],
    "channel": [(-0.5, -1), (0.5, -1), (0.5, 1), (-0.5, 1)],
}
_ON_HEXAGON = [(-0.4, -1), (0.4, -1), (_ROOT3 / 2, 0.5), (-_ROOT3 / 2, 0.5)]


class Arrangement(NamedTuple):
    """Frictionless contacts, and the part that they touch."""

    grasp: Grasp
    shape: Shape


@explains_options
def arrangement(name: str, size: float = 0.03) -> Arrangement:
    """Return one of the arrangements in `GALLERY`.

    Lessons 10 and 11 discuss them.

    Parameters
    ----------
    name : str
        "pinwheel": a square, touched on every side, that turns. "twin": the same with two opposite contacts
        mirrored, which holds. "vee": a square in a V-block. "channel": a square between two rails.
        "ellipse", "circle": each touches its bounding box. "hexagon": held by four contacts.
        "crowded hexagon": the same with a redundant fifth.
    size : float
        In metres: half the square's side, the circle's radius, or from the hexagon's centre to a face.
        The ellipse's semi-axes are 1.4 and 0.9 times this.

    Returns
    -------
    Arrangement
        The pair ``grasp, shape``.

    Examples
    --------
    >>> g, square = arrangement("pinwheel", size=3)
    >>> g.points.round(9).tolist()
    [[1.0, -3.0], [3.0, 1.0], [-1.0, 3.0], [-3.0, -1.0]]
    """
    check_choice(name, "name", GALLERY)
    size = as_positive(size, "size")
    shape: Shape
    if name in _ON_SQUARE:
        shape, places = rectangle(2 * size, 2 * size), np.array(_ON_SQUARE[name])
    elif name == "vee":
        shape = Polygon(np.sqrt(2) * size * np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]))
        places = np.sqrt(2) / 4 * np.array([(-3, -1), (-1, -3), (1, -3), (3, -1)])
    elif name in ("ellipse", "circle"):
        shape = Ellipse(1.4 * size, 0.9 * size) if name == "ellipse" else Circle(size)
        return Arrangement(shape.grasp(np.arange(4) / 4), shape)
    else:
        bearings = np.pi / 3 * np.arange(6)
        shape = Polygon(2 / _ROOT3 * size * np.column_stack([np.cos(bearings), np.sin(bearings)]))
        places = np.array([*_ON_HEXAGON, (0, -1)] if name == "crowded hexagon" else _ON_HEXAGON)
    return Arrangement(shape.grasp_near(size * places), shape)


@explains_options
def dovetail(size: float = 0.03) -> tuple[Polygon, Polygon, Polygon]:
    """Return two blocks joined by a dovetail, and the open tray that they stand in.

    `contacts_between` finds where any two touch. Lesson 11 shows that each block holds the other,
    although the pair can be lifted out.

    Parameters
    ----------
    size : float
        Each block's width in metres, not counting the tail.

    Returns
    -------
    left, right, tray : Polygon

    Examples
    --------
    >>> left, right, tray = dovetail(size=1)
    >>> left.extents.tolist()
    [1.5, 1.2]
    """
    size = as_positive(size, "size")
    joint = [(0, 0), (0, 0.45), (0.5, 0.25), (0.5, 0.95), (0, 0.75), (0, 1.2)]
    tray = [(-1.2, -0.2), (1.2, -0.2), (1.2, 0.6), (1, 0.6), (1, 0), (-1, 0), (-1, 0.6), (-1.2, 0.6)]
    return (
        Polygon(size * np.array([*joint, (-1, 1.2), (-1, 0)])),
        Polygon(size * np.array([*joint, (1, 1.2), (1, 0)])),
        Polygon(size * np.array(tray)),
    )
