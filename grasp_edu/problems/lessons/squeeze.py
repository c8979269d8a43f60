"""Problems for lesson 03."""

from ..._constants import GRAVITY
from .. import flaws, sketches
from ..dice import Dice, keep, rounded_up
from ..plane import NORMALS, Block
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import tex

_BOTH_UP = Flaw(
    "a tangent's direction", "Finger 1 does lift. But its tangent points down, so ft1 is negative."
)
_LOAD_SIGN = Flaw(
    "the load's sign", "Those tangential forces add to the load. The fingers must cancel it: G f + load = 0."
)
_EQUAL_SHARES = Flaw("the shares are equal", "Equal shares would turn the block. Use the moment row too.")
_SWAPPED = Flaw("the shares are swapped", "The finger that is nearer the centre of mass carries more.")
_AT_REST = Flaw("the acceleration is missing", "That is for a part at rest. The load is m(g + a).")
_DRY = Flaw(
    "sized for the best case",
    "That uses the friction of a dry jar. Design for the lowest friction, which is that of a wet jar.",
)
_NO_SAFETY = Flaw("the safety factor is missing", "That leaves out the safety factor.")
_NO_GRAVITY = Flaw("gravity is missing", "Your squeeze is right. But your second number is g + a, and not a.")


@generator("03", "Balancing a load", minutes=8)
def off_centre_lift(dice: Dice) -> Problem:
    left, right = dice.number(20, 70, 2), dice.number(20, 70, 2)
    keep(abs(left - right), 10)
    grams, acceleration, mu = dice.number(150, 900, 10), dice.number(1, 6, 0.5), dice.number(0.25, 0.8, 0.05)
    load, share = grams / 1000 * (GRAVITY + acceleration), right / (left + right)

    def forces(load: float, share: float) -> Numbers:
        return load * share, -load * (1 - share), load * max(share, 1 - share) / mu

    ft0, ft1, squeeze = forces(load, share)
    return Problem(
        statement=rf"""
            Two level fingers, with $\mu = {mu:g}$, lift a {grams:g} g block. Its centre of mass is on the
            line between them, {left:g} mm from finger 0 on the left and {right:g} mm from finger 1 on the
            right. It accelerates upward at {acceleration:g} m/s², and $g = 9.81$ m/s². Find the tangential
            forces $f_{{t0}}$ and $f_{{t1}}$, each along its own finger's tangent, and the least squeeze
            $S$.""",
        givens={"left": left, "right": right, "grams": grams, "acceleration": acceleration, "mu": mu},
        picture=lambda: sketches.part(
            [(-left, -30), (right, -30), (right, 30), (-left, 30)],
            "A level pinch on a block whose centre of mass is nearer one finger",
            [((-left, 0), NORMALS["left"]), ((right, 0), NORMALS["right"])],
            arrows=[((0, 0), (0, -1), "load")],
            dots=[((0, 0), "")],
        ),
        asks=[Ask("ft0", "N", 0.3, 15), Ask("ft1", "N", 0.3, 15), Ask("S", "N", 1, 50)],
        answer=(ft0, ft1, squeeze),
        solution=rf"""
            **The load** is $m(g + a) = {tex(grams / 1000)} \times {tex(GRAVITY + acceleration)} =
            {tex(load)}$ N, downward, with no moment about the centre of mass.

            **Equilibrium.** The balance of horizontal forces says that both fingers push with the same $S$.
            Finger 0's tangent points up and finger 1's points down, so the balances of vertical forces and of
            moments are

            $$f_{{t0}} - f_{{t1}} - {tex(load)} = 0, \qquad
            -{tex(left / 1000)} f_{{t0}} - {tex(right / 1000)} f_{{t1}} = 0 .$$

            They give $f_{{t0}} = {tex(load)} \times {right:g} / {left + right:g} = {tex(ft0)}$ N and
            $f_{{t1}} = {tex(ft1)}$ N.

            **The squeeze** must be enough for the larger tangential force:
            $S = {tex(squeeze * mu)} / {mu:g} = {tex(squeeze)}$ N.""",
        slips=[
            _BOTH_UP.giving((ft0, -ft1, squeeze)),
            _LOAD_SIGN.giving((-ft0, -ft1, squeeze)),
            _EQUAL_SHARES.giving(forces(load, 0.5)),
            _SWAPPED.giving(forces(load, 1 - share)),
            _AT_REST.giving(forces(grams / 1000 * GRAVITY, share)),
            flaws.GRAMS.giving(forces(1000 * load, share)),
        ],
    )


