"""Problems for lesson 19."""

import math

from ..._constants import GRAVITY
from .. import flaws, sketches
from ..dice import Dice, keep
from ..plane import NORMALS, Block, Pair, cross
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import table, term, tex

_ALONG_THE_MOTION = Flaw(
    "the friction points along the motion",
    "Every sign is reversed. Check the direction of the rotation, and point each force against its foot's "
    "velocity.",
)
_ABOUT_THE_PIVOT = Flaw(
    "the moment is about the centre of rotation",
    "Your forces are right. Take their moments about the origin, and not about the centre of rotation.",
)
_NO_MU = Flaw("the friction coefficient is missing", "Each foot's friction is μ times its normal force.")
_NO_RADIUS = Flaw(
    "the mean radius is missing", "That is for a box on a single point. The denominator is ρ² + rx² + ry²."
)
_OFFSET_ONLY = Flaw(
    "only the sideways offset is counted",
    "The denominator needs the finger's whole distance from the centre: ρ² + rx² + ry².",
)
_TURN_REVERSED = Flaw(
    "the turn has the opposite sign",
    "A push that passes to the right of the centre turns the box counter-clockwise, which is positive.",
)
_FULL_FORCE = Flaw(
    "the force is that of a translation", "A box that also turns needs less than μN. Use the ellipsoid."
)


@generator("19", "Adding up the friction", minutes=10)
def friction_on_feet(dice: Dice) -> Problem:
    feet = [
        (dice.number(-90, -40, 10), dice.number(-60, -20, 10)),
        (dice.number(40, 90, 10), dice.number(-60, -20, 10)),
        (dice.number(-30, 30, 10), dice.number(30, 70, 10)),
    ]
    normal_forces = [dice.number(2, 9) for _ in feet]
    pivot = (dice.signed(30, 120, 10), dice.signed(10, 80, 10))
    mu = dice.number(0.2, 0.7, 0.05)
    sense = dice.choice(("counter-clockwise", "clockwise"))
    keep(min(math.dist(foot, pivot) for foot in feet), 30)
    sign = 1 if sense == "counter-clockwise" else -1

    def direction(foot: Pair) -> Pair:
        distance = math.dist(foot, pivot)
        return -sign * (foot[1] - pivot[1]) / distance, sign * (foot[0] - pivot[0]) / distance

    rows = []
    for foot, normal_force in zip(feet, normal_forces, strict=True):
        ux, uy = direction(foot)
        force = -mu * normal_force * ux, -mu * normal_force * uy
        rows.append(((ux, uy), force, cross(foot, force) / 1000))
    fx = sum(force[0] for _, force, _ in rows)
    fy = sum(force[1] for _, force, _ in rows)
    moment = sum(moment for _, _, moment in rows)
    working = table(
        ["Foot", "Moves along", "Friction (N)", "Moment (N·m)"], [(i, *row) for i, row in enumerate(rows)]
    )
    return Problem(
        statement=rf"""
            A stand has three feet, at ${tex(feet[0])}$, ${tex(feet[1])}$ and ${tex(feet[2])}$ mm. Their
            normal forces are {normal_forces[0]:g}, {normal_forces[1]:g} and {normal_forces[2]:g} N, and
            $\mu = {mu:g}$. The stand turns {sense} about C, at ${tex(pivot)}$ mm. Find the friction
            wrench on the stand, with its moment about the origin.""",
        givens={"feet": feet, "normal_forces": normal_forces, "mu": mu, "pivot": pivot, "sense": sense},
        picture=lambda: sketches.part(
            feet,
            "A stand on three feet, and its centre of rotation",
            dots=[*((foot, f"foot {i}") for i, foot in enumerate(feet)), (pivot, "C")],
            beside=[pivot],
        ),
        asks=[Ask("fx", "N", 0.3, 15), Ask("fy", "N", 0.3, 15), Ask("τ", "N·m", 0.03, 1)],
        answer=(fx, fy, moment),
        solution=rf"""
            **Each foot** moves at right angles to the line from the centre of rotation to that foot. Its
            friction has the size $\mu N$ and the opposite direction. The moment of that force about the
            origin is $x f_y - y f_x$, with the foot's position in metres.

            {working}

            **The friction wrench** is the sum of the three rows: ${tex((fx, fy, moment))}$.""",
        slips=[
            _ALONG_THE_MOTION.giving((-fx, -fy, -moment)),
            _ABOUT_THE_PIVOT.giving((fx, fy, moment - cross(pivot, (fx, fy)) / 1000)),
            _NO_MU.giving((fx / mu, fy / mu, moment / mu)),
            flaws.MOMENT_REVERSED.giving((fx, fy, -moment)),
        ],
    )


