"""Checking the planner's arguments, and gathering them into a task for the search."""

from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_non_negative, as_number
from ..errors import GraspError
from ..shapes import Cloud, Solid
from ..shapes.modelling import as_mesh
from .clearance import ANGLE_ERROR, POSITION_ERROR, Envelope
from .gripper import Gripper, check_gripper
from .score import Scoring
from .search import Task
from .seen import Seen
from .sieve import PointSieve, Sieve

# A pose that backs off from the table stops this far short of it, so that rounding cannot make it touch.
_ROUNDING = 1e-7
# Noise puts a few of a cloud's points lower than the table that the part stands on.
_SHARE_BELOW_THE_TABLE = 0.01
# Beyond these sizes, in metres and radians, a number was probably given in other units.
_LARGEST_GRIPPER, _SMALLEST_PART, _LARGEST_ANGLE_ERROR = 1.0, 0.001, 0.5


def make_task(
    part: Solid | Cloud,
    gripper: Gripper,
    mu: float,
    *,
    table: bool | float | None = None,
    center: ArrayLike | None = None,
    position: float = POSITION_ERROR,
    angle: float = ANGLE_ERROR,
) -> Task:
    check_gripper(gripper)
    errors = as_non_negative(position, "position"), as_non_negative(angle, "angle")
    if isinstance(part, Cloud):
        height = table_height(table, part.points, _SHARE_BELOW_THE_TABLE)
        seen = Seen(part, gripper, height)
        scoring = Scoring.checked(seen.guess, gripper, mu, center, *errors)
        # The part may be larger than the guess, so the approach starts farther away than on a mesh.
        envelope = Envelope(gripper, 3 * seen.guess.radius, *errors)
        return Task(
            part=seen.guess,
            mesh=seen.guess,
            envelope=envelope,
            mu=scoring.mu,
            table=height + _ROUNDING,
            center=scoring.center,
            sample=seen.sample,
            spans=seen.spans,
            hits=PointSieve(seen.obstacles, envelope).hits,
            score=partial(seen.scores, scoring),
            blocked="hidden" if part.views else "no room",
        )
    mesh = as_mesh(part, "parallel_jaw")
    scoring = Scoring.checked(part, gripper, mu, center, *errors)
    envelope = Envelope(gripper, 2 * mesh.radius, *errors)
    return Task(
        part=part,
        mesh=mesh,
        envelope=envelope,
        mu=scoring.mu,
        table=table_height(table, mesh.vertices) + _ROUNDING,
        center=scoring.center,
        sample=part.sample,
        spans=np.copy,
        hits=Sieve(mesh, envelope).hits,
        score=partial(scoring.scores, mesh),
        blocked="no room",
    )


def doubt_about_units(part: Solid | Cloud, gripper: Gripper, position: float, angle: float) -> str:
    """Advice for a search that has failed, if an argument seems to be in the wrong units, or else ""."""
    for name, size in asdict(gripper).items():
        if size >= _LARGEST_GRIPPER:
            return f"The gripper's {name} is {size:g} m. Give its sizes in metres: 85 mm is 0.085."
    if position >= gripper.opening:
        return f"position is {position:g} m, which is more than the gripper opens. Give it in metres."
    if angle >= _LARGEST_ANGLE_ERROR:
        return f"angle is {angle:g} rad, which is {np.degrees(angle):.0f}°. Give it in radians."
    if (longest := part.extents.max()) < _SMALLEST_PART:
        return f"The part is only {1000 * longest:.2g} mm long. Check the units that you loaded it with."
    return ""


def table_height(table: Any, points: Floats, share_below: float = 0.0) -> float:
    """The z of the table that the argument ``table`` describes, or −inf if there is no table."""
    heights = points[:, 2]
    if table is None or isinstance(table, bool | np.bool_):
        return float(np.quantile(heights, share_below)) if table else -np.inf
    if (height := as_number(table, "table")) >= heights.max():
        raise GraspError(
            f"The table is at z = {height:g}, and the whole part is below it. "
            "Give table=True for a table that the part stands on."
        )
    return height
