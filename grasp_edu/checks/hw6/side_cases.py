"""Question 1's cases. Its results are only True or False, so it takes many to tell mistakes apart."""

from typing import Any

import numpy as np

from ...cubesat import Capture
from ..cases import drawn

# Each is (a, b, tip, opening), in metres.
_CUBE, _LONG_TIPS = (0.1, 0.1, 0.01, 0.15), (0.1, 0.1, 0.04, 0.15)
_TALL, _WIDE = (0.1, 0.2263, 0.01, 0.15), (0.12, 0.1, 0.02, 0.18)

_PLAIN = [
    (_CUBE, (0, 0, 0)),
    (_CUBE, (0, 0.043, 0)),
    (_CUBE, (0, 0.047, 0)),
    (_CUBE, (0, -0.047, 0)),
    (_CUBE, (0.02, 0, 0)),
    (_CUBE, (-0.03, 0, 0)),
    (_CUBE, (0.03, 0, 0)),
    (_CUBE, (0.2, 0, 0)),
    (_CUBE, (-0.2, 0, 0)),
    (_CUBE, (0.04, 0.06, 0)),
    (_CUBE, (-0.04, 0.06, 0)),
    (_CUBE, (0.2, 0.06, 0)),
    (_TALL, (0, 0.08, 0)),
    (_CUBE, (0, 0.035, 0.3)),
    (_CUBE, (0, -0.035, -0.3)),
    (_CUBE, (0, 0.0075, 0.6)),
    (_LONG_TIPS, (0.015, 0, 0.3)),
    (_LONG_TIPS, (0.02, 0, 0.3)),
    (_LONG_TIPS, (-0.02, 0, 0.3)),
    (_TALL, (0.015, 0.05, 0.3)),
    (_TALL, (-0.028, 0.05, 0.3)),
]


def _near_the_edge(body: tuple[float, float, float, float], count: int) -> list[tuple]:
    """Poses, in whole millimetres, that lie 1 to 4 mm inside or outside the zone."""
    a, b, tip, opening = body
    c = Capture(a, b, tip, "side", opening)
    poses = (np.random.default_rng(0).uniform(-1, 1, (600, 3)) * [0.035, b / 2, 0.55]).round(3)
    poses[:, 2] = poses[:, 2].round(2)

    def straddles(step: float) -> Any:
        """For each pose, say whether the zone's edge crosses a square that reaches ``step`` each way."""
        corners = [poses + step * np.array([x, y, 0]) for x in (-1, 1) for y in (-1, 1)]
        is_inside = np.array([c.contains(*corner.T) for corner in corners])
        return is_inside.any(axis=0) & ~is_inside.all(axis=0)

    near = poses[straddles(0.004) & ~straddles(0.001)]
    return [(*body, pose) for pose in near[:count]]


CASES = [(*body, np.array(pose, dtype=float)) for body, pose in _PLAIN]
CASES += [case for body in (_CUBE, _LONG_TIPS, _TALL, _WIDE) for case in _near_the_edge(body, 16)]
CONFIRMING_CASES = [(*_WIDE, pose) for pose in drawn(30, (-0.1, 0.1), (-0.02, 0.02), (-0.3, 0.3))]
