"""Problems for lesson 16."""

import math

from ..._constants import GRAVITY
from .. import flaws, sketches
from ..dice import Dice, keep
from ..plane import NORMALS, Block
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import tex

_NO_FRICTION = Flaw(
    "friction is missing", "That is where a block with no friction stops. Friction stops it sooner."
)
_SLOPE = Flaw("the line's slope is given", "That angle is φ + α, the slope of the fingers' line. Subtract α.")
_LINE_FIXED = Flaw(
    "the fingers' line is kept still",
    "That assumes that the line between the fingers keeps its initial slope. The line becomes steeper as "
    "the jaws close.",
)
_ONE_JAW = Flaw(
    "one finger's travel is given",
    "Your turn is right. But both fingers advance, so give the sum of their two distances.",
)
_NO_WEIGHT = Flaw(
    "the weight is missing",
    "That uses all of the friction for the shake. The friction must carry the weight too.",
)
_TOP = Flaw(
    "the weight helps",
    "That is for the top of the motion, where the load is smallest. At the bottom, the load is m(g + a).",
)
_FREQUENCY = Flaw(
    "the frequency is not in radians", "Your acceleration is right. But it is A(2πf)², and you used Af²."
)
_SWAPPED = Flaw(
    "the two models are swapped",
    "Give the linear approximation first. It is the more conservative of the two, so it allows the smaller "
    "moment.",
)
_NO_ROOT = Flaw(
    "the square root is missing",
    "Your first number is right. In the ellipsoidal approximation, take the square root.",
)
_SPENT = Flaw(
    "the fraction that carries the weight is used",
    "That uses the fraction of the friction that carries the weight. The moment can use only the "
    "remaining fraction.",
)


@generator("16", "Where does it stop?", minutes=8)
def reseating_turn(dice: Dice) -> Problem:
    width, offset, mu = dice.number(50, 120), dice.number(16, 70), dice.number(0.1, 0.45, 0.01)
    keep(offset / width, mu + 0.1, 0.7)
    alpha = math.atan(mu)
    height = offset + 30
    line = width / math.cos(alpha)
    slope = math.asin(offset / line)

    def stopped_at(turn: float) -> Numbers:
        return math.degrees(turn), width - (width - offset * math.sin(turn)) / math.cos(turn)

    turn, closing = stopped_at(slope - alpha)
    return Problem(
        statement=rf"""
            Two fingers on horizontal rails close slowly on a block that is {width:g} mm wide. Finger 1's rail
            is {offset:g} mm above finger 0's, and $\mu = {mu:g}$. There is no gravity, and the fingers stay
            on their faces. By what angle does the block turn before it is held? By how much does the
            horizontal distance between the fingers shrink?""",
        givens={"width": width, "offset": offset, "mu": mu},
        picture=lambda: sketches.part(
            Block(width, height).outline,
            "A block between a low finger on the left and a high one on the right",
            [((-width / 2, -offset / 2), NORMALS["left"]), ((width / 2, offset / 2), NORMALS["right"])],
        ),
        asks=[Ask("turn", "°", 3, 40), Ask("closing", "mm", 1, 40)],
        answer=(turn, closing),
        solution=rf"""
            **The block stops** when the line between the fingers is on the cones' edges, at $\alpha = \arctan
            {mu:g} = {tex(math.degrees(alpha))}$° to the normals. That line is then ${width:g} / \cos\alpha =
            {tex(line)}$ mm long.

            **The rails** keep its ends {offset:g} mm apart in height, so $\sin(\varphi + \alpha) =
            {offset:g} / {tex(line)}$. That gives $\varphi + \alpha = {tex(math.degrees(slope))}$°, and
            $\varphi = {tex(turn)}$°.

            **Horizontally,** the line spans ${tex(line)} \cos(\varphi + \alpha) = {tex(width - closing)}$
            mm, which is {tex(closing)} mm less than at first.""",
        slips=[
            _NO_FRICTION.giving(stopped_at(math.asin(offset / width))),
            _SLOPE.giving((math.degrees(slope), closing)),
            _LINE_FIXED.giving(stopped_at(math.atan(offset / width) - alpha)),
            _ONE_JAW.giving((turn, closing / 2)),
        ],
    )


