"""Problems for lesson 01."""

import math

from .. import flaws, sketches
from ..dice import Dice, keep, rounded
from ..plane import NORMALS, Block, arctan, cross, dot, metres, plus, polar, scaled, turned
from ..problem import Ask, Flaw, Problem
from ..registry import generator
from ..writing import cross_text, dot_text, term, tex

_UPSIDE_DOWN = Flaw(
    "the ratio is upside down", "μ must be at least the tangential force divided by the normal force."
)
_ANGLE_FOR_MU = Flaw(
    "an angle in place of μ",
    "Your last number is the angle between the force and the normal. μ is the tangent of that angle.",
)
_NEGATIVE_MU = Flaw(
    "a negative friction coefficient",
    "Friction can act in either direction along the face, so use the absolute value of ft.",
)
_ONE_ARM = Flaw(
    "a lever arm is missing", "Your moment is just rx·fy. The force's x component has a lever arm too."
)
_NO_TURN = Flaw("the turn is missing from the power", "Your moment is right. The power has a third term, τω.")


@generator("01", "The friction cone", minutes=6)
def sloping_face(dice: Dice) -> Problem:
    angle = 90 * dice.number(0, 3) + dice.number(10, 80, 5)
    n = polar(1, angle)
    t = turned(n)
    x, y = polar(dice.number(4, 20), angle + dice.signed(12, 40))
    force = rounded(x, 1), rounded(y, 1)
    fn, ft = dot(force, n), dot(force, t)
    mu = abs(ft) / fn
    wrong_n = math.cos(angle), math.sin(angle)  # the mistake of taking the degrees for radians
    wrong_fn, wrong_ft = dot(force, wrong_n), dot(force, turned(wrong_n))
    keep(abs(wrong_fn), 0.01)
    return Problem(
        statement=rf"""
            A hard finger pushes on a sloping face with $\mathbf f = {tex(force)}$ N. The face's inward
            normal points {angle:g}° counter-clockwise from the x axis. Find the force's normal component
            $f_n$, its tangential component $f_t$ with its sign, and the least $\mu$ at which the finger
            sticks.""",
        givens={"force": force, "angle": angle},
        picture=lambda: sketches.part(
            sketches.slab((0, 0), n, 45, 70),
            "A finger on a sloping face, and the face's normal",
            [((0, 0), n)],
            arrows=[((0, 0), n, "n")],
        ),
        asks=[Ask("fn", "N", 2, 25), Ask("ft", "N", 0.5, 15), Ask("μ", "", 0.2, 0.9)],
        answer=(fn, ft, mu),
        solution=rf"""
            **The directions.** The normal is $\mathbf n = (\cos {angle:g}°,\ \sin {angle:g}°) = {tex(n)}$.
            Turn it by +90° to get the tangent, $\mathbf t = (-n_y,\ n_x) = {tex(t)}$.

            **The components.** Each is a dot product:

            $$f_n = {dot_text(force, n)} = {tex(fn)} \text{{ N}},$$

            $$f_t = {dot_text(force, t)} = {tex(ft)} \text{{ N}}.$$

            **The friction.** The finger sticks while $|f_t| \le \mu f_n$, so it needs
            $\mu \ge {tex(abs(ft))} / {tex(fn)} = {tex(mu)}$.""",
        slips=[
            flaws.TANGENT_REVERSED.giving((fn, -ft, mu)),
            _UPSIDE_DOWN.giving((fn, ft, 1 / mu)),
            _ANGLE_FOR_MU.giving((fn, ft, arctan(mu))),
            _NEGATIVE_MU.giving((fn, ft, -mu)),
            flaws.DEGREES_AS_RADIANS.giving((wrong_fn, wrong_ft, abs(wrong_ft) / wrong_fn)),
        ],
    )


@generator("01", "Twists", minutes=6)
def power_of_a_push(dice: Dice) -> Problem:
    block, face = Block.draw(dice), dice.choice(list(NORMALS))
    point = block.point_on(face, dice)
    n = NORMALS[face]
    push = dice.number(6, 20)
    force = plus(scaled(n, push), turned(n), dice.signed(2, push // 2))
    twist = dice.signed(0.01, 0.09, 0.01), dice.signed(0.01, 0.09, 0.01), dice.signed(1, 4, 0.5)
    r = metres(point)
    moment = cross(r, force)

    def with_moment(moment: float) -> tuple[float, float]:
        return moment, dot((*force, moment), twist)

    power = with_moment(moment)[1]
    return Problem(
        statement=rf"""
            A finger touches the {face} face of a block at ${tex(point)}$ mm from its centre, and pushes with
            $\mathbf f = {tex(force)}$ N. The block moves with the twist ${tex(twist)}$ about its centre, in
            m/s and rad/s. Find the push's moment $\tau$ about the centre, and the power $P$ that it
            delivers.""",
        givens={"point": point, "force": force, "twist": twist},
        picture=lambda: sketches.part(
            block.outline,
            f"A finger pushes on the {face} face of a block",
            [(point, n)],
            arrows=[(point, force, "f")],
            dots=[((0, 0), "centre")],
        ),
        asks=[Ask("τ", "N·m", 0.05, 2), Ask("P", "W", 0.2, 8)],
        answer=(moment, power),
        solution=rf"""
            **The moment.** In metres, $\mathbf r = {tex(r)}$. So

            $$\tau = r_x f_y - r_y f_x = {cross_text(r, force)} = {tex(moment)} \text{{ N·m}},$$

            which turns the block {"counter-clockwise" if moment > 0 else "clockwise"}.

            **The power** is the dot product of the wrench ${tex((*force, moment))}$ and the twist:

            $$P = {dot_text(force, twist[:2])} + {term(moment)} \times {term(twist[2])} = {tex(power)}
            \text{{ W}}.$$

            It is {"positive, so the push helps" if power > 0 else "negative, so the push resists"} this
            motion.""",
        slips=[
            flaws.MOMENT_REVERSED.giving(with_moment(-moment)),
            _ONE_ARM.giving(with_moment(r[0] * force[1])),
            _NO_TURN.giving((moment, dot(force, twist[:2]))),
        ],
    )