@generator("03", "A sizing job", minutes=7)
def sizing_job(dice: Dice) -> Problem:
    grams, acceleration = dice.number(120, 950, 10), dice.number(1, 7, 0.5)
    wet, safety = dice.number(0.2, 0.45, 0.01), dice.number(1.2, 2, 0.1)
    dry, mass = wet + dice.number(0.1, 0.3, 0.05), grams / 1000
    load = mass * (GRAVITY + acceleration)
    crush = rounded_up(safety * load / (2 * wet) * dice.number(1.05, 1.6, 0.05))

    def sized(mu: float = wet, safety: float = safety, fingers: int = 2, mass: float = mass) -> Numbers:
        carried = fingers * mu / safety  # for each newton of squeeze
        return mass * (GRAVITY + acceleration) / carried, crush * carried / mass - GRAVITY

    squeeze, fastest = sized()
    return Problem(
        statement=rf"""
            A level pinch lifts a {grams:g} g jar, whose centre of mass is midway between the fingers. The
            pads have $\mu = {dry:g}$ when it is dry and ${wet:g}$ when it is wet, and it may be either.
            Use a safety factor of {safety:g} against slipping, and $g = 9.81$ m/s². What squeeze do you
            set for an upward acceleration of {acceleration:g} m/s²? The jar can safely take at most
            {crush:g} N from each finger. With that squeeze instead, what is the greatest upward
            acceleration that you can allow?""",
        givens={"grams": grams, "wet": wet, "safety": safety, "acceleration": acceleration, "crush": crush},
        picture=lambda: sketches.part(
            Block(60, 90).outline,
            "A level pinch on a jar",
            [((-30, 0), NORMALS["left"]), ((30, 0), NORMALS["right"])],
            arrows=[((0, 0), (0, -1), "load")],
            dots=[((0, 0), "")],
        ),
        asks=[Ask("squeeze", "N", 2, 80), Ask("acceleration", "m/s²", 2, 25)],
        answer=(squeeze, fastest),
        solution=rf"""
            **The worst case** is the wet jar. The load is $m(g + a) = {tex(mass)} \times
            {tex(GRAVITY + acceleration)} = {tex(load)}$ N, and each finger carries half of it. With the
            safety factor, set

            $$S = {safety:g} \times \frac{{{tex(load)}}}{{2 \times {wet:g}}} = {tex(squeeze)}
            \text{{ N}}.$$

            **At the jar's limit,** you set {crush:g} N. Because of the safety factor, you rely on only
            ${crush:g} / {safety:g} = {tex(crush / safety)}$ N. That carries $2 \times {wet:g} \times
            {tex(crush / safety)} = {tex(2 * wet * crush / safety)}$ N, which must equal $m(g + a)$. So $a
            = {tex(2 * wet * crush / safety)} / {tex(mass)} - 9.81 = {tex(fastest)}$ m/s².""",
        slips=[
            _DRY.giving(sized(mu=dry)),
            _NO_SAFETY.giving(sized(safety=1)),
            flaws.ONE_FINGER.giving(sized(fingers=1)),
            flaws.GRAMS.giving(sized(mass=grams)),
            _NO_GRAVITY.giving((squeeze, fastest + GRAVITY)),
        ],
    )
