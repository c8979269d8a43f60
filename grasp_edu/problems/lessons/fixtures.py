"""Problems for lesson 06."""

from functools import partial

from .. import requirements, sketches
from ..dice import Dice, keep, rounded
from ..plane import NORMALS, Block, Pair, cross, minus, polar
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, cross_text, tex

_SWAPPED = Flaw("the lower pins are swapped", "Swap your first two numbers, and check each pin's lever arm.")
_NO_SIDE_MOMENTS = Flaw(
    "the sideways forces' moments are missing",
    "The clamp and pin 2 push sideways at different heights, so together they have a moment.",
)
_SINE_FOR_COSINE = Flaw("sine and cosine are swapped", "The clamp's angle is measured from the horizontal.")


@generator("06", "The escape region", minutes=9)
def free_centre(dice: Dice) -> Problem:
    width, height = dice.number(60, 150, 10), dice.number(60, 150, 10)
    x0, y1, share = dice.number(10, width - 10), dice.number(10, height - 10), dice.number(0.15, 0.85, 0.05)
    points: list[Pair] = [(x0, 0), (0, y1), (share * width, (1 - share) * height)]
    normals: list[Pair] = [(0, 1), (1, 0), (-height, -width)]
    # The three pins' lines bound a right-angled triangle, whose square corner is (x0, y1).
    moment = cross(minus(points[2], (x0, y1)), normals[2])
    sense = 1 if moment > 0 else -1
    x_end, y_end = x0 - moment / width, y1 + moment / height
    keep(abs(x_end - x0), 6, 18)
    keep(abs(y_end - y1), 6, 18)
    center = rounded((2 * x0 + x_end) / 3), rounded((2 * y1 + y_end) / 3)
    words = requirements.SENSES
    return Problem(
        statement=rf"""
            A plate has its corners at ${{(0,\ 0)}}$, ${tex((width, 0))}$ and ${tex((0, height))}$ mm.
            Frictionless pins 0, 1 and 2 touch it at ${tex(points[0])}$, ${tex(points[1])}$ and
            ${tex(points[2])}$ mm. Find a centre about which it can start to turn, and the direction (the
            sense) of that turn: 1 for counter-clockwise, or −1 for clockwise.""",
        givens={"width": width, "height": height, "points": points},
        picture=lambda: sketches.part(
            [(0, 0), (width, 0), (0, height)],
            "A triangular plate with a pin on each side",
            list(zip(points, normals, strict=True)),
        ),
        asks=[Ask("x", "mm", 1, 160), Ask("y", "mm", 1, 160), Ask("sense", "", 1, 1)],
        answer=(*center, sense),
        solution=rf"""
            **Draw the line of each pin's normal.** Pin 0's line is $x = {x0:g}$, and pin 1's is $y = {y1:g}$.
            Pin 2's runs through ${tex(points[2])}$ along ${tex(normals[2])}$, perpendicular to the sloping
            side. It crosses the other two at ${tex((x0, y_end))}$ and ${tex((x_end, y1))}$. With
            ${tex((x0, y1))}$, those are the corners of a small triangle.

            **Look along each normal.** That triangle is on the {"left" if sense > 0 else "right"} of all
            three pins, so each allows a {words[sense]} turn about any point in it, such as ${tex(center)}$.
            No point is on the {"right" if sense > 0 else "left"} of all three, so the plate cannot
            turn {words[-sense]}.""",
        slips=[requirements.OTHER_SENSE.giving((*center, -sense))],
        find_flaw=partial(requirements.flaw_in_turn, points=points, normals=normals),
    )


@generator("06", "Counting the pins", minutes=9)
def clamped_nest(dice: Dice) -> Problem:
    block = Block.draw(dice)
    corner = block.outline[2]
    inside = block.width / 2 - 5
    x0, x1 = -dice.number(15, inside, 5), dice.number(15, inside, 5)
    side = block.point_on("left", dice)
    size, angle = dice.number(20, 200, 5), dice.number(20, 70, 5)

    def pushes(angle: float, sideways: bool = True) -> Numbers:
        across, down = polar(size, angle)
        needed = corner[0] * down  # the moment that pins 0 and 1 must supply
        if sideways:
            needed -= (corner[1] - side[1]) * across
        second = (needed - x0 * down) / (x1 - x0)
        return down - second, second, across

    n0, n1, n2 = pushes(angle)
    keep(min(n0, n1), 0.1 * (n0 + n1))
    clamp = polar(-size, angle)
    pins = [(x0, -corner[1]), (x1, -corner[1]), side]
    return Problem(
        statement=rf"""
            A {block} block is centred on the origin, in a frictionless fixture. Pins 0 and 1 are under it,
            at $x = {tex(x0)}$ and ${tex(x1)}$ mm. Pin 2 is on its left face, at $y = {tex(side[1])}$ mm. A
            clamp on the top right corner pushes down and to the left with {size:g} N, at {angle:g}° below
            the horizontal. Find the normal forces $N_0$, $N_1$ and $N_2$ of the pins that balance it. If
            all are above zero, the four forces are the coefficients that prove form closure.""",
        givens={"block": block, "x0": x0, "x1": x1, "y2": side[1], "size": size, "angle": angle},
        picture=lambda: sketches.part(
            block.outline,
            "A block on three pins, with a clamp on its top right corner",
            list(zip([*pins, corner], [(0, 1), (0, 1), NORMALS["left"], clamp], strict=True)),
            arrows=[(corner, clamp, "clamp")],
        ),
        asks=[Ask(f"N{pin}", "N", 2, 200) for pin in range(3)],
        answer=(n0, n1, n2),
        solution=rf"""
            **The clamp's force** is $-{size:g}\,(\cos {angle:g}°,\ \sin {angle:g}°) = {tex(clamp)}$ N. Its
            moment about the origin is ${cross_text(corner, clamp)} = {tex(cross(corner, clamp))}$ N·mm.

            **The forces cancel** if $N_2 = {tex(n2)}$ N and $N_0 + N_1 = {tex(n0 + n1)}$ N.

            **The moments cancel** if

            $${tex(x0)} N_0 + {tex(x1)} N_1 {added(-side[1])} N_2 {added(cross(corner, clamp))} = 0 .$$

            Substitute $N_2$, and $N_0 = {tex(n0 + n1)} - N_1$. That leaves ${tex(x1 - x0)} N_1 =
            {tex((x1 - x0) * n1)}$, so $N_1 = {tex(n1)}$ N and $N_0 = {tex(n0)}$ N. No pin has to pull, and
            the block has form closure.""",
        slips=[
            _SWAPPED.giving((n1, n0, n2)),
            _NO_SIDE_MOMENTS.giving(pushes(angle, sideways=False)),
            _SINE_FOR_COSINE.giving(pushes(90 - angle)),
        ],
    )
