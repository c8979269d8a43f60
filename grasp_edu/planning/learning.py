"""Examples for a learned scorer: features from what a camera saw, and labels from the true part."""

from __future__ import annotations

import numpy as np
import scipy

from .._validation import Bools, Floats, Seed, as_count, brief, explains_options, random_source
from ..errors import GraspError
from ..shapes import Cloud, Mesh, Solid
from ..shapes.modelling import as_mesh
from .camera import Camera
from .gripper import Gripper
from .jaw import MAX_POSES, is_clear, lift_scores, parallel_jaw
from .picks import Picks, TooFewPoses

MU = 0.5
#: A pose works if it is collision-free and has this lift score: 10 N of squeeze then lifts about 600 g.
LEAST_LIFT = 0.6
#: The edges of 3 × 3 × 3 bins about the gripper's origin, in metres.
_BIN_EDGES = [-0.045, -0.015, 0.015, 0.045]
FEATURES = 36


@explains_options
def pose_features(cloud: Cloud, picks: Picks) -> Floats:
    """Describe each pose by 36 numbers, using only the cloud that it was planned on.

    Lesson 18 learns from them. Column 0 is the pose's score and column 1 its opening. Then come the rise of
    the gripper's x and z axes (2), the cloud's centroid in its frame (3), the distance from each contact to
    the nearest point (2), and the share of the points in each of 3 × 3 × 3 cubes of 30 mm about it (27).

    Parameters
    ----------
    cloud : Cloud
    picks : Picks

    Returns
    -------
    (n, 36) array

    Examples
    --------
    >>> from grasp_edu.shapes import parts
    >>> camera = Camera((0.2, -0.2, 0.2))
    >>> cloud = camera.cloud(camera.render(parts.nut()))
    >>> pose_features(cloud, parallel_jaw(cloud, Gripper(), 0.5, 10)).shape
    (10, 36)
    """
    if not isinstance(cloud, Cloud) or not isinstance(picks, Picks):
        raise GraspError(f"Give a Cloud and the Picks planned on it, not {brief(cloud)} and {brief(picks)}.")
    gaps, _ = scipy.spatial.KDTree(cloud.points).query(picks.grasp.points)
    rows = []
    for pose, score, opening, gap in zip(picks.poses, picks.scores, picks.openings, gaps, strict=True):
        local = (cloud.points - pose[:3, 3]) @ pose[:3, :3]
        counts, _ = np.histogramdd(local, [_BIN_EDGES] * 3)
        shares = counts.ravel() / len(local)
        rows.append([score, opening, pose[2, 0], pose[2, 2], *local.mean(axis=0), *gap, *shares])
    return np.reshape(rows, (-1, FEATURES))


@explains_options
def labelled_view(part: Solid, seed: Seed = 0, count: int = 40) -> tuple[Floats, Bools]:
    """Stretch and turn a part at random, plan on one noisy view of it, and let the true part judge the poses.

    Lesson 18: a pose works if it misses the part and the table, and its true lift score is at least 0.6.
    The gripper is the default one, and μ is 0.5.

    Parameters
    ----------
    part : Mesh, Box, Cylinder or Sphere
    seed : int or numpy.random.Generator
        It chooses the size, the way up, the camera's place and the noise.
    count : int
        How many poses. There are fewer, or none, if the planner finds no more.

    Returns
    -------
    features : (count, 36) array
        As from `pose_features`.
    works : (count,) array of bool

    Examples
    --------
    >>> from grasp_edu.shapes import parts
    >>> features, works = labelled_view(parts.nut(), seed=1)
    >>> features.shape, works.shape
    ((40, 36), (40,))
    """
    rng = random_source(seed)
    count = as_count(count, "count", 1, MAX_POSES)
    mesh = _on_the_table(as_mesh(part, "labelled_view"), rng)
    bearing, slope, distance = rng.uniform([0, np.radians(30), 0.35], [2 * np.pi, np.radians(75), 0.5])
    outward = np.array([np.cos(slope) * np.cos(bearing), np.cos(slope) * np.sin(bearing), np.sin(slope)])
    camera = Camera(mesh.centroid + distance * outward, mesh.centroid)
    cloud = camera.cloud(camera.render(mesh, seed=rng))
    try:
        picks = parallel_jaw(cloud, Gripper(), MU, count, rng, table=0.0)
    except TooFewPoses as shortfall:
        if shortfall.picks is None:
            return np.empty((0, FEATURES)), np.empty(0, dtype=bool)
        picks = shortfall.picks
    _, true_scores = judge(mesh, picks)
    return pose_features(cloud, picks), true_scores >= LEAST_LIFT


def judge(part: Solid, picks: Picks, mu: float = MU) -> tuple[Bools, Floats]:
    """Whether each pose is collision-free on the true part, and its true lift score. A collision scores 0."""
    clear = np.asarray(is_clear(part, picks.gripper, picks.poses, picks.openings, table=True))
    return clear, np.where(clear, lift_scores(part, picks.gripper, mu, picks.poses, picks.openings), 0)


def _on_the_table(mesh: Mesh, rng: np.random.Generator) -> Mesh:
    """A copy of another size that is upright, on its side or upside down. It need not be able to rest so."""
    across, upward = rng.uniform(0.7, 1.1, 2)
    tip = rng.choice([0, 0, 90, 180])
    turn = scipy.spatial.transform.Rotation.from_euler("x", tip, degrees=True)
    corners = turn.apply(mesh.vertices * (across, across, upward))
    return Mesh(corners - (0, 0, corners[:, 2].min()), mesh.faces)
