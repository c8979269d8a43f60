"""The best poses that put a finger on one chosen point."""

from collections import Counter

import numpy as np

from .._validation import Floats
from ..shapes import Cloud, Solid
from . import tuned
from .gripper import Gripper
from .picks import Picks
from .search import best_picks, draw
from .tasks import make_task

RAYS = 300


def picks_at(
    part: Solid | Cloud, near: Floats, gripper: Gripper, mu: float, count: int, table: bool
) -> Picks:
    """Up to ``count`` poses whose contact 0 is the part's nearest point. With none, raise TooFewPoses."""
    task = make_task(part, gripper, mu, table=table)
    point, normal = task.part.project(near)
    tries = draw(task, np.tile(point, (RAYS, 1)), np.tile(normal, (RAYS, 1)), np.random.default_rng(0))
    ruled_out: Counter[str] = Counter()
    return best_picks(task, tuned.find(task, tries, ruled_out), count, ruled_out)
