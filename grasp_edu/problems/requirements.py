"""The tests of the design problems. Each says whether a given design meets a statement's requirements.

None of them finds a design, so the site can have them although it has no generators. A generator binds
the keywords with `functools.partial`, and they must be plain numbers and lists, which JSON can hold.
"""

import math
from collections.abc import Sequence

import numpy as np

from ..analysis.quality import epsilon
from ..shapes import rectangle
from .dice import rounded
from .flaws import Flaw
from .plane import Pair, arctan, bead_epsilon, combination, cross, dot, minus, sin
from .writing import plain

NOT_POSITIVE = Flaw(
    "a coefficient is not above zero",
    "Every coefficient must be above zero. A finger cannot pull, and the proof must use every wrench.",
)
OTHER_SENSE = Flaw(
    "the other sense of turn",
    "The plate can turn about that centre, but only in the other direction. Look along a pin's normal: it "
    "allows counter-clockwise turns about the points on your left.",
)
SENSES = {1: "counter-clockwise", -1: "clockwise"}
#: With a damping ratio of 0.3, the peak force and the stroke are these fractions of an undamped spring's.
DAMPED_FORCE, DAMPED_STROKE = 0.81, 0.67


def spare_friction(mu: float, fn0: float, ft0: float, fn1: float, ft1: float) -> list[float]:
    return [rounded(mu * fn0 - abs(ft0), 6), rounded(mu * fn1 - abs(ft1), 6)]


def flaw_in_forces(
    *forces: float, columns: Sequence[Sequence[float]], wrench: Sequence[float], mu: float, most: float
) -> Flaw | None:
    made = combination(columns, forces)
    tolerances = 0.05, 0.05, 0.005  # in N, N and N·m, as the statement says
    if any(abs(a - b) > tolerance for a, b, tolerance in zip(made, wrench, tolerances, strict=True)):
        yours, wanted = (", ".join(map(plain, each)) for each in (made, wrench))
        advice = f"Your forces give the wrench ({yours}), and not ({wanted})."
        return Flaw("the wrench is not the one wanted", advice)
    for finger, spare in enumerate(spare_friction(mu, *forces)):
        if spare < 0:
            advice = f"The wrench is right, but finger {finger} would slip."
            return Flaw("a force is outside its cone", advice)
    if max(forces[0], forces[2]) > most:
        advice = f"The wrench is right, but a finger pushes with over {most:g} N."
        return Flaw("a normal force is too large", advice)
    return None


def flaw_in_weights(*weights: float, wrenches: Sequence[Sequence[float]]) -> Flaw | None:
    if min(weights) <= 0:
        return NOT_POSITIVE
    components = zip(*wrenches, strict=True)
    for name, entries in zip(("x forces", "y forces", "moments"), components, strict=True):
        total = dot(weights, entries)
        if abs(total) > 0.005 * dot(weights, [abs(entry) for entry in entries]):
            advice = f"With your coefficients, the {name} add up to {plain(total)}."
            return Flaw(f"the {name} do not cancel", advice)
    return None


def flaw_in_wedge_pinch(
    x: float, *, length: float, left: float, slope: float, x0: float, cone: float
) -> Flaw | None:
    if not 0 < x < length:
        return Flaw("a finger off the face", f"The top face runs from x = 0 to {length:g} mm.")
    thin_end = -1 if slope > 0 else 1
    lean = arctan(thin_end * (x - x0) / (left + slope * x))
    for finger, angle in enumerate([abs(lean), abs(arctan(abs(slope)) - lean)]):
        if angle >= cone:
            advice = f"The line is {angle:.1f}° from normal {finger}, and the cones allow {cone:.1f}°."
            return Flaw("the line is outside a cone", advice)
    return None


def flaw_in_turn(
    x: float, y: float, sense: float, *, points: Sequence[Pair], normals: Sequence[Pair]
) -> Flaw | None:
    def blockers(sense: float) -> list[int]:
        speeds = [sense * cross(minus(r, (x, y)), n) for r, n in zip(points, normals, strict=True)]
        return [pin for pin, speed in enumerate(speeds) if speed < -1e-6]

    if sense not in SENSES:
        return Flaw("not a sense of turn", "Give 1 for counter-clockwise, or −1 for clockwise.")
    if not blockers(sense):
        return None
    if not blockers(-sense):
        return OTHER_SENSE
    advice = f"Pin {blockers(sense)[0]} blocks a {SENSES[int(sense)]} turn about that centre."
    return Flaw("a pin blocks the turn", advice)


