"""Problems for lesson 05."""

import math
from functools import partial

from .. import requirements, sketches
from ..dice import Dice, keep, rounded
from ..plane import arctan, bearing, minus, plus, polar, sin, tan, turned
from ..problem import Ask, Flaw, Problem
from ..registry import generator
from ..writing import added, tex

_BETTER_FINGER = Flaw(
    "the smaller angle was used",
    "Your angles are right. The larger angle determines the friction coefficient that is needed.",
)
_SAME_WAY = Flaw(
    "both angles are from d",
    "The direction from finger 1 to finger 0 is −d, so measure finger 1's angle from −d.",
)
_SINE = Flaw("a sine in place of a tangent", "Your angles are right. A cone's half-angle is arctan μ.")
_OPPOSITE = Flaw(
    "only one cone was tested",
    "The point straight above finger 0 is in the middle of its cone, but the line between the fingers must "
    "be inside finger 1's cone too.",
)


@generator("05", "The least friction", minutes=7)
def least_friction(dice: Dice) -> Problem:
    p0 = (-dice.number(20, 50), dice.signed(2, 25))
    p1 = (dice.number(20, 50), dice.signed(2, 25))
    d = minus(p1, p0)
    slope = arctan(d[1] / d[0])
    angles = dice.signed(5, 45, 5) % 360, 180 + dice.signed(5, 45, 5)
    n0, n1 = polar(1, angles[0]), polar(1, angles[1])
    # The signed angle from the line between the fingers to each normal, from −180° to 180°.
    off0 = (angles[0] - bearing(d) + 180) % 360 - 180
    off1 = angles[1] - 180 - slope
    theta0, theta1 = abs(off0), abs(off1)
    worst = max(theta0, theta1)
    reach = 0.3 * math.hypot(*d)
    mu = tan(worst)
    return Problem(
        statement=rf"""
            Finger 0 touches a part at ${tex(p0)}$ mm, and finger 1 at ${tex(p1)}$ mm. Their inward normals
            point {angles[0]:g}° and {angles[1]:g}° counter-clockwise from the x axis. Find the angles
            $\theta_0$ and $\theta_1$ of the antipodal test, and the friction coefficient $\mu$ above which
            the pinch is in force closure.""",
        givens={"points": (p0, p1), "angles": angles},
        picture=lambda: sketches.part(
            [plus(p, turned(n), side * reach) for p, n in [(p0, n0), (p1, n1)] for side in (1, -1)],
            "Two fingers on sloping faces, and their normals",
            [(p0, n0), (p1, n1)],
            arrows=[(p0, n0, "n0"), (p1, n1, "n1")],
        ),
        asks=[Ask("θ0", "degrees", 6, 42), Ask("θ1", "degrees", 6, 42), Ask("μ", "", 0.2, 0.9)],
        answer=(theta0, theta1, mu),
        solution=rf"""
            **The line.** From finger 0 to finger 1, $\mathbf d = {tex(d)}$ mm. It points at
            $\arctan({tex(d[1])} / {tex(d[0])}) = {tex(slope)}°$, so $-\mathbf d$ points at
            ${tex(180 + slope)}°$.

            **The angles.** Normal 0 points at ${tex(off0 + slope)}°$, if we count clockwise angles as
            negative. So

            $$\theta_0 = |{tex(off0 + slope)}° {added(-slope)}°| = {tex(theta0)}°, \qquad
            \theta_1 = |{angles[1]:g}° - {tex(180 + slope)}°| = {tex(theta1)}° .$$

            **The friction.** The line must be inside both cones, so the larger angle decides:
            $\mu > \tan {tex(worst)}° = {tex(mu)}$.""",
        slips=[
            _BETTER_FINGER.giving((theta0, theta1, tan(min(theta0, theta1)))),
            _SAME_WAY.giving((theta0, 180 - theta1, -tan(theta1))),
            _SINE.giving((theta0, theta1, sin(worst))),
        ],
    )


@generator("05", "The angle test", minutes=10)
def pinch_a_wedge(dice: Dice) -> Problem:
    length, left, right = dice.number(100, 180, 10), dice.number(15, 110, 5), dice.number(15, 110, 5)
    x0, mu = dice.number(10, length - 10), dice.number(0.12, 0.45, 0.01)
    slope = (right - left) / length
    tilt = arctan(abs(slope))
    cone = arctan(mu)
    above = left + slope * x0
    keep(2 * cone - tilt, 1.5, 4)
    keep(tilt - cone, 2)
    thin_end = -1 if slope > 0 else 1

    def reached(lean: float) -> float:
        """Where the top face meets a line from finger 0 that leans toward the thin end."""
        return x0 + thin_end * above * tan(lean) / (1 + abs(slope) * tan(lean))

    nearest, farthest = reached(tilt - cone), reached(cone)
    keep(abs(farthest - nearest), 1.6)
    keep(farthest, 5, length - 5)

    return Problem(
        statement=rf"""
            A wedge has its corners at ${{(0,\ 0)}}$, ${tex((length, 0))}$, ${tex((length, right))}$ and
            ${tex((0, left))}$ mm. Finger 0 touches its bottom face at $x = {x0:g}$ mm. Place finger 1 on the
            sloping top face, so that the pinch is in force closure with $\mu = {mu:g}$.""",
        givens={"length": length, "left": left, "right": right, "x0": x0, "mu": mu},
        picture=lambda: sketches.part(
            [(0, 0), (length, 0), (length, right), (0, left)],
            "A wedge with one finger under it",
            [((x0, 0), (0, 1))],
        ),
        asks=[Ask("finger 1's x", "mm", 1, 180)],
        answer=(rounded((nearest + farthest) / 2, 1),),
        solution=rf"""
            **The angles.** Each cone has the half-angle $\arctan {mu:g} = {tex(cone)}°$. The top face is
            tilted by $\arctan({tex(abs(right - left))} / {length:g}) = {tex(tilt)}°$.

            **The line.** Let the line between the fingers be tilted from the vertical by $\varphi$, toward
            the thin end. Then $\theta_0 = \varphi$ and $\theta_1 = {tex(tilt)}° - \varphi$. Both are inside
            the cones if ${tex(tilt - cone)}° < \varphi < {tex(cone)}°$.

            **The place.** Above finger 0, the wedge is ${tex(above)}$ mm thick. A distance $s$ toward the
            thin end, it is ${tex(above)} - {tex(abs(slope))}\,s$ thick, and $\tan\varphi$ is $s$ divided by
            that thickness. So

            $$s = \frac{{{tex(above)} \tan\varphi}}{{1 + {tex(abs(slope))} \tan\varphi}} ,$$

            which runs from ${tex(abs(nearest - x0))}$ to ${tex(abs(farthest - x0))}$ mm. Any $x$ between
            ${tex(min(nearest, farthest))}$ and ${tex(max(nearest, farthest))}$ mm gives force closure.""",
        slips=[_OPPOSITE.giving((x0,))],
        find_flaw=partial(
            requirements.flaw_in_wedge_pinch, length=length, left=left, slope=slope, x0=x0, cone=cone
        ),
    )
