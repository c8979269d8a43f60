"""A probability estimated from random trials, and how far to trust it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .._progress import blocks
from .._validation import Seed, as_count, random_source

# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z = 1.959963984540054


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval. Unlike p ± 2σ, it still works when no trial succeeds, or all do."""
    trials = as_count(trials, "trials", 1, 10**15)
    successes = as_count(successes, "successes", 0, trials)
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    low = middle - half if successes > 0 else 0.0
    high = middle + half if successes < trials else 1.0
    return low, high


@dataclass(frozen=True, repr=False)
class Estimate:
    """The outcome of some random trials."""

    successes: int
    trials: int

    @property
    def probability(self) -> float:
        return self.successes / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval for the true probability."""
        return wilson_interval(self.successes, self.trials)

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.probability:.1%} (95% interval {low:.1%} to {high:.1%}, from {self.trials:,} trials)"


def estimate(
    successes: Callable[[int, np.random.Generator], int], trials: int, seed: Seed, at_a_time: int
) -> Estimate:
    """Run trials a block at a time. ``successes(count, rng)`` runs that many, and counts the successes."""
    rng = random_source(seed)
    counts = [successes(block.stop - block.start, rng) for block in blocks(trials, at_a_time, "trials")]
    return Estimate(int(sum(counts)), trials)
