"""Step 5: the motors of a hand, or the pads of a fixture, sized from the student's own forces.

The student's check tests the answer's form and the limits on the hardware. The teacher's tests the values.
"""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.grasp import Grasp
from ...feedback import UNANSWERED, Mistake, announce_doubt, read_numbers
from ...feedback.units import METRES, NEWTON_METRES, check_size
from ..teacher import teacher_module
from .contacts import read_contacts
from .forces import read_forces
from .job import Job
from .loads import read_loads
from .verdicts import FORM_IS_RIGHT, check, is_being_marked

#: The least and the greatest distance from the centroid to the knuckle, in radii of the part.
NEAREST_KNUCKLE, FARTHEST_KNUCKLE = 1.2, 3
#: The greatest normal force that the hardware may be sized for, as a multiple of `job.cap`.
MOST_CAPS = 5


def check_sizes(job: Job, loads: Any, points: Any, forces: Any, sizes: Any, knuckle: Any) -> None:
    _check(job, loads, points, forces, sizes, knuckle=knuckle)  # a fixture's knuckle is None


@check('lesson 15, "From joints to forces"')
def _check(job: Job, loads: Any, points: Any, forces: Any, sizes: Any, *, knuckle: Any) -> str:
    g = read_contacts(job, points)
    pushes = read_forces(job, g, read_loads(job, loads), forces)
    is_hand = job.route == "grasp"
    pivot = _read_knuckle(job, knuckle) if is_hand else None
    wanted = "one torque for each finger, in N·m" if is_hand else "one diameter for each pad, in metres"
    given = read_numbers(sizes, (len(g.points),), wanted)
    if not is_being_marked():
        _check_limits(job, g, pushes, given, pivot)
        _check_units(job, pushes, given)
        return FORM_IS_RIGHT
    hardware = teacher_module("project/hardware")
    try:
        _check_limits(job, g, pushes, given, pivot)
    except Mistake:
        if hardware.were_limits_stated():
            raise
        # The earlier statement is recognised by a sentence, which a student could paste in.
        announce_doubt(
            "The hardware is beyond today's limits. It keeps its points, because the notebook has an earlier "
            "statement with no such limits. Check that this student was given that statement."
        )
    return f"Correct. {hardware.judge_sizes(g, pushes, given, pivot)}"


def _read_knuckle(job: Job, answer: Any) -> Floats:
    if answer is None:
        raise Mistake(UNANSWERED, "A hand needs its `knuckle`.")
    knuckle = read_numbers(answer, (job.part.dimension,), "`knuckle`, one point in metres")
    if _radii_away(job, knuckle) < 0.999 * NEAREST_KNUCKLE:
        advice = (
            f"It must be at least {NEAREST_KNUCKLE} radii away, so that it does not collide with the part."
        )
        raise Mistake("the knuckle is too near", f"{_describe(job, knuckle)} {advice}")
    return knuckle


def _check_limits(job: Job, g: Grasp, forces: Floats, sizes: Floats, knuckle: Floats | None) -> None:
    """Refuse hardware that nobody would build."""
    if knuckle is not None and _radii_away(job, knuckle) > 1.001 * FARTHEST_KNUCKLE:
        advice = (
            f"It may be at most {FARTHEST_KNUCKLE} radii away, which is "
            f"{FARTHEST_KNUCKLE * job.part.radius:.3g} m, since longer fingers would not suit this part. "
            "Give the knuckle in metres."
        )
        raise Mistake("the knuckle is too far away", f"{_describe(job, knuckle)} {advice}")
    largest = (forces * g.normals).sum(axis=-1).max()
    if largest > 1.001 * MOST_CAPS * job.cap:
        advice = (
            f"Your `forces` include a normal force of {largest:.3g} N. The hardware may be sized for at most "
            f"{MOST_CAPS} times `job.cap`, which is {MOST_CAPS * job.cap:.3g} N. "
            "Find smaller forces in step 4, or move a contact."
        )
        raise Mistake("the hardware is far too strong", advice)
    if sizes.min() < 0:
        advice = f"You give {sizes.min():.3g} for contact {sizes.argmin()}. Give each size without a sign."
        raise Mistake("a negative size", advice)


def _check_units(job: Job, forces: Floats, sizes: Floats) -> None:
    if not sizes.any():
        raise Mistake("every size is zero", "Some contact carries each load, so it needs a motor or a pad.")
    if job.route == "grasp":
        usual_torque = np.linalg.norm(forces, axis=-1).max() * job.part.radius
        check_size(sizes, NEWTON_METRES, usual_torque / 100, 10 * usual_torque)
    else:
        check_size(sizes, METRES, 0.0005, 0.2)


def _radii_away(job: Job, knuckle: Floats) -> float:
    return float(np.linalg.norm(knuckle - job.part.centroid)) / job.part.radius


def _describe(job: Job, knuckle: Floats) -> str:
    return (
        f"At {tuple_text(knuckle)}, the knuckle is {_radii_away(job, knuckle):.3g} radii from the centroid."
    )
