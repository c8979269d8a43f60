"""Problems for lesson 15."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..._constants import GRAVITY
from .. import flaws, sketches
from ..dice import Dice, keep
from ..plane import Pair, cross, plus, polar
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..writing import cross_text, term, tex

if TYPE_CHECKING:
    from ...plots import Scene


_FROM_THE_AXIS = Flaw(
    "the second angle is taken from the x axis", "q1 is measured from link 0, so link 1 points along q0 + q1."
)
_OWN_LINK = Flaw(
    "the base joint's lever arm is too short", "Joint 0's lever arm runs to the tip, and not just to joint 1."
)
_NO_TRANSPOSE = Flaw("the Jacobian is not transposed", "That is J f. The torques are its transpose times f.")
_NO_TURN = Flaw(
    "the turn is missing",
    "That gives the contact the velocity of the centre. Add the velocity that the rotation causes.",
)
_ABSOLUTE_RATE = Flaw(
    "the second rate is the link's",
    "Your second number is link 1's rate. Subtract joint 0's rate from it to get joint 1's.",
)
_STRONGER = Flaw("the wrong joint decides", "The other joint would be over its limit. Take the smaller load.")
_MOMENTS_ADD = Flaw(
    "the two moments are added",
    "About joint 0, the moment of the lifting force opposes the moment of the squeeze.",
)
_ONE_JAW = Flaw("one jaw takes all the power", "Your speed is right. But two jaws share the motor's power.")
_LONG_ROD = Flaw("the rod's slope is left out", "J = r sin θ only for a very long rod. Keep the second term.")
_RPM = Flaw(
    "the motor's speed is not in radians", "Multiply the revolutions per minute by 2π / 60, to get rad/s."
)


@generator("15", "From joints to forces", minutes=7)
def finger_torques(dice: Dice) -> Problem:
    links = dice.number(40, 80, 5), dice.number(25, 55, 5)
    angles = dice.number(20, 80, 5), dice.signed(30, 100, 5)
    force = dice.signed(2, 12), dice.signed(2, 12)

    def arms(heading: float = sum(angles), degree: float = 1) -> tuple[Pair, Pair]:
        """The lever arm from each joint to the tip. ``degree`` multiplies every angle, to make a mistake."""
        inner = polar(links[0] / 1000, degree * angles[0])
        outer = polar(links[1] / 1000, degree * heading)
        return plus(inner, outer), outer

    def moments(arms: Sequence[Pair]) -> Numbers:
        return tuple(cross(arm, force) for arm in arms)

    whole, outer = arms()
    inner = polar(links[0] / 1000, angles[0])
    torques = moments(arms())
    untransposed = -whole[1] * force[0] - outer[1] * force[1], whole[0] * force[0] + outer[0] * force[1]
    middle = polar(links[0], angles[0])
    return Problem(
        statement=rf"""
            A finger has links of {links[0]:g} mm and {links[1]:g} mm. Link 0 is at $q_0 = {angles[0]:g}$°
            from the x axis, and link 1 is turned by a further $q_1 = {angles[1]:g}$°. Its tip pushes on an
            object with ${tex(force)}$ N. What torque must each joint supply? Counter-clockwise is
            positive.""",
        givens={"links": links, "angles": angles, "force": force},
        picture=lambda: _finger([(0, 0), middle, plus(middle, outer, 1000)], force=force),
        asks=[Ask("τ0", "N·m", 0.05, 2.5), Ask("τ1", "N·m", 0.05, 1)],
        answer=torques,
        solution=rf"""
            **The lever arms** run from each joint to the tip. Link 1 points along {sum(angles):g}°, so
            $\mathbf r_1 = {tex(outer)}$ m. Adding link 0 gives $\mathbf r_0 = {tex(whole)}$ m.

            **Each row of** $J^\mathsf{{T}}\mathbf f$ is the force's moment about one joint:

            $$\tau_0 = {cross_text(whole, force)} = {tex(torques[0])} \text{{ N m}},$$

            $$\tau_1 = {cross_text(outer, force)} = {tex(torques[1])} \text{{ N m}}.$$""",
        slips=[
            flaws.MOMENT_REVERSED.giving((-torques[0], -torques[1])),
            _FROM_THE_AXIS.giving(moments(arms(heading=angles[1]))),
            _OWN_LINK.giving(moments([inner, outer])),
            _NO_TRANSPOSE.giving(untransposed),
            flaws.DEGREES_AS_RADIANS.giving(moments(arms(degree=math.degrees(1)))),
        ],
    )


@generator("15", "The grasp constraint", minutes=7)
def follow_the_block(dice: Dice) -> Problem:
    up, across, half = dice.number(40, 80, 5), dice.number(25, 55, 5), dice.number(20, 50, 5)
    vx, vy, turn = dice.signed(6, 40, 2), dice.signed(6, 40, 2), dice.signed(0.2, 1, 0.1)

    def rates(turn: float) -> Numbers:
        return -vx / up, (vy - turn * half) / across + vx / up

    first, second = rates(turn)
    return Problem(
        statement=rf"""
            A finger's link 0 points straight up, and is {up:g} mm long. Link 1 points to the right, and is
            {across:g} mm long. Its tip sticks to a block, {half:g} mm to the left of the block's centre. The
            centre moves at ${tex((vx, vy))}$ mm/s, and the block turns at ${tex(turn)}$ rad/s. How fast must
            each joint turn? Counter-clockwise is positive.""",
        givens={"links": (up, across), "half": half, "velocity": (vx, vy), "turn": turn},
        picture=lambda: _finger([(0, 0), (0, up), (across, up)], width=2 * half),
        asks=[Ask("rate 0", "rad/s", 0.05, 1), Ask("rate 1", "rad/s", 0.1, 5)],
        answer=(first, second),
        solution=rf"""
            **The velocity of the contact on the block.** The contact is at ${tex((-half, 0))}$ mm from the
            centre, so it moves at $(v_x - \omega y,\ v_y + \omega x) = {tex((vx, vy - turn * half))}$ mm/s.

            **The velocity of the fingertip.** The lever arms to the tip are ${tex((across, up))}$ and
            ${tex((across, 0))}$ mm. Turned by +90°, they are the columns of $J$. The two velocities must
            agree:

            $$-{up:g}\,\dot q_0 = {tex(vx)}, \qquad {across:g}\,\dot q_0 + {across:g}\,\dot q_1 =
            {tex(vy - turn * half)} .$$

            So $\dot q_0 = {tex(first)}$ rad/s, and $\dot q_1 = {tex(first + second)} - {term(first)} =
            {tex(second)}$ rad/s.""",
        slips=[
            flaws.TURN_REVERSED.giving(rates(-turn)),
            _NO_TURN.giving(rates(0)),
            _ABSOLUTE_RATE.giving((first, first + second)),
        ],
    )


@generator("15", "Closed, but too weak", minutes=8)
def heaviest_block(dice: Dice) -> Problem:
    up, across, mu = dice.number(50, 90, 2), dice.number(24, 50, 2), dice.number(0.3, 0.8, 0.05)
    limits = dice.number(0.3, 1.2, 0.05), dice.number(0.1, 0.5, 0.02)
    keep(up / mu - across, 20)

    def lifts(sign: int = -1) -> Numbers:
        """The largest lifting force of one finger that each joint's limit allows."""
        return 1000 * limits[0] / (up / mu + sign * across), 1000 * limits[1] / across

    def held(lift: float, fingers: int = 2) -> Numbers:
        return fingers * lift / GRAVITY, lift / mu

    lift = min(lifts())
    by_base = (up / mu - across) / 1000
    mass, squeeze = held(lift)
    return Problem(
        statement=rf"""
            Two fingers, each the mirror image of the other, pinch a block level with its centre of mass.
            In the left one, link 0 points straight up and is {up:g} mm long, and link 1 points to the
            right and is {across:g} mm long. The torque limit of joint 0 is {limits[0]:g} N·m, and that of
            joint 1 is {limits[1]:g} N·m. With $\mu = {mu:g}$ and $g = 9.81$ m/s², what is the greatest
            mass that the two fingers can hold? What is the least squeeze for that mass?""",
        givens={"links": (up, across), "mu": mu, "limits": limits},
        picture=lambda: _finger([(0, 0), (0, up), (across, up)], width=60, mirrored=True),
        asks=[Ask("mass", "kg", 0.2, 5), Ask("squeeze", "N", 2, 60)],
        answer=(mass, squeeze),
        solution=rf"""
            **The force.** If each finger lifts $P$, it must squeeze with $P/\mu$ at least. So the left finger
            pushes with $(P/{mu:g},\ P)$. More squeeze would only load joint 0 further.

            **The torques** are that force's moments, with the lever arms ${tex((across / 1000, up / 1000))}$
            and ${tex((across / 1000, 0))}$ m:

            $$\tau_0 = {tex(across / 1000)} P - {tex(up / 1000)} P / {mu:g} = -{tex(by_base)} P, \qquad
            \tau_1 = {tex(across / 1000)} P .$$

            **The limits.** Joint 0 allows $P = {tex(lifts()[0])}$ N, and joint 1 allows ${tex(lifts()[1])}$
            N. The smaller value decides. The mass is $2P/g = {tex(mass)}$ kg, and the squeeze is
            $P/\mu = {tex(squeeze)}$ N.""",
        slips=[
            _STRONGER.giving(held(max(lifts()))),
            _MOMENTS_ADD.giving(held(min(lifts(sign=1)))),
            flaws.ONE_FINGER.giving(held(lift, fingers=1)),
        ],
    )


