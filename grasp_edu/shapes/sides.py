"""The straight sides of an outline, kept in boxes within boxes so that a search can skip most of them."""

from collections.abc import Callable, Iterator

import numpy as np

from .._validation import Bools, Floats, Indices
from ..analysis.matrix import moment

_PER_BOX = 8
_PAIRS_AT_ONCE = 4096

#: Says whether each search must look inside a box. It gets their indices, and the boxes' opposite corners.
Opens = Callable[[Indices, Floats, Floats], Bools]


class Sides:
    """The sides of some closed loops, numbered in order through one loop and then the next."""

    def __init__(self, loops: list[Floats], slack: float) -> None:
        counts = np.array([len(loop) for loop in loops])
        self.slack = slack
        self.last = np.cumsum(counts) - 1
        self.first = self.last + 1 - counts
        self.loop = np.repeat(np.arange(len(loops)), counts)
        self.following, self.previous = np.arange(counts.sum()) + 1, np.arange(counts.sum()) - 1
        self.following[self.last], self.previous[self.first] = self.first, self.last
        self.starts = np.concatenate(loops)
        ends = self.starts[self.following]
        self.vectors = ends - self.starts
        self.lengths = np.linalg.norm(self.vectors, axis=1)

        # Sides that follow each other lie close together, so each run of them fits a small box.
        low, high = np.minimum(self.starts, ends) - slack, np.maximum(self.starts, ends) + slack
        self._levels = [(low, high)]
        while len(low) > _PER_BOX:
            runs = np.arange(0, len(low), _PER_BOX)
            low, high = np.minimum.reduceat(low, runs), np.maximum.reduceat(high, runs)
            self._levels.append((low, high))

    def nearest(self, points: Floats) -> tuple[Indices, Floats]:
        """The nearest side to each point, the first in a tie, and how far along it the nearest spot is."""
        within, least = np.full(len(points), np.inf), np.full(len(points), np.inf)
        nearest = np.zeros(len(points), dtype=np.intp)

        def opens(searches: Indices, low: Floats, high: Floats) -> Bools:
            below, above = low - points[searches], points[searches] - high
            # No box is empty, so some side is no farther than a box's far corner.
            np.minimum.at(within, searches, np.hypot(*np.minimum(below, above).T))
            return np.hypot(*np.maximum(below, above).clip(min=0).T) <= within[searches]

        for searches, sides in self._search(len(points), opens):
            distances = self.project(points.take(searches, axis=0), sides)[1]
            before = least[searches]
            np.minimum.at(least, searches, distances)
            best = np.flatnonzero((distances == least[searches]) & (distances < before))
            best = best[np.diff(searches[best], prepend=-1) > 0]  # the first side of each search, in a tie
            nearest[searches[best]] = sides[best]
        return nearest, self.project(points, nearest)[0]

    def project(self, points: Floats, sides: Indices) -> tuple[Floats, Floats]:
        """For each point and its side: how far along it the nearest spot is, and how far away."""
        (x, y), (dx, dy) = self.starts.take(sides, axis=0).T, self.vectors.take(sides, axis=0).T
        px, py = points.T
        shares = (((px - x) * dx + (py - y) * dy) / (dx**2 + dy**2)).clip(0, 1)
        return shares, np.sqrt((x + shares * dx - px) ** 2 + (y + shares * dy - py) ** 2)

    def hits(self, starts: Floats, directions: Floats) -> tuple[Indices, Indices, Floats]:
        """Each place where a ray crosses a side: the ray, the side, and the share of the way along it."""

        def opens(rays: Indices, low: Floats, high: Floats) -> Bools:
            off_line = moment(directions[rays], (low + high) / 2 - starts[rays])[:, 0]
            return np.abs(off_line) <= (np.abs(directions[rays, ::-1]) * (high - low) / 2).sum(axis=1)

        found = []
        for rays, sides in self._search(len(starts), opens):
            offsets, vectors = self.starts[sides] - starts[rays], self.vectors[sides]
            with np.errstate(divide="ignore", invalid="ignore"):  # a ray along a side never crosses it
                slants = moment(directions[rays], vectors)[:, 0]
                travels = moment(offsets, vectors)[:, 0] / slants
                shares = moment(offsets, directions[rays])[:, 0] / slants
            crosses = (travels > self.slack) & (shares >= 0) & (shares < 1)
            found.append((rays[crosses], sides[crosses], shares[crosses]))
        rays, sides, shares = (np.concatenate(column) for column in zip(*found, strict=True))
        return rays, sides, shares

    def near_boxes(self, lows: Floats, highs: Floats) -> Iterator[tuple[Indices, Indices]]:
        """Batches of pairs: one of the given boxes, and a side that may enter it."""

        def opens(boxes: Indices, low: Floats, high: Floats) -> Bools:
            overlaps = (lows[boxes] <= high) & (low <= highs[boxes])
            return overlaps[:, 0] & overlaps[:, 1]

        return self._search(len(lows), opens)

    def _search(self, count: int, opens: Opens) -> Iterator[tuple[Indices, Indices]]:
        """Batches of (search, side) pairs, in order. Small batches keep memory low, whatever the outline."""

        def look_in(searches: Indices, boxes: Indices, level: int) -> Iterator[tuple[Indices, Indices]]:
            if level == 0:
                yield searches, boxes
                return
            low, high = self._levels[level - 1]
            for start in range(0, max(len(searches), 1), _PAIRS_AT_ONCE):
                batch = slice(start, start + _PAIRS_AT_ONCE)
                inner = (_PER_BOX * boxes[batch, None] + np.arange(_PER_BOX)).ravel()
                exists = inner < len(low)
                asking, inner = searches[batch].repeat(_PER_BOX)[exists], inner[exists]
                # With only a few sides in all, it is quicker to try each than to rule any out.
                kept = opens(asking, low[inner], high[inner]) if len(self._levels) > 1 else slice(None)
                yield from look_in(asking[kept], inner[kept], level - 1)

        return look_in(np.arange(count), np.zeros(count, dtype=np.intp), len(self._levels))
