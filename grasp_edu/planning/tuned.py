"""The steps of `plain.find`, each taken for all the tries at once."""

from collections import Counter

import numpy as np

from .._validation import Bools, Floats
from ..analysis.antipodal import is_antipodal
from ..analysis.grasp import Grasp
from .gripper import downward_rolls, frames
from .search import MOST_RETREAT, RETREATS, Finds, Task, Tries


def find(task: Task, tries: Tries, ruled_out: Counter[str]) -> Finds:
    rays, ends, end_normals = task.part._cast(tries.starts, tries.directions)
    points = np.stack([tries.starts[rays], ends], axis=1)
    normals = np.stack([tries.normals[rays], end_normals], axis=1)
    antipodal = np.asarray(is_antipodal(Grasp(points, normals, task.mu)))
    ruled_out["not antipodal"] += len(tries.starts) - len(np.unique(rays[antipodal]))

    widths = np.linalg.norm(points[:, 1] - points[:, 0], axis=1)
    fits = antipodal & (widths + task.envelope.least_slack < task.gripper.opening)
    ruled_out["too wide"] += int((antipodal & ~fits).sum())
    rays, points, normals = rays[fits], points[fits], normals[fits]

    poses, openings, above, spanned = _placements(task, points, tries.rolls[rays], tries.slacks[rays])
    clear, reached = np.zeros_like(above), np.zeros(len(points), dtype=bool)
    # The collision test is slowest for a pose that passes it, so each pinch stops at its first such pose.
    for column in range(len(RETREATS)):
        waiting = above[:, column] & spanned[:, column] & ~reached
        clear[waiting, column] = ~task.hits(poses[waiting, column], openings[waiting, column])
        reached |= clear[:, column]
    ruled_out["table"] += int((~above.any(axis=1)).sum())
    ruled_out[task.blocked] += int((above.any(axis=1) & ~reached).sum())

    poses, openings = poses[clear], openings[clear]
    return Finds(points[reached], normals[reached], poses, openings, task.score(poses, openings))


def _placements(
    task: Task, pinches: Floats, rolls: Floats, slacks: Floats
) -> tuple[Floats, Floats, Bools, Bools]:
    """Poses, their openings, whether each clears the table, and whether it opens wide enough.

    Each has a row for each pinch and a column for each placement.
    """
    gripper, envelope = task.gripper, task.envelope
    tip = gripper.width / 2
    poses = frames(pinches[:, None], downward_rolls(pinches)[:, None] + rolls)
    forward = poses[..., :3, 2]
    # On a cloud, the fingers must pass outside the hidden space, as deep as their tips may go.
    deepest = tip * (1 - RETREATS) + envelope.margins(np.array([gripper.opening / 2, tip, tip]))[2]
    ahead = deepest[:, None] * forward
    spans = task.spans(pinches[:, None] + ahead[:, :, None])
    widths = np.linalg.norm(spans[:, :, 1] - spans[:, :, 0], axis=-1)
    openings = np.minimum(widths + slacks, gripper.opening)
    poses[..., :3, 3] = spans.mean(axis=2) - ahead

    too_low = np.maximum(task.table - envelope.lowest_points(poses, openings), 0)
    needed = too_low / np.maximum(-forward[..., 2], 1e-9)
    poses[..., :3, 3] -= np.maximum(needed, tip * RETREATS)[..., None] * forward
    clears_the_table = needed <= tip * MOST_RETREAT
    opens_enough = widths + envelope.least_slack < gripper.opening
    return poses, openings, clears_the_table, opens_enough
