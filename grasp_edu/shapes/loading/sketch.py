"""What either kind of drawing comes down to: straight sides, in the file's own numbers."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ..._validation import Floats
from ...errors import GraspError
from ..loops import MAX_VERTICES
from .units import USUAL_UNITS

#: A curve turns by about this much from one side to the next. A grasp needs its normals, however small it is.
TURN = math.radians(2)

#: Ends are joined if they miss each other by less than this share of the drawing's size.
GAP = 2e-4


class Fill(NamedTuple):
    region: shapely.Geometry
    #: Anything that tells colours apart. It is None for the colour of the paper.
    colour: Hashable


@dataclass(frozen=True)
class Sketch:
    """``sides`` is (n, 2, 2), in any order, and ``stated`` is the metres in one unit, if the file says."""

    sides: Floats
    stated: float | None
    #: The metres in one unit, for each choice of ``units`` that is offered if the file states none.
    offered: dict[str, float] = field(default_factory=USUAL_UNITS.copy)
    #: How to make the file state its units, for when no choice of ``units`` fits.
    how_to_state: str = ""
    #: If y runs down the page, the y of the page's bottom edge.
    bottom: float | None = None
    #: The areas that are filled, from the lowest to the topmost.
    fills: Sequence[Fill] = ()
    #: Whether a coloured rectangle covers the page, which may be a background or the part.
    has_backdrop: bool = False
    #: Whether a clip or a mask has cut some of the lines.
    is_clipped: bool = False
    #: Warnings about anything in the reading of the file that may surprise the user.
    notices: Sequence[str] = ()

    def colours_at(self, points: Sequence[shapely.Point]) -> list[Hashable]:
        """The colour of the topmost fill at each point, or None where the paper shows."""
        regions = np.array([fill.region for fill in self.fills], dtype=object)
        fills, covered = shapely.STRtree(points).query(regions, "contains")
        topmost = np.full(len(points), -1)
        np.maximum.at(topmost, covered, fills)
        return [self.fills[index].colour if index >= 0 else None for index in topmost]


def sides_through(points: Floats) -> Floats:
    return np.stack([points[:-1], points[1:]], axis=1)


def ends_of(lines: ArrayLike) -> Floats:
    """The first and last point of each of Shapely's lines, ``(n, 2, 2)``."""
    return np.stack([shapely.get_coordinates(shapely.get_point(lines, end)) for end in (0, -1)], axis=1)


def steps_for(turn: float) -> int:
    """How many sides a curve needs if it turns through this many radians."""
    return max(math.ceil(abs(turn) / TURN - 0.05), 1)


def turning(controls: Floats) -> float:
    """How far a curve's control points turn in all. The curve itself turns no further."""
    legs = np.diff(controls, axis=0)
    lengths = np.linalg.norm(legs, axis=1)
    ways = legs[lengths > 0] / lengths[lengths > 0, None]
    return float(np.arccos((ways[:-1] * ways[1:]).sum(axis=1).clip(-1, 1)).sum())


def bezier_points(controls: ArrayLike) -> Floats:
    """Points along a Bézier curve, without its start."""
    points = np.asarray(controls, dtype=float)
    steps, degree = steps_for(turning(points)), len(points) - 1
    t = np.arange(1, steps + 1)[:, None] / steps
    weights = np.hstack([math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)])
    return weights @ points


def check_count(path: Path, vertices: int, limit: int = MAX_VERTICES) -> None:
    if vertices > limit:
        raise GraspError(
            f"{path.name} is too detailed: the limit is {MAX_VERTICES:,} vertices, counting every copy, "
            "and about 180 for a circle. Export the one part alone, or simplify its outline."
        )
