"""Problems for lesson 14."""

import math

from ..._constants import GRAVITY
from .. import flaws, sketches
from ..dice import Dice, keep
from ..plane import NORMALS, Block
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import added, tex

_EQUAL_THIRDS = Flaw(
    "the side fingers lift with all of their push",
    "A side finger lifts only by friction: μ times its normal force.",
)
_ONE_SIDE = Flaw(
    "one side finger is left out",
    "Your first number counts only one side finger, but both side fingers lift.",
)
_SIDES_ONLY = Flaw(
    "the lower finger is left out", "Your total leaves out the lower finger's own normal force."
)
_SWAPPED = Flaw(
    "the two are swapped",
    "Give the squeeze for the round cones first. Pyramids inside the cones never need less squeeze.",
)
_OUTER = Flaw(
    "the pyramid is outside the cone",
    "Your pyramid is outside the cone. For a pyramid inside it, with edges along y and z, add the sizes of "
    "the two components of the friction force.",
)
_NO_WEIGHT = Flaw("the weight is missing", "The load along z is m(g + az), and you have left out g.")
_NO_TURN = Flaw(
    "the turn is missing",
    "That gives each contact the velocity of the centre. Add the velocity that the rotation causes.",
)
_NORMAL_REVERSED = Flaw(
    "the normal part has the wrong sign",
    "A finger removes more power when the block moves into it, against its normal. Subtract the normal "
    "component of the velocity.",
)
_NO_FRICTION = Flaw(
    "friction is missing",
    "Friction removes power too: μ times the sliding speed, for each newton of normal force.",
)


@generator("14", "Minimum total force, or minimax", minutes=7)
def shared_cradle(dice: Dice) -> Problem:
    grams, mu, cap = dice.number(300, 1500, 10), dice.number(0.2, 0.8, 0.05), dice.number(2, 12, 0.5)
    weight = grams / 1000 * GRAVITY

    def best(weight: float = weight, mu: float = mu) -> Numbers:
        return weight / (1 + 2 * mu), cap + (weight - cap) / mu

    largest, total = best()
    keep(cap, 1.05 * largest, 0.9 * weight)
    return Problem(
        statement=rf"""
            Three fingers, with $\mu = {mu:g}$, hold a {grams:g} g block. Fingers 0 and 1 press on its
            sides, level with its centre of mass, and finger 2 is directly below the centre of mass. Take
            $g = 9.81$ m/s². First minimise the largest of the three normal forces, and give that value
            (the minimax force). Then limit each normal force to {cap:g} N,
            minimise their total, and give that minimum total.""",
        givens={"grams": grams, "mu": mu, "cap": cap},
        picture=lambda: sketches.part(
            Block(80, 60).outline,
            "A block with a finger on each side and one below",
            [((-40, 0), NORMALS["left"]), ((40, 0), NORMALS["right"]), ((0, -30), NORMALS["bottom"])],
            arrows=[((0, 15), (0, -1), "load")],
        ),
        asks=[Ask("minimax force", "N", 1, 12), Ask("minimum total", "N", 3, 40)],
        answer=(largest, total),
        solution=rf"""
            **The weight** is ${tex(grams / 1000)} \times 9.81 = {tex(weight)}$ N. Each newton of normal force
            lifts 1 N at finger 2, but only {mu:g} N at a side finger.

            **Minimising the largest force.** All three fingers push with the same normal force $s$, so $s\,(1
            + 2 \times {mu:g}) = {tex(weight)}$, and $s = {tex(largest)}$ N.

            **Minimising the total.** Finger 2 lifts the most for each newton, so it pushes at its limit.
            Friction at the sides lifts the other {tex(weight - cap)} N, which takes normal forces that add
            up to ${tex(weight - cap)} / {mu:g} = {tex(total - cap)}$ N. Each side finger supplies half of
            that, which is within its limit. The total is ${cap:g} + {tex(total - cap)} = {tex(total)}$ N.""",
        slips=[
            _EQUAL_THIRDS.giving(best(mu=1)),
            _ONE_SIDE.giving((weight / (1 + mu), total)),
            _SIDES_ONLY.giving((largest, total - cap)),
            flaws.GRAMS.giving(best(weight=1000 * weight)),
        ],
    )


