"""Problems for lesson 13."""

import math
from functools import partial

from .. import flaws, requirements, sketches
from ..dice import Dice, keep, rounded, rounded_up
from ..problem import Ask, Flaw, Numbers, Problem
from ..registry import generator
from ..requirements import DAMPED_FORCE, DAMPED_STROKE
from ..writing import tex

_HALF_SIDE = Flaw("the corner's radius", "A corner is a / √2 from the centre, and not a / 2.")
_HALF_TIP = Flaw("the zone's reach", "Each leg is h / 2 long but slopes at 45°, so w is h / (2√2).")
_NO_SPIN = Flaw("the spin is missing", "That is for the drift alone. The spin adds rω to one corner's speed.")
_TIP_MIDDLE = Flaw(
    "the push is at the tip's middle", "The body pivots on the end of the tip nearer its centre."
)
_ROD = Flaw("the wrong moment of inertia", "For a uniform square, ρ² is a² / 6, and not a² / 12.")
_KEEPS_UP = Flaw(
    "the centre keeps up with the finger",
    "Only the point of contact moves at u. Part of its speed comes from the rotation, so the centre "
    "moves more slowly.",
)
_FINGER_ONLY = Flaw(
    "the drift is missing", "The pad meets the body at the finger's speed plus the body's own speed."
)


