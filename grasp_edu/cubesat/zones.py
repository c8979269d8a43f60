"""The geometry of the two kinds of fingertip.

At any one angle, the places where the body's centre may be are the overlap of a few *bands*.
A band is a unit vector n and a half-width ``room``, and it demands |n · (x, y)| ≤ room.
"""

import itertools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from .._validation import Floats
from ..analysis.matrix import moment

#: nx, ny and room.
Band = tuple[Floats | float, Floats | float, Floats]


@dataclass(frozen=True)
class Zone(ABC):
    """An a × b body between two fingertips. Finger 0, on the left, is finger 1 turned by 180°."""

    a: float
    b: float
    tip: float
    opening: float

    @property
    def diagonal(self) -> float:
        return math.hypot(self.a, self.b)

    @property
    def travel(self) -> float:
        """How far each finger moves to shut."""
        return (self.opening - self.shut) / 2

    @property
    @abstractmethod
    def shut(self) -> float:
        """The opening at which the fingertips are seated on the body."""

    @property
    @abstractmethod
    def tilt(self) -> float:
        """The direction of the faces of length a, when θ is 0."""

    @abstractmethod
    def fingertip(self) -> Floats:
        """Finger 1's tip, as points from bottom to top, measured from its middle."""

    @abstractmethod
    def bands(self, alpha: Floats) -> list[Band]:
        """The conditions for capture at these angles."""

    @abstractmethod
    def angles(self) -> tuple[float, float]:
        """How far a centred body may turn: clockwise (negative), then counter-clockwise."""


class SideZone(Zone):
    """Flat fingertips, for two opposite faces."""

    @property
    def shut(self) -> float:
        return self.a

    @property
    def tilt(self) -> float:
        return 0.0

    def fingertip(self) -> Floats:
        return np.array([[0, -self.tip / 2], [0, self.tip / 2]])

    def bands(self, alpha: Floats) -> list[Band]:
        # Once the body's diagonal passes the x axis, its other pair of faces is towards the fingertips.
        swapped = self.b * np.abs(np.cos(alpha)) < self.a * np.abs(np.sin(alpha))
        a, b = np.where(swapped, self.b, self.a), np.where(swapped, self.a, self.b)
        alpha = np.where(swapped, alpha - np.pi / 2, alpha)
        cos, sin = np.cos(alpha), np.sin(alpha)
        corners_clear = (b * np.abs(cos) - a * np.abs(sin) - self.tip) / 2
        tips_clear = (self.opening * np.abs(cos) - self.tip * np.abs(sin) - a) / 2
        return [(0.0, 1.0, corners_clear), (cos, sin, tips_clear)]

    def angles(self) -> tuple[float, float]:
        corner_enters = math.acos(self.tip / self.diagonal) - math.atan2(self.a, self.b)
        reach = math.hypot(self.opening, self.tip)
        tip_touches = math.acos(self.a / reach) - math.atan2(self.tip, self.opening)
        limit = min(corner_enters, tip_touches)
        return -limit, limit


class CornerZone(Zone):
    """V-shaped fingertips, for two opposite corners. Their legs are parallel to the seated body's faces."""

    @property
    def shut(self) -> float:
        return self.diagonal

    @property
    def tilt(self) -> float:
        return -math.atan2(self.b, self.a)

    def fingertip(self) -> Floats:
        return np.array([[-self.b, -self.a], [0, 0], [-self.a, self.b]]) * self.tip / (2 * self.diagonal)

    def bands(self, alpha: Floats) -> list[Band]:
        # A square fits the Vs by either diagonal. A rectangle's other diagonal is their mirror image.
        period = np.pi / 2 if math.isclose(self.a, self.b) else np.pi
        alpha = alpha - period * np.round(alpha / period)
        d = self.diagonal
        x, y = d / 2 * np.cos(alpha), d / 2 * np.sin(alpha)  # the corner, from the centre
        cos, sin = self.a / d, self.b / d  # of the angle between the diagonal and a face of length a
        depth = self.opening / 2 - x  # along x, from the corner to the V's apex
        return [
            (0.0, 1.0, self.tip / 2 * sin - y),  # below the end of the upper leg
            (0.0, 1.0, self.tip / 2 * cos + y),  # above the end of the lower leg
            (sin, cos, depth * sin - y * cos),  # on the inner side of the upper leg
            (cos, -sin, depth * cos + y * sin),  # and of the lower leg
        ]

    def angles(self) -> tuple[float, float]:
        def limit(a: float, b: float) -> float:
            sine = b / self.diagonal / self.diagonal
            leaves_strip = math.asin(min(1.0, self.tip * sine))
            if self.opening * sine > 1:  # the corner's whole circle misses this leg
                return leaves_strip
            return min(leaves_strip, math.asin(self.opening * sine) - math.atan2(b, a))

        return -limit(self.b, self.a), limit(self.a, self.b)


ZONES: dict[str, type[SideZone] | type[CornerZone]] = {"side": SideZone, "corner": CornerZone}


def why_not(style: str, outline: Floats, fingertips: Floats, strips: Floats) -> str:
    """Give the reason for a pose that is known not to be captured. Every polygon runs counter-clockwise."""
    for tip in fingertips:
        if any(_meets(start, end, outline) for start, end in itertools.pairwise(tip)):
            return "a tip inside the body"

    def in_zone(start: Floats, end: Floats) -> bool:
        return any(_meets(start, end, strip) for strip in strips)

    faces = [in_zone(outline[i - 1], outline[i]) for i in range(4)]
    corners = sum(in_zone(corner, corner) for corner in outline)
    opposite = (faces[0] and faces[2]) or (faces[1] and faces[3])
    if not any(faces):
        return "outside the zone"
    if style == "side":
        return "a corner in the zone" if opposite else "adjacent faces"
    if corners:
        return "one corner only" if corners == 1 else "the wrong corners"
    return "opposite faces" if opposite else "adjacent faces"


def _meets(start: Floats, end: Floats, polygon: Floats) -> bool:
    """Say whether any of a segment is in a convex polygon, by trimming it to each side in turn."""
    sides = np.roll(polygon, -1, axis=0) - polygon
    # For each side of the polygon, these are negative if that end of the segment is outside it.
    first = moment(sides, start - polygon)[:, 0]
    last = moment(sides, end - polygon)[:, 0]
    if ((first < 0) & (last < 0)).any():
        return False
    entering, leaving = first < 0, last < 0
    enters = (first[entering] / (first - last)[entering]).max(initial=0.0)
    leaves = (first[leaving] / (first - last)[leaving]).min(initial=1.0)
    return bool(enters <= leaves)
