"""Problems for lesson 11."""

import math
from functools import partial

from .. import requirements, sketches
from ..dice import Dice, keep, rounded
from ..plane import NORMALS, Block, sin
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, tex

_TWICE = Flaw(
    "K is twice too large",
    "K is (a² − b²) / (2b). Check the 2, and that a and b are half of the width and the height.",
)
_NO_ROOT = Flaw(
    "the square root is missing", "Your K is right. The gap equals K θ², so θ needs a square root."
)
_BOTH_GAPS = Flaw(
    "the two gaps were added",
    "The top and the bottom approach their walls at the same time, so use one gap, and not the sum of "
    "the two.",
)
_LARGEST_CAGED = Flaw(
    "sized for the largest disc",
    "That is the limit for the largest disc. The smallest disc escapes from a smaller ring.",
)
_ONE_GAP = Flaw(
    "only one gap was counted",
    "The part can shift until both contacts of a pair touch, so the total clearance of a pair is 2c.",
)
_SENSES = Flaw(
    "the senses are swapped", "Swap your two angles. A contact blocks the turn that opposes its moment."
)


@generator("11", "Curvature", minutes=7)
def ellipse_in_a_pocket(dice: Dice) -> Problem:
    b = dice.number(12, 40)
    a, microns = b + dice.number(6, 30), dice.number(5, 60)
    keep(microns / 1000 / b, most=0.003)

    def turn(growth: float, gap: float = microns / 1000) -> Numbers:
        return growth, math.degrees(math.sqrt(gap / growth))

    growth, degrees = turn((a**2 - b**2) / (2 * b))

    def picture() -> "sketches.Scene":
        scene = sketches.part(sketches.oval(a, b), "An ellipse in a pocket with four flat walls")
        scene.patch(
            Block(2 * a + 3 * scene.pixel, 2 * b + 3 * scene.pixel).outline, None, stroke="hull", width=3
        )
        return scene

    return Problem(
        statement=rf"""
            An ellipse is {2 * a:g} mm wide and {2 * b:g} mm tall. It lies in a pocket with four flat
            walls, and the top and bottom walls each have a clearance of {microns:g} µm. To first order it
            is free to spin. If it is turned by a small angle $\theta$, in radians, its top rises by about
            $K\theta^2$. Find $K$, and how far the ellipse can really turn in one direction.""",
        givens={"width": 2 * a, "height": 2 * b, "microns": microns},
        picture=picture,
        asks=[Ask("K", "mm/rad²", 5, 70), Ask("turn", "degrees", 0.5, 5)],
        answer=(growth, degrees),
        solution=rf"""
            **The rise.** The semi-axes are $a = {a:g}$ and $b = {b:g}$ mm. So

            $$K = \frac{{a^2 - b^2}}{{2b}} = \frac{{{a**2:g} - {b**2:g}}}{{{2 * b:g}}} = {tex(growth)}
            \text{{ mm}}.$$

            **The turn.** The bottom falls as fast as the top rises, so shifting the ellipse does not let
            it turn farther. It stops when $K\theta^2$ equals one gap: $\theta =
            \sqrt{{{tex(microns / 1000)} / {tex(growth)}}} = {tex(math.radians(degrees))}$ rad, which is
            ${tex(degrees)}°$.""",
        slips=[
            _TWICE.giving(turn(2 * growth)),
            _BOTH_GAPS.giving(turn(growth, 2 * microns / 1000)),
            _NO_ROOT.giving((growth, math.degrees(microns / 1000 / growth))),
        ],
    )


