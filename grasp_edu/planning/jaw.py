"""Finding, testing and scoring the poses of a parallel-jaw gripper."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._progress import blocks
from .._validation import Bools, Floats, Seed, as_count, as_non_negative, explains_options, random_source
from ..shapes import Cloud, Solid
from ..shapes.modelling import as_mesh
from . import tuned
from .clearance import ANGLE_ERROR, POSITION_ERROR, Envelope
from .gripper import Gripper, as_poses, check_gripper
from .picks import Picks, TooFewPoses
from .score import Scoring
from .search import search
from .sieve import Sieve
from .tasks import doubt_about_units, make_task, table_height

MAX_POSES = 10_000


@explains_options
def parallel_jaw(
    part: Solid | Cloud,
    gripper: Gripper,
    mu: float,
    count: int,
    seed: Seed = 0,
    *,
    table: bool | float | None = None,
    center: ArrayLike | None = None,
    position: float = POSITION_ERROR,
    angle: float = ANGLE_ERROR,
) -> Picks:
    """Return ``count`` collision-free poses that pinch the part, spread over it, with the best first.

    Lesson 17: sample antipodal pinches, and turn the gripper about each one's line until it has a straight
    approach. The approach misses the part and the table under any error of pose within ``position`` and
    ``angle``. `lift_scores` ranks the poses.

    Lesson 18: on a cloud, the gripper also keeps out of the space that no camera saw. The pinches and the
    scores come from a guess at the hidden surface, so a pose may lift less than its score says.

    Parameters
    ----------
    part : Mesh, Box, Cylinder, Sphere or Cloud
        Its z axis points up. A cloud holds the part alone, with no points of the table.
    gripper : Gripper
    mu : float
        The friction coefficient.
    count : int
        How many poses, up to 10,000.
    seed : int or numpy.random.Generator
        One seed always gives one result.
    table : True or float
        The gripper stays above a table: one that the part stands on, or one at this z.
    center : (3,) array
        The centre of mass. The default is the centroid, which for a cloud is that of the guess.
    position, angle : float
        The largest errors of pose: metres along each of the gripper's axes, and radians about each.

    Returns
    -------
    Picks

    Raises
    ------
    TooFewPoses
        It says what ruled the others out.

    Examples
    --------
    >>> from grasp_edu.shapes import parts
    >>> parallel_jaw(parts.mug(), Gripper(), mu=0.5, count=20, table=True).poses.shape
    (20, 4, 4)
    """
    count, rng = as_count(count, "count", 1, MAX_POSES), random_source(seed)
    task = make_task(part, gripper, mu, table=table, center=center, position=position, angle=angle)
    try:
        return search(task, count, rng, tuned.find)
    except TooFewPoses as error:
        if advice := doubt_about_units(part, gripper, float(position), float(angle)):
            raise TooFewPoses(error.wanted, error.picks, error.ruled_out, advice) from None
        raise


@explains_options
def is_clear(
    part: Solid,
    gripper: Gripper,
    poses: ArrayLike,
    openings: ArrayLike,
    *,
    table: bool | float | None = None,
    position: float = 0.0,
    angle: float = 0.0,
) -> bool | Bools:
    """Say whether the open gripper can advance to each pose, along its z axis, and touch nothing.

    Lesson 17: no triangle of the part may meet the boxes that the fingers and the palm sweep out.

    Parameters
    ----------
    part : Mesh, Box, Cylinder or Sphere
    gripper : Gripper
    poses : (..., 4, 4) array
        In the part's axes. Each is right-handed.
    openings : float or (...) array
        How far apart the fingers are, in metres, up to the gripper's ``opening``.
    table : True or float
        As for `parallel_jaw`.
    position, angle : float
        As for `parallel_jaw`, but the default is an exact aim. With errors, the test is on the safe side.

    Returns
    -------
    bool, or (...) array of them

    Examples
    --------
    >>> from grasp_edu.shapes import Sphere
    >>> [is_clear(Sphere(0.03), Gripper(), np.eye(4), opening) for opening in (0.07, 0.05)]
    [True, False]
    """
    mesh = as_mesh(part, "is_clear")
    check_gripper(gripper)
    poses, openings = as_poses(poses, openings, gripper)
    errors = as_non_negative(position, "position"), as_non_negative(angle, "angle")
    # A pose that is beyond the part has further to come, if it is to start on the near side.
    beyond = ((poses[..., :3, 3] - mesh.centroid) * poses[..., :3, 2]).sum(axis=-1) - mesh.radius
    envelope = Envelope(gripper, 2 * mesh.radius, *errors)
    above = envelope.lowest_points(poses, openings, beyond.clip(0)) > table_height(table, mesh.vertices)
    longest = Envelope(gripper, envelope.travel + beyond.max(initial=0), *errors)
    hits = Sieve(mesh, longest).hits(poses.reshape(-1, 4, 4), openings.ravel())
    clear = above & ~hits.reshape(openings.shape)
    return clear if openings.ndim else bool(clear)


@explains_options
def lift_scores(
    part: Solid,
    gripper: Gripper,
    mu: float,
    poses: ArrayLike,
    openings: ArrayLike,
    *,
    center: ArrayLike | None = None,
    position: float = POSITION_ERROR,
    angle: float = ANGLE_ERROR,
) -> float | Floats:
    """Estimate the heaviest weight that each pose can lift, for each newton of squeeze. It is from 0 to 2μ.

    Lesson 17: two flat pads close on the part and straighten it. The part may then slip or swing, so long as
    it stays between them. The score falls on a taper, as the weight twists the part or pries the pads apart,
    and as the pads overlap the part less. It does not test for collisions: see `is_clear`.

    Parameters
    ----------
    part : Mesh, Box, Cylinder or Sphere
        Its z axis points up.
    gripper : Gripper
    mu : float
        The friction coefficient.
    poses : (..., 4, 4) array
        In the part's axes. Each is right-handed.
    openings : float or (...) array
        How far apart the fingers start, in metres, up to the gripper's ``opening``.
    center : (3,) array
        The centre of mass. The default is the centroid.
    position, angle : float
        The largest errors of pose, as for `parallel_jaw`. They lower the score of a shallow grip.

    Returns
    -------
    float, or (...) array

    Examples
    --------
    >>> from grasp_edu.shapes import Box
    >>> round(lift_scores(Box(0.04, 0.1, 0.05), Gripper(), 0.5, np.eye(4), 0.05), 1)
    1.0
    """
    mesh = as_mesh(part, "lift_scores")
    scoring = Scoring.checked(part, gripper, mu, center, position, angle)
    poses, openings = as_poses(poses, openings, gripper)
    listed, scores = poses.reshape(-1, 4, 4), np.empty(openings.size)
    for block in blocks(len(listed), 1000, "poses"):
        scores[block] = scoring.scores(mesh, listed[block], openings.ravel()[block])
    return scores.reshape(openings.shape) if openings.ndim else float(scores[0])