@generator("15", "One motor, two jaws", minutes=8)
def crank_gripper(dice: Dice) -> Problem:
    crank, rod = dice.number(12, 30), dice.number(40, 90, 5)
    angle = 90 + dice.signed(15, 65, 5)
    torque, rpm = dice.number(0.1, 0.9, 0.05), dice.number(8, 40)
    rate = rpm * math.pi / 30

    def lever(angle: float) -> float:
        along, across = polar(crank, angle)
        return across * (1 + along / math.sqrt(rod**2 - across**2))

    def jaw(lever: float) -> Numbers:
        return 1000 * torque / (2 * lever), lever * rate

    along, across = polar(crank, angle)
    force, speed = jaw(lever(angle))
    return Problem(
        statement=rf"""
            A slider-crank gripper has a crank of $r = {crank:g}$ mm, and two rods of $l = {rod:g}$ mm. Its
            motor is at $\theta = {angle:g}$° from the widest opening. It gives {torque:g} N·m, at {rpm:g}
            revolutions per minute. With no friction, how hard does each jaw push, and how fast does it
            move?""",
        givens={"crank": crank, "rod": rod, "angle": angle, "torque": torque, "rpm": rpm},
        picture=lambda: _gripper(crank, rod, angle),
        asks=[Ask("force", "N", 1, 120), Ask("speed", "mm/s", 3, 160)],
        answer=(force, speed),
        solution=rf"""
            **The Jacobian.** Here $r\sin\theta = {tex(across)}$ mm and $r\cos\theta = {tex(along)}$ mm, so

            $$J = {tex(across)} \left(1 + \frac{{{tex(along)}}}{{\sqrt{{{rod:g}^2 - {tex(across)}^2}}}}\right)
            = {tex(lever(angle))} \text{{ mm}}.$$

            **The force.** Two jaws share the motor's power, so $F = \tau / (2J) = {torque:g} /
            {tex(lever(angle) / 500)} = {tex(force)}$ N.

            **The speed.** The motor turns at $\omega = {rpm:g} \times 2\pi / 60 = {tex(rate)}$ rad/s, so each
            jaw moves at $J\omega = {tex(speed)}$ mm/s.""",
        slips=[
            _ONE_JAW.giving((2 * force, speed)),
            _LONG_ROD.giving(jaw(across)),
            _RPM.giving((force, lever(angle) * rpm)),
            _RPM.giving((force, lever(angle) * rpm / 60)),
            flaws.DEGREES_AS_RADIANS.giving(jaw(lever(math.degrees(angle)))),
        ],
    )


