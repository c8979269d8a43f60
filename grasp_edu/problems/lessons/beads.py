"""Problems for lesson 07, on a bead: its hull has two dimensions, so it can be drawn and measured by hand."""

import math
from collections.abc import Sequence
from functools import partial

from .. import requirements, sketches
from ..dice import Dice, keep, rounded, rounded_up
from ..plane import (
    HullSide,
    Pair,
    arccos,
    bead_epsilon,
    bearing,
    cos,
    cross,
    dot,
    hull_sides,
    minus,
    plus,
    polar,
    scaled,
)
from ..problem import Ask, Flaw, Problem
from ..registry import generator
from ..writing import table, tex

_D = r"$\mathbf d$"

_CORNER = Flaw(
    "a corner in place of a side",
    "That is the distance to the hull's nearest corner, but one of its sides passes nearer to the origin.",
)
_OTHER_SIDE = Flaw("not the nearest side", "That is right for one of the sides, but another is nearer.")
_TOUCH_POINT = Flaw(
    "the load is reversed",
    "The fingers must supply the opposite of the load. So the hardest load points away from the hull's "
    "nearest point.",
)
_POSITIVE = Flaw(
    "the sign of ε", "Your point is right. For a grasp that is not in force closure, ε is minus the distance."
)
_LINE = Flaw("a side's line in place of the side", "That point is on a side's line, but past the side's end.")
_AGAINST_THE_SUM = Flaw(
    "straight against the sum",
    "A push that is opposite to the sum of the other two gives force closure, but it leaves one side of "
    "the hull too near the origin. Both new sides must stay outside the ball.",
)


def _push(dice: Dice, degrees: float) -> Pair:
    x, y = polar(dice.number(4, 12), degrees)
    return rounded(x), rounded(y)


def _listed(pushes: Sequence[Pair]) -> str:
    *first, last = (rf"$\mathbf p_{index} = {tex(push)}$" for index, push in enumerate(pushes))
    return f"{', '.join(first)} and {last}"


@generator("07", "The ball in the hull", minutes=10)
def closed_bead(dice: Dice) -> Problem:
    start = dice.number(0, 359)
    pushes = [_push(dice, start + 120 * index + dice.number(-30, 30)) for index in range(3)]
    epsilon = bead_epsilon(pushes)
    sides = hull_sides(pushes)
    keep(epsilon, 0.8)
    nearest, second, _ = sorted(sides, key=lambda side: side.distance)
    keep(second.distance / epsilon, 1.1)

    def touching(spot: Pair) -> tuple[float, float, float]:
        """The answer if the ball touched the hull at this spot: ε, and the hardest load's direction."""
        distance = math.hypot(*spot)
        return distance, *scaled(spot, -1 / distance)

    _, x, y = touching(nearest.foot)
    crosses = [abs(cross(side.start, side.along)) for side in sides]
    rows = [
        (side.name, side.along, area, math.hypot(*side.along), math.hypot(*side.foot))
        for side, area in zip(sides, crosses, strict=True)
    ]
    heads = ["Side", _D, r"Size of $\mathbf p \times \mathbf d$", r"Length of $\mathbf d$", "Distance"]
    return Problem(
        statement=rf"""
            A bead has the pushes {_listed(pushes)}, and its grasp is in force closure. Find its
            $\varepsilon$, and the direction of the load that it finds hardest to resist, as a unit
            vector.""",
        givens={"pushes": pushes},
        picture=lambda: sketches.bead(pushes, "Three pushes on a bead"),
        asks=[Ask("ε", "", 0.8, 7), Ask("the load's x", "", 0.1, 1), Ask("the load's y", "", 0.1, 1)],
        answer=(epsilon, x, y),
        solution=rf"""
            **The nearest side.** The hull is a triangle. A side that runs from $\mathbf p$ along $\mathbf d$
            is $|\mathbf p \times \mathbf d| / |\mathbf d|$ from the origin, just as a lever arm is a moment
            divided by a force.

            {table(heads, rows)}

            The ball first touches the side from {nearest.name}, so $\varepsilon = {tex(epsilon)}$.

            **The hardest load.** That side's outward unit normal is perpendicular to ${tex(nearest.along)}$,
            and is ${tex((-x, -y))}$. The fingers are weakest in that direction. They must supply the opposite
            of a load, so the hardest load points along ${tex((x, y))}$.""",
        slips=[
            _TOUCH_POINT.giving((epsilon, -x, -y)),
            _OTHER_SIDE.giving(touching(second.foot)),
            _CORNER.giving(touching(min(pushes, key=lambda push: dot(push, push)))),
        ],
    )


