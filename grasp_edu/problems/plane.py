"""Plane geometry in plain floats, as it is done by hand. Angles are in degrees."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .dice import Dice

Pair = tuple[float, float]

NORMALS: dict[str, Pair] = {"left": (1, 0), "bottom": (0, 1), "right": (-1, 0), "top": (0, -1)}


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def tan(degrees: float) -> float:
    return math.tan(math.radians(degrees))


def arctan(slope: float) -> float:
    return math.degrees(math.atan(slope))


def arccos(cosine: float) -> float:
    return math.degrees(math.acos(max(-1, min(1, cosine))))


def polar(size: float, degrees: float) -> Pair:
    return size * cos(degrees), size * sin(degrees)


def bearing(a: Pair) -> float:
    """The angle from the x axis, counter-clockwise, from 0 to 360."""
    return math.degrees(math.atan2(a[1], a[0])) % 360


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(x * y for x, y in zip(a, b, strict=True))


def combination(vectors: Sequence[Sequence[float]], coefficients: Sequence[float]) -> tuple[float, ...]:
    return tuple(dot(row, coefficients) for row in zip(*vectors, strict=True))


def cross(a: Pair, b: Pair) -> float:
    return a[0] * b[1] - a[1] * b[0]


def plus(a: Pair, b: Pair, times: float = 1) -> Pair:
    return a[0] + times * b[0], a[1] + times * b[1]


def minus(a: Pair, b: Pair) -> Pair:
    return plus(a, b, -1)


def scaled(a: Pair, factor: float) -> Pair:
    return factor * a[0], factor * a[1]


def metres(millimetres: Pair) -> Pair:
    return scaled(millimetres, 0.001)


def turned(a: Pair) -> Pair:
    """Turned by +90°, as a normal is to give its tangent."""
    return -a[1], a[0]


class HullSide(NamedTuple):
    """A side of a hull, from ``start`` to ``start + along``.

    The perpendicular from the origin meets the side's line at ``foot``, which is ``start + share * along``.
    The foot may be past an end of the side. ``nearest`` is the nearest point of the side itself.
    """

    name: str
    start: Pair
    along: Pair

    @property
    def share(self) -> float:
        return -dot(self.start, self.along) / (dot(self.along, self.along) or 1)

    @property
    def foot(self) -> Pair:
        return plus(self.start, self.along, self.share)

    @property
    def nearest(self) -> Pair:
        return plus(self.start, self.along, min(1, max(0, self.share)))

    @property
    def distance(self) -> float:
        return math.hypot(*self.nearest)


def hull_sides(pushes: Sequence[Pair]) -> list[HullSide]:
    return [
        HullSide(f"{i} to {j}", pushes[i], minus(pushes[j], pushes[i])) for i, j in [(0, 1), (1, 2), (2, 0)]
    ]


def bead_epsilon(pushes: Sequence[Pair]) -> float:
    """The signed ε of three pushes on a bead."""
    sides = hull_sides(pushes)
    # The origin is inside if it is to the left of every side, or to the right of every side.
    turns = [cross(side.start, side.along) for side in sides]
    is_inside = min(turns) > 0 or max(turns) < 0
    distance = min(side.distance for side in sides)
    return distance if is_inside else -distance


class Block(NamedTuple):
    """A rectangle that is centred on the origin, in millimetres."""

    width: float
    height: float

    @classmethod
    def draw(cls, dice: Dice) -> "Block":
        return cls(dice.number(70, 130, 10), dice.number(50, 90, 10))

    @property
    def outline(self) -> list[Pair]:
        return [(x * self.width / 2, y * self.height / 2) for x, y in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]

    def point_on(self, face: str, dice: Dice) -> Pair:
        """Draw a point of a face, at least 4 mm from its middle and 6 mm from its corners."""
        nx, ny = NORMALS[face]
        if nx:
            return -nx * self.width / 2, dice.signed(4, self.height / 2 - 6)
        return dice.signed(4, self.width / 2 - 6), -ny * self.height / 2

    def __str__(self) -> str:
        return f"{self.width:g} × {self.height:g} mm"
