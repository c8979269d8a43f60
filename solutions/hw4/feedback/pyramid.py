"""The right answer and the common mistakes of question 1."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.checks.cases import unit
from grasp_edu.checks.teacher import mistake_maker
from grasp_edu.feedback import CommonMistake


def _farthest_axis(n: Floats) -> int:
    return int(np.abs(n).argmin())


def answer(
    point: Floats,
    normal: Floats,
    mu: float,
    edges: int,
    *,
    unit_normal: Callable[[Floats], Floats] = unit,
    axis: Callable[[Floats], int] = _farthest_axis,
    tangent: Callable[[Floats, Floats], Floats] = lambda helper, n: unit(np.cross(helper, n)),
    second_from_given_normal: bool = False,
    second_without_mu: bool = False,
    angles: Callable[[int], Floats] = lambda edges: 2 * np.pi * np.arange(edges) / edges,
    edge: Callable[[Floats, float, Floats], Floats] = lambda n, mu, t: n + mu * t,
    moment: Callable[[Floats, Floats, Floats], Any] = lambda r, f, _n: np.cross(r, f),
    shift: int = 0,
) -> Floats:
    n, turns = unit_normal(normal), angles(edges)[:, None]
    first = tangent(np.eye(3)[axis(n)], n)
    second = np.cross(normal if second_from_given_normal else n, first)
    if second_without_mu:
        second /= mu
    forces = edge(n, mu, np.cos(turns) * first + np.sin(turns) * second)
    moments = np.broadcast_to(moment(point, forces, n), forces.shape)
    return np.roll(np.hstack([forces, moments]), shift, axis=1)


def _spared_one_way(usual: int) -> Callable[[Floats], int]:
    return lambda n: usual if n[usual] < 0.9 else usual - 1


def _switching(usual: int, spare: int) -> Callable[[Floats], int]:
    return lambda n: usual if abs(n[usual]) < 0.9 else spare


def _in_the_xy_plane(point: Floats, normal: Floats, mu: float, edges: int) -> Floats:
    turns = 2 * np.pi * np.arange(edges) / edges
    forces = unit(normal) + mu * np.column_stack([np.cos(turns), np.sin(turns), np.zeros(edges)])
    return np.hstack([forces, np.cross(point, forces)])


_VANISHES = (
    "a tangent vanishes",
    (
        "A cross product of parallel vectors is zero. Take the cross product with a helper axis whose "
        "direction is far from both n and −n."
    ),
)
_SHORT = (
    "a tangent is not a unit vector",
    "A cross product of unit vectors is shorter than 1, unless they are perpendicular.",
)

mistake = mistake_maker(answer)

MISTAKES = [
    *[mistake(*_VANISHES, axis=lambda _, fixed=fixed: fixed) for fixed in range(3)],
    mistake(*_SHORT, tangent=np.cross),
    *[mistake(*_SHORT, tangent=np.cross, axis=_switching(*axes)) for axes in [(0, 1), (2, 0), (2, 1)]],
    mistake(
        "the tangent works only for horizontal normals",
        "(−ny, nx, 0) is a unit vector only if nz is 0. Take a cross product with an axis, and normalise it.",
        tangent=lambda _, n: np.array([-n[1], n[0], 0]),
    ),
    mistake(
        "the normal is not made a unit vector", "Divide it by its length first.", unit_normal=lambda n: n
    ),
    mistake(
        "the first edge appears twice",
        "The angles 0 and 2π are one direction. Give np.linspace endpoint=False.",
        angles=lambda edges: np.linspace(0, 2 * np.pi, edges),
    ),
    mistake(
        "the angles are in degrees",
        "np.cos and np.sin take radians.",
        angles=lambda edges: 360 * np.arange(edges) / edges,
    ),
    mistake(
        "the edges go only half way round",
        "A whole turn is 2π.",
        angles=lambda edges: np.pi * np.arange(edges) / edges,
    ),
    mistake(
        "the edges are scaled to length 1",
        "The normal component of an edge must be 1, so the edge's length is greater than 1.",
        edge=lambda n, mu, t: unit(n + mu * t),
    ),
    mistake(
        "the cone's angle is used for mu",
        "The tangential force is mu times the normal force. arctan(mu) is the angle between an edge and the "
        "normal.",
        edge=lambda n, mu, t: n + np.arctan(mu) * t,
    ),
    mistake(
        "the cone's angle is used for mu",
        "mu is a ratio of forces, not an angle, so do not apply tan to it.",
        edge=lambda n, mu, t: n + np.tan(mu) * t,
    ),
    mistake(
        "mu scales the normal force",
        "mu must multiply the tangential component instead.",
        edge=lambda n, mu, t: mu * n + t,
    ),
    mistake(
        "mu is left out",
        "mu must multiply the tangential component of each edge.",
        edge=lambda n, _mu, t: n + t,
    ),
    mistake("the edges pull", "The normal already points into the object.", edge=lambda n, mu, t: mu * t - n),
    mistake(
        "the moments have the opposite sign",
        "The moment is r × f, not f × r.",
        moment=lambda r, f, _: np.cross(f, r),
    ),
    mistake(
        "the moments leave out friction",
        "Each edge has its own moment, r × f, not r × n.",
        moment=lambda r, _, n: np.cross(r, n),
    ),
    mistake(
        "the moments are scaled",
        "Do not divide them by a length.",
        moment=lambda r, f, _: np.cross(unit(r), f),
    ),
    mistake(
        "the moments are in N·mm", "Keep the point in metres.", moment=lambda r, f, _: np.cross(1000 * r, f)
    ),
    mistake(
        "the moments are 1,000 times too small",
        "The point is in metres already.",
        moment=lambda r, f, _: np.cross(r / 1000, f),
    ),
    mistake("the moment comes first", "In this course a wrench is the force, then the moment.", shift=3),
    *[mistake(*_VANISHES, axis=_spared_one_way(usual)) for usual in range(3)],
    mistake(
        "the second tangent has the normal's length",
        "Build it from the unit normal.",
        second_from_given_normal=True,
    ),
    mistake(
        "mu scales only one tangent",
        "Put brackets around the sum of the two tangential terms.",
        second_without_mu=True,
    ),
    CommonMistake(
        "the tangents are always x and y", "Both must be perpendicular to the normal.", _in_the_xy_plane
    ),
]
TOGETHER = 2
NO_CREDIT = ["the tangent works only for horizontal normals", "the tangents are always x and y"]
