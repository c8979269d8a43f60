"""What the plain and the tuned search share: the task, the random tries, and the choice among the finds."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._progress import blocks
from .._validation import Bools, Floats, Indices
from ..analysis.grasp import Grasp
from ..shapes import Mesh, Solid
from ..shapes.grasp_search import inside_cones
from .clearance import Envelope
from .gripper import Gripper
from .picks import Picks, TooFewPoses
from .score import pad_radius

#: How many ways round each pinch's line the gripper is tried.
ROLLS = 8
#: How many poses the search tries to find beyond those wanted, to choose among.
SPARE = 200
RAYS_A_ROUND = 1000
#: The gripper may back off from a pinch by this share of the way to its fingertips.
MOST_RETREAT = 0.95
#: That share for each placement. After all the rolls, the first roll is tried twice more, gripping less deep.
RETREATS = np.array([0] * ROLLS + [MOST_RETREAT / 2, MOST_RETREAT])
# The search gives up if fewer than one ray in this many finds a pose.
_RAYS_A_POSE = 2000
# Once it has the poses that were wanted, it looks for spare ones only until it has cast this many rays.
_RAYS_FOR_SPARES = 15_000
# Where poses are scarce, those that have been found show where to look. Each later round adds rays near them.
_RAYS_BEFORE_NARROWING = 5000
_RAYS_NEAR_FINDS = 200


@dataclass(frozen=True, eq=False)
class Task:
    """What a search needs to know. The functions hide the differences between a solid and a cloud."""

    #: The surface on which pinches are sought. ``mesh`` is that surface as triangles.
    part: Solid
    mesh: Mesh
    envelope: Envelope
    mu: float
    #: The table's height, or −inf.
    table: float
    center: Floats
    #: From a number of points, and a source of randomness, to points of the surface and their inward normals.
    sample: Callable[[int, np.random.Generator], tuple[Floats, Floats]]
    #: From pairs of points to the two points on each pair's line that the fingers must pass outside.
    spans: Callable[[Floats], Floats]
    #: From poses and their openings to whether each may collide with the part.
    hits: Callable[[Floats, Floats], Bools]
    #: From poses and their openings to their scores.
    score: Callable[[Floats, Floats], Floats]
    #: The reason that is counted when no placement is free of collision.
    blocked: str

    @property
    def gripper(self) -> Gripper:
        return self.envelope.gripper


class Tries(NamedTuple):
    """Rays into the part from its surface, and for each the ways in which the gripper will be tried."""

    starts: Floats
    normals: Floats
    directions: Floats
    #: For each placement, the angle about the pinch's line from where the gripper points most nearly down.
    rolls: Floats
    #: For each placement, how much wider than the pinch the gripper opens, if it can.
    slacks: Floats


class Finds(NamedTuple):
    """Poses that fit, with their contacts."""

    points: Floats
    normals: Floats
    poses: Floats
    openings: Floats
    scores: Floats


NO_FINDS = Finds(
    points=np.empty((0, 2, 3)),
    normals=np.empty((0, 2, 3)),
    poses=np.empty((0, 4, 4)),
    openings=np.empty(0),
    scores=np.empty(0),
)

#: Turns tries into finds, and adds to a count of what ruled out the rest.
Method = Callable[[Task, Tries, Counter[str]], Finds]


def draw(task: Task, starts: Floats, normals: Floats, rng: np.random.Generator) -> Tries:
    """Choose the tries that start from some points of the surface, whose inward normals are given.

    A part that is flat, or nearly as wide as the gripper, has room only for poses that are square to it. So
    a third of the rays follow the normal, a third are level, and both kinds try the gripper from above first.
    """
    count = len(starts)
    anywhere = inside_cones(Grasp(starts[:, None], normals[:, None], task.mu), rng)[:, 0]
    level_share = np.hypot(*normals[:, :2].T)[:, None]
    level = normals * (1, 1, 0) / level_share.clip(1e-9)
    level_is_in_cone = level_share > np.cos(np.arctan(task.mu))

    kinds = rng.integers(3, size=(count, 1))
    follows_normal = kinds == 0
    is_level = (kinds == 1) & level_is_in_cone
    directions = np.select([follows_normal, is_level], [normals, level], default=anywhere)

    # The rolls are in whole turns at first. A placement that retreats repeats the first roll.
    first_rolls = np.where(follows_normal | is_level, 0, rng.random((count, 1)))
    further_rolls = np.where(RETREATS > 0, 0, np.arange(len(RETREATS)) / ROLLS)
    rolls = 2 * np.pi * (first_rolls + further_rolls)
    # The extra slack is 2% to 32% of the widest opening. Squaring makes small values the most likely.
    extra_share = 0.02 + 0.3 * rng.random(rolls.shape) ** 2
    slacks = task.envelope.least_slack + task.gripper.opening * extra_share
    return Tries(starts, normals, directions, rolls, slacks)


def _near(finds: Finds, task: Task, rng: np.random.Generator) -> Tries:
    """Tries that start at a contact of a good find, and go in nearly the direction of its other contact."""
    chances = finds.scores**2 + 1e-4
    rows = rng.choice(len(chances), _RAYS_NEAR_FINDS, p=chances / chances.sum())
    ends = rng.integers(2, size=len(rows))
    tries = draw(task, finds.points[rows, ends], finds.normals[rows, ends], rng)
    signs = np.where(ends == 0, 1, -1)  # the gripper's x axis points from contact 0 to contact 1
    directions = finds.poses[rows, :3, 0] * signs[:, None] + rng.normal(0, 0.05, (len(rows), 3))
    return tries._replace(directions=directions / np.linalg.norm(directions, axis=1, keepdims=True))


def search(task: Task, count: int, rng: np.random.Generator, method: Method) -> Picks:
    ruled_out: Counter[str] = Counter()
    finds, rays = NO_FINDS, 0
    for block in blocks(count + SPARE, 10, "poses"):
        while np.count_nonzero(finds.scores) < block.stop and rays < _most_rays(len(finds.scores), count):
            rounds = [draw(task, *task.sample(RAYS_A_ROUND, rng), rng)]
            rays += RAYS_A_ROUND
            if rays > _RAYS_BEFORE_NARROWING and len(finds.scores):
                rounds.append(_near(finds, task, rng))
            tries = Tries(*map(np.concatenate, zip(*rounds, strict=True)))
            more = method(task, tries, ruled_out)
            finds = Finds(*map(np.concatenate, zip(finds, more, strict=True)))
    picks = best_picks(task, finds, count, ruled_out)
    if len(picks) < count:
        raise TooFewPoses(count, picks, picks.ruled_out)
    return picks


def _most_rays(found: int, count: int) -> int:
    return _RAYS_A_POSE * (found + 15) if found < count else _RAYS_FOR_SPARES


def best_picks(task: Task, finds: Finds, count: int, ruled_out: Counter[str]) -> Picks:
    """Up to ``count`` of the finds, spread out. With none, raise TooFewPoses."""
    reasons = {reason: tries for reason, tries in ruled_out.items() if tries > 0}
    if not len(finds.scores):
        raise TooFewPoses(count, picks=None, ruled_out=reasons)
    best = spread_out(finds.poses, finds.scores, min(count, len(finds.scores)), task.gripper)
    points, normals, poses, openings, scores = (column[best] for column in finds)
    torsion = task.mu * pad_radius(task.gripper)
    grasp = Grasp(points, normals, task.mu, torsion=torsion, center=task.center, length=task.part.radius)
    return Picks(poses, openings, grasp, scores, task.gripper, reasons)


def spread_out(poses: Floats, scores: Floats, count: int, gripper: Gripper) -> Indices:
    """Divide the poses into ``count`` groups of near neighbours, and return each group's best, best first."""
    origins = poses[:, :3, 3]
    # The distance between two poses counts their origins and, with less weight, their approach directions.
    places = np.hstack([origins, gripper.depth / 4 * poses[:, :3, 2]])
    groups, gaps = np.zeros(len(poses), dtype=np.intp), np.full(len(poses), np.inf)
    leader = scores.argmax()
    for group in range(count):
        to_leader = ((places - places[leader]) ** 2).sum(axis=1)
        groups[to_leader < gaps] = group
        gaps = np.minimum(gaps, to_leader)
        leader = gaps.argmax()  # the pose that is farthest from every leader so far starts the next group
    ranking = np.argsort(-scores, kind="stable")
    _, firsts = np.unique(groups[ranking], return_index=True)
    return ranking[np.sort(firsts)]