def _finger(
    points: Sequence[Pair], *, force: Pair | None = None, width: float = 0, mirrored: bool = False
) -> "Scene":
    """A finger in millimetres, with its force or with the block that it touches."""
    from ...plots.hands import add_links, add_palm, framing

    fingers = [np.array(points)]
    tip = np.array(points[-1])
    if mirrored:
        fingers.append(fingers[0] * (-1, 1) + (2 * tip[0] + width, 0))
    block = tip + np.array([(0, -20), (width, -20), (width, 20), (0, 20)])
    arrow = 25 * np.array(force) / math.hypot(*force) if force else np.zeros(2)
    alt = "Two jointed fingers pinch a block" if mirrored else "A finger of two links"
    scene = framing(np.vstack([*fingers, block, tip + 1.2 * arrow]), "", alt, sketches.SIZE)
    scene.rulers(per_unit=1)
    if width:
        scene.patch(block, "body", stroke="ink")
        scene.dot(block.mean(axis=0))
    add_palm(scene, [finger[0] for finger in fingers])
    for index, finger in enumerate(fingers):
        add_links(scene, index, finger)
    scene.arrow(tip, arrow, "ink", 2.5, "f")
    return scene


def _gripper(crank: float, rod: float, angle: float) -> "Scene":
    from ...hands import SliderCrank
    from ...plots.hands import crank_scene

    return crank_scene(SliderCrank(crank, rod), math.radians(angle))
