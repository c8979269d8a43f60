"""Finding good grasps on an object."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, Seed, as_count, as_number, explains_options, random_source
from ..analysis.antipodal import is_antipodal
from ..analysis.grasp import Grasp
from ..analysis.matrix import tangents
from ..analysis.quality import epsilon
from ..errors import GraspError
from .body import Body, check_body
from .shape import Shape, check_shape

MAX_PINCHES = 100_000
MAX_FINGERS = 6

# The settings of differential evolution. The population has this many members for each finger.
_MEMBERS_A_FINGER = 40
_GENERATIONS = 200
_CROSSOVER_PROBABILITY = 0.7
# This is taken off the ε of a grasp that has a finger at a corner, so that any other grasp beats it.
_CORNER_PENALTY = 10

_RAYS_A_ROUND = 500
# The sampler gives up if fewer than one ray in this many finds a pinch.
_RAYS_A_PINCH = 2000


@explains_options
def sample_antipodal(
    shape: Body, mu: float, count: int, seed: Seed = 0, *, center: ArrayLike | None = None
) -> Grasp:
    """Return a batch of ``count`` random antipodal pinches, in which the fingers push toward each other.

    Lesson 05: a ray leaves a random point of the boundary, in a random direction inside its cone. Every place
    where it meets the boundary again is tried as the second contact, so concave shapes work too.

    Parameters
    ----------
    shape : Shape or Solid
    mu : float
        The friction coefficient.
    count : int
        How many pinches, up to 100,000.
    seed : int or numpy.random.Generator
        One seed always gives one result.
    center : (d,) array
        The point that moments are taken about. The default is the centroid.

    Returns
    -------
    Grasp
        A batch, with points of shape ``(count, 2, d)``.

    Examples
    --------
    >>> from grasp_edu.shapes import Box, Circle
    >>> sample_antipodal(Circle(1), mu=0.3, count=50).points.shape
    (50, 2, 2)
    >>> sample_antipodal(Box(1, 2, 3), mu=0.3, count=50).points.shape
    (50, 2, 3)
    """
    check_body(shape, "sample_antipodal")
    count = as_count(count, "count", 1, MAX_PINCHES)
    rng = random_source(seed)
    mu = as_number(mu, "mu")
    points: list[Floats] = []
    normals: list[Floats] = []
    tries = 0
    while len(points) < count:
        if tries > _RAYS_A_PINCH * (len(points) + 10):
            raise GraspError(
                f"{tries:,} tries found {len(points)} antipodal pinches with mu = {mu:g}. The shape has few "
                "or no pairs of opposite faces that are close enough to parallel for that friction "
                "coefficient. Raise mu, or use three fingers."
            )
        starts, start_normals = shape.sample(_RAYS_A_ROUND, rng)
        directions = inside_cones(Grasp(starts, start_normals, mu), rng)
        rays, ends, end_normals = shape._cast(starts, directions)
        pair_points = np.stack([starts[rays], ends], axis=1)
        pair_normals = np.stack([start_normals[rays], end_normals], axis=1)
        kept = is_antipodal(shape._grasp(pair_points, pair_normals, mu))
        points.extend(pair_points[kept])
        normals.extend(pair_normals[kept])
        tries += _RAYS_A_ROUND
    return shape._grasp(np.array(points[:count]), np.array(normals[:count]), mu, center=center)


def inside_cones(g: Grasp, rng: np.random.Generator) -> Floats:
    """A random unit vector in each contact's friction cone, with no direction favoured."""
    half_angles, sideways = np.arctan(g.mu), tangents(g)
    if g.dimension == 2:
        tilts = rng.uniform(-half_angles, half_angles)
        leans = sideways[..., 0, :]
    else:
        # Equal steps in the cosine cut a sphere into bands of equal area.
        tilts = np.arccos(rng.uniform(np.cos(half_angles), 1))
        bearings = rng.uniform(0, 2 * np.pi, (*tilts.shape, 1))
        leans = np.cos(bearings) * sideways[..., 0, :] + np.sin(bearings) * sideways[..., 1, :]
    return np.cos(tilts)[..., None] * g.normals + np.sin(tilts)[..., None] * leans


@explains_options
def best_grasp(
    shape: Shape, fingers: int, mu: float, seed: Seed = 0, *, center: ArrayLike | None = None
) -> Grasp:
    """Search for the placement of some fingers with the largest ε, by differential evolution.

    The result is the best that the search met, which may not be the best there is. It keeps the
    fingers off corners, where the normal is only a convention.

    Lesson 07 defines ε.

    Parameters
    ----------
    shape : Shape
        A planar object.
    fingers : int
        From 2 to 6.
    mu : float
        The friction coefficient.
    seed : int or numpy.random.Generator
        One seed always gives one result.
    center : (2,) array
        The point that moments are taken about. The default is the centroid.

    Returns
    -------
    Grasp

    Examples
    --------
    >>> from grasp_edu.shapes import Circle
    >>> round(epsilon(best_grasp(Circle(1), 2, mu=0.5)), 2)
    0.33
    """
    check_shape(shape, "best_grasp")
    fingers, mu = as_count(fingers, "fingers", 2, MAX_FINGERS), as_number(mu, "mu")

    def score(positions: Floats) -> Floats:
        g = shape.grasp(positions, mu, center=center)
        # The normal swings near a sharp corner. The slight corners of a finely drawn curve do no harm.
        before, after = (shape.contact(shape._slide(positions, step))[1] for step in (-1e-4, 1e-4))
        near_corner = (before * after).sum(axis=-1) < 0.999
        return epsilon(g) - np.where(near_corner.any(axis=-1), _CORNER_PENALTY, 0)

    shape.grasp([0], mu, center=center)  # bad input is reported for one grasp, and not for a batch
    best_positions = _evolve(score, fingers, random_source(seed))
    return shape.grasp(np.sort(best_positions), mu, center=center)


def _evolve(score: Callable[[Floats], Floats], fingers: int, rng: np.random.Generator) -> Floats:
    """The positions with the highest score that differential evolution finds (Storn and Price, 1997).

    It is written out here so that lesson 07's challenge can run on the website, which has no SciPy.
    """
    size = _MEMBERS_A_FINGER * fingers
    # Sorted positions make two members with the same fingers in another order look alike.
    members = np.sort(rng.random((size, fingers)), axis=1)
    scores = score(members)
    for _ in range(_GENERATIONS):
        base, one, other = (rng.permutation(members) for _ in range(3))
        mutants = (base + rng.uniform(0.5, 1) * (one - other)) % 1
        takes_mutant = rng.random((size, fingers)) < _CROSSOVER_PROBABILITY
        takes_mutant[np.arange(size), rng.integers(fingers, size=size)] = True
        trials = np.sort(np.where(takes_mutant, mutants, members), axis=1)
        trial_scores = score(trials)
        is_better = trial_scores >= scores
        members[is_better], scores[is_better] = trials[is_better], trial_scores[is_better]
        if scores.std() <= 1e-4 * abs(scores.mean()):
            break
    return members[scores.argmax()]