@generator("16", "The shake test", minutes=6)
def hardest_shake(dice: Dice) -> Problem:
    grams, mu = dice.number(100, 600, 10), dice.number(0.25, 0.8, 0.05)
    squeeze, frequency = dice.number(3, 20, 0.5), dice.number(2, 8, 0.5)
    mass = grams / 1000
    rate = 2 * math.pi * frequency

    def shake(fingers: int = 2, gravity: float = GRAVITY, mass: float = mass) -> Numbers:
        acceleration = fingers * mu * squeeze / mass - gravity
        return acceleration, 1000 * acceleration / rate**2

    acceleration, amplitude = shake()
    keep(acceleration, 2)
    return Problem(
        statement=rf"""
            A level pinch holds a {grams:g} g block, whose centre of mass is midway between the fingers.
            Each finger pushes with {squeeze:g} N, and $\mu = {mu:g}$. The hand shakes up and down in a
            sine wave, at {frequency:g} Hz, and $g = 9.81$ m/s². What is the greatest peak acceleration at
            which the block never slides? What is the amplitude of that shake, from its middle to one end?""",
        givens={"grams": grams, "mu": mu, "squeeze": squeeze, "frequency": frequency},
        picture=lambda: sketches.part(
            Block(80, 60).outline,
            "A level pinch on a block",
            [((-40, 0), NORMALS["left"]), ((40, 0), NORMALS["right"])],
            arrows=[((0, 0), (0, -1), "weight")],
            dots=[((0, 0), "")],
        ),
        asks=[Ask("acceleration", "m/s²", 2, 50), Ask("amplitude", "mm", 2, 150)],
        answer=(acceleration, amplitude),
        solution=rf"""
            **Friction** can supply $2\mu S = {tex(2 * mu * squeeze)}$ N. The load is greatest at the bottom
            of the motion, where it is $m(g + a)$. So $a = {tex(2 * mu * squeeze)} / {tex(mass)} - 9.81 =
            {tex(acceleration)}$ m/s².

            **The amplitude** follows from $a = A(2\pi f)^2$, with $2\pi f = {tex(rate)}$ rad/s: $A =
            {tex(acceleration)} / {tex(rate)}^2$ metres, or {tex(amplitude)} mm.""",
        slips=[
            flaws.ONE_FINGER.giving(shake(fingers=1)),
            _NO_WEIGHT.giving(shake(gravity=0)),
            _TOP.giving(shake(gravity=-GRAVITY)),
            flaws.GRAMS.giving(shake(mass=grams)),
            _FREQUENCY.giving((acceleration, 1000 * acceleration / frequency**2)),
        ],
    )


@generator("16", "Two models of a soft finger", minutes=6)
def twist_to_spare(dice: Dice) -> Problem:
    squeeze, mu = dice.number(5, 30), dice.number(0.3, 0.9, 0.05)
    torsion, weight = dice.number(2, 8, 0.5), dice.number(2, 30, 0.5)
    share = weight / (2 * mu * squeeze)
    limit = 2 * torsion * squeeze
    keep(share, 0.2, 0.9)
    linear = limit * (1 - share)
    ellipsoidal = limit * math.sqrt(1 - share**2)
    return Problem(
        statement=rf"""
            Two soft fingers pinch a box, each with {squeeze:g} N. They have $\mu = {mu:g}$ and $\gamma =
            {torsion:g}$ mm, and they share a weight of {weight:g} N equally. What is the greatest moment
            about the line between them that they can also resist? Find it with the linear approximation of
            the limit surface, and then with the ellipsoidal approximation.""",
        givens={"squeeze": squeeze, "mu": mu, "torsion": torsion, "weight": weight},
        picture=lambda: sketches.box(
            (80, 60, 60), "A box between two fingers", [((-40, 0, 0), (1, 0, 0)), ((40, 0, 0), (-1, 0, 0))]
        ),
        asks=[Ask("linear approximation", "N·mm", 3, 400), Ask("ellipsoidal approximation", "N·mm", 8, 500)],
        answer=(linear, ellipsoidal),
        solution=rf"""
            **The two limits.** With no moment, the fingers resist a force of up to $2\mu S =
            {tex(2 * mu * squeeze)}$ N. With no force, they resist a moment of up to $2\gamma S =
            {tex(limit)}$ N·mm. The weight is the fraction $p = {weight:g} / {tex(2 * mu * squeeze)} =
            {tex(share)}$ of the largest force.

            **The linear approximation** allows the fraction $1 - p$ of the largest moment, which is
            {tex(linear)} N·mm.

            **The ellipsoidal approximation** allows the fraction $\sqrt{{1 - p^2}} =
            {tex(ellipsoidal / limit)}$ of the largest moment, which is {tex(ellipsoidal)} N·mm.""",
        slips=[
            _SWAPPED.giving((ellipsoidal, linear)),
            _NO_ROOT.giving((linear, limit * (1 - share**2))),
            _SPENT.giving((limit * share, ellipsoidal)),
        ],
    )
