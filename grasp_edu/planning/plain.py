"""The planner on a mesh as lesson 17 tells it: one ray, one pinch and one pose at a time."""

from collections import Counter

import numpy as np

from .._validation import Floats
from ..analysis.antipodal import is_antipodal
from ..analysis.grasp import Grasp
from .collision import hits_mesh
from .gripper import downward_rolls, frames
from .search import MOST_RETREAT, NO_FINDS, RETREATS, Finds, Task, Tries


def find(task: Task, tries: Tries, ruled_out: Counter[str]) -> Finds:
    rows = []
    for start, normal, direction, rolls, slacks in zip(*tries, strict=True):
        _, ends, end_normals = task.part._cast(start[None], direction[None])
        pairs = [Grasp([start, end], [normal, n], task.mu) for end, n in zip(ends, end_normals, strict=True)]
        pinches = [pair for pair in pairs if is_antipodal(pair)]
        if not pinches:
            ruled_out["not antipodal"] += 1
        for pinch in pinches:
            width = np.linalg.norm(pinch.points[1] - pinch.points[0])
            if width + task.envelope.least_slack >= task.gripper.opening:
                ruled_out["too wide"] += 1
                continue
            openings = np.minimum(width + slacks, task.gripper.opening)
            if placed := _first_clear_pose(task, pinch.points, rolls, openings, ruled_out):
                pose, opening = placed
                score = task.score(pose[None], opening[None])[0]
                rows.append((pinch.points, pinch.normals, pose, opening, score))
    return Finds(*map(np.array, zip(*rows, strict=True))) if rows else NO_FINDS


def _first_clear_pose(
    task: Task, contacts: Floats, rolls: Floats, openings: Floats, ruled_out: Counter[str]
) -> tuple[Floats, Floats] | None:
    """The first placement that is collision-free, and its opening. If there is none, count the reason."""
    downward = downward_rolls(contacts[None])[0]
    tip = task.gripper.width / 2
    reason = "table"
    for roll, opening, retreat in zip(rolls, openings, RETREATS, strict=True):
        pose = frames(contacts, downward + roll)
        needed = _retreat_from_the_table(task, pose, opening)
        if needed > MOST_RETREAT * tip:
            continue
        pose[:3, 3] -= max(needed, retreat * tip) * pose[:3, 2]
        if not hits_mesh(task.mesh, pose, task.envelope.boxes(opening)):
            return pose, opening
        reason = "no room"
    ruled_out[reason] += 1
    return None


def _retreat_from_the_table(task: Task, pose: Floats, opening: Floats) -> float:
    """How far the gripper must back off to clear the table. It is inf if backing off does not raise it."""
    too_low = task.table - task.envelope.lowest_points(pose, opening)
    if too_low <= 0:
        return 0.0
    descent = -pose[2, 2]
    return float(too_low / descent) if descent > 0 else np.inf
