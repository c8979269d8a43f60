"""Objects in space: a box, a sphere and a cylinder, each centred on the origin."""

from __future__ import annotations

from abc import abstractmethod

import numpy as np

from .._validation import Floats, Indices, as_positive, explains_options, read_only
from .body import MAX_SAMPLES, Body

__all__ = ["MAX_SAMPLES", "Box", "Cylinder", "Solid", "Sphere"]


class Solid(Body):
    """A rigid object in space. On an edge, a point takes the normal of the face that it is farthest outside.

    Attributes
    ----------
    volume : float
        `Body` lists the others.
    """

    dimension = 3
    _boundary = "surface"
    volume: float

    @abstractmethod
    def wires(self) -> list[Floats]:
        """Return ``(m, 3)`` paths on the surface that sketch it, for drawing."""

    def _contacts_around(self, points: Floats) -> tuple[Floats, Floats]:
        steps = np.vstack([np.zeros(3), np.eye(3), -np.eye(3)])
        return self._project(points[:, None] + 1e-7 * self.radius * steps)


class _ConvexSolid(Solid):
    """A solid about the origin, which a ray leaves just once."""

    centroid = read_only([0, 0, 0])

    def _sample_contacts(self, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        return self.project(self._sample(count, rng))

    def _cast(self, starts: Floats, directions: Floats) -> tuple[Indices, Floats, Floats]:
        exits = starts + self._chords(starts, directions)[:, None] * directions
        return np.arange(len(starts)), *self.project(exits)

    @abstractmethod
    def _sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Points whose projections are spread evenly over the surface."""

    @abstractmethod
    def _chords(self, starts: Floats, directions: Floats) -> Floats:
        """How far each ray travels before it leaves."""


class Box(_ConvexSolid):
    """A box with the given sizes along x, y and z.

    Lesson 08 grasps solids.

    Parameters
    ----------
    width, depth, height : float
        In metres.

    Examples
    --------
    >>> [part.tolist() for part in Box(2, 4, 6).project([0.9, 1, 0])]
    [[1.0, 1.0, 0.0], [-1.0, 0.0, 0.0]]
    """

    @explains_options
    def __init__(self, width: float, depth: float, height: float) -> None:
        sizes = as_positive(width, "width"), as_positive(depth, "depth"), as_positive(height, "height")
        width, depth, height = sizes
        self.width, self.depth, self.height = sizes
        self.extents, self.half_sizes = read_only(sizes), read_only(np.divide(sizes, 2))
        self.area = 2 * (width * depth + depth * height + height * width)
        self.volume = width * depth * height
        self.radius = float(np.linalg.norm(self.half_sizes))

    def wires(self) -> list[Floats]:
        edges = [np.array([[-1, a, b], [1, a, b]]) for a in (-1, 1) for b in (-1, 1)]
        return [np.roll(edge, axis, axis=1) * self.half_sizes for axis in range(3) for edge in edges]

    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        return _onto_box(points, self.half_sizes)

    def _sample(self, count: int, rng: np.random.Generator) -> Floats:
        areas = self.half_sizes.prod() / self.half_sizes
        points = rng.uniform(-1, 1, (count, 3))
        ends = rng.choice([-1, 1], count)
        axes = rng.choice(3, count, p=areas / areas.sum())
        points[np.arange(count), axes] = ends
        return points * self.half_sizes

    def _distance_to_corner(self, points: Floats) -> Floats:
        beyond = np.abs(points) - self.half_sizes  # how far outside each pair of faces
        to_edges = []
        for along in range(3):
            across = np.delete(beyond, along, axis=1)
            past_end = np.maximum(beyond[:, along], 0)
            to_edges.append(np.hypot(np.linalg.norm(across, axis=1), past_end))
        return np.min(to_edges, axis=0)

    def _chords(self, starts: Floats, directions: Floats) -> Floats:
        return _to_walls(starts, directions, self.half_sizes).min(axis=1)

    def __repr__(self) -> str:
        return "Box({:g}, {:g}, {:g})".format(*2 * self.half_sizes)


class Sphere(_ConvexSolid):
    """A sphere.

    Lesson 08 grasps solids.

    Parameters
    ----------
    radius : float
        In metres.

    Examples
    --------
    >>> Sphere(2).project([0, 0, 5])[0].tolist()
    [0.0, 0.0, 2.0]
    """

    @explains_options
    def __init__(self, radius: float) -> None:
        self.radius = as_positive(radius, "radius")
        self.extents = read_only([2 * self.radius] * 3)
        self.area, self.volume = 4 * np.pi * self.radius**2, 4 / 3 * np.pi * self.radius**3

    def wires(self) -> list[Floats]:
        return [np.roll(_ring(self.radius, 0), axis, axis=1) for axis in range(3)]

    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        outward = _directions(points)
        return self.radius * outward, -outward

    def _sample(self, count: int, rng: np.random.Generator) -> Floats:
        return rng.normal(size=(count, 3))

    def _distance_to_corner(self, points: Floats) -> Floats:
        return np.full(len(points), np.inf)

    def _chords(self, starts: Floats, directions: Floats) -> Floats:
        return _to_round_wall(starts, directions, self.radius)

    def __repr__(self) -> str:
        return f"Sphere({self.radius:g})"


class Cylinder(_ConvexSolid):
    """A cylinder with flat ends, whose axis is z. As for any solid, ``radius`` reaches to a rim.

    Lesson 08 grasps solids.

    Parameters
    ----------
    diameter, height : float
        In metres.

    Examples
    --------
    >>> Cylinder(2, 6).on_corner([[1, 0, 3], [1, 0, 0]]).tolist()
    [True, False]
    """

    @explains_options
    def __init__(self, diameter: float, height: float) -> None:
        self.diameter, self.height = as_positive(diameter, "diameter"), as_positive(height, "height")
        self.radius = float(np.hypot(self.diameter, self.height) / 2)
        self.extents = read_only([self.diameter, self.diameter, self.height])
        end_area = np.pi * self.diameter**2 / 4
        self.area, self.volume = 2 * end_area + np.pi * self.diameter * self.height, end_area * self.height

    def wires(self) -> list[Floats]:
        return [_ring(self.diameter / 2, end * self.height / 2) for end in (-1, 1)]

    def _project(self, points: Floats) -> tuple[Floats, Floats]:
        # In a cut through its axis, a cylinder is a rectangle.
        outward = _directions(points[..., :2])
        cut = np.stack([np.linalg.norm(points[..., :2], axis=-1), points[..., 2]], axis=-1)

        def in_space(flat: Floats) -> Floats:
            return np.concatenate([flat[..., :1] * outward, flat[..., 1:]], axis=-1)

        nearest, normals = _onto_box(cut, np.array([self.diameter, self.height]) / 2)
        return in_space(nearest), in_space(normals)

    def _sample(self, count: int, rng: np.random.Generator) -> Floats:
        on_side = rng.random(count) < self.height / (self.height + self.diameter / 2)
        spans = np.where(on_side, 1, np.sqrt(rng.random(count))) * self.diameter / 2
        heights = np.where(on_side, rng.uniform(-1, 1, count), rng.choice([-1, 1], count)) * self.height / 2
        return np.column_stack([spans[:, None] * _directions(rng.normal(size=(count, 2))), heights])

    def _distance_to_corner(self, points: Floats) -> Floats:
        from_axis = np.linalg.norm(points[:, :2], axis=1)
        return np.hypot(from_axis - self.diameter / 2, np.abs(points[:, 2]) - self.height / 2)

    def _chords(self, starts: Floats, directions: Floats) -> Floats:
        to_side = _to_round_wall(starts[:, :2], directions[:, :2], self.diameter / 2)
        return np.minimum(to_side, _to_walls(starts[:, 2], directions[:, 2], self.height / 2))

    def __repr__(self) -> str:
        return f"Cylinder({self.diameter:g}, {self.height:g})"


def _ring(radius: float, height: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 49)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.full(49, height)])


def _onto_box(points: Floats, half_sizes: Floats) -> tuple[Floats, Floats]:
    farthest_outside = np.argmax(np.abs(points) - half_sizes, axis=-1)
    face = np.arange(len(half_sizes)) == farthest_outside[..., None]  # True for that one axis
    outward = face * np.where(points < 0, -1.0, 1.0)
    return np.where(face, outward * half_sizes, points.clip(-half_sizes, half_sizes)), -outward


def _to_walls(starts: Floats, directions: Floats, half_sizes: Floats | float) -> Floats:
    """How far rays travel to the wall ahead, along each axis. It is inf for a ray parallel to that wall."""
    ahead = np.copysign(half_sizes, directions) - starts
    return np.divide(ahead, directions, out=np.full(starts.shape, np.inf), where=directions != 0)


def _to_round_wall(starts: Floats, directions: Floats, radius: float) -> Floats:
    """The larger root t of |start + t × direction| = radius, or inf if the direction is zero."""
    a, b = (directions**2).sum(axis=1), (starts * directions).sum(axis=1)
    c = (starts**2).sum(axis=1) - radius**2
    root = np.sqrt(np.maximum(b**2 - a * c, 0))
    return np.divide(root - b, a, out=np.full(len(a), np.inf), where=a > 0)


def _directions(vectors: Floats) -> Floats:
    """Unit vectors. A zero vector is as near to one side as to any other, and gets the x axis."""
    vectors = np.where(vectors.any(axis=-1, keepdims=True), vectors, np.eye(vectors.shape[-1])[0])
    vectors = vectors / np.abs(vectors).max(axis=-1, keepdims=True)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
