"""The description of a grasp: where the contacts are and what each can transmit."""

from __future__ import annotations

import functools
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from .._validation import (
    Floats,
    as_floats,
    as_vector,
    brief,
    explains_options,
    first_index,
    read_only,
    subscript,
)
from ..errors import GraspError

MAX_CONTACTS = 1000


class Grasp:
    """A set of point contacts on one rigid object. It cannot be changed: see `replace`.

    Leading axes (``...``) make a batch of grasps. Lesson 01 introduces the kinds of contact.

    Parameters
    ----------
    points : (..., k, 2) or (..., k, 3) array
        Where the k contacts are, in metres.
    normals : array of the same shape
        The direction of each contact's push, **into** the object. Any length but 0; stored with length 1.
    mu : float or (..., k) array
        The friction coefficient.
    torsion : float or (..., k) array
        For soft fingers in space: the largest twisting moment per unit of normal force, in metres.
    center : (..., 2) or (..., 3) array
        The point that moments are taken about. The default is the origin.
    length : float or (...) array
        Primitive wrenches have their moments divided by this. The default is the distance from
        ``center`` to the farthest contact. To compare grasps on one object, give them all the same.

    Examples
    --------
    >>> Grasp([[-0.04, 0], [0.04, 0]], [[1, 0], [-1, 0]], mu=0.5)
    <Grasp: 2 contacts in the plane, mu 0.5, length 0.04>
    """

    points: Floats
    normals: Floats
    mu: Floats
    torsion: Floats
    center: Floats
    length: Any
    #: Whether any contact, of any grasp in a batch, has torsion.
    is_soft: bool
    _given_length: Any

    @explains_options
    def __init__(
        self,
        points: ArrayLike,
        normals: ArrayLike,
        mu: ArrayLike = 0.0,
        *,
        torsion: ArrayLike = 0.0,
        center: ArrayLike | None = None,
        length: ArrayLike | None = None,
    ) -> None:
        points = _contact_points(points)
        batch, dimension = points.shape[:-2], points.shape[-1]
        if center is None:
            center = np.zeros(dimension)
        if as_floats(center, "center").shape[-1:] != (dimension,):
            raise GraspError(f"center must have {dimension} coordinates, as the points do: {brief(center)}.")
        center = _broadcast(center, "center", (*batch, dimension), "one point for each grasp")
        torsion = _coefficients(torsion, "torsion", points)
        if dimension == 2 and torsion.any():
            raise GraspError(
                "torsion is a moment about the contact normal, which would turn the object out of the "
                "plane. Leave it out, or give points and normals three coordinates."
            )
        scale = _length(length, points, center)
        self.__dict__.update(
            # Each of these is a read-only view of a private copy. A shared mu costs a batch no memory.
            points=np.broadcast_to(points, points.shape),
            normals=np.broadcast_to(_unit_normals(normals, points), points.shape),
            mu=_coefficients(mu, "mu", points),
            torsion=torsion,
            center=center,
            is_soft=bool(torsion.any()),
            length=scale,
            _given_length=None if length is None else scale,
        )

    @property
    def dimension(self) -> int:
        """2 in the plane, 3 in space."""
        return self.points.shape[-1]

    @property
    def batch_shape(self) -> tuple[int, ...]:
        """The leading axes: ``()`` for one grasp."""
        return self.points.shape[:-2]

    def replace(self, **changes: Any) -> Grasp:
        """Return a copy with some arguments changed, as in ``g.replace(mu=0.3)``."""
        return Grasp(**(self._arguments() | changes))

    def __getitem__(self, index: Any) -> Grasp:
        """Pick one grasp, or a smaller batch, as from an array of the batch's shape."""
        if not self.batch_shape:
            raise GraspError("This is one grasp, not a batch. For one contact, index g.points or g.normals.")
        index = index if isinstance(index, tuple) else (index,)
        # The index applies only to the batch's axes. Each array keeps this many axes of its own whole.
        own_axes = {"points": 2, "normals": 2, "mu": 1, "torsion": 1, "center": 1, "length": 0}
        picked = {}
        for name, count in own_axes.items():
            whole_axes = (slice(None),) * count
            picked[name] = getattr(self, name)[index + whole_axes]
        return Grasp(**picked)

    def _arguments(self) -> dict[str, Any]:
        def shared(values: Floats) -> Any:
            # A value that all contacts share still fits after their number changes.
            return values.flat[0] if values.size and (values == values.flat[0]).all() else values

        return {
            "points": self.points,
            "normals": self.normals,
            "mu": shared(self.mu),
            "torsion": shared(self.torsion),
            "center": self.center,
            "length": self._given_length,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Copying and pickling would otherwise hand back writable arrays.
        for name, value in state.items():
            self.__dict__[name] = read_only(value) if isinstance(value, np.ndarray) else value

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(f"A Grasp cannot be changed. Make a new one: g = g.replace({name}=...)")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A Grasp cannot be changed. Make a new one with g.replace(...)")

    def __repr__(self) -> str:
        count = self.points.shape[-2]
        noun = "contact" if count == 1 else "contacts"
        contacts = f"{count} {noun} in {'the plane' if self.dimension == 2 else 'space'}"
        if self.batch_shape:
            return f"<Grasp: a batch of shape {self.batch_shape}, each with {contacts}>"
        low, high = self.mu.min(), self.mu.max()
        friction = f"{low:g}" if low == high else f"{low:g} to {high:g}"
        return f"<Grasp: {contacts}, mu {friction}, length {self.length:.4g}>"


def check_grasp(g: Any, caller: str, *, single: bool = False, planar: bool = False) -> None:
    """Refuse anything but the kind of grasp that ``caller`` works on."""
    if not isinstance(g, Grasp):
        raise GraspError(f"{caller} takes a Grasp, not {brief(g)}. Make one: ge.Grasp(points, normals, mu).")
    if single and g.batch_shape:
        raise GraspError(f"{caller} takes one grasp, not a batch of shape {g.batch_shape}. Loop over them.")
    if planar and g.dimension != 2:
        raise GraspError(f"{caller} takes a grasp in the plane. Give points and normals two coordinates.")


def wrench_size(g: Grasp) -> int:
    """How many numbers a wrench has: 3 in the plane, and 6 in space."""
    return 3 if g.dimension == 2 else 6


def wrench_names(g: Grasp) -> str:
    return "(fx, fy, tz)" if g.dimension == 2 else "(fx, fy, fz, tx, ty, tz)"


def as_wrench(value: ArrayLike, name: str, g: Grasp) -> Floats:
    """Check an argument that should be one wrench on the object of ``g``."""
    return as_vector(value, name, wrench_size(g), f"the force and then the moment, {wrench_names(g)}")


def _contact_points(value: ArrayLike) -> Floats:
    points = as_floats(value, "points")
    if points.ndim < 2 or points.shape[-1] not in (2, 3) or points.shape[-2] == 0:
        transposed = points.ndim == 2 and points.shape[0] in (2, 3)
        raise GraspError(
            f"points must have one row for each contact, with 2 or 3 coordinates, but its shape is "
            f"{points.shape}. " + ("Try points.T." if transposed else "Write one contact as [[x, y]].")
        )
    if points.shape[-2] > MAX_CONTACTS:
        raise GraspError(
            f"A grasp may have {MAX_CONTACTS:,} contacts, and this one has {points.shape[-2]:,}. "
            "For a batch of grasps, use the shape (grasps, contacts, coordinates)."
        )
    return points


def _unit_normals(value: ArrayLike, points: Floats) -> Floats:
    normals = as_floats(value, "normals", copy=False)
    if normals.shape[-2:] != points.shape[-2:]:
        raise GraspError(
            f"normals has shape {normals.shape} and points has shape {points.shape}. "
            "Give one normal for each point, with the same number of coordinates."
        )
    normals = _broadcast(normals, "normals", points.shape, "one normal for each point")
    largest = _largest(np.abs(normals))
    if not largest.all():
        raise GraspError(
            f"{subscript('normals', first_index(largest == 0))} is zero, so it has no direction. "
            "Give the direction in which that contact pushes into the object."
        )
    normals = normals / largest[..., None]  # so that no square overflows or underflows
    normals /= np.sqrt(np.einsum("...d,...d->...", normals, normals))[..., None]
    return normals


def _largest(values: Floats) -> Floats:
    """``values.max(axis=-1)``, which NumPy is slow at when that axis is short."""
    return functools.reduce(np.maximum, np.moveaxis(values, -1, 0))


def _coefficients(value: ArrayLike, name: str, points: Floats) -> Floats:
    values = as_floats(value, name)
    if (values < 0).any():
        index = first_index(values < 0)
        raise GraspError(
            f"{subscript(name, index)} is {values[index]:g}, but friction cannot be negative. Use 0 for none."
        )
    return _broadcast(values, name, points.shape[:-1], "one number, or one for each contact")


def _length(value: ArrayLike | None, points: Floats, center: Floats) -> Any:
    if value is None:
        arms = points - center[..., None, :]
        lengths = np.sqrt(_largest(np.einsum("...d,...d->...", arms, arms)))
        # With every contact at the centre no force has a moment, so any length will do.
        lengths = np.where(lengths > 0, lengths, 1.0)
    else:
        lengths = _broadcast(value, "length", points.shape[:-2], "one number for each grasp")
        if (lengths <= 0).any():
            raise GraspError(
                f"length is {lengths.min():g}, but it must be greater than 0. The object's radius is a good "
                "choice."
            )
    return read_only(lengths) if lengths.ndim else float(lengths)


def _broadcast(value: ArrayLike, name: str, shape: tuple[int, ...], wanted: str) -> Floats:
    array = as_floats(value, name)
    try:
        return np.broadcast_to(array, shape)
    except ValueError:
        raise GraspError(
            f"{name} has shape {array.shape}, which does not fit {shape}. Give {wanted}."
        ) from None
