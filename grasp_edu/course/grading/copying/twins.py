"""Short answers that are nearly the same. One such twin is chance, but twins in most questions are not."""

import math
from collections import defaultdict

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from .passages import Passage
from .rarity import phrases_of

#: Twins agree in this share of their pairs of neighbouring tokens.
TWIN = 0.9
#: A copy of a longer answer is found by its rare phrases instead.
MAX_TOKENS = 400
#: A smaller class shows too little of what students write anyway.
SMALL_CLASS = 20
#: An answer that more than this share of the class has is no evidence at all.
USUAL = 0.25


class Twins:
    """A twin's surprise is −log of the share of the class whose answer is at least as close."""

    def __init__(self, work: list[list[Passage]]) -> None:
        self._size = max(len(work), SMALL_CLASS)
        questions: dict[str, dict[int, Passage]] = defaultdict(dict)
        for student, passages in enumerate(work):
            for passage in passages:
                if passage.place and passage.is_code and len(passage.symbols) <= MAX_TOKENS:
                    questions[passage.place][student] = passage
        #: For each two students, the surprise of all their twins, less what chance gives the luckiest pair.
        self.surprise = np.full((len(work), len(work)), -math.log(self._size**2 / 2), np.float32)
        self._twins = []
        for answers in questions.values():
            surprises = np.zeros_like(self.surprise)
            surprises[np.ix_(list(answers), list(answers))] = self._surprises(list(answers.values()))
            self.surprise += surprises
            self._twins.append((answers, surprises > 0))

    def between(self, first: int, second: int) -> list[tuple[Passage, Passage]]:
        return [(answers[first], answers[second]) for answers, twins in self._twins if twins[first, second]]

    def _surprises(self, answers: list[Passage]) -> np.ndarray:
        # Sorted, so that the order of the lines plays no part.
        bags = [np.sort(phrases_of(answer.symbols, 2)).tolist() for answer in answers]
        likeness = process.cdist(bags, bags, scorer=Indel.normalized_similarity, score_cutoff=TWIN)
        np.fill_diagonal(likeness, 0)
        # as_close[i, j] is the number of answers that are at least as close to answer i as answer j is.
        as_close = np.array([np.searchsorted(np.sort(-row), -row, "right") for row in likeness], np.float32)
        share = np.maximum(as_close, as_close.T) / self._size
        return np.where((likeness > 0) & (share <= USUAL), -np.log(share), 0)
