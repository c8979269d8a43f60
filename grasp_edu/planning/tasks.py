"""Checking the planner's arguments, and gathering them into a task for the search."""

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
