"""Choosing the pairs: those with one passage full of the same rare text, and those with many twins."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq

from .passages import Passage
from .rarity import Rarity, Supplied
from .twins import Twins

# benchmarks/copying.py measures what these let through.
#: A pair is listed if one passage shares this many rare tokens of code, or this many rare words.
RARE_CODE, RARE_WORDS = 120, 30
#: In a short essay, this share of its words is enough, but never fewer than half of RARE_WORDS.
RARE_SHARE = 0.6
#: A pair is also listed if the surprise of their twins is this much more than chance allows.
SURPRISE = 4.0

#: Each student, and each passage, is compared with only this many of the closest others, to bound the time.
PARTNERS = 6
#: An answer with fewer tokens that the course did not supply is nobody's twin.
_LEAST_OWN = 15
#: Two passages are aligned only if they share this many rare phrases.
_LEAST_PHRASES = 8
#: A shorter run of equal tokens does not count as shared.
_CODE_RUN, _PROSE_RUN = 8, 2
_PASSES = 3


@dataclass(frozen=True)
class Match:
    passages: tuple[Passage, Passage]
    #: For each token of each passage, whether it counts as shared.
    shared: tuple[np.ndarray, np.ndarray]

    @property
    def strength(self) -> float:
        """The shared tokens, as a fraction of the number that is enough to list the pair."""
        count = self.shared[0].sum()
        if self.passages[0].is_code:
            return float(count / RARE_CODE)
        longer = max(len(tokens) for tokens in self.shared)
        enough = np.clip(RARE_SHARE * longer, RARE_WORDS / 2, RARE_WORDS)
        return float(count / enough)


@dataclass(frozen=True)
class Pair:
    students: tuple[int, int]
    matches: list[Match]


def alike_pairs(work: list[list[Passage]], given: Iterable[tuple[np.ndarray, bool]]) -> list[Pair]:
    """``work`` holds each student's passages. The pair that shares most comes first."""
    if sum(map(bool, work)) < 2:
        return []
    supplied, rarity = Supplied(given), Rarity(work)

    @functools.cache
    def own(passage: Passage) -> np.ndarray:
        """For each token, whether the student wrote it, and the course did not supply it."""
        return ~supplied.covers(passage)

    def with_enough_of_their_own(passages: list[Passage]) -> list[Passage]:
        return [passage for passage in passages if own(passage).sum() >= _LEAST_OWN]

    twins = Twins([with_enough_of_their_own(passages) for passages in work])
    listed = set()
    for student, surprises in enumerate(twins.surprise):
        closest = np.argsort(-surprises, kind="stable")[:PARTNERS].tolist()
        for other in closest:
            if surprises[other] >= SURPRISE:
                listed.add((min(student, other), max(student, other)))

    matches: dict[tuple[int, int], dict[tuple[Passage, Passage], Match]] = defaultdict(dict)
    for first, second, a, b in dict.fromkeys(rarity.neighbours(PARTNERS, _LEAST_PHRASES)):
        match = _match(a, b, own(a) & rarity.rare(a), own(b) & rarity.rare(b))
        if match.strength >= 0.5:  # worth showing, if the pair is listed for something else
            matches[first, second][a, b] = match
        if match.strength >= 1:
            listed.add((first, second))

    pairs = []
    for students in sorted(listed):
        for a, b in twins.between(*students):
            matches[students][a, b] = _match(a, b, own(a), own(b))
        pairs.append(Pair(students, sorted(matches[students].values(), key=lambda match: -match.strength)))
    return sorted(pairs, key=lambda pair: -sum(match.strength for match in pair.matches))


def _match(first: Passage, second: Passage, counts_first: np.ndarray, counts_second: np.ndarray) -> Match:
    here, there = aligned(first.symbols, second.symbols, _CODE_RUN if first.is_code else _PROSE_RUN)
    counts = counts_first[here] & counts_second[there]
    shared = np.zeros_like(counts_first), np.zeros_like(counts_second)
    shared[0][here[counts]] = shared[1][there[counts]] = True
    return Match((first, second), shared)


def aligned(first: np.ndarray, second: np.ndarray, least_run: int) -> tuple[np.ndarray, np.ndarray]:
    """The places in each sequence at which the two agree, in runs of at least ``least_run`` symbols.

    A longest common subsequence misses a block that was moved, so the search is repeated on what is left.
    """
    left, right = first.tolist(), second.tolist()
    here: list[int] = []
    there: list[int] = []
    for _ in range(_PASSES):
        runs = [run for run in LCSseq.editops(left, right).as_matching_blocks() if run.size >= least_run]
        if not runs:
            break
        for run in runs:
            here += range(run.a, run.a + run.size)
            there += range(run.b, run.b + run.size)
            # Overwrite the run with a different symbol on each side, so that it cannot match again.
            left[run.a : run.a + run.size] = [0] * run.size
            right[run.b : run.b + run.size] = [1] * run.size
    return np.array(here, int), np.array(there, int)
