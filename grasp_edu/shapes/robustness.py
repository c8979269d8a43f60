"""How likely a grasp is to stay closed when the world differs from the plan."""

from __future__ import annotations

import numpy as np

from .._validation import Seed, as_count, as_number, brief, explains_options, random_source
from ..analysis.closure import force_closure
from ..analysis.grasp import Grasp, check_grasp
from ..analysis.matrix import rotations_by
from ..analysis.statistics import Estimate, estimate
from ..errors import GraspError
from .body import Body

MAX_TRIALS = 10_000_000


@explains_options
def perturbed_grasps(
    g: Grasp,
    shape: Body,
    *,
    position: float = 0.0,
    angle: float = 0.0,
    placement: float = 0.0,
    friction: float = 0.0,
    trials: int = 2000,
    seed: Seed = 0,
) -> Grasp:
    """Return a batch of the grasps that might result from aiming at ``g``, in the object's own axes.

    Every error is normally distributed, and its argument is the standard deviation. A finger lands on
    the surface's nearest point to where it was aimed, and takes the normal there.

    Lesson 09 compares grasps under these errors.

    Parameters
    ----------
    g : Grasp
        The one grasp that is aimed at.
    shape : Shape or Solid
        The object that it is on.
    position, angle : float
        The object is not where it was thought to be: metres along each axis, and radians about each
        axis through its centroid. These move all the fingers together.
    placement : float
        Each finger also misses by its own error: metres along each axis.
    friction : float
        Each finger's ``mu`` has its own error, and stops at 0.
    trials : int
        How many random trials.
    seed : int or numpy.random.Generator
        One seed always gives one result.

    Returns
    -------
    Grasp
        A batch of shape ``(trials,)``.

    Examples
    --------
    >>> from grasp_edu.shapes import Circle
    >>> disc = Circle(0.04)
    >>> perturbed_grasps(disc.grasp([0, 0.5], mu=0.3), disc, placement=0.002, trials=50).points.shape
    (50, 2, 2)
    """
    plan = _Plan(g, shape, position, angle, placement, friction)
    trials = as_count(trials, "trials", 1, MAX_TRIALS // len(g.points))
    return plan.outcomes(trials, random_source(seed))


@explains_options
def closure_probability(
    g: Grasp,
    shape: Body,
    *,
    position: float = 0.0,
    angle: float = 0.0,
    placement: float = 0.0,
    friction: float = 0.0,
    trials: int = 2000,
    seed: Seed = 0,
    edges: int | str = "round",
) -> Estimate:
    """Estimate the probability of force closure under the errors that `perturbed_grasps` describes.

    Lesson 09: it is the share of the trials that are closed.

    Parameters
    ----------
    g : Grasp
        The one grasp that is aimed at.
    shape : Shape or Solid
        The object that it is on.
    position, angle, placement, friction : float
        The errors' standard deviations, in metres and radians, as for `perturbed_grasps`.
    trials : int
        How many random trials.
    seed : int or numpy.random.Generator
        One seed always gives one result.
    edges : "round" or int
        In space, Coulomb's round cones, or pyramids inside them with this many edges.

    Returns
    -------
    Estimate
        With ``probability``, its 95% confidence ``interval``, ``successes`` and ``trials``.

    Examples
    --------
    >>> from grasp_edu.shapes import rectangle
    >>> block = rectangle(0.08, 0.06)
    >>> pinch = block.grasp_near([(-0.04, 0), (0.04, 0)], mu=0.3)
    >>> closure_probability(pinch, block, placement=0.002, trials=500)
    100.0% (95% interval 99.2% to 100.0%, from 500 trials)
    """
    plan = _Plan(g, shape, position, angle, placement, friction)

    def successes(count: int, rng: np.random.Generator) -> int:
        return force_closure(plan.outcomes(count, rng), edges).closed.sum()

    trials = as_count(trials, "trials", 1, MAX_TRIALS)
    trials_at_once = 1 + 20_000 // len(g.points)
    return estimate(successes, trials, seed, trials_at_once)


class _Plan:
    """A grasp that is aimed at, and the standard deviations of the errors in carrying it out."""

    def __init__(
        self, g: Grasp, body: Body, position: float, angle: float, placement: float, friction: float
    ) -> None:
        check_grasp(g, "A robustness test", single=True)
        if not isinstance(body, Body) or body.dimension != g.dimension:
            example = "shapes.rectangle(0.08, 0.06)" if g.dimension == 2 else "shapes.Box(0.08, 0.06, 0.04)"
            raise GraspError(f"This grasp needs an object such as {example}, not {brief(body)}.")
        body.check(g)
        self.grasp, self.body = g, body
        self.position, self.angle = _deviation(position, "position"), _deviation(angle, "angle")
        self.placement, self.friction = _deviation(placement, "placement"), _deviation(friction, "friction")

    def outcomes(self, trials: int, rng: np.random.Generator) -> Grasp:
        g, centroid = self.grasp, self.body.centroid
        contacts, d = g.points.shape
        turns = rng.normal(0, self.angle, (trials, 3))
        if d == 2:
            turns[:, :2] = 0  # a planar object turns only about z
        rotations = rotations_by(turns)[:, :d, :d]
        shifts = rng.normal(0, self.position, (trials, 1, d))
        misses = rng.normal(0, self.placement, (trials, contacts, d))
        mu = np.maximum(g.mu + rng.normal(0, self.friction, (trials, contacts)), 0)

        aims = (g.points - centroid) @ rotations + centroid + (shifts + misses)  # (trials, contacts, d)
        return Grasp(*self.body.project(aims), mu, torsion=g.torsion, center=g.center, length=g.length)


def _deviation(value: float, name: str) -> float:
    if (number := as_number(value, name)) < 0:
        raise GraspError(f"{name} is a standard deviation, so it cannot be negative. Use 0 for no error.")
    return abs(number)  # NumPy takes -0.0 for negative
