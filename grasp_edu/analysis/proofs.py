"""A verdict's proof in the object's own terms: forces at the contacts, or a motion."""

import numpy as np

from .._validation import Floats
from .closure import Verdict
from .grasp import Grasp
from .matrix import rotation


def balancing_squeeze(g: Grasp, verdict: Verdict) -> Floats:
    """The ``(k, d)`` contact forces that a closed verdict's weights stand for. They cancel."""
    forces = verdict.weights[:, None] * verdict.wrenches[:, : g.dimension]
    return forces.reshape(len(g.points), -1, g.dimension).sum(axis=1)


def turning_center(g: Grasp, twist: Floats) -> Floats | None:
    """The point that stays still in a planar twist ``(vx, vy, omega * length)``, or None for a slide."""
    if abs(twist[2]) <= 1e-6 * np.linalg.norm(twist):
        return None
    return g.center + np.array([-twist[1], twist[0]]) * g.length / twist[2]


def velocities(g: Grasp, twist: Floats, points: Floats) -> Floats:
    """The velocity of each of the object's ``points`` in that twist."""
    arms, rate_of_turn = points - g.center, twist[2] / g.length
    quarter_turned = np.stack([-arms[..., 1], arms[..., 0]], axis=-1)
    return twist[:2] + rate_of_turn * quarter_turned


def moved(g: Grasp, twist: Floats, points: Floats, time: float) -> Floats:
    """Where the object's ``points`` are after following that twist for a time."""
    center = turning_center(g, twist)
    if center is None:
        return points + time * twist[:2]
    angle = time * twist[2] / g.length
    return center + (points - center) @ rotation(angle).T


def screw_axis(g: Grasp, twist: Floats) -> tuple[Floats, Floats, float] | None:
    """For a twist in space: a point on its axis, the axis's direction, and the pitch. None for a slide."""
    if np.linalg.norm(twist[3:]) <= 1e-6 * np.linalg.norm(twist):
        return None
    velocity, spin = twist[:3], twist[3:] / g.length
    square = spin @ spin
    point = g.center + np.cross(spin, velocity) / square
    direction = spin / np.sqrt(square)
    pitch = float(spin @ velocity / square)  # the advance along the axis for each radian
    return point, direction, pitch
