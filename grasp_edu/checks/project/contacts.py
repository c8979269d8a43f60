"""Step 3: the design. Its contacts must be allowed, be closed, and balance every load within the limit."""

from typing import Any

import numpy as np
import scipy
from IPython.display import display

from ..._validation import Floats, tuple_text
from ...analysis.closure import force_closure
from ...analysis.forces import contact_forces
from ...analysis.grasp import Grasp
from ...analysis.quality import epsilon
from ...errors import Infeasible
from ...feedback import Mistake, read_numbers
from ...plots.objects import grasp_scene
from ...plots.scene import Picture, Scene
from ...plots.solids import describe_screw
from ...shapes import Polygon
from .job import Job
from .loads import loads_to_carry
from .verdicts import check, is_being_marked

#: The flat facets that stand for a curved surface can give force closure by themselves, but with a smaller ε.
LEAST_EPSILON = 0.02


def read_contacts(job: Job, answer: Any) -> Grasp:
    part = job.part
    row = "(x, y)" if part.dimension == 2 else "(x, y, z)"
    points = read_numbers(answer, (None, part.dimension), f"`points`, with one row {row} for each contact")
    if len(points) not in job.counts:
        advice = (
            f"You give {len(points)} contacts. A {job.route} may have {job.counts[0]} to {job.counts[-1]}."
        )
        raise Mistake("wrong number of contacts", advice)
    gaps = _gaps(job, points)
    if gaps.max() > 0.01 * part.radius:
        # If the part has a corner at the origin, any points lie on it once they are scaled down enough.
        is_spread = np.ptp(points / 1000, axis=0).max() > 0.1 * part.radius
        if is_spread and _gaps(job, points / 1000).max() <= 0.01 * part.radius:
            raise Mistake("the points are not in metres", "Divided by 1,000, your points lie on the part.")
        worst = gaps.argmax()
        raise Mistake(
            "a contact off the part",
            f"Contact {worst} is {1000 * gaps[worst]:.3g} mm from the part. Its nearest point is "
            f"{tuple_text(part.project(points[worst])[0].round(5))}, in metres.",
        )
    nearest, _ = part.project(points)
    on_corners = np.flatnonzero(part.on_corner(nearest))
    if on_corners.size:
        advice = f"Contact {on_corners[0]} has no single normal there. Move it onto a face."
        raise Mistake("a contact on a corner", advice)
    g = job.grasp(points)
    _check_room(job, g)
    return g


def _gaps(job: Job, points: Floats) -> Floats:
    return np.linalg.norm(points - job.part.project(points)[0], axis=1)


def _check_room(job: Job, g: Grasp) -> None:
    to_point = np.linalg.norm(g.points - job.point, axis=1)
    if to_point.min() < 0.999 * job.clearance:
        advice = (
            f"Contact {to_point.argmin()} is {1000 * to_point.min():.1f} mm from P, "
            f"but it must be at least {1000 * job.clearance:g} mm away."
        )
        raise Mistake("a contact too near P", advice, job.picture(g.points))
    apart = scipy.spatial.distance.cdist(g.points, g.points)
    np.fill_diagonal(apart, np.inf)  # a contact's distance from itself does not count
    if apart.min() < 0.999 * job.spacing:
        one, other = np.unravel_index(apart.argmin(), apart.shape)
        advice = (
            f"Contacts {one} and {other} are {1000 * apart.min():.1f} mm apart, "
            f"but they must be at least {1000 * job.spacing:g} mm apart."
        )
        raise Mistake("two contacts too close together", advice, job.picture(g.points))


def read_closed(job: Job, answer: Any) -> Grasp:
    g = read_contacts(job, answer)
    verdict = force_closure(g, edges=8)  # the pyramids with which ε is measured
    if not verdict.closed:
        picture: Scene | Picture
        if isinstance(job.part, Polygon):
            picture = grasp_scene(g, job.part, verdict=verdict)
            motion = "The picture shows how the part can move."
        else:
            picture = job.picture(g.points)
            motion = f"The part can {describe_screw(g, verdict.escape)}."
        advice = f"With mu = {job.mu:g}, ε is not above 0. {motion} Move a contact to block that motion."
        raise Mistake("the contacts are not in force closure", advice, picture)
    return g


@check('lesson 07, "The ball in the hull"')
def check_contacts(job: Job, points: Any) -> str:
    g = read_closed(job, points)
    if (quality := epsilon(g)) < LEAST_EPSILON:
        advice = (
            f"Your ε is {quality:.2g}, but it must be at least {LEAST_EPSILON}. "
            "Move the contacts farther apart, onto faces that point in more directions."
        )
        raise Mistake("only just in force closure", advice, job.picture(g.points))
    display(job.picture(g.points))
    return f"Correct. The {job.route} is in force closure, with ε = {quality:.3f}."


@check('lesson 14, "Minimum total force, or minimax"')
def check_cap(job: Job, points: Any) -> str:
    g = read_closed(job, points)
    needs = minimax_forces(g, loads_to_carry(job))
    if max(needs) > 1.001 * job.cap:
        raise Mistake(
            "a load needs too large a normal force",
            f"To balance load {np.argmax(needs)}, some contact must push with at least {max(needs):.3g} N, "
            f"but the limit on the normal force is {job.cap:g} N. Put a contact where that load presses "
            "the part against it, or give a contact a longer lever arm.",
        )
    hardest = f"The hardest load, number {np.argmax(needs)}, needs {max(needs) / job.cap:.0%} of `job.cap`."
    if is_being_marked():
        return f"Correct. {hardest}"
    return f"Correct, if your `loads` are right. {hardest} The marker repeats this check with the true loads."


def minimax_forces(g: Grasp, loads: Floats) -> list[float]:
    """For each load, the smallest value that the largest normal force can have."""
    return [_largest_force(g, load) for load in loads]


def _largest_force(g: Grasp, load: Floats) -> float:
    try:
        return contact_forces(g, load, "round", objective="largest").normal_forces.max()
    except Infeasible:
        return np.inf