@generator("11", "Cages", minutes=9)
def cage_for_all(dice: Dice) -> Problem:
    smallest = dice.number(8, 60, 0.5)
    largest, room = smallest + dice.number(1, 40, 0.5), dice.number(1, 6, 0.5)
    least = largest + room

    def limit(pins: float, radius: float = smallest) -> float:
        return radius / sin(180 / pins)

    pins = next(pins for pins in range(3, 100) if rounded(limit(pins) - least, 6) > 0)
    keep(pins, 4, 9)
    keep(limit(pins) - least, 0.6, 3)
    keep(least - limit(pins - 1), 0.3)

    def picture() -> "sketches.Scene":
        scene = sketches.part(sketches.oval(largest, largest), "The largest disc and the smallest")
        scene.patch(sketches.oval(smallest, smallest), None, stroke="ink", dashed=True)
        scene.label((0, 0), "smallest", size=13)
        scene.label((0, largest), "largest", shift=(0, 11), size=13)
        return scene

    return Problem(
        statement=rf"""
            A gripper lowers thin pins, evenly spaced on a ring, round a disc. The discs' radii run from
            {smallest:g} to {largest:g} mm. So that no pin lands on a disc, the ring's radius must be at least
            {room:g} mm more than the largest disc's. Choose the fewest pins that can cage every disc, and a
            radius $R$ for their ring.""",
        givens={"smallest": smallest, "largest": largest, "room": room},
        picture=picture,
        asks=[Ask("pins", "", 3, 9), Ask("R", "mm", 5, 120)],
        answer=(pins, rounded((least + limit(pins)) / 2, 1)),
        solution=rf"""
            **The largest disc** needs $R \ge {largest:g} + {room:g} = {least:g}$ mm.

            **The smallest disc** escapes most easily. It is caged while $R < {smallest:g} / \sin(180° / n)$.
            With {pins - 1} pins, that limit is ${tex(limit(pins - 1))}$ mm, which is too small. With {pins},
            it is ${tex(limit(pins))}$ mm.

            So take {pins} pins, and any $R$ from ${least:g}$ up to ${tex(limit(pins))}$ mm.""",
        slips=[_LARGEST_CAGED.giving((pins, limit(pins, largest)))],
        find_flaw=partial(
            requirements.flaw_in_cage, smallest=smallest, largest=largest, room=room, fewest=pins
        ),
    )


@generator("11", "The set of poses", minutes=12)
def play_in_a_fixture(dice: Dice) -> Problem:
    block = Block.draw(dice)
    faces = ["bottom", "right", "top", "left"]
    points = [block.point_on(face, dice) for face in faces]
    microns = dice.number(20, 200, 5)
    (x0, _), (_, y1), (x2, _), (_, y3) = points
    upright, level = x0 - x2, y1 - y3
    keep(-upright * level, 1)  # the two pairs block opposite turns, so the part is held
    keep(min(abs(upright), abs(level)), 10)
    gap = microns / 1000
    left = math.degrees(2 * gap / -min(upright, level))  # counter-clockwise
    right = math.degrees(2 * gap / max(upright, level))  # clockwise
    pairs = ("0 and 2", "1 and 3") if upright < 0 else ("1 and 3", "0 and 2")
    return Problem(
        statement=rf"""
            A block is centred on the origin. Frictionless contacts 0 to 3 face its bottom, right, top and
            left, at ${tex(points[0])}$, ${tex(points[1])}$, ${tex(points[2])}$ and ${tex(points[3])}$ mm.
            Each contact has a clearance of {microns:g} µm. The block may shift as it turns. To first
            order, how far can it turn counter-clockwise, and how far clockwise? Give both as positive
            angles.""",
        givens={"points": points, "microns": microns},
        picture=lambda: sketches.part(
            block.outline,
            "A block with a contact on each side",
            [(point, NORMALS[face]) for point, face in zip(points, faces, strict=True)],
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask("counter-clockwise turn", "degrees", 0.08, 2), Ask("clockwise turn", "degrees", 0.08, 2)],
        answer=(left, right),
        solution=rf"""
            Shift the block by ${{(x, y)}}$ mm and turn it by $\theta$ radians. No gap may become negative,
            and each starts at $c = {tex(gap)}$ mm.

            **Contacts 0 and 2** require $y {added(x0)}\,\theta + c \ge 0$ and $-y {added(-x2)}\,\theta + c
            \ge 0$. Add them, and $y$ cancels: ${tex(upright)}\,\theta + {tex(2 * gap)} \ge 0$.

            **Contacts 1 and 3** require $-x {added(y1)}\,\theta + c \ge 0$ and $x {added(-y3)}\,\theta + c
            \ge 0$. Their sum is ${tex(level)}\,\theta + {tex(2 * gap)} \ge 0$.

            So contacts {pairs[0]} stop a counter-clockwise turn at ${tex(math.radians(left))}$ rad, or
            ${tex(left)}°$. Contacts {pairs[1]} stop a clockwise one at ${tex(math.radians(right))}$ rad, or
            ${tex(right)}°$.""",
        slips=[_ONE_GAP.giving((left / 2, right / 2)), _SENSES.giving((right, left))],
    )