@generator("19", "Pushing with one finger", minutes=10)
def pushed_box(dice: Dice) -> Problem:
    width, depth = dice.number(140, 300, 20), dice.number(80, 200, 20)
    x = dice.signed(25, width / 2 - 10, 5)
    y = -depth / 2
    # A rectangle's mean radius is near 0.27 of its diagonal, and uneven pressure moves it either way.
    radius = float(round(math.hypot(width, depth) * dice.number(0.2, 0.36, 0.01)))
    speed, grams, mu = dice.number(10, 40), dice.number(300, 1500, 50), dice.number(0.2, 0.6, 0.05)
    limit = mu * grams / 1000 * GRAVITY

    def motion(denominator: float) -> Numbers:
        omega = x * speed / denominator
        return omega, omega * y, speed - omega * x

    def answers(denominator: float) -> Numbers:
        omega, vx, vy = motion(denominator)
        force = limit * math.hypot(vx, vy) / math.hypot(vx, vy, radius * omega)
        return math.degrees(omega), abs(vx / vy), force

    denominator = radius**2 + x**2 + y**2
    omega, vx, vy = motion(denominator)
    turn, least_mu, force = answers(denominator)
    return Problem(
        statement=rf"""
            A {grams:g} g box, {width:g} mm wide and {depth:g} mm deep, lies on a table with $\mu = {mu:g}$.
            Its centre of friction is at the origin, and its mean radius is {radius:g} mm. A finger touches
            its near edge at $x = {tex(x)}$ mm, moves along $+y$ at {speed:g} mm/s, and sticks. Use the
            ellipsoidal approximation, and $g = 9.81$ m/s². Find the box's angular velocity, the least
            friction coefficient with which the finger sticks, and the size of the finger's force.""",
        givens={
            "width": width,
            "depth": depth,
            "x": x,
            "radius": radius,
            "speed": speed,
            "grams": grams,
            "mu": mu,
        },
        picture=lambda: sketches.part(
            Block(width, depth).outline,
            "A finger on the near edge of a box, seen from above",
            [((x, y), NORMALS["bottom"])],
            arrows=[((x, y), (0, 1), "u")],
            dots=[((0, 0), "")],
        ),
        asks=[Ask("ω", "degrees/s", 1, 20), Ask("finger's μ", "", 0.1, 1.2), Ask("force", "N", 0.4, 9)],
        answer=(turn, least_mu, force),
        solution=rf"""
            **The turn.** The finger is at $\mathbf r = {tex((x, y))}$ mm, so

            $$\omega = \frac{{{term(x)} \times {speed:g}}}{{{radius:g}^2 + {abs(x):g}^2 + {-y:g}^2}} =
            {tex(omega)} \text{{ rad/s}},$$

            which is ${tex(turn)}$ degrees per second.

            **The finger's friction.** The centre moves at $(\omega r_y,\ u_y - \omega r_x) = {tex((vx, vy))}$
            mm/s, and the force is parallel to that velocity. The normal is along $y$, so the finger needs a
            friction coefficient of ${tex(abs(vx))} / {tex(vy)} = {tex(least_mu)}$.

            **The force.** The scaled load $(f_x, f_y, \tau / \rho)$ has the length $\mu m g = {tex(limit)}$
            N, and it is parallel to $(v_x, v_y, \rho\omega) = {tex((vx, vy, radius * omega))}$. So the force
            is ${tex(limit)} \times {tex(math.hypot(vx, vy))} / {tex(math.hypot(vx, vy, radius * omega))} =
            {tex(force)}$ N.""",
        slips=[
            _NO_RADIUS.giving(answers(x**2 + y**2)),
            _OFFSET_ONLY.giving(answers(radius**2 + x**2)),
            _TURN_REVERSED.giving((-turn, least_mu, force)),
            _FULL_FORCE.giving((turn, least_mu, limit)),
            flaws.GRAMS.giving((turn, least_mu, 1000 * force)),
        ],
    )
