"""Ellipses and circles."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np

from .._validation import Floats, as_positive, explains_options, read_only
from .shape import Shape


class Ellipse(Shape):
    """An ellipse centred on the origin. Position 0 is the point ``(a, 0)``.

    Lesson 11 puts one in a pocket.

    Parameters
    ----------
    a, b : float
        The half-axes along x and y, in metres.

    Examples
    --------
    >>> Ellipse(3, 1).extents.tolist()
    [6.0, 2.0]
    """

    @explains_options
    def __init__(self, a: float, b: float) -> None:
        self.a, self.b = as_positive(a, "a"), as_positive(b, "b")
        self.centroid = read_only([0, 0])
        self.radius = max(self.a, self.b)
        self.extents = read_only([2 * self.a, 2 * self.b])
        self.area = np.pi * self.a * self.b

    @cached_property
    def perimeter(self) -> float:  # type: ignore[override]
        """The length of the outline, in metres."""
        return float(self._arc(np.array(2 * np.pi)))

    def outline(self) -> Floats:
        return self._point(np.linspace(0, 2 * np.pi, 120, endpoint=False))

    def _point(self, angles: Floats) -> Floats:
        return np.stack([self.a * np.cos(angles), self.b * np.sin(angles)], axis=-1)

    def _arc(self, angles: Floats) -> Floats:
        """The length of the outline from ``(a, 0)`` to ``(a cos(angle), b sin(angle))``.

        This elliptic integral comes from Gauss's arithmetic-geometric mean, which doubles the number of
        correct digits at each step (Abramowitz and Stegun, section 17.6).
        """
        arithmetic, geometric = self.b / self.radius, self.a / self.radius
        mean_square = (arithmetic**2 + geometric**2) / 2
        doubling = 1
        ripple = 0.0  # the periodic part of the length, which is zero for a circle
        while abs(half_gap := (arithmetic - geometric) / 2) > 1e-15 * arithmetic:
            sin, cos = np.sin(angles), np.cos(angles)
            lag = np.arctan2(2 * half_gap * sin * cos, arithmetic * cos**2 + geometric * sin**2)
            angles = 2 * angles - lag
            ripple = ripple + half_gap * np.sin(angles)
            mean_square -= doubling * half_gap**2
            arithmetic, geometric = arithmetic - half_gap, math.sqrt(arithmetic * geometric)
            doubling *= 2
        return self.radius * (mean_square * angles / (doubling * arithmetic) + ripple)

    @cached_property
    def _arc_table(self) -> tuple[Floats, Floats]:
        angles = np.linspace(0, 2 * np.pi, 513)
        return self._arc(angles), angles

    def _contact(self, positions: Floats) -> tuple[Floats, Floats]:
        arcs = positions * self.perimeter
        angles = np.interp(arcs, *self._arc_table)
        for _ in range(4):  # Newton's method, from a start that is already close
            speeds = np.hypot(self.a * np.sin(angles), self.b * np.cos(angles))
            angles = angles - (self._arc(angles) - arcs) / speeds
        normals = -np.stack([self.b * np.cos(angles), self.a * np.sin(angles)], axis=-1)
        return self._point(angles), normals / np.linalg.norm(normals, axis=-1, keepdims=True) + 0.0

    def _locate(self, points: Floats) -> Floats:
        # The nearest point is in the same quadrant, where the distance has one minimum. Bisect for it.
        x, y = np.abs(points.T) / self.radius
        a, b = self.a / self.radius, self.b / self.radius
        angles, step = np.full(len(points), np.pi / 4), np.pi / 8
        while step > 1e-16:
            sin, cos = np.sin(angles), np.cos(angles)
            slopes = (b * b - a * a) * sin * cos + a * x * sin - b * y * cos  # of half the squared distance
            angles = angles - np.copysign(step, slopes)
            step /= 2
        return self._position(np.copysign(np.column_stack([np.cos(angles), np.sin(angles)]), points))

    def _distance_to_corner(self, points: Floats) -> Floats:
        return np.full(len(points), np.inf)

    def _hits(self, starts: Floats, directions: Floats) -> Floats:
        # Dividing by the half-axes turns the ellipse into a unit circle, where a chord is easy.
        starts, directions = starts / [self.a, self.b], directions / [self.a, self.b]
        travels = -2 * (starts * directions).sum(axis=1) / (directions**2).sum(axis=1)
        return self._position(starts + travels[:, None] * directions)[:, None]

    def _position(self, on_unit_circle: Floats) -> Floats:
        return self._arc(np.arctan2(on_unit_circle[:, 1], on_unit_circle[:, 0])) / self.perimeter

    def __repr__(self) -> str:
        return f"Ellipse({self.a:g}, {self.b:g})"


class Circle(Ellipse):
    """A circle centred on the origin. Position 0 is the point ``(radius, 0)``.

    Lesson 06 shows why no frictionless contacts can hold one.

    Parameters
    ----------
    radius : float
        In metres.

    Examples
    --------
    >>> Circle(2).contact(0.25)[0].round(9).tolist()
    [0.0, 2.0]
    """

    @explains_options
    def __init__(self, radius: float) -> None:
        radius = as_positive(radius, "radius")
        super().__init__(radius, radius)

    def __repr__(self) -> str:
        return f"Circle({self.radius:g})"