@generator("07", "Outside the hull", minutes=10)
def open_bead(dice: Dice) -> Problem:
    start = dice.number(0, 359)
    pushes = [_push(dice, start + turn) for turn in (0, dice.number(25, 60), dice.number(85, 140))]
    sides = hull_sides(pushes)
    corner = min(pushes, key=lambda push: dot(push, push))
    keep(abs(cross(sides[0].along, sides[1].along)), 15)
    nearest = min(sides, key=lambda side: side.distance)
    keep(math.hypot(*corner) / nearest.distance, 1.03)
    point = nearest.nearest
    epsilon = bead_epsilon(pushes)
    # A common mistake measures to a side's line, so some line must pass nearer than the hull does.
    other_feet = [side.foot for side in sides if side is not nearest]
    line = min(other_feet, key=lambda foot: rounded(dot(foot, foot), 6))
    keep(math.hypot(*line) / nearest.distance, 0.1, 0.95)
    rows = [(side.name, side.along, side.share, side.nearest, side.distance) for side in sides]
    return Problem(
        statement=rf"""
            A bead has the pushes {_listed(pushes)}, and its grasp is not in force closure. Find the point of
            their hull that is nearest to the origin, and the signed $\varepsilon$.""",
        givens={"pushes": pushes},
        picture=lambda: sketches.bead(pushes, "Three pushes on a bead, all to one side"),
        asks=[Ask("x", "", 0.4, 10), Ask("y", "", 0.4, 10), Ask("ε", "", 1, 10)],
        answer=(*point, epsilon),
        solution=rf"""
            The side that runs from $\mathbf p$ along $\mathbf d$ holds the points $\mathbf p + s\,\mathbf d$,
            for $s$ from 0 to 1. Its line is nearest to the origin where that point is perpendicular to
            $\mathbf d$, at $s = -\mathbf p \cdot \mathbf d / |\mathbf d|^2$. If that value of $s$ is not
            between 0 and 1, the nearest point of the side is one of its ends.

            {table(["Side", _D, "$s$", "Nearest point", "Distance"], rows)}

            The nearest point of the whole hull is ${tex(point)}$. The origin is outside the hull, so
            $\varepsilon$ is minus the distance: ${tex(epsilon)}$.""",
        slips=[
            _POSITIVE.giving((*point, -epsilon)),
            _CORNER.giving((*corner, -math.hypot(*corner))),
            _LINE.giving((*line, -math.hypot(*line))),
        ],
    )


@generator("07", "The ball in the hull", minutes=13)
def third_push(dice: Dice) -> Problem:
    start = dice.number(0, 359)
    pushes = [_push(dice, start), _push(dice, start + dice.number(80, 130))]
    target = dice.number(1.5, 4, 0.1)
    given_side = HullSide("0 to 1", pushes[0], minus(pushes[1], pushes[0]))
    keep(given_side.distance / target, 1.1)
    sizes = [math.hypot(*push) for push in pushes]
    angles = [bearing(push) for push in pushes]
    turns = [arccos(target / size) for size in sizes]
    # At best, the two new sides are tangent to the ball. They touch it at the angles first and first + gap.
    first = (angles[1] + turns[1]) % 360
    gap = (angles[0] - turns[0] - first) % 360
    keep(gap, 70, 145)
    shortest = target / cos(gap / 2)
    middle = (first + gap / 2) % 360
    most = rounded_up(1.12 * shortest, 0.1)
    x, y = polar((shortest + most) / 2, middle)
    example = (rounded(x, 2), rounded(y, 2))
    total = plus(pushes[0], pushes[1])
    against = scaled(total, -0.995 * most / math.hypot(*total))
    keep(bead_epsilon([*pushes, against]) / target, 0.1, 0.97)

    return Problem(
        statement=rf"""
            A bead has the pushes {_listed(pushes)}. Add a third push, of length at most {most:g}, so that
            $\varepsilon$ is at least {target:g}. Start by drawing the ball that must fit inside the hull.""",
        givens={"pushes": pushes, "most": most, "target": target},
        picture=lambda: sketches.bead(pushes, "Two pushes on a bead", reach=most),
        asks=[Ask("the push's x", "", 0.05, 15), Ask("the push's y", "", 0.05, 15)],
        answer=example,
        solution=rf"""
            Draw the ball of radius {target:g}. The side from 0 to 1 is ${tex(given_side.distance)}$ from the
            origin, so it does not cut the ball. The two new sides must not cut it either, and at best they
            are tangent to it.

            **Where they touch the ball.** A line from a push of length $\ell$ touches the ball at the angle
            $\arccos({target:g} / \ell)$ from that push. Push 0 has length ${tex(sizes[0])}$ and points at
            ${tex(angles[0])}°$, so turn clockwise from it by ${tex(turns[0])}°$. Push 1 has length
            ${tex(sizes[1])}$ and points at ${tex(angles[1])}°$, so turn counter-clockwise from it by
            ${tex(turns[1])}°$. The two points of tangency are at ${tex((first + gap) % 360)}°$ and
            ${tex(first)}°$, which are ${tex(gap)}°$ apart.

            **Where they meet.** The lines cross midway between those directions, at ${tex(middle)}°$, and
            ${target:g} / \cos {tex(gap / 2)}° = {tex(shortest)}$ from the origin. That is the shortest
            push that works. Choose a slightly longer push in the same direction, but no longer than
            {most:g}. One such push is ${tex(example)}$.""",
        slips=[_AGAINST_THE_SUM.giving(against)],
        find_flaw=partial(requirements.flaw_in_push, pushes=pushes, most=most, target=target),
    )