@generator("13", "Tumbling", minutes=8)
def exit_time(dice: Dice) -> Problem:
    a = dice.number(100, 240, 10)
    tip, drift, spin = dice.number(6, a * 0.12 // 1), dice.number(4, 25), dice.number(2, 10, 0.5)
    w = tip / math.sqrt(8)
    r = a / math.sqrt(2)
    omega = math.radians(spin)
    opening = 1.5 * a
    travel = opening / 2 - r

    def closing(w: float = w, r: float = r, omega: float = omega) -> Numbers:
        time = w / (drift + r * omega)
        return time, (opening / 2 - r) / time

    time, speed = closing()
    return Problem(
        statement=rf"""
            A square satellite with {a:g} mm sides starts centred between {tip:g} mm V-shaped fingertips,
            which are {opening:g} mm apart. It drifts along $y$ at {drift:g} mm/s, and spins at {spin:g}°/s.
            Find its exit time. By the paper's rule, the jaws must shut within that time. How fast must each
            finger move?""",
        givens={"a": a, "tip": tip, "drift": drift, "spin": spin, "opening": opening},
        picture=lambda: sketches.jaws(a, a, tip, "corner"),
        asks=[Ask("exit time", "s", 0.05, 2), Ask("finger speed", "mm/s", 4, 200)],
        answer=(time, speed),
        solution=rf"""
            **The capture zone.** The zone reaches $w = {tip:g} / (2\sqrt2) = {tex(w)}$ mm from the axis.

            **The faster corner** is $r = {a:g} / \sqrt2 = {tex(r)}$ mm from the centre, and $\omega =
            {tex(omega)}$ rad/s. So it moves at ${drift:g} + {tex(r * omega)} = {tex(drift + r * omega)}$
            mm/s, and leaves after ${tex(w)} / {tex(drift + r * omega)} = {tex(time)}$ s.

            **The fingers** each travel $\Delta x = D/2 - r = {tex(travel)}$ mm in that time, at
            ${tex(speed)}$ mm/s.""",
        slips=[
            flaws.SPIN_IN_DEGREES.giving(closing(omega=spin)),
            _NO_SPIN.giving(closing(omega=0)),
            _HALF_SIDE.giving(closing(r=a / 2)),
            _HALF_TIP.giving(closing(w=tip / 2)),
        ],
    )


@generator("13", "One finger first", minutes=8)
def first_knock(dice: Dice) -> Problem:
    a, tip, finger = dice.number(100, 240, 10), dice.number(10, 30, 2), dice.number(15, 70)
    height = dice.number(tip / 2 + 12, (a - tip) / 2 - 4)
    arm = height - tip / 2
    rho2 = a**2 / 6

    def knocked(arm: float = arm, rho2: float = rho2) -> Numbers:
        slide = finger / (1 + arm**2 / rho2)
        return slide, math.degrees(slide * arm / rho2)

    slide, spin = knocked()
    return Problem(
        statement=rf"""
            A uniform square satellite with {a:g} mm sides is at rest, not turned, with its centre {height:g}
            mm above the jaws' axis. It is nearer to finger 1, whose flat {tip:g} mm tip meets it first, at
            {finger:g} mm/s. There is no bounce. Just afterwards, how fast does its centre move, and how fast
            does it spin? Give both as positive numbers.""",
        givens={"a": a, "tip": tip, "finger": finger, "height": height},
        picture=lambda: sketches.jaws(a, a, tip, "side", (0.15 * a, height, 0)),
        asks=[Ask("speed", "mm/s", 5, 70), Ask("spin", "degrees/s", 2, 50)],
        answer=(slide, spin),
        solution=rf"""
            **The lever arm.** The body pivots on the end of the tip that is nearer its centre, so $e =
            {height:g} - {tip / 2:g} = {arm:g}$ mm. For a uniform square, $\rho^2 = {a:g}^2 / 6 = {tex(rho2)}$
            mm².

            **The translation.** The point of contact moves at the finger's speed, so

            $$v = \frac{{u}}{{1 + e^2/\rho^2}} = \frac{{{finger:g}}}{{{tex(1 + arm**2 / rho2)}}} =
            {tex(slide)} \text{{ mm/s}}.$$

            **The spin** is $\omega = ve / \rho^2 = {tex(math.radians(spin))}$ rad/s, which is
            ${tex(spin)}$°/s.""",
        slips=[
            _TIP_MIDDLE.giving(knocked(arm=height)),
            _ROD.giving(knocked(rho2=rho2 / 2)),
            _KEEPS_UP.giving((finger, math.degrees(finger * arm / rho2))),
        ],
    )


@generator("13", "A design, from requirements to numbers", minutes=12)
def choose_a_pad(dice: Dice) -> Problem:
    a, mass, drift = dice.number(100, 240, 20), dice.number(2, 24), dice.number(8, 25)
    latest, force = dice.number(0.5, 1.5, 0.05), dice.number(4, 15)
    travel = a / 4
    v = requirements.approach_speed(latest, drift, travel)
    least_stroke = 1000 * DAMPED_FORCE * DAMPED_STROKE * mass * v**2 / force  # at the limit on the force
    stroke = rounded_up(least_stroke * dice.number(1.05, 1.15, 0.05), 0.1)
    keep(stroke, 1, 12)
    softest = mass * (DAMPED_STROKE * v * 1000 / stroke) ** 2
    stiffest = (force / (DAMPED_FORCE * v)) ** 2 / mass
    finger_only = (force / (DAMPED_FORCE * travel / latest / 1000)) ** 2 / mass

    return Problem(
        statement=rf"""
            Flat tips must catch a {mass:g} kg satellite, which may be drifting toward one of them at
            {drift:g} mm/s. Each finger travels {travel:g} mm at a steady speed, and the jaws must shut
            within {latest:g} s. The pads have $\zeta = 0.3$, so the peak force is $0.81\,v\sqrt{{km}}$ and
            the stroke is $0.67\,v\sqrt{{m/k}}$. Choose the closing time $T$ and the pads' stiffness $k$,
            to keep the force to {force:g} N and the stroke to {stroke:g} mm.""",
        givens={
            "mass": mass,
            "drift": drift,
            "travel": travel,
            "latest": latest,
            "force": force,
            "stroke": stroke,
        },
        picture=lambda: sketches.jaws(a, a, 20, "side"),
        asks=[Ask("T", "s", 0.1, 2), Ask("k", "N/m", 100, 30_000)],
        answer=(latest, rounded(math.sqrt(softest * stiffest))),
        solution=rf"""
            **The closing time.** A slower finger lowers both the force and the stroke, so use the longest
            time that is allowed: $T = {latest:g}$ s. Then $v = {drift:g} + {travel:g} / {latest:g} =
            {tex(1000 * v)}$ mm/s, or ${tex(v)}$ m/s.

            **The limit on the force** gives the greatest stiffness:

            $$k \le \frac{{1}}{{{mass:g}}} \left(\frac{{{force:g}}}{{0.81 \times {tex(v)}}}\right)^2 =
            {tex(stiffest)} \text{{ N/m}}.$$

            **The limit on the stroke** gives the least stiffness:

            $$k \ge {mass:g} \left(\frac{{0.67 \times {tex(v)}}}{{{tex(stroke / 1000)}}}\right)^2 =
            {tex(softest)} \text{{ N/m}}.$$

            Any stiffness between these two values meets both requirements.""",
        slips=[_FINGER_ONLY.giving((latest, finger_only))],
        find_flaw=partial(
            requirements.flaw_in_pad,
            mass=mass,
            drift=drift,
            travel=travel,
            latest=latest,
            force=force,
            stroke=stroke,
        ),
    )