@generator("14", "Round cones", minutes=7)
def cone_or_pyramid(dice: Dice) -> Problem:
    grams, mu = dice.number(150, 900, 10), dice.number(0.25, 0.8, 0.05)
    sideways, upward = dice.number(2, 12, 0.5), dice.number(1, 6, 0.5)

    def squeezes(mass: float = grams / 1000, gravity: float = GRAVITY, fingers: int = 2) -> Numbers:
        fy, fz = mass * sideways / fingers, mass * (gravity + upward) / fingers
        return math.hypot(fy, fz) / mu, (fy + fz) / mu

    exact, pyramid = squeezes()
    fy, fz = grams / 2000 * sideways, grams / 2000 * (GRAVITY + upward)
    return Problem(
        statement=rf"""
            Two fingers, with $\mu = {mu:g}$, pinch a {grams:g} g box along x, with its centre of mass midway
            between them. The box accelerates at {sideways:g} m/s² along y and {upward:g} m/s² upward along z,
            and $g = 9.81$ m/s². Find the least squeeze with round cones. Then find it with pyramids inside
            those cones, whose four edges lean along ±y and ±z.""",
        givens={"grams": grams, "mu": mu, "sideways": sideways, "upward": upward},
        picture=lambda: sketches.box(
            (80, 60, 50), "A box pinched along x", [((-40, 0, 0), (1, 0, 0)), ((40, 0, 0), (-1, 0, 0))]
        ),
        asks=[Ask("round", "N", 1, 40), Ask("pyramid", "N", 1, 55)],
        answer=(exact, pyramid),
        solution=rf"""
            **The friction** at each finger supplies half of $m a_y$ and half of $m(g + a_z)$. That is
            {tex(fy)} N along y and {tex(fz)} N along z.

            **The round cone** limits the size of the friction force: $S = \sqrt{{{tex(fy)}^2 + {tex(fz)}^2}}
            / {mu:g} = {tex(exact)}$ N.

            **The pyramid** combines one edge for each of the two components, so the components add:
            $S = ({tex(fy)} + {tex(fz)}) / {mu:g} = {tex(pyramid)}$ N.""",
        slips=[
            _SWAPPED.giving((pyramid, exact)),
            _OUTER.giving((exact, max(fy, fz) / mu)),
            _NO_WEIGHT.giving(squeezes(gravity=0)),
            flaws.ONE_FINGER.giving(squeezes(fingers=1)),
            flaws.GRAMS.giving(squeezes(mass=grams)),
        ],
    )


@generator("14", "A proof that no forces exist", minutes=9)
def power_budget(dice: Dice) -> Problem:
    mu, cap = dice.number(0.2, 0.8, 0.05), dice.number(4, 20)
    points = (-40.0, dice.signed(5, 25, 5)), (dice.signed(5, 35, 5), -30.0)
    vx, vy, turn = -dice.number(10, 60, 5), -dice.number(10, 90, 5), dice.signed(0.5, 2, 0.25)

    def velocities(turn: float) -> list[tuple[float, float]]:
        """The block's velocity at each finger, along the normal and along the tangent."""
        left, below = ((vx - turn * y, vy + turn * x) for x, y in points)
        return [left, (below[1], -below[0])]

    def powers(turn: float = turn, mu: float = mu, sign: int = -1) -> Numbers:
        return tuple(cap * (mu * abs(along) + sign * normal) for normal, along in velocities(turn))

    for power in powers():
        keep(power, 20)
    working = [
        rf"""**Finger {finger}** has $u_n = {tex(normal)}$ mm/s and $|u_t| = {tex(abs(along))}$ mm/s.
            So $P_{finger} = {cap:g}\,({mu:g} \times {tex(abs(along))}
            {added(-normal)}) = {tex(powers()[finger])}$ mW."""
        for finger, (normal, along) in enumerate(velocities(turn))
    ]
    return Problem(
        statement=rf"""
            Finger 0 touches a block's left face at ${tex(points[0])}$ mm, and finger 1 its lower face at
            ${tex(points[1])}$ mm. Both have $\mu = {mu:g}$ and a limit of {cap:g} N on the normal force.
            Imagine that the fingers stay still, while the block's origin moves at ${tex((vx, vy))}$ mm/s and
            the block turns at ${tex(turn)}$ rad/s. What is the greatest power that each finger can remove
            from this motion?""",
        givens={"points": points, "mu": mu, "cap": cap, "velocity": (vx, vy), "turn": turn},
        picture=lambda: sketches.part(
            Block(80, 60).outline,
            "A block with a finger on its left face and one below",
            [(points[0], NORMALS["left"]), (points[1], NORMALS["bottom"])],
            arrows=[((0, 0), (vx, vy), "v")],
            dots=[((0, 0), "")],
        ),
        asks=[Ask("P0", "mW", 20, 4000), Ask("P1", "mW", 20, 4000)],
        answer=powers(),
        solution=rf"""
            The block's velocity at $(x, y)$ is $(v_x - \omega y,\ v_y + \omega x)$, with $\omega =
            {tex(turn)}$. Let $u_n$ and $u_t$ be its components along a finger's normal and tangent. The
            finger removes at most its limit on the normal force times $\mu |u_t| - u_n$. A force in newtons
            times a speed in mm/s is a power in milliwatts.

            {working[0]}

            {working[1]}

            So these fingers cannot balance any load that puts more than {tex(sum(powers()))} mW into this
            motion.""",
        slips=[
            flaws.TURN_REVERSED.giving(powers(turn=-turn)),
            _NO_TURN.giving(powers(turn=0)),
            _NORMAL_REVERSED.giving(powers(sign=1)),
            _NO_FRICTION.giving(powers(mu=0)),
        ],
    )
