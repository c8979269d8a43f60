"""The probability of capture when the body's pose and rates are known only roughly."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, as_count, as_vector, explains_options, tuple_text
from ..analysis.statistics import Estimate
from ..errors import GraspError
from .capture import Capture
from .closing import Jaws

MAX_TRIALS = 100_000


@explains_options
def capture_probability(
    c: Capture,
    closing_time: float,
    velocity: ArrayLike = (0, 0, 0),
    pose: ArrayLike = (0, 0, 0),
    start: float = 0.0,
    *,
    pose_error: ArrayLike = (0, 0, 0),
    rate_error: ArrayLike = (0, 0, 0),
    trials: int = 2000,
    seed: int = 0,
) -> Estimate:
    """Estimate how often `attempt` succeeds, with independent normal errors in the pose and the velocity.

    It tests only the first touch, so it includes catches that later jam. Lesson 13 compares grippers by it.

    Parameters
    ----------
    c : Capture
        The body and the gripper.
    closing_time : float
        How long the jaws take to shut, in seconds.
    velocity : (3,) array
        The body's steady (vx, vy, spin), in m/s and rad/s.
    pose : (3,) array
        Its (x, y, alpha) at time 0, in metres and radians.
    start : float
        When the jaws start to move, in seconds. It is negative for an early start.
    pose_error, rate_error : (3,) arrays
        The standard deviations of ``pose`` and of ``velocity``.
    trials : int
        Up to 100,000.
    seed : int
        The same seed always gives the same errors, so designs can be compared fairly.

    Returns
    -------
    Estimate
        With ``probability`` and its 95% ``interval``.

    Examples
    --------
    >>> c = Capture(0.1, 0.1, 0.01)
    >>> capture_probability(c, 1.0, pose_error=(0.001, 0.001, 0.01), trials=100).probability
    1.0
    """
    jaws = Jaws.checked("capture_probability", c, closing_time, start)
    means = [
        as_vector(pose, "pose", 3, "(x, y, alpha)"),
        as_vector(velocity, "velocity", 3, "(vx, vy, spin)"),
    ]
    spreads = [_deviations(pose_error, "pose_error"), _deviations(rate_error, "rate_error")]
    trials = as_count(trials, "trials", 1, MAX_TRIALS)
    rng = np.random.default_rng(as_count(seed, "seed", 0, 2**63 - 1))
    draws = rng.normal(means, spreads, (trials, 2, 3))
    poses, velocities = draws[:, 0], draws[:, 1]
    times = jaws.first_touch(poses, velocities)
    x, y, alpha = (poses + velocities * times[:, None]).T
    captured = c.contains(x, y, alpha)
    return Estimate(int(captured.sum()), trials)


def _deviations(value: ArrayLike, name: str) -> Floats:
    spread = as_vector(value, name, 3, "standard deviations along x, along y and in angle")
    if (spread < 0).any():
        raise GraspError(f"{name} is {tuple_text(spread)}, but a standard deviation cannot be negative.")
    return spread + 0.0