def flaw_in_push(x: float, y: float, *, pushes: Sequence[Pair], most: float, target: float) -> Flaw | None:
    if math.hypot(x, y) > most + 1e-9:
        advice = f"Its length is {plain(math.hypot(x, y))}, and {most:g} is allowed."
        return Flaw("the push is too long", advice)
    score = bead_epsilon([*pushes, (x, y)])
    if score <= 0:
        advice = "With your push, the hull does not surround the origin."
        return Flaw("the grasp is not in force closure", advice)
    if score < target:
        return Flaw("ε is too small", f"The grasp is in force closure, but its ε is only {plain(score)}.")
    return None


def epsilons_on_top(
    places: Sequence[float], width: float, height: float, fixed: Sequence[Pair], mu: float
) -> list[float]:
    """The ε of a block's grasp, with its last finger at each of these places on the top face."""
    points = np.array([[*fixed, (x, height / 2)] for x in places])
    block = rectangle(width / 1000, height / 1000)
    scores = epsilon(block.grasp_near(points / 1000, mu))
    return [rounded(score, 6) for score in np.ravel(scores).tolist()]


def flaw_in_finger(
    x: float, *, width: float, height: float, fixed: Sequence[Pair], mu: float, target: float
) -> Flaw | None:
    end = width / 2
    if not abs(x) < end:
        advice = f"The top face runs from −{end:g} to {end:g} mm. Stay away from its ends."
        return Flaw("a finger off the face", advice)
    (score,) = epsilons_on_top([x], width, height, fixed, mu)
    return Flaw("ε is too small", f"There, ε is {plain(score)}.") if score < target else None


def flaw_in_cage(
    count: float, ring: float, *, smallest: float, largest: float, room: float, fewest: int
) -> Flaw | None:
    if count != round(count) or count < 3:
        return Flaw("not a number of pins", "A cage needs a whole number of pins, and at least three.")
    if ring < largest + room:
        return Flaw("the ring is too tight", f"The largest disc needs {room:g} mm between it and the ring.")
    if ring >= smallest / sin(180 / count):
        advice = f"Your pins are {plain(2 * ring * sin(180 / count))} mm apart, so the smallest disc passes."
        return Flaw("the smallest disc can leave", advice)
    if count > fewest:
        return Flaw("more pins than are needed", "That cage works, but fewer pins can do it.")
    return None


def flaw_in_vees(tip: float, opening: float, *, tips: Pair, openings: Pair) -> Flaw | None:
    """``tips`` and ``openings`` are the ranges that are allowed."""
    if tip < tips[0]:
        advice = (
            f"Your V-shaped fingertips reach only {plain(tip / math.sqrt(8))} mm from the axis. A "
            "corner goes farther."
        )
        return Flaw("a corner misses its V", advice)
    if opening < openings[0]:
        advice = "The Vs are long enough, but a corner hits a leg of the open jaws."
        return Flaw("a corner hits a leg", advice)
    if tip > tips[1] or opening > openings[1]:
        spare = "h" if tip > tips[1] else "D"
        advice = f"That captures it, but your {spare} is larger than the question allows."
        return Flaw("the gripper is too large", advice)
    return None


def approach_speed(time: float, drift: float, travel: float) -> float:
    """In metres a second, for a drift in millimetres a second and a finger's travel in millimetres."""
    return (drift + travel / time) / 1000


def flaw_in_pad(
    time: float,
    stiffness: float,
    *,
    mass: float,
    drift: float,
    travel: float,
    latest: float,
    force: float,
    stroke: float,
) -> Flaw | None:
    if time < 1e-6 or stiffness < 1e-6:
        return Flaw("not a time and a stiffness", "The closing time and the stiffness must be above zero.")
    if time > latest:
        return Flaw("the jaws are too slow", f"The body may have left the zone after {latest:g} s.")
    speed = approach_speed(time, drift, travel)
    peak = DAMPED_FORCE * speed * math.sqrt(stiffness * mass)
    depth = 1000 * DAMPED_STROKE * speed * math.sqrt(mass / stiffness)
    if peak > force and depth > stroke:
        advice = (
            "The force and the stroke are both over their limits, so no other stiffness can help. "
            "Close more slowly."
        )
        return Flaw("the jaws are too fast", advice)
    if peak > force:
        return Flaw("the force is too high", f"The force peaks at {plain(peak)} N.")
    if depth > stroke:
        return Flaw("the stroke is too long", f"The pad is compressed by {plain(depth)} mm.")
    return None
