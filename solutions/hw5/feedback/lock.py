"""The right answer and the common mistakes of question 4."""

from functools import partial

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.feedback import CommonMistake


def _feet(points: Floats, vertices: Floats) -> Floats:
    """Drop a perpendicular to the line of each side, from one point or from one point for each."""
    sides = np.roll(vertices, -1, axis=0) - vertices
    shares = ((points - vertices) * sides).sum(axis=1) / (sides**2).sum(axis=1)
    return vertices + shares[:, None] * sides


def _bisector_ends(vertices: Floats) -> Floats:
    starts, ends = np.roll(vertices, 1, axis=0), np.roll(vertices, -1, axis=0)
    near, far = (np.linalg.norm(corners - vertices, axis=1)[:, None] for corners in (starts, ends))
    return (far * starts + near * ends) / (near + far)


def _misweighted_centre(vertices: Floats, shift: int) -> Floats:
    lengths = np.linalg.norm(np.roll(vertices, -1, axis=0) - vertices, axis=1)
    return _feet(np.roll(lengths, shift) @ vertices / lengths.sum(), vertices)


_OBTUSE = (
    "Unless every angle of the triangle is acute, "
    "the perpendicular from that point to a side can miss the side, or end at a corner. "
    "Which point is equally far from all three sides?"
)


MISTAKES = [
    CommonMistake(
        "the normals are aimed at the centroid",
        _OBTUSE,
        lambda vertices: _feet(vertices.mean(axis=0), vertices),
    ),
    CommonMistake(
        "the contacts are the feet of the altitudes",
        _OBTUSE,
        lambda vertices: _feet(np.roll(vertices, 1, axis=0), vertices),
    ),
    CommonMistake(
        "the normals are aimed at the origin",
        "The origin may be outside the triangle.",
        lambda vertices: _feet(np.zeros(2), vertices),
    ),
    CommonMistake(
        "the contacts are where the angle bisectors end",
        "The bisectors do meet at one point, but a contact's normal is perpendicular to its side, "
        "so it does not lie along a bisector.",
        _bisector_ends,
    ),
    *[
        CommonMistake(
            "the incentre has the wrong weights",
            "The incentre is the centre of the inscribed circle. "
            "To find it, weight each vertex by the length of the opposite side.",
            partial(_misweighted_centre, shift=shift),
        )
        for shift in (0, 1)
    ],
]
