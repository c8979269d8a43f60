"""Step 4: forces that balance each load, from inside the cones and within the limit on the normal force."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...analysis.grasp import Grasp
from ...analysis.matrix import moment
from ...feedback import Mistake, read_numbers
from .contacts import minimax_forces, read_contacts
from .job import Job
from .loads import read_loads
from .tasks import size_of
from .verdicts import check

#: Forces may miss a condition by this share of the largest load.
_SLACK = 0.01


def read_forces(job: Job, g: Grasp, loads: Floats, answer: Any) -> Floats:
    """Return ``(4, k, d)`` forces that balance the loads from inside the cones."""
    shape = (4, *g.points.shape)
    forces = read_numbers(answer, shape, f"`forces` of shape {shape}: by load, by contact and by axis")
    slack = _SLACK * size_of(loads, job.part).max()
    net = np.concatenate([forces, moment(g.points - g.center, forces)], axis=-1).sum(axis=1)
    unbalanced = size_of(net + loads, job.part)
    if unbalanced.max() > slack:
        if size_of(net - loads, job.part).max() <= slack:
            raise Mistake("the opposite sign", "Your forces add up to each load. They must cancel it.")
        worst = unbalanced.argmax()
        raise Mistake(
            "the forces do not balance",
            f"Your forces for load {worst} add up to the wrench "
            f"{tuple_text(net[worst].round(4))} about the centroid, which does not cancel that load. "
            "Give each force in the part's axes, and not as normal and tangential components. "
            "If you have moved a contact, run this step's cell again.",
        )
    pressing = (forces * g.normals).sum(axis=-1)
    sliding = np.linalg.norm(forces - pressing[..., None] * g.normals, axis=-1)
    if pressing.min() < -slack:
        load, contact = np.unravel_index(pressing.argmin(), pressing.shape)
        advice = (
            f"Under load {load}, contact {contact} pulls with {-pressing.min():.3g} N, but it can only push. "
            "A least-squares solution ignores that condition."
        )
        raise Mistake("a contact pulls", advice)
    excess = sliding - job.mu * pressing
    if excess.max() > slack:
        load, contact = np.unravel_index(excess.argmax(), excess.shape)
        advice = (
            f"Under load {load}, contact {contact} has {sliding[load, contact]:.3g} N of friction with a "
            f"normal force of {max(pressing[load, contact], 0):.3g} N. Your job's mu is {job.mu:g}, as in "
            "`job.grasp(points)`."
        )
        raise Mistake("a force outside its cone", advice)
    return forces


@check('lesson 14, "Why least squares fails"')
def check_forces(job: Job, loads: Any, points: Any, forces: Any) -> str:
    wrenches = read_loads(job, loads)
    g = read_contacts(job, points)
    given = read_forces(job, g, wrenches, forces)
    largest = (given * g.normals).sum(axis=-1).max()
    # A design that cannot meet the limit has lost those marks already, and is not charged again.
    if largest > 1.01 * job.cap and largest > 1.1 * max(minimax_forces(g, wrenches)):
        raise Mistake(
            "more force than is needed",
            f"Your largest normal force is {largest:.3g} N, which is over the limit of {job.cap:g} N. These "
            "contacts can balance the loads with smaller forces. Minimise the largest normal force, and "
            "not their total.",
        )
    return f"Correct. These forces carry your four loads. The largest normal force is {largest:.3g} N."
