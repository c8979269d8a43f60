"""Problems for lesson 12."""

import math
from functools import partial

from .. import flaws, requirements, sketches
from ..dice import Dice, keep, rounded
from ..plane import cos, sin, tan
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import tex

_SWAPPED = Flaw("the sides are swapped", "The side a lies across the jaws, along x, and b is the height.")
_NO_TIP = Flaw(
    "the fingertip's length is missing",
    "That treats the fingertip as a point. A fingertip of length h leaves a smaller range.",
)
_WHOLE_RANGE = Flaw(
    "the whole range",
    "That is the whole range, from one end to the other. Δx and Δy are measured from the centre.",
)
_ONE_AT_A_TIME = Flaw(
    "the errors were taken one at a time",
    "That allows for the larger error alone. Both errors can occur at once, and their effects add.",
)


@generator("12", "The side grasp", minutes=8)
def side_room(dice: Dice) -> Problem:
    a, b = dice.number(100, 240, 10), dice.number(100, 240, 10)
    tip, angle = dice.number(10, 50, 2), dice.signed(5, 30)
    opening = 1.5 * a

    def room(a: float = a, b: float = b, tip: float = tip, angle: float = angle) -> Numbers:
        dy = (b * cos(angle) - a * abs(sin(angle)) - tip) / 2
        return dy, (opening - a / cos(angle) - tip * abs(tan(angle))) / 2

    dy, dx = room()
    keep(dy, 0)
    # A sloping face must not meet a tip before the body has risen by dy.
    keep(dx - dy * abs(tan(angle)), 1)
    return Problem(
        statement=rf"""
            A satellite is $a = {a:g}$ mm wide and $b = {b:g}$ mm tall. It is turned by $\theta =
            {tex(angle)}°$ between flat fingertips, which are {tip:g} mm long and start {opening:g} mm apart.
            How far from the centre may it be along $y$, and still be captured? And how far along $x$, at $y =
            0$?""",
        givens={"a": a, "b": b, "tip": tip, "angle": angle, "opening": opening},
        picture=lambda: sketches.jaws(a, b, tip, "side", (0, 0, angle)),
        asks=[Ask("Δy", "mm", 10, 120), Ask("Δx", "mm", 5, 60)],
        answer=(dy, dx),
        solution=rf"""
            **Along $y$,** no corner may enter the zone. That leaves half of
            $b\cos\theta - a\,|\sin\theta| - h$:

            $$\Delta y = \frac{{{tex(b * cos(angle))} - {tex(a * abs(sin(angle)))} - {tip:g}}}{{2}} =
            {tex(dy)} \text{{ mm}}.$$

            **Along $x$,** the turned body is wider, and its faces slope across the tips. That leaves half of
            $D - a/\cos\theta - h\,|\tan\theta|$:

            $$\Delta x = \frac{{{opening:g} - {tex(a / cos(angle))} - {tex(tip * abs(tan(angle)))}}}{{2}} =
            {tex(dx)} \text{{ mm}}.$$""",
        slips=[
            _SWAPPED.giving(room(a=b, b=a)),
            _NO_TIP.giving(room(tip=0)),
            _WHOLE_RANGE.giving((2 * dy, 2 * dx)),
            flaws.DEGREES_AS_RADIANS.giving(room(angle=math.degrees(angle))),
        ],
    )


@generator("12", "The corner grasp", minutes=11)
def size_the_vees(dice: Dice) -> Problem:
    a, shift, angle = dice.number(100, 240, 5), dice.number(1, 8, 0.5), dice.number(0.5, 4, 0.5)
    r = a / math.sqrt(2)
    lift = r * sin(angle)
    stray = shift + lift
    shortest = 2 * math.sqrt(2) * stray
    narrowest = 2 * (stray + r * cos(angle))
    longest, widest = shortest + 2, narrowest + 4

    example = rounded((shortest + longest) / 2, 1), rounded((narrowest + widest) / 2)
    return Problem(
        statement=rf"""
            A corner grasp must capture a square satellite with {a:g} mm sides. The arm centres it along
            $x$, but may have an error of {shift:g} mm along $y$ and of {angle:g}° in angle, both at once.
            Choose the fingertips' length $h$ and the jaws' opening $D$. Space is short, so $h$ may be at
            most 2 mm more than the least value that works, and $D$ at most 4 mm more.""",
        givens={"a": a, "shift": shift, "angle": angle},
        picture=lambda: sketches.jaws(a, a, 0.15 * a, "corner", (0, shift, angle)),
        asks=[Ask("h", "mm", 4, 70), Ask("D", "mm", 100, 400)],
        answer=example,
        solution=rf"""
            **The worse corner.** It is $r = {a:g} / \sqrt2 = {tex(r)}$ mm from the centre, so the turn lifts
            it by $r \sin {angle:g}° = {tex(lift)}$ mm. With the shift, it is ${tex(stray)}$ mm from the
            axis.

            **It must not pass the end of a leg.** So $w = h / (2\sqrt2)$ must be at least that distance, and
            $h \ge {tex(shortest)}$ mm.

            **It must not hit a leg.** So $D/2 - r\cos\theta$ must also be at least that distance, and $D \ge
            2\,({tex(stray)} + {tex(r * cos(angle))}) = {tex(narrowest)}$ mm.

            Add a little to each, but no more than 2 mm to $h$ and 4 mm to $D$.""",
        slips=[_ONE_AT_A_TIME.giving((math.sqrt(8) * max(shift, lift), 2 * (max(shift, lift) + r)))],
        find_flaw=partial(requirements.flaw_in_vees, tips=(shortest, longest), openings=(narrowest, widest)),
    )
