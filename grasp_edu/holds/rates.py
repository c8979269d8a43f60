"""Random trials: how often contacts hold a part, and how often a part fits its contacts."""

from __future__ import annotations

import numpy as np

from .._validation import Seed, as_count, brief, explains_options
from ..analysis.closure import form_closure
from ..analysis.grasp import Grasp
from ..analysis.statistics import Estimate, estimate
from ..errors import GraspError
from ..shapes import Box
from .fit import MAX_FIT_CONTACTS, fit_conditions
from .motions import check_arrangement

MAX_TRIALS = 1_000_000
MAX_RANDOM_CONTACTS = 30

# Trials run this many at a time, to bound the memory.
_CHUNK = 5000


@explains_options
def hold_rate(box: Box, contacts: int, trials: int = 4000, seed: Seed = 0) -> Estimate:
    """Estimate the probability that frictionless contacts, placed uniformly at random, hold a box.

    Lesson 10 shows how rarely the minimum number of contacts is enough.

    Parameters
    ----------
    box : Box
    contacts : int
        The number of contacts in each trial, up to 30.
    trials : int
        The number of random trials.
    seed : int or numpy.random.Generator
        The same seed always gives the same result.

    Returns
    -------
    Estimate
        With ``probability`` and its 95% ``interval``.

    Examples
    --------
    >>> hold_rate(Box(1, 1, 1), 6, trials=100).successes
    0
    """
    if not isinstance(box, Box):
        raise GraspError(f"hold_rate takes a box, not {brief(box)}. Make one: shapes.Box(0.1, 0.1, 0.1).")
    contacts = as_count(contacts, "contacts", 1, MAX_RANDOM_CONTACTS)

    def held(count: int, rng: np.random.Generator) -> int:
        return form_closure(Grasp(*box.sample((count, contacts), rng))).closed.sum()

    return estimate(held, as_count(trials, "trials", 1, MAX_TRIALS), seed, _CHUNK)


@explains_options
def fit_rate(g: Grasp, trials: int = 4000, seed: Seed = 0) -> Estimate:
    """Estimate the probability that a rigid part fits, if it has a small random error at each contact.

    The errors are independent, and have the same normal distribution with mean 0. The result does not
    depend on their standard deviation.

    Lesson 11: a part fits if its gaps meet all of `fit_conditions`.

    Parameters
    ----------
    g : Grasp
        One grasp, in the plane or in space.
    trials : int
        The number of random trials.
    seed : int or numpy.random.Generator
        The same seed always gives the same result.

    Returns
    -------
    Estimate
        With ``probability`` and its 95% ``interval``.

    Examples
    --------
    >>> pinch = Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]])
    >>> round(fit_rate(pinch).probability, 1)
    0.5
    """
    check_arrangement(g, "fit_rate", MAX_FIT_CONTACTS, planar=False)
    trials = as_count(trials, "trials", 1, MAX_TRIALS)
    conditions = fit_conditions(g)

    def fitting(count: int, rng: np.random.Generator) -> int:
        gaps = rng.standard_normal((count, len(g.points)))
        return (gaps @ conditions.T >= 0).all(axis=1).sum()

    return estimate(fitting, trials, seed, _CHUNK)
